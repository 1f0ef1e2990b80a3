"""Question 3: every prey of the savanna against every predator."""

import shutil
from dataclasses import replace

from .champions import experiments
from .lab import EPISODES, OTHER, Lab, shipped
from .program import RESULTS, RUNS, Match, Policy
from .tables import code, table

WORLD = "savanna"
SEEDS = EPISODES[WORLD][1]


def entrants(lab: Lab, side: str) -> dict[str, list[Policy]]:
    papers: dict[str, list[Policy]] = {name: [name] for name in lab.presets(WORLD, side, ["paper"])}
    return papers | {name: lab.cell(source).champions for name, source in experiments(WORLD, side).items()}


def draw(lab: Lab) -> None:
    files = {(side, name): shipped(WORLD, side, name) for side in OTHER for name in experiments(WORLD, side)}
    prey, predators = (",".join([*lab.presets(WORLD, side), *experiments(WORLD, side)]) for side in OTHER)
    arguments = Match(WORLD, prey, predators, {}, SEEDS).arguments()
    folder = RUNS / "tournament"
    # A folder wins over a built-in champion of its name, which may be older than the one just shipped.
    for (side, name), file in files.items():
        (folder / name).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / name / f"champion-{side}.json")
    lab.program.simulate("compare", *arguments, "--out", ".", folder=folder)
    shutil.copyfile(folder / "compare.svg", RESULTS / "tournament.svg")


def make(lab: Lab) -> dict[str, str]:
    draw(lab)
    prey, predators = (entrants(lab, side) for side in OTHER)
    tables = []
    for metric in ("lifespan", "time_uneaten"):
        trial = replace(lab.cell(f"{WORLD}-prey").trial, episodes=SEEDS, metric=metric)
        rows = [
            [code(name), *(lab.duel(trial, policies, opponents) for opponents in predators.values())]
            for name, policies in prey.items()
        ]
        tables.append(table([f"prey's {code(metric)}", *map(code, predators)], rows))
    return {"tournament": "\n".join(tables)}
