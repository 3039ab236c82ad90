import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import rectangles
from conftest import PROJECT, command, python
from rectangles_kit import Bot

EXAMPLE = PROJECT / "bots/python/example.py"


def test_a_seed_gives_the_match_of_the_command():
    match = rectangles.play("mondrian", "diamond", "diamond", size="24x18", robots=3, seed=5)

    played = command("play", "mondrian", "diamond", "diamond", "--size", "24x18", "--robots", 3, "--seed", 5)
    assert (match.names, match.scores, match.ranks) == (played["names"], played["scores"], played["ranks"])
    assert match.game_at().rows() == played["board"]


def test_a_class_plays_as_its_file_does():
    boxer = runpy.run_path(str(EXAMPLE))["Boxer"]
    rules = {"size": 16, "robots": 3, "vision": 4, "seed": 2}

    inside = rectangles.play("chaser", boxer, **rules)

    assert inside.names == ["chaser", "Boxer"]
    assert (inside.moves == rectangles.play("chaser", EXAMPLE, move_ms=0, **rules).moves).all()


def test_a_kit_that_was_imported_first_gives_the_output_back():
    shutil.copytree(PROJECT / "bots/python", ".", dirs_exist_ok=True)
    code = "from example import Boxer; import rectangles; print(rectangles.play(Boxer, 'idle', size=9, seed=1).ranks)"
    assert python(code) == "[1, 2]\n"


def test_an_exception_comes_from_the_bots_own_line():
    class Broken(Bot):
        def play(self, game):
            return 1 / 0

    with pytest.raises(ZeroDivisionError) as raised:
        rectangles.play(Broken, "idle")
    assert raised.traceback[-1].path == Path(__file__)


def test_mistakes_are_named():
    class Lost(Bot):
        def play(self, game):
            game.robots[0].move = "up"

    with pytest.raises(ValueError, match="Lost in round 1: 'u' is not a move"):
        rectangles.play(Lost)
    with pytest.raises(ValueError, match="diamond"):
        rectangles.play("daimond")
    with pytest.raises(ValueError, match="players must be from 1"):
        rectangles.play()
    for bot in [Lost(), int]:
        with pytest.raises(TypeError, match="subclass of the kit's Bot"):
            rectangles.play(bot)


def test_a_program_that_fails_gets_a_warning_and_the_last_rank():
    Path("bad.py").write_text("1 / 0")
    with pytest.warns(UserWarning, match="ZeroDivisionError"):
        assert rectangles.play(Path("bad.py"), "idle", size=5).ranks == [2, 1]


def test_a_kit_bot_gets_the_referee_for_its_position():
    class Prophet(Bot):
        """It knows that `idle` stays, so it can foretell every round."""

        foretold = None
        checked = []

        def play(self, game):
            referee = game.referee()
            if self.foretold:
                assert (referee.rows(), referee.scores) == (self.foretold.rows(), self.foretold.scores)
            for robot in game.robots:
                robot.move = game.random.choice("NESW")
            referee.step(["".join(robot.move for robot in game.robots), "." * len(game.robots)])
            self.foretold = referee

        def end(self, game, ranks):
            self.checked.append((self.foretold.end, self.foretold.round))

    match = rectangles.play(Prophet, "idle", size=7, robots=4, wet=3, collisions="any", seed=1)

    assert match.scores[0] > 0
    assert Prophet.checked == [(match.end, match.rounds)]


def test_a_bot_that_uses_the_package_still_speaks_the_protocol():
    Path("bot.py").write_text(
        "import rectangles\n"
        "from rectangles_kit import Bot, run\n"
        "class Thinker(Bot):\n"
        "    def play(self, game):\n"
        "        print(game.referee(), rectangles.play(Bot, size=3))\n"
        "run(Thinker)\n"
    )
    assert command("play", "bot.py", "--max-rounds", 3, "--move-ms", 0)["faults"] == [None]


def test_replays_and_results_load():
    command("tournament", "diamond", "spiral", "--size", 12, "--games", 4, "--seed", 1, "--out", "t.db")

    matches = list(rectangles.load_results("t.db"))

    assert len(matches) == 4
    assert matches[3].scores == command("replay", "t.db", "--match", 3)["scores"]
    assert [game.round for game in matches[3].games()] == list(range(len(matches[3].moves)))
    matches[3].save("m.json")
    assert (rectangles.load_replay("m.json").moves == matches[3].moves).all()
    for call in [rectangles.load_replay, matches[3].save]:
        with pytest.raises(ValueError, match="t.db: is a results file"):
            call("t.db")
    with pytest.raises(ValueError, match="m.json: not a Rectangles results file"):
        rectangles.load_results("m.json")


def test_a_notebook_gets_the_player():
    html = rectangles.play("diamond", size=9)._repr_html_()
    assert html.startswith("<rectangles-player") and "customElements" in html


def test_a_page_has_logs_only_on_request():
    match = rectangles.play("diamond", size=9)
    assert '"log":null' in match.html() and '"log":null' not in match.html(logs=True)


@pytest.mark.parametrize("bot", ["random", "cmd:sleep 100"])
def test_ctrl_c_ends_a_long_match(bot):
    call = f"rectangles.play({bot!r}, size=2000, stall_rounds=10**9, max_rounds=10**9)"
    code = (
        f"import rectangles, signal; signal.signal(signal.SIGALRM, signal.default_int_handler); signal.alarm(1); {call}"
    )

    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)

    assert ran.returncode == -signal.SIGINT and "KeyboardInterrupt" in ran.stderr
