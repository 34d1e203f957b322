format: 1
title: A population in continuous space
doc: >-
  Each year a female picks a mate from the males near her, and her young land nearby. Then each lives or dies, by how
  crowded it is. It is the kind of model that SLiM runs.

params:
  fecundity: {value: 1, range: [0, 100], doc: The mean litter}
  dispersal: {value: 0.5 m, range: [0, 1000], doc: The standard deviation of where the young land on each axis}
  size: {value: 100 m, range: [3, 4000], doc: The length of each side of the world}

world: {size: size, edges: torus, step: 1 year, duration: 50 year}

species:
  animal:
    count: 5 * (size / 1 m) ^ 2
    senses:
      near: {see: kin, range: 1 m}
    life:
      sexes: true
      log: false
      cycle:
        - breed: {mate: near, litter: poisson(fecundity)}
        - {disperse: ["normal(0, dispersal)", "normal(0, dispersal)"], when: age == 0}
        - survive: 1 / (1 + near.count / 50)
