format: 1
title: When do the hunt paper's claims fail?
doc: >-
  The two-by-two experiment four times: with our values, with predators that flock by the prey's weights,
  with prey that do not align, and with short-sighted predators. A claim that begins with "Control" should fail.
source: Jonsson and Ljungberg, Flocking as a Hunting Mechanic (KTH, 2017)

scenario: hunt
design:
  conditions:
    ours 00: {prey_flock: 0, predators_flock: 0}
    ours 01: {prey_flock: 0, predators_flock: 1}
    ours 10: {prey_flock: 1, predators_flock: 0}
    ours 11: {prey_flock: 1, predators_flock: 1}
    equal 00: {prey_flock: 0, predators_flock: 0, predator_cohesion: 0.2, predator_alignment: 1}
    equal 01: {prey_flock: 0, predators_flock: 1, predator_cohesion: 0.2, predator_alignment: 1}
    equal 10: {prey_flock: 1, predators_flock: 0, predator_cohesion: 0.2, predator_alignment: 1}
    equal 11: {prey_flock: 1, predators_flock: 1, predator_cohesion: 0.2, predator_alignment: 1}
    unaligned 00: {prey_flock: 0, predators_flock: 0, prey_alignment: 0}
    unaligned 01: {prey_flock: 0, predators_flock: 1, prey_alignment: 0}
    unaligned 10: {prey_flock: 1, predators_flock: 0, prey_alignment: 0}
    unaligned 11: {prey_flock: 1, predators_flock: 1, prey_alignment: 0}
    short 00: {prey_flock: 0, predators_flock: 0, predator_sight: 40 m}
    short 01: {prey_flock: 0, predators_flock: 1, predator_sight: 40 m}
    short 10: {prey_flock: 1, predators_flock: 0, predator_sight: 40 m}
    short 11: {prey_flock: 1, predators_flock: 1, predator_sight: 40 m}
seed: 4001
replicates: 60
burn_in: 1000 s
stop_when: prey.count == 0

outcomes:
  kills: {events: kill}
  burstiness: {burstiness: kill}

series:
  prey alive: prey.count

claims:
  - &fewer
    claim: Predators that flock kill not nearly as many.
    outcome: kills
    in: {predators_flock: 1, <<: &ours {predator_cohesion: 3, prey_alignment: 1, predator_sight: 150 m}}
    against: {predators_flock: 0, <<: *ours}
    at_most: -10 # a tenth of the prey
  - <<: *fewer
    claim: "Control: with the prey's weights"
    in: {predators_flock: 1, predator_cohesion: 0.2}
    against: {predators_flock: 0, predator_cohesion: 0.2}

  - &same
    claim: Whether the prey flock makes no difference to the kills.
    outcome: kills
    in: {prey_flock: 1, <<: *ours}
    against: {prey_flock: 0, <<: *ours}
    statistic: ratio
    expect: same
    margin: 0.1
  - <<: *same
    claim: "Control: against predators that see 40 m"
    in: {prey_flock: 1, predator_sight: 40 m}
    against: {prey_flock: 0, predator_sight: 40 m}

  - &chunks
    claim: Prey that flock die in chunks.
    outcome: burstiness
    in: {prey_flock: 1, <<: *ours}
    against: {prey_flock: 0, <<: *ours}
    at_least: 0.1
  - <<: *chunks
    claim: "Control: with flocks that do not align"
    in: {prey_flock: 1, prey_alignment: 0}
    against: {prey_flock: 0, prey_alignment: 0}

  - &seed {claim: The seed matters little., outcome: kills, in: *ours, statistic: relative_spread, at_most: 25%}
  - {<<: *seed, claim: "Control: with predators that see 40 m", in: {predator_sight: 40 m}}
