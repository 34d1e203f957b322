format: 1
title: A stand that thins itself
doc: >-
  Seedlings of one age are sown too thickly. None dies of age or drought, so all that die are
  crowded out. Plot the logarithm of `mass` against that of `density`.

# Every value is ours.
params:
  sown: {value: 10000, range: [1, 10000000], whole: true, doc: How many seedlings there are}
  asymmetry: {value: 3, range: [0, 20], doc: How one-sided competition is}

world: {size: 50 m, edges: torus, step: 30 day, duration: 60 year, record_every: 1 year}
competition: {asymmetry: asymmetry}

species:
  pine:
    body: tree
    colour: "#35704a"
    count: sown
    traits: {luck: "lognormal(1, 0.2)"}
    plant: {radius: 4 m, seedling: 10 cm, growth: 30 year / luck}
    life: {log: false}

measures:
  density: {value: pine.count / world.width / world.height, doc: Stems to a square metre.}
  mass: {value: "mean(pine, radius ^ 3)", doc: "The mean cube of the radius, which stands for a tree's mass."}
  cover: {value: cover(), doc: The share of the ground that is under a crown.}
  clark_evans: {value: clark_evans(), doc: "Below 1, trees are clumped; above, evenly spaced."}
