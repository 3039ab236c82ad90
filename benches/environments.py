"""Agent-steps a second of `VectorEnv`, against MAgent2's battle in the same run. It needs Linux and `magent2`.

Both get random actions that were drawn beforehand, and both give a window of 13 × 13 for each agent. Only the
learners' robots count as our agents. Times are processor time on one core, and wall time for two cores against one.
"""

import os
import sys
import time
from collections.abc import Callable

import numpy as np
import rectangles
from magent2.environments import battle_v4

SECONDS = 2
BATCHES = (32, 128, 512, 2048)
ROBOTS = 8


def battle_rate() -> float:
    env = battle_v4.parallel_env()
    env.reset(seed=1)
    draws = np.random.default_rng(1).integers(21, size=(100, len(env.agents))).tolist()
    actions = [dict(zip(env.agents, row)) for row in draws]

    steps = 0
    rounds = 0
    started = time.process_time()
    while time.process_time() - started < SECONDS:
        if not env.agents:
            env.reset()
        steps += len(env.agents)
        env.step(actions[rounds % len(actions)])
        rounds += 1
    return steps / (time.process_time() - started)


def our_rate(batch: int, opponent: str, threads: int, clock: Callable[[], float]) -> float:
    """It goes on until a whole episode has been played for each row."""
    envs = rectangles.VectorEnv(batch, opponent, robots=ROBOTS, radius=6, threads=threads)
    envs.reset(seed=1)
    actions = np.random.default_rng(1).integers(5, size=(100, batch, ROBOTS))

    rounds = 0
    episodes = 0
    started = clock()
    while episodes < batch or clock() - started < SECONDS:
        _, _, terminated, truncated, _ = envs.step(actions[rounds % len(actions)])
        episodes += int((terminated | truncated).sum())
        rounds += 1
    return rounds * batch * ROBOTS / (clock() - started)


def writing_rate(batch: int) -> float:
    """The limit: as many bytes as the observations have are written to a new array, and nothing else is done."""
    rounds = 0
    started = time.process_time()
    while time.process_time() - started < SECONDS / 4:
        np.ones((batch, ROBOTS, 13, 13, len(rectangles.CHANNELS)), np.uint8)
        rounds += 1
    return rounds * batch * ROBOTS / (time.process_time() - started)


def main() -> None:
    cores = sorted(os.sched_getaffinity(0))
    for batch in BATCHES:
        os.sched_setaffinity(0, cores[:1])
        battle = battle_rate()
        limit = writing_rate(batch)
        for opponent in "self", "diamond":
            os.sched_setaffinity(0, cores[:1])
            rate = our_rate(batch, opponent, 1, time.process_time)
            line = f"{batch:4} against {opponent:7} {rate:10,.0f}: {rate / battle:4.1f} times battle_v4"
            line += f", {rate / limit:.0%} of the limit"
            if "--one-core" not in sys.argv:
                os.sched_setaffinity(0, cores[:2])
                one, two = (our_rate(batch, opponent, threads, time.perf_counter) for threads in (1, 2))
                line += f"; two cores give {two / one:.1f} times one"
            print(line, flush=True)


if __name__ == "__main__":
    main()
