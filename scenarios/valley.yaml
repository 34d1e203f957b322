format: 1
title: A valley
doc: >-
  Grass, flowers and willows compete under the weather. Deer graze them and warn each other, a pack
  hunts the deer, mice keep to the walls of a farm, a farmer comes each week, and a guide tells what
  happened. The animals live through ten minutes of each morning, which stand for their whole day;
  then the clock jumps, while the plants go on growing. Each plant is a tussock or a clump.

# Every value is ours, chosen on seeds 1001 to 1004. None is fitted to a real place, and the guide's
# words are model-written.
params:
  wolves: {value: 4, range: [0, 12], whole: true, ours: true, doc: How many wolves there are}
  herd_size: {value: 36, range: [0, 300], whole: true, ours: true, doc: How many deer there are}
  appetite: {value: 0.15 /s, range: [0, 1], ours: true, doc: How often a grazing deer takes a bite}
  memory: {value: 0, range: [0, 1], whole: true, ours: true, doc: 1 if the deer remember where they met wolves and keep away}
  rain: {value: 70, range: [0, 300], ours: true, doc: Millimetres of rain in a month}
  morning: {value: 10 min, range: [1 min, 12 h], ours: true, doc: How much of each day the animals live through}
  awake: {value: 1, range: [0, 1], whole: true, ours: true, doc: 1 during that time; the timeline sets it}

world: {size: [160 m, 120 m], step: 0.25 s, duration: 30 day, record_every: 1 min}

weather:
  start: 2026-05-01 09:00
  temperature: [3, 4, 6, 9, 13, 16, 18, 18, 15, 11, 6, 4]
  daily_range: 8
  variation: 2
  wind_speed: 1.5 m/s
  wind_variation: 0.6
  rain: rain
  foggy_days: 3

terrain: # a level floor between two slopes, and a pond
  height: >-
    (max(0, abs(y - 60 m) - 28 m) / 32 m) ^ 2 * (9 m + 3 m * hills)
    + min(0, (hypot(x - pond.x, (y - pond.y) * 1.5) - 11 m) / 2.2)
  cell: 1 m
  water: -1.8 m
  hides: true

zones:
  pond: {circle: 8 m, centre: [96 m, 44 m]}
  yard: {box: [20 m, 12 m], centre: [18 m, 74 m]}
  field: {box: [20 m, 18 m], centre: [18 m, 59 m]}
  den: {circle: 6 m, centre: [140 m, 96 m]}

walls: # round the farm, with a gap between the yard and the field
  - {along: [[8, 50], [28, 50], [28, 80], [8, 80]], closed: true, thickness: 0.4 m}
  - {along: [[8, 68], [22, 68]], thickness: 0.4 m}
arena: {tile: 0.25 m, margin: 0.25 m}

competition: {asymmetry: 3, kin: 1.6, every: 1 day}
fields:
  soil:
    doc: Moisture. It lasts longer on the valley's floor.
    colour: "#4a3524"
    cell: 4 m
    period: 12 h
    level: {start: 0.8, half_life: "24 day / (1 + max(terrain.height, 0) / 6 m)", rate: weather.rain / 50 / 1 h, range: [0, 1]}
signals:
  alarm: {half_life: 10 s, period: 1 s, radius: 2 m, expansion: 1.5 m/s}

species:
  grass:
    like: library/plants#ryegrass
    body: {shape: grass, size: 0.9 * radius}
    count: 6000
    place: {with: {radius: "uniform(0.2 m, 0.5 m)", maturity: "uniform(0, 0.5)"}}
    plant: {radius: 0.5 m, growth: 20 day, vigour: 1}
    life: {breeds: {when: radius > 0.3 m and standing > 0.7, scatter: 4 m}}
  campanula:
    like: library/plants#campanula
    body: {shape: bellflower, size: 0.7 * radius}
    count: 900
    place: {with: {radius: "uniform(0.15 m, 0.4 m)", maturity: "uniform(0, 0.5)"}}
    plant: {radius: 0.4 m, growth: 30 day}
    life: {breeds: {when: radius > 0.25 m and standing > 0.7, scatter: 4 m}}
  willow:
    like: library/plants#bush
    colour: "#4f7f4a"
    body: {shape: bush, size: 1.4 * radius}
    count: 220
    place: {box: [120 m, 70 m], centre: [95 m, 60 m], with: {radius: "uniform(0.3 m, 0.8 m)"}}
    plant: {radius: 1.6 m, seedling: 0.2 m, growth: 60 day, vigour: 1}
    life: {breeds: {when: radius > 1 m, rate: 3 /year, scatter: 8 m}}
  wheat:
    like: library/plants#wheat
    body: {shape: cereal, size: 0.8 * radius}
    count: 350
    place: {box: [18 m, 16 m], centre: [field.x, field.y], with: {radius: "uniform(0.2 m, 0.45 m)", maturity: "uniform(0.3, 0.6)"}}
    plant: {radius: 0.45 m, growth: 30 day}
    life: {breeds: null}
  oak:
    body: {shape: tree, size: girth, solid: true}
    colour: "#2f6236"
    traits: {girth: "uniform(0.6, 1.1)"}
    count: 46
    place: {point: ["uniform(3 m, 157 m)", "if(index < 32, uniform(100 m, 117 m), uniform(3 m, 14 m))"]}
    active: false
  barn:
    body: {shape: hut, size: 6 m, solid: true}
    colour: "#c9b48c"
    place: {list: [{at: [23, 75], heading: 180 deg}]}
    active: false

  deer:
    like: library/deer
    think_every: 0.5 s
    active: awake
    count: herd_size
    place: {circle: 16 m, centre: [78 m, 64 m], speed: 0}
    senses:
      forage: {see: [willow, campanula, grass], range: 4 m, through: true, where: other.standing > 0.3, weight: (1 + 3 * other.is_willow + other.is_campanula) / (2 m + distance)}
      haunts: {remember: memory, of: danger, same_within: 10 m, half_life: 4 day, range: 30 m, where: memory}
    brain:
      hierarchy:
        graze: # it walks on from ground that is eaten bare
          steer: [{wander: 60 s, weight: "if(forage.count > 2, 0.05, 1)"}, {arrive: forage, slow_within: 2 m}, {separate: haunts, push: even, weight: 0.3}]
    acts:
      - {eat: [willow, campanula, grass], within: 1 m, rate: appetite, bite: 0.15, harm: 0.08, when: state.graze and target.standing > 0.3}
  wolf:
    like: library/wolf
    think_every: 0.5 s
    active: awake
    count: wolves
    place: {zone: den, speed: 0}
    steer: # it keeps clear of the farm
      - {separate: pack, within: 3 m}
      - {avoid: 2 m, weight: 3}
      - {keep_inside: {box: [126 m, 120 m], centre: [97 m, 60 m]}, margin: 15 m, weight: 3}
  mouse:
    like: library/field-mouse
    active: awake
    count: 12
    place: {zone: yard}
  farmer:
    like: library/visitors#farmer
    doc: Weeds the field, sows its bare ground, waters it, and reaps what is ripe.
    period: 0.5 s
    think_every: 2 s
    place: {point: [24 m, 64 m], heading: 200 deg}
    senses:
      weeds: {see: [grass, campanula, willow], range: 5 m, where: other.radius > 0}
      crop: {see: wheat, range: 0.8 m}
      ripe: {range: 5 m}
    brain:
      habits:
        idle: {steer: {wander: 30 s, weight: 0.8}}
        weed: {chance: [curve_g(tiredness), curve_d(weeds.focus.maturity)], steer: [{arrive: weeds, slow_within: 1.6 m}]}
        sow: {when: crop.count < 1 and field.inside}
        pause: {chance: 0.01, lasts: 20 s}
        water: {chance: 0.05}
        reap: {steer: [{arrive: ripe, slow_within: 1.6 m}]}
    steer: {keep_inside: {zone: field}, margin: 2 m}
    motion: {max_speed: 0.8 m/s}
    acts:
      - {cut: [grass, campanula, willow], within: 0.6 m, to: 0, harm: 1, when: state.weed and target.radius > 0, event: weed}
      - {sow: wheat, seeds: 1, scatter: 0.4 m, rate: 0.5 /s, when: state.sow}
      - {water: soil, amount: 0.05, rate: 2 /s, when: state.water}
      - {cut: wheat, within: 0.8 m, to: 0.3, when: state.reap and target.maturity > 0.6 and target.standing > 0.9}
  guide:
    like: heritage#guide
    active: awake
    place: {point: [40 m, 62 m], heading: 0, speed: 0}
    brain: {guide: warden, nearness: 0.8, association: 0.4, affinity: 1.5, memory: 90 s, granularity: 2, stories: 1000}

timeline:
  - {at: morning, every: 1 day, set: {awake: 0}}
  - {at: 1 day, every: 1 day, set: {awake: 1}}
  - {every: 1 week, visit: farmer, count: 1, stay: morning}

measures:
  willow_area: {value: crown_area(willow), doc: Square metres under willows.}
  flower_area: {value: crown_area(campanula), doc: And under campanulas.}
  grass_area: {value: crown_area(grass), doc: And under grass.}
  grazing: {value: "mean(deer, state.graze)", doc: The share of the deer that are feeding.}
  mice_by_walls: {value: "mean(mouse, not ground.open)", doc: The share of the mice that are beside a wall.}

story:
  places:
    farm: {at: [31 m, 66 m], name: the farm wall, reach: 30 m}
    meadow: {at: [62 m, 62 m], name: the meadow, reach: 50 m}
    pond: {at: [96 m, 54 m], name: the pond, reach: 50 m}
    wood: {at: [120 m, 90 m], name: the edge of the wood, reach: 50 m}
  profiles:
    warden:
      title: The warden
      doc: She brought the wolves back, and watches the willows.
      interests: {wolves: 0.7, plants: 0.7, deer: 0.5}
      greeting: Welcome to the valley. Walk with me, and I will tell you what goes on here.
    neighbour:
      title: The farmer's neighbour
      doc: She is fond of the deer, and not of the wolves.
      interests: {farm: 0.8, deer: 0.7}
      greeting: Good morning. I have lived by this valley all my life.
  elements:
    browsing: {text: the deer like young willows better than anything else that grows here., topics: [deer, plants], at: [meadow, pond], causes: [stunted]}
    stunted: {text: a willow that is bitten every day never gets above the grass., topics: [plants], at: [meadow, pond]}
    alarm: {text: a frightened deer gives off a scent that sets the others running., topics: [deer], at: [meadow], causes: [jumpy]}
    jumpy: {text: a herd that has had a fright spends minutes looking round instead of feeding., topics: [deer, wolves], at: [meadow]}
    pack: {text: "the wolves pick one deer between them, and come at it from both sides.", topics: [wolves], at: [wood, pond]}
    slopes: {text: "the slopes dry out first, so plants do best on the valley's floor.", topics: [plants], at: [wood, pond]}
    mice: {text: "the mice keep to the foot of these walls, and nest in the corners.", topics: [farm], at: [farm]}
    wheat: {text: the farmer comes once a week to weed and water the wheat., topics: [farm, plants], at: [farm]}
  events:
    catch: {event: kill, species: wolf, facts: "caught(Species, Other)", topics: [wolves, deer], lasts: 25 h, every: 1 h}
    chase: {event: charge, species: wolf, facts: chased(Species), topics: [wolves], every: 1 h}
    thinned: {when: deer.count < 0.8 * herd_size, at: [meadow], facts: thinned(deer), topics: [deer], lasts: 25 h, every: 1 year}
    regrowth: {when: willow_area > 600, at: [pond], facts: thriving(willow), topics: [plants], lasts: 25 h, every: 1 year}
    # Her rounds: each morning she looks at one of these, in turn.
    census:
      when: mod(floor(time / 1 day), 4) == 1
      figure: deer.count
      at: [meadow]
      text: ["I counted {figure} deer this morning.", "the herd stands at {figure} today.", "my latest count of the deer is {figure}."]
      topics: [deer]
      lasts: 1 h
    willows:
      when: mod(floor(time / 1 day), 4) == 2
      figure: round(willow_area)
      at: [pond]
      text: ["the willows shade {figure} square metres now.", "I have measured the willows again: {figure} square metres.", "there are {figure} square metres under willow today."]
      topics: [plants]
      lasts: 1 h
    flowers:
      when: mod(floor(time / 1 day), 4) == 3
      figure: round(flower_area)
      at: [wood]
      text: ["the campanulas cover {figure} square metres this morning.", "I make it {figure} square metres of campanulas today.", "the flowers now take up {figure} square metres."]
      topics: [plants]
      lasts: 1 h
    warmth:
      when: mod(floor(time / 1 day), 4) == 0 and time > 1 h
      figure: round(weather.temperature)
      at: [farm]
      text: ["the farm's thermometer reads {figure} degrees.", "it is {figure} degrees by the farm wall this morning.", "we have {figure} degrees today."]
      topics: [farm]
      lasts: 1 h
  perspective:
    - {if: "caught(wolf, deer) and profile(neighbour)", then: lost(deer) and attitude(sorrow)}
    - {if: thriving(willow) and profile(warden), then: attitude(pride)}
  expression:
    - {if: attitude(sorrow), then: gesture(bow)}
    - {if: attitude(pride), then: gesture(open_arms)}
    - {if: topic(wolves), then: gesture(point)}
  names: {wolves: the wolves, plants: the plants, farm: the farm, wolf: the wolves, deer: the deer, willow: the willows}
  templates:
    caught(Who, Whom): ["{Who} have brought down one of {Whom} near here.", "{Who} have made another kill, not far from this spot."]
    lost(Whom): ["we have lost one of {Whom} to the wolves, just over there.", "another of {Whom} is gone."]
    chased(Who): ["{Who} broke into a run a moment ago, and the herd scattered.", "{Who} have been at the herd again this morning."]
    thinned(Whom): "a fifth of {Whom} are gone since the spring began."
    thriving(What): "{What} cover more than twice the ground that they did on the first of May."
