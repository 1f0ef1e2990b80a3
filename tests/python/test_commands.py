"""The commands as functions, the command itself, and the examples."""

import json
import re
import runpy
import signal
import threading
import time
from pathlib import Path

import pandas as pd
import pytest
from support import csv_rows, program

import redqueen

ROOT = Path(__file__).parents[2]
SMALL = """
world = "swarm"
[evolve]
side = "prey"
[search]
population = 6
episodes = 2
generations = 3
validation_episodes = 4
test_episodes = 6
"""


@pytest.fixture
def experiment() -> Path:
    Path("small.toml").write_text(SMALL)
    return Path("small.toml")


def test_compare_gives_what_the_command_prints() -> None:
    result = redqueen.compare(
        "swarm", ["baseline", "jump+evolved"], "png", episodes=5, settings={"obstacles": 2}
    )
    command = ["compare", "--world=swarm", "--prey=baseline,jump+evolved", "--predator=png"]
    command += ["--episodes=5", "--set=obstacles=2"]
    assert result == json.loads(program(*command, "--format=json"))
    assert str(result) == program(*command)
    rows, table = csv_rows(program(*command, "--format=csv")), pd.DataFrame(result.table)
    assert list(table.columns) == list(rows[0]) and table["mean"][0] == float(rows[0]["mean"])


def test_genomes_of_several_arrays_have_names_of_their_own_and_missing_numbers_are_none() -> None:
    space = redqueen.space("swarm", "prey")
    result = redqueen.compare(
        "swarm", [space.decode(space.encode(name)) for name in ("jump", "split")], episodes=1
    )
    assert {row["prey"] for row in result["cells"]} == {"genome 0", "genome 1"}
    assert result.table[0]["se"] is None and result.table[0]["p_holm"] is None


def test_a_name_stays_text_in_a_notebook() -> None:
    prey = redqueen.policy("swarm", "prey").named('"><script>alert(1)</script>')
    for shown in (redqueen.compare("swarm", prey, "png", episodes=2), redqueen.replay("swarm", prey)):
        assert "alert(1)" in shown._repr_html_() and "<script>" not in shown._repr_html_()


def test_invade_gives_what_the_command_prints() -> None:
    questions = {
        "--mutant=jump --counts=1,3": redqueen.invade("swarm", mutant="jump", counts=[3, 1], episodes=4),
        "--among=baseline,jump --beta=2": redqueen.invade(
            "swarm", among=["baseline", "jump"], beta=2, episodes=4
        ),
        "--vary=jump=0,1": redqueen.invade("swarm", vary={"jump": [0, 1]}, episodes=4),
    }
    for flags, result in questions.items():
        assert result == json.loads(
            program("invade", "--world=swarm", "--episodes=4", "--format=json", *flags.split())
        )


def test_a_run_that_is_resumed_has_the_bytes_of_the_commands(experiment: Path) -> None:
    program("evolve", experiment, "--out=whole", "--seed=4", "--set=obstacles=1")
    begun = redqueen.evolve(experiment, seed=4, generations=1, settings={"obstacles": 1})
    run = redqueen.resume(begun, generations=3)
    assert run.folder == Path("runs/small") and run["summary"]["generations"] == 3
    assert (run.folder / "generations.csv").read_bytes() == Path("whole/generations.csv").read_bytes()
    pd.testing.assert_frame_equal(pd.DataFrame(run["generations"]), pd.read_csv("whole/generations.csv"))
    assert redqueen.policy("swarm", "prey", run) == redqueen.policy("swarm", "prey", "whole")
    assert "<iframe" in (run._repr_html_() or "")


def test_a_grid_loads_with_its_cells_and_their_replicates(experiment: Path) -> None:
    grid = redqueen.evolve(experiment, "grid", vary={"obstacles": [0, 2]}, replicates=2, quiet=True)
    assert [(row["obstacles"], row["replicate"]) for row in grid["grid"]] == [(0, 1), (0, 2), (2, 1), (2, 2)]
    assert [len(run["generations"]) for cell in grid["cells"].values() for run in cell["replicates"]] == [
        3
    ] * 4


def test_the_programs_errors_are_raised(experiment: Path) -> None:
    with pytest.raises(ValueError, match="obstacles"):
        redqueen.evolve(experiment, settings={"obstacle": 1})
    assert not list(Path("runs").iterdir())
    with pytest.raises(FileNotFoundError, match="holds no run"):
        redqueen.load("runs")


def test_ctrl_c_saves_a_run(experiment: Path) -> None:
    def interrupt() -> None:
        while not Path("run/checkpoint.previous.json").exists():
            time.sleep(0.01)
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt, match="Stopped and saved"):
        redqueen.evolve(experiment, "run", generations=100_000)
    assert redqueen.load("run")["generations"]


def test_the_code_in_the_manual_runs() -> None:
    Path("swarm-prey.toml").write_text(SMALL)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    assert len(blocks) > 3
    Path("manual.py").write_text("\n".join(blocks))
    runpy.run_path("manual.py")


def test_pycma_beats_the_papers_predator() -> None:
    runpy.run_path(str(ROOT / "examples/python/cma_es.py"))
    lead = redqueen.compare("reef", "paper", ["paper", "cma.json"], seed=2)["differences"][0]
    assert lead["significant"] and lead["mean"] > 0


def test_the_hand_written_rule_beats_the_baseline(capsys: pytest.CaptureFixture[str]) -> None:
    runpy.run_path(str(ROOT / "examples/python/rule.py"))
    assert re.search(r"`baseline` brings .* leads it by \+0\.[1-9]", capsys.readouterr().out)
