"""What all three kinds of environment share: their spaces, and the arrays that go to and from the native code."""

import os
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _native
from ._matches import Path

Observation = NDArray[np.uint8] | dict[str, NDArray[Any]]


class Settings(NamedTuple):
    learners: int
    opponents: list[str]
    observation: str
    radius: int
    placement: str
    reward: str
    rules: dict[str, Any]


class Arrays(NamedTuple):
    """Each has a row for every environment. In the first three, that has one for every learner."""

    cells: NDArray[np.uint8]
    robots: NDArray[np.int32]
    rewards: NDArray[np.float32]
    scores: NDArray[np.int32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


def bot_words(opponents: Path | Sequence[Path]) -> list[str]:
    bots = [opponents] if isinstance(opponents, str | os.PathLike) else opponents
    return [os.fspath(bot) for bot in bots]


class Batch:
    def __init__(self, envs: int, threads: int | None, settings: Settings) -> None:
        self.native = _native.Batch(envs, threads, settings)
        self._envs = envs
        self._settings = settings
        self._shape = tuple(self.native.shape)
        self._action_length = len(self.native.action_sizes)

    def observation_space(self) -> spaces.Space[Any]:
        cells = spaces.Box(0, 1, self._shape, np.uint8)
        if self._settings.observation == "window":
            return cells
        height, width, _ = self._shape
        last_cell = np.tile(np.array([width - 1, height - 1], np.int32), (self.native.robots, 1))
        return spaces.Dict(board=cells, robots=spaces.Box(-1, last_cell, dtype=np.int32))

    def action_space(self) -> spaces.Space[Any]:
        return spaces.MultiDiscrete(self.native.action_sizes)

    def observation(self, arrays: Arrays, env: int | slice, learner: int) -> Observation:
        cells: NDArray[np.uint8] = arrays.cells[env, learner]
        if self._settings.observation == "window":
            return cells
        return {"board": cells, "robots": arrays.robots[env, learner]}

    def checked(self, actions: Any, *leading_shape: int) -> NDArray[np.int64]:
        """The actions as an array, if they have the right type and shape."""
        array = np.asarray(actions)
        shape = (*leading_shape, self._action_length)
        if array.shape != shape:
            raise ValueError(f"actions must have the shape {shape}, not {array.shape}")
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {array.dtype}")
        return np.ascontiguousarray(array, np.int64)

    def reset(self, seeds: Sequence[int | None]) -> Arrays:
        arrays = self._new_arrays()
        self.native.reset(seeds, arrays)
        return arrays

    def step(self, actions: NDArray[np.int64]) -> Arrays:
        arrays = self._new_arrays()
        self.native.step(actions, arrays)
        return arrays

    def render(self, env: int) -> str:
        return "\n".join(self.native.rows(env))

    def _new_arrays(self) -> Arrays:
        """New ones each time, since trainers keep what they are given."""
        by_learner = (self._envs, self._settings.learners)
        players = self._settings.learners + len(self._settings.opponents)
        return Arrays(
            cells=np.empty((*by_learner, *self._shape), np.uint8),
            robots=np.empty((*by_learner, self.native.robots, 2), np.int32),
            rewards=np.zeros(by_learner, np.float32),
            scores=np.empty((self._envs, players), np.int32),
            terminated=np.zeros(self._envs, np.bool_),
            truncated=np.zeros(self._envs, np.bool_),
        )


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi"):
        raise ValueError(f"render_mode must be 'ansi' or None, not {mode!r}")
    return mode
