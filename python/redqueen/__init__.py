"""Evolve predator and prey strategies in published simulations, and compare them with the papers' own.

`evaluate` and `space` score genomes for an optimiser of your own. `evolve`, `resume`, `compare`, `invade` and `replay`
are the commands of those names. `parallel_env` and `VectorEnv` let your code drive one side, step by step.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._core import Policy
from ._results import Replay, Result, Run, Scores, load
from ._runs import evolve, resume
from ._sides import Genomes, Player, Settings
from ._space import Space, policy, space
from ._studies import compare, evaluate, invade, replay
from ._vector_env import VectorEnv

if TYPE_CHECKING:
    from ._parallel_env import ParallelEnv

__all__ = [
    "Genomes",
    "Policy",
    "Replay",
    "Result",
    "Run",
    "Scores",
    "Space",
    "VectorEnv",
    "compare",
    "evaluate",
    "evolve",
    "invade",
    "load",
    "parallel_env",
    "policy",
    "replay",
    "resume",
    "space",
]


def parallel_env(
    world: str,
    side: str = "prey",
    *,
    base: Player | None = None,
    against: Player | None = None,
    settings: Settings | None = None,
    direct: bool = False,
    render_mode: str | None = None,
) -> ParallelEnv:
    """A PettingZoo environment in which you drive one `side`, and the policy `against` plays the other.

    Your actions correct the policy `base`, as a network's do. With `direct` they steer alone, and `base` gives only the
    senses. Both policies are their side's first preset unless you name them.
    """
    try:
        from ._parallel_env import ParallelEnv
    except ModuleNotFoundError as error:
        fix = "install it with `pip install pettingzoo`, or use `VectorEnv`"
        raise ModuleNotFoundError(f"`parallel_env` needs PettingZoo; {fix}", name=error.name) from error
    return ParallelEnv(world, side, base, against, settings, direct, render_mode)
