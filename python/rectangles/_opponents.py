"""Turns what a user gives as `opponents` into the players of each seat."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from ._kit_player import KitPlayer
from ._matches import Path

Policy = Callable[[Any], Any]
Opponent = Path | type | Policy
Opponents = Opponent | Sequence[Opponent]

SELF = "self"


class Player(NamedTuple):
    name: str
    is_driven: bool = False
    new_kit_player: Callable[[], KitPlayer] | None = None
    policy: Policy | None = None

    @property
    def learns(self) -> bool:
        return self.is_driven and self.policy is None


def listed(opponents: Opponents) -> list[Opponent]:
    return [opponents] if isinstance(opponents, str | os.PathLike) or callable(opponents) else list(opponents)


def lineup_of(learners: int, opponents: Opponents) -> list[Player]:
    """The learners take the first seats."""
    return [_player(seat, opponent) for seat, opponent in enumerate([*[SELF] * learners, *listed(opponents)])]


def _player(seat: int, opponent: Opponent) -> Player:
    if opponent == SELF:
        return Player(f"player_{seat}", is_driven=True)
    if isinstance(opponent, str | os.PathLike):
        return Player(os.fspath(opponent))
    if isinstance(opponent, type):
        return Player(opponent.__name__, new_kit_player=partial(KitPlayer, opponent))
    if callable(opponent):
        return Player(getattr(opponent, "__name__", type(opponent).__name__), is_driven=True, policy=opponent)
    raise TypeError(f"an opponent is a name, a path, a subclass of the kit's Bot or a callable, not {opponent!r}")
