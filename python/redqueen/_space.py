"""The genomes of one side, for an optimiser of the user's own."""

from __future__ import annotations

import os
import warnings
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import rows
from ._core import Policy
from ._sides import Genomes, Layout, Player, is_genomes, one_policy, with_layout


class Space:
    """A genome is a row of genes or weights. A point is the same on the search's own scale, from 0 to 1 on every axis.

    Make one with `redqueen.space`.
    """

    def __init__(self, world: str, side: str, layout: Layout) -> None:
        self.world, self.side, self._layout = world, side, layout
        #: The policy that gives every genome its senses, and all else that has no axis.
        self.base: Policy = layout.base
        #: Of each axis.
        self.names: list[str] = layout.space().names
        #: For each axis, the least and the greatest value in a genome.
        self.bounds: NDArray[np.float64] = np.array(layout.space().bounds).reshape(-1, 2)

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        return f"<Space of {len(self)} axes around {self.base!r}>"

    def encode(self, policy: Player | None = None) -> NDArray[np.float64]:
        """The point of a policy, or of the base."""
        if is_genomes(policy):
            policy = self.policy(np.asanyarray(policy))
        found = self.base if policy is None else one_policy(self.world, self.side, policy)
        point, is_whole = self._layout.space().encode(found)
        if not is_whole:
            warnings.warn(
                f"`{found.name}` differs from the space's base `{self.base.name}` in what has no axis, such as its "
                "senses, so its point plays differently; make a space with it as `base`",
                stacklevel=2,
            )
        return point

    def decode(self, points: ArrayLike) -> Genomes:
        """The genome of a point, or of each row of points."""
        genomes = self._layout.space().decode(rows(points, "the points"))
        return with_layout(genomes if np.ndim(points) == 2 else genomes[0], self._layout)

    def genomes(self, values: ArrayLike) -> Genomes:
        """Marks a plain array as genomes of this space, so that they play with its senses and its network."""
        return with_layout(rows(values, "the genomes").reshape(np.shape(values)), self._layout)

    def policy(self, genome: ArrayLike, name: str = "genome") -> Policy:
        """The policy of one genome. One that remembers another space keeps that space's base."""
        known = genome if isinstance(genome, Genomes) and genome.layout else self.genomes(genome)
        return one_policy(self.world, self.side, known).named(name)

    def save(self, genome: ArrayLike, path: str | os.PathLike[str]) -> None:
        """Writes one genome as a policy file."""
        self.policy(genome).save(path)


def space(
    world: str,
    side: str,
    *,
    base: Player | None = None,
    hidden: Sequence[int] | None = None,
    memory: int = 0,
    targeting: bool = False,
    steering: bool = False,
    evolve_genes: bool = False,
) -> Space:
    """The genes of a side, around the policy `base`, which is its first preset unless you name it.

    With `hidden`, the base gets a network that corrects nothing yet. The axes of a base that has a network are its
    weights, and with `evolve_genes` its genes and then its weights.
    """
    options = {"memory": memory, "targeting": targeting, "steering": steering}
    native = _core.Space(one_policy(world, side, base), hidden, options, evolve_genes)
    return Space(world, side, Layout(native.base, evolve_genes))


def policy(world: str, side: str, name: Player | None = None) -> Policy:
    """The policy that a name, a path, a dict of genes or a genome stands for."""
    return one_policy(world, side, name)
