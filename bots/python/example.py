"""Each robot draws the best of a few nearby squares, again and again. The kit's file lists what `game` offers."""

from rectangles_kit import Bot, Game, Rect, Robot, run


class Boxer(Bot):
    def __init__(self) -> None:
        self.squares: dict[int, Rect] = {}

    def play(self, game: Game) -> None:
        for robot in game.robots:
            square = self.squares.get(robot.index)
            if square is None or game.gain(square) == 0:
                square = max([nearby_square(game, robot) for _ in range(12)], key=game.gain)
                self.squares[robot.index] = square
            game.trace(robot, square)


def nearby_square(game: Game, robot: Robot) -> Rect:
    x, y = robot.pos
    randint = game.random.randint
    reach = randint(3, game.params.get("side", 9)) - 1
    left, right = fit(x + randint(-12, 4), reach, game.width)
    top, bottom = fit(y + randint(-12, 4), reach, game.height)
    return Rect(left, top, right, bottom)


def fit(start: int, reach: int, size: int) -> tuple[int, int]:
    """The two ends of a side, moved onto the board."""
    if start + reach >= size:
        start = size - 1 - reach
    if start < 0:
        return 0, min(reach, size - 1)
    return start, start + reach


if __name__ == "__main__":
    run(Boxer)
