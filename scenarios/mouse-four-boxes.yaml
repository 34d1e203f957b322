format: 1
like: library/mouse-16
title: Four mice in four boxes
doc: >-
  Four boxes are alike, and so are the four mice. Each still goes its own way.
source: Agiriga, A Multiagent Based Simulation Framework for Mammalian Behaviour (2016)

world: {size: 248 cm}

arena:
  gates: [[110 cm, 3.5 cm], [236 cm, 3.5 cm], [110 cm, 129.5 cm], [236 cm, 129.5 cm]]
  obstructions:
    - {box: [248 cm, 4 cm]}
    - {box: [4 cm, 248 cm]}

species:
  mouse:
    count: 4
    senses:
      nest: {nest: state.creating_nest, apart: 0 cm} # they cannot meet, so a nest beyond the wall does not matter
