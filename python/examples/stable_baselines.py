"""Trains with Stable-Baselines3 in two processes, first against `random` and then against `spiral`.

It needs `pip install stable-baselines3`.
"""

import rectangles
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import SubprocVecEnv

STEPS = 2048


def new_env() -> rectangles.Env:
    return rectangles.Env("random", size=12, robots=2, radius=3)


if __name__ == "__main__":
    envs = SubprocVecEnv([new_env, new_env])
    model = PPO("MlpPolicy", envs, n_steps=256, verbose=1)
    model.learn(STEPS)
    envs.env_method("set_opponents", "spiral")
    model.learn(STEPS, reset_num_timesteps=False)
    envs.close()
