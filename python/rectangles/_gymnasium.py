"""Gymnasium environments, in which seat 0 learns and shipped bots or recipes play the others."""

import operator
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._batch import Arrays, Batch, Observation, Settings, bot_words, checked_render_mode
from ._matches import Path
from ._native import Match

Info = dict[str, Any]


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Many matches that step together, on all cores and without the GIL.

    Args:
        num_envs: How many. The step after a match's last ignores its action, and starts the next match.
        opponents: A shipped bot or a recipe for each other seat.
        observation: "window" for the cells round each robot, or "board" for a dict of all cells and the robots.
        radius: How far a window reaches.
        placement: "random", or "learned" for a first step that places the robots.
        reward: "score" for the cells claimed in a step, "margin" for the change in the lead over the best rival, or
            "rank" for 1 to -1 at the end.
        threads: How many work at once. It makes no difference to the results.
        rules: Such as `size=20, robots=4`.

    An action has a number for each robot, which is a place in `MOVES`. With learned placement an x and a y for each
    robot follow, which count in a match's first step alone. A match is truncated at `max_rounds`, and otherwise
    terminates. `info["scores"]` has every seat's score.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": ["ansi"], "render_fps": 20}

    def __init__(
        self,
        num_envs: int,
        opponents: Path | Sequence[Path] = ("diamond",),
        *,
        observation: str = "window",
        radius: int = 5,
        placement: str = "random",
        reward: str = "score",
        threads: int | None = None,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        settings = Settings(1, bot_words(opponents), observation, radius, placement, reward, rules)
        self._batch = Batch(num_envs, threads, settings)
        self.num_envs = num_envs
        self.render_mode = checked_render_mode(render_mode)
        self.single_observation_space = self._batch.observation_space()
        self.single_action_space = self._batch.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Starts every match anew. One seed gives the environments `seed`, `seed + 1` and so on."""
        if options:
            raise ValueError(f"reset takes no options, and got {list(options)}")
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            seeds = [operator.index(seed) + index for index in range(self.num_envs)]
        else:
            seeds = seed
        arrays = self._batch.reset(seeds)
        super().reset(seed=None if seeds[0] is None else int(seeds[0]))
        return self._batch.observation(arrays, slice(None), 0), self._info(arrays)

    def step(self, actions: Any) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """Plays a round of every match."""
        arrays = self._batch.step(self._batch.checked(actions, self.num_envs))
        observations = self._batch.observation(arrays, slice(None), 0)
        return observations, arrays.rewards[:, 0], arrays.terminated, arrays.truncated, self._info(arrays)

    def render(self) -> tuple[Any, ...] | None:
        """Each board as text."""
        return tuple(map(self._batch.render, range(self.num_envs))) if self.render_mode else None

    def match(self, index: int = 0) -> Match:
        """One environment's match so far, to watch or to save."""
        return self._batch.native.recorded_match(index)

    def _info(self, arrays: Arrays) -> Info:
        return {"scores": arrays.scores, "_scores": np.ones(self.num_envs, np.bool_)}


class Env(gymnasium.Env[Any, Any]):
    """One match at a time, for trainers that do their own batching. The arguments are those of `VectorEnv`."""

    metadata = {"render_modes": ["ansi"], "render_fps": 20}

    def __init__(
        self,
        opponents: Path | Sequence[Path] = ("diamond",),
        *,
        observation: str = "window",
        radius: int = 5,
        placement: str = "random",
        reward: str = "score",
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        self._batch = Batch(1, 1, Settings(1, bot_words(opponents), observation, radius, placement, reward, rules))
        self._is_over = False
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space = self._batch.observation_space()
        self.action_space = self._batch.action_space()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Starts a match."""
        arrays = self._batch.reset([seed])
        super().reset(seed=seed)
        self._is_over = False
        return self._batch.observation(arrays, 0, 0), {"scores": arrays.scores[0]}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Plays a round."""
        if self._is_over:
            raise RuntimeError("the match is over; call reset()")
        arrays = self._batch.step(self._batch.checked(action))
        terminated = bool(arrays.terminated[0])
        truncated = bool(arrays.truncated[0])
        self._is_over = terminated or truncated
        observation = self._batch.observation(arrays, 0, 0)
        return observation, float(arrays.rewards[0, 0]), terminated, truncated, {"scores": arrays.scores[0]}

    def render(self) -> Any:
        """The board as text."""
        return self._batch.render(0) if self.render_mode else None

    def match(self) -> Match:
        """The match so far, to watch or to save."""
        return self._batch.native.recorded_match(0)
