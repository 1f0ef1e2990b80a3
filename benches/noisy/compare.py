"""Sets `auto` beside fixed sizes and three published answers to noise, on standard functions at equal evaluations.

    pip install -r benches/noisy/requirements.txt
    python3 benches/noisy/compare.py

Every search starts at 3 in each gene, and sees the cost plus normal noise with a deviation of 1.
redqueen searches within [-5, 5]. The packages have no bounds, and a first step of 2.
The table gives the true cost of what it recommends, as the median over the seeds. The least cost is 0.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import cma
import cmaes
import nevergrad
import numpy as np
from numpy.typing import NDArray

Point = NDArray[np.float64]
START, STEP, NOISE = 3.0, 2.0, 1.0
# Of redqueen's evaluations, the validation curve, its level line and the choice of a champion take under this share.
OVERHEAD = 0.16

FUNCTIONS: dict[str, Callable[[Point], float]] = {
    "sphere": lambda x: float(x @ x),
    "ellipsoid": lambda x: float(np.logspace(0, 6, len(x)) @ x**2),
    "rosenbrock": lambda x: float(np.sum(100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2)),
}


class Problem:
    """A noisy function that counts its evaluations."""

    def __init__(self, function: str, genes: int, seed: int) -> None:
        self.function, self.genes, self.seed = function, genes, seed
        self.start = np.full(genes, START)
        self.evaluations = 0
        self.random = np.random.default_rng(seed)

    def __call__(self, x: Point) -> float:
        self.evaluations += 1
        return self.true_cost(x) + NOISE * self.random.normal()

    def true_cost(self, x: Point) -> float:
        return FUNCTIONS[self.function](x)


# Each search yields what it recommends at each of the budgets, which ascend.
Search = Callable[[Problem, list[int]], Iterator[Point]]


def noise_handler(problem: Problem, budgets: list[int]) -> Iterator[Point]:
    """pycma's NoiseHandler, driven as its `fmin` drives it, with no limit on the evaluations of one genome."""
    search = cma.CMAEvolutionStrategy(problem.start, STEP, {"seed": problem.seed, "verbose": -9})
    handler = cma.NoiseHandler(problem.genes, maxevals=[1, 1, budgets[-1] // 1000], aggregate=np.mean)
    for budget in budgets:
        while problem.evaluations < budget:
            points, costs = search.ask_and_eval(problem, evaluations=handler.evaluations, aggregation=np.mean)
            search.tell(points, costs)
            search.sigma *= handler(points, costs, problem, search.ask)
        yield np.array(search.mean)


def lr_adapt(problem: Problem, budgets: list[int]) -> Iterator[Point]:
    """The `cmaes` package with learning-rate adaptation."""
    search = cmaes.CMA(problem.start, STEP, seed=problem.seed, lr_adapt=True)
    for budget in budgets:
        while problem.evaluations < budget:
            points = [search.ask() for _ in range(search.population_size)]
            search.tell([(x, problem(x)) for x in points])
        yield np.array(search.mean)


def tbpsa(problem: Problem, budgets: list[int]) -> Iterator[Point]:
    """Nevergrad's test-based population size adaptation."""
    space = nevergrad.p.Array(init=problem.start).set_mutation(sigma=STEP)
    space.random_state = np.random.RandomState(problem.seed)
    search = nevergrad.optimizers.registry["TBPSA"](space, budget=budgets[-1])
    for budget in budgets:
        while problem.evaluations < budget:
            candidate = search.ask()
            search.tell(candidate, problem(candidate.value))
        yield np.array(search.provide_recommendation().value)


def redqueen(program: str, algorithm: str) -> Search:
    """One run, which is resumed from each budget to the next."""

    def search(problem: Problem, budgets: list[int]) -> Iterator[Point]:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "experiment.toml").write_text(
                f"world = 'functions{problem.genes}'\nseed = {problem.seed}\n"
                f"settings = {{ function = '{problem.function}', noise = {NOISE} }}\n"
                f"search = {{ algorithm = '{algorithm}', shortlist = 2, validation_episodes = 8, test_episodes = 2 }}\n"
            )
            command = ["evolve", "experiment.toml", "--out", "run"]
            for budget in budgets:
                rule = ["--set", f"search.max_episodes={int(budget * (1 - OVERHEAD))}", "--threads", "1"]
                subprocess.run([program, *command, *rule], cwd=folder, check=True, capture_output=True)
                command = ["resume", "run"]
                champion = json.loads(Path(folder, "run/champion.json").read_text())
                yield np.array(list(champion["genes"].values()))

    return search


def build() -> str:
    """The path of the program in main.rs."""
    command = ["cargo", "build", "--release", "--bench", "noisy", "--message-format", "json"]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, cwd=Path(__file__).parent).stdout
    built = (json.loads(line) for line in output.splitlines())
    return next(str(item["executable"]) for item in built if item.get("target", {}).get("name") == "noisy")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--budgets", type=int, nargs="+", default=[10**3, 10**4, 10**5, 10**6])
    parser.add_argument("--genes", type=int, nargs="+", choices=[10, 100], default=[10, 100])
    parser.add_argument("--functions", nargs="+", choices=list(FUNCTIONS), default=list(FUNCTIONS))
    parser.add_argument("--searches", nargs="+", help="only these [default: all]")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--program", help="a build of main.rs [default: build one]")
    options = parser.parse_args()
    program, budgets = options.program or build(), sorted(options.budgets)
    searches: dict[str, Search] = {name: redqueen(program, name) for name in ["auto", "cmaes", "ga"]}
    searches |= {"NoiseHandler": noise_handler, "lr_adapt": lr_adapt, "TBPSA": tbpsa}

    print("| function | genes | search |", *(f"{budget:,} |" for budget in budgets))
    print("|---" * (3 + len(budgets)) + "|")
    for function in options.functions:
        for genes in options.genes:
            for name in options.searches or searches:
                problems = [Problem(function, genes, seed) for seed in range(1, options.seeds + 1)]
                runs = [[one.true_cost(x) for x in searches[name](one, budgets)] for one in problems]
                medians = (statistics.median(costs) for costs in zip(*runs, strict=True))
                print(
                    f"| {function} | {genes} | {name} |", *(f"{cost:.2g} |" for cost in medians), flush=True
                )


if __name__ == "__main__":
    main()
