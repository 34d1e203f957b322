title: Step selection over two layers
doc: Twenty candidates a step, on a map of a million cells, with the step lengths of a red deer.
world: {size: 25 km, step: 6 h}
layers:
  forest: {formula: hills > 0.2, hill_size: 2 km, cell: 25 m}
  edge: {distance_to: forest}
species:
  deer:
    count: 10000
    motion:
      steps:
        length: gamma(0.772, 472 m)
        select: 0.53 * forest - edge / 1 km - 0.175 * cos(step.turn)
        candidates: 20
