"""Sets the default search beside a plain evolution strategy, on both sides of every world.

    cargo build --release
    python3 benches/search.py [--table short|long] [--sides reef-predator ...] [--replicates N]

The short table gives `es` a small budget on a linear layer, and the default search one and a half times as much. The long
table gives the default search larger budgets. Every champion then plays the same seeds, which no run has played.
It keeps its runs in runs/search/, and goes on from there. Delete that folder after changing the search.
"""

import argparse
import csv
import json
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The seeds on which each world's champions are scored.
SEEDS = {"savanna": 100, "swarm": 2000, "shoal": 200, "reef": 4000, "pack": 4000}
SETTINGS = {"shoal": ["prey=50", "predators=5", "side=1500", "pace=4"]}
COSTLY = ("savanna", "shoal")
# A standard deviation of 0.25 in each weight, and moves of 0.1.
BASELINE = [
    "evolve.controller=neural",
    "evolve.hidden=[]",
    "search.algorithm=es",
    "search.curve_episodes=2",
    "search.weight_step=0.03125",
]


@dataclass(frozen=True)
class Problem:
    name: str
    start: str
    against: str
    fitness: str
    budgets: tuple[int, ...]

    @property
    def world(self) -> str:
        return self.name.split("-")[0]

    @property
    def side(self) -> str:
        return self.name.split("-")[1]

    def baseline(self) -> list[str]:
        """The keys of `es`. The cheap worlds are noisy, and there it does better with larger generations."""
        population, episodes = (21, 1) if self.world in COSTLY else (33, 4)
        steering = ["evolve.steering=true"] if self.name == "savanna-prey" else []
        return [*BASELINE, *steering, f"search.population={population}", f"search.episodes={episodes}"]

    def cells(self) -> list[str]:
        metric = f"`{self.fitness[1:]}` ↓" if self.fitness.startswith("-") else f"`{self.fitness}`"
        against = ", ".join(f"`{name}`" for name in self.against.split(","))
        return [f"{self.world} {self.side}, `{self.start}`", against, metric]


SHORT = [
    Problem("savanna-prey", "intention", "chaser", "lifespan", (2000,)),
    Problem("savanna-predator", "chaser", "intention", "-time_uneaten", (2000,)),
    Problem("swarm-prey", "explode", "cluster", "success", (8000,)),
    Problem("swarm-predator", "png", "split-evasive", "-success", (8000,)),
    Problem("shoal-prey", "selfish", "nearest-hunter", "prey_fitness", (2000,)),
    Problem("shoal-predator", "nearest-hunter", "altruistic", "predator_total", (2000,)),
    Problem("reef-prey", "paper", "paper", "prey_fitness", (40_000,)),
    Problem("reef-predator", "paper", "paper", "capture_rate", (40_000,)),
    Problem("pack-prey", "paper", "paper", "prey_fitness", (20_000,)),
    Problem("pack-predator", "paper", "paper", "predator_fitness", (10_000,)),
]
LONG = [
    Problem("savanna-prey", "intention", "chaser", "lifespan", (24_000, 30_000)),
    Problem("savanna-predator", "chaser", "intention", "-time_uneaten", (16_000,)),
    Problem("swarm-prey", "baseline", "center,png,cluster", "success", (200_000,)),
    Problem("swarm-predator", "center", "baseline,evasive,explode,split-evasive", "-success", (200_000,)),
    Problem("shoal-prey", "selfish", "nearest-hunter", "prey_fitness", (12_000,)),
    Problem("shoal-predator", "nearest-hunter", "altruistic", "predator_total", (26_000,)),
    Problem("reef-prey", "paper", "paper", "prey_fitness", (400_000, 1_200_000)),
    Problem("reef-predator", "paper", "paper", "capture_rate", (150_000, 400_000)),
    Problem("pack-prey", "paper", "paper", "prey_fitness", (80_000,)),
    Problem("pack-predator", "paper", "paper", "predator_fitness", (80_000,)),
]


def flags(assignments: list[str]) -> list[str]:
    return [word for assignment in assignments for word in ["--set", assignment]]


@dataclass
class Bench:
    program: str
    folder: Path
    replicates: int | None
    threads: list[str]

    def run(self, *arguments: str | Path) -> None:
        subprocess.run([self.program, *arguments, *self.threads], check=True, capture_output=True)

    def evolve(self, problem: Problem, run: Path, seed: int, budget: int, keys: list[str]) -> None:
        """Begins the run, or goes on with it, until it has had this `budget` of training episodes."""
        end = f"search.max_episodes={budget}"
        if (run / "experiment.toml").exists():
            self.run("resume", run, "--set", end)
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        file = self.folder / f"{problem.world}.toml"
        file.write_text(f"world = {json.dumps(problem.world)}\n")
        own = [f"evolve.{key}={getattr(problem, key)}" for key in ["side", "start", "against", "fitness"]]
        own += [*SETTINGS.get(problem.world, []), "search.test_episodes=2", end]
        self.run("evolve", file, "--out", run, "--seed", str(seed), *flags(own + keys))

    def score(self, problem: Problem, champion: Path, raw: Path) -> None:
        other = "predator" if problem.side == "prey" else "prey"
        policies = [f"--{problem.side}", str(champion), f"--{other}", problem.against]
        settings = flags(SETTINGS.get(problem.world, []))
        episodes = str(SEEDS[problem.world])
        self.run(
            "compare", "--world", problem.world, *settings, *policies, "--episodes", episodes, "--raw", raw
        )

    def cells(self, problem: Problem, budget: int, keys: list[str], champions: list[str]) -> list[str]:
        """For each of the `champions` of a run, the median over the replicates, with their range."""
        scores: dict[str, list[float]] = {champion: [] for champion in champions}
        for seed in range(1, (self.replicates or (3 if problem.world in COSTLY else 5)) + 1):
            run = self.folder / f"{problem.name}-{problem.start}-{'es' if keys else 'auto'}-{seed}"
            raws = {champion: Path(f"{run}-{budget}-{champion}.csv") for champion in champions}
            for champion, raw in raws.items():
                if not raw.exists():
                    self.evolve(problem, run, seed, budget, keys)
                    self.score(problem, run / f"{champion}.json", raw)
                rows = csv.DictReader(raw.read_text().splitlines())
                scores[champion].append(
                    statistics.mean(float(row[problem.fitness.lstrip("-")]) for row in rows)
                )
        return [spread(values) for values in scores.values()]


def spread(values: list[float]) -> str:
    digits = 0 if max(values) > 100 else 1 if max(values) > 2 else 3
    median, least, most = (
        f"{value:.{digits}f}" for value in [statistics.median(values), min(values), max(values)]
    )
    return f"{median} ({least} to {most})" if len(values) > 1 else f"{median} (one run)"


def show(cells: list[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    names = [problem.name for problem in SHORT]
    parser.add_argument("--table", choices=["short", "long"], default="short")
    parser.add_argument("--sides", nargs="+", choices=names, default=names)
    parser.add_argument("--replicates", type=int, help="[default: 5, but 3 in the savanna and the shoal]")
    parser.add_argument("--program", default=str(ROOT / "target/release/redqueen"))
    parser.add_argument("--folder", type=Path, default=ROOT / "runs/search")
    parser.add_argument("--threads")
    options = parser.parse_args()
    threads = ["--threads", options.threads] if options.threads else []
    bench = Bench(options.program, options.folder, options.replicates, threads)
    is_short = options.table == "short"

    columns = ["`es`", "`auto`, at 1.5 ×"] if is_short else ["champion", "best factors"]
    show(["side, from", "against", "metric", "episodes", *columns])
    print("|---" * 6 + "|")
    for problem in [one for one in (SHORT if is_short else LONG) if one.name in options.sides]:
        for budget in problem.budgets:
            if is_short:
                cells = bench.cells(problem, budget, problem.baseline(), ["champion"])
                cells += bench.cells(problem, budget * 3 // 2, [], ["champion"])
            else:
                cells = bench.cells(problem, budget, [], ["champion", "champion-factors"])
            show([*problem.cells(), f"{budget:,}", *cells])


if __name__ == "__main__":
    main()
