"""The robots work in teams, and a team changes its plan whenever a better rectangle turns up."""

from rectangles_kit import Bot, Game, Rect, Robot, distance, run

TRIES = 40
LARGEST_SIDE = 16
TEAM_SIZE = 2
ROUNDS_BETWEEN_PLANS = 4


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
            leader = robot.index - robot.index % TEAM_SIZE
            target = self.targets[robot.index]
            # A small rectangle is not worth the walk for a second robot.
            if robot.index != leader and game.gain(self.targets[leader]) > 12:
                self.targets[robot.index] = self.targets[leader]
            elif game.gain(target) == 0 or game.round % ROUNDS_BETWEEN_PLANS == 0:
                self.targets[robot.index] = self.choose(game, robot)
            self.draw_own_stretch(game, robot)

    def draw_own_stretch(self, game: Game, robot: Robot) -> None:
        """Walks to the nearest of the gaps that no team-mate is nearer to."""
        target = self.targets[robot.index]
        team = [other for other in game.robots if self.targets[other.index] == target]
        gaps = [cell for cell in target.border() if not game.is_mine(cell) and cell != robot.pos]
        own = [gap for gap in gaps if min(team, key=lambda other: distance(other.pos, gap)) is robot]
        if own or gaps:
            robot.walk_to(min(own or gaps, key=lambda gap: distance(robot.pos, gap) + game.wet_rounds(gap)))
        game.mark(robot, rect=target)

    def choose(self, game: Game, robot: Robot) -> Rect:
        choices = [self.targets[robot.index]] + [random_rect(game, robot) for _ in range(TRIES)]
        best = max(choices, key=lambda rect: self.worth(game, robot, rect))
        # A side that moves a little may land on old paint, or get clear of the enemy's.
        for _ in range(TRIES // 2):
            best = max(best, move_one_side(game, best), key=lambda rect: self.worth(game, robot, rect))
        return best

    def worth(self, game: Game, robot: Robot, rect: Rect) -> float:
        points = game.gain(rect)
        if points == 0:
            return 0
        gaps = [cell for cell in rect.border() if not game.is_mine(cell)]
        steps = len(gaps) / TEAM_SIZE + min((distance(robot.pos, gap) for gap in gaps), default=1)
        wait = max((game.wet_rounds(gap) for gap in gaps), default=0)
        # A slow rectangle is also broken more often, so its time is squared.
        return points / (8 + max(steps, wait)) ** 2


def random_rect(game: Game, robot: Robot) -> Rect:
    """Half of these are near the robot, and half are anywhere."""
    x, y = game.random.choice([robot.pos, game.random_cell()])
    width = game.random.randint(3, LARGEST_SIDE)
    height = game.random.randint(3, LARGEST_SIDE)
    left = max(0, min(x - game.random.randrange(width), game.width - width))
    top = max(0, min(y - game.random.randrange(height), game.height - height))
    return Rect(left, top, left + width - 1, top + height - 1)


def move_one_side(game: Game, rect: Rect) -> Rect:
    sides = [rect.left, rect.top, rect.right, rect.bottom]
    sides[game.random.randrange(4)] += game.random.randint(-4, 4)
    return Rect(*sides)


run(MyBot)
