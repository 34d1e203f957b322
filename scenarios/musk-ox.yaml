format: 1
title: Musk oxen and wolves
doc: >-
  An ox that sees a wolf takes fright, and its scent frightens the rest. Frightened calves crowd
  together. A frightened adult makes for the nearest calves, leaves its neighbours room, and turns its
  rump to them. No rule knows of a ring, or where the middle of the herd is.
source: The test that Ibanez et al. propose in section 6 of Don't you escape! I'll tell you my story

# Every value is ours, chosen on seeds 1001 to 1010.
params:
  fearful: {value: 1, range: [0, 1], whole: true, ours: true, doc: 1 if the oxen can feel fear}
  pheromones: {value: 1, range: [0, 1], whole: true, ours: true, doc: 1 if frightened oxen give off an alarm}
  ring: {value: 1, range: [0, 1], whole: true, ours: true, doc: 1 if frightened adults go to the calves; 0 if they run}
  adults: {value: 14, range: [0, 10000], whole: true, ours: true, doc: How many adults there are}
  calves: {value: 6, range: [0, 10000], whole: true, ours: true, doc: How many calves there are}
  wolves: {value: 5, range: [0, 1000], whole: true, ours: true, doc: How many wolves come}
  wolves_at: {value: 30 s, range: [0 s, 1 day], ours: true, button: Wolves!, doc: When they come}
  shoulder_room: {value: 1.7 m, range: [0.5, 5], ours: true, doc: How much room an adult wants beside it}
  calf_room: {value: 4 m, range: [0.5, 10], ours: true, doc: How much room it gives a calf}

# A wolf turns away within half a metre of the horns, so its strides must be shorter than that.
world: {size: 600 m, ground: tundra, step: 0.025 s, duration: 5 min, record_every: 1 s}

signals:
  alarm: {half_life: 10 s, period: 1 s, radius: 2 m, expansion: 3 m/s}

species:
  adult:
    body: {shape: musk_ox, size: 2.2 m, gauge: fear}
    colour: "#5a4332"
    count: adults
    place: {circle: 25 m, speed: 0}
    senses:
      herd: {see: adult, range: 40 m, nearest: 6}
      young: {see: calf, range: 40 m, nearest: 4}
      beside: {see: [adult, calf], range: 5 m}
      threat: &threat {see: wolf, range: 110 m, angle: 180 deg}
      nose: {smell: alarm}
    drives:
      fear: &fear {follow: "fearful * max(threat.count > 0, 0.6 * nose.count, fear * 0.5 ^ (dt / 10 s))", range: [0, 1]}
    exudes: &alarm {alarm: "pheromones * 4e-10 * max(fear - 0.6, 0)"}
    brain:
      start: graze
      hierarchy:
        keep_safe: {stimuli: fear}
        graze: {stimuli: 0.3, pose: graze, speed: 0.3 m/s, steer: [{wander: 20 s, weight: 0.3}, {cohere: herd, weight: 0.005}]}
        run: {from: {keep_safe: 0.8}, steer: [{flee: threat, aim: centre}, {cohere: herd, weight: 0.1}]}
        close_up: {from: {keep_safe: 1}, when: ring, steer: [{cohere: young}, {cohere: herd, weight: 0.1}]}
        stand_fast:
          from: {keep_safe: 1.2}
          when: ring and young.distance < 5 m
          speed: 1.5 m/s
          face: atan2(y - beside.centre.y, x - beside.centre.x)
          steer: [{cohere: young, normalise: true}, {separate: young, within: calf_room, weight: 2}]
    steer:
      - {separate: herd, within: 1.2 * shoulder_room, weight: 1.5}
      - {keep_inside: world, margin: 40 m, weight: 12}
    motion: {max_speed: 7 m/s, response: 0.3 s, max_turn: 180 deg/s}
    acts: {affect: wolf, within: 2.5 m, angle: 120 deg, rate: 3 /s, does: {daunted: 1}, event: butt}

  calf:
    body: {shape: musk_ox, size: 1.1 m}
    colour: "#b08c62"
    count: calves
    place: {circle: 20 m, speed: 0}
    senses:
      herd: {see: adult, range: 40 m, nearest: 6}
      others: {see: calf, range: 40 m, nearest: 6}
      threat: *threat
      nose: {smell: alarm}
    drives: {fear: *fear}
    exudes: *alarm
    brain:
      start: graze
      hierarchy:
        graze: {stimuli: 0.3, pose: graze, speed: 0.3 m/s, steer: [{wander: 20 s, weight: 0.3}, {cohere: herd, weight: 0.01}]}
        huddle: {stimuli: fear, steer: [{cohere: others}, {cohere: herd, weight: 0.3}]}
    steer: {separate: others, within: 1.2 m}
    motion: {max_speed: 5.5 m/s, response: 0.3 s}

  wolf:
    body: {shape: wolf, size: 1.5 m}
    colour: "#d5d8dc"
    place: {box: 20 m, centre: [130 m, 300 m]}
    senses:
      quarry: {see: calf, range: 600 m}
      pack: {see: kin, range: 4 m}
      horns: {see: adult, range: 5 m, where: "cos(other.heading - atan2(y - other.y, x - other.x)) > 0.4"}
    drives:
      daunted: {doc: It has been butted., half_life: 4 s, range: [0, 1]}
    steer:
      - {pursue: quarry, weight: 1 - 2.5 * daunted}
      - {flee: horns, weight: 1.3}
      - {separate: pack, weight: 4}
    motion: {max_speed: 8 m/s, response: 0.4 s}
    acts: {kill: calf, within: 1 m, rate: 0.5 /s, when: daunted < 0.3}

timeline:
  - {at: wolves_at, release: wolf, count: wolves}

# These read only positions and headings. "The middle" is the adults' mean position.
measures:
  horns_out:
    value: mean(adult, cos(heading - atan2(y - mean(adult, y), x - mean(adult, x))) > 0.7)
    doc: The share of the adults that face within 45 degrees of straight out from the middle.
  on_rim:
    value: mean(adult, abs(hypot(x - mean(adult, x), y - mean(adult, y)) / hypot(spread(adult, x), spread(adult, y)) - 1) < 0.25)
    doc: The share that are within a quarter of the adults' root-mean-square distance from it.
  calves_inside:
    value: mean(calf, hypot(x - mean(adult, x), y - mean(adult, y)) < 0.75 * hypot(spread(adult, x), spread(adult, y)))
    doc: The share of the calves that are further in.
  lopsidedness: {value: polarisation(adult), doc: 0 when the adults face every way alike.}
  gap: {value: "2 * pi * hypot(spread(adult, x), spread(adult, y)) / adult.count", doc: Metres of rim to each adult.}
