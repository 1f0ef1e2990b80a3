"""Every prey of the savanna against every predator."""

import shutil

from .champions import files
from .lab import EPISODES, OTHER, Lab
from .program import RESULTS, RUNS, Match

WORLD = "savanna"


def make(lab: Lab) -> dict[str, str]:
    teams = [
        [*lab.presets(WORLD, side, ["paper"]), *(file.stem for file in files(WORLD, side))] for side in OTHER
    ]
    match = Match(WORLD, ",".join(teams[0]), ",".join(teams[1]), {}, EPISODES[WORLD][1])
    folder = RUNS / "tournament"
    # A folder wins over a built-in champion of its name, which may be older than the one just shipped.
    for side in OTHER:
        for file in files(WORLD, side):
            (folder / file.stem).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / file.stem / f"champion-{side}.json")
    lab.program.simulate("compare", *match.arguments(), "--out", ".", folder=folder)
    shutil.copyfile(folder / "compare.svg", RESULTS / "tournament.svg")
    return {}
