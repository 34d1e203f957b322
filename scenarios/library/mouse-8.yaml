format: 1
title: The thesis's mouse in an empty box (8 states)
doc: >-
  It runs straight, likes walls and fresh ground, stops now and then, and nests in the safest place
  that it has stopped at. Borrow it with `like: library/mouse-8`, in a scenario with an `arena`.
source: Agiriga, A Multiagent Based Simulation Framework for Mammalian Behaviour (2016), appendix C

# The thesis gives the graph, and few of its weights. Ours were chosen on seeds 1001 to 1300, for the
# time that the real mouse spent in each part of its box, and for the thesis's mapping times and nests.
params:
  walls: {value: 0.5, range: [0, 1], doc: The desire for walls}
  explore: {value: 0.5, range: [0, 1], doc: "The desire to explore at the start. It fades, and each new waypoint raises it to 1; 0 holds it at 0"}
  sight: {value: 20 cm, range: [0 cm, 2 m], doc: How far off it notices a waypoint}
  choosy: {value: true, doc: 0 for a mouse that keeps its first nest}
  shyness: {value: 0.5, range: [0, 1], ours: true, doc: The desire to avoid other mice; that to avoid their scent is twice this}
  even: {value: 1, range: [0, 10], ours: true, doc: The weight of having no preference}
  cling: {value: 0, range: [0, 100], ours: true, doc: How much stronger the desire for walls is at a choice point}
  boredom: {value: 200 s, range: [1 s, 1 h], ours: true, doc: How long the desire to explore takes to fade}
  turn_at_wall: {value: 0.13, range: [0, 1], ours: true, doc: "The chance of choosing a new way, and not running on, at a time-out by a wall"}
  turn_in_space: {value: 0.2, range: [0, 1], ours: true, doc: The same in the open}
  stop_at_wall: {value: 0.15, range: [0, 10], ours: true, doc: The odds of stopping by a wall against running on}
  stop_in_space: {value: 0.08, range: [0, 10], ours: true, doc: The same in the open}
  stop_at_choice: {value: 0.33, range: [0, 1], ours: true, doc: The chance of stopping on reaching a choice point}
  stay_at_choice: {value: 2, range: [0, 10], ours: true, doc: The odds of then staying on against leaving}
  nesting: {value: 6, range: [0, 10], ours: true, doc: The odds of nesting where it has stopped if that is safer}

world: {size: 122 cm, step: 40 ms, duration: 870 s, record_every: 1 s}
arena: {tile: 1 cm, margin: 3 cm}

species:
  mouse:
    body: {shape: mouse, size: 7 cm}
    colour: "#8a7361"
    count: 1
    traits:
      dominance: {value: 1, range: [0, 1]}
      roaming: {value: 1, doc: The desire to move; the odds of stopping are against this.}
    senses:
      marks: {scent: 255 * dominance, fades: 6.25 /s}
      others: {see: kin, range: 20 cm}
      nest: {nest: state.creating_nest, apart: 60 cm}
      map: {map: false, home: nest, sight: sight}
    drives:
      curiosity: {start: explore, rate: -1 / boredom, jump_to: explore > 0, when: map.found, range: [0, 1]}
    steer:
      - {walls: 0.8, weight: walls}
      - {walls: 1, when: ground.choice, weight: cling * walls}
      - {shun: marks, weight: curiosity}
      - {shun: marks, whose: others, when: mouse.count > 1, weight: 2 * shyness}
      - {keep_away: others, weight: shyness}
    motion:
      run: {even: even, redraw: "uniform(0, 1) < if(ground.open, turn_in_space, turn_at_wall)", buffer: 10 cm, from: others}

    # A time-out of 90 steps is a mean stay of about 24; moving states have twice that time-out.
    brain:
      start: start
      graph:
        start: {speed: 0, until: true, then: [moving_along_wall, moving_in_space, stopped_at_wall]}
        moving_along_wall:
          weights: {roaming: not ground.open}
          next: [&arrive {stopped_at_corner: "ground.choice and speed > 0 and uniform(0, 1) < stop_at_choice"}, {turning: run.turning}, {moving_in_space: ground.open}]
          patience: 7.2 s
          then: [moving_along_wall, stopped_at_wall, stopped_at_corner]
        moving_in_space:
          weights: {roaming: ground.open}
          next: [*arrive, {turning: run.turning}, {moving_along_wall: not ground.open}]
          patience: 7.2 s
          then: [moving_in_space, stopped_in_space]
        turning: {until: not run.turning, then: [moving_along_wall, moving_in_space]}
        stopped_at_wall:
          speed: 0
          weights: {stop_at_wall: ground.wall}
          patience: 3.6 s
          then: [stopped_at_wall, moving_along_wall, moving_in_space, creating_nest]
        stopped_in_space:
          speed: 0
          weights: {stop_in_space: ground.open}
          patience: 3.6 s
          then: [stopped_in_space, moving_in_space]
        stopped_at_corner:
          speed: 0
          weights: {stay_at_choice: ground.choice}
          patience: 3.6 s
          then: [stopped_at_corner, moving_along_wall, creating_nest]
        creating_nest:
          pose: graze
          speed: 0
          weights: {nesting: nest.better and (choosy or not nest.count)}
          patience: 3.6 s
          then: [stopped_at_wall, stopped_at_corner]

measures:
  waypoints: {value: "mean(mouse, map.waypoints)", doc: How many waypoints a mouse has found.}
  by_walls: {value: "mean(mouse, not ground.open)", doc: The share of the mice that are by a wall.}
