format: 1
like: library/mouse-16
title: A mouse in a maze
doc: >-
  Six bricks make 36 waypoints and a tunnel. Once it has a nest, press the danger button.
source: Agiriga, A Multiagent Based Simulation Framework for Mammalian Behaviour (2016)

world: {duration: 3 h, record_every: 15 s}

# The drawing is ours. It fits the thesis's counts of obstructions and waypoints, and its table 7.14.
arena:
  gates: [[3.5 cm, 61 cm]]
  obstructions:
    - {box: [86 cm, 4 cm], corner: [18 cm, 83 cm]}
    - {box: [4 cm, 67 cm], corner: [44 cm, 37 cm]}
    - {box: [4 cm, 28 cm], corner: [84 cm, 55 cm]}
    - {box: [90 cm, 4 cm], corner: [14 cm, 33 cm]}
    - {box: [4 cm, 12 cm], corner: [58 cm, 50 cm]}
    - {box: [4 cm, 34 cm], corner: [20 cm, 16 cm]}

occupancy:
  time_spent: {of: mouse, grid: 10}
