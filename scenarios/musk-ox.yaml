format: 1
title: Musk oxen and wolves
doc: >-
  When wolves come, the adults close into a ring with their horns out, and the calves get inside. No
  ox is told its place: each keeps its distance from the middle and from its neighbours.
source: The test that Ibanez et al. propose in section 6 of Don't you escape! I'll tell you my story

# Every value is ours, chosen on seeds 1001 to 1010.
params:
  ring: {value: 1, range: [0, 1], whole: true, ours: true, doc: 1 if frightened adults stand their ground; 0 if the herd runs}
  adults: {value: 14, range: [0, 10000], whole: true, ours: true, doc: How many adults there are}
  calves: {value: 6, range: [0, 10000], whole: true, ours: true, doc: How many calves there are}
  wolves: {value: 5, range: [0, 1000], whole: true, ours: true, doc: How many wolves come}
  wolves_at: {value: 30 s, range: [0 s, 1 day], ours: true, button: Wolves!, doc: When they come}
  shoulder_room: {value: 1.7 m, range: [0.5, 5], ours: true, doc: How much of the ring each adult takes up}

# A wolf turns away within half a metre of the horns, so its strides must be shorter than that.
world: {size: 600 m, step: 0.025 s, duration: 5 min, record_every: 1 s}

species:
  adult:
    body: {shape: cow, size: 2.2 m, gauge: fear}
    colour: "#5a4332"
    count: adults
    place: {circle: 25 m, speed: 0}
    senses:
      herd: {see: adult, range: 150 m, self: true}
      neighbours: {see: adult, range: 4 m}
      threat: {see: wolf, range: 110 m}
    drives:
      fear: {jump_to: 1, when: threat.count, half_life: 10 s, range: [0, 1]}
      outward: atan2(y - herd.centre.y, x - herd.centre.x)
      off_centre: hypot(x - herd.centre.x, y - herd.centre.y)
      rim: herd.count * shoulder_room / 2 / pi
    brain:
      start: graze
      hierarchy:
        keep_safe: {stimuli: fear}
        graze: {stimuli: 0.3, pose: graze, speed: 0.3 m/s, steer: [{wander: 20 s, weight: 0.3}, {cohere: herd, weight: 0.005}]}
        run: {from: {keep_safe: 0.8}, steer: [{flee: threat, aim: centre}, {cohere: herd, weight: 0.1}]}
        close_up:
          from: {keep_safe: 1}
          when: ring
          steer: &to_the_rim {arrive: [herd.centre.x + rim * cos(outward), herd.centre.y + rim * sin(outward)], slow_within: 3 m}
        stand_fast: {from: {keep_safe: 1.2}, when: ring and abs(off_centre - rim) < 1.5 m, speed: 1.5 m/s, face: outward, steer: *to_the_rim}
    steer:
      - {separate: neighbours, within: 1.6 * shoulder_room, weight: 1.5}
      - {keep_inside: world, margin: 40 m, weight: 12}
    motion: {max_speed: 7 m/s, response: 0.3 s, max_turn: 180 deg/s}
    acts: {affect: wolf, within: 2.5 m, angle: 120 deg, rate: 3 /s, does: {daunted: 1}, event: butt}

  calf:
    body: {shape: cow, size: 1.1 m}
    colour: "#b08c62"
    count: calves
    place: {circle: 20 m, speed: 0}
    senses:
      herd: {see: adult, range: 150 m}
      others: {see: calf, range: 1.2 m}
      threat: {see: wolf, range: 110 m}
    drives:
      fear: {jump_to: 1, when: threat.count, half_life: 10 s, range: [0, 1]}
      off_centre: hypot(x - herd.centre.x, y - herd.centre.y)
    brain:
      start: graze
      hierarchy:
        graze: {stimuli: 0.3, pose: graze, speed: 0.3 m/s, steer: [{wander: 20 s, weight: 0.3}, {cohere: herd, weight: 0.01}]}
        huddle: {stimuli: fear, steer: {arrive: herd, aim: centre, slow_within: 4 m}}
    steer: {separate: others}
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

measures:
  horns_out: {value: "mean(adult, cos(heading - outward) > 0.7 and abs(off_centre - rim) < 1.5 m)", doc: The share of the adults that are on the rim and face out.}
  calves_inside: {value: "mean(calf, off_centre < adults * shoulder_room / 2 / pi - 1 m)", doc: The share of the calves that are within it.}
  lopsidedness: {value: polarisation(adult), doc: 0 when the adults face every way alike.}
