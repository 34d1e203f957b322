format: 1
title: Do wolves change the vegetation, and does fear alone?
doc: >-
  A month in the valley: without wolves; with wolves; with wolves that hunt but let each catch go; and
  with wolves that the deer cannot see, which kill but frighten nobody. A fifth herd remembers where it met them. Plants answer only to bites,
  water and each other. The questions are ours, and the valley is not a real place.

scenario: valley
design:
  conditions:
    no_wolves: {wolves: 0}
    wolves: {}
    fear_alone: {lethal: 0}
    kills_alone: {deer_sight: 0}
    remembered: {memory: 1}
seed: 4001
replicates: 16

outcomes:
  willows: {final: willow_area}
  flowers: {final: flower_area}
  grass: {final: grass_area}
  deer: {final: deer.count}

claims:
  - {claim: With wolves there is more willow, outcome: willows, in: wolves, against: no_wolves, expect: higher}
  - {claim: With wolves there is more campanula, outcome: flowers, in: wolves, against: no_wolves, expect: higher}
  - {claim: With wolves there is more grass, outcome: grass, in: wolves, against: no_wolves, expect: higher}
  - {claim: Fear alone gives more willow, outcome: willows, in: fear_alone, against: no_wolves, expect: higher}
  - {claim: Fear alone gives more campanula, outcome: flowers, in: fear_alone, against: no_wolves, expect: higher}
  - {claim: Fear alone gives more grass, outcome: grass, in: fear_alone, against: no_wolves, expect: higher}
  - {claim: Kills alone give more willow, outcome: willows, in: kills_alone, against: no_wolves, expect: higher}
  - {claim: Remembering the wolves gives more willow, outcome: willows, in: remembered, against: wolves, expect: higher}
