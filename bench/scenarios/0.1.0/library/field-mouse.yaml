format: 1
title: A mouse that keeps to walls, at a coarser scale
doc: >-
  The mouse of `library/mouse-8` on tiles of 25 cm, for a world of hundreds of metres. It runs a tile
  a step. Borrow it as `like: library/field-mouse`, in a scenario with an `arena`.

world: {size: 10 m, step: 0.25 s, duration: 10 min}
arena: {tile: 0.25 m, margin: 0.25 m}

species:
  mouse:
    doc: It runs along walls, stops in corners, nests in the safest, and does not stray far from there.
    body: {shape: mouse, size: 0.2 m}
    colour: "#8a7361"
    count: 4
    traits: {boldness: 1}
    senses:
      marks: {scent: 255, fades: 2 /s}
      nest: {nest: state.rest, apart: 3 m}
    steer:
      - {walls: 0.99, weight: 8}
      - {shun: marks, weight: 0.3}
      - {towards: nest, when: nest.distance > 10 m, weight: 20}
    motion: {run: {even: 0.02}}
    brain:
      start: dash
      graph:
        dash: {weights: {boldness: 1}, next: {rest: "ground.choice and speed > 0 and chance(0.6)"}, patience: 5 s, then: [dash, sniff]}
        sniff: {speed: 0, pose: graze, weights: {boldness: not ground.open}, patience: 20 s, then: dash}
        rest: {speed: 0, patience: 2 min, then: dash}

measures:
  by_walls: {value: "mean(mouse, not ground.open)", doc: The share of the mice that are by a wall.}
