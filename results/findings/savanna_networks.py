"""Whether the savanna's networks need the starved prey to play on."""

from dataclasses import replace

from .lab import Lab, shipped
from .program import Policy
from .tables import code, table

METRICS = ("lifespan", "starved", "eaten")
CHAMPION = shipped("savanna", "prey", "evolved-neural-16")


def make(lab: Lab) -> dict[str, str]:
    factors, staged = lab.cells("savanna", "prey")
    prey: dict[str, list[Policy]] = {
        "factors": factors.champions,
        "staged": staged.champions,
        code(CHAMPION.stem): [CHAMPION],
    }
    rows: list[list[object]] = []
    for switch in ("off", "on"):
        trial = replace(factors.trial, settings={"remove_starved": switch} if switch == "on" else {})
        for name, policies in prey.items():
            scores = [lab.score(replace(trial, metric=metric), policies) for metric in METRICS]
            gain = (scores[0] - lab.score(trial, factors.champions)).signed() if name != "factors" else ""
            rows.append([switch, name, *scores, gain])
    return {"starvation": table(["`remove_starved`", "prey", *map(code, METRICS), "lead over factors"], rows)}
