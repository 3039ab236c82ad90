"""Plays a kit's `Bot` class in this process, through the copy of the kit that it was written against."""

import json
import os
import sys
import time
from typing import Any


class KitPlayer:
    def __init__(self, bot_class: type) -> None:
        self._kit = _kit_of(bot_class)
        _give_back_output(self._kit)
        self._bot: Any = bot_class()
        self._game: Any = None

    def answer(self, line: str) -> tuple[str, int]:
        """The reply to a message of the protocol, and the nanoseconds that it took."""
        started = time.perf_counter_ns()
        message = json.loads(line)
        reply: dict[str, Any]
        if message["type"] == "start":
            self._game = self._kit["Game"](message)
            self._bot.place(self._game)
            reply = {"place": [robot.pos for robot in self._game.robots]}
        else:
            self._game._update(message)
            self._bot.play(self._game)
            reply = {"moves": "".join(robot.move for robot in self._game.robots)}
        return self._game._reply(reply), time.perf_counter_ns() - started

    def end(self, line: str) -> None:
        message = json.loads(line)
        self._game.scores = message["scores"]
        self._bot.end(self._game, message["ranks"])


def _kit_of(bot_class: type) -> dict[str, Any]:
    """The names in the kit's module."""
    for base in bot_class.__mro__:
        names: dict[str, Any] = getattr(vars(base).get("place"), "__globals__", {})
        if names.get("Bot") is base and "_replies" in names:
            return names
    raise TypeError(f"{bot_class.__name__} is not a subclass of the kit's Bot")


def _give_back_output(kit: dict[str, Any]) -> None:
    """A kit that was imported before this package took standard output for the protocol, which is not spoken here."""
    if kit["_replies"] is None or kit.get("_is_running"):
        return
    os.dup2(kit["_replies"].fileno(), 1)
    kit["_replies"] = None
    if sys.stdout is sys.stderr:
        sys.stdout = sys.__stdout__
