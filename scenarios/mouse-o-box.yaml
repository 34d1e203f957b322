format: 1
like: library/mouse-16
title: A mouse in the O-box
doc: >-
  One block stands in the middle, so the mouse must leave the wall to find four of the 8 waypoints.
source: Agiriga, A Multiagent Based Simulation Framework for Mammalian Behaviour (2016)

world: {duration: 1 h, record_every: 5 s}

# The drawing is ours. It fits the thesis's counts of obstructions and waypoints, and its table 7.13.
arena:
  gates: [[3.5 cm, 61 cm]]
  obstructions:
    - {box: [50 cm, 50 cm], corner: [36 cm, 36 cm]}

occupancy:
  time_spent: {of: mouse, grid: 10}
