format: 1
title: A herd and a hunter
doc: Grazers keep together and take fright. A hunter chases them until it has fed, and then rests.

# Numbers to play with. Change one for a single run with --set, as in: --set panic=0
params:
  herd_size: {value: 60, range: [0, 100000], whole: true, doc: How many grazers there are}
  panic: {value: 2, range: [0, 10], doc: How hard a frightened grazer runs}
  hunter_at: {value: 1 min, doc: When the hunter arrives}

world:
  size: [400 m, 300 m] # west to east, and south to north
  edges: wall # or torus, or open
  step: 0.2 s
  duration: 10 min

species:
  grazer:
    body: deer # how it is drawn in the lab
    count: herd_size
    place: {circle: 60 m} # round the middle of the world

    # Drawn once for each animal.
    traits:
      top_speed: normal(8 m/s, 0.8 m/s)

    # What it notices. `kin` is its own species.
    senses:
      herd: {see: kin, range: 40 m, nearest: 8}
      threat: {see: hunter, range: 30 m, angle: 300 deg}

    # How it feels. Fear jumps to 1 at the sight of a hunter, and then fades.
    drives:
      fear: {jump_to: 1, when: threat.count > 0, half_life: 5 s}

    # Where it wants to go. The rules are added up. A weight can be a formula.
    steer:
      - {cohere: herd, weight: 0.03 + 0.05 * fear}
      - {align: herd, match_speed: true, weight: 0.5}
      - {separate: herd, within: 5 m, weight: 2}
      - {evade: threat, weight: panic}
      - {wander: 20 s, weight: 0.4}
      - {keep_inside: world, margin: 40 m, weight: 3 + 20 * fear}

    # What its body allows. Inside { } or [ ], a formula with a comma in it needs quotes.
    motion: {max_speed: "lerp(1 m/s, top_speed, fear)", max_turn: 180 deg/s}

  hunter:
    body: wolf
    senses:
      quarry: {see: grazer, range: 120 m, angle: 220 deg}
    drives:
      hunger: {start: 1, rate: 1 / 60 s, range: [0, 1]}
    steer:
      - {pursue: quarry, when: hunger >= 1, weight: 2}
      - {wander: 15 s, weight: 0.5}
      - {keep_inside: world, margin: 40 m, weight: 3}
    motion: {max_speed: "if(hunger >= 1 and quarry.count > 0, 8.5 m/s, 1.5 m/s)", max_turn: 120 deg/s}
    acts:
      - {kill: grazer, within: 1.5 m, when: hunger >= 1, then: {hunger: 0}}

# What happens when.
timeline:
  - {at: hunter_at, release: hunter, count: 1, place: {point: [20 m, 20 m]}}

# What to record. Each is a column of measures.csv and a chart in the report.
measures:
  fear: mean(grazer, fear)
  herds: groups(grazer, 20 m)
  top_speed: mean(grazer, top_speed)
