"""Rectangles: teams of robots paint a grid, and score by closing rectangles.

`Game` is the referee, `play` plays a match, and `load_replay` and `load_results` read stored ones. `Env`, `VectorEnv`
and `parallel_env` are for learning, and need the extra `rectangles[learning]`.

Rules are keywords everywhere: size=20 or size="30x20", robots=4, and so on for each flag of `rectangles play`.
"""

import importlib
import os
import sys
from typing import TYPE_CHECKING, Any

from . import _native
from ._matches import load_results, play
from ._native import Game, Match, load_replay

if TYPE_CHECKING:
    from ._gymnasium import Env as Env
    from ._gymnasium import VectorEnv as VectorEnv
    from ._pettingzoo import parallel_env as parallel_env

__all__ = ["CHANNELS", "MOVES", "Game", "Match", "load_replay", "load_results", "play"]
__version__: str = _native.VERSION

MOVES = "NESW."
"""The move that each number of an action stands for."""

CHANNELS = ("own_paint", "rival_paint", "own_claim", "rival_claim", "own_robot", "rival_robot", "wet", "off_board")
"""What each place on the last axis of an observation says of a cell."""

# These are imported when they are first used, so that the command line and kit bots start at once.
_LEARNING_MODULES = {"Env": "._gymnasium", "VectorEnv": "._gymnasium", "parallel_env": "._pettingzoo"}

_native.set_host(sys.executable, os.path.join(os.path.dirname(__file__), "__main__.py"))

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LEARNING_MODULES:
            raise AttributeError(f"module 'rectangles' has no attribute {name!r}")
        try:
            return getattr(importlib.import_module(_LEARNING_MODULES[name], __name__), name)
        except ModuleNotFoundError as error:
            advice = f"rectangles.{name} needs {error.name}: pip install gymnasium pettingzoo, or rectangles[learning]"
            raise ModuleNotFoundError(advice, name=error.name) from error
