format: 1
like: library/mouse-16
title: A mouse in a box
doc: >-
  One mouse enters by a gate in the south-east. Each corner has a nest box. Does it spend its time
  where a real mouse did, in 870 sightings on video?
source: Agiriga, A Multiagent Based Simulation Framework for Mammalian Behaviour (2016)

# The thesis says only that each corner had a nest box, and which corner the gate was nearest to.
params:
  nest_boxes: {value: true, doc: 0 takes the nest boxes away}
  side: {value: 12 cm, range: [8 cm, 30 cm], ours: true, doc: The inside width of a nest box}
  door: {value: 7 cm, range: [7 cm, 30 cm], ours: true, doc: The width of its door}
  gate: {value: 12.5 cm, range: [0 cm, 122 cm], ours: true, doc: How far north the gate is on the east wall}

arena:
  gates: [[118.5 cm, gate]]
  obstructions: # each nest box has a side, and a front with its door by the east or west wall
    - {box: [1 cm, side], corner: [side, 0 cm], when: nest_boxes}
    - {box: [1 cm, side], corner: [121 cm - side, 0 cm], when: nest_boxes}
    - {box: [1 cm, side], corner: [side, 122 cm - side], when: nest_boxes}
    - {box: [1 cm, side], corner: [121 cm - side, 122 cm - side], when: nest_boxes}
    - {box: [side + 1 cm - door, 1 cm], corner: [door, side], when: nest_boxes}
    - {box: [side + 1 cm - door, 1 cm], corner: [121 cm - side, side], when: nest_boxes}
    - {box: [side + 1 cm - door, 1 cm], corner: [door, 121 cm - side], when: nest_boxes}
    - {box: [side + 1 cm - door, 1 cm], corner: [121 cm - side, 121 cm - side], when: nest_boxes}

occupancy:
  video:
    doc: Sightings each second, beside the thesis's table 7.4.
    of: mouse
    grid: 5
    observed: [76, 11, 14, 40, 99,
      20, 11, 17, 16, 43,
      10, 27, 27, 27, 41,
      22, 12, 25, 18, 47,
      66, 30, 27, 42, 102]
  kinds:
    doc: The same on a 10 by 10 grid, beside table 7.2. A corner is a block of four cells, and a wall is the rest of the outer ring.
    of: mouse
    places:
      corner: min(abs(x - 61 cm), abs(y - 61 cm)) > 36.6 cm
      wall: min(abs(x - 61 cm), abs(y - 61 cm)) <= 36.6 cm and max(abs(x - 61 cm), abs(y - 61 cm)) > 48.8 cm
      open: min(abs(x - 61 cm), abs(y - 61 cm)) <= 36.6 cm and max(abs(x - 61 cm), abs(y - 61 cm)) <= 48.8 cm
    observed: [343, 209, 318]
