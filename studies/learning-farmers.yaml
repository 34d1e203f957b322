format: 1
title: Do farmers who learn do better?
doc: >-
  Farmers come to a meadow of 10 m for eight weeks: one, who has more weeds than time, or three, who have
  time to spare. Each learns only within its own visit of four hours.
source: Benes and Espinosa, Modeling Virtual Ecosystems with the Proactive Guidance of Agents, section 6

scenario: meadow-farmed
set: {size: 10 m, first_visit: 1 year, season: 8 week}
design:
  grid: {farmers: [1, 3], learning: [0, 1]}
seed: 6001
replicates: 12

outcomes:
  wheat: {final: cover(wheat)}
  weeds: {final: 1 - share_wheat}

claims:
  - {claim: A lone learner leaves more wheat, outcome: wheat, <<: &one {in: {farmers: 1, learning: 1}, against: {farmers: 1, learning: 0}}, expect: higher}
  - {claim: And fewer weeds, outcome: weeds, <<: *one, expect: lower}
  - {claim: Three learners leave more wheat, outcome: wheat, <<: &three {in: {farmers: 3, learning: 1}, against: {farmers: 3, learning: 0}}, expect: higher}
  - {claim: And they leave fewer weeds, outcome: weeds, <<: *three, expect: lower}
