format: 1
like: library/mouse-16
title: A mouse in a box
doc: >-
  One mouse enters an empty box by a gate in the south-east. Does it spend its time where a real
  mouse did, in 870 sightings on video?
source: Agiriga, A Multiagent Based Simulation Framework for Mammalian Behaviour (2016)

arena:
  gates: [[118.5 cm, 12.5 cm]] # the thesis says only which corner it is nearest to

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
