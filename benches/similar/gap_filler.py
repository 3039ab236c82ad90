"""The board is cut into tiles, and each robot traces the nearest tile that still gains something."""

from rectangles_kit import Bot, Game, Rect, distance, run

SIDE = 6


def tiles(game: Game) -> list[Rect]:
    lefts = range(0, game.width - SIDE + 1, SIDE)
    tops = range(0, game.height - SIDE + 1, SIDE)
    return [Rect(left, top, left + SIDE - 1, top + SIDE - 1) for top in tops for left in lefts]


class Player(Bot):
    def play(self, game: Game) -> None:
        worthwhile = [tile for tile in tiles(game) if game.gain(tile) > 0]
        for robot in game.robots:
            if worthwhile:
                gaps = [distance(robot.pos, (tile.left, tile.top)) for tile in worthwhile]
                game.trace(robot, worthwhile.pop(gaps.index(min(gaps))))


if __name__ == "__main__":
    run(Player)
