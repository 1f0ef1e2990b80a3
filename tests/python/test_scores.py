"""Spaces, and scoring in bulk."""

import pickle
import signal
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from support import OTHER, SHORT, csv_rows, every_side, program, set_flags

import redqueen


@every_side
def test_evaluate_gives_the_numbers_of_compare(world: str, side: str) -> None:
    space = redqueen.space(world, side)
    genomes = space.decode(np.random.default_rng(1).random((2, len(space))))
    for row, genome in enumerate(genomes):
        space.save(genome, f"{row}.json")
    players = [f"--{side}=0.json,1.json", f"--{OTHER[side]}=evolved"]
    program(
        "compare", "--world", world, *players, "--episodes=3", "--seed=7", "--raw=raw.csv", *set_flags(world)
    )
    raw = csv_rows(Path("raw.csv").read_text())

    sides: dict[str, Any] = {side: genomes, OTHER[side]: "evolved"}
    scores = redqueen.evaluate(world, **sides, episodes=3, seed=7, settings=SHORT[world])
    assert set(scores) == set(raw[0]) - {"prey", "predator", "episode", "conditions"}
    for metric, values in scores.items():
        assert_array_equal(values, np.reshape([float(row[metric] or "nan") for row in raw], (2, 3)))


def test_every_way_to_name_a_policy_plays_alike() -> None:
    champion = redqueen.policy("reef", "predator", "evolved")
    champion.save("paper")
    space = redqueen.space("reef", "predator", base=champion)
    genome = space.decode(space.encode())
    ways: list[Any] = [
        "evolved",
        Path("paper"),
        champion,
        champion.genes,
        genome,
        np.array(genome),
        list(genome),
    ]
    ways += ["evolved+evolved", {"base": champion}, *pickle.loads(pickle.dumps([champion, genome]))]
    scores = redqueen.evaluate("reef", predator=["paper", *ways], episodes=5, settings={"predators": 2})
    paper, *others = map(tuple, scores["agent_steps"])
    assert len(others) == len(ways) and len(set(others)) == 1 and paper != others[0]


def test_the_scale_of_a_space_runs_from_bound_to_bound() -> None:
    space = redqueen.space("savanna", "prey")
    assert_array_equal(space.decode([np.zeros(len(space)), np.ones(len(space))]), space.bounds.T)
    assert dict(zip(space.names, space.decode(space.encode()), strict=True)) == space.base.genes


def test_a_genome_keeps_the_senses_of_its_space() -> None:
    space = redqueen.space("savanna", "prey", base="unaware")
    genomes = space.decode([space.encode()] * 2)[1:]
    prey: list[Any] = ["unaware", genomes, np.vstack([genomes]), "intention"]
    named, kept, stacked, other = redqueen.evaluate("savanna", prey, episodes=2, settings=SHORT["savanna"])[
        "prey_distance"
    ]
    assert list(named) == list(kept) == list(stacked) != list(other)
    assert redqueen.space("savanna", "prey").policy(genomes.mean(axis=0)) == space.base
    assert type(genomes.max()) is np.float64
    with pytest.warns(UserWarning, match="its senses"):
        space.encode("intention")


def test_numbers_that_have_lost_their_space_are_refused_where_senses_differ() -> None:
    space, other = (redqueen.space("savanna", "prey", base=base) for base in ("proximity", "intention"))
    genome, foreign = space.decode(space.encode()), other.decode(other.encode())
    lost: list[Any] = [np.array(genome), genome.tolist(), np.stack([genome, foreign]), (genome + foreign) / 2]
    for plain in lost:
        with pytest.raises(ValueError, match=r"space\.genomes"):
            redqueen.evaluate("savanna", plain, episodes=1)
    with pytest.raises(ValueError, match="another space"):
        genome[:] = foreign
    assert_array_equal(space.encode(np.array(genome)), space.encode())


def test_weights_are_a_genome_too() -> None:
    silent = redqueen.space("pack", "predator", hidden=[3], memory=1, evolve_genes=True)
    trained = redqueen.space("pack", "predator", base="evolved-neural")
    assert silent.names[: len(silent.base.genes) + 1] == [*silent.base.genes, "weight_0"]
    assert trained.names[0] == "weight_0" and len(trained) == len(trained.base.weights)
    trained.save(trained.decode(trained.encode()), "copy.json")
    wolves: list[Any] = ["paper", silent.decode(silent.encode("paper")), "evolved-neural", "copy.json"]
    paper, uncorrected, built_in, copy = map(
        list, redqueen.evaluate("pack", None, wolves, episodes=3)["survival"]
    )
    assert paper == uncorrected != built_in == copy


def test_a_space_with_steering_begins_at_its_base_and_pushes_otherwise() -> None:
    def distances(weight: float) -> list[list[float]]:
        spaces = [redqueen.space("savanna", "prey", hidden=[], steering=on) for on in [False, True]]
        prey = [space.policy(np.full(len(space), weight)) for space in spaces]
        scores = redqueen.evaluate("savanna", prey, None, episodes=2, settings={"steps": 200})
        return list(map(list, scores["prey_distance"]))

    (plain, silent), (pushed, steered) = distances(0.0), distances(0.1)
    assert plain == silent != steered != pushed


def test_two_sides_with_several_policies_meet_row_by_row() -> None:
    rows = redqueen.evaluate("swarm", ["baseline", "jump"], ["center", "png"], episodes=9)["agent_steps"]
    assert_array_equal(rows[1:], redqueen.evaluate("swarm", "jump", "png", episodes=9)["agent_steps"])


def reef(**keywords: Any) -> object:
    return redqueen.evaluate("reef", **{"episodes": 1, **keywords})


SPACE = redqueen.space("reef", "predator")
GENES = len(SPACE)
FAULTS: list[tuple[Callable[[], object], type[Exception], str]] = [
    (lambda: redqueen.evaluate("reaf"), ValueError, "reef"),
    (lambda: redqueen.space("reef", "shark"), ValueError, "predator"),
    (lambda: reef(prey="papr"), ValueError, "prey: .*paper"),
    (lambda: redqueen.space("reef", "prey", base=SPACE.base), ValueError, "is for the predator"),
    (lambda: reef(settings={"prey": SPACE}), TypeError, "cannot be the value"),
    (lambda: reef(prey=3), TypeError, "the prey is 3"),
    (lambda: reef(prey=[]), ValueError, "no prey policy"),
    (lambda: reef(prey=SPACE.decode(SPACE.encode())), ValueError, "is for the predator"),
    (lambda: reef(prey=["paper"] * 2, predator=["paper"] * 3), ValueError, "2 prey and 3 predators"),
    (lambda: reef(predator=np.zeros((0, GENES))), ValueError, "no predator policy"),
    (lambda: reef(predator=np.zeros((2, 3))), ValueError, f"3 numbers; give {GENES}"),
    (lambda: reef(predator=np.zeros((1, 1, GENES))), ValueError, "shape"),
    (lambda: reef(predator=np.full(GENES, "1")), TypeError, "real numbers"),
    (lambda: reef(predator=np.full(GENES, np.nan)), ValueError, f"genome 0: `{SPACE.names[0]}`"),
    (lambda: reef(predator=SPACE.bounds[:, 1] + 1), ValueError, f"genome 0: `{SPACE.names[0]}`"),
    (lambda: reef(predator={"leed": 1}), ValueError, "lead"),
    (lambda: reef(predator={"lead": "1"}), TypeError, "give a number"),
    (lambda: reef(settings={"prey": -1}), ValueError, "settings: `prey`"),
    (lambda: reef(settings=["prey=1"]), TypeError, "give a dict"),
    (lambda: reef(episodes=0), ValueError, "`episodes`"),
    (lambda: reef(episodes=1.5), TypeError, "integer"),
    (lambda: reef(episodes=10**6, prey=["paper"] * 6), ValueError, "limit"),
    (lambda: reef(seed=-1), ValueError, "`seed`"),
    (lambda: reef(threads=0), ValueError, "`threads`"),
    (lambda: SPACE.decode(np.full(GENES, 1.5)), ValueError, "point 0"),
    (lambda: SPACE.decode([[0.5], [0.5, 0.5]]), ValueError, "differ in length"),
    (lambda: SPACE.encode("evolved-neurall"), ValueError, "evolved-neural"),
    (lambda: SPACE.policy(np.zeros((2, GENES)) + SPACE.bounds[:, 0]), ValueError, "give one"),
    (lambda: redqueen.space("reef", "prey", hidden=[10**6]), ValueError, "`hidden`"),
    (lambda: redqueen.space("reef", "prey", memory=1), ValueError, "`hidden`"),
    (lambda: redqueen.space("reef", "prey", hidden=[], steering=True), ValueError, "lets a network steer"),
    (lambda: redqueen.space("reef", "prey", base="evolved-neural", hidden=[2]), ValueError, "network"),
]


@pytest.mark.parametrize(("call", "kind", "words"), FAULTS)
def test_bad_input_raises_a_clear_error(
    call: Callable[[], object], kind: type[Exception], words: str
) -> None:
    with pytest.raises(kind, match=words):
        call()


def test_ctrl_c_stops_a_long_call_during_which_other_threads_run() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        redqueen.evaluate("savanna", episodes=1_000_000)
