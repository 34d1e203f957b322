doc: The warehouse's mice, all kept in the nest or all kept exploring.
like: warehouse
params: {awake: false}
world: {duration: 5 day}
species:
  mouse:
    motion: {indoors: {to_nest: not awake, to_food: false, to_water: false, settles: false, speed: 0.2 m/s}}
    life: {dies: {hunger: null}}
