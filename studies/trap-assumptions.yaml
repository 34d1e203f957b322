format: 1
title: Which assumptions does the ranking of layouts depend on?
doc: >-
  Each assumption is pushed far from the warehouse's own value, one at a time, and the three layouts
  are compared again over 40 days.

scenario: warehouse
set: {burn_in: 15 day}
time: 55 day
burn_in: 15 day
seed: 6001
replicates: 6

design:
  conditions:
    no_edges_open: {layout: open_floor, hug: 0 m, exposure: 1}
    no_edges_walls: {layout: walls, hug: 0 m, exposure: 1}
    no_edges_traffic: {layout: traffic, hug: 0 m, exposure: 1}
    direct_open: {layout: open_floor, exposure: 1}
    direct_walls: {layout: walls, exposure: 1}
    direct_traffic: {layout: traffic, exposure: 1}
    curious_open: {layout: open_floor, curiosity: 0.5}
    curious_walls: {layout: walls, curiosity: 0.5}
    curious_traffic: {layout: traffic, curiosity: 0.5}
    bold_open: {layout: open_floor, neophobia: 0}
    bold_walls: {layout: walls, neophobia: 0}
    bold_traffic: {layout: traffic, neophobia: 0}
    shy_open: {layout: open_floor, neophobia: 1, habituation: 30 day}
    shy_walls: {layout: walls, neophobia: 1, habituation: 30 day}
    shy_traffic: {layout: traffic, neophobia: 1, habituation: 30 day}
    poor_traps_open: {layout: open_floor, uptake: 0.003}
    poor_traps_walls: {layout: walls, uptake: 0.003}
    poor_traps_traffic: {layout: traffic, uptake: 0.003}
    good_traps_open: {layout: open_floor, uptake: 0.3}
    good_traps_walls: {layout: walls, uptake: 0.3}
    good_traps_traffic: {layout: traffic, uptake: 0.3}
    fertile_open: {layout: open_floor, litter: 9, litter_every: 30 day}
    fertile_walls: {layout: walls, litter: 9, litter_every: 30 day}
    fertile_traffic: {layout: traffic, litter: 9, litter_every: 30 day}
    leaky_open: {layout: open_floor, arrivals: 1}
    leaky_walls: {layout: walls, arrivals: 1}
    leaky_traffic: {layout: traffic, arrivals: 1}
    neglected_open: {layout: open_floor, servicing: 14 day}
    neglected_walls: {layout: walls, servicing: 14 day}
    neglected_traffic: {layout: traffic, servicing: 14 day}

outcomes:
  alive: {mean: mouse.count, every: 1 h, doc: The mean number alive.}
series: {mice: mouse.count}

claims:
  - {claim: "Walls beat open floor, with no liking for edges", outcome: alive, in: no_edges_walls, against: no_edges_open, expect: lower}
  - {claim: "Traffic beats walls, with no liking for edges", outcome: alive, in: no_edges_traffic, against: no_edges_walls, expect: lower}
  - {claim: "Walls beat open floor, with errands that cross open floor freely", outcome: alive, in: direct_walls, against: direct_open, expect: lower}
  - {claim: "Traffic beats walls, with errands that cross open floor freely", outcome: alive, in: direct_traffic, against: direct_walls, expect: lower}
  - {claim: "Walls beat open floor, with ten times the exploring", outcome: alive, in: curious_walls, against: curious_open, expect: lower}
  - {claim: "Traffic beats walls, with ten times the exploring", outcome: alive, in: curious_traffic, against: curious_walls, expect: lower}
  - {claim: "Walls beat open floor, with no wariness", outcome: alive, in: bold_walls, against: bold_open, expect: lower}
  - {claim: "Traffic beats walls, with no wariness", outcome: alive, in: bold_traffic, against: bold_walls, expect: lower}
  - {claim: "Walls beat open floor, with wariness that is total and slow to fade", outcome: alive, in: shy_walls, against: shy_open, expect: lower}
  - {claim: "Traffic beats walls, with wariness that is total and slow to fade", outcome: alive, in: shy_traffic, against: shy_walls, expect: lower}
  - {claim: "Walls beat open floor, with traps that seldom fire", outcome: alive, in: poor_traps_walls, against: poor_traps_open, expect: lower}
  - {claim: "Traffic beats walls, with traps that seldom fire", outcome: alive, in: poor_traps_traffic, against: poor_traps_walls, expect: lower}
  - {claim: "Walls beat open floor, with traps that often fire", outcome: alive, in: good_traps_walls, against: good_traps_open, expect: lower}
  - {claim: "Traffic beats walls, with traps that often fire", outcome: alive, in: good_traps_traffic, against: good_traps_walls, expect: lower}
  - {claim: "Walls beat open floor, with faster breeding", outcome: alive, in: fertile_walls, against: fertile_open, expect: lower}
  - {claim: "Traffic beats walls, with faster breeding", outcome: alive, in: fertile_traffic, against: fertile_walls, expect: lower}
  - {claim: "Walls beat open floor, with a newcomer every day", outcome: alive, in: leaky_walls, against: leaky_open, expect: lower}
  - {claim: "Traffic beats walls, with a newcomer every day", outcome: alive, in: leaky_traffic, against: leaky_walls, expect: lower}
  - {claim: "Walls beat open floor, with services every 14 days", outcome: alive, in: neglected_walls, against: neglected_open, expect: lower}
  - {claim: "Traffic beats walls, with services every 14 days", outcome: alive, in: neglected_traffic, against: neglected_walls, expect: lower}
