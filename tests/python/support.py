"""What the tests of the Python package share."""

import csv
import io
import subprocess
import sys

import pytest

#: Settings in which an episode is short, and agents still die, leave and are born.
SHORT: dict[str, dict[str, object]] = {
    "savanna": {"steps": 600, "mfi": 400, "predators": 9},
    "swarm": {"prey": 11, "obstacles": 3},
    "shoal": {"prey": 20, "predators": 3, "side": 800, "pace": 8, "steps": 8000},
    "reef": {"prey": 9, "predators": 2},
    "pack": {"prey": 9, "steps": 400},
}
OTHER = {"prey": "predator", "predator": "prey"}

every_side = pytest.mark.parametrize(("world", "side"), [(world, side) for world in SHORT for side in OTHER])


def program(*arguments: object) -> str:
    command = [sys.executable, "-m", "redqueen", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def set_flags(world: str) -> list[str]:
    return [f"--set={key}={value}" for key, value in SHORT[world].items()]


def csv_rows(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(text)))
