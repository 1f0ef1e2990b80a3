"""Evolving. The program does it in a process of its own, so a run has the same bytes as one from the command line."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from . import _core
from ._results import Run, load
from ._sides import Settings, assignments

#: By the program's exit status.
_ERRORS: dict[int, type[BaseException]] = {2: ValueError, 130: KeyboardInterrupt}


def evolve(
    experiment: str | os.PathLike[str],
    out: str | os.PathLike[str] | None = None,
    *,
    settings: Settings | None = None,
    vary: Settings | None = None,
    seed: int | None = None,
    replicates: int | None = None,
    generations: int | None = None,
    time: str | None = None,
    threads: int | None = None,
    quiet: bool = False,
) -> Run:
    """Runs an experiment file into the folder `out`, or into a new one in `runs`.

    `settings` is `--set`, so it also takes keys such as `search.population`. `vary` makes a grid from a list of values
    for each key. `time` is `--for`, such as "8h". Progress goes to standard error unless it is `quiet`.
    """
    flags = _flags(
        seed=seed, replicates=replicates, generations=generations, threads=threads, **{"for": time}
    )
    if isinstance(vary, Mapping):
        # Only text may spell several values, and a path may hold a comma.
        vary = {key: [value] if isinstance(value, os.PathLike) else value for key, value in vary.items()}
    flags += _changes("set", settings, "settings") + _changes("vary", vary, "vary")
    folder = _core.unused_path("runs", Path(experiment).stem) if out is None else _core.locate(out)
    try:
        _run(["evolve", f"--out={folder}", *flags, "--", os.fspath(experiment)], quiet)
    except ValueError:
        if out is None:
            with contextlib.suppress(OSError):
                folder.rmdir()
        raise
    return load(folder)


def resume(
    run: str | os.PathLike[str],
    *,
    settings: Settings | None = None,
    generations: int | None = None,
    time: str | None = None,
    threads: int | None = None,
    quiet: bool = False,
) -> Run:
    """Goes on with a run or a grid that was stopped, or extends a finished one. `settings` changes its stop rules."""
    flags = _flags(generations=generations, threads=threads, **{"for": time}) + _changes(
        "set", settings, "settings"
    )
    _run(["resume", *flags, "--", os.fspath(run)], quiet)
    return load(run)


def _flags(**values: object) -> list[str]:
    return [f"--{name}={value}" for name, value in values.items() if value is not None]


def _changes(flag: str, values: Settings | None, what: str) -> list[str]:
    return [f"--{flag}={key}={value}" for key, value in assignments(values, what)]


def _run(arguments: list[str], quiet: bool) -> None:
    # With -P, a folder called `redqueen` in the working one is not taken for the package.
    command = [sys.executable, "-P", "-m", "redqueen", *arguments]
    said: list[str] = []
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, encoding="utf-8"
    ) as program:
        assert program.stderr is not None
        try:
            for line in program.stderr:
                if said or line.startswith(("error: ", "Stopped")):
                    said.append(line)
                elif not quiet:
                    sys.stderr.write(line)
        except BaseException as interruption:
            # It saves its run, and says how to go on.
            program.terminate()
            interruption.add_note("".join([*said, program.stderr.read()]).strip())
            program.wait()
            raise
    if program.returncode != 0:
        message = (
            "".join(said).removeprefix("error: ").strip() or f"the program ended with {program.returncode}"
        )
        raise _ERRORS.get(program.returncode, OSError)(message)
