format: 1
title: A mouse in an open field
doc: >-
  A mouse runs and stops in an empty box or a round arena, and is drawn to its wall. It may dart, linger,
  come out in bouts, keep a home corner and tire of the place. It is made to be fitted to your own
  tracks, with `ecotone fit`.

# All these values are ours, and are only a place to start. Those from `dart_share` on are off until they are set or fitted.
params:
  width: {value: 50 cm, range: [10 cm, 1 km], stands_for: arena_width, doc: The arena from west to east}
  depth: {value: 50 cm, range: [10 cm, 1 km], stands_for: arena_depth, doc: And from south to north}
  round: {value: 0, range: [0, 1], whole: true, stands_for: round_arena, doc: 1 for a round arena}
  mice: {value: 1, range: [1, 100000], whole: true, stands_for: animals, doc: How many there are; they ignore each other}

  run_speed: {value: 0.15 m/s, range: [0.001, 5], fit: [0.03, 0.35], ours: true, doc: Its median speed while it runs}
  speed_spread: {value: 0.4, range: [0, 1.5], fit: [0.15, 0.8], ours: true, doc: The standard deviation of the logarithm of that speed}
  speed_memory: {value: 0.7 s, range: [0.05, 60], ours: true, doc: How long it keeps to roughly one speed}
  run_time: {value: 4 s, range: [0.1, 600], fit: [0.4, 8], ours: true, doc: The mean length of a run}
  pause_time: {value: 2 s, range: [0.04, 600], fit: [0.3, 12], ours: true, doc: The mean length of a stop}
  corner_stay: {value: 2, range: [0.1, 50], fit: [0.7, 6], ours: true, doc: How many times longer it stops within a fifth of the arena from two walls}
  turning: {value: 50 deg, range: [0 deg, 360 deg], fit: [10 deg, 150 deg], ours: true, doc: The standard deviation of its random turn over a second}
  wall_pull: {value: 0.5 /s, range: [0, 10], fit: [0.1, 8], ours: true, doc: How quickly it turns to the nearest wall and then along it}
  wall_gap: {value: 3 cm, range: [1 mm, 10 m], fit: [5 mm, 25 cm], ours: true, doc: How far from the wall it likes to run}

  dart_share: {value: 0, range: [0, 1], fit: [0, 0.5], ours: true, doc: "The share of runs that are darts: twice as fast, and half as long"}
  linger_share: {value: 0, range: [0, 1], fit: [0, 1], ours: true, doc: "The share of a stop that it spends sniffing about, and not still"}
  linger_speed: {value: 2 cm/s, range: [1 mm/s, 1 m/s], fit: [5 mm/s, 6 cm/s], ours: true, doc: Its median speed then}
  bouts: {value: 0, range: [0, 3], fit: [0, 1.5], ours: true, doc: "The standard deviation of the logarithm of its readiness to run, which drifts"}
  bout_time: {value: 30 s, range: [1, 3600], ours: true, doc: How long that readiness lasts}
  home_stay: {value: 1, range: [0.1, 100], fit: [1, 8], ours: true, doc: "How many times longer it stops in its home corner, or its own stretch of a round wall"}
  habituation: {value: 0, range: [-5, 5], fit: [-1, 1.5], ours: true, doc: How far the logarithm of its readiness falls as it gets used to the place}
  habituation_time: {value: 3 min, range: [1 s, 1 day], ours: true, doc: How long about two thirds of that takes}
  individuality: {value: 0, range: [0, 2], fit: [0, 0.7], stands_for: individuality, ours: true, doc: "The standard deviation among mice of the logarithms of readiness and `wall_pull`, and twice that of speed"}
  jitter: {value: 0 mm, range: [0 mm, 1 km], fit: [0.05 mm, 3 mm], stands_for: tracker_jitter, ours: true, doc: The standard deviation of a tracker's error along each axis}

world: {size: [width, depth], step: 0.04 s, duration: 5 min, record_every: 1 s}

walls:
  - {along: [[0, 0], [width, depth]], round: true, when: round}

species:
  mouse:
    colour: "#8a7362"
    body: {shape: mouse}
    count: mice
    place: {point: [width / 2, depth / 2]}
    traits:
      boldness: individuality * normal(0, 1)
      vigour: exp(individuality / 2 * normal(0, 1))
      wariness: exp(individuality * normal(0, 1))
      home: {value: "(floor(uniform(0, 4)) + 0.5) * 90 deg", doc: The direction of its home from the middle.}
    drives:
      mood: # this and `pace` are Ornstein-Uhlenbeck processes, with a standard deviation of 1
        start: normal(0, 1)
        follow: mood * exp(-dt / bout_time) + sqrt(1 - exp(-2 * dt / bout_time)) * normal(0, 1)
      pace:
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
      at_home: (x / width - 0.5) * cos(home) + (y / depth - 0.5) * sin(home) > if(round, 0.35, 0.45)
      readiness:
        doc: The rate at which a stop ends.
        follow: >-
          exp(boldness + bouts * mood - habituation * (1 - exp(-time / habituation_time)))
          / pause_time / if(cornered, corner_stay, 1) / if(at_home, home_stay, 1)
    brain:
      start: run
      graph:
        run: {next: [{pause: happens((1 - linger_share) / run_time)}, {linger: happens(linger_share / run_time)}]}
        dart: {next: [{pause: happens(2 * (1 - linger_share) / run_time)}, {linger: happens(2 * linger_share / run_time)}]}
        pause:
          speed: 0
          next:
            - run: happens((1 - dart_share) * readiness)
            - dart: happens(dart_share * readiness)
            - linger: happens(linger_share / (1 s))
        linger:
          next:
            - run: happens((1 - dart_share) * readiness)
            - dart: happens(dart_share * readiness)
            - pause: happens((1 - linger_share) / (1 s))
    steer: # towards the wall when it is far; near it, the second term turns the mouse along it
      - seek: [x + cos(outward), y + sin(outward)]
        normalise: true
        weight: wall_pull * wariness * speed * (clamp(gap / wall_gap / 2 - 0.5, -1, 1) - 10 * exp(-gap / wall_gap / 2) * cos(heading - outward))
    motion:
      speed: if(state.linger, linger_speed, if(state.dart, 2, 1) * run_speed) * vigour * exp(speed_spread * pace)
      noise: if(state.linger, 2, 1) * turning

occupancy:
  floor: {of: mouse, grid: 10, every: 0.2 s}

measures:
  from_the_wall: {value: "mean(mouse, gap)", doc: How far it is from the nearest wall.}
