format: 1
title: The island of Omosa
doc: >-
  Herds of yernt graze an island. Packs of tooru walk over from their resting ground, stalk them, run
  down the weak and feed. The villagers hunt them too. All are born, grow, tire and die. What keeps the herds in balance?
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
  predator_sight: {value: 35 m, range: [0, 100], ours: true, doc: How far off a tooru notices a yernt}

  # The rest of the group values in the paper's table 1.
  prey_count: {value: 80, range: [0, 1000000], whole: true, doc: How many yernt there are at the start}
  predator_count: {value: 15, range: [0, 1000000], whole: true, doc: How many tooru there are at the start}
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
  prey_stamina: {value: 90 s, range: [1, 300], ours: true, doc: How long a yernt can run flat out}
  predator_stamina: {value: 30 s, range: [1, 300], ours: true, doc: How long a tooru can run flat out}
  cohesion: {value: 0.35, range: [0, 5], ours: true, doc: The pull towards mates}
  alignment: {value: 0.25, range: [0, 5], ours: true, doc: The pull into line with them}
  separation: {value: 3, range: [0, 20], ours: true, doc: The push from one that is too close}
  follow: {value: 0.1, range: [0, 1], ours: true, doc: The pull of the leash for each metre that it is stretched}
  obstacle: {value: 6, range: [0, 30], ours: true, doc: The push from a tree or a rock}

  teamwork: {value: 1, range: [0, 1], whole: true, ours: true, doc: 1 if a pack shares a target and comes at it from different sides}
  appetite: {value: 0.45, range: [0, 1], ours: true, doc: A tooru that is hungrier than this is led to the hunting ground; the rest are led home}
  hunting_time: {value: 6 min, range: [0 s, 30 min], ours: true, doc: How long the tooru may hunt before a rest}
  resting_time: {value: 0 s, range: [0 s, 30 min], ours: true, doc: "How long they are then led home, however hungry; at 0, hunger alone decides"}
  regrowth: {value: 90 s, range: [10 s, 1 day], ours: true, doc: The time in which grazed grass gets halfway back}
  fertility: {value: 0.09 /min, range: [0, 6 /min], ours: true, doc: How often a yernt in fair condition calves}
  hunters: {value: 1, range: [0, 100], whole: true, ours: true, doc: How many villagers hunt; the paper's experiments have none}
  wound: {value: 0.4, range: [0, 1], ours: true, doc: The health that a bite takes}
  alarm: {value: 0.2, range: [0, 2], ours: true, doc: The sum of nearness times threat at which a yernt bolts}
  call_range: {value: 0 m, range: [0, 200], ours: true, doc: How far the alarm call of a yernt carries; the paper has none}
  drought_at: {value: 1 day, range: [0 s, 1 day], ours: true, button: Drought!, doc: When the rains fail; the grass then grows at a tenth of the rate}
  size: {value: 500 m, range: [200 m, 100 km], ours: true, doc: The width of the map}

world: {size: size, step: 0.1 s, duration: 20 min, record_every: 5 s}

terrain:
  height: 6 m * hills + 10 m - 12 m * (hypot(x / size - 0.5, y / size - 0.5) / 0.43) ^ 3
  hill_size: size / 4
  water: 0 m
  hides: true

zones:
  hunting_ground: {circle: size / 10, centre: [0.54 * size, 0.47 * size]}
  resting_ground: {circle: size / 20, centre: [0.3 * size, 0.62 * size]}
  village: {circle: 8 m, centre: [0.46 * size, 0.32 * size]}

fields:
  grass:
    colour: "#5f9c45"
    cell: size / 50
    period: 5 s
    level: {start: 0.75, follow: 1, half_life: "regrowth * if(time < drought_at, 1, 10)"}

species:
  yernt:
    doc: A grazer, after the bluebuck.
    colour: "#5b8fc7"
    body: {shape: antelope, size: 1.8 m}
    count: prey_count
    place: {zone: hunting_ground, speed: 0}
    think_every: 0.5 s
    traits:
      lifespan: lognormal(prey_life_expectancy, 0.15)
    senses:
      herd: {see: kin, range: "if(sub_herds, 5 * prey_spacing, 2 * size)", nearest: sub_herds * prey_herd_size, through: true}
      danger: # equation 5
        see: [tooru, hunter, visitor, guide]
        range: prey_sight
        where: prey_aware
        weight: (1 - distance / prey_sight) * other.threat
      bulls: {see: kin, range: 30 m, through: true, where: other.stage.mature}
      snorts: {hear: snort, weight: meaning}
    drives:
      health: {start: 1, rate: prey_regeneration * (2 * condition - 1), range: [0, 1]}
      condition: {doc: What it has lately eaten. 1 is fair., start: 1, half_life: 4 min}
      stamina: {doc: Fatigue is 1 less this., start: 1, rate: "if(speed > 3 m/s, -speed / 8 m/s, 0.5) / prey_stamina", range: [0, 1]}
      hunger: {start: "uniform(0, 1)", rise: 5 min, fall: 60 s, rising: not state.feed}
      urgency: max(danger.weight, snorts.meaning)
      idleness: 1.2 - stamina
      speared: {}
    brain:
      start: roam
      interrupts: [{die: age > lifespan}, {flee: urgency > alarm}]
      graph:
        roam: {speed: 1.3 m/s, steer: [{wander: 15 s, weight: 0.7}], timeout: "normal(23 s, 8 s)", then: [feed, stand]}
        feed: {pose: graze, speed: 0.25 m/s, weights: {hunger: 1}, until: hunger <= 0, timeout: "normal(68 s, 25 s)", then: roam, next: [{roam: danger.count > 0}]}
        stand: {speed: 0, weights: {idleness: 1}, timeout: "normal(15 s, 5 s)", then: roam, next: [{roam: danger.count > 0}]}
        flee:
          speed: prey_speed * (0.3 + 1.4 * urgency)
          steer: {priority: [{separate: danger, push: even, normalise: true, weight: 7}, {flee: snorts, normalise: true, weight: 7}]}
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
    calls:
      snort: {when: danger.weight > alarm, every: 3 s, range: call_range, meaning: danger.weight, cost: {stamina: 0.01}}
    motion:
      max_speed: prey_speed * (0.4 + 0.6 * health) * (0.6 + 0.4 * stamina) * if(stage.mature, 1, 0.85)
      max_acceleration: 8 m/s2
      max_turn: 180 deg/s
      climb: 1.5
    acts:
      - {graze: grass, rate: 0.25 /s, when: state.feed, leaves: 0.88 * grass.level, then: {condition: condition + 0.12 * grass.level}}
    life:
      sexes: true
      age: uniform(0, lifespan)
      stages:
        young: {size: 0.5 + 0.5 * age / prey_stage_duration, colour: "#a9cdf0"}
        mature: prey_stage_duration
        old: {from: "max(lifespan - prey_stage_duration, prey_stage_duration + 1 s)", size: 0.92, colour: "#8d98a3"}
      dies: {old_age: state.die and state_time > 5 s, hunger: health <= 0 and not speared, hunted: speared}
      breeds: {when: stage.mature, rate: "fertility * max(4 * condition - 3, 0)", mate: bulls, scatter: 1 m, young: {hunger: 0.3, condition: mother.condition}}
      remains: {species: carcass, with: {length: parent.body.size}}

  tooru:
    doc: A pack hunter, after Andrewsarchus.
    colour: "#c8501e"
    body: {shape: wolf, size: 2.2 m}
    count: predator_count
    place: {zone: resting_ground, speed: 0}
    think_every: 0.5 s
    traits:
      lifespan: lognormal(predator_life_expectancy, 0.15)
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
      hunger: {start: "uniform(0.5, 0.7)", rate: 0.06 /min, range: [0, 1]}
      threat: if(state.chase, 1, if(state.stalk, 0.35, 0.6))
      on_hunt: {start: 1, follow: "hunger > appetite and mod(time, hunting_time + resting_time + 1 ms) <= hunting_time + 1 ms"}
      roused: {doc: A kill keeps it hunting for a while though it is fed., jump_to: 1, when: state.catch, half_life: 30 s}
      keen: # it needs less breath for one that stands its ground
        not stage.young and (on_hunt or roused > 0.25) and stamina > if(quarry.count and quarry.focus.speed < 2 m/s, 0.3, 0.9)
      idleness: if(on_hunt or resting_ground.distance > 10 m, 0.01, 1)
      restlessness: 0.3
      caught: {doc: 1 when its chase has ended in a kill., start: 0, follow: caught and state.chase}
    brain:
      start: roam
      interrupts: [{die: age > lifespan or health <= 0}]
      graph:
        roam:
          speed: if(on_hunt, 3 m/s, 2 m/s)
          steer: [{wander: 15 s, weight: 0.7}]
          weights: {restlessness: 1}
          next: [{chase: keen and quarry.count > 0 and quarry.distance < 10 m}, {feed: meal.count > 0 and hunger > 0.3}, {stalk: keen and mark.count > 0}]
          timeout: normal(15 s, 5 s)
          then: [roam, stand]
        stalk:
          speed: 2.8 m/s
          steer: [{surround: mark, weight: 1.5}]
          next: [{chase: mark.count > 0 and mark.distance < 14 m}]
          until: not mark.count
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
          next: [{chase: keen and quarry.count > 0 and quarry.distance < 10 m}, {stalk: keen and quarry.distance < 17 m and quarry.focus.speed < 2 m/s}]
          until: hunger <= 0.05 or not meal.count
          then: roam
        stand: {pose: rest, speed: 0, weights: {idleness: 1}, timeout: "normal(30 s, 11 s)", next: [{roam: on_hunt}], then: roam}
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
        old_age: state.die and state_time > 5 s and health > 0
      breeds: {when: stage.mature and hunger < 0.6, rate: 1.25 / predator_life_expectancy, scatter: 1 m, young: {hunger: 0.3}}

  hunter:
    doc: Creeps up on the herd, throws a spear, and carries the meat home.
    colour: "#8a4b2a"
    body: {shape: person, size: 0.6 m}
    count: hunters
    place: {zone: village, speed: 0}
    think_every: 0.5 s
    senses:
      game: {see: yernt, range: 80 m}
      kill: {see: carcass, range: 20 m, through: true}
    drives:
      threat: 0.15
      larder: {start: "uniform(0, 1)", rate: -1 / 10 min, range: [0, 1]}
      struck: {jump_to: 0, when: state.carry}
    brain:
      start: rest
      graph:
        rest: {speed: 0, until: larder <= 0, then: stalk}
        stalk: {steer: {priority: [{seek: game}, {seek: [hunting_ground.x, hunting_ground.y]}]}, until: struck, then: butcher}
        butcher: {pose: graze, steer: {arrive: kill, stop_at: 1.5 m}, timeout: 30 s, then: carry}
        carry: {steer: {seek: [village.x, village.y]}, until: village.distance < 15 m, then: rest}
    steer: [*obstacles]
    motion: {max_speed: 1.5 m/s}
    acts:
      - {affect: yernt, within: 12 m, rate: 0.1 /s, when: state.stalk and not struck, does: {speared: 1}, then: {struck: 1, larder: 1}, event: spear}
      - {affect: carcass, within: 3 m, rate: 1 /s, when: state.butcher, does: {meat: target.meat - 0.1}}

  visitor:
    doc: You, when you walk among them in the lab. The yernt fear you more when you run.
    colour: "#f0c419"
    body: {shape: person, size: 0.6 m}
    drives: {threat: 0.3 + speed / 8 m/s}
    motion: {max_speed: 5 m/s, drag: 0.2 s}

  guide:
    like: visitor
    doc: She comes when you choose her, in the lab or with `ecotone tour`.
    colour: "#c2327a"
    place: {point: [0.47 * size, 0.34 * size], speed: 0}
    brain: {guide: ecologist, nearness: 0.8, association: 0.4, affinity: 1.5, news: 1.5}
    motion: {max_speed: 2 m/s, drag: null}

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
  prey_condition: {value: "mean(yernt, condition)", doc: 1 when the yernt are in fair condition.}
  predator_hunger: {value: "mean(tooru, hunger)", doc: 0 when the tooru are full and 1 when they starve.}
  herds: {value: "groups(yernt, 12 m)", doc: How many herds and lone yernt there are.}

# Model-written sample content. The island is made up, and what is said of its animals is true of this
# model at its default values.
story:
  places:
    village: {at: [0.46 * size, 0.32 * size], name: the village, reach: 0.1 * size}
    hunting_ground: {at: [0.52 * size, 0.44 * size], name: the hunting ground, reach: 0.3 * size}
    research_lab: {at: [0.69 * size, 0.56 * size], name: the research lab, reach: 0.1 * size}
    weather_lab: {at: [0.53 * size, 0.67 * size], name: the weather lab, reach: 0.1 * size}

  profiles:
    hunter:
      title: The hunter
      doc: She lives in the village, and eats what the tooru eat.
      interests: {hunting: 0.8, village: 0.7, tooru: 0.3}
      greeting: I hunt for the village. Stay behind me, and walk softly.
    ecologist:
      title: The ecologist
      doc: She studies what keeps the herds and the packs in balance.
      interests: {populations: 0.8, behaviour: 0.6, evidence: 0.4}
      greeting: I study the animals of Omosa. Let us see what they are doing today.
    climatologist:
      title: The climatologist
      doc: She looks for the weather behind whatever happens.
      interests: {weather: 0.9, grass: 0.6, evidence: 0.5}
      greeting: I keep the island's weather records. Everything here begins with the rain.

  names:
    yernt: {name: the yernt, pronoun: they}
    tooru: {name: the tooru, pronoun: they}
    hunter: the hunter
    ecologist: the ecologist
    climatologist: the climatologist

  synonyms:
    - decline fewer less drop fall dying die disappear vanish shrink decrease dwindling extinct
    - yernt herd animal prey
    - tooru predator pack
    - kill hunt catch take
    - drought dry
    - rain rainfall weather climate
    - birth born baby calf calves young breed
    - grass food eat graze
    - villagers village people human hunters
  filler: island omosa number population cause reason lately now nowadays

  facts: game(yernt)

  elements:
    villagers: {known_to: hunter, facts: "hunt(villagers, yernt)", text: "people here have always lived on the meat and hides of the yernt.", topics: [village, hunting], at: [village], causes: [rivals, custom], artefact: A spearhead of chipped stone}
    rivals: {known_to: hunter, facts: "compete(villagers, tooru)", text: "the villagers and the tooru are after the same animals.", topics: [village, hunting], at: [village]}
    custom: {known_to: hunter, facts: "spare(villagers, yernt)", text: "It is the custom here to hunt only when the larder is empty.", topics: [village, populations], at: [village], artefact: A carved wooden yernt}
    dry_years: {facts: "remember(villagers, drought)", text: "the old people tell of dry years, when the grass failed and the herds grew thin.", topics: [village, weather], at: [village, weather_lab], related: [rings]}
    herds: {facts: "gather(yernt, herds)", text: "{yernt} graze in herds, each heeding only its nearest neighbours.", topics: [behaviour], at: [hunting_ground, research_lab]}
    watchful: {facts: "fear(yernt, people)", text: "{yernt} run from anything that comes too close, and that includes us.", topics: [behaviour, hunting], at: [hunting_ground], causes: [stalking]}
    stalking: {facts: "stalk(tooru, yernt)", text: "{tooru} creep up slowly, from different sides, before they charge.", topics: [hunting, behaviour], at: [hunting_ground], artefact: A cast of a tooru's footprint}
    tiring: {facts: "tire(tooru)", text: "{tooru} are a little faster than their prey, but tire in a third of the time.", topics: [hunting], at: [hunting_ground, research_lab], causes: [failures]}
    failures: {facts: "fail(tooru, chases)", text: "most chases end with nothing caught.", topics: [hunting, evidence], at: [hunting_ground, research_lab]}
    weakest: {known_to: ecologist, facts: "prefer(tooru, weak)", text: "{tooru} pick out whichever animal is near, tired or already hurt.", topics: [hunting, populations], at: [hunting_ground, research_lab], artefact: A yernt's bone with tooth marks}
    carcasses: {facts: "leave(yernt, carcass)", text: "A carcass feeds a whole pack, and whatever they leave soon rots away.", topics: [populations], at: [hunting_ground]}
    breeding: {known_to: ecologist, facts: "breed(yernt)", text: "{yernt} calve only when they are in good condition, and that takes good grass.", topics: [populations, grass], at: [research_lab], causes: [balance]}
    balance: {known_to: ecologist, facts: "hold(yernt, steady)", text: "the herds hold up only while births make up for the losses.", topics: [populations], at: [research_lab], artefact: A page of herd counts}
    repeats: {facts: "need(science, repeats)", text: "one day's watching proves little, since so much of a hunt is luck.", topics: [evidence], at: [research_lab, weather_lab], causes: [compare]}
    compare: {facts: "compare(science, runs)", text: "A fair test changes one thing, and is repeated many times.", topics: [evidence], at: [research_lab, weather_lab]}
    rain: {known_to: climatologist, facts: "feed(rain, grass)", text: "all the grass on the island depends on the rain.", topics: [weather, grass], at: [weather_lab], effect: rain, causes: [dry_grass], artefact: A rain gauge}
    dry_grass: {known_to: climatologist, facts: "starve(drought, yernt)", text: "in a drought, grazed grass takes ten times as long to grow back, so the yernt grow thin and calve less.", topics: [weather, grass], at: [weather_lab, hunting_ground], effect: dust, causes: [slow_healing]}
    slow_healing: {facts: "weaken(drought, yernt)", text: "Wounds heal slowly in a dry year, and a hurt animal is easier to catch.", topics: [weather, populations], at: [weather_lab, hunting_ground]}
    rings: {known_to: climatologist, facts: "record(trees, drought)", text: "a tree lays down a thin ring in a dry year, so its trunk is a record of the rain.", topics: [weather, evidence], at: [weather_lab], artefact: A slice of a tree trunk}
    # Each knows one part of why the yernt can decline.
    failed_rains: {known_to: climatologist, importance: 0.7, text: "in some years the rains fail, and then far less grass grows for the yernt.", topics: [weather, grass], at: [weather_lab], keywords: yernt decline drought, causes: [few_births]}
    no_word_on_herds: {known_to: climatologist, text: "I measure the rain and the grass; what a hungry year does to a herd is the ecologist's field.", topics: [weather, evidence], at: [weather_lab], keywords: who are you what do job study, after: [failed_rains]}
    few_births: {known_to: ecologist, importance: 0.7, text: "a yernt that finds too little grass grows thin, and thin mothers bear fewer calves.", topics: [populations, grass], at: [research_lab], keywords: yernt decline births}
    census: {known_to: ecologist, text: "I count the herds and the packs, with their births and their deaths.", topics: [evidence], at: [research_lab], keywords: who are you what do job study}
    toll: {known_to: ecologist, importance: 0.5, text: "the tooru take yernt all year round, and a herd shrinks when its births no longer make up for that.", topics: [populations, hunting], at: [research_lab, hunting_ground], keywords: yernt decline tooru eat, after: [few_births]}
    our_share: {known_to: hunter, importance: 0.7, text: "we villagers hunt the yernt for meat, and we need as many in a bad year as in a good one.", topics: [village, hunting], at: [village], keywords: yernt decline hunt who are you what do job}
    uncounted: {known_to: hunter, text: "nobody at the labs counts the yernt that we bring home.", topics: [village, evidence], at: [village], keywords: count kill record, after: [our_share]}

  events:
    kill: {event: kill, facts: "killed(Species, Other)", topics: [hunting, populations], related: [weakest, carcasses], every: 5 min}
    birth: {event: birth, facts: "born(Species)", topics: [populations], every: 20 min}
    stampede:
      when: count(yernt, state.flee) >= 15
      where: ["mean(yernt, x, state.flee)", "mean(yernt, y, state.flee)"]
      facts: stampeded(yernt)
      topics: [behaviour]
      effect: dust
      related: [herds, watchful]
      every: 20 min
    drought: {when: time >= drought_at, at: [hunting_ground], facts: drought, topics: [weather, grass], effect: dust, causes: [dry_grass], lasts: 10 min}

  perspective:
    - if: killed(Killer, Victim) and game(Victim) and profile(hunter)
      then: beat_me_to(Killer, Victim) and attitude(envy)
    - if: killed(Killer, Victim) and profile(ecologist)
      then: predation(Killer, Victim) and attitude(interest)
    - if: born(Animal) and game(Animal) and profile(hunter)
      then: future_game(Animal) and attitude(joy)
    - if: born(Animal) and profile(ecologist)
      then: recruit(Animal) and attitude(joy)
    - if: stampeded(Animal) and profile(hunter)
      then: spooked(Animal) and attitude(annoyance)
    - if: drought and profile(climatologist)
      then: rains_failed and attitude(worry)
    - {if: topic(weather) and profile(climatologist), then: attitude(interest)}
    - {if: topic(populations) and profile(ecologist), then: attitude(interest)}
    - {if: topic(village) and profile(hunter), then: attitude(pride)}

  commonsense:
    - if: beat_me_to(Killer, Victim)
      then: less_meat
    - if: predation(Killer, Victim)
      then: food_chain(Killer, Victim)
    - if: killed(Killer, Victim) and profile(climatologist)
      then: ask_the_rain
    - if: drought and not profile(climatologist)
      then: hard_times and attitude(worry)

  expression:
    - {if: attitude(envy), then: gesture(fist)}
    - {if: attitude(annoyance), then: gesture(fist)}
    - {if: attitude(worry), then: gesture(bow)}
    - {if: attitude(joy), then: gesture(raise)}
    - {if: attitude(pride), then: gesture(open_arms)}
    - {if: attitude(interest), then: gesture(point)}

  templates:
    killed(Killer, Victim): ["A little while ago, {Killer} killed one of {Victim} in these parts.", "Since I last spoke of it, {Killer} have killed another of {Victim}."]
    beat_me_to(Killer, Victim): ["A little while ago {Killer} brought down one of {Victim} in these parts, before I could get near it.", "That is another of {Victim} lost to {Killer}."]
    less_meat: That is meat the village will not eat.
    predation(Killer, Victim): ["We have had a kill in these parts: {Killer} have taken one of {Victim}.", "There has been another kill: one more of {Victim} has become food for {Killer}."]
    food_chain(Killer, Victim): "It looks cruel, but without {Victim}, {Killer} would starve."
    ask_the_rain: I always wonder what part the weather had in it.
    born(Animal): "A young one was born to {Animal} a little while ago."
    future_game(Animal): "A calf was born to {Animal} a little while ago, and that means good hunting in time."
    recruit(Animal): "There was a birth among {Animal} a little while ago; that is how their numbers hold up."
    stampeded(Animal): "A little while ago {Animal} stampeded, fifteen or more running at once."
    spooked(Animal): "Something set {Animal} stampeding a little while ago, and nobody gets near a running herd."
    drought: A drought has begun, and the grass is drying.
    rains_failed: "The rains have failed: this is a drought, and you can see it in the grass."
    hard_times: There are hard times ahead for the herds.
