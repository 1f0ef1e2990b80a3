"""Tunes the reef predator's genes with pycma, on redqueen's scores. It takes a few seconds.

pip install cma
python examples/python/cma_es.py
"""

import cma
import numpy as np

import redqueen

GENERATIONS = 30

space = redqueen.space("reef", "predator")
options = {"bounds": [0, 1], "popsize": 24, "seed": 1, "verbose": -9}
search = cma.CMAEvolutionStrategy(space.encode("paper"), 0.2, options)

for generation in range(GENERATIONS):
    points = search.ask()
    # New episodes in each generation, so that no genome is fitted to a few of them.
    scores = redqueen.evaluate(
        "reef", "paper", space.decode(np.array(points)), episodes=32, seed=100 + generation
    )
    # pycma minimises.
    search.tell(points, list(-scores["capture_rate"].mean(axis=1)))

# The mean of the search is a better guess than its luckiest genome.
space.save(space.decode(search.result.xfavorite), "cma.json")
print(
    redqueen.compare("reef", "paper", ["paper", "cma.json", "evolved"], episodes=1000, metric="capture_rate")
)
