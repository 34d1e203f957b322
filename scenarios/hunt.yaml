format: 1
title: Flocking as a hunting mechanic
doc: >-
  A hundred prey have a thousand steps to settle. Then four slightly faster predators are released at
  the centre. Either side can flock or go alone: does flocking help the hunters, or the hunted?
source: Jonsson and Ljungberg, Flocking as a Hunting Mechanic (KTH, 2017)

# The paper counts in distance units and frames. Here they are metres and seconds.
# `ours: true` marks a value that the paper does not give.
params:
  prey_flock: {value: 1, range: [0, 1], whole: true, doc: 1 if the prey flock}
  predators_flock: {value: 1, range: [0, 1], whole: true, doc: 1 if the predators flock}
  prey_count: {value: 100, range: [0, 1000000], whole: true, doc: How many prey there are}
  predator_count: {value: 4, range: [0, 1000000], whole: true, doc: How many predators are released}
  size: {value: 2048 m, range: [100 m, 1000 km], doc: The length of each side of the world}
  release_at: {value: 1000 s, range: [0 s, 1 day], doc: When the predators are released}
  prey_speed: {value: 5 m/s, range: [0, 50], doc: How fast prey fly}
  predator_speed: {value: 6 m/s, range: [0, 50], doc: How fast predators fly}

  prey_sight: {value: 150 m, range: [0, 3000], ours: true, doc: How far prey see}
  predator_sight: {value: 250 m, range: [0, 3000], ours: true, doc: How far predators see}
  prey_turn: {value: 12 deg/s, range: [0 deg/s, 180 deg/s], ours: true, doc: How fast prey can turn}
  predator_turn: {value: 12 deg/s, range: [0 deg/s, 180 deg/s], ours: true, doc: How fast predators can turn}
  cohesion: {value: 0.3, range: [0, 10], ours: true, doc: The pull towards the middle of the flock}
  alignment: {value: 0.5, range: [0, 10], ours: true, doc: The pull into line with the flock}
  separation: {value: 0.8, range: [0, 10], ours: true, doc: The push from a flock mate that is too close}
  spacing: {value: 25 m, range: [0, 500], ours: true, doc: How close is too close}
  pursuit: {value: 1, range: [0, 10], ours: true, doc: The pull towards the nearest prey}
  evasion: {value: 2, range: [0, 10], ours: true, doc: The push from the nearest predator}
  edge_zone: {value: 200 m, range: [1, 1000], ours: true, doc: How far from an edge the push back begins}
  edge_push: {value: 4, range: [0, 50], ours: true, doc: The push back at the very edge}

world: {size: size, edges: wall, step: 1 s, duration: 5000 s}

species:
  prey:
    count: prey_count
    senses:
      flock: {see: kin, range: prey_sight, angle: 360 deg}
      danger: {see: predator, range: prey_sight, angle: 360 deg}
    # As in the paper, each rule is normalised and weighted, and their sum is added to the velocity.
    steer:
      - when: prey_flock
        sum: &flocking # the predators use these three again
          - {cohere: flock, normalise: true, weight: cohesion}
          - {align: flock, normalise: true, weight: alignment}
          - {separate: flock, within: spacing, normalise: true, weight: separation}
      - {evade: danger, foresight: 10 s, normalise: true, weight: evasion} # the foresight is ours
      - {keep_inside: world, margin: edge_zone, weight: edge_push}
    motion: {speed: prey_speed, max_turn: prey_turn}

  predator:
    place: {ring: 20 m} # evenly round the centre, facing outwards; the radius is ours
    senses:
      flock: {see: kin, range: predator_sight, angle: 140 deg}
      quarry: {see: prey, range: predator_sight, angle: 140 deg}
    steer:
      - {when: predators_flock, sum: *flocking}
      - {pursue: quarry, foresight: 10 s, normalise: true, weight: pursuit}
      - {keep_inside: world, margin: edge_zone, weight: edge_push}
    motion: {speed: predator_speed, max_turn: predator_turn}
    acts:
      # At most one a step, and only one that it sees and would reach in its next step.
      - {kill: prey, within: predator_speed * dt, angle: 140 deg}

timeline:
  - {at: release_at, release: predator, count: predator_count}

measures:
  prey_groups:
    value: groups(prey, 100 m)
    doc: How many separate flocks and lone prey there are.
  prey_polarisation:
    value: polarisation(prey)
    doc: 1 when all the prey fly one way.
  predator_spacing:
    value: nearest_distance(predator)
    doc: Metres from a predator to the nearest other.
