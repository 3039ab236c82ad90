"""Trains a policy by reinforcement with numpy alone, and writes it as a bot.

    python train.py learner
    rectangles tournament learner spiral --size 20 --robots 4

All robots share one small network, which sees the window round a robot and chooses its move. The method is advantage
actor-critic: play a few rounds of many matches, and make the moves likelier that did better than the network expected.
"""

import argparse
import shutil
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import rectangles
import rectangles_kit
from numpy.typing import NDArray

import policy_bot
from policy_bot import MOVES, RADIUS, Floats, forward, move_chances

ENVS = 64
ROBOTS = 4
ROUNDS_PER_UPDATE = 8
HIDDEN_LAYERS = [128, 64]
LEARNING_RATE = 1.5e-3
DISCOUNT = 0.97
TRACE_DECAY = 0.9
ENTROPY_BONUS = 0.005
VALUE_WEIGHT = 0.5
CELLS_PER_REWARD = 10
# It makes the folder one bot, and a change of weights a new version of it.
MANIFEST = 'Manifest(command: "bot.py", sources: ["weights.npz"], keep_alive: true)\n'


class Step(NamedTuple):
    """One round of all the matches. Each array has a row for every robot."""

    layers: list[Floats]
    moves: NDArray[np.int64]
    rewards: Floats
    goes_on: NDArray[np.bool_]


def new_weights(random: np.random.Generator, inputs: int) -> list[Floats]:
    sizes = [inputs, *HIDDEN_LAYERS, len(MOVES) + 1]
    weights = []
    for before, after in zip(sizes, sizes[1:]):
        weights.append(random.normal(0, np.sqrt(2 / before), (before, after)).astype(np.float32))
        weights.append(np.zeros(after, np.float32))
    # At first every move is about as likely as any other.
    weights[-2] *= 0.01
    return weights


def advantages_of(steps: list[Step], last_values: Floats) -> Floats:
    """By how much each move beat its state's value, by generalised advantage estimation."""
    advantages = []
    advantage = np.zeros_like(last_values)
    next_values = last_values
    for step in reversed(steps):
        values = step.layers[-1][:, -1]
        surprise = step.rewards + DISCOUNT * step.goes_on * next_values - values
        advantage = (surprise + DISCOUNT * TRACE_DECAY * step.goes_on * advantage).astype(np.float32)
        advantages.append(advantage)
        next_values = values
    return np.concatenate(advantages[::-1])


def gradients_of(weights: list[Floats], steps: list[Step], advantages: Floats) -> list[Floats]:
    """The direction in which each weight raises the reward, keeps some randomness and corrects the values."""
    layers = [np.concatenate(values) for values in zip(*(step.layers for step in steps))]
    chances = move_chances(layers[-1])
    chosen = np.eye(len(MOVES), dtype=np.float32)[np.concatenate([step.moves for step in steps])]
    logs = np.log(chances + 1e-9)
    entropies = -(chances * logs).sum(axis=1, keepdims=True)

    by_logit = advantages[:, None] * (chosen - chances) - ENTROPY_BONUS * chances * (logs + entropies)
    by_output = np.column_stack([by_logit, VALUE_WEIGHT * advantages]) / len(advantages)

    gradients: list[Floats] = []
    for index in reversed(range(len(layers) - 1)):
        gradients[:0] = [layers[index].T @ by_output, by_output.sum(axis=0)]
        if index > 0:
            by_output = (by_output @ weights[2 * index].T) * (layers[index] > 0)
    return gradients


class Adam:
    def __init__(self, weights: list[Floats]) -> None:
        self.weights = weights
        self.means = [np.zeros_like(array) for array in weights]
        self.squares = [np.zeros_like(array) for array in weights]
        self.updates = 0

    def climb(self, gradients: list[Floats], rate: float) -> None:
        self.updates += 1
        rate *= (1 - 0.99**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        for array, mean, square, gradient in zip(self.weights, self.means, self.squares, gradients):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient + 1e-16 - square)
            array += rate * mean / np.sqrt(square)


def train(updates: int, seed: int) -> list[Floats]:
    # A short stall limit spends little time on boards that have nothing left.
    envs = rectangles.VectorEnv(ENVS, ["spiral"], size=20, robots=ROBOTS, stall_rounds=30, radius=RADIUS, threads=1)
    random = np.random.default_rng(seed)
    seen: Any = envs.reset(seed=seed)[0]
    weights = new_weights(random, seen[0, 0].size)
    optimiser = Adam(weights)
    final_scores = []
    started = time.monotonic()

    for update in range(1, updates + 1):
        steps = []
        for _ in range(ROUNDS_PER_UPDATE):
            layers = forward(weights, seen)
            logits = layers[-1][:, : len(MOVES)]
            moves = np.argmax(logits + random.gumbel(size=logits.shape), axis=1)
            seen, cells, terminated, truncated, info = envs.step(moves.reshape(ENVS, ROBOTS))
            ended = terminated | truncated
            steps.append(Step(layers, moves, np.repeat(cells / CELLS_PER_REWARD, ROBOTS), np.repeat(~ended, ROBOTS)))
            final_scores.extend(info["scores"][ended])

        advantages = advantages_of(steps, forward(weights, seen)[-1][:, -1])
        optimiser.climb(gradients_of(weights, steps, advantages), LEARNING_RATE * (1 - (update - 1) / updates))

        if update % 1000 == 0:
            own, rival = np.transpose(final_scores)
            result = f"{own.mean():.0f} cells to {rival.mean():.0f}, {np.mean(own > rival):.0%} won"
            print(f"{update} of {updates} updates, {time.monotonic() - started:.0f} s: {result}", flush=True)
            final_scores = []
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains a policy, and writes it as a bot.")
    parser.add_argument("folder", type=Path, help="a new folder for the bot")
    parser.add_argument("--updates", type=int, default=12_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.folder.exists():
        parser.error(f"{arguments.folder} exists already")

    weights = train(arguments.updates, arguments.seed)
    arguments.folder.mkdir(parents=True)
    np.savez(arguments.folder / "weights.npz", *weights)
    shutil.copy(policy_bot.__file__, arguments.folder / "bot.py")
    shutil.copy(rectangles_kit.__file__, arguments.folder / "rectangles_kit.py")
    (arguments.folder / "bot.ron").write_text(MANIFEST)
    print(f"Wrote {arguments.folder}.")


if __name__ == "__main__":
    main()
