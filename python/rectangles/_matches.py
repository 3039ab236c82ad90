"""Plays a match, and reads a tournament's."""

import os
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from ._kit_player import KitPlayer
from ._native import LiveMatch, Match, ResultsFile

Path = str | os.PathLike[str]


def play(
    *bots: Path | type, seed: int | None = None, move_ms: int = 1000, sandbox: bool | None = None, **rules: Any
) -> Match:
    """Plays one match, with the bots in seat order.

    A bot is anything that the command line takes, such as "diamond", "mondrian:riskiness=0.6" or "mine.py", or a
    subclass of the kit's `Bot`. A class plays in this process with no time limit, so breakpoints work and its
    exceptions are raised here. `move_ms` and `sandbox` are for the other programs, whose faults become warnings.
    A zip is confined unless `sandbox` is False, and every program is if it is True.
    """
    players = {seat: KitPlayer(bot) for seat, bot in enumerate(bots) if isinstance(bot, type)}
    seats = [(bot.__name__, True) if isinstance(bot, type) else (_word_for(bot), False) for bot in bots]

    with closing(LiveMatch(seats, seed, move_ms, sandbox, **rules)) as live:
        while players and not live.is_over:
            for seat, player in players.items():
                live.reply(seat, *player.answer(live.message(seat)))
            live.advance(1)
        for seat, player in players.items():
            player.end(live.message(seat))
        match = live.finish()

    for name, fault in zip(match.names, match.faults, strict=True):
        if fault:
            warnings.warn(f"{name}: {fault}", stacklevel=2)
    return match


def load_results(path: Path) -> Iterator[Match]:
    """The matches of a tournament's results file whose replays were kept, one at a time and in order."""
    results = ResultsFile(path)
    numbers = results.numbers()
    if not numbers:
        raise ValueError(f"{path} has no replays; play the tournament with --replays all")
    return map(results.replay, numbers)


def _word_for(bot: object) -> str:
    if isinstance(bot, str):
        return bot
    if isinstance(bot, os.PathLike):
        return os.path.join(os.curdir, bot)
    raise TypeError(f"a bot is a name, a path or a subclass of the kit's Bot, not {bot!r}")
