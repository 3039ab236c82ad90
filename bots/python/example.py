"""Each robot draws the best of a few nearby squares, again and again. The kit's file lists what `game` offers."""

from rectangles_kit import Bot, Game, Rect, Robot, run


class Boxer(Bot):
    def __init__(self) -> None:
        self.squares: dict[int, Rect] = {}

    def play(self, game: Game) -> None:
        for robot in game.robots:
            square = self.squares.get(robot.index)
            if square is None or game.gain(square) == 0:
                square = max((nearby_square(game, robot) for _ in range(12)), key=game.gain)
                self.squares[robot.index] = square
            game.trace(robot, square)


def nearby_square(game: Game, robot: Robot) -> Rect:
    reach = game.random.randint(3, game.params.get("side", 9)) - 1
    left = max(0, min(robot.pos[0] + game.random.randint(-12, 4), game.width - 1 - reach))
    top = max(0, min(robot.pos[1] + game.random.randint(-12, 4), game.height - 1 - reach))
    return Rect(left, top, min(left + reach, game.width - 1), min(top + reach, game.height - 1))


if __name__ == "__main__":
    run(Boxer)
