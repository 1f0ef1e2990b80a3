"""What it is worth to know whom a predator has picked, when both prey evolve and the predators adapt."""

from .program import replicates
from .sides import FULL, Side
from .tables import spread, table

SEEDS = 40


def worth(predator: Side) -> str:
    """Takes the savanna's predators."""
    program, evolved = predator.program, predator.median[FULL].policy
    prey = {}
    exploiters = []
    for senses in ("intention", "proximity"):
        flags = f"--set evolve.start={senses} --set evolve.against=chaser,{evolved}"
        prey[senses] = replicates(program.evolve("findings/intention", f"intention/{senses}", flags))
        for number, run in enumerate(prey[senses], 1):
            flags = f"--set evolve.start={evolved} --set evolve.against={run}"
            exploiters.append(
                program.evolve("findings/exploiter", f"intention/exploiter-{senses}-{number}", flags)
            )

    def lifespans(policy: str) -> tuple[float, float, float]:
        predators = ",".join(["chaser", evolved, *exploiters])
        played = program.study(
            f"compare --world savanna --prey {policy} --predator {predators} --episodes {SEEDS}"
        )
        means = [cell["metrics"]["lifespan"]["mean"] for cell in played["cells"]]
        return means[0], means[1], min(means[2:])

    def row(kind: str, senses: str, policies: list[str]) -> list[str]:
        return [kind, f"`{senses}`", *map(spread, zip(*map(lifespans, policies), strict=True))]

    rows = [
        *(row("the paper's", senses, [senses]) for senses in prey),
        row("built-in factors", "intention", ["evolved"]),
        row("built-in factors", "proximity", ["evolved-proximity"]),
        *(row("full", senses, runs) for senses, runs in prey.items()),
    ]
    return table(["prey", "senses", "`chaser`", "the full predator", "the worst exploiter"], rows)
