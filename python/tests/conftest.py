"""These tests run against the installed wheel, each in an empty folder."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
PROGRAM = Path(sys.executable).with_name("rectangles")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)


def command(*words):
    """The last line of JSON that the `rectangles` command prints."""
    output = subprocess.run([PROGRAM, *map(str, words), "--json"], stdout=subprocess.PIPE, check=True).stdout
    return json.loads(output.splitlines()[-1])


def python(code):
    return subprocess.run([sys.executable, "-c", code], stdout=subprocess.PIPE, check=True, text=True).stdout
