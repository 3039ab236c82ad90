"""The Python kit for Rectangles bots. It speaks the protocol and keeps the board up to date.

Subclass Bot, give orders to `game.robots` in `play`, and call `run(YourBot)`. Anything you print goes to your log.

To debug, save a match and run your bot on the messages that it was sent:

    rectangles play my_bot.py mondrian --replay match.json
    rectangles replay match.json --messages 0 > seat0.jsonl
    python3 -m pdb my_bot.py seat0.jsonl
"""

from __future__ import annotations

import sys

if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit("The Rectangles kit needs Python 3.9 or later, and this is Python " + sys.version.split()[0] + ".")

# The bot's folder is first on the path, where a neighbour called random.py or copy.py would hide the standard module.
_path = sys.path[:]
try:
    import os

    _here = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [folder for folder in _path if os.path.realpath(folder) != _here]
    import json
    import operator
    import random
    from collections.abc import Callable, Iterable
    from dataclasses import dataclass
    from functools import lru_cache
    from typing import Any, NamedTuple, TextIO
finally:
    sys.path[:] = _path

Pos = tuple[int, int]
"""A cell as (x, y). (0, 0) is the top left."""

_CLAIMED = frozenset("ABCDEFGHIJKLMNOPQRSTUVWXYZ")


def _take_output() -> TextIO:
    """Whatever is printed from here on, even by a library or a child process, goes to the log, not the protocol."""
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return replies


# A notebook, or a program that plays matches itself, keeps its output unless it calls `run`.
_replies = None if "rectangles" in sys.modules or "ipykernel" in sys.modules else _take_output()
_is_running = False
"""Whether `run` has been called. Until then the `rectangles` package may give the output back."""


def _plain(value: Any) -> Any:
    """Turns the numbers and arrays of other libraries, such as numpy's, into what JSON can hold."""
    return value.tolist() if hasattr(value, "tolist") else operator.index(value)


_encode = json.JSONEncoder(default=_plain).encode


def distance(a: Pos, b: Pos) -> int:
    """The number of moves between two cells."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


class Rect(NamedTuple):
    """A rectangle of cells. All four edges belong to it."""

    left: int
    top: int
    right: int
    bottom: int

    def border(self) -> list[Pos]:
        """The cells of the border, clockwise from the top left."""
        left, top, right, bottom = self
        return (
            [(x, top) for x in range(left, right)]
            + [(right, y) for y in range(top, bottom)]
            + [(x, bottom) for x in range(right, left, -1)]
            + [(left, y) for y in range(bottom, top, -1)]
        )


# A robot traces the same rectangle for many rounds.
_cached_border = lru_cache(maxsize=256)(Rect.border)


class _Random(random.Random):
    """It gives the same numbers as its base, whose `randint` spends most of its time on checking its arguments."""

    def randint(self, a: int, b: int) -> int:
        count = b - a + 1
        if type(count) is not int or count < 1:
            return random.Random.randint(self, a, b)
        bits = count.bit_length()
        number = self.getrandbits(bits)
        while number >= count:
            number = self.getrandbits(bits)
        return a + number


@dataclass
class Robot:
    """One of your robots. It stays where it is unless you give it an order."""

    index: int
    pos: Pos
    move: str = "."
    """This round's order: N, E, S, W or a full stop."""

    def walk_to(self, cell: Pos) -> None:
        """Orders one step toward a cell."""
        dx, dy = cell[0] - self.pos[0], cell[1] - self.pos[1]
        if abs(dx) >= abs(dy):
            self.move = "E" if dx > 0 else "W" if dx < 0 else "."
        else:
            self.move = "S" if dy > 0 else "N"


class Game:
    """The game as your bot sees it."""

    def __init__(self, start: dict[str, Any]) -> None:
        self.rules: dict[str, Any] = {"wet": 0, **start["rules"]}
        self.width: int = self.rules["width"]
        self.height: int = self.rules["height"]
        self.seat: int = start["you"]
        self.params: dict[str, Any] = start.get("params", {})
        """The parameters from your manifest, if you have one."""
        self.random: random.Random = _Random(start["seed"])
        """Use only this for random numbers, and every match can be repeated."""
        self.total_ms: float = start.get("total_ms", float("inf"))
        """The milliseconds for all your replies in `play` together. Infinite if there is no limit."""
        self.left_ms = self.total_ms
        """What was left of that when this round began. You forfeit the match if it runs out."""
        self.round = 0
        """The round to be played."""
        self.scores: list[int] = [0] * start["players"]
        self.board: list[list[str]] = [["."] * self.width for _ in range(self.height)]
        """board[y][x] is "." if blank, "a" if painted by seat 0, "A" if claimed by seat 0, and so on."""
        self.robots: list[Robot] = [Robot(index, self.random_cell()) for index in range(self.rules["robots"])]
        self.teams: list[list[Pos | None]] = []
        """Every robot's cell by seat, or None while it is out of sight."""
        self._last_claim_round = 0
        self._wet_until: dict[Pos, int] = {}
        self._paint = chr(ord("a") + self.seat)
        self._marks: list[dict[str, Any]] = []
        self._wants_marks: bool = start.get("marks", False)

    def enemies(self) -> list[Pos]:
        """The cells of the enemy robots in sight."""
        return [pos for seat, team in enumerate(self.teams) if seat != self.seat for pos in team if pos is not None]

    def random_cell(self) -> Pos:
        return (self.random.randrange(self.width), self.random.randrange(self.height))

    def is_free(self, cell: Pos) -> bool:
        """Whether a cell is on the board and not claimed."""
        x, y = cell
        return 0 <= x < self.width and 0 <= y < self.height and not self.board[y][x].isupper()

    def is_mine(self, cell: Pos) -> bool:
        """Whether a cell has your paint."""
        x, y = cell
        return 0 <= x < self.width and 0 <= y < self.height and self.board[y][x] == self._paint

    def wet_rounds(self, cell: Pos) -> int:
        """For how many rounds, this one included, the paint on a cell cannot be painted over or blanked."""
        x, y = cell
        return max(0, self._wet_until.get((x, y), -1) + 1 - self.round)

    def gain(self, rect: Rect) -> int:
        """The points for closing a rectangle now, or 0 if it cannot be closed."""
        left, top, right, bottom = rect
        if left < 0 or top < 0 or right >= self.width or bottom >= self.height or right - left < 2 or bottom - top < 2:
            return 0
        board = self.board
        # Most rectangles fail here, once the board fills up.
        if board[top][left] in _CLAIMED or board[bottom][right] in _CLAIMED:
            return 0

        is_unclaimed = _CLAIMED.isdisjoint
        if not is_unclaimed(board[top][left : right + 1]) or not is_unclaimed(board[bottom][left : right + 1]):
            return 0
        points = 0
        for row in board[top + 1 : bottom]:
            if row[left] in _CLAIMED or row[right] in _CLAIMED:
                return 0
            inside = row[left + 1 : right]
            points += len(inside) if is_unclaimed(inside) else sum(letter not in _CLAIMED for letter in inside)
        return points

    def trace(self, robot: Robot, rect: Rect) -> None:
        """Orders the next step in drawing a rectangle: toward the nearest gap in your paint on its border."""
        robot.walk_to(self._nearest_gap(robot.pos, rect))
        if self._wants_marks:
            self.mark(robot, rect=rect)

    def mark(
        self,
        robot: Robot | None = None,
        *,
        cell: Pos | None = None,
        line: tuple[Pos, Pos] | None = None,
        rect: Rect | None = None,
        label: str | None = None,
    ) -> None:
        """Shows something in the viewer for this round."""
        if self._wants_marks:
            corners = None if rect is None else [rect[:2], rect[2:]]
            mark = {"robot": robot and robot.index, "cell": cell, "line": line, "rect": corners, "label": label}
            self._marks.append({key: value for key, value in mark.items() if value is not None})

    def referee(self) -> Any:
        """This position as a `rectangles.Game`, to search ahead on. It needs the `rectangles` package."""
        import rectangles

        return rectangles.Game.from_position(
            ["".join(row) for row in self.board],
            self.teams or [[None] * len(self.robots)] * len(self.scores),
            round=max(self.round - 1, 0),
            last_claim_round=self._last_claim_round,
            wet_until=self._wet_until,
            **{name: value for name, value in self.rules.items() if name not in ("width", "height")},
        )

    def _nearest_gap(self, start: Pos, rect: Rect) -> Pos:
        """Of equally near gaps, the first on the border. `start` itself if there is none."""
        left, top, right, bottom = rect
        is_on_board = 0 <= left <= right < self.width and 0 <= top <= bottom < self.height
        board = self.board
        paint = self._paint

        start_x, start_y = start
        nearest = start
        fewest_steps = sys.maxsize
        for x, y in _cached_border(rect):
            is_painted = board[y][x] == paint if is_on_board else self.is_mine((x, y))
            if is_painted:
                continue
            steps = abs(x - start_x) + abs(y - start_y)
            if 0 < steps < fewest_steps:
                if steps == 1:
                    return (x, y)
                nearest = (x, y)
                fewest_steps = steps
        return nearest

    def _update(self, message: dict[str, Any]) -> None:
        if message["scores"] != self.scores:
            self._last_claim_round = message["round"] - 1
        self.round, self.scores = message["round"], message["scores"]
        self.left_ms = message.get("left_ms", self.total_ms)
        for x, y, letter in message["changes"]:
            self.board[y][x] = letter
        if self.rules["wet"]:
            for x, y, letter in message["changes"]:
                self._wet_until[x, y] = self.round - 1 + (self.rules["wet"] if letter.islower() else 0)
        self.teams = [[pos and (pos[0], pos[1]) for pos in team] for team in message["robots"]]
        for robot, (x, y) in zip(self.robots, message["robots"][self.seat]):
            robot.pos, robot.move = (x, y), "."

    def _reply(self, reply: dict[str, Any]) -> str:
        if self._marks:
            reply["marks"], self._marks = self._marks, []
        return _encode(reply)


class Bot:
    """A new one is made for every match."""

    def place(self, game: Game) -> None:
        """Round 0: set each robot's `pos`. They start on random cells if you do not."""

    def play(self, game: Game) -> None:
        """Every later round: give the robots their orders."""

    def end(self, game: Game, ranks: list[int]) -> None:
        """The match is over."""


def run(new_bot: Callable[[], Bot]) -> None:
    """Plays on standard input, or on the file of messages that the command line names."""
    global _replies, _is_running
    _is_running = True
    _replies = _replies or _take_output()
    if len(sys.argv) < 2 or not sys.argv[-1].lower().endswith(".jsonl"):
        _play(new_bot, sys.stdin)
        return
    with open(sys.argv[-1], "rb") as file:
        data = file.read()
    # PowerShell's > writes UTF-16.
    _play(new_bot, data.decode(json.detect_encoding(data)).splitlines())


def _play(new_bot: Callable[[], Bot], lines: Iterable[str]) -> None:
    for line in filter(str.strip, lines):
        message = json.loads(line)
        if message["type"] == "start":
            bot, game = new_bot(), Game(message)
            bot.place(game)
            print(game._reply({"place": [robot.pos for robot in game.robots]}), file=_replies, flush=True)
        elif message["type"] == "round":
            game._update(message)
            bot.play(game)
            print(game._reply({"moves": "".join(robot.move for robot in game.robots)}), file=_replies, flush=True)
        elif message["type"] == "end":
            game.scores = message["scores"]
            bot.end(game, message["ranks"])
