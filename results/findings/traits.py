"""Whether evolution keeps altruism, splitting and exploding, and what the evolved values are worth."""

import json
from pathlib import Path
from typing import Any

from .lab import Cell, Lab
from .program import RUNS, Policy, write_json
from .tables import code, table

# A gene, and the experiments that begin without it and with it.
TRAITS = [
    ("distract", "savanna-prey", "savanna-prey-from-traits"),
    ("altruism", "shoal-prey", "shoal-prey-from-altruistic"),
    ("split", "savanna-prey", "savanna-prey-from-traits"),
    ("split", "swarm-prey", "swarm-prey-from-split"),
    ("explode", "savanna-prey", "savanna-prey-from-traits"),
    ("explode", "swarm-prey", "swarm-prey-from-explode"),
]


def read(champion: Policy) -> Any:
    return json.loads(Path(champion).read_text("utf-8"))


def gene_values(cell: Cell, gene: str) -> str:
    values = sorted(read(champion)["genes"][gene] for champion in cell.champions)
    return ", ".join(f"{value:.0f}" if value >= 10 else f"{value:.2g}" for value in values)


def without(champion: Policy, gene: str) -> Policy:
    policy, replicate = read(champion), Path(champion).parent
    policy["genes"][gene] = 0.0
    file = RUNS / "knockouts" / f"{replicate.parent.name}-{replicate.name}-{gene}.json"
    write_json(file, policy)
    return file


def make(lab: Lab) -> dict[str, str]:
    rows = []
    for gene, *experiments in TRAITS:
        for start, cell in zip(["without it", "with it"], map(lab.cell, experiments), strict=True):
            intact = lab.score(cell.trial, cell.champions)
            zeroed = lab.score(cell.trial, [without(champion, gene) for champion in cell.champions])
            worth = cell.trial.lead(intact, zeroed).signed()
            rows.append([f"{cell.trial.world} {code(gene)}", start, gene_values(cell, gene), intact, worth])
    return {"traits": table(["gene", "start", "the champions' values", "fitness", "the gene's worth"], rows)}
