format: 1
title: A wolf that hunts with its pack
doc: >-
  The pack shares one quarry, spreads round it, and rests when it is winded or fed. Borrow it as
  `like: library/wolf`; it expects a species `deer`.

params:
  lethal: {value: 1, range: [0, 1], whole: true, ours: true, doc: 0 for wolves that hunt as ever but let each catch go}
  catching: {value: 0.3 /s, range: [0, 10], ours: true, doc: How often a wolf brings down a deer that is in reach}
  digestion: {value: 30 min, range: [1 min, 30 day], ours: true, doc: How long a pack takes to grow hungry again}

world: {size: 200 m, step: 0.2 s, duration: 10 min}

species:
  rock: {body: {shape: rock, size: 3 m, solid: true}, count: 12, active: false}
  deer: {body: deer, count: 20, motion: {speed: 1 m/s, noise: 20 deg}}
  wolf:
    doc: It stalks and then charges with its pack, and one catch feeds them all.
    body: {shape: wolf, size: 1.5 m, gauge: hunger}
    colour: "#4b5361"
    count: 4
    place: {circle: 5 m, speed: 0}
    senses:
      quarry: {see: deer, range: 70 m, through: true}
      pack: {see: kin, range: 200 m, through: true}
      fed: {see: kin, range: 200 m, through: true, where: other.hunger < 0.01}
      mark: {share: quarry, with: pack}
    drives:
      hunger: {start: 0.6, rate: 0.5 / digestion, jump_to: 0, when: fed.count and hunger > 0.1, range: [0, 1]}
      winded: {rate: "if(state.charge, 1 / 15 s, -1 / 90 s)", range: [0, 1]}
    brain:
      start: roam
      graph:
        roam:
          speed: 1.2 m/s
          steer: [{wander: 30 s, weight: 0.2}, {cohere: pack, weight: 0.08}, {align: pack, weight: 0.5}]
          next: {stalk: hunger > 0.5 and mark.count}
          patience: 20 min
          then: rest
        stalk:
          speed: 2 m/s
          steer: {surround: mark}
          next: [{roam: not mark.count or hunger < 0.5}, {charge: mark.distance < 22 m}]
        charge: {log: true, steer: {surround: mark, close_at: 8 m}, until: winded >= 1 or hunger < 0.5, then: rest}
        rest: {pose: rest, speed: 0, until: winded <= 0 and state_time > 45 s, then: roam}
    steer:
      - {separate: pack, within: 3 m}
      - {avoid: 2 m, weight: 3}
      - {keep_inside: world, margin: 15 m, weight: 4}
    motion: {max_speed: 7.5 m/s, response: 0.4 s}
    acts:
      - {kill: deer, within: 1.5 m, rate: catching, when: state.charge and lethal, then: {hunger: 0}}
      - {affect: deer, within: 1.5 m, rate: catching, when: state.charge and not lethal, then: {hunger: 0}, event: let_go}
