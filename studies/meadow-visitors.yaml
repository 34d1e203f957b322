format: 1
title: What do farmers, lawn keepers and cows make of a meadow?
doc: >-
  Each run is the meadow alone for ten years, half a year of visits, and a year alone again. Compare
  `weeds_later` with `not_wheat` to see whether the weeds return.
source: Benes and Espinosa, Modeling Virtual Ecosystems with the Proactive Guidance of Agents, section 5

scenario: meadow-farmed
design:
  conditions:
    farmers: {}
    keepers: {farmers: 0, keepers: 10}
    cows: {farmers: 0, cows: 10}
seed: 7001
replicates: 10
time: 4197 day

outcomes:
  rarest:
    doc: The count of the rarest species, after ten years alone.
    least: min(fescue.count, ryegrass.count, bent.count, wheat.count, campanula.count, bush.count)
    from: 3649 day
    to: 3650 day
  grass_alone: {least: share_grass, from: 3649 day, to: 3650 day}
  # The day on which the visits' season ends.
  not_wheat: {most: 1 - share_wheat, from: 3831 day, to: 3832 day}
  not_grass: {most: 1 - share_grass, from: 3831 day, to: 3832 day}
  wheat_cover: {least: cover(wheat), from: 3831 day, to: 3832 day}
  grass_cover: {least: "cover(fescue, ryegrass, bent)", from: 3831 day, to: 3832 day}
  path: {most: path_cover / verge_cover, from: 3831 day, to: 3832 day}
  weeds_later: {final: 1 - share_wheat}

claims:
  - {claim: "Alone, all six species last ten years", outcome: rarest, in: cows, at_least: 1}
  - {claim: "Alone, the grasses dominate", outcome: grass_alone, in: cows, at_least: 0.5}
  - {claim: Farmers leave at most 2% that is not wheat, outcome: not_wheat, in: farmers, at_most: 0.02}
  - {claim: The wheat covers at least half of the ground, outcome: wheat_cover, in: farmers, at_least: 0.5}
  - {claim: Lawn keepers leave at most 1% that is not grass, outcome: not_grass, in: keepers, at_most: 0.01}
  - {claim: The lawn covers at least half of the ground, outcome: grass_cover, in: keepers, at_least: 0.5}
  - {claim: The cows' path has under half of the cover beside it, outcome: path, in: cows, at_most: 0.5}
