format: 1
title: Does a ring form, and does it protect the calves?
doc: The paper proposes this test and does not run it, so the claims and their margins are ours.
scenario: musk-ox
design:
  conditions:
    running: {ring: 0}
    ring: {}
    fearless: {fearful: 0}
    scentless: {pheromones: 0}
seed: 8101
replicates: 30
time: 2 min

outcomes:
  formed:
    doc: 1 if at some time four in five adults stood on the rim and faced out, evenly and closely, with every calf inside.
    most: &ring horns_out >= 0.8 and on_rim >= 0.8 and calves_inside == 1 and lopsidedness < 0.3 and gap < 3 m
    every: 1 s
  held: {mean: *ring, from: 1 min, every: 1 s, doc: The share of the siege for which they did.}
  survivors: {final: calf.count}

claims:
  - {claim: The ring forms in most runs, outcome: formed, in: ring, at_least: 0.5}
  - {claim: More calves survive with it, outcome: survivors, in: ring, against: running, expect: higher}
  - {claim: It does not form without fear, outcome: formed, in: fearless, at_most: 0.15}
  - {claim: It holds for longer with the scent, outcome: held, in: ring, against: scentless, expect: higher}
