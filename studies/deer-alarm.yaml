format: 1
title: Does an alarm pheromone warn the herd?
doc: >-
  The paper reports, in words, that deer which cannot see a predator react after their neighbours do.
  The other claims and all the margins are ours.
source: Ibanez et al., Don't you escape! I'll tell you my story, section 5

scenario: deer
design:
  conditions:
    none: {pheromones: 0}
    puffs: {}
    grid: {grid: 1}
    undisturbed: {predator_at: 1 day}
    classical: {emotional: 0}
    still_air: {wind_speed: 0}
    unhabituated: {habituates: 0}
seed: 9001
replicates: 30
time: 5 min

outcomes:
  warned: {final: warned}
  none_warned: {final: warned == 0}
  hidden: {least: "if(count(predator, state.charge or state.leave), 1, 1 - mean(deer, has_seen))", every: 1 s, doc: The share that have not seen it when it charges.}
  wait: {final: "mean(deer, min(waited, 60))", doc: Seconds from the predator's coming until a deer fled; at most a minute is counted.}
  upwind_lag: {final: "mean(deer, min(waited, 60), lee < 0) - mean(deer, min(waited, 60), lee > 0)", doc: How much later the upwind half fled; at most a minute is counted.}
  flight_spacing: {mean: spacing, from: 90 s, to: 110 s, every: 1 s}
  flight_pace: {mean: pace, from: 90 s, to: 110 s, every: 1 s}
  last_fear: {mean: fear, from: 4 min, every: 1 s}
  last_grazing: {mean: grazing, from: 4 min, every: 1 s}

claims:
  - {claim: "With no pheromone, no deer flees unless it has seen the predator", outcome: none_warned, in: none, at_least: 0.85}
  - {claim: "Cover hides the predator from most of the herd until it charges", outcome: hidden, in: none, at_least: 0.5}
  - {claim: "Puffs: at least a quarter of the herd is warned", outcome: warned, in: puffs, at_least: 12.5}
  - {claim: "Puffs: the herd reacts sooner", outcome: wait, in: puffs, against: none, expect: lower}
  - {claim: "Puffs: deer downwind react before deer upwind", outcome: upwind_lag, in: puffs, at_least: 0}
  - {claim: "Puffs: a frightened herd is tighter", outcome: flight_spacing, in: puffs, against: undisturbed, expect: lower}
  - {claim: "Puffs: and faster", outcome: flight_pace, in: puffs, against: undisturbed, expect: higher}
  - {claim: "Puffs: then it calms", outcome: last_fear, in: puffs, at_most: 0.05}
  - {claim: "Puffs: and grazes again", outcome: last_grazing, in: puffs, against: undisturbed, statistic: ratio, at_least: 0.8}
  - {claim: "Grid: at least a quarter of the herd is warned", outcome: warned, in: grid, at_least: 12.5}
  - {claim: "Grid: the herd reacts sooner", outcome: wait, in: grid, against: none, expect: lower}
  - {claim: "Grid: deer downwind react before deer upwind", outcome: upwind_lag, in: grid, at_least: 0}
  - {claim: "Grid: a frightened herd is tighter", outcome: flight_spacing, in: grid, against: undisturbed, expect: lower}
  - {claim: "Grid: and faster", outcome: flight_pace, in: grid, against: undisturbed, expect: higher}
  - {claim: "Grid: then it calms", outcome: last_fear, in: grid, at_most: 0.05}
  - {claim: "Grid: and grazes again", outcome: last_grazing, in: grid, against: undisturbed, statistic: ratio, at_least: 0.8}
  - {claim: "Control: with classical flocking, a frightened herd is hardly tighter", outcome: flight_spacing, in: classical, against: undisturbed, at_least: -1}
  - {claim: "Control: and hardly faster", outcome: flight_pace, in: classical, against: undisturbed, at_most: 1}
  - {claim: "Control: in still air, the upwind half is less late", outcome: upwind_lag, in: still_air, against: puffs, expect: lower}
  - {claim: "Control: a herd that never gets used to the smell does not calm", outcome: last_fear, in: unhabituated, at_least: 0.05}
