"""All robots work on one of two squares, which are drawn at random."""

from rectangles_kit import Bot, Game, Rect, run

SIDE = 6


def anywhere(game: Game) -> Rect:
    x, y = game.random_cell()
    return Rect(max(x - SIDE + 1, 0), max(y - SIDE + 1, 0), max(x, SIDE - 1), max(y, SIDE - 1))


class Player(Bot):
    def __init__(self) -> None:
        self.squares: list[Rect] = []

    def play(self, game: Game) -> None:
        self.squares = [square for square in self.squares if game.gain(square) > 0]
        while len(self.squares) < 2:
            self.squares.append(anywhere(game))
        for robot in game.robots:
            game.trace(robot, self.squares[robot.index % 2])


if __name__ == "__main__":
    run(Player)
