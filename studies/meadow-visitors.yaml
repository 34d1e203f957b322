format: 1
title: What do farmers, lawn keepers and cows make of a meadow?
doc: >-
  Each run is the meadow alone for ten years, half a year of visits, and a year alone again. It is 9 m
  square with two visitors, who have as much ground each as ten have on 20 m square. A claim that
  begins with "Control" should fail.
source: Benes and Espinosa, Modeling Virtual Ecosystems with the Proactive Guidance of Agents, section 5

scenario: meadow-farmed
set: {size: 9 m, farmers: 0}
design:
  conditions:
    nobody: {}
    farmers: {farmers: 2}
    farmers stay: {farmers: 2, season: 78 week}
    keepers: {keepers: 2}
    common flowers: {keepers: 2, flowers: 8}
    cows: {cows: 2}
    one visit of cows: {cows: 2, season: 1 day}
seed: 7101
replicates: 8
time: 4197 day

outcomes:
  not_wheat: {most: "cover(fescue, ryegrass, bent, campanula, bush)", <<: &season_ends {from: 3831 day, to: 3832 day}}
  not_grass: {most: "cover(wheat, campanula, bush)", <<: *season_ends}
  wheat_share: {least: share_wheat, <<: *season_ends}
  grass_share: {least: share_grass, <<: *season_ends}
  wheat_cover: {least: cover(wheat), <<: *season_ends}
  grass_cover: {least: "cover(fescue, ryegrass, bent)", <<: *season_ends}
  standing: {least: sward, <<: *season_ends}
  weeds_later: {final: "cover(fescue, ryegrass, bent, campanula, bush)"}

series: {cover: cover, wheat: share_wheat, grass: share_grass, standing: sward}

claims:
  - {claim: After farmers other plants cover at most 2% of the area, outcome: not_wheat, in: farmers, at_most: 0.02}
  - {claim: "Control: with no farmers", outcome: not_wheat, in: nobody, at_most: 0.02}
  - {claim: They are at most 2% of plant cover, outcome: wheat_share, in: farmers, at_least: 0.98}
  - {claim: The wheat covers at least half of the ground, outcome: wheat_cover, in: farmers, at_least: 0.5}
  - {claim: "Weeds return, to over 2% in a year", outcome: weeds_later, in: farmers, at_least: 0.02}
  - {claim: "Control: if the farmers stay", outcome: weeds_later, in: farmers stay, at_least: 0.02}
  - {claim: After lawn keepers other plants cover at most 1% of the area, outcome: not_grass, in: keepers, at_most: 0.01}
  - {claim: "Control: with no keepers", outcome: not_grass, in: nobody, at_most: 0.01}
  - {claim: "Control: where flowers are common", outcome: not_grass, in: common flowers, at_most: 0.01}
  - {claim: They are at most 1% of plant cover, outcome: grass_share, in: keepers, at_least: 0.99}
  - {claim: The lawn covers at least half of the ground, outcome: grass_cover, in: keepers, at_least: 0.5}
  - {claim: "Control: after farmers", outcome: grass_cover, in: farmers, at_least: 0.5}
  - {claim: "Cows plunder it, leaving at most half of the standing grass", outcome: standing, in: cows, against: nobody, statistic: ratio, at_most: 0.5}
  - {claim: "Control: if they come only once", outcome: standing, in: one visit of cows, against: nobody, statistic: ratio, at_most: 0.5}
