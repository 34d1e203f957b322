format: 1
title: Frightened deer
doc: >-
  A herd grazes beside a thicket, through which a predator creeps. The few that see it take fright and
  give off an alarm pheromone. Do the rest run before they have seen anything?
source: Ibanez, Delgado-Mata, Aylett and Ruiz-Rodarte, Don't you escape! I'll tell you my story, section 4

# The paper gives the equations and the nose's threshold. All other values are ours, chosen on seeds
# 1001 to 1010 for a herd that takes fright and calms again.
params:
  pheromones: {value: 1, range: [0, 1], whole: true, doc: 1 if frightened deer give off the alarm}
  emotional: {value: 1, range: [0, 1], whole: true, doc: 1 if fear changes the factors of flocking and the top speed}
  habituates: {value: 1, range: [0, 1], whole: true, ours: true, doc: 1 if a deer gets used to a smell that goes on}
  grid: {value: 0, range: [0, 1], whole: true, ours: true, doc: 1 for a diffusing field; 0 for the paper's puffs}
  wind_speed: {value: 2 m/s, range: [0, 15], ours: true, doc: The speed of the wind}
  wind_from: {value: 270 deg, range: [0 deg, 360 deg], ours: true, doc: Where it comes from; 0 is north and 90 is east}
  cohesion: {value: 0.03, range: [0, 1], ours: true, doc: The factor for staying near the herd}
  alignment: {value: 0.3, range: [0, 1], ours: true, doc: The factor for matching its velocity}
  separation: {value: 1, range: [0, 10], ours: true, doc: The factor for keeping apart}
  escape: {value: 1, range: [0, 5], ours: true, doc: The factor for getting away from danger}
  top_speed: {value: 1.5 m/s, range: [0, 5], ours: true, doc: The top speed of a calm deer; fear makes it up to six times as much}
  sight: {value: 30 m, range: [0, 100], ours: true, doc: How far off a deer sees a predator by day}
  herd_size: {value: 50, range: [0, 1000000], whole: true, ours: true, doc: How many deer there are}
  predator_at: {value: 60 s, range: [0 s, 1 day], ours: true, button: Predator!, doc: When the predator comes}
  size: {value: 400 m, range: [300 m, 100 km], ours: true, doc: The length of each side of the world}

world: {size: size, step: 0.1 s, duration: 10 min, record_every: 1 s}

weather:
  start: 2025-05-20 08:00
  temperature: [3, 4, 6, 9, 13, 16, 18, 18, 15, 11, 6, 4]
  daily_range: 8
  wind_speed: wind_speed
  wind_from: wind_from

signals:
  alarm: {grid: grid, half_life: 10 s, period: 1 s, radius: 2 m, expansion: 1.5 m/s, cell: 2 m, diffusion: 2 m2/s, escapes: true}

terrain: # a level meadow, and a pond
  height: min(0, (hypot(x - pond.x, y - pond.y) - 22 m) / 8)
  water: -1 m

zones:
  meadow: {box: [90 m, 30 m]}
  thicket: {box: [110 m, 30 m], centre: [size / 2, size / 2 + 38 m]}
  pond: {circle: 20 m, centre: [size / 2 + 30 m, size / 2 - 90 m]}

species:
  deer:
    body: {shape: deer, size: 1.7 m, gauge: fear}
    colour: "#b9803f"
    count: herd_size
    place: {zone: meadow, speed: 0}
    think_every: 0.5 s
    senses:
      herd: {see: kin, range: 25 m, through: true}
      danger:
        see: [predator, visitor]
        range: sight * (0.4 + 0.6 * weather.daylight) * (1 - 0.7 * weather.fog)
        angle: if(state.watch, 360 deg, 300 deg)
      nose: {smell: alarm, threshold: 200e-16}
    drives:
      fear:
        doc: Seeing danger raises it fully, and smelling the alarm a little less.
        follow: max(danger.count > 0, 0.8 * nose.count * (1 - habituates * habit), fear * 0.5 ^ (0.5 s / 10 s))
        range: [0, 1]
      habit: {doc: A smell that goes on stops being news., follow: nose.count, half_life: "if(nose.count, 6 s, 30 s)", range: [0, 1]}
      hunger: {start: "uniform(0.4, 0.8)", rate: "if(state.graze, -0.04, 0.1) / 1 min", range: [0, 1]}
      thirst: {start: "uniform(0, 0.3)", rate: "if(state.drink, -2, 0.035) / 1 min", range: [0, 1]}
      tiredness: {start: "uniform(0, 0.3)", rate: "if(state.rest, -0.2 /min, 0.02 /min + speed / 600 m)", range: [0, 1]}
      unease: {doc: It grows until the deer looks up., start: "uniform(0, 0.6)", rate: "if(state.watch, -5, 1.2) / 1 min", range: [0, 1]}
      # The rest only keep the record.
      lee:
        doc: How far downwind of the meadow's middle it was when the predator came.
        follow: if(predator.count, lee, -(x - meadow.x) * sin(wind_from) - (y - meadow.y) * cos(wind_from))
      waited: {doc: Seconds from then until it fled., rate: predator.count > 0 and not has_fled}
      has_seen: has_seen or danger.count
      has_fled: has_fled or state.flee
      was_warned: was_warned or state.flee and not has_seen
    exudes: {alarm: "pheromones * 4e-10 * max(fear - 0.4, 0)"}

    brain:
      start: graze
      persistence: 0.2
      hierarchy:
        keep_safe: {stimuli: 2.5 * fear}
        be_alert: {stimuli: unease, from: {keep_safe: 0.6}}
        get_food: {stimuli: 0.2 + 0.5 * hunger}
        get_water: {stimuli: 1.3 * thirst}
        recover: {stimuli: [tiredness, 0.7 * (1 - weather.daylight)], from: {keep_safe: -1}}
        flee:
          from: {keep_safe: 1}
          stimuli: -0.4
          log: true
          steer: # where it sees no danger, it runs down the slope of the smell
            - priority: [{flee: danger}, {flee: nose, weight: 0.7}, {seek: [x + vx * 1 s, y + vy * 1 s], weight: 0.7}]
              weight: escape * fear
        watch: {from: {be_alert: 1}, speed: 0}
        graze: {from: {get_food: 1}, pose: graze, speed: 0.3 m/s, steer: {wander: 20 s, weight: 0.25}}
        go_to_water:
          from: {get_water: 1}
          when: not pond.inside
          delay: pond.distance / top_speed
          certainty: 0.9
          steer: {seek: [pond.x, pond.y]}
        drink: {from: {get_water: 1}, stimuli: 0.4 * (thirst > 0.1), when: pond.inside, pose: graze, speed: 0.3 m/s, steer: {seek: [pond.x, pond.y]}}
        rest: {from: {recover: 1}, pose: rest, speed: 0}

    # Equations 2 and 3: each rule is its factor, times a factor of emotion, times its vector.
    steer:
      - {cohere: herd, weight: cohesion * (0.2 + 30 * emotional * fear)}
      - {align: herd, weight: alignment * (0.5 + emotional * fear)}
      - {separate: herd, within: 6 m - 3.5 m * emotional * fear, weight: separation * (1 + 3 * emotional * fear)}
      - {avoid: 2 m, weight: 1 + 6 * fear}
      - {keep_inside: world, margin: 40 m, weight: 15}
    motion: {max_speed: top_speed * (1 + 5 * emotional * fear), response: 0.3 s}

  predator:
    doc: It creeps out of the thicket, waits, makes one charge, and goes away.
    body: {shape: wolf, size: 1.7 m}
    colour: "#3d4654"
    think_every: 0.5 s
    place: {point: [thicket.x, thicket.y + 5 m], heading: -90 deg}
    senses:
      quarry: {see: deer, range: 120 m, through: true}
    brain:
      start: creep
      graph:
        creep: {speed: 1.2 m/s, steer: {seek: quarry}, until: quarry.distance < 15 m or state_time > 25 s, then: wait}
        wait: {speed: 0, until: state_time > 10 s, then: charge}
        charge: {steer: {pursue: quarry}, until: state_time > 15 s, then: leave}
        leave: {speed: 3 m/s, steer: {seek: [thicket.x, size]}, end: true}
    steer: {avoid: 1.5 m, weight: 2}
    motion: {max_speed: 7 m/s, response: 0.3 s}
    acts: {kill: deer, within: 1.2 m, rate: 1 /s, when: state.charge}

  visitor:
    doc: You, when you walk among them in the lab.
    colour: "#f0c419"
    body: {shape: person, size: 0.6 m}
    motion: {max_speed: 5 m/s, drag: 0.2 s}

  bush:
    colour: "#3f7d3a"
    body: {shape: bush, size: girth, solid: true}
    traits: {girth: "uniform(2.5, 4)"}
    count: 60
    place: {zone: thicket}
    active: false

timeline:
  - {at: predator_at, release: predator, count: 1}

measures:
  warned: {value: "total(deer, was_warned)", doc: How many deer have fled before ever seeing the predator.}
  fled: {value: "mean(deer, has_fled)", doc: The share that have fled at all.}
  fear: {value: "mean(deer, fear)", doc: The mean fear.}
  spacing: {value: nearest_distance(deer), doc: Metres from a deer to the nearest other.}
  pace: {value: "mean(deer, speed)", doc: The mean speed.}
  grazing: {value: "mean(deer, state.graze)", doc: The share that are grazing.}
