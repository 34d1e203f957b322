format: 1
title: Where should the traps go?
doc: >-
  Equal numbers of devices, in three layouts, for 60 days. This compares layouts under the scenario's
  assumptions, and is not validated in the field.

scenario: warehouse
design:
  conditions:
    none: {layout: none}
    open_floor: {layout: open_floor}
    walls: {layout: walls}
    traffic: {layout: traffic}
    bait_on_walls: {layout: walls, method: bait}
    bait_on_traffic: {layout: traffic, method: bait}
seed: 5001
replicates: 16
burn_in: 30 day
branch: true

outcomes:
  alive: {mean: mouse.count, every: 1 h, doc: The mean number alive over the 60 days.}
  fewest: {least: mouse.count, every: 1 h}
  caught: {final: caught}
  cleared: {most: mouse.count == 0, every: 1 h, doc: Whether the building was ever empty.}
  fall: {time_to_fall: mouse.count, by: 0.9, every: 1 h, doc: The time to a 90% fall.}
  bait_used: {final: bait_eaten, doc: In grams.}
  cost: {final: cost}
  rebound: {rebound: mouse.count, every: 1 h, doc: How many more there are at the end than at the lowest point.}
series: {mice: mouse.count, caught: caught}

claims:
  - {claim: With no devices the colony persists, outcome: fewest, in: none, at_least: 50}
  - {claim: Traps along the walls catch more than traps on open floor, outcome: caught, in: walls, against: open_floor, expect: higher}
  - {claim: And leave fewer mice, outcome: alive, in: walls, against: open_floor, expect: lower}
  - {claim: Traps on the traffic leave fewer still, outcome: alive, in: traffic, against: walls, expect: lower}
  - {claim: So does bait on the traffic, outcome: alive, in: bait_on_traffic, against: bait_on_walls, expect: lower}
