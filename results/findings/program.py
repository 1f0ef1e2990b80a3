"""Calls redqueen, and keeps what it has played."""

import hashlib
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "results"
# Every command runs here, so runs are named by paths within it.
RUNS = ROOT / "runs" / "findings"


@dataclass(frozen=True)
class Program:
    path: Path
    threads: int | None = None

    def run(self, command: str, *words: object, folder: Path = RUNS) -> str:
        """What it prints. The `command` is split at spaces, and further `words` are not."""
        takes_threads = self.threads is not None and not command.startswith("list")
        threads = ["--threads", self.threads] if takes_threads else []
        arguments = [str(word) for word in (self.path, *command.split(), *words, *threads)]
        return subprocess.run(
            arguments, cwd=folder, check=True, stdout=subprocess.PIPE, encoding="utf-8"
        ).stdout

    def study(self, command: str) -> Any:
        """Its result as JSON. It is played only once."""
        file = RUNS / "studies" / f"{hashlib.sha256(command.encode()).hexdigest()}.json"
        if not file.exists():
            unfinished = file.with_suffix(".part")
            unfinished.parent.mkdir(exist_ok=True)
            unfinished.write_text(self.run(f"{command} --format json"), "utf-8")
            unfinished.replace(file)
        return json.loads(file.read_text("utf-8"))

    def evolve(self, experiment: str, out: str, flags: str = "") -> str:
        """Runs a file of experiments/ to its end, or goes on with it if it has begun."""
        if any((RUNS / out / name).exists() for name in ("experiment.toml", "grid.toml")):
            self.run(f"resume {out}")
        else:
            self.run(f"evolve --out {out} {flags}", ROOT / "experiments" / f"{experiment}.toml")
        return out


def replicates(cell: str) -> list[str]:
    """The runs in a grid's cell."""
    return sorted(f"{cell}/{run.name}" for run in (RUNS / cell).glob("replicate-*")) or [cell]
