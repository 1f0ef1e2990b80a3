"""Predators that were scored by their worst lead, beside those that trained on one opponent."""

from dataclasses import replace

from .lab import Lab, shipped
from .program import Policy
from .tables import code, table

PREY = {"reef": ["paper", "sneaker", "heedless"], "shoal": ["selfish", "altruistic"]}
CHAMPIONS = ("evolved", "evolved-staged")


def make(lab: Lab) -> dict[str, str]:
    rows: list[list[object]] = []
    for world, presets in PREY.items():
        specialist, generalist = lab.cells(world, "predator")[1], lab.cell(f"{world}-worst-lead")
        prey: dict[str, Policy] = {name: name for name in presets}
        prey |= {name: shipped(world, "prey", name) for name in CHAMPIONS}
        for name, policy in prey.items():
            trial = replace(specialist.trial, against=[policy])
            _, paper = lab.best_paper(trial)
            leads = [(lab.score(trial, cell.champions) - paper).signed() for cell in (specialist, generalist)]
            rows.append([f"{world} {code(name)}", paper, *leads])
    return {
        "specialists": table(["prey", "the paper's predator", "lead of staged", "lead by worst lead"], rows)
    }
