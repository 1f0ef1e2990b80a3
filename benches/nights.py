"""Sets `staged` and `auto`, at multiples of a shipped experiment's episodes, beside that experiment's own champion.

    cargo build --release
    python3 benches/nights.py [--sides reef-predator ...] [--multiples 1 4 16] [--replicates 3]

Each side gets the same few keys, with the shipped experiment's settings, start, opponents and fitness. All champions
then play the same seeds, which no run has played. It keeps its runs in runs/nights/, and goes on from there.
"""

import argparse
import csv
import itertools
import json
import math
import shutil
import statistics
import subprocess
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The seeds on which each world's champions are compared.
SEEDS = {"savanna": 200, "swarm": 2000, "shoal": 200, "reef": 4000, "pack": 4000}
SIDES = [f"{world}-{side}" for world in SEEDS for side in ["prey", "predator"]]
# `savanna-prey` is cut short to make a quick first run, so it is given a size like that of the other sides.
SIZES = {"savanna-prey": {"episodes": 4, "generations": 60}}


@dataclass
class Bench:
    program: str
    folder: Path
    threads: list[str]

    def run(self, *arguments: str | Path) -> None:
        subprocess.run([self.program, *arguments, *self.threads], check=True, capture_output=True)

    def evolve(self, experiment: Path, run: Path, seed: int, *flags: str) -> None:
        if (run / "experiment.toml").exists():
            self.run("resume", run, *flags)
        else:
            self.run(
                "evolve",
                experiment,
                "--out",
                run,
                "--seed",
                str(seed),
                "--set",
                "search.test_episodes=2",
                *flags,
            )

    def champions(self, side: str, seed: int, multiples: list[int]) -> list[Path]:
        """The shipped experiment's champion, and then one for each multiple of its episodes."""
        shipped, home = ROOT / f"experiments/{side}.toml", self.folder / f"{side}-{seed}"
        keys = tomllib.loads(shipped.read_text())
        sizes = {key: keys["search"][key] for key in ["population", "episodes", "generations"]}
        sizes |= SIZES.get(side, {})
        if not (home / "shipped/champion.json").exists():
            flags = [word for key, size in sizes.items() for word in ["--set", f"search.{key}={size}"]]
            self.evolve(shipped, home / "shipped", seed, *flags)
        episodes = math.prod(sizes.values()) * len(keys["evolve"]["against"])
        lines = [
            f"world = {json.dumps(keys['world'])}",
            "evolve.controller = 'staged'",
            "search.algorithm = 'auto'",
        ]
        for section in ["settings", "evolve"]:
            lines += [f"{section}.{key} = {json.dumps(value)}" for key, value in keys[section].items()]
        (home / "night.toml").write_text("\n".join(lines))
        files = [home / f"times-{multiple}.json" for multiple in multiples]
        for multiple, file in zip(multiples, files, strict=True):
            if not file.exists():
                rule = f"search.max_episodes={multiple * episodes}"
                self.evolve(home / "night.toml", home / "night", seed, "--set", rule)
                shutil.copy(home / "night/champion.json", file)
        return [home / "shipped/champion.json", *files]

    def scores(self, side: str, champion: Path) -> list[float]:
        """Its fitness on each seed, as the mean over the opponents."""
        keys, raw = (
            tomllib.loads((ROOT / f"experiments/{side}.toml").read_text()),
            champion.with_suffix(".csv"),
        )
        evolve = keys["evolve"]
        if not raw.exists():
            other = "predator" if evolve["side"] == "prey" else "prey"
            settings = [
                word for key, value in keys["settings"].items() for word in ["--set", f"{key}={value}"]
            ]
            policies = [f"--{evolve['side']}", str(champion), f"--{other}", ",".join(evolve["against"])]
            episodes = str(SEEDS[keys["world"]])
            self.run(
                "compare",
                "--world",
                keys["world"],
                *settings,
                *policies,
                "--episodes",
                episodes,
                "--raw",
                raw,
            )
        sign, by_seed = -1 if evolve["fitness"].startswith("-") else 1, defaultdict(list)
        for row in csv.DictReader(raw.read_text().splitlines()):
            by_seed[row["episode"]].append(sign * float(row[evolve["fitness"].lstrip("-")]))
        return [statistics.mean(scores) for scores in by_seed.values()]


def level(scores: list[float]) -> str:
    return f"{statistics.mean(scores):.4g}"


def lead(scores: list[float], others: list[float]) -> str:
    """Paired by seed, with half the width of its 95% interval."""
    leads = [score - other for score, other in zip(scores, others, strict=True)]
    return f"{statistics.mean(leads):+.3g} ± {1.96 * statistics.stdev(leads) / math.sqrt(len(leads)):.2g}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--sides", nargs="+", choices=SIDES, default=SIDES)
    parser.add_argument("--multiples", type=int, nargs="+", default=[1, 4, 16])
    parser.add_argument("--replicates", type=int, default=3)
    parser.add_argument("--program", default=str(ROOT / "target/release/redqueen"))
    parser.add_argument("--folder", type=Path, default=ROOT / "runs/nights")
    parser.add_argument("--threads")
    options = parser.parse_args()
    bench = Bench(options.program, options.folder, ["--threads", options.threads] if options.threads else [])
    multiples = sorted(options.multiples)

    print("Each column's median champion, with its lead over that of the column before.\n")
    print(
        "| side | shipped |",
        *(f"{multiple} × |" for multiple in multiples),
        "last over first | last, by replicate |",
    )
    print("|---" * (4 + len(multiples)) + "|")
    for side in options.sides:
        replicates = [bench.champions(side, seed, multiples) for seed in range(1, options.replicates + 1)]
        columns = [[bench.scores(side, file) for file in files] for files in zip(*replicates, strict=True)]
        medians = [sorted(column, key=statistics.mean)[(len(column) - 1) // 2] for column in columns]
        leads = ["", *(f" ({lead(later, earlier)})" for earlier, later in itertools.pairwise(medians))]
        cells = [level(scores) + gain for scores, gain in zip(medians, leads, strict=True)]
        cells += [lead(medians[-1], medians[1]), ", ".join(map(level, columns[-1]))]
        print(f"| {side} |", *(f"{cell} |" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
