"""The champions that the program has built in, and the scores by which a test knows them to be current."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

from .lab import SIDES, Lab, shipped
from .program import RESULTS, SEED, write_json

CHECK_EPISODES = 3
# The world, side and name of each champion that is made here, and its cell.
SOURCES = {
    **{(world, side, "evolved-staged"): f"{world}-{side}_controller-staged" for world, side in SIDES},
    ("shoal", "predator", "evolved-generalist"): "shoal-worst-lead",
    ("reef", "predator", "evolved-generalist"): "reef-worst-lead",
}


def files(world: str, side: str) -> list[Path]:
    """These include the champions whose genomes are fixed for good, which nothing here writes."""
    return sorted(shipped(world, side, "evolved").parent.glob("*.json"), key=lambda file: file.stem)


def copy(lab: Lab) -> None:
    for champion, cell in SOURCES.items():
        shutil.copyfile(lab.cell(cell).median, shipped(*champion))


def score(lab: Lab) -> None:
    checks = []
    for world, side in SIDES:
        trial = replace(lab.cells(world, side)[0].trial, episodes=CHECK_EPISODES)
        for file in files(world, side):
            arguments = trial.match(file, trial.against[0]).arguments()
            played = json.loads(lab.program.simulate("compare", *arguments, "--format=json"))["cells"][0]
            checks.append(
                {
                    "world": world,
                    "results_version": lab.program.version(world),
                    "side": side,
                    "policy": file.stem,
                    "against": trial.against[0],
                    "settings": trial.settings,
                    "seed": SEED,
                    "episodes": CHECK_EPISODES,
                    "agent_steps": played["agent_steps"],
                    "means": {metric: figure["mean"] for metric, figure in played["metrics"].items()},
                }
            )
    write_json(RESULTS / "champions" / "scores.json", checks)
