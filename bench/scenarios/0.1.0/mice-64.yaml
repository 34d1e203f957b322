format: 1
like: library/mouse-16
title: 64 mice in a hall
doc: >-
  Mice share a large box with four blocks in it. There is not room along the walls for all to nest.
source: Agiriga, A Multiagent Based Simulation Framework for Mammalian Behaviour (2016)

params:
  mice: {value: 64, range: [0, 1000000], whole: true, doc: How many mice there are}
  size: {value: 4 m, range: [1 m, 200 m], whole: true, ours: true, doc: The length of each side of the hall}

world: {size: size, duration: 300 s}

arena:
  obstructions:
    - {box: size / 10, centre: [0.3 * size, 0.3 * size]}
    - {box: size / 10, centre: [0.7 * size, 0.3 * size]}
    - {box: size / 10, centre: [0.3 * size, 0.7 * size]}
    - {box: size / 10, centre: [0.7 * size, 0.7 * size]}

species:
  mouse:
    count: mice
    traits: {dominance: "uniform(0.4, 1)"}

occupancy:
  time_spent: {of: mouse, grid: 20}

measures:
  nested: {value: "mean(mouse, nest.count)", doc: The share of the mice that have a nest.}
