"""How a policy is trained.

All robots share one small network, which sees the window round a robot, turned to its heading, and chooses its move.
It first imitates a good bot. Then it learns by advantage actor-critic: it plays a few rounds of many matches, and makes
the moves likelier that did better than the network expected.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import rectangles

from ._policy_bot import MOVES, RADIUS, STAY, Floats, Moves, facing_up, forward, move_chances, on_the_board

ENVS = 64
ROUNDS_PER_UPDATE = 8
HIDDEN_LAYERS = [128, 64]
LEARNING_RATE = 1.5e-3
DISCOUNT = 0.97
TRACE_DECAY = 0.9
ENTROPY_BONUS = 0.005
VALUE_WEIGHT = 0.5
CELLS_PER_REWARD = 10
UPDATES_FOR_AN_OPPONENT = 20
TEACHER = "champion"
MATCHES_TO_IMITATE = 150
ROUNDS_TO_IMITATE = 80
PASSES_TO_IMITATE = 4
# A short stall limit spends little time on boards that have nothing left.
STALL_ROUNDS = 30


class Plan(NamedTuple):
    against: Sequence[str] = ("mondrian", "diamond")
    size: str = "20"
    robots: int = 4
    wet: int = 0
    updates: int = 7_000
    seed: int = 1

    def rules(self) -> dict[str, Any]:
        return {"size": self.size, "robots": self.robots, "wet": self.wet}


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
    return backward(weights, layers, np.column_stack([by_logit, VALUE_WEIGHT * advantages]) / len(advantages))


def backward(weights: list[Floats], layers: list[Floats], by_output: NDArray[Any]) -> list[Floats]:
    """From the direction for each output to that for each weight."""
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


def examples_of(plan: Plan) -> tuple[NDArray[np.uint8], Moves]:
    """What the teacher's robots saw in the start of some matches, and what each then chose."""
    seen, choices = [], []
    for number in range(MATCHES_TO_IMITATE):
        rival = plan.against[number % len(plan.against)]
        match = rectangles.play(TEACHER, rival, seed=plan.seed + number, max_rounds=ROUNDS_TO_IMITATE, **plan.rules())
        headings = np.zeros(plan.robots, np.int64)
        for game, moves in zip(match.games(), match.moves[:, 0].astype(np.int64)):
            seen.append(facing_up(game.observe(0, radius=RADIUS), headings))
            choices.append(np.where(moves == STAY, STAY, (moves - headings) % 4))
            headings = on_the_board(choices[-1], headings)[1]
    return np.concatenate(seen), np.concatenate(choices)


class Trainer:
    def __init__(self, plan: Plan, saved: tuple[int, list[Floats]] | None = None) -> None:
        """`saved` has how many updates are done, and what `arrays` gave then."""
        if plan.updates < 1:
            raise ValueError("there must be at least 1 update")
        done, arrays = saved or (0, [])
        self.plan = plan
        self._envs = rectangles.VectorEnv(
            ENVS, "idle", stall_rounds=STALL_ROUNDS, radius=RADIUS, threads=1, **plan.rules()
        )
        # A mistake in any of them shows now, and the first is left to play.
        for opponent in reversed(plan.against):
            self._envs.set_opponents(opponent)
        self._random = np.random.default_rng(plan.seed + done)
        self._rival_scores = np.zeros(ENVS, np.int32)
        self._headings = np.zeros(ENVS * plan.robots, np.int64)
        self._look(self._envs.reset(seed=plan.seed + done * ENVS)[0])
        self._final_scores: list[NDArray[np.int32]] = []
        self.weights = new_weights(self._random, self._seen.shape[1])
        self._optimiser = Adam(self.weights)
        self._optimiser.updates = done
        for own, stored in zip(self.arrays(), arrays):
            own[...] = stored

    @property
    def done(self) -> int:
        return self._optimiser.updates

    def arrays(self) -> list[Floats]:
        """All that it has learned."""
        return [*self.weights, *self._optimiser.means, *self._optimiser.squares]

    def imitate(self) -> None:
        """Makes the moves likelier that the teacher chose, so that reinforcement starts from closed rectangles."""
        seen, choices = examples_of(self.plan)
        optimiser = Adam(self.weights)
        for _ in range(PASSES_TO_IMITATE):
            for batch in np.array_split(self._random.permutation(len(seen)), 1 + len(seen) // 256):
                layers = forward(self.weights, seen[batch])
                by_output = np.zeros_like(layers[-1])
                by_output[:, : len(MOVES)] = np.eye(len(MOVES))[choices[batch]] - move_chances(layers[-1])
                optimiser.climb(backward(self.weights, layers, by_output / len(batch)), LEARNING_RATE)

    def update(self) -> None:
        against = self.plan.against
        if len(against) > 1 and self.done % UPDATES_FOR_AN_OPPONENT == 0:
            self._envs.set_opponents(against[self.done // UPDATES_FOR_AN_OPPONENT % len(against)])
        steps = [self._play_a_round() for _ in range(ROUNDS_PER_UPDATE)]
        advantages = advantages_of(steps, forward(self.weights, self._seen)[-1][:, -1])
        rate = LEARNING_RATE * (1 - self.done / self.plan.updates)
        self._optimiser.climb(gradients_of(self.weights, steps, advantages), rate)

    def take_results(self) -> str:
        """Of the matches that have ended since the last call."""
        if not self._final_scores:
            return "no match has ended yet"
        own, rival = np.transpose(self._final_scores)
        self._final_scores = []
        return f"{own.mean():.0f} cells to {rival.mean():.0f}, {np.mean(own > rival):.0%} won"

    def _look(self, seen: Any) -> None:
        self._seen = facing_up(seen, self._headings)

    def _play_a_round(self) -> Step:
        robots = self.plan.robots
        layers = forward(self.weights, self._seen)
        logits = layers[-1][:, : len(MOVES)]
        choices = np.argmax(logits + self._random.gumbel(size=logits.shape), axis=1)
        moves, self._headings = on_the_board(choices, self._headings)
        seen, cells, terminated, truncated, info = self._envs.step(moves.reshape(ENVS, robots))
        self._look(seen)
        ended = terminated | truncated
        self._final_scores.extend(info["scores"][ended])
        # The rival's cells count more and more. At first they would only drown the reward for closing anything.
        rivals_cells = np.maximum(info["scores"][:, 1] - self._rival_scores, 0)
        self._rival_scores = info["scores"][:, 1]
        lead = cells - min(1, 2 * self.done / self.plan.updates) * rivals_cells.astype(np.float32)
        return Step(layers, choices, np.repeat(lead / CELLS_PER_REWARD, robots), np.repeat(~ended, robots))
