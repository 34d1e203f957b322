format: 1
title: A population on a grid
doc: >-
  Young, yearlings and adults live in cells of a square kilometre. Each year they breed, less where it is crowded;
  the young disperse; and some die. It is the kind of model that RangeShifter runs.

params:
  fecundity: {value: 5, range: [0, 100], doc: The mean litter in an empty cell}
  dispersal: {value: 2 km, range: [10 m, 1000 km], doc: The mean distance that the young go}
  cells: {value: 100, range: [2, 3000], whole: true, doc: How many there are along each side}

world: {size: cells * 1 km, step: 1 year, duration: 100 year}

species:
  animal:
    count: 10 * cells ^ 2
    place: # ten at the middle of each cell, half of them female
      point: ["(mod(floor(index / 10), cells) + 0.5) * 1 km", "(floor(index / 10 / cells) + 0.5) * 1 km"]
      with: {female: "mod(index, 2)"}
    senses:
      cell: {see: kin, range: 100 m, self: true}
    life:
      sexes: true
      log: false
      age: if(chance(0.7), 1 year, 0) # by the first breeding, 70% are adults and the rest yearlings
      cycle: # the young are 0 years old, the yearlings 1, and the adults 2 or more
        - breed:
            when: age >= 2 year
            mate: cell
            accept: other.age >= 2 year
            litter: poisson(fecundity * exp(-cell.count / 10))
        - {disperse: exponential(dispersal), cell: 1 km, when: age == 0}
        - survive: if(age == 0, 0.5, if(age < 2 year, 0.6, 0.8))

measures:
  yearlings: {value: "count(animal, age == 0)", doc: This year's young that have lived.}
