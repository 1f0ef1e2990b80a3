"""The single run that the project's README shows."""

import shutil

from .lab import Lab
from .program import RESULTS, ROOT

NAME = "savanna-prey"
REPLAY = "replay --world savanna --prey intention,champion.json --from 4000 --to 4520 --out replay.gif"


def make(lab: Lab) -> dict[str, str]:
    run = lab.program.evolve(ROOT / "experiments" / f"{NAME}.toml")
    folder = RESULTS / NAME
    folder.mkdir(exist_ok=True)
    lab.program.run("plot", run)
    for name in ("champion.json", "fitness.png"):
        shutil.copyfile(run / name, folder / name)
    (folder / "test.md").write_bytes(lab.program.run("resume", run, "--format=markdown").encode())
    lab.program.run(*REPLAY.split(), folder=folder)
    return {"replay": f"```\nredqueen {REPLAY}\n```\n"}
