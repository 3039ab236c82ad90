"""Agent-steps a second of `VectorEnv`, against MAgent2's battle in the same run. It needs Linux and `magent2`.

Both get random actions that were drawn beforehand, and both give a window of 13 × 13 for each agent. Only the
learner's robots count as our agents, and not the opponent's.
"""

import os
import statistics
import time

import numpy as np
import rectangles
from magent2.environments import battle_v4

SECONDS = 2
REPEATS = 5
BATCHES = (32, 128, 512)
ROBOTS = 8


def battle_rate() -> float:
    env = battle_v4.parallel_env()
    env.reset(seed=1)
    draws = np.random.default_rng(1).integers(21, size=(100, len(env.agents))).tolist()
    actions = [dict(zip(env.agents, row)) for row in draws]

    steps = 0
    rounds = 0
    started = time.perf_counter()
    while time.perf_counter() - started < SECONDS:
        if not env.agents:
            env.reset()
        steps += len(env.agents)
        env.step(actions[rounds % len(actions)])
        rounds += 1
    return steps / (time.perf_counter() - started)


def our_rate(batch: int, threads: int) -> float:
    envs = rectangles.VectorEnv(batch, ["diamond"], robots=ROBOTS, radius=6, threads=threads)
    envs.reset(seed=1)
    actions = np.random.default_rng(1).integers(5, size=(100, batch, ROBOTS))

    rounds = 0
    started = time.perf_counter()
    while time.perf_counter() - started < SECONDS:
        envs.step(actions[rounds % len(actions)])
        rounds += 1
    return rounds * batch * ROBOTS / (time.perf_counter() - started)


def main() -> None:
    cores = sorted(os.sched_getaffinity(0))
    for batch in BATCHES:
        runs = []
        for _ in range(REPEATS):
            os.sched_setaffinity(0, cores[:1])
            on_one_core = (battle_rate(), our_rate(batch, 1))
            os.sched_setaffinity(0, cores[:2])
            runs.append((*on_one_core, our_rate(batch, 2)))

        battle, one, two = map(statistics.median, zip(*runs))
        print(f"battle_v4, one core           {battle:12,.0f}")
        print(f"{batch:3} environments, one core    {one:12,.0f}  {one / battle:.1f} times battle_v4")
        print(f"{batch:3} environments, two cores   {two:12,.0f}  {two / one:.2f} times one core")


if __name__ == "__main__":
    main()
