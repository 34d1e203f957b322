format: 1
title: A mouse in an open field
doc: >-
  A mouse runs and pauses in an empty box or a round arena, and is drawn to its wall. It is made to be
  fitted to your own tracks, with `ecotone fit`.

# All these values are ours, and are only a place to start.
params:
  width: {value: 50 cm, range: [10 cm, 1 km], doc: The arena from west to east}
  depth: {value: 50 cm, range: [10 cm, 1 km], doc: And from south to north}
  round: {value: 0, range: [0, 1], whole: true, doc: 1 for a round arena}
  mice: {value: 1, range: [1, 100000], whole: true, doc: How many there are; they ignore each other}

  run_speed: {value: 0.15 m/s, range: [0.001, 5], ours: true, doc: Its median speed while it runs}
  speed_spread: {value: 0.4, range: [0, 1.5], ours: true, doc: The standard deviation of the logarithm of that speed}
  speed_memory: {value: 0.7 s, range: [0.05, 60], ours: true, doc: How long it keeps to roughly one speed}
  run_time: {value: 4 s, range: [0.1, 600], ours: true, doc: The mean length of a run}
  pause_time: {value: 2 s, range: [0.04, 600], ours: true, doc: The mean length of a pause}
  corner_stay: {value: 2, range: [0.1, 50], ours: true, doc: How many times longer it pauses within a fifth of the arena from two walls}
  turning: {value: 50 deg, range: [0 deg, 360 deg], ours: true, doc: The standard deviation of its random turn over a second}
  wall_pull: {value: 0.5 /s, range: [0, 10], ours: true, doc: How quickly it turns to the nearest wall and then along it}
  wall_gap: {value: 3 cm, range: [1 cm, 10 m], ours: true, doc: How far from the wall it likes to run}

world: {size: [width, depth], step: 0.04 s, duration: 5 min, record_every: 1 s}

walls:
  - {along: [[0, 0], [width, depth]], round: true, when: round}

species:
  mouse:
    colour: "#8a7362"
    body: {shape: mouse}
    count: mice
    place: {point: [width / 2, depth / 2]}
    drives:
      pace: # an Ornstein-Uhlenbeck process, with a standard deviation of 1
        start: normal(0, 1)
        follow: pace * exp(-dt / speed_memory) + sqrt(1 - exp(-2 * dt / speed_memory)) * normal(0, 1)
      outward:
        doc: The heading towards the nearest wall.
        follow: >-
          if(round, atan2(y - depth / 2, x - width / 2),
          if(min(x, width - x) < min(y, depth - y), if(x < width / 2, pi, 0), if(y < depth / 2, -pi / 2, pi / 2)))
      gap:
        doc: How far that is.
        start: min(width, depth) / 2
        follow: >-
          if(round, (0.5 - hypot(x / width - 0.5, y / depth - 0.5)) * min(width, depth),
          min(min(x, width - x), min(y, depth - y)))
      cornered: not round and min(abs(x / width - 0.5), abs(y / depth - 0.5)) > 0.3
    brain:
      start: run
      graph:
        run: {next: [{pause: happens(1 / run_time)}]}
        pause:
          speed: 0
          next:
            - run: happens(1 / pause_time / if(cornered, corner_stay, 1))
    steer: # towards the wall when it is far; near it, the second term turns the mouse along it
      - seek: [x + cos(outward), y + sin(outward)]
        normalise: true
        weight: wall_pull * speed * (clamp(gap / wall_gap / 2 - 0.5, -1, 1) - 10 * exp(-gap / wall_gap / 2) * cos(heading - outward))
    motion: {speed: run_speed * exp(speed_spread * pace), noise: turning}

occupancy:
  floor: {of: mouse, grid: 10, every: 0.2 s}

measures:
  from_the_wall: {value: "mean(mouse, gap)", doc: How far it is from the nearest wall.}
