format: 1
title: Do bees' routes grow shorter?
doc: One bee has ten hours among ten flowers. A forgetful one loses a flower within seconds.

scenario: bees
design:
  conditions:
    remembering: {}
    forgetful: {memory: 1 s}
seed: 6001
replicates: 30

outcomes:
  first: {final: first_route}
  last: {final: route}
  saved: {final: first_route - route}

claims:
  - {claim: The last route is shorter than the first, outcome: saved, in: remembering, at_least: 0}
  - {claim: And shorter than a forgetful bee's, outcome: last, in: remembering, against: forgetful, expect: lower}
