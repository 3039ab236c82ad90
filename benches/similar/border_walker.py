"""Each robot walks to the nearest cell that it has not painted, on the border of the tile that it is in."""

from rectangles_kit import Bot, Game, Pos, Rect, distance, run

SIDE = 6


def tile_of(game: Game, cell: Pos) -> Rect:
    left = min(cell[0] // SIDE * SIDE, game.width - SIDE)
    top = min(cell[1] // SIDE * SIDE, game.height - SIDE)
    return Rect(left, top, left + SIDE - 1, top + SIDE - 1)


class Player(Bot):
    def play(self, game: Game) -> None:
        for robot in game.robots:
            tile = tile_of(game, robot.pos)
            missing = [(distance(robot.pos, cell), cell) for cell in tile.border() if not game.is_mine(cell)]
            robot.walk_to(min(missing)[1] if missing and game.gain(tile) > 0 else game.random_cell())


if __name__ == "__main__":
    run(Player)
