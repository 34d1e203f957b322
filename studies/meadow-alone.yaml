format: 1
title: What becomes of a meadow that is left alone?
doc: Ten years with no visitors. A claim that begins with "Control" should fail.
source: Benes and Espinosa, Modeling Virtual Ecosystems with the Proactive Guidance of Agents, section 5

scenario: meadow
design:
  conditions:
    alone: {}
    weak grass: {grass_vigour: 0.5}
    dry: {rain: 15}
seed: 7101
replicates: 6

outcomes:
  rarest: {final: "min(fescue.count, ryegrass.count, bent.count, wheat.count, campanula.count, bush.count)"}
  all_last: {final: fescue.count > 0 and ryegrass.count > 0 and bent.count > 0 and wheat.count > 0 and campanula.count > 0 and bush.count > 0}
  grass: {final: share_grass}
  wheat_fall: {rebound: -log(1 + wheat.count), from: 5 year, every: 30 day, doc: How far the logarithm of its count ends below its peak of the last five years.}

claims:
  - {claim: All six species last ten years in most runs, outcome: all_last, in: alone, at_least: 0.5}
  - {claim: "Control: with a quarter of the rain", outcome: all_last, in: dry, at_least: 0.5}
  - {claim: The grasses dominate, outcome: grass, in: alone, at_least: 0.5}
  - {claim: "Control: if they are half as vigorous", outcome: grass, in: weak grass, at_least: 0.5}
  - {claim: "Numbers are steady: wheat ends within a fifth of its peak", outcome: wheat_fall, in: alone, at_most: 0.223}
