format: 1
like: mouse-box
title: The thesis's five arenas in one
doc: What the studies `mouse-thesis` and `mouse-guarding` run. Each layout is that of the scenario of its name.

params:
  layout: {value: 0, range: [0, 4], whole: true, doc: "0 is the box, 1 the tunnel, 2 the O-box, 3 the H-box and 4 the maze"}
  enough: {value: 0, range: [0, 100], whole: true, doc: The study ends a run at this many waypoints; 0 is never}
  intruders: {value: 0, range: [0, 20], whole: true, doc: How many mice that never guard enter after two minutes}

world: {duration: "if(layout == 4, 3 h, if(layout, 1 h, 870 s))"}

arena:
  gates: [["if(layout, 3.5 cm, 118.5 cm)", "if(layout, 61 cm, gate)"]]
  obstructions:
    - {box: [1 cm, side], corner: [side, 0 cm], when: nest_boxes and not layout}
    - {box: [1 cm, side], corner: [121 cm - side, 0 cm], when: nest_boxes and not layout}
    - {box: [1 cm, side], corner: [side, 122 cm - side], when: nest_boxes and not layout}
    - {box: [1 cm, side], corner: [121 cm - side, 122 cm - side], when: nest_boxes and not layout}
    - {box: [side + 1 cm - door, 1 cm], corner: [door, side], when: nest_boxes and not layout}
    - {box: [side + 1 cm - door, 1 cm], corner: [121 cm - side, side], when: nest_boxes and not layout}
    - {box: [side + 1 cm - door, 1 cm], corner: [door, 121 cm - side], when: nest_boxes and not layout}
    - {box: [side + 1 cm - door, 1 cm], corner: [121 cm - side, 121 cm - side], when: nest_boxes and not layout}
    - {box: [42 cm, 61 cm], corner: [70 cm, 61 cm], when: layout == 1}
    - {box: [50 cm, 50 cm], corner: [36 cm, 36 cm], when: layout == 2}
    - {box: [24 cm, 46 cm], corner: [49 cm, 0 cm], when: layout == 3}
    - {box: [24 cm, 46 cm], corner: [49 cm, 76 cm], when: layout == 3}
    - {box: [86 cm, 4 cm], corner: [18 cm, 83 cm], when: layout == 4}
    - {box: [4 cm, 67 cm], corner: [44 cm, 37 cm], when: layout == 4}
    - {box: [4 cm, 28 cm], corner: [84 cm, 55 cm], when: layout == 4}
    - {box: [90 cm, 4 cm], corner: [14 cm, 33 cm], when: layout == 4}
    - {box: [4 cm, 12 cm], corner: [58 cm, 50 cm], when: layout == 4}
    - {box: [4 cm, 34 cm], corner: [20 cm, 16 cm], when: layout == 4}

species:
  mouse:
    drives:
      trespass: {rate: nest.foreign.count}

timeline:
  - at: 120 s
    release: mouse
    count: intruders
    place: {list: [{at: [3.5 cm, 61 cm], with: {territorial: 0}}]}

measures:
  complete: {value: "enough and mean(mouse, map.waypoints) >= enough", doc: Whether it has found enough waypoints.}
  trespass: {value: "mean(mouse, trespass, not territorial)", doc: Seconds that an intruder has spent near another's nest.}
  suitable:
    doc: Whether the nest is in a tunnel, or within two tiles of an inside corner, as read off the drawing. It is not for nest boxes.
    value: >-
      mean(mouse, nest.count and (min(abs(nest.x - 61 cm), abs(nest.y - 61 cm)) > 55 cm
      or layout == 1 and (nest.x > 112 cm and nest.y > 58 cm or nest.x > 64 cm and nest.y > 116 cm)
      or layout == 3 and abs(nest.x - 61 cm) < 18 cm and abs(nest.y - 61 cm) > 55 cm
      or layout == 4 and (abs(nest.x - 46 cm) < 8 cm and abs(nest.y - 85 cm) < 8 cm
      or abs(nest.x - 86 cm) < 8 cm and abs(nest.y - 80 cm) < 3 cm
      or abs(nest.x - 46 cm) < 8 cm and abs(nest.y - 40 cm) < 3 cm
      or abs(nest.x - 22 cm) < 8 cm and abs(nest.y - 35 cm) < 8 cm
      or abs(nest.x - 53 cm) < 5 cm and abs(nest.y - 56 cm) < 9 cm)), territorial)
