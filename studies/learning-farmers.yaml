format: 1
title: Do farmers who learn do better?
doc: Three farmers come to a meadow of 10 m for eight weeks. Each learns only within its own visit of four hours.
source: Benes and Espinosa, Modeling Virtual Ecosystems with the Proactive Guidance of Agents, section 6

scenario: meadow-farmed
set: {size: 10 m, farmers: 3, first_visit: 1 year, season: 8 week}
design:
  conditions:
    fixed: {}
    learning: {learning: 1}
seed: 6001
replicates: 12

outcomes:
  wheat: {final: cover(wheat)}
  weeds: {final: 1 - share_wheat}

claims:
  - {claim: Learners leave more wheat, outcome: wheat, in: learning, against: fixed, expect: higher}
  - {claim: And fewer weeds, outcome: weeds, in: learning, against: fixed, expect: lower}
