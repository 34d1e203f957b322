format: 1
title: Animals that each remember 32 places, and go to the best

params: {animals: 10000}

world: {size: sqrt(animals) * 7 m, edges: torus, step: 1 s}

species:
  animal:
    count: animals
    senses:
      places: # its memory is full after 32 steps, and it then notes a place in one step of ten
        remember: time < 32 s or happens(0.1 /s)
        value: uniform(0, 1)
        same_within: 0.5 m
        capacity: 32
        half_life: 1 h
        weight: other.value * other.strength * min(other.ago / 1 min, 1) / (10 m + distance)
    steer: [{seek: places, when: time > 32 s}, {wander: 20 s}]
    motion: {speed: 1 m/s}

measures:
  remembered: mean(animal, places.count)
