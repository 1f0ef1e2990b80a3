"""Question 1: the best paper policy, the evolved factors and the evolved network."""

from .lab import EPISODES, SIDES, Lab
from .tables import code, table


def make(lab: Lab) -> dict[str, str]:
    levels, leads, budgets = [], [], []
    for world, side in SIDES:
        factors, networks = lab.cell(f"{world}-{side}"), lab.cell(f"{world}-{side}-neural")
        trial = factors.trial
        name, paper = lab.best_paper(trial)
        tuned, neural = lab.score(trial, factors.champions), lab.score(trial, networks.champions)
        start, best = lab.score(trial, [factors.median]), lab.score(trial, [networks.median])

        who = f"{world} {side}"
        metric = code(trial.metric) + (" ↓" if trial.less_is_better else "")
        levels.append([who, metric, f"{paper} {code(name)}", tuned, neural])
        pairs = [(tuned, paper), (neural, paper), (neural, start)]
        leads.append([who, *(trial.lead(*pair).signed() for pair in pairs)])
        episodes = [f"{cell.training_episodes:,}" for cell in (factors, networks)]
        seeds = "{}; {}".format(*EPISODES[world])
        budgets.append([who, code(*trial.against), *episodes, seeds, start, best])
    return {
        "levels": table(
            ["side", "metric", "best paper policy", "evolved factors", "evolved network"], levels
        ),
        "leads": table(["side", "factors over paper", "network over paper", "network over its start"], leads),
        "budgets": table(
            ["side", "against", "episodes: factors", "network", "seeds", "`evolved`", "`evolved-neural`"],
            budgets,
        ),
    }
