"""The cells of the grids in experiments/findings/, and how their champions are scored."""

import json
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any

from .program import RESULTS, ROOT, Match, Policy, Program, Settings
from .scores import Scores

# Seeds for each pairing: in training conditions, and where there are many pairings.
EPISODES = {
    "savanna": (200, 32),
    "swarm": (2000, 500),
    "shoal": (200, 64),
    "reef": (4000, 1000),
    "pack": (1000, 400),
}
OTHER = {"prey": "predator", "predator": "prey"}
CONTROLLERS = ("factors", "staged")
SIDES = [(world, side) for world in EPISODES for side in OTHER]


def shipped(world: str, side: str, name: str) -> Path:
    return RESULTS / "champions" / world / side / f"{name}.json"


@dataclass(frozen=True)
class Trial:
    """What a policy of one side is scored on: its mean over the opponents."""

    world: str
    side: str
    against: Sequence[Policy]
    settings: Settings
    episodes: int
    metric: str
    less_is_better: bool

    def match(self, policy: Policy, opponent: Policy) -> Match:
        prey, predator = (policy, opponent) if self.side == "prey" else (opponent, policy)
        return Match(self.world, prey, predator, self.settings, self.episodes)

    def lead(self, scores: Scores, rival: Scores) -> Scores:
        """Positive where `scores` is the better."""
        return rival - scores if self.less_is_better else scores - rival


@dataclass(frozen=True)
class Cell:
    """A cell's finished replicates."""

    folder: Path
    trial: Trial
    champions: list[Policy]
    median: Path


class Lab:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.folders: dict[str, Path] = {}

    def evolve(self, grid: str) -> None:
        folder = self.program.evolve(ROOT / "experiments" / "findings" / f"{grid}.toml")
        self.folders |= {cell.name: cell for cell in (folder / "cells").iterdir()}

    def cell(self, name: str) -> Cell:
        file = self.folders[name] / "experiment.toml"
        folders = sorted(self.folders[name].glob("replicate-*"))
        summaries = {folder: json.loads((folder / "summary.json").read_text("utf-8")) for folder in folders}
        ranked = sorted(folders, key=lambda folder: summaries[folder]["test"][0]["fitness"]["mean"])
        experiment, summary = tomllib.loads(file.read_text("utf-8")), summaries[folders[0]]
        changes = (change.split("=") for change in summary["conditions"].split())
        trial = Trial(
            world=summary["world"],
            side=summary["side"],
            against=experiment["evolve"]["against"],
            settings={key: json.loads(value) for key, value in changes},
            episodes=EPISODES[summary["world"]][0],
            metric=summary["fitness"].removeprefix("-"),
            less_is_better=summary["fitness"].startswith("-"),
        )
        return Cell(
            folder=self.folders[name],
            trial=trial,
            champions=[folder / "champion.json" for folder in folders],
            median=ranked[len(ranked) // 2] / "champion.json",
        )

    def cells(self, world: str, side: str) -> list[Cell]:
        """Those of a side in the grid `budgets`, one for each of `CONTROLLERS`."""
        return [self.cell(f"{world}-{side}_controller-{name}") for name in CONTROLLERS]

    def presets(self, world: str, side: str, origins: Sequence[str] = ("paper", "ours")) -> list[str]:
        policies: list[dict[str, Any]] = self.program.worlds[world][side]["policies"]
        return [policy["name"] for policy in policies if policy["origin"] in origins]

    def score(self, trial: Trial, policies: list[Policy]) -> Scores:
        """A row for each policy."""
        return Scores(trial.metric, [self.row(trial, policy) for policy in policies])

    def row(self, trial: Trial, policy: Policy) -> list[float]:
        played = [self.program.play(trial.match(policy, other), trial.metric) for other in trial.against]
        return [fmean(seed) for seed in zip(*played, strict=True)]

    def shared_lead(self, trial: Trial, policies: list[Policy], partner: Policy) -> Scores:
        """Of each policy's own agents, in a team that it shares half and half with the `partner`."""
        teams: list[Policy] = [f"{policy}+{partner}" for policy in policies]
        own, partners = (self.score(replace(trial, metric=f"{trial.side}_member_{n}"), teams) for n in (1, 2))
        outcome = self.program.worlds[trial.world][trial.side]["outcome"]["name"]
        return replace(own - partners, metric=outcome)

    def best_paper(self, trial: Trial) -> tuple[str, Scores]:
        """Chosen on the reported seeds, which can only favour the paper."""
        names = self.presets(trial.world, trial.side, ["paper"])
        best = min if trial.less_is_better else max
        return best(((name, self.score(trial, [name])) for name in names), key=lambda entry: entry[1].mean)
