"""Opponents and settings that the champions never met."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass, replace

from .lab import CONTROLLERS, EPISODES, OTHER, SIDES, Lab, Trial, shipped
from .program import RESULTS, Settings
from .scores import Scores
from .tables import code, table

NO_STARVED: Settings = {"remove_starved": "on"}
CHANGES: dict[str, list[Settings]] = {
    "savanna": [NO_STARVED, {"ratio": 2}, {"speed_fraction": 1}],
    "swarm": [{"obstacles": 10}, {"predators": 30}, {"prey": 12}],
    "shoal": [{"predators": 10}, {"vision": 75}],
    "reef": [{"boundary": "closed"}, {"predators": 3}],
    "pack": [{"betas": 2}, {"obstacles": 12}],
}
# An episode of the thesis's whole sea costs as much as sixteen of the small one.
FULL_SEA_EPISODES = 12


@dataclass(frozen=True)
class Outcome:
    condition: str
    rival: str
    paper: Scores
    leads: list[Scores]


def conditions(lab: Lab, trained: Trial) -> Iterator[tuple[str, Trial]]:
    world, other = trained.world, OTHER[trained.side]
    trial = replace(trained, episodes=EPISODES[world][1])
    for name in lab.presets(world, other):
        # Without obstacles, the swarm's ways of avoiding them are all `baseline`.
        if name not in trial.against and not name.startswith("avoid-"):
            yield f"against {name}", replace(trial, against=[name])
    yield "against evolved", replace(trial, against=[shipped(world, other, "evolved")])
    for change in CHANGES[world]:
        label = " ".join(f"{key}={value}" for key, value in change.items())
        yield label, replace(trial, settings={**trial.settings, **change})
    if world == "shoal":
        # A run's champion plays in the settings that it evolved in, unless each is set back.
        defaults = {one["name"]: one["default"] for one in lab.program.worlds[world]["settings"]}
        full_sea = {key: defaults[key] for key in trial.settings}
        yield "the full sea", replace(trial, settings=full_sea, episodes=FULL_SEA_EPISODES)


def outcomes(lab: Lab, world: str, side: str) -> Iterator[Outcome]:
    cells = lab.cells(world, side)
    for condition, trial in conditions(lab, cells[0].trial):
        rival, paper = lab.best_paper(trial)
        leads = [trial.lead(lab.score(trial, cell.champions), paper) for cell in cells]
        yield Outcome(condition, rival, paper, leads)


def save(found: dict[tuple[str, str], list[Outcome]]) -> None:
    with (RESULTS / "strangers.csv").open("w", encoding="utf-8", newline="") as file:
        out = csv.writer(file, lineterminator="\n")
        figures = [f"{kind}_{figure}" for kind in CONTROLLERS for figure in ("lead", "margin")]
        out.writerow(["world", "side", "condition", "metric", "best_paper", "paper_mean", *figures])
        for who, side_outcomes in found.items():
            for one in side_outcomes:
                values = [
                    one.paper.mean,
                    *(value for lead in one.leads for value in (lead.mean, lead.margin)),
                ]
                names = [*who, one.condition, one.paper.metric, one.rival]
                out.writerow([*names, *(f"{value:.5g}" for value in values)])


def make(lab: Lab) -> dict[str, str]:
    found = {(world, side): list(outcomes(lab, world, side)) for world, side in SIDES}
    save(found)
    tallies, losses = [], []
    for who, side_outcomes in found.items():
        signs = zip(*([lead.sign for lead in one.leads] for one in side_outcomes), strict=True)
        tallies.append([" ".join(who), *(f"{s.count(1)} / {s.count(0)} / {s.count(-1)}" for s in signs)])
        losses += [
            [" ".join(who), one.condition, f"{one.paper} {code(one.rival)}", *map(Scores.signed, one.leads)]
            for one in side_outcomes
            if any(lead.sign < 0 for lead in one.leads)
        ]
    return {
        "tallies": table(["side", *(f"{kind}: better / unclear / worse" for kind in CONTROLLERS)], tallies),
        "losses": table(["side", "condition", "best paper policy", "factors' lead", "staged lead"], losses),
    }
