"""The best paper policy, evolved factors and a network on top, at equal budgets, alone and in a shared team."""

import csv
import tomllib
from dataclasses import replace
from pathlib import Path
from statistics import median

from . import panels
from .lab import CONTROLLERS, EPISODES, SIDES, Cell, Lab, shipped
from .program import RESULTS, RUNS
from .tables import code, table


def curves(lab: Lab, cells: list[Cell], who: str) -> Path:
    file = RUNS / "panels" / f"curves {who}.svg"
    labels = [f"--label={cell.folder}={name}" for cell, name in zip(cells, CONTROLLERS, strict=True)]
    folders = [cell.folder for cell in cells]
    lab.program.run("plot", *folders, *labels, "--title", who, "--width", panels.WIDTH, "--out", file)
    return file


def join_curves(files: list[Path]) -> None:
    """Over one legend, since they all have the same."""
    tops = [panels.legend_top(file, "training episodes") for file in files]
    plots = [panels.panel(file, bottom=top) for file, top in zip(files, tops, strict=True)]
    legend = max(
        (panels.panel(file, top) for file, top in zip(files, tops, strict=True)),
        key=lambda one: float(one.attrib["height"]),
    )
    panels.join([*plots, legend], "Score against training episodes", RESULTS / "curves.svg")


def factors_stage(staged: Cell) -> int:
    """The episodes that the median run spent before its network."""
    logs = (
        csv.DictReader(file.read_text("utf-8").splitlines())
        for file in staged.folder.glob("*/generations.csv")
    )
    return int(median(max(int(row["episodes"]) for row in log if row["stage"] == "factors") for log in logs))


def make(lab: Lab) -> dict[str, str]:
    levels, shared, budgets, plots = [], [], [], []
    for world, side in SIDES:
        cells, who = lab.cells(world, side), f"{world} {side}"
        trial = cells[0].trial
        name, paper = lab.best_paper(trial)
        factors, staged = (lab.score(trial, cell.champions) for cell in cells)
        metric = code(trial.metric) + (" ↓" if trial.less_is_better else "")
        leads = [trial.lead(*pair).signed() for pair in [(factors, paper), (staged, factors)]]
        levels.append([who, metric, f"{paper} {code(name)}", factors, staged, *leads])

        # The reef's lone predator has no team to share.
        mixed = replace(trial, settings={"predators": 2}) if who == "reef predator" else trial
        own_leads = [lab.shared_lead(mixed, cell.champions, name) for cell in cells]
        shared.append([who, code(name), code(own_leads[0].metric), *(lead.signed() for lead in own_leads)])

        budget = tomllib.loads((cells[1].folder / "experiment.toml").read_text("utf-8"))["search"][
            "max_episodes"
        ]
        files = [shipped(world, side, name) for name in ("evolved", "evolved-neural", "evolved-staged")]
        built_in = [lab.score(trial, [file]) for file in files]
        episodes = [f"{count:,}" for count in (budget, factors_stage(cells[1]))]
        budgets.append([who, code(*trial.against), *episodes, "{}; {}".format(*EPISODES[world]), *built_in])
        plots.append(curves(lab, cells, who))
    join_curves(plots)
    return {
        "levels": table(
            [
                "side",
                "metric",
                "best paper policy",
                "factors",
                "staged",
                "factors over paper",
                "staged over factors",
            ],
            levels,
        ),
        "shared": table(["side", "shared with", "own outcome", "factors' lead", "staged lead"], shared),
        "budgets": table(
            [
                "side",
                "against",
                "episodes",
                "before the network",
                "seeds",
                "`evolved`",
                "`evolved-neural`",
                "`evolved-staged`",
            ],
            budgets,
        ),
    }
