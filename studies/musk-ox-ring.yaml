format: 1
title: Does the ring protect the calves?
scenario: musk-ox
design:
  conditions:
    running: {ring: 0}
    ring: {ring: 1}
seed: 8001
replicates: 30

outcomes:
  formed:
    doc: 1 if there was a time when four in five adults faced out from the rim, evenly, with every calf inside.
    most: horns_out >= 0.8 and lopsidedness < 0.3 and calves_inside == 1
    every: 1 s
  held: {mean: horns_out >= 0.8 and lopsidedness < 0.3, from: 1 min, every: 1 s, doc: The share of the siege for which it held.}
  survivors: {final: calf.count}

claims:
  - {claim: The ring forms, outcome: formed, in: ring, at_least: 0.8}
  - {claim: More calves survive with it, outcome: survivors, in: ring, against: running, expect: higher}
