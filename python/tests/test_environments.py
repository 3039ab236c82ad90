import subprocess
import sys

import numpy as np
import pytest
import rectangles
from conftest import command
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test
from rectangles import CHANNELS, Env, VectorEnv, parallel_env
from rectangles_kit import Bot

SMALL = {"size": "12x9", "robots": 3}
KINDS = [
    {},
    {"observation": "board"},
    {"placement": "learned", "vision": 2},
    {"placement": "learned", "observation": "board"},
]


@pytest.mark.parametrize("options", KINDS)
@pytest.mark.filterwarnings("error")
def test_pettingzoo_accepts_it(options):
    parallel_api_test(parallel_env(3, ["spiral"], **SMALL, **options), num_cycles=500)
    parallel_seed_test(lambda: parallel_env(**SMALL, **options))


@pytest.mark.parametrize("options", KINDS)
@pytest.mark.filterwarnings("ignore:.*alternative render modes")
def test_gymnasium_accepts_it(options):
    check_env(Env(render_mode="ansi", **SMALL, **options))

    envs = VectorEnv(3, **SMALL, **options)
    assert envs.reset(seed=1)[0] in envs.observation_space
    assert envs.step(envs.action_space.sample())[0] in envs.observation_space


def run(envs, rounds=300):
    """Everything that the environments say, by round."""
    envs.reset(seed=7)
    envs.action_space.seed(1)
    return [envs.step(envs.action_space.sample())[:4] for _ in range(rounds)]


def test_a_seed_repeats_a_run_whatever_the_threads():
    alone, together = (run(VectorEnv(9, ["mondrian", "random"], threads=threads, **SMALL)) for threads in [1, 4])

    assert all(np.array_equal(a, b) for steps in zip(alone, together) for a, b in zip(*steps))
    assert sum(terminated.sum() for _, _, terminated, _ in alone) > 9
    assert not np.array_equal(alone[0][0][0], alone[0][0][1])


@pytest.mark.parametrize("reward", ["score", "margin", "rank"])
def test_rewards_add_up_to_the_result(reward):
    env = Env(["random", "spiral"], reward=reward, **SMALL)
    env.action_space.seed(1)
    for seed in range(10):
        env.reset(seed=seed)
        total, terminated = 0, False
        while not terminated:
            _, gained, terminated, truncated, info = env.step(env.action_space.sample())
            total += gained

        own, *rivals = env.match().scores
        expected = {"score": own, "margin": own - max(rivals), "rank": np.sign(own - np.array(rivals)).mean()}
        assert (total, truncated, info["scores"].tolist()) == (expected[reward], False, [own, *rivals])


def test_the_round_limit_truncates_and_the_next_step_starts_again():
    envs = VectorEnv(1, "idle", max_rounds=2, **SMALL)
    ends = [(terminated[0], truncated[0]) for _, _, terminated, truncated in run(envs, 3)]
    assert ends == [(False, False), (False, True), (False, False)]
    assert envs.match().rounds == 0


def test_placement_can_be_learned():
    env = Env("idle", placement="learned", observation="board", size=9, robots=2)
    assert env.reset(seed=1)[0]["robots"].tolist() == [[-1, -1], [-1, -1]]
    assert env.step([0, 0, 3, 4, 8, 1])[0]["robots"].tolist() == [[3, 4], [8, 1]]
    assert env.step([0, 3, 0, 0, 0, 0])[0]["robots"].tolist() == [[3, 3], [7, 1]]


def test_robots_out_of_sight_are_not_shown():
    env = parallel_env(placement="learned", observation="board", size=9, robots=1, vision=2)
    env.reset()
    shown = []
    for west in [4, 3]:
        seen = env.step({"player_0": [4, 0, 0], "player_1": [west, 3, 0]})[0]["player_0"]["board"]
        shown.append(np.argwhere(seen[..., CHANNELS.index("rival_robot")]).tolist())
    assert shown == [[], [[0, 2]]]


def test_the_example_bot_sees_exactly_what_training_shows():
    from rectangles.train._policy_bot import windows

    rules = {"size": "14x11", "robots": 3, "vision": 3, "wet": 4}
    env = Env(["spiral", "random"], radius=4, **rules)
    trained_on = [env.reset(seed=3)[0]]
    env.action_space.seed(1)
    while not env.match().end:
        action = env.action_space.sample()
        # One robot walks in squares, so that there are claims of its own to see.
        action[0] = len(trained_on) // 3 % 4
        trained_on.append(env.step(action)[0])
    episode = env.match()
    seen = []

    class Repeater(Bot):
        def place(self, game):
            for robot, pos in zip(game.robots, episode.game_at(0).robots[0]):
                robot.pos = pos

        def play(self, game):
            seen.append(windows(game, 4))
            for robot, move in zip(game.robots, episode.moves[game.round - 1, 0]):
                robot.move = rectangles.MOVES[move]

    rectangles.play(Repeater, "spiral", "random", seed=episode.seed, **rules)

    assert np.array_equal(seen, trained_on[:-1])
    assert np.array_equal(seen, [game.observe(0, radius=4) for game in episode.games()])
    assert np.any(seen, axis=(0, 1, 2, 3)).all()


def test_training_can_be_resumed_and_writes_a_bot_that_plays():
    train = [sys.executable, "-m", "rectangles.train", "learner", "--updates"]
    subprocess.run([*train, "3", "--against", "spiral", "idle"], check=True)
    said = subprocess.run([*train, "5"], check=True, capture_output=True, text=True).stdout
    assert said.startswith("Going on from update 3.\n5 of 5 updates")

    report = command("tournament", "learner", "spiral", "--size", 20, "--robots", 4, "--games", 2, "--move-ms", 0)

    assert {bot["name"]: bot["faults"] for bot in report["standings"]} == {"learner": 0, "spiral": 0}


def started(env):
    env.reset()
    return env


@pytest.mark.parametrize(
    "call, error, says",
    [
        (lambda: VectorEnv(0), ValueError, "num_envs must be from 1"),
        (lambda: VectorEnv(60_000, size=2000), ValueError, "the limit is"),
        (lambda: VectorEnv(1, reward="win"), ValueError, "margin"),
        (lambda: VectorEnv(1, radius=-1), ValueError, "radius must be"),
        (lambda: VectorEnv(1).step(np.zeros((1, 8), int)), RuntimeError, "reset"),
        (lambda: VectorEnv(2).reset(seed=[1]), ValueError, "1 seeds for 2"),
        (lambda: started(VectorEnv(2)).step(np.zeros((8, 2), int)), ValueError, r"shape \(2, 8\), not \(8, 2\)"),
        (lambda: started(Env()).step(np.zeros(8)), TypeError, "integers, not float64"),
        (lambda: started(Env()).step([0] * 7 + [5]), ValueError, "5 at index 7, which takes 0 to 4"),
        (lambda: started(parallel_env()).step({"player_0": [0] * 8}), ValueError, "player_1"),
        (lambda: parallel_env(2, ["idle", "idle"]), ValueError, "none of the 2 players"),
    ],
)
def test_mistakes_are_named(call, error, says):
    with pytest.raises(error, match=says):
        call()
