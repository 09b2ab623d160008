"""Train an agent on the Gauntlet's first bouts, and measure it against exact best play.

pip install ".[rl]" sb3-contrib
python train_gauntlet.py
dnd-arena simulate --mode gauntlet bot=train_gauntlet.py:choose
"""

import argparse
import time
from functools import cache
from pathlib import Path

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

from dnd_arena import rl

ENVIRONMENT = "dnd_arena.rl:GauntletBout-v0"
MODEL = Path("gauntlet_agent.zip")

torch.set_num_threads(1)  # the network is too small to gain from more


def train(steps):
    bouts = DummyVecEnv([lambda: gymnasium.make(ENVIRONMENT)] * 64)
    model = MaskablePPO(
        "MlpPolicy",
        VecNormalize(bouts, norm_obs=False, gamma=1),
        n_steps=64,
        batch_size=256,
        n_epochs=4,
        gamma=1,
        gae_lambda=0.7,
        learning_rate=lambda left: 2e-3 * left,
        policy_kwargs={"net_arch": [128, 64], "activation_fn": torch.nn.ReLU},
        seed=0,
    )
    model.learn(steps).save(MODEL)


@cache
def trained():
    return MaskablePPO.load(MODEL)


def agent(observation, mask):
    return trained().predict(observation, action_masks=mask, deterministic=True)[0]


choose = rl.bot(ENVIRONMENT, agent)


def given_up(env, policy, seed):
    """The hit points by which one bout's choices fall short of the best. Luck is no part of it."""
    observation, _ = env.reset(seed=seed)
    total, over = 0, False
    while not over:
        values, action = env.exact_values(), policy(observation, env.action_masks())
        total += values.max() - values[action]
        observation, _, over, _, _ = env.step(action)
    return total


def measure(bouts):
    env, dice = gymnasium.make(ENVIRONMENT), np.random.default_rng(0)
    policies = {
        "random": lambda observation, mask: dice.choice(np.flatnonzero(mask)),
        "agent": agent,
    }
    seeds = range(1000, 1000 + bouts)  # training began with 0 to 63, and drew the rest
    losses = np.array([[given_up(env, each, seed) for each in policies.values()] for seed in seeds])
    print(f"Hit points given up in a bout, against best play ({bouts} bouts, 95% margin):")
    for name, column in zip(policies, losses.T, strict=True):
        print(f"{name:8}{column.mean():6.1f} ± {1.96 * column.std() / bouts**0.5:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=300_000, help="to train for")
    parser.add_argument("--bouts", type=int, default=100, help="to measure on")
    options = parser.parse_args()
    train(options.steps)
    print(f"Trained in {time.process_time():.0f} s of CPU time, and saved as {MODEL}")
    measure(options.bouts)
