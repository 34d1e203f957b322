format: 1
title: The hunt paper's open questions
doc: >-
  The paper ends by asking what teamwork, fear, time spent at a kill, limited endurance and differences
  between individuals would change. Each is switched on alone, with both sides flocking. The claims
  are the paper's guesses; the mechanisms and their sizes are ours.
source: Jonsson and Ljungberg, Flocking as a Hunting Mechanic (KTH, 2017), sections 5.7 and 6.1

scenario: hunt
design:
  conditions:
    as in the paper: {}
    one target: {teamwork: 1}
    pairs: {teamwork: 2}
    distinct targets: {teamwork: 3}
    lone predators: {predators_flock: 0}
    fear: {fear: 1}
    handling time: {handling_time: 30 s}
    endurance: {endurance: 60 s}
    variation: {variation: 0.1}
seed: 3001
replicates: 50
burn_in: 1000 s
stop_when: prey.count == 0

outcomes:
  kills: {events: kill}
  survivors_vigour: {final: "mean(prey, vigour)", doc: The survivors' speed as a share of the mean at the start.}

series:
  prey alive: prey.count

claims:
  - {claim: Flanking one target gives flocking predators more kills., outcome: kills, in: one target, against: as in the paper, expect: higher}
  - {claim: So do pairs that fork., outcome: kills, in: pairs, against: as in the paper, expect: higher}
  - {claim: So do distinct targets., outcome: kills, in: distinct targets, against: as in the paper, expect: higher}
  - {claim: With distinct targets they outdo lone predators., outcome: kills, in: distinct targets, against: lone predators, expect: higher}
  - {claim: Fear that spreads lowers the kills., outcome: kills, in: fear, against: as in the paper, expect: lower}
  - {claim: Time spent at a kill lowers the kills., outcome: kills, in: handling time, against: as in the paper, expect: lower}
  - {claim: Limited endurance lowers the kills., outcome: kills, in: endurance, against: as in the paper, expect: lower}
  - {claim: Where individuals differ the slow die first., outcome: survivors_vigour, in: variation, against: as in the paper, expect: higher}
