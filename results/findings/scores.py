"""Means and 95% intervals over replicates and seeds."""

from dataclasses import dataclass
from math import hypot, sqrt
from statistics import NormalDist, fmean, stdev
from typing import TypeVar

T = TypeVar("T")

DECIMALS = {"lifespan": 0, "time_uneaten": 0, "meals": 1, "predator_total": 2, "descendants": 2, "catches": 2}


def matched(first: list[T], second: list[T]) -> list[tuple[T, T]]:
    """Pairs replicate with replicate. A list of one stands beside every replicate."""
    count = max(len(first), len(second))
    return list(zip(first * (count // len(first)), second * (count // len(second)), strict=True))


def student(freedom: int) -> float:
    """Student's 97.5% point: exact for 2, and else by its expansion in 1 / freedom, to 0.005 from 3 on."""
    if freedom == 2:
        return 0.95 * sqrt(2 / (1 - 0.95**2))
    z = NormalDist().inv_cdf(0.975)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))


def half_interval(values: list[float]) -> float:
    count = len(values)
    return student(count - 1) * stdev(values) / sqrt(count) if count > 1 else 0.0


@dataclass(frozen=True)
class Scores:
    """A metric, with a row for each replicate and a column for each seed. A fixed policy has one row."""

    metric: str
    rows: list[list[float]]

    @property
    def mean(self) -> float:
        return fmean(map(fmean, self.rows))

    @property
    def margin(self) -> float:
        """All replicates share the seeds, so their spread does not show the seeds' luck. This adds it."""
        replicates = [fmean(row) for row in self.rows]
        seeds = [fmean(column) for column in zip(*self.rows, strict=True)]
        return hypot(half_interval(replicates), half_interval(seeds))

    @property
    def sign(self) -> int:
        """1 if the interval lies above zero, -1 if below, and otherwise 0."""
        return (self.mean > self.margin) - (self.mean < -self.margin)

    def __sub__(self, other: "Scores") -> "Scores":
        """Seed by seed, and replicate by replicate unless one of the two is a fixed policy."""
        pairs = matched(self.rows, other.rows)
        return Scores(self.metric, [[a - b for a, b in zip(*pair, strict=True)] for pair in pairs])

    def __str__(self) -> str:
        return f"{self.rounded(self.mean)} ± {self.rounded(self.margin)}"

    def signed(self) -> str:
        """As a difference, in bold if its interval leaves out zero."""
        text = f"{self.rounded(self.mean, '+')} ± {self.rounded(self.margin)}"
        return f"**{text}**" if self.sign else text

    def rounded(self, value: float, sign: str = "") -> str:
        return f"{value:{sign}z.{DECIMALS.get(self.metric, 3)}f}".replace("-", "−")
