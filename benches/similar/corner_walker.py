"""Each robot walks to the four corners of a square in turn, and then picks another square at random."""

from rectangles_kit import Bot, Game, Pos, run

SIDE = 6


def corners(game: Game) -> list[Pos]:
    x = game.random.randint(0, game.width - SIDE)
    y = game.random.randint(0, game.height - SIDE)
    far = SIDE - 1
    return [(x, y), (x + far, y), (x + far, y + far), (x, y + far), (x, y)]


class Player(Bot):
    def __init__(self) -> None:
        self.plans: dict[int, list[Pos]] = {}

    def play(self, game: Game) -> None:
        for robot in game.robots:
            plan = self.plans.setdefault(robot.index, [])
            if plan and plan[0] == robot.pos:
                plan.pop(0)
            if not plan:
                plan.extend(corners(game))
            robot.walk_to(plan[0])


if __name__ == "__main__":
    run(Player)
