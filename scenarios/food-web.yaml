format: 1
title: A food web
doc: >-
  Hares and deer graze an island. Foxes and wolves hunt whichever of the two they see more of, and
  villagers walk out for deer. Nobody is restocked. Lives are sped up, so that a few hours hold
  twenty generations.

params:
  regrowth: {value: 120 s, range: [10 s, 1 h], doc: The time in which grazed grass gets halfway back}
  switching: {value: 2, range: [0, 3], doc: How strongly predators favour the prey that they see more of; 0 is not at all}
  territory: {value: 90 m, range: [0 m, 300 m], doc: A predator does not breed with another grown one of its kind this near}
  hunters: {value: 4, range: [0, 100], whole: true, doc: How many hunters the village has}
  hunt_every: {value: 5 min, range: [1 s, 1 day], doc: How long a hunter takes to grow fully hungry}

world: {size: 800 m, step: 1 s, duration: 3 h, record_every: 20 s}

terrain:
  height: 12 m * hills + 24 m - hypot(x - 400 m, y - 400 m) ^ 2 / 6000
  hill_size: 200 m
  water: 0 m
  hides: true

fields:
  grass:
    cell: 8 m
    period: 5 s
    level: {start: "uniform(0, 1)", follow: 1, half_life: regrowth}

species:
  hare:
    body: hare
    colour: "#e6b43c"
    count: 500
    think_every: 2 s
    traits:
      generation: 0
      lifespan: normal(5 min, 1 min)
    senses:
      danger: {see: [fox, wolf, hunter], range: 12 m}
      crowd: {see: kin, range: 26 m} # each kind needs its own space to breed, so neither drives out the other
    drives:
      energy: {start: "uniform(0.5, 1.5)", rate: -0.035, range: [-1, 3]}
    steer:
      - {wander: 30 s, weight: 0.3}
      - {flee: danger, weight: 0.4}
    motion: {max_speed: "if(danger.count, 2.5 m/s, 1.2 m/s)", climb: 2}
    acts:
      - graze: grass
        rate: 1 /s
        when: grass.level > 0.3 and not danger.count
        leaves: grass.level / 2
        then: {energy: energy + grass.level / 2}
    life:
      age: uniform(0, lifespan / 2)
      dies: {hunger: energy < 0, old_age: age > lifespan}
      breeds:
        when: age > 40 s and energy > 2 and crowd.count < 2
        rate: 1.5 /min
        young: {generation: parent.generation + 1, energy: 1}
        then: {energy: energy - 1}

  deer:
    body: deer
    colour: "#0072b2"
    like: hare
    count: 300
    traits: {lifespan: "normal(8 min, 1.5 min)"}
    drives: {energy: {rate: -0.04}}
    life: {breeds: {when: age > 60 s and energy > 2 and crowd.count < 2, rate: 1.2 /min}}

  fox:
    body: fox
    colour: "#d55e00"
    count: 30
    think_every: 2 s
    traits:
      generation: 0
      lifespan: normal(10 min, 2 min)
      taste: 0.7 # for hares, when it sees as many of each
    senses:
      hares: {see: hare, range: 50 m}
      herd: {see: deer, range: 50 m}
      quarry: {see: [hare, deer], range: 50 m, where: other.is_hare == wants_hare}
      rivals: {see: kin, range: territory, where: other.grown}
    drives:
      energy: {start: 1.5, rate: -0.008, range: [-1, 3]}
      grown: age > 2 min
      wants_hare: taste * (hares.count + 0.1) ^ switching > (1 - taste) * (herd.count + 0.1) ^ switching
    brain:
      start: roam
      graph:
        roam: {speed: 1.2 m/s, next: [{chase: energy < 2.2 and quarry.count > 2}, {chase: energy < 0.8 and quarry.count > 0}]}
        chase: {steer: [{pursue: quarry, weight: 0.4}], until: energy > 2.2 or not quarry.count, timeout: "normal(110 s, 40 s)", then: roam}
    steer:
      - {wander: 60 s, weight: 0.2}
      - {flee: rivals, when: state.roam, weight: 0.1}
    motion: {max_speed: 3.5 m/s, climb: 2}
    acts:
      - {kill: [hare, deer], within: 4 m, when: state.chase and energy <= 2.2, rate: 0.3 /s, then: {energy: energy + 0.6}}
    life:
      age: uniform(0, lifespan / 2)
      dies: {hunger: energy < 0, old_age: age > lifespan}
      breeds:
        when: grown and energy > 2 and rivals.count == 0
        rate: 0.6 /min
        young: {generation: parent.generation + 1, energy: 1}
        then: {energy: energy - 1}

  wolf:
    body: wolf
    colour: "#3d4654"
    like: fox
    count: 20
    traits: {taste: 0.3, lifespan: "normal(12 min, 2 min)"}

  hunter: # the village is at the middle of the island
    body: person
    colour: "#cc79a7"
    count: hunters
    place: {circle: 10 m}
    senses:
      game: {see: deer, range: 80 m}
    drives:
      hunger: {rise: hunt_every}
    brain:
      start: home
      graph:
        home: {speed: 0, until: hunger > 0.95, then: trip}
        trip: {log: true, steer: [{pursue: game}, {wander: 60 s, weight: 0.5}], until: hunger < 0.5, timeout: "normal(7.5 min, 2.5 min)", then: return}
        return:
          steer: [{arrive: [400 m, 400 m]}, {wander: 5 s, weight: 0.5}]
          until: hypot(x - 400 m, y - 400 m) < 10 m
          then: home
    motion: {max_speed: 1.5 m/s, climb: 2}
    acts:
      - {kill: deer, within: 20 m, when: state.trip and hunger > 0.5, rate: 0.1 /s, then: {hunger: 0}} # with a bow

measures:
  grass: {value: "mean(grass, level, not terrain.water)", doc: How full the grass on land is.}
  fox_diet: {value: "mean(fox, wants_hare)", doc: The share of foxes that are after hares.}
  wolf_diet: {value: "mean(wolf, wants_hare)", doc: The share of wolves that are after hares.}
  generations:
    value: min(mean(hare, generation), mean(deer, generation), mean(fox, generation), mean(wolf, generation))
    doc: How many generations the slowest species has been through.
