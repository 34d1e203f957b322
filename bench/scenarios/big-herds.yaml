like: 0.1.0/deer
title: A hundred thousand deer, in herds of fifty
params:
  size: 9 km
  herd_size: 100000
  panic: {value: 0, range: [0, 1], doc: The share that are frightened all the time}
zones:
  thicket: {box: size / 2, centre: [size / 2, size / 2]}
species:
  deer:
    place:
      point:
        - 100 m + 200 m * mod(floor(index / 50), 45) + uniform(-45, 45)
        - 100 m + 200 m * floor(index / 2250) + uniform(-15, 15)
      speed: 0
    traits: {jumpy: "uniform(0, 1) < panic"}
    drives:
      fear: {jump_to: 1, when: jumpy}
signals:
  alarm: {cell: 4 m}
