"""What all three kinds of environment share: their spaces, and the arrays that go to and from the native code."""

import os
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _native
from ._opponents import Opponents, Player, lineup_of

Observation = NDArray[np.uint8] | dict[str, NDArray[Any]]

RENDER_MODES = ["ansi", "rgb_array"]


class Settings(NamedTuple):
    seats: list[int]
    """In the order of the arrays' rows: those that learn, and then the others."""
    learners: int
    observation: str
    radius: int
    placement: str
    reward: str
    rules: dict[str, Any]


class Arrays(NamedTuple):
    """Each has a row for every environment. In the first three, that has one for every learner.

    If callables play, the first two have one for every seat.
    """

    cells: NDArray[np.uint8]
    robots: NDArray[np.int32]
    rewards: NDArray[np.float32]
    scores: NDArray[np.int32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    lineups: NDArray[np.int32]


class Batch:
    """Matches that step together. It can be pickled, and goes on in the child after a fork."""

    def __init__(self, envs: int, threads: int | None, lineup: list[Player], **settings: Any) -> None:
        seats = sorted(range(len(lineup)), key=lambda seat: not lineup[seat].learns)
        self.learners = sum(player.learns for player in lineup)
        self._envs = envs
        self._threads = threads
        self._settings = Settings(seats, self.learners, **settings)
        # Each match keeps the line-up that it started with. The last is for new matches.
        self._lineups = {0: lineup}
        self._last: Arrays | None = None
        self._start_native(None)
        self._shape = tuple(self.native.shape)
        self._action_length = len(self.native.action_sizes)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_native": self._native.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._start_native(state["_native"])

    @property
    def native(self) -> _native.Batch:
        # A fork takes neither the threads nor the opponents' programs along.
        if self._process != os.getpid():
            self._start_native(self._native.save())
        return self._native

    def set_opponents(self, first_seat: int, opponents: Opponents) -> None:
        lineup = lineup_of(first_seat, opponents)
        newest = max(self._lineups)
        if [player.learns for player in lineup] != [player.learns for player in self._lineups[newest]]:
            raise ValueError('there must be as many opponents as before, with "self" in the same places')
        self.native.set_lineup(newest + 1, lineup)
        in_use = set() if self._last is None else set(self._last.lineups.tolist())
        self._lineups = {number: old for number, old in self._lineups.items() if number in in_use}
        self._lineups[newest + 1] = lineup

    def close(self) -> None:
        """Ends the opponents' programs."""
        if self._last is not None:
            self._last = None
            self._native.restore([None] * self._envs, {})

    def observation_space(self) -> spaces.Space[Any]:
        cells = spaces.Box(0, 1, self._shape, np.uint8)
        if self._settings.observation == "window":
            return cells
        height, width, _ = self._shape
        last_cell = np.tile(np.array([width - 1, height - 1], np.int32), (self.native.robots, 1))
        return spaces.Dict(board=cells, robots=spaces.Box(-1, last_cell, dtype=np.int32))

    def action_space(self) -> spaces.Space[Any]:
        return spaces.MultiDiscrete(self.native.action_sizes)

    def observation(self, arrays: Arrays, pick: Callable[[NDArray[Any]], NDArray[Any]]) -> Observation:
        """`pick` takes the wanted environments and seats from an array."""
        if self._settings.observation == "window":
            return pick(arrays.cells)
        return {"board": pick(arrays.cells), "robots": pick(arrays.robots)}

    def checked(self, actions: Any, *leading_shape: int, whose: str = "") -> NDArray[np.int64]:
        """The actions as an array, if they have the right type and shape."""
        array = np.asarray(actions)
        shape = (*leading_shape, self._action_length)
        if array.shape != shape:
            raise ValueError(f"{whose}actions must have the shape {shape}, not {array.shape}")
        if array.dtype.kind not in "iu":
            raise TypeError(f"{whose}actions must be integers, not {array.dtype}")
        return np.ascontiguousarray(array, np.int64)

    def reset(self, seeds: Sequence[int | None]) -> Arrays:
        arrays = self._new_arrays()
        self.native.reset(seeds, arrays)
        self._last = arrays
        return arrays

    def step(self, actions: NDArray[np.int64]) -> Arrays:
        """`actions` has a row for each learner of each environment."""
        arrays = self._new_arrays()
        if arrays.cells.shape[1] > self.learners:
            actions = self._with_callables_actions(actions)
        self.native.step(actions, arrays)
        self._last = arrays
        return arrays

    def render(self, env: int, mode: str | None) -> Any:
        if mode == "rgb_array":
            return self.native.frame(env)
        return "\n".join(self.native.rows(env)) if mode else None

    def _start_native(self, saved: list[Any] | None) -> None:
        newest = max(self._lineups)
        self._native: _native.Batch = _native.Batch(
            self._envs, self._threads, self._settings, (newest, self._lineups[newest])
        )
        self._process = os.getpid()
        if saved is not None:
            self._native.restore(saved, self._lineups)

    def _with_callables_actions(self, learners_actions: NDArray[np.int64]) -> NDArray[np.int64]:
        seats = self._settings.seats
        actions = np.zeros((self._envs, len(seats), self._action_length), np.int64)
        actions[:, : self.learners] = learners_actions.reshape(self._envs, self.learners, -1)
        if self._last is None:
            return actions
        for number, lineup in self._lineups.items():
            envs = np.flatnonzero(self._last.lineups == number)
            for row, seat in enumerate(seats):
                policy = lineup[seat].policy
                if policy is not None and envs.size:
                    seen = self.observation(self._last, itemgetter((envs, row)))
                    actions[envs, row] = self.checked(policy(seen), envs.size, whose=f"{lineup[seat].name}'s ")
        return actions

    def _new_arrays(self) -> Arrays:
        """New ones each time, since trainers keep what they are given."""
        players = len(self._settings.seats)
        has_callables = any(player.policy is not None for lineup in self._lineups.values() for player in lineup)
        by_seat = (self._envs, players if has_callables else self.learners)
        return Arrays(
            cells=np.empty((*by_seat, *self._shape), np.uint8),
            robots=np.empty((*by_seat, self.native.robots, 2), np.int32),
            rewards=np.zeros((self._envs, self.learners), np.float32),
            scores=np.empty((self._envs, players), np.int32),
            terminated=np.zeros(self._envs, np.bool_),
            truncated=np.zeros(self._envs, np.bool_),
            lineups=np.empty(self._envs, np.int32),
        )


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode must be 'ansi', 'rgb_array' or None, not {mode!r}")
    return mode


def without_self(learners: int, opponents: Opponents, advice: str) -> list[Player]:
    lineup = lineup_of(learners, opponents)
    if sum(player.learns for player in lineup) > learners:
        raise ValueError(f'"self" cannot be an opponent here: {advice}')
    return lineup
