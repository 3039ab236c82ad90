"""A PettingZoo environment, in which each agent is a player with all its robots."""

from operator import itemgetter
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from ._batch import RENDER_MODES, Arrays, Batch, Observation, checked_render_mode, without_self
from ._native import Match
from ._opponents import Opponents, listed

Infos = dict[str, dict[str, Any]]


def parallel_env(
    players: int = 2,
    opponents: Opponents = (),
    *,
    observation: str = "window",
    radius: int = 5,
    placement: str = "random",
    reward: str = "score",
    render_mode: str | None = None,
    **rules: Any,
) -> "RectanglesEnv":
    """A PettingZoo `ParallelEnv`, with the agents `player_0`, `player_1` and so on.

    `opponents` take the last of the `players` seats, and are no agents. The rest is as for `VectorEnv`.
    """
    bots = listed(opponents)
    if bots and players <= len(bots):
        raise ValueError(f"{len(bots)} opponents leave none of the {players} players to an agent")
    lineup = without_self(players - len(bots), bots, "every seat that has no opponent is an agent")
    settings = {"observation": observation, "radius": radius, "placement": placement, "reward": reward}
    return RectanglesEnv(Batch(1, 1, lineup, **settings, rules=rules), checked_render_mode(render_mode))


class RectanglesEnv(ParallelEnv):  # type: ignore[misc]
    """What `parallel_env` makes."""

    metadata = {"name": "rectangles_v0", "render_modes": RENDER_MODES, "render_fps": 20, "is_parallelizable": True}

    def __init__(self, batch: Batch, render_mode: str | None) -> None:
        self._batch = batch
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(batch.learners)]
        self.agents: list[str] = []
        self.observation_spaces = {agent: self._batch.observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: self._batch.action_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Starts a match."""
        arrays = self._batch.reset([seed])
        self.agents = self.possible_agents[:]
        return self._observations(arrays), self._infos(arrays)

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Plays a round, with an action for every agent."""
        if not self.agents:
            raise RuntimeError("no match is going on; call reset()")
        if set(actions) != set(self.agents):
            raise ValueError(f"there must be an action for each of {self.agents}, not for {list(actions)}")
        arrays = self._batch.step(np.stack([self._batch.checked(actions[agent]) for agent in self.agents]))

        rewards = dict(zip(self.agents, arrays.rewards[0].tolist(), strict=True))
        terminations = dict.fromkeys(self.agents, bool(arrays.terminated[0]))
        truncations = dict.fromkeys(self.agents, bool(arrays.truncated[0]))
        if arrays.terminated[0] or arrays.truncated[0]:
            self.agents = []
        return self._observations(arrays), rewards, terminations, truncations, self._infos(arrays)

    def set_opponents(self, opponents: Opponents) -> None:
        """Changes who plays from the next `reset` on."""
        self._batch.set_opponents(len(self.possible_agents), opponents)

    def render(self) -> Any:
        """The board, as text or as a picture."""
        return self._batch.render(0, self.render_mode)

    def close(self) -> None:
        self._batch.close()

    def match(self) -> Match:
        """The match so far, to watch or to save."""
        return self._batch.native.recorded_match(0)

    def _observations(self, arrays: Arrays) -> dict[str, Observation]:
        seats = enumerate(self.possible_agents)
        return {agent: self._batch.observation(arrays, itemgetter((0, seat))) for seat, agent in seats}

    def _infos(self, arrays: Arrays) -> Infos:
        return {agent: {"scores": arrays.scores[0].copy()} for agent in self.possible_agents}
