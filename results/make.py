"""Makes everything in results/ from the files in experiments/.

The runs and the episodes are kept in runs/findings/, so it can be stopped at any time and started again.
Delete that folder after changing an experiment or a world.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from findings import (
    champions,
    front_page,
    gains,
    individuals,
    intention,
    ranges,
    savanna_networks,
    specialists,
    strangers,
    tables,
    tournament,
    traits,
)
from findings.lab import Lab
from findings.program import RESULTS, ROOT, Program

SECTIONS = (
    gains,
    savanna_networks,
    individuals,
    ranges,
    strangers,
    specialists,
    tournament,
    intention,
    traits,
    front_page,
)


def built_program() -> Path:
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    return ROOT / "target" / "release" / "redqueen"


def make(program: Program) -> None:
    lab = Lab(program)
    for grid in ("budgets", "questions", "traits"):
        lab.evolve(grid)
    champions.copy(lab)
    champions.score(lab)
    blocks: dict[str, str] = {}
    for section in SECTIONS:
        blocks |= section.make(lab)
    tables.fill(RESULTS / "README.md", blocks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", help="the redqueen to use [default: build it with cargo]")
    parser.add_argument("--threads", type=int, help="threads to simulate on [default: every core]")
    options = parser.parse_args()
    try:
        path = shutil.which(options.program or built_program())
        if path is None:
            parser.error(f"cannot run `{options.program or 'the build'}`; give redqueen's path as --program")
        make(Program(Path(path).resolve(), options.threads))
    except (subprocess.CalledProcessError, OSError) as failure:
        sys.exit(f"error: {failure}\n{getattr(failure, 'stderr', None) or ''}".strip())
    except KeyboardInterrupt:
        print("stopped; the same command goes on from here", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    main()
