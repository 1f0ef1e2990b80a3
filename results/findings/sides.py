"""Plays the four kinds of policy of one side: where they trained, over the audit, and against exploiters."""

from dataclasses import dataclass
from statistics import fmean
from typing import Any

from .program import Program, replicates

PAPER, FACTORS, FULL, LEAGUE = "the paper's best", "factors", "full", "league"
KINDS = (PAPER, FACTORS, FULL, LEAGUE)


@dataclass(frozen=True)
class Sizes:
    seeds: int
    audit_seeds: int
    exploiters: int
    exploiter_episodes: int
    distil_episodes: int


SIZES = {
    "savanna": Sizes(100, 12, 1, 6000, 5000),
    "swarm": Sizes(2000, 400, 2, 100_000, 800_000),
    "shoal": Sizes(200, 16, 1, 3000, 5000),
    "reef": Sizes(4000, 1000, 2, 100_000, 800_000),
    "pack": Sizes(1000, 200, 2, 20_000, 150_000),
}


@dataclass(frozen=True)
class Played:
    """A policy's means over its opponents."""

    policy: str
    metrics: dict[str, float]


def compared(comparison: Any, side: str, policies: list[str]) -> list[Played]:
    """The `policies` are those that the comparison was given for the `side`, in that order."""
    cells: dict[str, list[Any]] = {}
    for cell in comparison["cells"]:
        cells.setdefault(cell[side], []).append(cell["metrics"])

    def means(own: list[Any]) -> dict[str, float]:
        whole = (metric for metric in own[0] if all(cell[metric]["mean"] is not None for cell in own))
        return {metric: fmean(cell[metric]["mean"] for cell in own) for metric in whole}

    return [Played(policy, means(own)) for policy, own in zip(policies, cells.values(), strict=True)]


class Side:
    """Every score here is the side's metric itself, also where less of it is better."""

    def __init__(self, program: Program, world: str, side: str) -> None:
        self.program, self.world, self.side, self.sizes = program, world, side, SIZES[world]
        listed = program.study(f"list {world}")[side]
        self.metric: str = listed["fitness"].removeprefix("-")
        self.sign = -1 if listed["fitness"].startswith("-") else 1
        self.outcome: str = listed["outcome"]["name"]

        cell = f"one-side/cells/{world}-{side}_controller"
        self.like = f"--like {cell}-staged"
        papers = [policy["name"] for policy in listed["policies"] if policy["origin"] == "paper"]
        # From the worst to the best.
        self.trained = {
            PAPER: self.ranked(papers)[-1:],
            FACTORS: self.ranked(replicates(f"{cell}-factors")),
            FULL: self.ranked(replicates(f"{cell}-staged")),
            LEAGUE: self.ranked(replicates(f"leagues/cells/{world}")),
        }
        self.median = {kind: runs[len(runs) // 2] for kind, runs in self.trained.items()}

    def __str__(self) -> str:
        return f"{self.world} {self.side}"

    def compare(self, policies: list[str], change: str = "") -> Any:
        flags = f"--set {change}" if change else ""
        return self.program.study(
            f"compare {self.like} --{self.side} {','.join(policies)} --episodes {self.sizes.seeds} {flags}"
        )

    def ranked(self, policies: list[str]) -> list[Played]:
        played = compared(self.compare(policies), self.side, policies)
        return sorted(played, key=lambda one: self.sign * one.metrics[self.metric])

    def scores(self, kind: str) -> list[float]:
        """Those of each run where it trained, from the worst to the best."""
        return [one.metrics[self.metric] for one in self.trained[kind]]

    @property
    def network_pays(self) -> bool:
        """Whether the worst full run beats the best factors by a twentieth of their lead over the paper's best."""
        paper, factors, full = self.scores(PAPER)[0], self.scores(FACTORS)[-1], self.scores(FULL)[0]
        return self.sign * (full - factors) > abs(factors - paper) / 20

    def distil(self) -> Any:
        return self.program.study(
            f"distil {self.median[FULL].policy} --terms 12 --episodes {self.sizes.seeds} "
            f"--search-episodes {self.sizes.distil_episodes}"
        )

    def audit(self) -> Any:
        runs = " ".join(self.median[kind].policy for kind in KINDS[1:])
        return self.program.study(
            f"audit {runs} --side {self.side} --episodes {self.sizes.audit_seeds} --out audits/{self.world}-{self.side} "
            f"--exploiters {self.sizes.exploiters} --exploiter-episodes {self.sizes.exploiter_episodes}"
        )

    def measures(self) -> dict[str, list[float]]:
        """For each measure, the score of each of `KINDS`."""
        audit = self.audit()
        names = [policy["name"] for policy in audit["policies"]]
        cases = [[case for case in audit["cases"] if case["policy"] == name] for name in names]
        audited = [fmean(case["paper_score"] for case in cases[0])]
        audited += [fmean(case["score"] for case in own) for own in cases]
        exploited = sorted(audit["exploiters"], key=lambda one: not one["is_paper"])
        return {
            "where it trained": [self.median[kind].metrics[self.metric] for kind in KINDS],
            "over the audit": [self.sign * score for score in audited],
            "against exploiters": [self.sign * one["worst"]["mean"] for one in exploited],
        }
