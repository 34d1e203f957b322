format: 1
like: library/mouse-16
title: Four mice and four nest areas
doc: >-
  A cross makes four rooms that open on to each other. Does each mouse keep to its own?
source: Agiriga, A Multiagent Based Simulation Framework for Mammalian Behaviour (2016)

world: {size: 180 cm}

arena:
  gates: [[3.5 cm, 45 cm], [135 cm, 3.5 cm], [176.5 cm, 135 cm], [45 cm, 176.5 cm]]
  obstructions:
    - {box: [136 cm, 4 cm]}
    - {box: [4 cm, 136 cm]}

species:
  mouse:
    count: 4
    traits: {dominance: "uniform(0.4, 1)"}

occupancy:
  time_spent: {of: mouse, grid: 10}
