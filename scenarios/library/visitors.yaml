format: 1
like: library/plants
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
  sowing: {value: 0, range: [0, 1], whole: true, ours: true, doc: "1 if farmers sow bare ground, which the paper's do not"}
  learning: {value: 0, range: [0, 1], whole: true, ours: true, doc: "1 if farmers learn where the weeds are and what is worth doing, as the paper proposes"}
  first_visit: {value: 90 day, range: [0 s, 100 year], doc: The day of the first visit}
  season: {value: 26 week, range: [1 day, 100 year], doc: How long the visits go on}

world: {duration: first_visit + season}

zones: # nothing steers by these; they show whether the middle is worn more than the side
  path: {box: [size, size / 10]}
  verge: {box: [size, size / 10], centre: [size / 2, size * 0.7]}

species:
  farmer:
    doc: Pulls up grass, flowers and young bushes, waters the wheat, and reaps what is ripe.
    body: {shape: person, size: 0.6 m}
    colour: "#b5482f"
    period: 4 s
    think_every: 4 s
    place: {line: [0, 0], to: [size, 0], heading: "uniform(20 deg, 160 deg)"}
    senses:
      weeds:
        see: [fescue, ryegrass, bent, campanula, bush]
        range: &sight 1.2 m * (0.3 + 0.7 * weather.daylight) * (1 - 0.3 * tiredness)
        angle: 200 deg
        where: if(other.is_bush, other.maturity < 0.5, other.maturity > overlooked and other.maturity < 0.98)
      crop: {see: wheat, range: 0.25 m}
      mates: {see: kin, range: 5 m, where: learning}
      weediness: # it expects the worst of ground that it has not seen
        {associate: "min(weeds.count, 10)", when: learning, cell: size / 8, start: 10, learns_in: 8 s, half_life: 4 h, copies: {from: mates, every: 1 min}}
      ripe: {see: wheat, range: *sight, angle: 200 deg, where: other.maturity > 0.6 and other.standing > 0.9}
    drives:
      tiredness: {rate: 1 / 4 h, range: [0, 1]}
      done: {doc: The good that its acts have done since it last thought., jump_to: 0, when: true}
      result: done
    learns:
      worth: # a habit that does less good than it expected loses weight
        {expect: "min(result, 1)", cues: {water: state.water, reap: state.reap}, when: learning, every: 4 s, start: 1}
    brain:
      start: idle
      personality: 0.2
      habits:
        idle: {steer: [{wander: 30 s, weight: 0.2}, {seek: weediness, normalise: true, weight: 0.2}]}
        pause: &pause {chance: [0.02, curve_i(tiredness)], lasts: 40 s, speed: 0}
        weed: &weed
          when: weeds.count
          chance: [curve_g(tiredness), "if(weeds.focus.is_bush, curve_h(weeds.focus.maturity), curve_d(weeds.focus.maturity))"]
          pose: graze
          steer: {seek: weeds, normalise: true, weight: weeds.distance / 4 s}
        sow: {when: sowing and crop.count < 16 and weeds.count < 10, chance: curve_g(tiredness), speed: 0}
        water: {chance: [0.3, curve_e(1 - soil.level), worth.water], speed: 0}
        reap: {when: ripe.count, chance: [0.3, curve_g(tiredness), worth.reap], pose: graze, steer: {cohere: ripe, weight: 1 / 4 s}}
    motion: {max_speed: 0.3 m/s, response: 0}
    acts:
      - {kill: [fescue, ryegrass, bent, campanula, bush], within: 2 cm, when: state.weed and not (target.is_bush and target.maturity > 0.5)}
      - {sow: wheat, seeds: 4, scatter: 0.25 m, rate: 0.25 /s, when: sowing and state.sow}
      - {water: soil, amount: 0.3, rate: 0.25 /s, when: state.water, then: {done: done + 1 - soil.level}}
      - {cut: wheat, within: 0.4 m, to: 0.3, rate: 0.25 /s, when: state.reap and target.maturity > 0.6 and target.standing > 0.9, then: {done: done + 1}}

  keeper:
    doc: Pulls up wheat, cuts grass and young bushes, and waters. It spares the campanula, which stands for the paper's daisy.
    body: {shape: person, size: 0.6 m}
    colour: "#2f6db5"
    period: 4 s
    think_every: 4 s
    place: {line: [0, 0], to: [size, 0], heading: "uniform(20 deg, 160 deg)"}
    senses:
      weeds: {see: wheat, range: *sight, angle: 200 deg, where: other.maturity > overlooked and other.maturity < 0.98}
      long: {see: &grasses [fescue, ryegrass, bent], range: 0.3 m, where: other.standing > 0.5}
      shrubs: {see: bush, range: *sight, angle: 200 deg, where: other.standing > 0.5 and other.maturity < 0.5}
    drives:
      tiredness: {rate: 1 / 4 h, range: [0, 1]}
    brain:
      start: idle
      personality: 0.2
      habits:
        idle: {steer: {wander: 30 s, weight: 0.2}}
        pause: *pause
        weed: {<<: *weed, chance: [curve_g(tiredness), curve_d(weeds.focus.maturity)]}
        mow: {when: long.count, chance: [curve_g(tiredness), curve_b(long.focus.maturity)], steer: {wander: 30 s, weight: 0.1}}
        prune:
          when: shrubs.count
          chance: [curve_g(tiredness), curve_h(shrubs.focus.maturity)]
          steer: {seek: shrubs, normalise: true, weight: shrubs.distance / 4 s}
        water: {chance: [0.3, curve_b(1 - soil.level)], speed: 0}
    motion: {max_speed: 0.3 m/s, response: 0}
    acts:
      - {kill: wheat, within: 2 cm, when: state.weed}
      - {cut: *grasses, within: 0.3 m, to: 0.2, rate: 0.75 /s, when: state.mow, prefer: target.standing}
      - {cut: bush, within: 0.3 m, to: 0.2, harm: 0.5, when: state.prune and target.standing > 0.5 and target.maturity < 0.5}
      - {water: soil, amount: 0.3, rate: 0.25 /s, when: state.water}

  cow:
    doc: Roams with the herd, treads on what grows in its way, and eats as it gets hungry.
    body: {shape: cow, size: 2.2 m}
    colour: "#7a5238"
    period: 4 s
    think_every: 4 s
    place: {ring: size / 3, heading: "uniform(0, 360 deg)"}
    senses:
      herd: {see: kin, range: 15 m}
    drives:
      hunger: {start: "uniform(0.6, 1)", rate: 1 / 20 min, range: [0, 1]}
    brain:
      start: walk
      personality: 0.2
      habits:
        walk: {}
        graze: {chance: curve_a(hunger), pose: graze, speed: 0}
    steer:
      priority:
        - {flee: herd, when: herd.distance < 3.2 m, normalise: true} # a body's length, and two strides
        - sum: [{wander: 60 s, weight: 0.1}, {cohere: herd, normalise: true, weight: 0.02}, {keep_inside: world, margin: 0.5 m, weight: 0.2}]
    motion: {max_speed: 0.1 m/s, response: 0}
    acts:
      - {trample: &all [fescue, ryegrass, bent, wheat, campanula, bush], within: 5 cm, when: state.walk and target.standing > 0.2}
      - {eat: *all, within: 1 m, rate: 0.25 /s, when: state.graze, prefer: target.standing - distance, then: {hunger: hunger - 0.02}}

timeline:
  - {at: &at first_visit + 8 h, every: 1 week, until: &until first_visit + season, visit: farmer, count: farmers, stay: 4 h}
  - {at: *at, every: 1 week, until: *until, visit: keeper, count: keepers, stay: 4 h}
  # Just after the plants' step, so that what is trodden is not credited with the morning's growth.
  - {at: first_visit + 12 h, every: 1 week, until: *until, visit: cow, count: cows, stay: 4 h}

measures:
  path_cover: {value: cover(path), doc: The cover on a strip across the middle.}
  verge_cover: {value: cover(verge), doc: The cover on a strip beside it.}
  sward:
    value: (total(fescue, standing * radius ^ 2) + total(ryegrass, standing * radius ^ 2) + total(bent, standing * radius ^ 2)) * pi / size ^ 2
    doc: The grasses' crown area for each square metre, times the share of their height that is standing.
