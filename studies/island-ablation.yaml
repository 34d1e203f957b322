format: 1
title: Which parts of the island's animals matter?
doc: >-
  The paper switches off one part of its model at a time, and runs each once. Each is judged within a factor of two of its kills.
  Then an ethologist predicts what two changes will do; the size of the change in speed is ours. So are the drought and the villagers.
source: >-
  Richards et al., Evaluating the Models and Behaviour of 3D Intelligent Virtual Animals in a
  Predator-Prey Relationship (AAMAS 2012)

scenario: island
set: {hunters: 0}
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
    slower prey: {prey_speed: 7.5 m/s}
    duller sight: {prey_speed: 9.5 m/s, predator_speed: 8 m/s, prey_sight: 15 m}
    drought: {drought_at: 0 s}
    villagers: {hunters: 6}
    alarm calls: {call_range: 40 m}
    slower and no flocking: {flocking: 0, prey_speed: 7.5 m/s}
    unaware and no sub-herds: {sub_herds: 0, prey_aware: 0}
seed: 7001
replicates: 30

outcomes:
  kills: {events: kill, doc: Yernt killed by tooru in 20 minutes.}
  left_early: {most: yernt.count, from: 239 s, to: 240 s, doc: Yernt alive after 4 minutes.}
  left_at_two: {most: yernt.count, from: 119 s, to: 120 s, doc: And after 2.}
  births: {events: birth, species: yernt}
  herd: {final: yernt.count, doc: Yernt alive at the end.}
  wiped_out: {final: yernt.count == 0, doc: 1 if none is.}
  success:
    final: events.catch / events.chase
    doc: The share of chases that end with the chaser killing. Every tooru that runs counts as a chase.

series:
  yernt: yernt.count
  kills: events.kill

claims:
  - {claim: The complete model has few kills., published: 13 (figure 6), outcome: kills, in: complete, at_least: 6.5, at_most: 26}
  - {claim: Births keep up the herd., published: Near its 80 (figure 6), outcome: herd, in: complete, at_least: 72}
  - {claim: Without flocking the kills are much the same., published: 12 (figure 7), outcome: kills, in: no flocking, at_least: 6, at_most: 24}
  - {claim: Prey that are unaware are wiped out., published: 80 (figure 8), outcome: kills, in: prey unaware, at_least: 40, at_most: 160}
  - {claim: None of them is left at the end of most runs., published: None, outcome: wiped_out, in: prey unaware, at_least: 0.5}
  - {claim: Nine tenths of them are gone in 4 minutes., published: All in under 2, outcome: left_early, in: prey unaware, at_most: 8}
  - {claim: They are gone in 2 minutes., published: All in under 2, outcome: left_at_two, in: prey unaware, at_most: 1}
  - {claim: Predators that are unaware catch nothing., published: 0 (figure 9), outcome: kills, in: predators unaware, at_most: 2}
  - {claim: With both unaware chance meetings kill some., published: 31 (figure 10), outcome: kills, in: both unaware, at_least: 15.5, at_most: 62}
  - {claim: Without sub-herds the kills are much the same., published: 16 (figure 11), outcome: kills, in: no sub-herds, at_least: 8, at_most: 32}
  - {claim: Without sub-herds predators do better., published: 16 against 13, outcome: kills, in: no sub-herds, against: complete, expect: higher}
  - {claim: Faster prey and slower predators lower the kills., published: Considerably fewer (5.2.2), outcome: kills, in: faster prey, against: complete, expect: lower}
  - {claim: Prey that see further than predators lower them again., published: Fewer (5.2.2), outcome: kills, in: and keener sight, against: faster prey, expect: lower}
  - {claim: "Control: slower prey raise the kills.", outcome: kills, in: slower prey, against: complete, expect: higher}
  - {claim: "Control: so do prey that see less far.", outcome: kills, in: duller sight, against: faster prey, expect: higher}
  - {claim: "Control: without flocking, slower prey suffer over twice the paper's kills.", outcome: kills, in: slower and no flocking, at_least: 24}
  - {claim: "Control: so do unaware prey without sub-herds.", outcome: kills, in: unaware and no sub-herds, at_least: 32}
  - {claim: A drought cuts the births., outcome: births, in: drought, against: complete, expect: lower}
  - {claim: The villagers thin the herd., outcome: herd, in: villagers, against: complete, expect: lower}
  - {claim: Alarm calls lower the kills., outcome: kills, in: alarm calls, against: complete, expect: lower}
