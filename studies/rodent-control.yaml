format: 1
title: Proofing, hygiene, traps or bait?
doc: >-
  Each alone and in every mix, in the warehouse. Traps or bait stay on the traffic for 30 days, and the
  mice are counted for 90 more. This compares schemes under the scenario's assumptions, and is not
  validated in the field.

scenario: warehouse
set: {campaign: 30 day, tick: 2 min}
time: 150 day
burn_in: 30 day
branch: true
seed: 7001
replicates: 12

design:
  conditions:
    nothing: {sealed: 0}
    proofing: {sealed: 1}
    hygiene: {proofed: 1}
    proofing_hygiene: {sealed: 1, proofed: 1}
    traps: {layout: traffic}
    traps_proofing: {layout: traffic, sealed: 1}
    traps_hygiene: {layout: traffic, proofed: 1}
    traps_proofing_hygiene: {layout: traffic, sealed: 1, proofed: 1}
    bait: {layout: traffic, method: bait}
    bait_proofing: {layout: traffic, method: bait, sealed: 1}
    bait_hygiene: {layout: traffic, method: bait, proofed: 1}
    bait_proofing_hygiene: {layout: traffic, method: bait, sealed: 1, proofed: 1}

outcomes:
  alive: {mean: mouse.count, every: 1 h, doc: The mean number alive over the 120 days.}
  left: {final: mouse.count}
  rebound: {rebound: mouse.count, every: 1 h, doc: How many more there are at the end than at the lowest point.}
  cost: {final: cost}
series: {mice: mouse.count}

claims:
  - {claim: Sealing every gap does not raise the number, outcome: alive, in: proofing, against: nothing, at_most: 5}
  - {claim: It lowers the rebound after trapping, outcome: rebound, in: traps_proofing, against: traps, expect: lower}
  - {claim: And after baiting, outcome: rebound, in: bait_proofing, against: bait, expect: lower}
  - {claim: Less food means fewer mice, outcome: alive, in: hygiene, against: nothing, expect: lower}
  - {claim: Hygiene helps traps, outcome: alive, in: traps_hygiene, against: traps, expect: lower}
