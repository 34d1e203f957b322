# 10,000 birds that start in one corner of a torus, however large that is.
like: flocking
params: {birds: 10000, size: 707 m, radius: 5 m}
species:
  bird:
    place:
      box: 707 m
      corner: [0, 0]
      velocity: ["uniform(-1, 1)", "uniform(-1, 1)"]
