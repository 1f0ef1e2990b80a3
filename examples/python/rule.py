"""A hand-written rule with memory for the swarm's prey, beside the paper's policies on the same episodes.

A prey heads for the target. When a predator comes close, it picks the side that leads away, and remembers it: it
swerves that way for some steps, even if the predator crosses over or goes out of sight.

    python examples/python/rule.py
"""

import numpy as np

import redqueen

EPISODES = 1000
#: The constants of the rule were chosen on seed 1.
SEED = 2
#: The share of a swerve that is left one step later.
FADING = 0.5

# With `direct`, the actions steer alone.
env = redqueen.VectorEnv("swarm", "prey", EPISODES, against="png", direct=True, autoreset=False)
observations, _ = env.reset(seed=SEED)
# The arrays are filled in place, so these views stay up to date.
seen = dict(zip(env.observation_names, np.moveaxis(observations, -1, 0), strict=True))
actions = np.zeros(env.action_shape, np.float32)
push = dict(zip(env.action_names, np.moveaxis(actions, -1, 0), strict=True))

swerve = np.zeros((EPISODES, env.slots))
while not env.done.all():
    is_startled = (seen["close"] > 0.1) & (seen["close_ahead"] > 0) & (abs(swerve) < 0.3)
    swerve = np.where(is_startled, -np.sign(seen["close_left"]), FADING * swerve)
    push["ahead"][:] = 0.3 * seen["target_ahead"]
    push["left"][:] = 0.3 * seen["target_left"] + swerve
    env.step(actions)

print(f"The rule brings {env.metrics['success'].mean():.3f} of the prey home.")
for name in ["baseline", "evasive", "jump"]:
    theirs = redqueen.evaluate("swarm", name, "png", episodes=EPISODES, seed=SEED)["success"][0]
    lead = env.metrics["success"] - theirs
    margin = 1.96 * lead.std(ddof=1) / EPISODES**0.5
    print(f"`{name}` brings {theirs.mean():.3f}. The rule leads it by {lead.mean():+.3f} ± {margin:.3f}.")
