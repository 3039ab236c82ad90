"""Each robot looks at squares all over the board, and takes the one with the most gain for the walk."""

from rectangles_kit import Bot, Game, Rect, Robot, distance, run

SIDE = 6


def choose(game: Game, robot: Robot) -> Rect:
    options = []
    for _ in range(15):
        left = game.random.randint(0, game.width - SIDE)
        top = game.random.randint(0, game.height - SIDE)
        square = Rect(left, top, left + SIDE - 1, top + SIDE - 1)
        options.append((game.gain(square) / (20 + distance(robot.pos, (left, top))), square))
    return max(options)[1]


class Player(Bot):
    def __init__(self) -> None:
        self.goals: dict[int, Rect] = {}

    def play(self, game: Game) -> None:
        for robot in game.robots:
            if robot.index not in self.goals or game.gain(self.goals[robot.index]) == 0:
                self.goals[robot.index] = choose(game, robot)
            game.trace(robot, self.goals[robot.index])


if __name__ == "__main__":
    run(Player)
