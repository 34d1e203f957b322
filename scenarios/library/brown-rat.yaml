format: 1
like: library/house-mouse
title: Brown rats, and devices to control them
doc: >-
  A colony of brown rats in a building, with house mice too if `founders` is above 0. The two share
  the food, and otherwise ignore each other. Results compare schemes under these assumptions, and are
  not validated in the field.
source: The mouse's way of life, with a rat's figures; docs/rodents.md has their sources

params:
  founders: {value: 0, fit: null}
  rats: {value: 12, range: [0, 2000], whole: true, fit: [2, 60], ours: true, doc: Rats at the start.}
  rat_arrivals: {value: 0.02, range: [0, 24], fit: [0.005, 0.1], ours: true, doc: New rats through each open gap in a day.}
  rat_litter: {value: 7, range: [0, 22], doc: The mean number of young in a rat's litter.}
  rat_litter_every: {value: 73 day, range: [23 day, 1 year], doc: The mean time between a rat's litters.}
  rat_neophobia: {value: 0.95, range: [0, 1], ours: true, doc: The mean chance that a rat shuns a new device.}
  rat_habituation: {value: 7 day, range: [1 h, 60 day], ours: true, doc: The half-life of that.}
  arrivals: {value: 0, fit: null}
  food_supply: {value: 300, doc: "Grams that each patch of food gains in a day. A rat eats 25, and a mouse 3."}
  method: {value: rat_trap, choices: [snap, multi_catch, bait, rat_trap, rat_bait]}

species:
  rat:
    like: library/house-mouse#mouse
    colour: "#5b4a3c"
    body: {shape: mouse, size: 0.23 m}
    count: rats
    traits:
      wariness: rat_neophobia + uniform(-1, 1) * min(rat_neophobia, 1 - rat_neophobia)
      adult_at: 75 day
      meal_size: 1.3
    drives:
      carrying:
        rate: >-
          if(carrying > 0 or (not male and indoors.settled and courted > 0 and hunger < 5
          and happens(1 / (rat_litter_every - 22 day))), 1 / 1 day, 0)
    motion: {indoors: {habituation: rat_habituation}}
    life: {breeds: {when: carrying >= 22, litter: "max(0, rat_litter + uniform(-1.5, 1.5))"}}

chances:
  rat_lot: {value: "uniform(0, 1)", every: 6 h}

timeline:
  - release: mouse
    count: floor(arrivals * premises.open_gaps / 4 + mouse_lot)
    when: premises.open_gaps > 0
    at: 3 h
    every: 6 h
    place: {at_a: gap, with: {first_age: 60 day, carrying: 0}}
  - release: rat
    count: floor(rat_arrivals * premises.open_gaps / 4 + rat_lot)
    when: premises.open_gaps > 0
    at: 3 h
    every: 6 h
    place: {at_a: gap, with: {first_age: 100 day, carrying: 0}}

devices:
  snap: {affects: mouse}
  multi_catch: {affects: mouse}
  bait: {affects: mouse}
  rat_trap:
    trap: uptake
    affects: rat
    from: burn_in
    until: burn_in + campaign
    service: servicing
    cost: 8
    service_cost: 0.5
    place:
      - {in_the_open: number, when: method.rat_trap and layout.open_floor}
      - {along_walls: number, when: method.rat_trap and layout.walls}
      - {on_traffic: number, when: method.rat_trap and layout.traffic}
  rat_bait:
    doc: Its stock, meal and dose are in grams.
    bait: uptake
    affects: rat
    capacity: 200
    meal: 1.5
    dose: 8
    delay: 4 day
    from: burn_in
    until: burn_in + campaign
    service: servicing
    cost: 15
    service_cost: 1
    place:
      - {in_the_open: number, when: method.rat_bait and layout.open_floor}
      - {along_walls: number, when: method.rat_bait and layout.walls}
      - {on_traffic: number, when: method.rat_bait and layout.traffic}

measures:
  caught: snap.used + multi_catch.used + rat_trap.used
  bait_eaten: {value: bait.used + rat_bait.used, doc: In grams.}
  cost: >-
    snap.cost + multi_catch.cost + bait.cost + rat_trap.cost + rat_bait.cost
    + sealant.cost + door_closer.cost + hygiene.cost + clearing.cost
