"""A kit bot that plays a policy from `rectangles.train`, which copies this file beside it. It needs only numpy."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rectangles_kit import Bot, Game, run

Floats = NDArray[np.float32]
Moves = NDArray[np.int64]

RADIUS = 4
MOVES = "NESW."
STAY = MOVES.index(".")
SIDE = 2 * RADIUS + 1
# For each heading, the order of a window's cells that turns it so that the robot faces up.
TURNED = np.array([np.rot90(np.arange(SIDE * SIDE).reshape(SIDE, SIDE), turns).ravel() for turns in range(4)])


def windows(game: Game, radius: int) -> NDArray[np.uint8]:
    """What the environments show with observation="window". Its channels are those of `rectangles.CHANNELS`."""
    letters = np.frombuffer("".join(map("".join, game.board)).encode(), np.uint8).reshape(game.height, game.width)
    is_paint = letters >= ord("a")
    is_claim = (letters >= ord("A")) & ~is_paint
    is_own = (letters == ord("a") + game.seat) | (letters == ord("A") + game.seat)

    board = np.zeros((game.height, game.width, 8), np.uint8)
    board[..., :4] = np.stack([is_paint & is_own, is_paint & ~is_own, is_claim & is_own, is_claim & ~is_own], axis=-1)
    for robot in game.robots:
        board[robot.pos[1], robot.pos[0], 4] = 1
    for x, y in game.enemies():
        board[y, x, 5] = 1
    if game.rules["wet"]:
        for y, x in np.argwhere(is_paint).tolist():
            board[y, x, 6] = game.wet_rounds((x, y)) > 0

    padded = np.zeros((game.height + 2 * radius, game.width + 2 * radius, 8), np.uint8)
    padded[..., 7] = 1
    padded[radius : radius + game.height, radius : radius + game.width] = board
    side = 2 * radius + 1
    return np.stack([padded[y : y + side, x : x + side] for x, y in (robot.pos for robot in game.robots)])


def facing_up(seen: NDArray[np.uint8], headings: Moves) -> NDArray[np.uint8]:
    """A row for each window. The network then knows where a robot came from, and learns each shape only once."""
    # A cell's eight channels are moved as one number.
    cells = seen.reshape(len(headings), -1).view(np.uint64)
    return np.take_along_axis(cells, TURNED[headings], axis=1).view(np.uint8)


def on_the_board(choices: Moves, headings: Moves) -> tuple[Moves, Moves]:
    """The moves that stand for ahead, right, back, left and stay, and the headings after them."""
    moves = np.where(choices == STAY, STAY, (choices + headings) % 4)
    return moves, np.where(moves == STAY, headings, moves)


def forward(weights: list[Floats], seen: NDArray[np.uint8]) -> list[Floats]:
    """Every layer's values, with a row for each window. The last has a logit for each move, and then a value."""
    layers = [seen.astype(np.float32)]
    for matrix, bias in zip(weights[:-2:2], weights[1:-2:2]):
        layers.append(np.maximum(layers[-1] @ matrix + bias, 0))
    layers.append(layers[-1] @ weights[-2] + weights[-1])
    return layers


def move_chances(outputs: Floats) -> Floats:
    logits = outputs[:, : len(MOVES)]
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances


class Policy(Bot):
    def __init__(self) -> None:
        with np.load(Path(__file__).with_name("weights.npz")) as file:
            self.weights = list(file.values())

    def place(self, game: Game) -> None:
        self.headings = np.zeros(len(game.robots), np.int64)

    def play(self, game: Game) -> None:
        outputs = forward(self.weights, facing_up(windows(game, RADIUS), self.headings))[-1]
        choices = [game.random.choices(range(len(MOVES)), chances)[0] for chances in move_chances(outputs).tolist()]
        moves, self.headings = on_the_board(np.array(choices), self.headings)
        for robot, move in zip(game.robots, moves.tolist()):
            robot.move = MOVES[move]


if __name__ == "__main__":
    run(Policy)
