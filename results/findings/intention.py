"""What it is worth to know whom a predator has picked, when both prey evolve and the predators adapt."""

from .program import replicates
from .sides import FULL, Side
from .tables import spread, table

SEEDS = 40
# The evolved prey nearly outlast the usual 10,000, which could hide a difference.
LONG_EPISODE = 40_000


def worth(predator: Side) -> str:
    """Takes the savanna's predators."""
    program, evolved = predator.program, predator.median[FULL].policy
    prey = {}
    exploiters = []
    for senses in ("intention", "proximity"):
        flags = f"--set evolve.start={senses} --set evolve.against=chaser,{evolved}"
        prey[senses] = replicates(program.evolve("findings/intention", f"intention/{senses}", flags))
        for number, run in enumerate(prey[senses], 1):
            out = f"intention/exploiter-{senses}-{number}"
            exploiters.append(program.evolve("findings/exploiter", out, f"--set evolve.against={run}"))

    def lifespans(policy: str, predators: list[str], flags: str = "") -> list[float]:
        lineup = f"--world savanna --prey {policy} --predator {','.join(predators)}"
        played = program.study(f"compare {lineup} --episodes {SEEDS} {flags}")
        return [cell["metrics"]["lifespan"]["mean"] for cell in played["cells"]]

    def scores(policy: str) -> list[float]:
        long = lifespans(policy, ["chaser"], f"--set steps={LONG_EPISODE}")
        return [*lifespans(policy, ["chaser", evolved]), min(lifespans(policy, exploiters)), *long]

    def row(kind: str, senses: str, policies: list[str]) -> list[str]:
        return [kind, f"`{senses}`", *map(spread, zip(*map(scores, policies), strict=True))]

    rows = [
        *(row("the paper's", senses, [senses]) for senses in prey),
        row("built-in factors", "intention", ["evolved"]),
        row("built-in factors", "proximity", ["evolved-proximity"]),
        *(row("full", senses, runs) for senses, runs in prey.items()),
    ]
    columns = ["`chaser`", "the full predator", "the worst exploiter", f"`chaser`, {LONG_EPISODE:,} steps"]
    return table(["prey", "senses", *columns], rows)
