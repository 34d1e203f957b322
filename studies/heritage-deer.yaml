format: 1
title: Does a tour startle the deer among the ruins?
doc: The paper puts its emotional deer in a Maya city, and gives no figures. The margins are ours.
source: Ibanez et al., Don't you escape! I'll tell you my story, sections 1 and 5

scenario: heritage
design:
  conditions:
    emotional: {}
    scentless: {pheromones: 0}
    fearless: {fearful: 0}
seed: 9201
replicates: 30
time: 10 min

outcomes:
  startled: {most: fleeing > 0, every: 1 s, doc: 1 if any deer fled.}
  warned: {final: warned}

claims:
  - {claim: A walker startles the deer in most tours, outcome: startled, in: emotional, at_least: 0.5}
  - {claim: Deer that have seen nobody run too, outcome: warned, in: emotional, against: scentless, expect: higher}
  - {claim: "Control: without fear, none runs", outcome: startled, in: fearless, at_most: 0.15}
