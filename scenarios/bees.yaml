format: 1
title: Bees that find a route
doc: >-
  Ten flowers stand in a field, and refill. A bee searches until her crop is full, flies home, and sets out again.
  She remembers the flowers that she has found, and makes for the best and nearest that she has not yet been to on this bout.

params: # All values are ours.
  bees: {value: 1, range: [0, 1000], whole: true, ours: true, doc: How many share the flowers}
  memory: {value: 6 h, range: [1 s, 1 week], ours: true, doc: The half-life of what a bee remembers}
  refill: {value: 10 min, range: [1 s, 1 day], ours: true, doc: The time in which a flower gets halfway to full}
  crop: {value: 6, range: [1, 100], ours: true, doc: How many full flowers fill a bee}

world: {size: 100 m, step: 0.25 s, duration: 10 h, record_every: 1 min}

zones:
  hive: {circle: 2 m, centre: [50 m, 10 m]}

species:
  flower:
    body: {shape: bellflower, size: 2 m}
    colour: "#7a5cc9"
    count: 10
    place: {box: [80 m, 65 m], centre: [50 m, 57 m]}
    drives:
      nectar: {start: 1, follow: 1, half_life: refill}
  bee:
    body: {shape: bird, size: 1 m}
    colour: "#e0a800"
    flies: true
    count: bees
    place: {zone: hive}
    senses:
      underfoot: {see: flower, range: 2 m}
      in_sight: {see: flower, range: 5 m, where: other.nectar > 0.5}
      known:
        remember: sip > 0
        of: underfoot
        value: sip
        learning: 0.3
        same_within: 0.1 m
        half_life: memory
        where: other.ago > state_time
        weight: other.value * other.strength / (1 m + distance)
    drives:
      sip: {jump_to: 0, when: underfoot.count == 0}
      load: {jump_to: 0, when: state.unload}
      flown: {rate: speed, jump_to: 0, when: state.unload}
      route: {doc: The length of her last bout., jump_to: flown, when: state.unload and flown > 0}
      first_route: {jump_to: route, when: first_route == 0}
    brain:
      start: forage
      graph:
        forage:
          steer: {priority: [{route: in_sight}, {route: known}, {wander: 10 s}], weight: 4}
          until: load >= crop
          then: return
        return: {steer: {route: [hive.x, hive.y], weight: 4}, until: hive.inside, then: unload}
        unload: {speed: 0, log: true, timeout: 20 min, then: forage}
    motion: {max_speed: 3 m/s}
    acts:
      - {affect: flower, within: 0.5 m, when: state.forage and target.nectar > 0.05, does: {nectar: 0}, then: {sip: target.nectar, load: load + target.nectar}, event: sip}

measures:
  route: {value: "mean(bee, route, route > 0)", doc: The length of the latest bout in metres.}
  first_route: {value: "mean(bee, first_route, first_route > 0)", doc: And of the first.}
