format: 1
title: Red deer on a landscape
doc: >-
  Hinds lie up in the forest by day and graze its edges by night, each about her own home. A road runs
  through their ranges, and wolves roam them. How many deer does the road kill, and how far does it divide them?
source: Avgar et al. (2016), for step selection

# The landscape is made up, and so is its place on the map. All values are ours.
params:
  hinds: {value: 120, range: [0, 1000000], whole: true, ours: true, doc: How many deer there are}
  wolves: {value: 3, range: [0, 1000], whole: true, ours: true, doc: How many wolves there are}
  cover_seeking: {value: 2, range: [0, 10], ours: true, doc: The score of forest to a deer that lies up}
  home_size: {value: 1.2 km, range: [100 m, 20 km], ours: true, doc: The greater it is the further a deer strays from home}
  road_fear: {value: 0.7, range: [0, 1], ours: true, doc: The chance that a deer turns back at the road}
  road_risk: {value: 0.002, range: [0, 1], ours: true, doc: The chance that a crossing kills it}

world:
  crs: EPSG:3035
  extent: [4300000, 3000000, 4312000, 3009000] # west, south, east, north
  step: 2 h
  duration: 180 day
  record_every: 1 day

weather: {start: 2025-04-01 00:00}

terrain:
  height: 400 m + 90 m * hills + (y - 4.5 km) ^ 2 / 120 km
  hill_size: 3 km
  cell: 50 m
  hides: true

lines:
  road:
    along: [[0, 3.6 km], [2.5 km, 4.4 km], [5 km, 4.1 km], [7.5 km, 5 km], [10 km, 4.6 km], [12 km, 5.4 km]]
    turns_back: road_fear
    kills: road_risk
    affects: deer

layers:
  forest:
    formula: hills + 0.45 * abs(y / 4.5 km - 1) > 0.25
    hill_size: 1.5 km
    cell: 25 m
    seed: 4
    colour: "#8dbb84"
    doc: 1 in the forest, which keeps to the sides of the valley.
  from_forest: {distance_to: forest, colour: "#c9a53f"}

species:
  deer:
    body: deer
    count: hinds
    eye_height: 1.5 m
    place: {weight: forest}
    traits: {home_x: x, home_y: y}
    senses:
      danger: {see: wolf, range: 800 m, nearest: 1}
    brain:
      start: graze
      graph:
        graze: {until: weather.daylight > 0.5, then: lie_up}
        lie_up: {until: weather.daylight <= 0.5, then: graze}
    motion:
      steps:
        length: if(state.lie_up and forest and danger.count == 0, gamma(0.8, 60 m), gamma(1.5, 170 m))
        turn: von_mises(0, if(state.graze, 0.5, 0))
        select: >-
          if(state.lie_up, cover_seeking * forest, -0.5 * forest) - from_forest / 250 m
          + step.to_danger / 150 m
          - (hypot(step.x - home_x, step.y - home_y) / home_size) ^ 2 / 2
        candidates: 20 # quick, but it weakens selection; leave it out where the scores come from a fit

  wolf:
    body: wolf
    count: wolves
    motion:
      steps: {length: "gamma(1.2, 900 m)", turn: "von_mises(0, 1.5)", select: forest, candidates: 20}

occupancy:
  use: {of: deer, grid: [120, 90], every: 0, doc: Where the deer have been.}

measures:
  in_forest: {value: "mean(deer, forest)", doc: The share of deer that are in the forest at midnight.}
  from_home: mean(deer, hypot(x - home_x, y - home_y))
