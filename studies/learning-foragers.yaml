format: 1
title: Do foragers learn the best time to leave?
doc: >-
  The marginal value theorem gives the stay at which the intake has fallen to that of a whole trip: 43.1 s when bushes are 20 s apart,
  68.8 s at 60 s, and 116.2 s at 240 s. The marks are 15% either side. Foragers that cannot learn keep their first guesses.

scenario: foragers
design:
  conditions:
    near: {travel_time: 20 s}
    middling: {travel_time: 60 s}
    far: {travel_time: 240 s}
    far_unlearning: {travel_time: 240 s, learning: 0}
seed: 6001
replicates: 40

outcomes:
  stay: {final: residence}

claims:
  - {claim: At 20 s they stay about 43.1 s, outcome: stay, in: near, at_least: 36.7, at_most: 49.6}
  - {claim: At 60 s they stay about 68.8 s, outcome: stay, in: middling, at_least: 58.5, at_most: 79.1}
  - {claim: At 240 s they stay about 116.2 s, outcome: stay, in: far, at_least: 98.8, at_most: 133.6}
  - {claim: Without learning they leave too soon, outcome: stay, in: far_unlearning, at_most: 98.8}
