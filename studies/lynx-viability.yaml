format: 1
title: Where should lynx be released, and what do a motorway and poaching cost them?
doc: >-
  Twenty lynx are released on one side of the motorway or on both, and followed for fifty years. Illegal killing is 5% a year
  beyond today's, unless a condition says otherwise. The questions are ours, and the land is not a real place.

scenario: lynx
set: {poaching: 0.05 /year}
design:
  conditions:
    west: {}
    east: {in_west: 0, in_east: 20}
    both: {in_west: 10, in_east: 10}
    east_with_crossings: {in_west: 0, in_east: 20, road_risk: 0}
    no_poaching: {poaching: 0 /year}
    heavy_poaching: {poaching: 0.1 /year}
seed: 5001
replicates: 100
stop_when: lynx.count == 0
viability: lynx

outcomes:
  lynx: {final: lynx.count}

claims:
  - {claim: A release in the narrow east is likelier to fail, outcome: extinct, in: east, against: west, expect: higher}
  - {claim: So is one that is split, outcome: extinct, in: both, against: west, expect: higher}
  - {claim: Safe crossings lower the risk, outcome: extinct, in: east_with_crossings, against: east, expect: lower}
  - {claim: Ending the poaching lowers it, outcome: extinct, in: no_poaching, against: west, expect: lower}
  - {claim: Doubling it raises it, outcome: extinct, in: heavy_poaching, against: west, expect: higher}
  - {claim: Poaching costs diversity, outcome: diversity_kept, in: no_poaching, against: west, expect: higher}
