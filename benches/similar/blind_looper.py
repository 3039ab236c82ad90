"""Each robot draws a square clockwise from wherever it stands, and then steps on to the east."""

from rectangles_kit import Bot, Game, run

SIDE = 6


def route() -> str:
    return "".join(letter * (SIDE - 1) for letter in "ESWN") + "E" * SIDE


class Player(Bot):
    def __init__(self) -> None:
        self.steps = 0

    def play(self, game: Game) -> None:
        letters = route()
        for robot in game.robots:
            robot.move = letters[self.steps % len(letters)]
        self.steps += 1


if __name__ == "__main__":
    run(Player)
