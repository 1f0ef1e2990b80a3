"""Calls redqueen, and keeps what was costly until one of its inputs changes."""

import csv
import hashlib
import json
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "results"
RUNS = ROOT / "runs" / "findings"

# Of every reported episode. No run plays the seeds of `compare`, whatever this is.
SEED = 1000

# A preset's name, or a policy file.
Policy = str | Path
Settings = Mapping[str, object]


def digest(*inputs: object) -> str:
    """A name for the inputs, in which a policy file counts by its content."""
    text = json.dumps(inputs, sort_keys=True, default=lambda path: json.loads(path.read_text("utf-8")))
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def write_json(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content, indent=2) + "\n", "utf-8", newline="\n")


@dataclass(frozen=True)
class Match:
    world: str
    prey: Policy
    predator: Policy
    settings: Settings
    episodes: int

    def arguments(self) -> list[object]:
        """For `redqueen compare`."""
        return [
            *("--world", self.world, "--prey", self.prey, "--predator", self.predator),
            *("--episodes", self.episodes, "--seed", SEED),
            *(f"--set={key}={value}" for key, value in sorted(self.settings.items())),
        ]


class Program:
    def __init__(self, path: Path, threads: int | None) -> None:
        self.path = path
        self.threads = [] if threads is None else ["--threads", threads]
        (RUNS / "episodes").mkdir(parents=True, exist_ok=True)
        listed = json.loads(self.run("list", "--format", "json"))["worlds"]
        self.worlds: dict[str, Any] = {world["name"]: world for world in listed}

    def run(self, *arguments: object, folder: Path = RUNS) -> str:
        command = [str(word) for word in (self.path, *arguments)]
        return subprocess.run(command, cwd=folder, check=True, capture_output=True, encoding="utf-8").stdout

    def simulate(self, *arguments: object, folder: Path = RUNS) -> str:
        return self.run(*arguments, *self.threads, folder=folder)

    def version(self, world: str) -> int:
        return int(self.worlds[world]["results_version"])

    def evolve(self, file: Path, name: str) -> Path:
        """The experiment's finished run. One that was made from other inputs is replaced."""
        folder, stamp = RUNS / name, RUNS / f"{name}.inputs"
        experiment = tomllib.loads(file.read_text("utf-8"))
        start = file.parent / experiment["evolve"]["start"]
        inputs = digest(experiment, self.version(experiment["world"]), start if start.is_file() else None)
        if folder.exists() and stamp.exists() and stamp.read_text() != inputs:
            shutil.rmtree(folder)
        stamp.write_text(inputs)
        print(file.relative_to(ROOT), file=sys.stderr)
        if (folder / "experiment.toml").exists():
            self.simulate("resume", folder)
        else:
            self.simulate("evolve", file, "--out", folder)
        return folder

    def play(self, match: Match, metric: str) -> list[float]:
        """The metric in each episode."""
        raw = RUNS / "episodes" / f"{digest(match.arguments(), self.version(match.world))}.csv"
        if not raw.exists():
            self.simulate("compare", *match.arguments(), "--raw", raw)
        with raw.open(encoding="utf-8", newline="") as rows:
            return [float(row[metric]) for row in csv.DictReader(rows)]
