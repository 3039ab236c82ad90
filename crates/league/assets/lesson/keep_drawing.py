"""After the first square, each robot draws whichever rectangle gives the most points for each step."""

from rectangles_kit import Bot, Game, Rect, Robot, distance, run

TRIES = 30
LARGEST_SIDE = 14


class MyBot(Bot):
    def place(self, game: Game) -> None:
        side = max(3, min(5 * len(game.robots), game.width, game.height))
        left = game.random.randint(0, game.width - side)
        top = game.random.randint(0, game.height - side)
        square = Rect(left, top, left + side - 1, top + side - 1)

        # Spread the robots evenly round the border.
        border = square.border()
        for robot in game.robots:
            robot.pos = border[robot.index * len(border) // len(game.robots)]
        self.targets = [square] * len(game.robots)

    def play(self, game: Game) -> None:
        for robot in game.robots:
            # The gain is 0 once a rectangle is closed, or can no longer be closed.
            if game.gain(self.targets[robot.index]) == 0:
                self.targets[robot.index] = self.choose(game, robot)
            game.trace(robot, self.targets[robot.index])

    def choose(self, game: Game, robot: Robot) -> Rect:
        choices = [random_rect(game, robot) for _ in range(TRIES)]
        return max(choices, key=lambda rect: self.worth(game, robot, rect))

    def worth(self, game: Game, robot: Robot, rect: Rect) -> float:
        points = game.gain(rect)
        if points == 0 or rect in self.targets:
            return 0
        gaps = [cell for cell in rect.border() if not game.is_mine(cell)]
        steps = len(gaps) + min((distance(robot.pos, gap) for gap in gaps), default=1)
        return points / steps


def random_rect(game: Game, robot: Robot) -> Rect:
    """Half of these are near the robot, and half are anywhere."""
    x, y = game.random.choice([robot.pos, game.random_cell()])
    width = game.random.randint(3, LARGEST_SIDE)
    height = game.random.randint(3, LARGEST_SIDE)
    left = max(0, min(x - game.random.randrange(width), game.width - width))
    top = max(0, min(y - game.random.randrange(height), game.height - height))
    return Rect(left, top, left + width - 1, top + height - 1)


run(MyBot)
