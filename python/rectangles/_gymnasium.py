"""Gymnasium environments, in which seat 0 learns, and the other seats learn too or are played by opponents."""

import operator
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._batch import RENDER_MODES, Arrays, Batch, Observation, checked_render_mode, without_self
from ._native import Match
from ._opponents import Opponents, lineup_of

Info = dict[str, Any]


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Many matches that step together, on all cores and without the GIL.

    Args:
        num_envs: How many. The step after a match's last ignores its action, and starts the next match.
        opponents: For each other seat: any bot that `play` takes, or a callable that turns a batch of observations
            into a batch of actions, or "self". With one "self", rows 2i and 2i + 1 are the two seats of one match.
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

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": RENDER_MODES, "render_fps": 20}

    def __init__(
        self,
        num_envs: int,
        opponents: Opponents = ("diamond",),
        *,
        observation: str = "window",
        radius: int = 5,
        placement: str = "random",
        reward: str = "score",
        threads: int | None = None,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        lineup = lineup_of(1, opponents)
        self._learners = sum(player.learns for player in lineup)
        if num_envs % self._learners:
            raise ValueError(f"{self._learners} seats of each match learn, so num_envs must be a multiple of that")
        settings = {"observation": observation, "radius": radius, "placement": placement, "reward": reward}
        self._batch = Batch(num_envs // self._learners, threads, lineup, **settings, rules=rules)
        self.num_envs = num_envs
        self.render_mode = checked_render_mode(render_mode)
        self.single_observation_space = self._batch.observation_space()
        self.single_action_space = self._batch.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Starts every match anew. One seed gives the rows `seed`, `seed + 1` and so on; a match takes its first."""
        if options:
            raise ValueError(f"reset takes no options, and got {list(options)}")
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            seeds = [operator.index(seed) + index for index in range(self.num_envs)]
        else:
            seeds = seed
        if len(seeds) != self.num_envs:
            raise ValueError(f"{len(seeds)} seeds for {self.num_envs} environments")
        arrays = self._batch.reset(seeds[:: self._learners])
        super().reset(seed=None if seeds[0] is None else int(seeds[0]))
        return self._batch.observation(arrays, self._learners_rows), self._info(arrays)

    def step(self, actions: Any) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """Plays a round of every match."""
        arrays = self._batch.step(self._batch.checked(actions, self.num_envs))
        observations = self._batch.observation(arrays, self._learners_rows)
        terminated = arrays.terminated.repeat(self._learners)
        truncated = arrays.truncated.repeat(self._learners)
        return observations, arrays.rewards.ravel(), terminated, truncated, self._info(arrays)

    def set_opponents(self, opponents: Opponents) -> None:
        """Changes who plays the matches that start from now on. Those that are going on keep their opponents."""
        self._batch.set_opponents(1, opponents)

    def render(self) -> tuple[Any, ...] | None:
        """Each row's board, as text or as a picture."""
        if not self.render_mode:
            return None
        return tuple(self._batch.render(row // self._learners, self.render_mode) for row in range(self.num_envs))

    def match(self, index: int = 0) -> Match:
        """One row's match so far, to watch or to save."""
        return self._batch.native.recorded_match(index // self._learners)

    def close_extras(self, **kwargs: Any) -> None:
        self._batch.close()

    def _learners_rows(self, array: NDArray[Any]) -> NDArray[Any]:
        return array[:, : self._learners].reshape(self.num_envs, *array.shape[2:])

    def _info(self, arrays: Arrays) -> Info:
        return {"scores": arrays.scores.repeat(self._learners, axis=0), "_scores": np.ones(self.num_envs, np.bool_)}


class Env(gymnasium.Env[Any, Any]):
    """One match at a time, for trainers that do their own batching. The arguments are those of `VectorEnv`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 20}

    def __init__(
        self,
        opponents: Opponents = ("diamond",),
        *,
        observation: str = "window",
        radius: int = 5,
        placement: str = "random",
        reward: str = "score",
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        lineup = without_self(1, opponents, "use VectorEnv or parallel_env")
        settings = {"observation": observation, "radius": radius, "placement": placement, "reward": reward}
        self._batch = Batch(1, 1, lineup, **settings, rules=rules)
        self._is_over = False
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space = self._batch.observation_space()
        self.action_space = self._batch.action_space()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Starts a match."""
        arrays = self._batch.reset([seed])
        super().reset(seed=seed)
        self._is_over = False
        return self._batch.observation(arrays, operator.itemgetter((0, 0))), {"scores": arrays.scores[0]}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Plays a round."""
        if self._is_over:
            raise RuntimeError("the match is over; call reset()")
        arrays = self._batch.step(self._batch.checked(action))
        terminated = bool(arrays.terminated[0])
        truncated = bool(arrays.truncated[0])
        self._is_over = terminated or truncated
        observation = self._batch.observation(arrays, operator.itemgetter((0, 0)))
        return observation, float(arrays.rewards[0, 0]), terminated, truncated, {"scores": arrays.scores[0]}

    def set_opponents(self, opponents: Opponents) -> None:
        """Changes who plays from the next `reset` on."""
        self._batch.set_opponents(1, opponents)

    def render(self) -> Any:
        """The board, as text or as a picture."""
        return self._batch.render(0, self.render_mode)

    def close(self) -> None:
        self._batch.close()

    def match(self) -> Match:
        """The match so far, to watch or to save."""
        return self._batch.native.recorded_match(0)
