"""The `rectangles` command, where the running program is Python."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import PROGRAM, command, python


def test_it_has_the_programs_exit_codes():
    ran = subprocess.run([PROGRAM, "play", "nobody"], capture_output=True, text=True)
    assert (ran.returncode, "Traceback" in ran.stderr) == (2, False)
    assert "rectangles play" in subprocess.check_output([PROGRAM, "--help"], text=True)


def test_importing_it_needs_no_other_package():
    assert python("import rectangles, sys; print({'numpy', 'gymnasium'} & set(sys.modules))") == "set()\n"


def test_a_tournament_stops_on_ctrl_c_and_goes_on():
    words = ["tournament", "diamond", "spiral", "--games", "100000000", "--size", "9", "--out", "t.db"]
    with subprocess.Popen([PROGRAM, *words], stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "left" in line)
        process.send_signal(signal.SIGINT)
        assert "interrupted" in process.stderr.read()

    assert process.returncode == 1
    assert command("report", "t.db")["matches"] > 0


def test_a_slurm_task_starts_this_package(monkeypatch):
    Path("sbatch").write_text("#!/bin/sh\ncat > task.sh\nexit 1\n")
    Path("sbatch").chmod(0o755)
    monkeypatch.setenv("PATH", os.getcwd(), prepend=os.pathsep)
    words = ["tournament", "diamond", "spiral", "--games", "2", "--size", "9", "--slurm", "1", "--out", "t.db"]
    subprocess.run([PROGRAM, *words])

    subprocess.run(["sh", "task.sh"], env={"SLURM_ARRAY_TASK_ID": "1"}, check=True)

    assert command("report", *Path("t.db-shards-1").glob("*.db"))["matches"] == 2


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_a_league_plays_a_recipe_and_a_bot_that_searches():
    Path("mine.ron").write_text("Recipe(stages: [Diamond, Spiral])")
    Path("thinker.py").write_text(
        "from rectangles_kit import Bot, run\n"
        "class Thinker(Bot):\n"
        "    def play(self, game):\n"
        "        game.referee()\n"
        "run(Thinker)\n"
    )
    words = ["league", "serve", "contest", "--listen", "127.0.0.1:0", "--size", "9", "--house", "none", "--json"]
    with subprocess.Popen([PROGRAM, *words], stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            token = command("league", "invite", "contest", "Ann")["token"]
            for bot in ["mine.ron", "thinker.py"]:
                assert command("submit", bot, "--to", url, "--token", token)["status"] == "accepted"
        finally:
            server.terminate()
    assert server.returncode == 0


def test_watch_names_the_program_that_it_hides(monkeypatch):
    Path("rectangles").touch(0o755)
    monkeypatch.setenv("PATH", f"{PROGRAM.parent}{os.pathsep}{os.getcwd()}")

    errors = subprocess.run([PROGRAM, "watch"], capture_output=True, text=True).stderr

    assert f"hides {Path.cwd() / 'rectangles'}" in errors
