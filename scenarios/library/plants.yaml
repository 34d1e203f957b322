format: 1
title: Plants of a meadow
doc: >-
  Three grasses, wheat, a bush and a campanula, on a patch of soil that rain waters. Borrow one as
  `like: library/plants#fescue`; your scenario then needs a field `soil`, from 0 to 1.
source: Benes and Espinosa, Modeling Virtual Ecosystems with the Proactive Guidance of Agents, section 5

# The paper gives the step and the rain. The grasses' names and every other value are ours, chosen on
# seeds 1001 to 1003 so that all six last, the grasses dominate, and flowers and bushes are as rare as
# on the paper's lawn. They are not botany.
params:
  size: {value: 5 m, range: [1 m, 1 km], doc: The length of each side of the ground}
  asymmetry: {value: 3, range: [0, 20], ours: true, doc: How one-sided competition is}
  flowers: {value: 0.4, range: [0, 100], ours: true, doc: How many campanulas are sown to a square metre}
  grass_vigour: {value: 1, range: [0, 10], ours: true, doc: How well the grasses compete; wheat has 0.8}
  rain: {value: 60, range: [0, 300], ours: true, doc: Millimetres of rain in a month}

world: {size: size, step: 1 s, duration: 2 year, record_every: 30 day}
weather: {start: 2026-04-01 00:00, rain: rain, rain_every: [15 day, 25 day]}
competition: {asymmetry: asymmetry, kin: 1.6, every: 5 day}

fields:
  soil:
    doc: Moisture. It is full after 50 mm of rain.
    colour: "#4a3524"
    cell: 0.5 m
    period: 12 h
    level: {start: 0.7, half_life: 16 day, rate: weather.rain / 50 / 1 h, range: [0, 1]}

species:
  fescue:
    body: grass
    colour: "#5f9a3c"
    count: 20 * size ^ 2
    period: 12 h
    traits: {span: "uniform(0.6, 1.4)"}
    plant: {radius: 4.6 cm, growth: 40 day, lifespan: span * 1.5 year, vigour: grass_vigour, tolerance: 0.55, water: soil.level / 0.35}
    life:
      log: false
      breeds: {when: radius > 2 cm and maturity > 0.05, rate: 4.2 /year, scatter: 1 m}
  ryegrass:
    like: fescue
    colour: "#2f8a5a"
    plant: {radius: 5 cm, growth: 30 day, lifespan: span * 1.3 year, tolerance: 0.5, water: soil.level / 0.4}
  bent:
    like: fescue
    colour: "#8aab48"
    plant: {radius: 4.2 cm, growth: 45 day, lifespan: span * 1.6 year, tolerance: 0.6, water: soil.level / 0.3}
  wheat:
    like: fescue
    body: cereal
    colour: "#d2b04c"
    count: 10 * size ^ 2
    plant: {radius: 6 cm, growth: 30 day, lifespan: span * 1 year, vigour: 0.8, tolerance: 0.45, water: soil.level / 0.45}
    life: {breeds: {rate: 6 /year}}
  campanula:
    like: fescue
    body: bellflower
    colour: "#6f6fd8"
    count: flowers * size ^ 2
    plant: {radius: 4.2 cm, growth: 45 day, lifespan: span * 1.5 year, vigour: 0.8, tolerance: 0.6, water: soil.level / 0.4}
    life: {breeds: {rate: 4 /year}}
  bush:
    like: fescue
    body: bush
    colour: "#2c5f34"
    count: 0.15 * size ^ 2
    plant: {radius: 12 cm, seedling: 2 cm, growth: 1 year, lifespan: span * 4 year, vigour: 0.7, tolerance: 0.6, water: soil.level / 0.3}
    life: {breeds: {when: radius > 6 cm, rate: 1.1 /year, scatter: 3 m}}

measures:
  share_grass: {value: "crown_area(fescue, ryegrass, bent) / crown_area()", doc: The grasses' share of all plant cover.}
  share_wheat: {value: crown_area(wheat) / crown_area(), doc: Wheat's share of it.}
  cover: {value: cover(), doc: The share of the ground that is under any plant.}
  diversity: {value: diversity(), doc: Shannon's index; six even species would give 1.79.}
  clark_evans: {value: clark_evans(), doc: "Below 1, plants are clumped; above, evenly spaced."}
