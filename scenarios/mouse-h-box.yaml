format: 1
like: library/mouse-16
title: A mouse in the H-box
doc: >-
  Two blocks make two rooms and a passage. There are 12 waypoints.
source: Agiriga, A Multiagent Based Simulation Framework for Mammalian Behaviour (2016)

world: {duration: 1 h, record_every: 5 s}

# The drawing is ours. It fits the thesis's counts of obstructions and waypoints, and its table 7.12.
arena:
  gates: [[3.5 cm, 61 cm]]
  obstructions:
    - {box: [24 cm, 46 cm], corner: [49 cm, 0 cm]}
    - {box: [24 cm, 46 cm], corner: [49 cm, 76 cm]}

occupancy:
  time_spent: {of: mouse, grid: 10}
