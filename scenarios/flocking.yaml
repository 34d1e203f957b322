format: 1
title: Flocking
doc: >-
  Birds that cohere, separate and align gather into flocks. This is the rule of a public benchmark
  of agent-based simulators, except that all the birds are updated at once.
source: the flocking model of ABMFrameworksComparison

# Each of these can be changed for one run: --set birds=10000
params:
  birds: {value: 400, range: [0, 100000000], whole: true, doc: How many birds there are}
  size: {value: 150 m, range: [1 m, 1000 km], doc: The length of each side of the world}
  radius: {value: 15 m, range: [0 m, 1000 km], doc: How far a bird sees}

world:
  size: size
  edges: torus # a bird that leaves by one edge comes back by the other
  step: 1 s
  duration: 100 s

species:
  bird:
    body: bird
    count: birds
    place: # anywhere, since no shape is given
      velocity:
        - uniform(-1, 1)
        - uniform(-1, 1)
    senses:
      flock: {see: kin, range: radius}
    # With h the offsets to the N birds in sight, and u their velocities, these add
    # (0.03 sum(h) - 0.015 sum(h where |h| < 1) + 0.05 sum(u)) / max(N, 1) to the velocity.
    steer:
      - {cohere: flock, weight: 0.03}
      - {separate: flock, within: 1 m, push: offset, average: true, weight: 0.015}
      - {align: flock, weight: 0.05}
    motion: {speed: 1 m/s} # steering turns a bird, but never speeds or slows it

measures:
  polarisation:
    value: polarisation(bird)
    doc: 1 when all the birds fly one way, and near 0 when they fly every way.
  neighbours:
    value: mean(bird, flock.count)
    doc: How many others a bird sees.
  spacing:
    value: nearest_distance(bird)
    doc: Metres to the nearest other bird.
