format: 1
title: Wolves, sheep and grass
doc: >-
  Sheep eat grass, wolves eat sheep, and both breed by splitting their energy. This is the large case
  of a public benchmark of agent-based simulators, except that all the animals are updated at once.
source: the wolf-sheep model of ABMFrameworksComparison

params:
  sheep_count: {value: 1000, range: [0, 10000000], whole: true, doc: How many sheep there are at first}
  wolf_count: {value: 500, range: [0, 10000000], whole: true, doc: How many wolves there are at first}
  size: {value: 100, range: [2, 4000], whole: true, doc: How many cells there are along each side}
  sheep_gain: {value: 5, range: [0, 100], doc: The energy in a cell of grown grass}
  wolf_gain: {value: 13, range: [0, 100], doc: The energy in a sheep}
  sheep_breeding: {value: 0.4, range: [0, 1], doc: The chance that a sheep breeds in a step}
  wolf_breeding: {value: 0.2, range: [0, 1], doc: The chance that a wolf breeds in a step}
  regrowth: {value: 10, range: [1, 1000], whole: true, doc: The steps until eaten grass is back}

world: {size: size, edges: wall, step: 1 s, duration: 100 s}

fields:
  grass: # the level counts the steps since a cell was eaten
    cell: 1 m
    level:
      start: if(chance(0.5), regrowth, floor(uniform(0, regrowth)))
      rate: 1
      range: [0, regrowth]

species:
  sheep:
    body: {shape: sheep, pose: graze}
    colour: "#d9b97a"
    count: sheep_count
    drives:
      energy: {start: "ceil(uniform(0, 2 * sheep_gain))", rate: -1}
    motion: {tile: 1 m} # with no steering, any of the eight cells round its own
    acts:
      - {graze: grass, when: grass.level >= regrowth, leaves: 0, then: {energy: energy + sheep_gain}}
    life:
      dies: {hunger: energy < 0}
      breeds:
        when: chance(sheep_breeding)
        young: {energy: parent.energy / 2}
        then: {energy: energy / 2}

  wolf:
    body: wolf
    colour: "#3d4654"
    count: wolf_count
    drives:
      energy: {start: "ceil(uniform(0, 2 * wolf_gain))", rate: -1}
    motion: {tile: 1 m}
    acts:
      - {kill: sheep, within: 0.5 m, then: {energy: energy + wolf_gain}} # one in its own cell
    life:
      dies: {hunger: energy < 0}
      breeds:
        when: chance(wolf_breeding)
        young: {energy: parent.energy / 2}
        then: {energy: energy / 2}

measures:
  grown_grass:
    value: mean(grass, level >= regrowth)
    doc: The share of cells whose grass is grown.
