"""The speed of the Python package, beside that of the program and of two other predator-prey environments.

    pip install . -r benches/stepping/requirements.txt
    python benches/stepping/compare.py

The process keeps to one core. The rows take turns, and each figure is the best of its rounds.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import redqueen

ROUNDS = 3
#: Plays for a moment. It gives the agent-steps of all agents, and of those that observed and took a random action.
Player = Callable[[], tuple[float, float]]


def ours(world: str, episodes: int, steps: int, size: float = 1) -> Player:
    """The prey are driven by random actions of up to this `size`, and the predators follow the paper's policy.

    Only whole episodes count as agent-steps.
    """
    env = redqueen.VectorEnv(world, "prey", episodes, threads=1)
    random, actions = np.random.default_rng(1), np.empty(env.action_shape, np.float32)

    def play() -> tuple[float, float]:
        env.reset(seed=1)
        agent_steps, driven = 0.0, 0.0
        for _ in range(steps):
            driven += int(np.count_nonzero(env.alive))
            random.random(dtype=np.float32, out=actions)
            env.step(np.subtract(np.multiply(actions, 2 * size, out=actions), size, out=actions))
            agent_steps += env.metrics["agent_steps"][env.done].sum()
        return agent_steps, driven

    return play


def jaxmarl_tag(episodes: int, steps: int) -> Player:
    """One jitted scan over a batch, with random actions and the observations of all four agents."""
    import jax
    import jaxmarl

    env = jaxmarl.make("MPE_simple_tag_v3")

    def step(carry: Any, key: Any) -> tuple[Any, None]:
        state, _ = carry
        for_steps, for_actions = jax.random.split(key)
        actions = dict(
            zip(env.agents, jax.random.randint(for_actions, (env.num_agents, episodes), 0, 5), strict=True)
        )
        observations, state, rewards, *_ = jax.vmap(env.step)(
            jax.random.split(for_steps, episodes), state, actions
        )
        # They are summed, or else the compiler would leave them out.
        return (
            state,
            carry[1] + sum(part.sum() for part in [*observations.values(), *rewards.values()]),
        ), None

    start = jax.vmap(env.reset)(jax.random.split(jax.random.key(0), episodes))[1]
    scan = jax.jit(lambda state: jax.lax.scan(step, (state, 0.0), jax.random.split(jax.random.key(1), steps)))

    def play() -> tuple[float, float]:
        jax.block_until_ready(scan(start))
        return (env.num_agents * episodes * steps,) * 2

    return play


def mpe2_tag(steps: int) -> Player:
    from mpe2 import simple_tag_v4

    env = simple_tag_v4.parallel_env()
    env.reset(seed=1)

    def play() -> tuple[float, float]:
        agent_steps = 0
        for _ in range(steps):
            if not env.agents:
                env.reset()
            agent_steps += len(env.agents)
            env.step({agent: env.action_space(agent).sample() for agent in env.agents})
        return agent_steps, agent_steps

    return play


def stepping() -> None:
    players = {
        "savanna": ours("savanna", 64, 10_000),
        # Small corrections leave the prey of the paper as they are, so most live to the end.
        "savanna, prey alive": ours("savanna", 64, 10_000, size=0.05),
        "swarm": ours("swarm", 256, 5000),
        "JaxMARL, batch of 256": jaxmarl_tag(256, 500),
        "JaxMARL, batch of 4096": jaxmarl_tag(4096, 50),
        "mpe2": mpe2_tag(500),
    }
    speeds = {name: np.zeros(2) for name in players}
    for _ in range(ROUNDS):
        for name, play in players.items():
            began = time.perf_counter()
            speeds[name] = np.maximum(speeds[name], np.divide(play(), time.perf_counter() - began))
    jaxmarl = max(speed[0] for name, speed in speeds.items() if name.startswith("JaxMARL"))
    for kind, counted in enumerate(["all agents", "driven agents"]):
        print(f"{counted:24} {'agent-steps/s':>14} {'÷ JaxMARL':>10} {'÷ mpe2':>8}")
        for name, both in speeds.items():
            speed = both[kind]
            print(f"{name:24} {speed:14,.0f} {speed / jaxmarl:10.2f} {speed / speeds['mpe2'][0]:8.0f}")


def cpu_time(who: int, work: Callable[..., object], *arguments: Any, **keywords: Any) -> float:
    before = sum(resource.getrusage(who)[:2])
    work(*arguments, **keywords)
    return float(sum(resource.getrusage(who)[:2]) - before)


def scoring(batches: int = 10, episodes: int = 32) -> None:
    """Batches of 32 genomes, beside one `compare` of as many episodes, less the time that it takes to start."""
    space = redqueen.space("reef", "predator")
    points = np.clip(space.encode() + np.random.default_rng(1).normal(0, 0.1, (32, len(space))), 0, 1)

    def evaluate() -> None:
        for seed in range(batches):
            redqueen.evaluate("reef", "paper", space.decode(points), episodes=episodes, seed=seed)

    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{row}.json") for row in range(len(points))]
        for genome, file in zip(space.decode(points), files, strict=True):
            space.save(genome, file)

        def compare(episodes: int) -> float:
            flags = ["--world=reef", "--prey=paper", f"--episodes={episodes}", "--predator", *map(str, files)]
            command = [sys.executable, "-m", "redqueen", "compare", *flags]
            return cpu_time(
                resource.RUSAGE_CHILDREN, subprocess.run, command, capture_output=True, check=True
            )

        rounds = [
            (cpu_time(resource.RUSAGE_SELF, evaluate), compare(batches * episodes + 1), compare(1))
            for _ in range(ROUNDS)
        ]
    python, program, start = np.min(rounds, axis=0)
    print(f"`evaluate` takes {python / (program - start):.2f} times the CPU time of `compare`.")


if __name__ == "__main__":
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    scoring()
    stepping()
