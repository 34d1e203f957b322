format: 1
like: library/mouse-16
title: A mouse and a tunnel
doc: >-
  One block leaves a blind tunnel along the east wall. There are 6 waypoints. Where will it nest?
source: Agiriga, A Multiagent Based Simulation Framework for Mammalian Behaviour (2016)

world: {duration: 1 h, record_every: 5 s}

# The drawing is ours. It fits the thesis's counts of obstructions and waypoints, and its table 7.11.
arena:
  gates: [[3.5 cm, 61 cm]]
  obstructions:
    - {box: [42 cm, 61 cm], corner: [70 cm, 61 cm]}

occupancy:
  time_spent: {of: mouse, grid: 10}
