format: 1
title: Which parts of the island's animals matter?
doc: >-
  The paper switches off one part of its model at a time, and runs each once. Then an ethologist
  predicts what two changes will do. The margins, and the size of the change in speed, are ours.
source: >-
  Richards et al., Evaluating the Models and Behaviour of 3D Intelligent Virtual Animals in a
  Predator-Prey Relationship (AAMAS 2012)

scenario: island
design:
  conditions:
    complete: {}
    no flocking: {flocking: 0}
    prey unaware: {prey_aware: 0}
    predators unaware: {predators_aware: 0}
    both unaware: {prey_aware: 0, predators_aware: 0}
    no sub-herds: {sub_herds: 0}
    faster prey: {prey_speed: 9.5 m/s, predator_speed: 8 m/s}
    and keener sight: {prey_speed: 9.5 m/s, predator_speed: 8 m/s, prey_sight: 35 m, predator_sight: 20 m}
seed: 6001
replicates: 30

outcomes:
  kills: {events: kill, doc: Yernt killed in 20 minutes.}
  early_kills: {events: kill, to: 5 min, doc: Yernt killed in the first 5 minutes.}
  births: {events: birth, species: yernt}
  herd: {final: yernt.count, doc: Yernt alive at the end.}
  success:
    final: events.catch / events.chase
    doc: The share of chases that end with the chaser killing. Every tooru that runs counts as a chase.

series:
  yernt: yernt.count
  kills: events.kill

claims:
  - {claim: The complete model has few kills., published: 13 (figure 6), outcome: kills, in: complete, at_least: 8, at_most: 20}
  - {claim: Births keep up the herd., published: Near its 80 (figure 6), outcome: herd, in: complete, at_least: 76}
  - claim: Without flocking, kills are much the same.
    published: 12 (figure 7)
    outcome: kills
    in: no flocking
    against: complete
    statistic: ratio
    at_least: 0.5
    at_most: 2
  - claim: Prey that are unaware are slaughtered.
    published: All 80 in under 2 minutes (figure 8)
    outcome: early_kills
    in: prey unaware
    at_least: 60
  - {claim: Predators that are unaware catch nothing., published: 0 (figure 9), outcome: kills, in: predators unaware, at_most: 2}
  - claim: With both unaware, chance meetings kill some.
    published: 31 (figure 10)
    outcome: kills
    in: both unaware
    at_least: 15.5 # within a factor of two
    at_most: 62
  - claim: Without sub-herds, kills are much the same.
    published: 16 (figure 11)
    outcome: kills
    in: no sub-herds
    against: complete
    statistic: ratio
    at_least: 0.5
    at_most: 2
  - claim: Faster prey and slower predators lower the kills.
    published: Considerably fewer (section 5.2.2)
    outcome: kills
    in: faster prey
    against: complete
    expect: lower
  - claim: Prey that see further than predators lower them again.
    published: Fewer (section 5.2.2)
    outcome: kills
    in: and keener sight
    against: faster prey
    expect: lower
