"""Each robot draws the best of a few nearby squares, again and again. The kit's file lists what `game` offers."""

from rectangles_kit import Bot, Game, Rect, Robot, run


class Boxer(Bot):
    def __init__(self) -> None:
        self.squares: dict[int, Rect] = {}

    def play(self, game: Game) -> None:
        for robot in game.robots:
            square = self.squares.get(robot.index)
            if square is None or game.gain(square) == 0:
                square = max(nearby_squares(game, robot), key=game.gain)
                self.squares[robot.index] = square
            game.trace(robot, square)


def nearby_squares(game: Game, robot: Robot) -> list[Rect]:
    x, y = robot.pos
    max_side = game.params.get("side", 9)
    randint = game.random.randint

    squares = []
    for _ in range(12):
        reach = randint(3, max_side) - 1
        left, right = fit(x + randint(-12, 4), reach, game.width)
        top, bottom = fit(y + randint(-12, 4), reach, game.height)
        squares.append(Rect(left, top, right, bottom))
    return squares


def fit(start: int, reach: int, size: int) -> tuple[int, int]:
    """The two ends of a side, moved onto the board."""
    if start + reach >= size:
        start = size - 1 - reach
    if start < 0:
        return 0, min(reach, size - 1)
    return start, start + reach


if __name__ == "__main__":
    run(Boxer)
