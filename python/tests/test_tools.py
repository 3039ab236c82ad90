"""The environments work with the tools that trainers use."""

import copy
import multiprocessing
import pickle
from functools import partial
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import rectangles
import supersuit
from conftest import PROJECT
from rectangles import Env, VectorEnv, parallel_env

SMALL = {"size": "12x9", "robots": 2}


def by_paint(seen):
    return seen.sum(axis=(2, 3, 4), dtype=int) % 5


def play_on(envs, rounds=60):
    actions = np.random.default_rng(1).integers(4, size=(rounds, *envs.action_space.shape))
    actions[..., 0] = (np.arange(rounds) // 2 % 4)[:, None]
    return pickle.dumps([[array.tolist() for array in envs.step(action)[:4]] for action in actions])


@pytest.mark.parametrize("opponents", ["mondrian", "self", ["self", by_paint], PROJECT / "bots/python/example.py"])
@pytest.mark.parametrize("rounds", [0, 17, 40])
def test_a_copy_goes_on_as_the_original_does(opponents, rounds):
    envs = VectorEnv(2, opponents, wet=3, max_rounds=40, reward="margin", radius=2, **SMALL)
    envs.reset(seed=1)
    play_on(envs, rounds)

    copies = copy.deepcopy(envs), pickle.loads(pickle.dumps(envs))

    assert {play_on(each) for each in copies} == {play_on(envs)}


def test_a_match_can_be_pickled():
    match = rectangles.play("mondrian", "spiral", seed=1, **SMALL)
    again = pickle.loads(pickle.dumps(match))
    assert (again.names, again.seed, again.scores) == (match.names, 1, match.scores)
    assert np.array_equal(copy.deepcopy(match).moves, match.moves)


def send_play(envs, queue):
    queue.put(play_on(envs))


@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.parametrize("opponent", ["mondrian", PROJECT / "bots/python/example.py"])
@pytest.mark.filterwarnings("ignore:.*fork")
def test_another_process_goes_on_from_the_same_place(method, opponent):
    envs = VectorEnv(2, opponent, threads=2, **SMALL)
    envs.reset(seed=1)
    play_on(envs, 5)
    context = multiprocessing.get_context(method)
    queue = context.Queue()

    context.Process(target=send_play, args=(envs, queue), daemon=True).start()

    assert queue.get(timeout=120) == play_on(envs)


def test_gymnasium_runs_it_in_processes():
    envs = gymnasium.vector.AsyncVectorEnv([partial(Env, "spiral", **SMALL)] * 2)
    own = VectorEnv(2, "spiral", **SMALL)
    assert np.array_equal(envs.reset(seed=1)[0], own.reset(seed=1)[0])
    assert play_on(envs) == play_on(own)
    envs.close()


def test_supersuit_makes_a_vector_of_it():
    envs = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(parallel_env(**SMALL)), 2)
    envs.reset(seed=1)
    assert envs.step(np.zeros((4, 2), int))[0].shape == (4, 2, 11, 11, 8)


def test_a_video_can_be_recorded():
    env = gymnasium.wrappers.RecordVideo(Env(render_mode="rgb_array", max_rounds=5, **SMALL), "videos")
    env.reset(seed=1)
    frames = [env.step([1, 2]) and env.render() for _ in range(5)]
    env.close()

    assert frames[0].shape == (360, 480, 3) and not np.array_equal(frames[0], frames[-1])
    assert next(Path("videos").glob("*.mp4")).stat().st_size > 1000
