format: 1
title: A generation a year, with every part that remembers kin

world: {size: 100 m, edges: torus, step: 1 year}

species:
  animal:
    count: 200
    genes: {markers: {loci: 100, spacing: 2, mutation: 0.001}}
    traits: {mass: {value: 1, genes: markers, sd: 0.1}}
    senses:
      near: {see: kin, range: 30 m, where: other.female != female}
      mate: {link: near, mutual: true}
      mum: {link: mother}
      young: {linked_by: mum}
      home: {territory: true, cell: 5 m, inherits: true}
    life:
      sexes: true
      inbreeding: true
      pedigree: true
      cycle:
        - claim: mate
        - breed: {mate: mate, litter: poisson(5)}
        - survive: age == 0 and chance(200 / count(animal, age == 0))
        - disperse: exponential(10 m)
