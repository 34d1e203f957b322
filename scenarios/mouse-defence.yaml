format: 1
like: library/mouse-16
title: A mouse defends its nest
doc: >-
  The owner has two minutes to find a nest. Then an intruder enters, which never guards. Does `guard` keep it away?
source: Agiriga, A Multiagent Based Simulation Framework for Mammalian Behaviour (2016)

params:
  intruders: {value: 1, range: [0, 20], whole: true, doc: How many intruders enter}

arena:
  gates: [[110 cm, 3.5 cm]]

species:
  mouse:
    drives:
      trespass: {doc: Seconds spent within 60 cm of another's nest., rate: nest.foreign.count}

timeline:
  - at: 120 s
    release: mouse
    count: intruders
    place: {list: [{at: [3.5 cm, 61 cm], with: {territorial: 0}}]}

measures:
  trespass: {value: "mean(mouse, trespass, not territorial)", doc: Seconds that an intruder has spent near another's nest.}
