format: 1
title: A herd that learns the way
doc: >-
  Each year a wave of new grass goes once round a range. An animal cannot see it from afar, but remembers where
  and in what season it has fed well, and goes back. Lambs learn that from their mothers. What becomes of a herd
  that is moved to another range, where the wave takes another way?

params: # All values are ours.
  herd_size: {value: 150, range: [2, 5000], whole: true, ours: true, doc: How many the land can keep}
  trust: {value: 0.9, range: [0, 1], ours: true, doc: How far a lamb takes its mother's word}
  moved_at: {value: 1000 year, range: [0, 1000 year], ours: true, button: Move the herd, doc: When all are taken to the eastern range}

world: {size: [200 km, 100 km], step: 1 day, duration: 100 year, record_every: 1 year}

fields:
  grass:
    doc: The wave goes anticlockwise round the western range, and clockwise round the eastern.
    colour: "#1d7a2c"
    cell: 2.5 km
    level: >-
      exp(-(hypot(mod(x, 100 km) - 50 km - 30 km * cos(2 * pi * time / 1 year),
      y - 50 km - sign(100 km - x) * 30 km * sin(2 * pi * time / 1 year)) / 8 km) ^ 2)

species:
  sheep:
    body: sheep
    count: herd_size
    place: {circle: 5 km, centre: [80 km, 50 km]}
    senses:
      mum: {link: mother, until: age > 1 year}
      way:
        remember: grass.level > 0.05 and grass.level > way.here
        value: grass.level
        notes: {season: season}
        same_within: 2 km
        capacity: 64
        forgets: poorest
        half_life: 10 year
        where: (other.x > 100 km) == (x > 100 km)
        weight: other.value * exp(40 * (cos(season - other.season) - 1))
        copies: {from: mum, every: 30 day, trust: trust}
    drives:
      season: 2 * pi * mod(time, 1 year) / 1 year
      fed: {follow: grass.level, half_life: 1 year}
    motion:
      steps: {length: "gamma(2, 800 m)", select: "-(if(mum.count, step.to_mum, step.to_way)) / 1.5 km", candidates: 6}
    life:
      age: uniform(0, 8 year)
      cycle: {breed: {when: age > 1.5 year, litter: "chance(0.6 * (1 - sheep.count / herd_size / 1.6))"}}
      dies: {natural: happens(1 / 7 year)}

timeline:
  - {at: moved_at, translocate: sheep, place: {circle: 5 km, centre: [180 km, 50 km]}}

measures:
  surfing: {value: "mean(sheep, fed)", doc: "How green the grass has lately been where they stood, from 0 to 1."}
