"""Measures whether champions hold: after wide training, and from a league.

    cargo build --release
    python3 benches/holding.py wide [--sides reef-predator ...]
    python3 benches/holding.py pools|catches|gap

`wide` counts the cases with preset opponents in which a champion trails the paper's best. `pools` sets a league's
champions beside those of a hall of fame and of one-sided runs. `catches` plays the reef league's predator, and `gap`
evolves exploiters in the swarm. All print medians over runs with the seeds 1 to 3, and then each run's figure.
It keeps its runs in runs/holding/, and goes on from there. Delete that folder after changing the search.
"""

import argparse
import json
import shutil
import statistics
import subprocess
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from os import cpu_count
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).resolve().parent.parent
SIDES = ("prey", "predator")
SETTINGS = {"shoal": {"prey": 50, "predators": 5, "side": 1500, "pace": 4}}
# For each world, the episodes of wide training, and then those of each case.
WIDE = {
    "swarm": (1_500_000, 200),
    "reef": (1_500_000, 200),
    "pack": (1_500_000, 200),
    "shoal": (20_000, 40),
    "savanna": (20_000, 24),
}
# The episodes of both sides together.
COMPARED_LEAGUE = 1_000_000
LONG_LEAGUE = 3_000_000

T = TypeVar("T")


@dataclass(frozen=True)
class Bench:
    program: Path
    folder: Path
    seeds: range
    jobs: int

    def call(self, *words: object) -> Any:
        command = [str(word) for word in (self.program, *words, "--format", "json")]
        threads = [] if words[0] == "list" else ["--threads", "1"]
        done = subprocess.run(command + threads, cwd=self.folder, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise SystemExit(f"{' '.join(command)}\n{done.stderr}")
        return json.loads(done.stdout)

    def kept(self, name: str, *words: object) -> Any:
        """The result of a command, which is played only once."""
        path = self.folder / f"{name}.json"
        if not path.exists():
            path.write_text(json.dumps(self.call(*words)))
        return json.loads(path.read_text())

    def evolve(self, name: str, world: str, seed: int, episodes: int, *keys: str) -> str:
        run = f"{name}-{seed}"
        end = f"search.max_episodes={episodes}"
        if (self.folder / run).exists():
            self.call("resume", run, "--set", end)
            return run
        (self.folder / f"{run}.toml").write_text(f'world = "{world}"\n')
        settings = [f"{key}={value}" for key, value in SETTINGS.get(world, {}).items()]
        changes = [
            word for key in (end, "search.test_episodes=20", *settings, *keys) for word in ("--set", key)
        ]
        self.call("evolve", f"{run}.toml", "--seed", seed, "--out", run, *changes)
        return run

    def league(self, world: str, seed: int, episodes: int) -> str:
        """A longer league is the shorter one continued."""
        name = f"league-{world}-{episodes}"
        if episodes > COMPARED_LEAGUE and not (self.folder / f"{name}-{seed}").exists():
            shutil.copytree(
                self.folder / self.league(world, seed, COMPARED_LEAGUE), self.folder / f"{name}-{seed}"
            )
        return self.evolve(name, world, seed, episodes, "evolve.side=both")

    def each(self, work: Callable[[T], Any], items: Iterable[T]) -> list[Any]:
        with ThreadPoolExecutor(self.jobs) as pool:
            return list(pool.map(work, items))


def spread(values: Sequence[float], digits: int = 2) -> str:
    each = ", ".join(f"{value:.{digits}f}" for value in values)
    return f"{statistics.median(values):.{digits}f} ({each})"


def trails(cases: list[Any]) -> int:
    return sum(case["lead"]["ci95"][1] < 0 for case in cases)


def wide_run(bench: Bench, name: str, seed: int) -> tuple[list[Any], list[Any], list[Any]]:
    """The cases with preset opponents at the declared settings, those halfway to them, and those with built-in champions."""
    world, side = name.split("-")
    episodes, seeds = WIDE[world]
    keys = (f"evolve.side={side}", "evolve.against=all", "evolve.across=wide")
    run = bench.evolve(f"wide-{name}", world, seed, episodes, *keys)
    audit = bench.kept(run, "audit", run, "--episodes", seeds, "--out", f"{run}-audit")
    presets = [case for case in audit["cases"] if not case["against"].startswith("evolved")]
    halfway = []
    for key, own in audit["settings"].items():
        ends = {
            case["settings"][key] for case in presets if key in case["settings"] and not isinstance(own, str)
        }
        values = {(own + end) // 2 if isinstance(own, int) else (own + end) / 2 for end in ends} - {
            own,
            *ends,
        }
        if values:
            vary = f"{key}={','.join(map(str, sorted(values)))}"
            words = ("sweep", "--like", run, f"--{side}", run, "--vary", vary, "--episodes", seeds)
            halfway += bench.kept(f"halfway-{run}-{key}", *words, "--out", f"{run}-audit")["cells"]
    # A sweep's lead is in the metric itself.
    if audit["fitness"].startswith("-"):
        halfway = [{"lead": {"ci95": [-end for end in reversed(cell["lead"]["ci95"])]}} for cell in halfway]
    champions = [case for case in audit["cases"] if case not in presets]
    return presets, halfway, champions


def wide(bench: Bench, names: list[str]) -> None:
    print(
        "| side | episodes | trails, with presets | halfway | with built-in champions |\n|---|---|---|---|---|"
    )
    jobs = [(name, seed) for seed in bench.seeds for name in names]
    played = dict(zip(jobs, bench.each(lambda job: wide_run(bench, *job), jobs), strict=True))
    for name in names:
        kinds = zip(*(played[name, seed] for seed in bench.seeds), strict=True)
        counts = [f"{spread([trails(cases) for cases in runs], 0)} of {len(runs[0])}" for runs in kinds]
        print(f"| {name.replace('-', ' ')} | {WIDE[name.split('-')[0]][0]:,} | {' | '.join(counts)} |")


def worst_case(bench: Bench, world: str, side: str, run: str, league: str) -> float:
    """Of a run's champion, against the other side's pool in a league."""
    other = SIDES[1 - SIDES.index(side)]
    members = json.loads((bench.folder / league / "league.json").read_text())["members"]
    pool = ",".join(f"{league}/{member['policy']}" for member in members if member["side"] == other)
    words = ("compare", "--world", world, f"--{side}", run, f"--{other}", pool, "--episodes", 400)
    cells = bench.kept(f"pool-{run}-{side}", *words)["cells"]
    fitness = bench.call("list", world)[side]["fitness"]
    sign = -1 if fitness.startswith("-") else 1
    return float(min(sign * cell["metrics"][fitness.lstrip("-")]["mean"] for cell in cells))


def pools(bench: Bench) -> None:
    def runs(job: tuple[str, int]) -> dict[str, list[str]]:
        world, seed = job
        league = bench.league(world, seed, COMPARED_LEAGUE)
        keys = ("evolve.side=both", "evolve.training=hall-of-fame")
        hall = bench.evolve(f"hall-{world}", world, seed, COMPARED_LEAGUE, *keys)
        alone = {
            side: bench.evolve(f"one-{world}-{side}", world, seed, COMPARED_LEAGUE, f"evolve.side={side}")
            for side in SIDES
        }
        return {side: [league, hall, alone[side]] for side in SIDES}

    print("| side | league | hall of fame | one-sided |\n|---|---|---|---|")
    for world in ("swarm", "reef"):
        played = bench.each(runs, [(world, seed) for seed in bench.seeds])
        for side in SIDES:
            # Each meets the pool of the next seed's league.
            pairs = list(zip(played, played[1:] + played[:1], strict=True))
            worst = [
                [worst_case(bench, world, side, run, other[side][0]) for run in own[side]]
                for own, other in pairs
            ]
            print(
                f"| {world} {side} | {' | '.join(spread(column, 3) for column in zip(*worst, strict=True))} |"
            )


def catches(bench: Bench) -> None:
    prey = ("paper", "sneaker", "evolved-staged")

    def caught(seed: int) -> list[float]:
        run = bench.league("reef", seed, LONG_LEAGUE)
        cells = bench.call(
            "compare", "--like", run, "--predator", run, "--prey", ",".join(prey), "--episodes", 4000
        )
        return [cell["metrics"]["capture_rate"]["mean"] for cell in cells["cells"]]

    for name, rates in zip(prey, zip(*bench.each(caught, bench.seeds), strict=True), strict=True):
        print(f"{name}: {spread(rates)}")


def gap(bench: Bench) -> None:
    """Every policy meets exploiters with the same seeds and budget."""
    leagues = bench.each(lambda seed: bench.league("swarm", seed, COMPARED_LEAGUE), bench.seeds)

    def home(side: str) -> list[float]:
        policies = ["evolved-staged", *leagues, *(f"{run}/mixture-{side}.json" for run in leagues)]
        words = ("audit", *policies, "--world", "swarm", "--side", side, "--exploiters", 3, "--episodes", 400)
        return [
            abs(own["worst"]["mean"])
            for own in bench.kept(f"gap-{side}", *words, "--out", f"gap-{side}")["exploiters"]
        ]

    prey, predator = bench.each(home, SIDES)
    count = len(leagues)
    print("| policies | prey that get home | prey that get past the predator | gap |\n|---|---|---|---|")
    for name, part in (
        ("evolved-staged", slice(1)),
        ("champions", slice(1, 1 + count)),
        ("mixtures", slice(1 + count, -1)),
    ):
        gaps = [past - own for own, past in zip(prey[part], predator[part], strict=True)]
        print(f"| {name} | {spread(prey[part])} | {spread(predator[part])} | {spread(gaps)} |")


def main() -> None:
    names = [f"{world}-{side}" for world in WIDE for side in SIDES]
    tables = {"pools": pools, "catches": catches, "gap": gap}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("table", choices=["wide", *tables])
    parser.add_argument("--sides", nargs="+", choices=names, default=names)
    parser.add_argument("--replicates", type=int, default=3)
    parser.add_argument(
        "--jobs", type=int, default=cpu_count() or 1, help="runs at a time, each on one thread"
    )
    parser.add_argument("--program", type=Path, default=ROOT / "target/release/redqueen")
    parser.add_argument("--out", type=Path, default=ROOT / "runs/holding")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    bench = Bench(
        arguments.program.resolve(), arguments.out, range(1, arguments.replicates + 1), arguments.jobs
    )
    if arguments.table == "wide":
        wide(bench, arguments.sides)
    else:
        tables[arguments.table](bench)


if __name__ == "__main__":
    main()
