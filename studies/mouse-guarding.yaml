format: 1
title: Does guarding keep an intruder from the nest?
doc: >-
  The thesis shows traces and gives no figure, so the margin is ours. The effect is small, and needs more
  seeds than `mouse-thesis` runs. The control should fail.
source: Agiriga, A Multiagent Based Simulation Framework for Mammalian Behaviour (2016), section 7.6.2
scenario: library/mouse-trials
set: {nest_boxes: 0, intruders: 1}
design:
  conditions:
    unguarded: {guard: 0}
    guarded: {guard: 1}
    forgetful: {guard: 1, memory: 1 s}
seed: 20001
replicates: 1000

outcomes:
  trespass: {final: trespass}

claims:
  - {claim: Guarding cuts an intruder's time near the nest by at least 2 s, outcome: trespass, in: guarded, against: unguarded, at_most: -2}
  - {claim: "Control: the same, when the intruder forgets the guard", outcome: trespass, in: forgetful, against: unguarded, at_most: -2}
