format: 1
title: A bird or fish that flocks with its own kind
doc: >-
  Reynolds's three rules, with a little wandering and a turn away from the edges. Give it a `count`,
  and change whatever else you like.

species:
  boid:
    body: bird
    count: 100
    senses:
      flock: {see: kin, range: 10 m, angle: 300 deg, nearest: 7}
    steer:
      - {cohere: flock, weight: 0.2}
      - {align: flock, match_speed: true}
      - {separate: flock, within: 2 m, weight: 2}
      - {wander: 5 s, weight: 0.3}
      - {keep_inside: world, weight: 6}
    motion: {max_speed: 3 m/s, min_speed: 1.5 m/s, max_turn: 180 deg/s}

world: {step: 0.1 s}
