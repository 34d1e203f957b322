title: A grid of 1,024 by 1,024 with something in every cell
world: {size: 1024 m}
weather: {wind_speed: 0.1 m/s}
signals:
  smoke: {grid: true, cell: 1 m, diffusion: 0.15 m2/s, half_life: 1 h}
species:
  chimney: {count: 2000, exudes: {smoke: time == 0}, active: time < 1 s}
  clock: {count: 1}
