"""Makes everything in results/ from the files in experiments/, apart from the built-in champions.

It keeps its work in runs/findings/, so it can be stopped at any time and started again.
Delete that folder after changing an experiment or a world.
"""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path

from findings import figure, intention, questions, tables
from findings.program import RESULTS, ROOT, RUNS, Program
from findings.sides import SIZES, Side

REPLAYS = (
    "--world savanna --prey intention --predator chaser,evolved-rules --from 500 --to 2000 --out savanna-predator.png",
    "--world swarm --prey explode-evasive,evolved-rules,evolved-league --predator png --out swarm-prey.png",
)
ANIMATION = "--world savanna --prey intention,champion.json --from 4000 --to 4520 --out replay.gif"


def findings(program: Program) -> None:
    program.evolve("findings/one-side", "one-side")
    program.evolve("findings/leagues", "leagues")
    sides = [Side(program, world, side) for world in SIZES for side in ("prey", "predator")]
    figure.draw(sides, RESULTS / "leads.svg")
    for replay in REPLAYS:
        program.run(f"replay {replay}", folder=RESULTS)
    blocks = {
        "leads": questions.leads(sides),
        **{f"{side.world}-{side.side}": questions.rules(side) for side in sides if side.network_pays},
        "loopholes": questions.loopholes(sides),
        "intention": intention.worth(next(side for side in sides if str(side) == "savanna predator")),
        "shared": questions.shared_teams(sides),
        "traits": questions.traits(sides),
    }
    tables.fill(RESULTS / "README.md", blocks)


def front_page(program: Program) -> None:
    run, folder = program.evolve("savanna-prey", "savanna-prey"), RESULTS / "savanna-prey"
    for name in ("champion.json", "fitness.png"):
        shutil.copyfile(RUNS / run / name, folder / name)
    (folder / "test.md").write_bytes(program.run(f"resume {run} --format markdown").encode())
    program.run(f"replay {ANIMATION}", folder=folder)


def champion_scores(program: Program) -> None:
    """Plays each entry of scores.json again. A test compares the built-in champions with these."""
    file = RESULTS / "champions" / "scores.json"
    scores = json.loads(file.read_text("utf-8"))
    for score in scores:
        other = "predator" if score["side"] == "prey" else "prey"
        lineup = f"--world {score['world']} --{score['side']} {score['policy']} --{other} {score['against']}"
        seeds = f"--seed {score['seed']} --episodes {score['episodes']}"
        changes = (f"--set={key}={value}" for key, value in score["settings"].items())
        [cell] = json.loads(program.run(f"compare {lineup} {seeds} --format json", *changes))["cells"]
        listed = json.loads(program.run(f"list {score['world']} --format json"))
        score["results_version"] = listed["results_version"]
        score["agent_steps"] = cell["agent_steps"]
        score["means"] = {metric: estimate["mean"] for metric, estimate in cell["metrics"].items()}
    file.write_text(json.dumps(scores, indent=2) + "\n", "utf-8", newline="\n")


def built_program() -> Path:
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    return ROOT / "target" / "release" / "redqueen"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", help="the redqueen to use [default: build it with cargo]")
    parser.add_argument("--threads", type=int, help="threads to simulate on [default: every core]")
    options = parser.parse_args()
    try:
        path = shutil.which(options.program or built_program())
        if path is None:
            parser.error(f"cannot run `{options.program or 'the build'}`; give redqueen's path as --program")
        RUNS.mkdir(parents=True, exist_ok=True)
        for part in (champion_scores, front_page, findings):
            part(Program(Path(path).resolve(), options.threads))
    except (subprocess.CalledProcessError, OSError) as failure:
        sys.exit(f"error: {failure}")
    except KeyboardInterrupt:
        print("stopped; the same command goes on from here", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    main()
