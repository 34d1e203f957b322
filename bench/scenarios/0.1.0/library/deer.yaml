format: 1
title: A deer that grazes, watches and warns its herd
doc: >-
  The deer of the scenario `deer`, cut down for borrowing as `like: library/deer`. It expects a
  species `wolf` and a signal `alarm`. To have it feed on plants, give it an act `when: state.graze`.
source: After Ibanez et al., Don't you escape! I'll tell you my story, section 4

params:
  deer_sight: {value: 25 m, range: [0, 100], ours: true, doc: How far off a deer sees a wolf by day}
  warning: {value: 1, range: [0, 1], whole: true, ours: true, doc: 1 if frightened deer give off the alarm}

world: {size: 200 m, step: 0.2 s, duration: 10 min}
weather: {wind_speed: 1 m/s}
signals:
  alarm: {half_life: 10 s, period: 1 s, radius: 2 m, expansion: 1.5 m/s}

species:
  rock: {body: {shape: rock, size: 3 m, solid: true}, count: 12, active: false}
  wolf: {body: wolf, count: 1, motion: {speed: 2 m/s, noise: 20 deg}}
  deer:
    doc: It looks up from time to time, and runs from a wolf that it sees or that the herd warns of.
    body: {shape: deer, size: 1.7 m, gauge: fear}
    colour: "#b9803f"
    count: 30
    place: {circle: 20 m, speed: 0}
    traits:
      pace: normal(7.5 m/s, 0.7 m/s)
    senses:
      herd: {see: kin, range: 25 m, nearest: 6, through: true}
      danger:
        see: wolf
        range: deer_sight * (0.4 + 0.6 * weather.daylight) * (1 - 0.7 * weather.fog)
        angle: if(state.watch, 360 deg, 300 deg)
      nose: {smell: alarm}
    drives:
      fear:
        doc: Seeing a wolf raises it fully, and smelling the alarm a little less.
        jump_to: max(danger.count > 0, 0.8 * (1 - habit), fear)
        when: danger.count or nose.count and 0.8 * (1 - habit) > fear
        half_life: 8 s
        range: [0, 1]
      habit: {doc: A smell that goes on stops being news., follow: nose.count, half_life: "if(nose.count, 4 s, 30 s)", range: [0, 1]}
      wariness: {doc: It stays jumpy long after a fright., jump_to: 1, when: fear > 0.5, half_life: 3 min, range: [0, 1]}
      unease:
        doc: It grows until the deer looks up, and faster in a wary one.
        start: uniform(0, 0.6)
        rate: if(state.watch, -5, 1 + 5 * wariness) / 1 min
        range: [0, 1]
    exudes: {alarm: "warning * 4e-10 * max(fear - 0.6, 0)"}
    brain:
      start: graze
      persistence: 0.2
      hierarchy:
        keep_safe: {stimuli: 2.5 * fear}
        flee:
          from: {keep_safe: 1}
          stimuli: -0.4
          log: true
          steer:
            - priority: [{flee: danger}, {flee: nose, weight: 0.6}, {seek: [x + vx * 1 s, y + vy * 1 s], weight: 0.6}]
              weight: fear
        watch: {stimuli: unease, from: {keep_safe: 0.6}, speed: 0}
        graze: {stimuli: 0.5, pose: graze, speed: 0.4 m/s, steer: {wander: 30 s, weight: 0.05}}
    steer:
      - {cohere: herd, weight: 0.01 + 0.15 * fear}
      - {align: herd, weight: 0.3}
      - {separate: herd, within: 5 m - 2.5 m * fear, weight: 1 + 3 * fear}
      - {avoid: 2 m, weight: 3}
      - {keep_inside: world, margin: 20 m, weight: 1 + 12 * fear}
    motion: {max_speed: pace, response: 0.3 s}

measures:
  fear: {value: "mean(deer, fear)", doc: The herd's mean fear.}
