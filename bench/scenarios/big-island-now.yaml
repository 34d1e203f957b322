# The same crowd on today's island, with its grass, sexes and hills that hide.
like: island
params: {prey_count: 84211, predator_count: 15789, size: 16222 m}
species:
  tooru:
    place: {zone: hunting_ground, speed: 0}
