format: 1
title: The island of Omosa
doc: >-
  Herds of yernt graze an island. Packs of tooru walk over from their resting ground, stalk them, run
  down the weak and feed. Both are born, grow, tire and die. What keeps the two in balance?
source: >-
  Richards et al., Evaluating the Models and Behaviour of 3D Intelligent Virtual Animals in a
  Predator-Prey Relationship (AAMAS 2012)

# The paper gives the numbers of animals, the sizes of their groups and the length of a run. All else
# is ours, chosen on seeds 1001 to 1012 for the pattern of kills in its six conditions.
params:
  flocking: {value: 1, range: [0, 1], whole: true, doc: 1 if animals keep together and in line; they avoid collisions anyway}
  sub_herds: {value: 1, range: [0, 1], whole: true, doc: 1 if an animal heeds only its nearest mates; 0 if all its kind}
  prey_aware: {value: 1, range: [0, 1], whole: true, doc: 1 if the yernt notice tooru}
  predators_aware: {value: 1, range: [0, 1], whole: true, doc: 1 if the tooru notice yernt}

  prey_speed: {value: 8.5 m/s, range: [0, 20], ours: true, doc: The top speed of a fresh and healthy yernt}
  predator_speed: {value: 9 m/s, range: [0, 20], ours: true, doc: The top speed of a fresh and healthy tooru}
  prey_sight: {value: 28 m, range: [0, 100], ours: true, doc: How far off a yernt notices a tooru}
  predator_sight: {value: 30 m, range: [0, 100], ours: true, doc: How far off a tooru notices a yernt}

  # The rest of the group values in the paper's table 1.
  prey_count: {value: 80, range: [0, 1000000], whole: true, doc: How many yernt there are at the start; they breed while there are fewer}
  predator_count: {value: 15, range: [0, 1000000], whole: true, doc: How many tooru there are at the start; they breed while there are fewer}
  prey_herd_size: {value: 15, range: [1, 100], whole: true, doc: How many mates a yernt heeds}
  predator_herd_size: {value: 3, range: [1, 100], whole: true, doc: How many tooru make a pack}
  prey_life_expectancy: {value: 60 min, range: [1 min, 4 h], ours: true, doc: How long a yernt lives if nothing kills it}
  predator_life_expectancy: {value: 90 min, range: [1 min, 4 h], ours: true, doc: How long a tooru lives if it is fed}
  prey_stage_duration: {value: 4 min, range: [1 s, 30 min], ours: true, doc: How long a yernt is young and how long old}
  predator_stage_duration: {value: 6 min, range: [1 s, 30 min], ours: true, doc: How long a tooru is young and how long old}
  prey_spacing: {value: 4 m, range: [0, 20], ours: true, doc: The room that a yernt likes}
  predator_spacing: {value: 4 m, range: [0, 20], ours: true, doc: The room that a tooru likes}
  prey_regeneration: {value: 0.2 /min, range: [0, 6 /min], ours: true, doc: The health that a yernt regains}
  predator_regeneration: {value: 0.2 /min, range: [0, 6 /min], ours: true, doc: The health that a tooru regains}
  prey_stamina: {value: 60 s, range: [1, 300], ours: true, doc: How long a yernt can run flat out}
  predator_stamina: {value: 30 s, range: [1, 300], ours: true, doc: How long a tooru can run flat out}
  cohesion: {value: 0.35, range: [0, 5], ours: true, doc: The pull towards mates}
  alignment: {value: 0.25, range: [0, 5], ours: true, doc: The pull into line with them}
  separation: {value: 3, range: [0, 20], ours: true, doc: The push from one that is too close}
  follow: {value: 0.1, range: [0, 1], ours: true, doc: The pull of the leash for each metre that it is stretched}
  obstacle: {value: 6, range: [0, 30], ours: true, doc: The push from a tree or a rock}

  teamwork: {value: 1, range: [0, 1], whole: true, ours: true, doc: 1 if a pack shares a target and comes at it from different sides}
  hunting_time: {value: 6 min, range: [0 s, 30 min], ours: true, doc: How long the tooru are led to the hunting ground}
  resting_time: {value: 4 min, range: [1 s, 30 min], ours: true, doc: How long they are then led to the resting ground}
  wound: {value: 0.4, range: [0, 1], ours: true, doc: The health that a bite takes}
  alarm: {value: 0.2, range: [0, 2], ours: true, doc: The sum of nearness times threat at which a yernt bolts}
  drought_at: {value: 1 day, range: [0 s, 1 day], ours: true, button: Drought!, doc: When the grass dries; a yernt then feeds and heals at a third of the rate}
  size: {value: 500 m, range: [200 m, 100 km], ours: true, doc: The width of the map}

world: {size: size, step: 0.1 s, duration: 20 min, record_every: 5 s}

terrain:
  height: 6 m * hills + 10 m - 12 m * (hypot(x / size - 0.5, y / size - 0.5) / 0.43) ^ 3
  hill_size: size / 4
  water: 0 m

zones:
  hunting_ground: {circle: size / 10, centre: [0.54 * size, 0.47 * size]}
  resting_ground: {circle: size / 20, centre: [0.3 * size, 0.62 * size]}

species:
  yernt:
    doc: A grazer, after the bluebuck.
    colour: "#5b8fc7"
    body: {shape: antelope, size: 1.8 m}
    count: prey_count
    place: {zone: hunting_ground, speed: 0}
    think_every: 0.5 s
    traits:
      lifespan: prey_life_expectancy * lognormal(1, 0.15)
    senses:
      herd: {see: kin, range: "if(sub_herds, 5 * prey_spacing, 2 * size)", nearest: sub_herds * prey_herd_size, through: true}
      danger: # equation 5
        see: [tooru, visitor]
        range: prey_sight
        where: prey_aware
        weight: (1 - distance / prey_sight) * other.threat
    drives:
      health: {start: 1, rate: "prey_regeneration / if(time < drought_at, 1, 3)", range: [0, 1]}
      stamina: {doc: Fatigue is 1 less this., start: 1, rate: "if(speed > 3 m/s, -speed / 8 m/s, 0.5) / prey_stamina", range: [0, 1]}
      hunger: {start: "uniform(0, 1)", rise: 5 min, fall: "if(time < drought_at, 60 s, 180 s)", rising: not state.feed}
      urgency: danger.weight
      idleness: 1.2 - stamina
      broody: {start: 0, follow: "stage.mature and hunger < 0.9 and yernt.count < prey_count"}
    brain:
      start: roam
      interrupts: [{die: age > lifespan}, {flee: urgency > alarm}]
      graph:
        roam: {speed: 1.3 m/s, steer: [{wander: 15 s, weight: 0.7}], patience: 2 min, then: [feed, stand, give_birth]}
        feed: {pose: graze, speed: 0.25 m/s, weights: {hunger: 1}, until: hunger <= 0, patience: 10 min, then: roam, next: [{roam: danger.count > 0}]}
        stand: {speed: 0, weights: {idleness: 1}, patience: 1 min, then: roam, next: [{roam: danger.count > 0}]}
        give_birth: {pose: rest, speed: 0, weights: {broody: 0.1}, until: state_time >= 5 s, then: stand}
        flee:
          speed: prey_speed * (0.3 + 1.4 * urgency)
          steer: [{separate: danger, push: even, normalise: true, weight: 7}]
          until: state_time > 2 s
          then: roam
        die: {pose: dead, speed: 0, end: true}
    steer:
      - {separate: herd, within: prey_spacing, weight: separation}
      - {cohere: herd, when: flocking, normalise: true, weight: cohesion}
      - {align: herd, when: flocking, weight: alignment, match_speed: true}
      - {separate: danger, push: even, weight: 12} # the sum of direction times weight
      - {follow: [hunting_ground.x, hunting_ground.y], leash: size / 8, weight: follow}
      - &shore {seek: [x + terrain.east, y + terrain.north], when: terrain.height < 1.5 m, normalise: true, weight: 5}
      - &obstacles {avoid: 1 m + 0.5 s * speed, weight: obstacle}
    motion:
      max_speed: prey_speed * (0.4 + 0.6 * health) * (0.6 + 0.4 * stamina) * if(stage.mature, 1, 0.85)
      max_acceleration: 8 m/s2
      max_turn: 180 deg/s
      climb: 1.5
    life:
      age: uniform(0, lifespan)
      stages:
        young: {size: 0.5 + 0.5 * age / prey_stage_duration, colour: "#a9cdf0"}
        mature: prey_stage_duration
        old: {from: "max(lifespan - prey_stage_duration, prey_stage_duration + 1 s)", size: 0.92, colour: "#8d98a3"}
      dies: {old_age: state.die and state_time > 5 s}
      breeds: {when: state.give_birth and state_time >= 4.5 s and broody, scatter: 1 m, then: {broody: 0}, young: {hunger: 0.3}}
      remains: {species: carcass, with: {length: parent.body.size}}

  tooru:
    doc: A pack hunter, after Andrewsarchus.
    colour: "#c8501e"
    body: {shape: wolf, size: 2.2 m}
    count: predator_count
    place: {zone: resting_ground, speed: 0}
    think_every: 0.5 s
    traits:
      lifespan: predator_life_expectancy * lognormal(1, 0.15)
    senses:
      pack: {see: kin, range: "if(sub_herds, 30 m, 2 * size)", nearest: sub_herds * predator_herd_size, through: true}
      throng: {see: yernt, range: 1.2 m, through: true} # bodies do not pile up, whatever their kind
      team: {see: kin, range: 30 m, nearest: "max(1, predator_herd_size - 1)", through: true, where: teamwork and predator_herd_size > 1}
      quarry: # equation 4, with floors so that a fresh and healthy yernt is still worth something
        see: yernt
        range: predator_sight
        where: predators_aware
        weight: (1 - distance / predator_sight) * (1.5 - other.stamina) * (1.5 - other.health)
      mark: {share: quarry, with: team}
      meal: {see: carcass, range: 25 m, through: true}
    drives:
      health: {start: 1, rate: "if(hunger < 1, predator_regeneration, -0.03 /min)", range: [0, 1]}
      stamina: {start: 1, rate: "if(speed > 3 m/s, -speed / 9 m/s, 0.3) / predator_stamina", range: [0, 1]}
      hunger: {start: "uniform(0.5, 0.7)", rate: 0.05 /min, range: [0, 1]}
      threat: if(state.chase, 1, if(state.stalk, 0.35, 0.6))
      on_hunt: mod(time, hunting_time + resting_time) < hunting_time
      keen: on_hunt and not stage.young and stamina > 0.9
      broody: {start: 0, follow: "stage.mature and hunger < 0.6 and tooru.count < predator_count"}
      idleness: if(on_hunt or resting_ground.distance > 10 m, 0.01, 1)
      restlessness: 0.3
      caught: {doc: 1 when its chase has ended in a kill., start: 0, follow: caught and state.chase}
    brain:
      start: roam
      interrupts: [{die: age > lifespan or health <= 0}]
      graph:
        roam:
          speed: 2 m/s
          steer: [{wander: 15 s, weight: 0.7}]
          weights: {restlessness: 1}
          next: [{chase: keen and quarry.count > 0 and quarry.distance < 10 m}, {feed: meal.count > 0 and hunger > 0.3}, {stalk: keen and mark.count > 0 and hunger > 0.3}]
          patience: 1 min
          then: [roam, stand, give_birth]
        stalk:
          speed: 2 m/s
          steer: [{surround: mark, weight: 1.5}]
          next: [{chase: mark.count > 0 and mark.distance < 14 m}]
          until: not mark.count or not on_hunt
          then: roam
        chase:
          log: true
          steer: [{priority: [{pursue: quarry, when: quarry.distance < 8 m, weight: 2}, {surround: mark, angle: 30 deg, weight: 2}]}]
          next: [{catch: caught}]
          until: stamina < 0.2 or mark.distance > 16 m or not mark.count
          then: roam
        catch: {log: true, speed: 3 m/s, until: true, then: feed}
        feed:
          pose: graze
          speed: 3 m/s
          steer: [{arrive: meal, stop_at: 1.5 m, slow_within: 4 m, weight: 1.5}]
          next: [{chase: keen and quarry.count > 0 and quarry.distance < 10 m}]
          until: hunger <= 0.05 or not meal.count
          then: roam
        stand: {pose: rest, speed: 0, weights: {idleness: 1}, patience: 3 min, next: [{roam: on_hunt}], then: roam}
        give_birth: {pose: rest, speed: 0, weights: {broody: 0.02}, until: state_time >= 5 s, then: stand}
        die: {pose: dead, speed: 0, end: true}
    steer:
      - {separate: pack, within: predator_spacing, weight: separation}
      - {separate: throng, weight: separation}
      - {cohere: pack, when: flocking, normalise: true, weight: cohesion}
      - {align: pack, when: flocking, weight: alignment, match_speed: true}
      - follow: ["if(on_hunt, hunting_ground.x, resting_ground.x)", "if(on_hunt, hunting_ground.y, resting_ground.y)"]
        leash: if(on_hunt, size / 8, size / 20)
        when: state.roam
        weight: follow
      - {<<: *shore, when: terrain.height < 1.5 m and not state.feed}
      - {<<: *obstacles, when: not state.feed}
    motion:
      max_speed: predator_speed * (0.4 + 0.6 * health) * (0.6 + 0.4 * stamina) * if(stage.mature, 1, 0.85)
      max_acceleration: 8 m/s2
      max_turn: 150 deg/s
      climb: 1.5
    acts: # it bites on contact, whether or not it was looking
      - {affect: yernt, within: 1.6 m, rate: 4 /s, when: target.health > wound, does: {health: target.health - wound}, event: bite}
      - {kill: yernt, within: 1.6 m, rate: 4 /s, when: target.health <= wound, then: {caught: state.chase}}
      - {affect: carcass, within: 3 m, rate: 1 /s, when: state.feed, does: {meat: target.meat - 0.01}, then: {hunger: hunger - 0.02}}
    life:
      age: uniform(0, lifespan)
      stages:
        young: {size: 0.5 + 0.5 * age / predator_stage_duration, colour: "#eda06e"}
        mature: predator_stage_duration
        old: {from: "max(lifespan - predator_stage_duration, predator_stage_duration + 1 s)", size: 0.92, colour: "#8a6a5a"}
      dies:
        hunger: state.die and state_time > 5 s and health <= 0
        old_age: state.die and state_time > 5 s
      breeds: {when: state.give_birth and state_time >= 4.5 s and broody, scatter: 1 m, then: {broody: 0}, young: {hunger: 0.3}}

  visitor:
    doc: You, when you walk among them in the lab. The yernt fear you more when you run.
    colour: "#f0c419"
    body: {shape: person, size: 0.6 m}
    drives: {threat: 0.3 + speed / 8 m/s}
    motion: {max_speed: 5 m/s, drag: 0.2 s}

  hut:
    colour: "#d9c08c"
    body: {shape: hut, size: 6 m, solid: true}
    place: {point: ["0.46 * size + 11 m * cos(index + 3.1)", "0.32 * size + 11 m * sin(index + 3.1)"], heading: index}
    count: 4
    active: false

  research_lab:
    colour: "#e8ecec"
    body: {shape: hall, size: 14 m, solid: true}
    place: {list: [{at: [0.69 * size + 10 m, 0.56 * size], heading: 180 deg}]}
    active: false

  weather_lab:
    like: research_lab
    body: {shape: tower, size: 6 m}
    place: {list: [{at: [0.53 * size, 0.67 * size + 7 m], heading: -90 deg}]}

  carcass:
    doc: A dead yernt. It is in the way until it is eaten or rots.
    colour: "#6e4b4b"
    body: {shape: antelope, pose: dead, size: length, solid: true, opaque: false}
    period: 1 s
    traits: {length: 1.8 m}
    drives:
      meat: {start: 1, rate: -0.25 /min}
    life: {dies: {decay: meat <= 0}}

  tree:
    colour: "#3f7d3a"
    body: {shape: tree, size: "girth", solid: true}
    traits: {girth: "uniform(0.5, 1.1)"}
    count: (size / 40 m) ^ 2
    active: false

  rock:
    like: tree
    colour: "#8c8a84"
    body: {shape: rock}
    traits: {girth: "uniform(1.5, 4)"}
    count: (size / 80 m) ^ 2

measures:
  fleeing: {value: "mean(yernt, state.flee)", doc: The share of the yernt that are running away.}
  prey_health: {value: "mean(yernt, health)", doc: 1 when no yernt is hurt.}
  predator_hunger: {value: "mean(tooru, hunger)", doc: 0 when the tooru are full and 1 when they starve.}
  herds: {value: "groups(yernt, 12 m)", doc: How many herds and lone yernt there are.}
