format: 1
title: Does the food web hold together?
doc: Whether all four animal species last, with no restocking, and for how many generations.

scenario: food-web
seed: 4001
replicates: 30
stop_when: min(hare.count, deer.count, fox.count, wolf.count) == 0

outcomes:
  lasted:
    final: min(hare.count, deer.count, fox.count, wolf.count) > 0 and generations >= 20
    doc: 1 if all four were alive at the end, and each had been through twenty generations.
  generations: {final: generations}
  rarest: {least: "min(hare.count, deer.count, fox.count, wolf.count)", doc: The fewest that any species fell to.}

series: {hares: hare.count, deer: deer.count, foxes: fox.count, wolves: wolf.count}

claims:
  - {claim: All four last twenty generations in at least 8 seeds of 10., outcome: lasted, at_least: 0.8}
