"""What it is worth to know whom a predator has picked, once both prey are tuned."""

from dataclasses import replace

from .lab import Lab
from .program import RESULTS, Policy
from .tables import code, table

EXPERIMENTS = ("savanna-prey", "savanna-prey-proximity")
METRICS = ("lifespan", "starved", "eaten")


def make(lab: Lab) -> dict[str, str]:
    knowing, blind = map(lab.cell, EXPERIMENTS)
    trials = [replace(knowing.trial, metric=metric) for metric in METRICS]
    prey: dict[str, list[Policy]] = {
        "the paper's `intention`": ["intention"],
        "the paper's `proximity`": ["proximity"],
        "tuned `intention`": knowing.champions,
        "tuned `proximity`": blind.champions,
    }
    scores = {name: [lab.score(trial, policies) for trial in trials] for name, policies in prey.items()}
    rows: list[list[object]] = [[name, *row] for name, row in scores.items()]
    names = list(prey)
    for first, second in [(names[0], names[1]), (names[2], names[3]), (names[3], names[0])]:
        gaps = [(a - b).signed() for a, b in zip(scores[first], scores[second], strict=True)]
        rows.append([f"{first} − {second}", *gaps])
    lab.program.run("plot", *(lab.folders[name] for name in EXPERIMENTS), "--out", RESULTS / "intention.svg")
    return {"intention": table(["prey", *map(code, METRICS)], rows)}
