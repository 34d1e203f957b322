"""How does fear spread through a herd, with and without the alarm pheromone? Writes alarm.png.

It needs pandas and Matplotlib.
"""

import ecotone
import matplotlib.pyplot as plt
import pandas as pd

SEEDS = range(1, 11)
model = ecotone.load("deer")

rows = []
for pheromones in (0, 1):
    for seed in SEEDS:
        world = ecotone.World(
            model, seed=seed, set={"pheromones": pheromones, "predator_at": "10 s"}
        )
        for time in range(0, 121, 2):
            world.run(until=time)
            fear = float(world.read("deer", "fear").mean())
            rows.append({"pheromones": pheromones, "time": time, "fear": fear})
runs = pd.DataFrame(rows)

figure, axes = plt.subplots(layout="constrained")
for pheromones, label in enumerate(["sight alone", "sight and smell"]):
    herds = runs[runs.pheromones == pheromones].groupby("time").fear
    mean, margin = herds.mean(), 2.262 * herds.sem()  # Student's t, for ten seeds
    axes.plot(mean, label=label)
    axes.fill_between(mean.index, mean - margin, mean + margin, alpha=0.25)
    print(f"{label}: mean fear peaks at {mean.max():.2f}, after {mean.idxmax()} s")
axes.set(xlabel="Time (s)", ylabel="Mean fear, with a 95% interval")
axes.legend()
figure.savefig("alarm.png")
