"""The random behaviour graphs of the mice thesis, section 4.10, as a scenario.

Each state has from one to three edges in and out, and random weights for a rising, a falling and a
constant desire. The thesis gives no time-outs; ours are from 10 to 90 steps.
"""

from __future__ import annotations

import random


def random_graph(states: int, agents: int) -> dict[str, object]:
    chance = random.Random(states)
    edges = [{(state + 1) % states} for state in range(states)]  # a ring, so all are reachable
    for _ in range(2):
        for state, target in enumerate(chance.sample(range(states), states)):
            if chance.random() < 0.5:
                edges[state].add(target)
    graph = {
        f"s{state}": {
            "patience": chance.randint(10, 90),
            "then": [f"s{target}" for target in sorted(targets)],
            "weights": {desire: round(chance.random(), 3) for desire in ("up", "down", "steady")},
        }
        for state, targets in enumerate(edges)
    }
    # From one start, the agents would reach only a few dozen states within the benchmark.
    graph["begin"] = {"patience": 1, "then": list(graph)[:: states // 20]}
    agent = {
        "count": agents,
        "traits": {"steady": 0.1},
        "drives": {"up": {"start": 0.2, "rise": 500}, "down": {"start": 0.7, "fall": 500}},
        "brain": {"start": "begin", "graph": graph},
    }
    return {"species": {"agent": agent}}
