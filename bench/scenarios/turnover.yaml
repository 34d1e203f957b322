doc: A small population that never stops turning over, by births, old age, kills and visits.
world: {size: 50 m, edges: torus, record_every: 10 s}
species:
  hare:
    count: 20
    motion: {speed: 1 m/s}
    life:
      age: uniform(0, 40)
      dies: {old_age: age > 40 s}
      breeds: {when: hare.count < 20, rate: 0.1 /s}
  fox:
    senses: {prey: {see: hare, range: 20 m}}
    steer: [{pursue: prey}]
    motion: {max_speed: 2 m/s}
    acts: [{kill: hare, within: 2 m, when: hare.count > 10}]
timeline:
  - {visit: fox, count: 1, every: 100 s, stay: 20 s}
