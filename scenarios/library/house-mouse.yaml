format: 1
title: House mice, and devices to control them
doc: >-
  A colony of house mice in a building. Results compare layouts under
  these assumptions, and are not validated in the field.
source: Agiriga (2016), section 8.4

params:
  layout:
    value: none
    choices: [none, open_floor, walls, traffic]
    doc: Where the devices go.
  method:
    value: snap
    choices: [snap, multi_catch, bait]
    doc: Which device is laid out.
  sealed: {value: 0, range: [0, 1], doc: The share of the gaps that are sealed.}
  proofed: {value: 0, range: [0, 1], doc: The share of the patches of food that are proofed and kept clean.}
  cleared: {value: 0, range: [0, 1], doc: The share of the shelters that are cleared.}
  number: {value: 24, range: [0, 500], whole: true, ours: true, doc: How many devices.}
  burn_in: {value: 30 day, range: [0, 1 year], ours: true, doc: When devices are put down and treatments made.}
  campaign: {value: 1 year, range: [1 day, 10 year], ours: true, doc: How long traps and bait stay down.}
  servicing: {value: 3 day, range: [1 h, 60 day], ours: true, doc: The time between services.}
  tick: {value: 1 min, range: [1 s, 2 min], ours: true, doc: The step. Make it 1 s to watch them walk.}
  founders: {value: 100, range: [0, 2000], whole: true, fit: [5, 200], ours: true, doc: Mice at the start.}
  arrivals: {value: 0.05, range: [0, 24], fit: [0.01, 0.3], ours: true, doc: Newcomers through each open gap in a day.}
  food_supply: {value: 50, range: [0, 100000], ours: true, doc: Grams that each patch of food gains in a day. A mouse eats 3.}
  adrift_for: {value: 7 day, range: [1 h, 1 year], ours: true, doc: "How long an adult lasts with no home, on average, before it leaves or dies."}
  room: {value: 3, range: [1, 50], whole: true, fit: [2, 8], ours: true, doc: Adults that one shelter holds.}
  litter: {value: 6, range: [0, 14], doc: The mean number of young in a litter.}
  litter_every: {value: 45 day, range: [21 day, 1 year], doc: The mean time between litters.}
  hug: {value: 10 m, range: [0, 100], ours: true, doc: How far an exploring mouse follows an edge.}
  exposure: {value: 4, range: [1, 20], ours: true, doc: How many times its length open floor feels.}
  curiosity: {value: 0.05, range: [0, 1], ours: true, doc: The chance of exploring after a meal.}
  neophobia: {value: 0.8, range: [0, 1], ours: true, doc: The mean chance of shunning a new device.}
  habituation: {value: 3 day, range: [1 h, 60 day], ours: true, doc: The half-life of that.}
  trap_shyness: {value: 0, range: [0, 1], ours: true, doc: How much shyer a near miss makes a mouse.}
  uptake: {value: 0.03, range: [0, 1], fit: [0.01, 0.1], ours: true, doc: "The chance that a passing mouse is caught, or eats."}

world: {step: tick, duration: burn_in + 60 day, record_every: 6 h}

building: # a scenario that is like this one gives its own
  scale: 1 m
  map: |
    ##########
    #S......F#
    #..RRRR..G
    #W......S#
    ##########

premises: {restock: food_supply / 1 day}

species:
  mouse:
    doc: It sleeps by day, and by night makes short trips from its nest.
    colour: "#7a5c3e"
    body: {shape: mouse, size: 0.09 m}
    count: founders
    place: {at_a: shelter}
    traits:
      male: chance(0.5)
      wariness: neophobia + uniform(-1, 1) * min(neophobia, 1 - neophobia)
      lifespan: uniform(270 day, 365 day)
      adult_at: 42 day
      meal_size: {doc: In grams., value: 0.16}
      adrift_limit: exponential(adrift_for)
      first_age: if(chance(0.6), uniform(0, adult_at), uniform(adult_at, 270 day))
    senses:
      dam: {link: mother, until: age >= 21 day}
    drives:
      hunger:
        doc: Meals that it lacks. At 1 it forages, which is about 17 times a day. Pups are fed in the nest.
        start: uniform(0, 1)
        range: [-2, 100]
        rate: >-
          if(age < 21 day, 0, if(mod(time, 1 day) >= 6 h and mod(time, 1 day) < 18 h, 0.1, 1.5) / 1 h)
          - indoors.eating / meal_size
      thirst:
        doc: It drinks if it can, but does not die for want of water.
        start: uniform(0, 1)
        range: [0, 1]
        rate: if(indoors.at_water, -1 / 1 min, if(state.drink, -1 / 10 min, if(age < 21 day, 0, 1 / 12 h)))
      tiredness:
        range: [0, 1]
        rate: if(state.sleep, -1 / 20 min, 1 / 30 min)
      adrift:
        doc: Days that it has spent with no home.
        rate: indoors.homeless / 1 day
      courted:
        doc: Above 0 for two days after meeting a male's mark.
        range: [0, 1]
        rate: -1 / 2 day
        jump_to: 1
        when: indoors.scent
      carrying:
        doc: Days since she conceived.
        start: if(not male and first_age > adult_at and chance(0.4), uniform(0, 20), 0)
        rate: >-
          if(carrying > 0 or (not male and indoors.settled and courted > 0 and hunger < 5
          and happens(1 / (litter_every - 20 day))), 1 / 1 day, 0)
    learns:
      shy: {doc: How sure it is that a device means harm., expect: 1, when: indoors.startled, learning: trap_shyness}
    brain:
      start: sleep
      interrupts: [{flee: "indoors.startled or (indoors.exposed and mod(time, 1 day) >= 8 h and mod(time, 1 day) < 17 h)"}]
      graph:
        sleep: {pose: rest, until: age >= 21 day and hunger >= 1 and tiredness <= 0, then: forage}
        forage: {pose: graze, until: hunger <= 0 or state_time >= 20 min, then: set_off}
        set_off:
          doc: After a meal it drinks, explores or goes home.
          next: [{drink: thirst >= 1}, {explore: chance(curiosity)}, {sleep: true}]
        drink: {pose: graze, until: thirst <= 0, then: sleep}
        explore: {until: state_time >= 2 min or tiredness >= 1, then: sleep}
        flee: {until: indoors.at_nest or state_time >= 2 min, then: sleep}
    motion:
      indoors:
        speed: if(state.flee, 1 m/s, if(state.set_off, 0, 0.2 m/s))
        to_nest: state.sleep or state.flee
        to_water: state.drink
        to_food: state.forage or state.set_off
        wariness: wariness
        shyness: shy
        marks: male and age > adult_at
        settles: age > adult_at
        leaves: adrift * 1 day > adrift_limit
        eats: if(state.forage, max(hunger, 1) * meal_size / 2 min, 0)
        under_racks: true
        room: room
        hug: hug
        exposure: exposure
        habituation: habituation
    life:
      age: first_age
      dies:
        old_age: age > lifespan
        hunger: hunger >= 60
        crowding: indoors.homeless and adrift * 1 day > adrift_limit + 1 h # it has found no way out
        infancy: age < 21 day and happens(1 / 25 day)
        orphaned: age < 21 day and dam.lost
      breeds:
        when: carrying >= 20
        litter: max(0, litter + uniform(-1.5, 1.5))
        young: {carrying: 0}
        then: {carrying: 0}

chances:
  mouse_lot: {doc: It rounds the newcomers up or down by lot., value: "uniform(0, 1)", every: 6 h}

timeline:
  - release: mouse
    count: floor(arrivals * premises.open_gaps / 4 + mouse_lot)
    when: premises.open_gaps > 0
    at: 3 h
    every: 6 h
    place: {at_a: gap, with: {first_age: 60 day, carrying: 0}}

devices:
  snap:
    trap: uptake
    from: burn_in
    until: burn_in + campaign
    service: servicing
    cost: 2
    service_cost: 0.5
    place:
      - {in_the_open: number, when: method.snap and layout.open_floor}
      - {along_walls: number, when: method.snap and layout.walls}
      - {on_traffic: number, when: method.snap and layout.traffic}
  multi_catch:
    trap: uptake
    capacity: 15
    from: burn_in
    until: burn_in + campaign
    service: servicing
    cost: 15
    service_cost: 0.5
    place:
      - {in_the_open: number, when: method.multi_catch and layout.open_floor}
      - {along_walls: number, when: method.multi_catch and layout.walls}
      - {on_traffic: number, when: method.multi_catch and layout.traffic}
  bait:
    doc: Its stock, meal and dose are in grams.
    bait: uptake
    capacity: 40
    meal: 0.2
    dose: 1
    delay: 4 day
    from: burn_in
    until: burn_in + campaign
    service: servicing
    cost: 10
    service_cost: 1
    place:
      - {in_the_open: number, when: method.bait and layout.open_floor}
      - {along_walls: number, when: method.bait and layout.walls}
      - {on_traffic: number, when: method.bait and layout.traffic}
  sealant: {seal: 1, from: burn_in, cost: 40, place: {share: sealed}}
  door_closer: {shut: true, from: burn_in, cost: 60}
  hygiene:
    doc: Bins with lids, and a weekly clean.
    proof: 0.9
    from: burn_in
    cost: 30
    service_cost: 2
    place: {share: proofed}
  clearing: {clear: 1, from: burn_in, cost: 25, place: {share: cleared}}

measures:
  caught: snap.used + multi_catch.used
  bait_eaten: {value: bait.used, doc: In grams.}
  cost: snap.cost + multi_catch.cost + bait.cost + sealant.cost + door_closer.cost + hygiene.cost + clearing.cost
  settled: count(mouse, indoors.settled)
