# 100,000 animals, as crowded as on the island. The tooru start among the yernt, since a walk from the
# resting ground would now take an hour, and a benchmark without hunting would flatter us.
like: 0.1.0/island
params: {prey_count: 84211, predator_count: 15789, size: 16222 m}
species:
  tooru:
    place: {zone: hunting_ground, speed: 0}
