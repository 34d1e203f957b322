# Birds that heed their seven nearest, and hawks that chase their nearest, however far off those are.
params: {n: 2000, hawks: 0}
world: {size: sqrt(50 * n), duration: 10 s}
species:
  bird:
    count: n
    senses: {flock: {see: kin, range: 100 km, nearest: 7}, danger: {see: hawk, range: 100 km}}
    steer: [{align: flock}, {separate: flock, within: 2 m}, {flee: danger}]
    motion: {speed: 1 m/s, noise: 10 deg}
  hawk:
    count: hawks * n
    senses: {prey: {see: bird, range: 100 km}}
    steer: [{pursue: prey, when: prey.count > 0}]
    motion: {max_speed: 2 m/s}
    acts: [{kill: bird, within: 0.5 m, rate: 0.1 /s}]
