format: 1
title: Lynx brought back to a forest
doc: >-
  Lynx are released in hills that a motorway divides. The young leave their mothers and walk until they can claim a
  territory, and only holders breed. Will there be any in fifty years?
source: Vital rates and territories are the defaults for the Alps in Bauduin's lynxIBM (appendix_lynxIBM, at 0337972)

params:
  in_west: {value: 20, range: [0, 5000], whole: true, ours: true, doc: How many are released in the wide western hills}
  in_east: {value: 0, range: [0, 5000], whole: true, ours: true, doc: And in the narrow eastern ones}
  road_risk: {value: 0.03, range: [0, 1], ours: true, doc: The chance that a crossing kills}
  poaching: {value: 0 /year, range: [0 /year, 1 /year], ours: true, doc: The rate of illegal killing beyond today's}
  resident_deaths: {value: 0.19, range: [0, 0.99], doc: The share of holders that die in a year}
  disperser_deaths: {value: 0.0007 /day, range: [0 /day, 0.01 /day], doc: The rate for those without a territory}
  breeding: {value: 0.81, range: [0, 1], doc: The chance that a resident female breeds in a year}
  lethals: {value: 3, range: [0, 30], ours: true, doc: Lethal equivalents. Inbreeding F spares exp(-F x half this) of kittens}

world: {size: [110 km, 60 km], step: 1 day, duration: 50 year, record_every: 1 year}

lines:
  motorway:
    along: [[78 km, 0], [82 km, 22 km], [76 km, 41 km], [80 km, 60 km]]
    turns_back: 0.8
    kills: road_risk

zones:
  west: {circle: 14 km, centre: [40 km, 30 km]}
  east: {circle: 14 km, centre: [96 km, 30 km]}

layers: # The land is made up.
  forest: {formula: hills > -0.15, hill_size: 25 km, cell: 500 m, seed: 3, colour: "#8dbb84", doc: 1 in the forest.}

chances:
  winter: {value: exp(0.2 * anomaly), autocorrelation: 0.4, doc: What this year multiplies natural deaths by. It is ours.}

species:
  lynx:
    body: {shape: wolf, size: 1 m}
    colour: "#b9772e"
    genes: {markers: 32}
    senses:
      mum: {link: mother, until: age > 300 day}
      kittens: {linked_by: mum}
      home:
        territory: mum.count == 0 and age > 300 day
        cell: 1 km
        needs: if(female, 43.5, 137) * (1 km) ^ 2
        quality: forest
        reach: 12 km
        by_sex: true
        inherits: age > 300 day
      toms: {see: kin, range: 15 km, where: other.age > 2.5 year}
    motion: # These values are ours.
      steps:
        length: gamma(1.5, 1.5 km)
        turn: von_mises(0, if(home.count or mum.count, 0, 2))
        select: 2 * forest + if(home.count, 5 * home.inside - step.to_home / 5 km, 0) - step.to_mum / 300 m
        candidates: 10
    life:
      sexes: true
      inbreeding: true
      pedigree: true
      age: uniform(2 year, 5 year)
      cycle:
        - at: 75 day
          when: home.count and age > 1.5 year and chance(breeding)
          breed: {mate: toms, gestation: 70 day, litter: 1 + chance(0.5)}
      dies:
        natural: happens(winter * if(mum.count, 0, if(home.count, -log(1 - resident_deaths) / 1 year, disperser_deaths)))
        orphaned: mum.lost and age < 200 day
        inbred: happens(if(age < 1 year, lethals / 2 * inbreeding / 1 year, 0))
        poached: happens(poaching)
        old_age: age > 20 year

timeline: # half of each sex
  - {release: lynx, count: in_west, place: {zone: west, with: {female: "mod(index, 2)"}}}
  - {release: lynx, count: in_east, place: {zone: east, with: {female: "mod(index, 2)"}}}

measures:
  residents: {value: "count(lynx, home.count)", doc: How many hold a territory.}
  diversity: {value: heterozygosity(lynx), doc: Expected heterozygosity.}
  inbred: {value: "mean(lynx, inbreeding)", doc: The mean inbreeding coefficient.}
