"""All robots draw one big square together, before anyone can stop them."""

from rectangles_kit import Bot, Game, Rect, run


class MyBot(Bot):
    def place(self, game: Game) -> None:
        side = max(3, min(5 * len(game.robots), game.width, game.height))
        left = game.random.randint(0, game.width - side)
        top = game.random.randint(0, game.height - side)
        self.square = Rect(left, top, left + side - 1, top + side - 1)

        # Spread the robots evenly round the border.
        border = self.square.border()
        for robot in game.robots:
            robot.pos = border[robot.index * len(border) // len(game.robots)]

    def play(self, game: Game) -> None:
        for robot in game.robots:
            game.trace(robot, self.square)


run(MyBot)
