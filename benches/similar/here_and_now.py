"""Each robot traces the square that starts at its own cell, and starts another when that gains nothing."""

from rectangles_kit import Bot, Game, Pos, Rect, run

SIDE = 6


def square_at(game: Game, cell: Pos) -> Rect:
    left = min(cell[0], game.width - SIDE)
    top = min(cell[1], game.height - SIDE)
    return Rect(left, top, left + SIDE - 1, top + SIDE - 1)


class Player(Bot):
    def __init__(self) -> None:
        self.goals: dict[int, Rect] = {}

    def play(self, game: Game) -> None:
        for robot in game.robots:
            goal = self.goals.get(robot.index) or square_at(game, robot.pos)
            if game.gain(goal) == 0:
                goal = square_at(game, game.random_cell())
            self.goals[robot.index] = goal
            game.trace(robot, goal)


if __name__ == "__main__":
    run(Player)
