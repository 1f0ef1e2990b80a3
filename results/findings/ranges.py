"""Each side over a range of the setting that matters most to it."""

from collections import defaultdict
from dataclasses import replace

from . import panels
from .lab import EPISODES, Lab, shipped
from .program import RESULTS, RUNS
from .scores import Scores
from .tables import code, table

RANGES = {
    ("savanna", "prey"): ("mfi", "500,1000,1500,2000,3000,4000,6000"),
    ("savanna", "predator"): ("ratio", "1,2,3,4,6,8"),
    ("swarm", "prey"): ("predators", "1,5,10,15,30,45,60"),
    ("swarm", "predator"): ("predators", "1,5,10,15,30,45,60"),
    ("shoal", "prey"): ("hunger_steps", "1000,1850,2800,3700,5500,7400"),
    ("shoal", "predator"): ("hunger_steps", "1000,1850,2800,3700,5500,7400"),
    ("reef", "prey"): ("moving_speed", "0.2,0.4,0.6,0.8,1.2,1.6,2.4"),
    ("reef", "predator"): ("radius", "15,20,25,30,40,60,80"),
    ("pack", "prey"): ("wolf_speed", "0.25,0.4,0.5,0.55,0.6,0.7,1"),
    ("pack", "predator"): ("wolf_speed", "0.25,0.4,0.5,0.55,0.6,0.7,1"),
}
CHAMPIONS = ("evolved", "evolved-staged")
# A sweep has one opponent. These are for the sides that trained on several.
OPPONENTS = {("swarm", "prey"): "png", ("swarm", "predator"): "explode"}


def verdicts(leads: dict[str, Scores]) -> str:
    """The values at which a champion leads, is level and trails."""
    words = {1: "leads", 0: "level", -1: "trails"}
    groups = {
        word: [value for value, lead in leads.items() if lead.sign == sign] for sign, word in words.items()
    }
    return "; ".join(
        f"{word} at {'all' if len(values) == len(leads) else ', '.join(values)}"
        for word, values in groups.items()
        if values
    )


def make(lab: Lab) -> dict[str, str]:
    rows, plots = [], []
    for (world, side), (key, values) in RANGES.items():
        trained, who = lab.cells(world, side)[0].trial, f"{world} {side}"
        trial = replace(
            trained, against=[OPPONENTS.get((world, side), trained.against[0])], episodes=EPISODES[world][1]
        )
        paper, files = lab.best_paper(trial)[0], [shipped(world, side, name) for name in CHAMPIONS]
        match = trial.match(",".join(map(str, [paper, *files])), trial.against[0])
        file = RUNS / "panels" / f"range {who}.svg"
        episodes = lab.program.episodes(
            *("sweep", *match.arguments(), "--vary", f"{key}={values}", "--metric", trial.metric),
            *(
                "--title",
                who + (", where less is better" if trial.less_is_better else ""),
                "--width",
                panels.WIDTH,
            ),
            *(
                *(f"--label={file}={file.stem}" for file in files),
                "--out",
                file,
            ),
        )
        played: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        for row in episodes:
            played[row[side]][f"{float(row[key]):g}"].append(float(row[trial.metric]))
        papers, *champions = (
            {value: Scores(trial.metric, [row]) for value, row in one.items()} for one in played.values()
        )
        leads = [{value: trial.lead(own[value], papers[value]) for value in papers} for own in champions]
        default = next(one["default"] for one in lab.program.worlds[world]["settings"] if one["name"] == key)
        rows.append([who, f"{code(key)}, {default:g}", *map(verdicts, leads)])
        plots.append(panels.panel(file))
    panels.join(plots, "Each side over a range of one setting", RESULTS / "ranges.svg")
    return {"ranges": table(["side", "setting, and its value in training", *map(code, CHAMPIONS)], rows)}
