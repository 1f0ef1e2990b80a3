"""The tables of the README that set the sides' policies beside each other."""

from statistics import fmean
from typing import Any

from .sides import FACTORS, FULL, KINDS, LEAGUE, PAPER, Side, compared
from .tables import number, spread, table

# Beside the score in longer episodes: a metric that would show a loophole, and any setting to change.
CHECKS = {
    "savanna prey": ("lifespan", "remove_starved=on"),
    "savanna predator": ("lock_duration", ""),
    "swarm prey": ("duration", ""),
    "swarm predator": ("caught", ""),
    "reef prey": ("crossing_rate", ""),
    "pack prey": ("food_stored", ""),
    "pack predator": ("formation_error", ""),
}
TRAITS = {
    "savanna prey": ("distract", "split", "explode"),
    "swarm prey": ("split", "explode"),
    "shoal prey": ("altruism", "min_age"),
}


def leads(sides: list[Side]) -> str:
    rows = []
    for side in sides:
        trained, audited, exploited = ([number(score) for score in row] for row in side.measures().values())
        counts = [policy["counts"] for policy in side.audit()["policies"]]
        trailing = ["", *(f" (trails in {count['trails']})" if count["trails"] else "" for count in counts)]
        name = f"{side}, `{side.metric}`{' ↓' if side.sign < 0 else ''}"
        rows += [
            [name, "where it trained", f"{trained[0]} `{side.median[PAPER].policy}`", *trained[1:]],
            ["", f"audit, {sum(counts[0].values())} cases", *map(str.__add__, audited, trailing)],
            ["", "against exploiters", *exploited],
        ]
    return table(["side", "measure", *KINDS], rows)


def rules(side: Side) -> str:
    found = side.distil()
    sums: dict[str, list[str]] = {}
    for term in found["terms"]:
        factor = "" if term["term"] == "1" else f" * {term['term']}"
        sums.setdefault(term["action"], []).append(f"{term['weight']:g}{factor}")
    width = max(map(len, sums))
    lines = "".join(
        f"{action:{width}} = {' + '.join(terms).replace('+ -', '- ')}\n" for action, terms in sums.items()
    )
    own, network = (number(side.sign * found[key]["mean"]) for key in ("rules_fitness", "policy_fitness"))
    return f"```text\n{lines}# {side.metric} {own}, where the network has {network}\n```\n"


def loopholes(sides: list[Side]) -> str:
    def row(side: Side, metric: str, change: str) -> list[str]:
        policies = [side.median[kind].policy for kind in KINDS]
        played = compared(side.compare(policies, change), side.side, policies)
        check = f"`{metric}`" + (f" at `{change}`" if change else "")
        return [str(side), check, *(number(one.metrics[metric]) for one in played)]

    rows = []
    for side in sides:
        rows.append(row(side, side.metric, f"steps={2 * side.audit()['settings']['steps']}"))
        if str(side) in CHECKS:
            rows.append(row(side, *CHECKS[str(side)]))
    return table(["side", "check", *KINDS], rows)


def shared_teams(sides: list[Side]) -> str:
    def lead(side: Side, kind: str) -> str:
        # The reef's lone predator has no team to share.
        change = "predators=2" if str(side) == "reef predator" else ""
        members = side.compare([f"{side.median[PAPER].policy}+{side.median[kind].policy}"], change)["members"]
        found = [member["lead"] for member in members if member["lead"]]
        is_clear = all(one["ci95"][0] > 0 for one in found) or all(one["ci95"][1] < 0 for one in found)
        text = number(fmean(one["mean"] for one in found), "+")
        return text if is_clear else f"{text}, unclear"

    kinds = (FACTORS, FULL, LEAGUE)
    rows = ([side, f"`{side.outcome}`", *(lead(side, kind) for kind in kinds)] for side in sides)
    return table(["side", "an agent's own outcome", *kinds], rows)


def traits(sides: list[Side]) -> str:
    def genes(side: Side, run: str) -> dict[str, Any]:
        found = side.program.study(f"explain {run} --episodes {side.sizes.seeds // 2} --out explained/{run}")
        return {gene["gene"]: gene for gene in found["genes"]}

    rows = []
    for side in (side for side in sides if str(side) in TRAITS):
        runs = [genes(side, run.policy) for run in side.trained[FACTORS]]
        for name in TRAITS[str(side)]:
            # `explain` leaves out a gene that has not moved from zero.
            values = [run[name]["evolved"] if name in run else 0 for run in runs]
            lost = [run[name]["lost"]["mean"] if name in run else 0 for run in runs]
            rows.append([side, f"`{name}`", spread(values), spread(lost)])
    return table(["side", "gene", "evolved value", "fitness lost at zero"], rows)
