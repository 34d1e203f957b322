"""Steps a flock from Python, reading every position at each step, and prints what run.json would.

Usage: from_python.py STEPS NAME=VALUE...
"""

import json
import sys
import time

import ecotone

steps = int(sys.argv[1])
model = ecotone.load("flocking")
began = time.perf_counter()
world = ecotone.World(model, set=dict(word.split("=") for word in sys.argv[2:]))
for _ in range(steps):
    world.step()
    x, y = world.read("bird", "x"), world.read("bird", "y")
print(json.dumps({"seconds": time.perf_counter() - began, "agent_steps": steps * len(x)}))
