import numpy as np
import pytest
from conftest import PROJECT
from rectangles import Env, VectorEnv, parallel_env
from rectangles_kit import Bot

SMALL = {"size": "12x9", "robots": 2}
EXAMPLE = PROJECT / "bots/python/example.py"
EAST, STAY = 1, 4


def stay(envs):
    return envs.step(np.full(envs.action_space.shape, STAY))


def go_east(seen):
    return np.full(seen.shape[:2], EAST)


def test_a_class_plays_as_its_file_does(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE.parent)
    from example import Boxer

    moves = []
    for opponent in Boxer, EXAMPLE:
        envs = VectorEnv(2, opponent, max_rounds=70, size=24, robots=3)
        envs.reset(seed=1)
        best = max(stay(envs)[4]["scores"][:, 1].max() for _ in range(90))
        moves.append(envs.match(1).moves)
        envs.close()

    assert best > 0 and np.array_equal(*moves)


def test_a_class_raises_its_own_exception():
    class Broken(Bot):
        def play(self, game):
            raise KeyError("mine")

    envs = VectorEnv(2, Broken, **SMALL)
    envs.reset()
    with pytest.raises(KeyError, match="mine"):
        stay(envs)
    with pytest.raises(RuntimeError, match="reset"):
        stay(envs)


def test_a_callable_sees_its_own_seat_in_every_match():
    shown = []
    envs = VectorEnv(3, ["idle", lambda seen: shown.append(seen) or go_east(seen)], **SMALL)
    envs.reset(seed=1)
    stay(envs)
    stay(envs)

    assert np.array_equal(shown[1], [envs.match(row).game_at(1).observe(2) for row in range(3)])
    assert envs.match(2).moves.tolist() == [[[STAY] * 2, [STAY] * 2, [EAST] * 2]] * 2


def test_in_self_play_two_rows_are_one_match():
    envs = VectorEnv(4, "self", reward="margin", **SMALL)
    envs.reset(seed=1)
    envs.action_space.seed(1)
    totals = np.zeros(4)
    for _ in range(30):
        actions = envs.action_space.sample()
        actions[3] = envs.match(3).rounds // 2 % 4
        seen, rewards, terminated, _, info = envs.step(actions)
        totals += rewards

    match = envs.match(2)
    assert np.array_equal(seen[2:], [match.game_at().observe(seat) for seat in (0, 1)])
    assert np.array_equal(match.moves[-1], actions[2:]) and terminated.shape == (4,)
    assert info["scores"][2:].tolist() == [match.scores] * 2 and match.scores[1] > 0
    assert totals[3] == -totals[2] == match.scores[1] - match.scores[0]


def test_new_opponents_start_with_the_next_match():
    envs = VectorEnv(2, "idle", max_rounds=3, **SMALL)
    envs.reset(seed=1)
    names = []
    for opponent in go_east, "spiral":
        envs.set_opponents(opponent)
        for _ in range(4):
            names.append(envs.match().names[1])
            stay(envs)
            assert envs.match().names[1] != "go_east" or (envs.match().moves[:, 1] == EAST).all()

    assert [*names, envs.match().names[1]] == ["idle"] * 4 + ["go_east"] * 4 + ["spiral"]


@pytest.mark.parametrize(
    "call, error, says",
    [
        (lambda: VectorEnv(3, "self"), ValueError, "a multiple"),
        (lambda: Env("self"), ValueError, "use VectorEnv"),
        (lambda: parallel_env(2, "self"), ValueError, "is an agent"),
        (lambda: VectorEnv(1, [3]), TypeError, "an opponent is"),
        (lambda: VectorEnv(2, "self").set_opponents("idle"), ValueError, "same places"),
        (lambda: Env().set_opponents("mondrain"), ValueError, "mondrian"),
    ],
)
def test_mistakes_are_named(call, error, says):
    with pytest.raises(error, match=says):
        call()
