"""The `flocking` rule in Mesa. Usage: mesa_flocking.py BIRDS SIZE RADIUS STEPS"""

from __future__ import annotations

import json
import sys
import time

import numpy as np
from mesa import Model
from mesa.experimental.continuous_space import ContinuousSpace, ContinuousSpaceAgent


class Bird(ContinuousSpaceAgent):
    def __init__(self, space: ContinuousSpace, model: Model, size: float) -> None:
        super().__init__(space, model)
        self.position = model.rng.uniform(0, size, 2)
        self.velocity = self.next_velocity = model.rng.uniform(-1, 1, 2)

    def steer(self, radius: float) -> None:
        others, distances = self.get_neighbors_in_radius(radius)
        velocity = self.velocity
        if others:
            offsets = self.space.calculate_difference_vector(self.position, agents=others)
            pull = 0.03 * offsets.sum(axis=0) - 0.015 * offsets[distances < 1].sum(axis=0)
            match = 0.05 * np.sum([other.velocity for other in others], axis=0)
            velocity = velocity + (pull + match) / len(others)
        self.next_velocity = velocity / np.linalg.norm(velocity)

    def fly(self) -> None:
        self.velocity = self.next_velocity
        self.position = self.position + self.velocity


def main() -> None:
    birds, size, radius, steps = (int(word) for word in sys.argv[1:])
    began = time.perf_counter()
    model = Model(seed=1)
    space = ContinuousSpace([[0, size]] * 2, torus=True, random=model.random, n_agents=birds)
    for _ in range(birds):
        Bird(space, model, size)
    for _ in range(steps):
        model.agents.do("steer", radius)
        model.agents.do("fly")
    print(json.dumps({"agent_steps": birds * steps, "seconds": time.perf_counter() - began}))


if __name__ == "__main__":
    main()
