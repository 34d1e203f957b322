format: 1
like: plants
title: Visitors to a meadow
doc: >-
  A farmer, a lawn keeper and a cow, who come for four hours every week. Borrow one as
  `like: library/visitors#farmer`; it expects the plants of `library/plants`.

# The paper gives the visits, and the curves for weeding, cutting and watering. The rest is ours, chosen
# on seeds 1001 to 1003.
params:
  farmers: {value: 2, range: [0, 100], whole: true, doc: How many farmers come}
  keepers: {value: 0, range: [0, 100], whole: true, doc: How many lawn keepers come}
  cows: {value: 0, range: [0, 100], whole: true, ours: true, doc: How many cows come}
  overlooked: {value: 0.15, range: [0, 1], ours: true, doc: A weed is not noticed until this share of its life has passed}
  first_visit: {value: 90 day, range: [0 s, 100 year], doc: The day of the first visit}
  season: {value: 26 week, range: [1 day, 100 year], doc: How long the visits go on}

world: {duration: first_visit + season}

zones:
  path: {box: [size, size / 10]}
  verge: {box: [size, size / 10], centre: [size / 2, size * 0.7]}

species:
  farmer:
    doc: Pulls up all but wheat, sows the bare ground, waters it, and reaps what is ripe.
    body: {shape: person, size: 0.6 m}
    colour: "#b5482f"
    period: 4 s
    place: {line: [0, 0], to: [size, 0], heading: "uniform(20 deg, 160 deg)"}
    senses:
      weeds:
        see: [fescue, ryegrass, bent, campanula, bush]
        range: &sight 1.2 m * (0.3 + 0.7 * weather.daylight) * (1 - 0.3 * tiredness)
        angle: 200 deg
        where: other.maturity > overlooked and other.maturity < 0.98
      crop: {see: wheat, range: 0.25 m}
      ripe: {see: wheat, range: *sight, angle: 200 deg, where: other.maturity > 0.6 and other.standing > 0.9}
    drives:
      tiredness: {rate: 1 / 4 h, range: [0, 1]}
    brain:
      start: idle
      personality: 0.2
      habits:
        idle: &idle {steer: {wander: 30 s, weight: 0.2}}
        pause: &pause {chance: [0.02, curve_i(tiredness)], lasts: 40 s, speed: 0}
        weed: &weed
          when: weeds.count
          chance: [curve_g(tiredness), curve_d(weeds.focus.maturity)]
          pose: graze
          steer: {seek: weeds, normalise: true, weight: weeds.distance / dt}
        sow: {when: crop.count < 16 and weeds.count < 10, chance: curve_g(tiredness), speed: 0}
        water: &water {chance: [0.3, curve_e(1 - soil.level)], speed: 0}
        reap: {when: ripe.count, chance: [0.3, curve_g(tiredness)], pose: graze, steer: {cohere: ripe, weight: 1 / dt}}
    motion: {max_speed: 0.3 m/s, response: 0}
    acts:
      - {kill: [fescue, ryegrass, bent, campanula, bush], within: 2 cm, when: state.weed}
      - {sow: wheat, seeds: 4, scatter: 0.25 m, when: state.sow}
      - {water: soil, amount: 0.3, when: state.water}
      - {cut: wheat, within: 0.4 m, to: 0.3, when: state.reap and target.maturity > 0.6 and target.standing > 0.9}

  keeper:
    doc: Pulls up all but grass, and mows and waters that.
    body: {shape: person, size: 0.6 m}
    colour: "#2f6db5"
    period: 4 s
    place: {line: [0, 0], to: [size, 0], heading: "uniform(20 deg, 160 deg)"}
    senses:
      weeds: {see: [wheat, campanula, bush], range: *sight, angle: 200 deg, where: other.maturity > overlooked and other.maturity < 0.98}
    drives:
      tiredness: {rate: 1 / 4 h, range: [0, 1]}
    brain:
      start: idle
      personality: 0.2
      habits:
        idle: *idle
        pause: *pause
        weed: *weed
        mow: {chance: [0.8, curve_g(tiredness)], steer: {wander: 30 s, weight: 0.1}}
        water: {chance: [0.3, curve_b(0.7 - soil.level)], speed: 0}
    motion: {max_speed: 0.3 m/s, response: 0}
    acts:
      - {kill: [wheat, campanula, bush], within: 2 cm, when: state.weed}
      - &mow {cut: [fescue, ryegrass, bent], within: 0.3 m, to: 0.2, when: state.mow, prefer: target.standing}
      - *mow
      - *mow
      - {water: soil, amount: 0.3, when: state.water}

  cow:
    doc: Walks up and down the path, treading on what grows there, and eats as it gets hungry.
    body: {shape: cow, size: 2.2 m}
    colour: "#7a5238"
    period: 4 s
    place: {zone: path}
    drives:
      hunger: {start: "uniform(0.6, 1)", rate: 1 / 20 min, range: [0, 1]}
    brain:
      start: walk
      personality: 0.2
      habits:
        walk: {steer: [{wander: 60 s, weight: 0.15}, {keep_inside: {zone: path}, margin: 0.5 m, weight: 0.3}]}
        graze: {chance: curve_a(hunger), pose: graze, speed: 0}
    motion: {max_speed: 0.15 m/s, response: 0}
    acts:
      - {trample: &all [fescue, ryegrass, bent, wheat, campanula, bush], within: 0.3 m, when: state.walk}
      - {eat: *all, within: 1 m, when: state.graze, prefer: target.standing - distance, then: {hunger: hunger - 0.02}}

timeline:
  - {at: &at first_visit + 8 h, every: 1 week, until: &until first_visit + season, visit: farmer, count: farmers, stay: 4 h}
  - {at: *at, every: 1 week, until: *until, visit: keeper, count: keepers, stay: 4 h}
  - {at: *at, every: 1 week, until: *until, visit: cow, count: cows, stay: 4 h}

measures:
  path_cover: {value: cover(path), doc: The cover on the cows' path.}
  verge_cover: {value: cover(verge), doc: The cover on a strip beside it.}
