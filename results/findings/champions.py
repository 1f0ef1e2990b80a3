"""The champions that the program has built in, and the scores by which a test knows them to be current."""

import json
import shutil
from dataclasses import replace

from .lab import SIDES, Lab, shipped
from .program import RESULTS, SEED, write_json

CHECK_EPISODES = 3


def experiments(world: str, side: str) -> dict[str, str]:
    """Each champion's name, and the cell that it comes from. A network follows its start."""
    kinds = ["", "-neural", "-proximity"] if (world, side) == ("savanna", "prey") else ["", "-neural"]
    return {f"evolved{kind}": f"{world}-{side}{kind}" for kind in kinds}


def copy(lab: Lab) -> None:
    """Those whose cells have been evolved so far."""
    for world, side in SIDES:
        for name, experiment in experiments(world, side).items():
            if experiment in lab.folders:
                shipped(world, side, name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(lab.cell(experiment).median, shipped(world, side, name))


def score(lab: Lab) -> None:
    checks = []
    for world, side in SIDES:
        for name, experiment in experiments(world, side).items():
            cell, file = lab.cell(experiment), shipped(world, side, name)
            trial = replace(cell.trial, episodes=CHECK_EPISODES)
            arguments = trial.match(file, trial.against[0]).arguments()
            played = json.loads(lab.program.simulate("compare", *arguments, "--format=json"))["cells"][0]
            checks.append(
                {
                    "world": world,
                    "results_version": lab.program.version(world),
                    "side": side,
                    "policy": name,
                    "against": trial.against[0],
                    "settings": trial.settings,
                    "seed": SEED,
                    "episodes": CHECK_EPISODES,
                    "agent_steps": played["agent_steps"],
                    "means": {metric: figure["mean"] for metric, figure in played["metrics"].items()},
                }
            )
    write_json(RESULTS / "champions" / "scores.json", checks)
