"""Trains the reef's predator with PPO from Stable-Baselines3, and saves its network as a policy file.

pip install stable-baselines3
python examples/python/ppo.py [STEPS]
"""

import sys
from typing import Any

import numpy as np
import torch
from gymnasium.spaces import Box
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

import redqueen

STEPS = int(sys.argv[1]) if len(sys.argv) > 1 else 3_000_000
HIDDEN = [16]
#: Not the seed of the comparison below, whose episodes the learner must not have seen.
TRAINING_SEED = 2


class OneAgent(VecEnv):  # type: ignore[misc]
    """A `VectorEnv` with one slot, as Stable-Baselines3 takes it."""

    def __init__(self, env: redqueen.VectorEnv) -> None:
        self.env = env
        observations = Box(-np.inf, np.inf, (len(env.observation_names),), np.float32)
        super().__init__(env.num_envs, observations, Box(-1, 1, (len(env.action_names),), np.float32))

    def reset(self) -> NDArray[np.float32]:
        return self.env.reset(seed=TRAINING_SEED)[0][:, 0].copy()

    def step_async(self, actions: NDArray[np.float32]) -> None:
        self.env.step(actions[:, None])

    def step_wait(self) -> tuple[Any, ...]:
        env = self.env
        rewards, done = env.rewards[:, 0].astype(np.float32), env.done.copy()
        infos: list[dict[str, Any]] = [{} for _ in done]
        for place in np.flatnonzero(done):
            infos[place]["terminal_observation"] = env.observations[place, 0].copy()
            infos[place]["TimeLimit.truncated"] = bool(env.truncated[place, 0])
        return env.restart()[:, 0].copy(), rewards, done, infos

    def get_attr(self, *_: object, **__: object) -> list[None]:
        return [None] * int(self.num_envs)

    # There are no separate environments to set, call, unwrap or close.
    set_attr = env_method = env_is_wrapped = close = get_attr


torch.set_num_threads(1)
env = OneAgent(redqueen.VectorEnv("reef", "predator", 128, base="paper", against="paper", threads=1))
# Our units clamp their sums to ±1. Hardtanh is the same, and PPO clips its actions.
network = {"net_arch": {"pi": HIDDEN, "vf": [64, 64]}, "activation_fn": torch.nn.Hardtanh, "log_std_init": -1}
model = PPO(
    "MlpPolicy",
    env,
    n_steps=128,
    batch_size=2048,
    n_epochs=5,
    learning_rate=2e-3,
    policy_kwargs=network,
    seed=1,
)
model.learn(STEPS)

# A genome has each unit's bias, and then its weights.
layers = [*model.policy.mlp_extractor.policy_net[::2], model.policy.action_net]
units = [torch.column_stack([layer.bias, layer.weight]).detach().numpy().ravel() for layer in layers]
space = redqueen.space("reef", "predator", base="paper", hidden=HIDDEN)
space.save(np.clip(np.concatenate(units), *space.bounds.T), "ppo.json")

predators = ["paper", "ppo.json", "evolved", "evolved-neural"]
print(redqueen.compare("reef", "paper", predators, episodes=2000, metric="capture_rate"))
