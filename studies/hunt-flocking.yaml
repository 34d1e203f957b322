format: 1
title: Does flocking help the hunters, or the hunted?
doc: >-
  The paper's two-by-two experiment: prey flock or not, and predators flock or not. It gives its
  results as curves and in words, so the margins that its claims are judged by are ours.
source: Jonsson and Ljungberg, Flocking as a Hunting Mechanic (KTH, 2017)

scenario: hunt
design:
  grid:
    prey_flock: [0, 1]
    predators_flock: [0, 1]

# The paper's appendix A. Our generator differs, so they do not give its starting positions.
seeds:
  - -8795449841720950000
  - 8682522807148010
  - -488963061
  - 4915887297370740000
  - 861178936920257000
  - 766104113
  - 965935330
  - 187436842
  - 696054169
  - -915743478

burn_in: 1000 s # until the predators are released
stop_when: prey.count == 0

outcomes:
  kills: {events: kill, doc: How many of the 100 prey were killed.}
  burstiness:
    burstiness: kill
    doc: -1 for kills like clockwork, about 0 for kills at random, and towards 1 for bursts.
  half_life:
    time_until: prey.count <= prey_count / 2
    doc: Seconds from the release until half the prey were dead.

series:
  prey alive: prey.count

claims:
  - claim: Predators that flock kill fewer.
    published: They do not kill nearly as many (section 5.2)
    outcome: kills
    in: {predators_flock: 1}
    against: {predators_flock: 0}
    expect: lower

  - claim: Whether the prey flock makes no difference to the kills.
    published: Essentially the same (section 5.5)
    outcome: kills
    in: {prey_flock: 1}
    against: {prey_flock: 0}
    expect: same
    margin: 10 # a tenth of the prey

  - claim: Prey that flock die in bursts.
    published: In chunks, where lone prey die steadily (section 5.1)
    outcome: burstiness
    in: {prey_flock: 1}
    against: {prey_flock: 0}
    expect: higher

  - claim: The seed matters little.
    published: Results within a condition are very similar (section 5.3)
    outcome: kills
    statistic: relative_spread
    at_most: 25%
