"""Each robot has a strip of the board, and draws squares along it from the left."""

from rectangles_kit import Bot, Game, Rect, run

SIDE = 6


def next_square(game: Game, top: int) -> Rect | None:
    for left in range(0, game.width - SIDE + 1, SIDE - 1):
        square = Rect(left, top, left + SIDE - 1, top + SIDE - 1)
        if game.gain(square) > 0:
            return square
    return None


class Player(Bot):
    def play(self, game: Game) -> None:
        for robot in game.robots:
            square = next_square(game, robot.index * (game.height - SIDE) // len(game.robots))
            if square:
                game.trace(robot, square)


if __name__ == "__main__":
    run(Player)
