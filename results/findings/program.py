"""Calls redqueen."""

import csv
import hashlib
import json
import re
import subprocess
from collections.abc import Mapping, Sequence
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


def write_json(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content, indent=2) + "\n", "utf-8", newline="\n")


def study_flags(episodes: int, settings: Settings) -> list[object]:
    changes = (f"--set={key}={value}" for key, value in sorted(settings.items()))
    return ["--episodes", episodes, "--seed", SEED, *changes]


def episodes_file(arguments: Sequence[object]) -> Path:
    words = [word for argument in arguments for word in re.split("[,+]", str(argument))]
    policies = [Path(word).read_text("utf-8") for word in words if word.endswith(".json")]
    return RUNS / "episodes" / f"{hashlib.sha256(' '.join(words + policies).encode()).hexdigest()}.csv"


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
            *study_flags(self.episodes, self.settings),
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

    def evolve(self, file: Path) -> Path:
        """The folder of the finished run or grid. One that is there already is taken up."""
        folder = RUNS / file.stem
        has_begun = (folder / "cells").exists() or (folder / "experiment.toml").exists()
        arguments = ("resume", folder) if has_begun else ("evolve", file, "--out", folder)
        command = [str(word) for word in (self.path, *arguments, *self.threads)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return folder

    def episodes(self, *arguments: object) -> list[dict[str, str]]:
        """The rows of a study's `--raw`. It is played again only if a policy's file has changed."""
        file = episodes_file(arguments)
        if not file.exists():
            self.simulate(*arguments, "--raw", file)
        return list(csv.DictReader(file.read_text("utf-8").splitlines()))

    def play(self, match: Match, metric: str) -> list[float]:
        """The metric in each episode."""
        return [float(row[metric]) for row in self.episodes("compare", *match.arguments())]
