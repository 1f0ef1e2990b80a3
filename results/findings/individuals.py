"""What selection among individuals evolves, and whether the shoal's altruists can be invaded."""

import json
from pathlib import Path

from .lab import Lab, Trial, shipped
from .program import Policy, study_flags
from .tables import code, table
from .traits import gene_values

GENES = {"savanna": ["appetite"], "shoal": ["altruism", "min_age"]}
# Of the shoal's 50 founders.
MUTANTS = (2, 10, 25)
GROUP, INDIVIDUAL = (shipped("shoal", "prey", name) for name in ("evolved", "evolved-individual"))
INVASIONS: list[tuple[Policy, Policy]] = [
    ("altruistic", "selfish"),
    ("altruistic", INDIVIDUAL),
    (GROUP, "selfish"),
    (INDIVIDUAL, "selfish"),
]


def invasion(lab: Lab, trial: Trial, resident: Policy, mutant: Policy) -> list[object]:
    found = json.loads(
        lab.program.simulate(
            *("invade", "--world", trial.world, "--against", trial.against[0], "--format=json"),
            *("--resident", resident, "--mutant", mutant, "--counts", ",".join(map(str, MUTANTS))),
            *study_flags(trial.episodes, trial.settings),
        )
    )
    leads = [
        "{:+.2f} [{:+.2f}, {:+.2f}]".format(p["lead"]["mean"], *p["lead"]["ci95"]) for p in found["points"]
    ]
    names = [code(Path(policy).stem) for policy in (resident, mutant)]
    return [*names, *(lead.replace("-", "−") for lead in leads), found["verdict"].replace("_", " ")]


def make(lab: Lab) -> dict[str, str]:
    rows: list[list[object]] = []
    for world, genes in GENES.items():
        group = lab.cells(world, "prey")[0]
        paper, _ = lab.best_paper(group.trial)
        for selection, cell in (("group", group), ("individual", lab.cell(f"{world}-individual"))):
            values = "; ".join(f"{code(gene)} {gene_values(cell, gene)}" for gene in genes)
            alone = lab.score(group.trial, cell.champions) - lab.score(group.trial, [paper])
            shared = lab.shared_lead(group.trial, cell.champions, paper)
            rows.append([world, selection, values, alone.signed(), shared.signed()])
    shoal = lab.cells("shoal", "prey")[0].trial
    return {
        "individuals": table(
            ["prey", "selection", "the champions' genes", "lead as a team", "lead in a shared team"], rows
        ),
        "invasions": table(
            ["resident", "mutant", *(f"lead of {count} mutants" for count in MUTANTS), "verdict"],
            [invasion(lab, shoal, *pair) for pair in INVASIONS],
        ),
    }
