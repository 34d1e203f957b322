format: 1
title: A Maya city
doc: >-
  A guide walks among the ruins of Palenque, where deer graze, and tells its story in her own way.
  The text is model-written sample content: it keeps to well-known history, but no historian or Maya
  reader has checked it. The guides are characters, and the plan of the city is a sketch.
source: Ibanez, Delgado-Mata, Aylett and Ruiz-Rodarte, Don't you escape! I'll tell you my story

# The paper gives no weights, so all these are ours.
params:
  nearness: {value: 0.8, range: [0, 5], ours: true, doc: How much the guide prefers a short walk}
  association: {value: 0.4, range: [0, 5], ours: true, doc: How much she prefers what her last stories bring to mind}
  affinity: {value: 1.5, range: [0, 5], ours: true, doc: How much she prefers her own interests}
  memory: {value: 90 s, range: [1 s, 20 min], ours: true, doc: The half-life of what a story brings to mind}
  granularity: {value: 4, range: [1, 8], whole: true, ours: true, doc: How many elements she gathers into a story}
  stories: {value: 12, range: [1, 60], whole: true, ours: true, doc: How many stories make a tour}
  fearful: {value: 1, range: [0, 1], whole: true, ours: true, doc: 1 if the deer can feel fear}
  pheromones: {value: 1, range: [0, 1], whole: true, doc: 1 if frightened deer give off the alarm}
  deer_count: {value: 24, range: [0, 100000], whole: true, ours: true, doc: How many deer there are}

world: {size: 300 m, ground: forest, step: 0.1 s, duration: 30 min, record_every: 5 s}

terrain: # a stream from the southern hills, which goes under the plaza
  height: >-
    2 m + 0.5 m * hills + max(0, 45 m - y) ^ 2 / 150 m
    - 3.2 m * exp(-((x - 178 m - 5 m * sin(y / 22 m)) / 4.5 m) ^ 2) * clamp((abs(y - 150 m) - 32 m) / 6 m, 0, 1)
  cell: 1.5 m
  water: 0 m
  hides: true

signals:
  alarm: {half_life: 10 s, period: 1 s, radius: 2 m, expansion: 1.5 m/s}

zones: # only to look at
  clearing: {circle: 112 m, centre: [150, 158], ground: grass}
  great_plaza: {box: [78, 44], centre: [104, 138], ground: paving}
  palace_court: {box: [44, 66], centre: [152, 157], ground: paving}
  cross_plaza: {box: [62, 40], centre: [224, 98], ground: paving}
  north_terrace: {box: [62, 26], centre: [134, 240], ground: paving}
  playing_alley: {box: [14, 30], centre: [147.5, 213], ground: paving}
  causeway: {polygon: [[140, 121], [182, 121], [200, 108], [204, 114], [184, 128], [140, 128]], ground: paving}
  north_path: {polygon: [[124, 160], [130, 160], [136, 196], [136, 228], [130, 228], [130, 197]], ground: soil}
  village_path: {polygon: [[174, 166], [196, 170], [214, 194], [210, 198], [193, 175], [174, 171]], ground: soil}
  yards: {circle: 19 m, centre: [215, 204], ground: soil}
  milpa: {box: [24, 20], centre: [241, 173], ground: soil}
  dig: {circle: 11 m, centre: [61, 149], ground: soil}

walls: # the two sides of the ball court
  - {along: [[142, 204], [142, 222]], thickness: 3.5 m}
  - {along: [[153, 204], [153, 222]], thickness: 3.5 m}

species:
  guide:
    doc: She chooses each story as she goes.
    colour: "#c2327a"
    body: {shape: person, size: 0.6 m}
    count: 1
    place: {point: [108, 142], heading: -60 deg, speed: 0}
    brain: {guide: maya, nearness: nearness, association: association, affinity: affinity, memory: memory, granularity: granularity, stories: stories}
    motion: {max_speed: 1.6 m/s}

  visitor:
    doc: You, when you walk with her in the lab.
    colour: "#f0c419"
    body: {shape: person, size: 0.6 m}
    motion: {max_speed: 4 m/s, drag: 0.2 s}

  deer:
    doc: White-tailed deer. Anyone on foot frightens those that see her, and their scent frightens the rest.
    colour: "#a9713f"
    body: {shape: deer, size: 1.6 m, gauge: fear}
    count: deer_count
    place: {circle: 35 m, centre: [100, 200], speed: 0}
    think_every: 0.5 s
    senses:
      herd: {see: kin, range: 25 m, nearest: 6, through: true}
      people: {see: [guide, visitor], range: 14 m}
      nose: {smell: alarm, threshold: 200e-16}
    drives: # as in the scenario `deer`
      fear: {follow: "fearful * max(people.count > 0, 0.8 * nose.count * (1 - habit), fear * 0.5 ^ (0.5 s / 6 s))", range: [0, 1]}
      habit: {doc: A smell that goes on stops being news., follow: nose.count, half_life: "if(nose.count, 6 s, 30 s)", range: [0, 1]}
      # These two only keep the record.
      has_seen: has_seen or people.count
      was_warned: was_warned or state.flee and not has_seen
    exudes: {alarm: "pheromones * 4e-10 * max(fear - 0.6, 0)"}
    brain:
      start: graze
      interrupts: [{flee: fear > 0.5}]
      graph:
        graze: {pose: graze, speed: 0.15 m/s, timeout: "normal(19 s, 7 s)", then: roam}
        roam: {speed: 0.9 m/s, steer: [{wander: 15 s}], timeout: "normal(11 s, 4 s)", then: graze}
        flee: {log: true, steer: {priority: [{flee: people}, {flee: nose}], weight: 2 * fear}, until: fear < 0.4, then: roam}
    steer:
      - {separate: herd, within: 4 m, weight: 3}
      - {cohere: herd, normalise: true, weight: 0.15 + 2 * fear}
      - {keep_inside: {circle: 105 m}, weight: 0.2}
      - {avoid: 1 m + 0.5 s * speed, weight: 6}
    motion: {max_speed: 1.5 m/s + 5.5 m/s * fear, max_acceleration: 8 m/s2, max_turn: 180 deg/s}

  pyramid:
    colour: "#c9c0a8"
    body: {shape: pyramid, size: width, solid: true}
    traits: {width: 30 m}
    active: false
    place:
      list:
        - {at: [122, 92], heading: 90 deg, with: {width: 50 m}} # the Temple of the Inscriptions
        - {at: [226, 126], heading: -90 deg, with: {width: 36 m}} # the Temple of the Cross
  temple:
    like: pyramid
    body: {shape: temple}
    traits: {width: 22 m}
    place:
      list:
        - {at: [78, 104], heading: 90 deg} # of the Red Queen
        - {at: [202, 90], heading: 0} # of the Sun
        - {at: [246, 88], heading: 180 deg} # of the Foliated Cross
        - {at: [120, 244], heading: -90 deg} # the North Group
        - {at: [148, 250], heading: -90 deg}
  hall:
    like: pyramid
    body: {shape: hall}
    place: {list: [{at: [150, 142], heading: 180 deg}, {at: [150, 172], heading: 180 deg}]}
  tower:
    like: pyramid
    body: {shape: tower}
    place: {list: [{at: [165, 157], heading: 180 deg, with: {width: 10 m}}]}
  house:
    like: pyramid
    colour: "#e3d5b0"
    body: {shape: hut}
    traits: {width: 8 m}
    place: {list: [{at: [214, 212], heading: -90 deg}, {at: [227, 204], heading: 200 deg}, {at: [203, 200], heading: -20 deg}, {at: [58, 148], heading: 0}]}
  maize:
    colour: "#8fa83c"
    body: {shape: cereal, size: 0.35 m}
    count: 150
    place: {point: ["232 m + 1.3 m * mod(index, 15)", "166 m + 1.6 m * floor(index / 15)"]}
    active: false
  tree:
    colour: "#2f6f3a"
    body: {shape: tree, size: girth, solid: true}
    traits: {girth: "uniform(0.9, 1.7)"}
    count: 170
    place: {point: ["150 m + (130 m + 45 m * mod(0.755 * index, 1)) * cos(2.4 * index)", "150 m + (122 m + 45 m * mod(0.755 * index, 1)) * sin(2.4 * index)"]}
    active: false
  stela: # these three are scenery, and stand in nobody's way
    colour: "#ada58e"
    body: {shape: stela, size: 1.4 m}
    count: 8
    place: {point: ["76 m + 9 m * index", 156 m], heading: -90 deg}
    active: false
  rubble:
    colour: "#a39d89"
    body: {shape: rock, size: lump}
    traits: {lump: "uniform(0.6, 2.2)"}
    count: 90
    place: {point: ["if(index < 50, 66 m, 186 m) + 2 m * sqrt(mod(index, 50)) * cos(2.4 * index)", "if(index < 50, 186 m, 240 m) + 1.4 m * sqrt(mod(index, 50)) * sin(2.4 * index)"]}
    active: false
  undergrowth:
    colour: "#3c7d36"
    body: {shape: bush, size: spread}
    traits: {spread: "uniform(2.5, 6)"}
    count: 420
    place: {point: ["150 m + (116 m + 33 m * mod(0.57 * index, 1)) * cos(2.4 * index + 1)", "152 m + (118 m + 29 m * mod(0.57 * index, 1)) * sin(2.4 * index + 1)"]}
    active: false

measures:
  telling: {value: "mean(guide, state.tell)", doc: 1 while the guide is telling a story.}
  fleeing: {value: "mean(deer, state.flee)", doc: The share of the deer that are running away.}
  fear: {value: "mean(deer, fear)", doc: Their mean fear.}
  warned: {value: "total(deer, was_warned)", doc: How many have fled before ever seeing a person.}

story:
  # The living city; then its fall and what came after; then the tomb.
  arc: {opening: city, late: [abandonment, conquest, explorers], finale: inscriptions, stories: 2, linger: 2}

  places:
    plaza: {at: [112, 138], name: the great plaza, reach: 50 m, welcome: "We are standing in the great plaza, at the centre of the city."}
    inscriptions: {at: [122, 122], name: the Temple of the Inscriptions, reach: 20 m, welcome: "The pyramid before you is {inscriptions}."}
    red_queen: {at: [78, 119], name: the Temple of the Red Queen, reach: 30 m}
    palace: {at: [131, 160], name: the Palace, reach: 30 m, welcome: "These long halls, with the tower behind them, are {palace}."}
    aqueduct: {at: [182, 124], name: the aqueduct, reach: 25 m, welcome: "Here the stream goes underground, into {aqueduct}."}
    crosses: {at: [224, 98], name: the Cross Group, reach: 40 m, welcome: "The three temples round us are called {crosses}."}
    ball_court: {at: [147.5, 199], name: the ball court, reach: 40 m}
    houses: {at: [215, 198], name: the houses, reach: 30 m, welcome: "Away from the temples, we come to the homes of ordinary people."}
    field: {at: [228, 170], name: the maize field, reach: 30 m}
    camp: {at: [67, 150], name: the excavators' hut, reach: 50 m}

  profiles:
    maya:
      title: A Maya guide
      doc: She is Ch'ol Maya, from the hills nearby, and tells the city as her people's own.
      roles: [mayan]
      interests: {living_culture: 0.8, belief: 0.5, conquest: 0.7, farming: 0.6, daily_life: 0.5, women: 0.5, mayan: 0.3, animals: 0.3}
      greeting: Welcome. I am Ch'ol Maya, and I grew up in these hills.
      farewell: Thank you for walking with me. When you tell of this place, say that we are still here.
    spanish:
      title: A Spanish guide
      doc: She is a historian from Spain, drawn to kings and wars, and to what her country did here.
      interests: {conquest: 0.6, explorers: 0.7, kings: 0.6, war: 0.7, games: 0.4, spanish: 0.3}
      greeting: Good morning. I am a historian from Spain, and I first met this city in our archives.
      farewell: That is as much as a guest can tell you. For the rest, ask the people who live here.
    archaeologist:
      title: An archaeologist
      doc: She cares most for how we know.
      interests: {excavation: 0.8, writing: 0.6, building: 0.6, water: 0.7, trade: 0.5, abandonment: 0.6}
      greeting: Hello. I am an archaeologist, so I will keep telling you how we know things.
      farewell: That is all for today. Most of this city is still under the trees, so expect the story to change.

  names:
    living_culture: the Maya of today
    city: the city itself
    kings: the kings
    conquest: the conquest
    explorers: the explorers
    abandonment: the end of the city
    calendar: the calendar
    excavation: the digging
    building: the buildings
    women: the women
    games: the ball game
    belief: the gods
    pakal: {name: Pakal, pronoun: he}
    kan_bahlam: {name: Kan Bahlam, pronoun: he}
    ruz: {name: Alberto Ruz, pronoun: he}
    mayan: {name: the Maya, pronoun: they}
    spanish: the Spanish
    calakmul: the armies of Calakmul
    tonina: the armies of Toniná
    palenque: Palenque
    throne_room: the throne room of the Palace

  facts: people(pakal, mayan) and people(kan_bahlam, mayan) and grave(pakal_tomb) and grave(queen_tomb)

  elements:
    # The city and its kings
    city: {facts: "lie(palenque, chiapas)", text: "Palenque is an ancient Maya city in Chiapas, in the south of Mexico, and it was at its height in the seventh century.", topics: [city], at: [plaza], related: [old_name, settled], importance: 0.6, keywords: Palenque country located}
    settled: {facts: "settled(mayan, palenque)", text: "Maya farmers had settled here by about two thousand years ago, and most of what we see was built between 600 and 750.", topics: [city], at: [plaza], keywords: old age ago first built Palenque city place site ruins}
    population: {facts: "housed(palenque, people)", text: "some six to eight thousand people may have lived in the city at its height.", topics: [city, daily_life], at: [houses, camp], keywords: population people live}
    stone: {facts: "quarried(mayan, limestone)", text: "the temples were built of local limestone, cut with stone tools and carried by hand.", topics: [building], at: [crosses, palace], keywords: build material pyramid tools move}
    court_life: {facts: "housed(palace, court)", text: "the Palace was the seat of the royal court, a maze of halls and courtyards that grew over generations.", topics: [building, kings], at: [palace], importance: 0.3, keywords: Palace live king}
    old_name: {facts: "named(mayan, palenque)", text: "those who built this city called it Lakamha', which means Big Water.", topics: [water, writing], at: [plaza, aqueduct], keywords: Palenque name original meaning}
    founding: {facts: "founded(kuk_bahlam, palenque)", text: "the city's inscriptions trace its line of kings back to the year 431.", topics: [kings], at: [plaza, palace], related: [queen], keywords: first king founder}
    queen: {facts: "ruled(yohl_iknal, palenque)", text: "a woman, Yohl Ik'nal, ruled this city in her own right for twenty years, from 583.", topics: [kings, women], at: [palace, red_queen], related: [mother], after: [founding], keywords: queen}
    sack: {facts: "attacked(calakmul, palenque, 611)", topics: [war], at: [palace, plaza], effect: fire, causes: [crisis], after: [queen], importance: 0.3, keywords: enemy rival}
    crisis: {facts: "suffered(palenque, crisis)", text: "For some years after 611 the kingdom was in disorder, and its scribes wrote that the proper offerings were not made.", topics: [war, belief], at: [palace, plaza], effect: smoke, causes: [boy_king]}
    boy_king: {facts: "crowned(pakal, palenque)", text: "In 615 the throne passed to Pakal, a boy of twelve.", topics: [kings], at: [palace, plaza], causes: [long_reign], importance: 0.3, keywords: age young became king}
    mother: {facts: "crowned(sak_kuk, pakal)", text: "a tablet in the Palace shows Lady Sak K'uk' handing the crown to her son, King Pakal.", topics: [kings, women], at: [palace, red_queen], after: [queen, boy_king]}
    long_reign: {facts: "ruled(pakal, palenque)", text: "King Pakal reigned for sixty-eight years, and made the city one of the greatest in the western lowlands.", topics: [kings], at: [palace, inscriptions], causes: [throne_room], importance: 0.7, keywords: Pakal famous important greatest}
    throne_room: {facts: "built(pakal, throne_room, 654)", topics: [building, kings], at: [palace]}
    tower: {facts: "raised(mayan, tower)", text: "the Palace tower is almost unique among Maya buildings, and nobody is sure what it was for.", topics: [building], at: [palace], keywords: tower}
    captives: {facts: "captured(pakal, lords)", text: "Carvings in one courtyard show captured lords, set there for every envoy to see.", topics: [war, kings], at: [palace]}
    colour: {facts: "painted(mayan, temples)", text: "these grey walls were once covered in plaster, and painted red and blue.", topics: [building], at: [plaza, crosses], effect: glow, keywords: colour look originally buildings}
    raid: {facts: "attacked(tonina, palenque, 711)", topics: [war], at: [ball_court, plaza], effect: fire, after: [long_reign], causes: [captive_king], keywords: enemy rival}
    captive_king: {facts: "captured(tonina, kan_joy_chitam)", text: "The king, a son of Pakal, was taken prisoner in 711; a carving at Toniná shows him bound with rope.", topics: [war, kings], at: [ball_court, plaza]}
    last_date: {facts: "recorded(palenque, last_king)", text: "the last known king is named only on a clay pot, with a date in 799.", topics: [abandonment, writing], at: [houses, camp], causes: [leaving]}
    leaving: {facts: "left(mayan, palenque)", text: "In the ninth century the people moved away; war, drought and tired soil have all been blamed.", topics: [abandonment], at: [houses, camp], causes: [forest], importance: 0.7, keywords: abandoned Palenque collapse end}
    forest: {facts: "covered(forest, palenque)", text: "The forest grew back over the empty city, and hid it for centuries.", topics: [abandonment], at: [houses, camp], effect: rain}

    # The tombs
    monument: {facts: "raised(pakal, inscriptions)", text: "King Pakal began the Temple of the Inscriptions as his own tomb, a pyramid of nine levels, and his son finished it.", topics: [building, kings], at: [inscriptions], related: [burial, panels], importance: 0.8, keywords: built Temple Inscriptions pyramid biggest main}
    death: {facts: "died(pakal)", text: "{pakal} died in 683, at the age of eighty.", topics: [kings], at: [inscriptions], causes: [burial], after: [long_reign, monument], keywords: old age}
    burial: {facts: "buried(pakal, pakal_tomb)", text: "{pakal} was laid in a stone coffin deep inside his pyramid, with a mask of jade over his face.", topics: [kings, belief], at: [inscriptions], effect: night, artefact: A drawing of Pakal's jade mask, importance: 0.9, keywords: tomb mask inside Inscriptions}
    lid: {facts: "shown(pakal, world_tree)", text: "the lid of Pakal's coffin shows him as the maize god, at the foot of the tree that joins the underworld to the sky.", topics: [belief], at: [inscriptions], effect: glow, after: [burial], keywords: sarcophagus carving astronaut alien spaceship}
    panels: {facts: "wrote(mayan, panels)", text: "the temple on Pakal's pyramid takes its name from three panels of inscriptions, 617 glyphs in all, one of the longest Maya texts known.", topics: [writing], at: [inscriptions], related: [far_future]}
    far_future: {facts: "counted(mayan, future)", text: "one inscription here looks ahead to a date in the year 4772, so its authors hardly expected the world to end in 2012.", topics: [writing, calendar], at: [inscriptions], effect: night, keywords: predict prophecy}
    slab: {facts: "noticed(ruz, slab)", text: "{ruz}, a Mexican archaeologist, lifted an odd slab at the top of Pakal's pyramid in 1949, and found a stairway packed with rubble.", topics: [excavation], at: [inscriptions], causes: [stairway], keywords: discovered found tomb Pakal}
    stairway: {facts: "cleared(ruz, stairway)", text: "Ruz and his workers spent four seasons digging down through the pyramid.", topics: [excavation], at: [inscriptions], effect: dust, causes: [tomb_found]}
    tomb_found: {facts: "opened(ruz, pakal_tomb)", text: "In June 1952 the tomb of Pakal was opened, after more than twelve centuries in the dark.", topics: [excavation], at: [inscriptions], effect: glow, importance: 0.7, keywords: discovered found}
    red_queen_found: {facts: "opened(excavators, queen_tomb)", text: "in 1994 Mexican archaeologists found a noblewoman's tomb in the temple next to Pakal's.", topics: [excavation, women], at: [red_queen], causes: [cinnabar]}
    cinnabar: {facts: "covered(cinnabar, queen_tomb)", text: "The woman buried next to Pakal is called the Red Queen, because her bones were covered in red cinnabar.", topics: [belief, women], at: [red_queen], effect: glow, causes: [who_was_she], keywords: Red Queen}
    who_was_she: {facts: "identified(excavators, red_queen)", text: "No inscription names the Red Queen, but she was probably Tz'akbu Ajaw, the wife of Pakal.", topics: [women, writing], at: [red_queen]}

    # Belief, water and play
    heir: {facts: "succeeded(kan_bahlam, pakal)", text: "Kan Bahlam, the son of Pakal, was forty-eight when at last he came to the throne.", topics: [kings], at: [crosses], keywords: after next successor}
    cross_group: {facts: "built(kan_bahlam, crosses, 692)", topics: [building, belief], at: [crosses], related: [triad, heir], after: [heir], importance: 0.4, keywords: Temple Cross}
    triad: {facts: "honoured(mayan, triad)", text: "each temple of the Cross Group was the house of one of the city's three patron gods.", topics: [belief], at: [crosses], related: [incense], keywords: gods worship}
    incense: {facts: "offered(mayan, copal)", text: "copal resin was burned here in tall clay stands, as it is still burned in Maya ceremonies.", topics: [belief, living_culture], at: [crosses], effect: smoke, artefact: A piece of copal}
    not_a_cross: {facts: "mistook(visitors, world_tree)", text: "the cross that early visitors saw carved in the Cross Group is really a tree, which holds up the sky.", topics: [belief, explorers], at: [crosses], related: [triad]}
    roofs: {facts: "raised(mayan, roof_combs)", text: "the builders made their roofs light, with sloping sides and an open crest, so the rooms could be wide and airy.", topics: [building], at: [crosses, palace]}
    streams: {facts: "flooded(streams, palenque)", text: "dozens of springs feed the streams that cross this narrow shelf of land, and in the rains they flood.", topics: [water], at: [aqueduct], effect: rain, causes: [channel], keywords: water drinking supply}
    channel: {facts: "engineered(mayan, aqueduct)", text: "the builders led the main stream through a vaulted stone tunnel, where it still runs.", topics: [water, building], at: [aqueduct], causes: [more_room], importance: 0.5, keywords: aqueduct water}
    more_room: {facts: "gained(palenque, plaza)", text: "the ground above the water could be paved, and the city gained room for its plazas.", topics: [water, building], at: [aqueduct]}
    rubber: {facts: "made(mayan, rubber)", text: "the ball of the ball game was solid rubber, made from the sap of a forest tree, and the players struck it with their hips.", topics: [games], at: [ball_court], causes: [wonder_at_rubber], artefact: A small rubber ball, keywords: play ball game court rules}
    wonder_at_rubber: {facts: "saw(spanish, rubber)", text: "Spanish chroniclers, who had never seen rubber, wrote with astonishment of how a ball could bounce.", topics: [games, explorers], at: [ball_court]}
    twins: {facts: "told(mayan, hero_twins)", text: "in the Popol Vuh, the sacred book of the K'iche' Maya, twin heroes play ball against the lords of death, and outwit them.", topics: [games, belief], at: [ball_court], effect: night}

    # Daily life
    milpa: {facts: "grew(mayan, maize)", text: "maize, beans and squash were grown together in one field, as many Maya farmers grow them today.", topics: [farming, living_culture], at: [field], causes: [fed_city], artefact: An ear of maize, importance: 0.5, keywords: food farming ordinary people}
    fed_city: {facts: "fed(maize, palenque)", text: "a few simple crops could feed several thousand townspeople, and free some of them to carve, build and write.", topics: [farming], at: [field]}
    maize_people: {facts: "told(mayan, maize)", text: "the Popol Vuh says that the gods tried mud and then wood, and at last made true people from maize.", topics: [belief, farming], at: [field], effect: glow}
    lime: {facts: "cooked(mayan, maize)", text: "women soaked the maize with lime before they ground it, which makes it far more nourishing.", topics: [daily_life, women, farming], at: [houses, field]}
    venison: {facts: "hunted(mayan, deer)", text: "deer were hunted for meat and hide, and one of the twenty days of the calendar is the deer's.", topics: [animals, daily_life], at: [field, plaza, ball_court], keywords: food meat}
    wildlife: {facts: "graze(deer, palenque)", text: "white-tailed deer graze among the ruins and run from anyone who comes near, and howler monkeys and toucans live in the forest.", topics: [animals], at: [field, ball_court], related: [venison], keywords: live birds scared afraid}
    homes: {facts: "lived(mayan, houses)", text: "most families lived in thatched houses round a shared yard.", topics: [daily_life], at: [houses], related: [ancestors], keywords: ordinary common live}
    ancestors: {facts: "buried(mayan, ancestors)", text: "the dead were often buried beneath the floor of the house, to stay among their family.", topics: [daily_life, belief], at: [houses]}
    cacao: {facts: "drank(mayan, cacao)", text: "cacao was whisked into a frothy drink for feasts and weddings.", topics: [daily_life, trade], at: [houses, palace], artefact: A cacao bean}
    traders: {facts: "traded(mayan, obsidian)", text: "jade and obsidian came here from the highlands of Guatemala, by canoe and on porters' backs.", topics: [trade], at: [houses, plaza], related: [cacao], artefact: An obsidian blade, keywords: trade}
    day_keepers: {facts: "keep(mayan, calendar)", text: "in the highlands of Guatemala, Maya day-keepers still count the ancient calendar of 260 days.", topics: [calendar, living_culture], at: [crosses, plaza], related: [languages], keywords: calendar work}
    languages: {facts: "speak(mayan, languages)", text: "more than six million people speak a Mayan language today, and Ch'ol is heard in the villages all round these ruins.", topics: [living_culture], at: [plaza, houses], importance: 0.6, keywords: alive exist today}

    # The conquest, and after
    colonisation: {facts: "colonisation(spanish, mayan)", topics: [conquest], at: [houses, camp], effect: thunder, after: [leaving], causes: [epidemics, tribute, books_burned], importance: 0.5, keywords: arrive Spanish}
    epidemics: {facts: "killed(epidemics, mayan)", text: "Smallpox and other diseases came with the Europeans, and killed more than the fighting did.", topics: [conquest], at: [houses, camp]}
    tribute: {facts: "forced(spanish, mayan)", text: "Maya families were moved into new towns, and made to work and pay tribute for Spanish masters.", topics: [conquest], at: [houses, camp], causes: [protest]}
    protest: {facts: "defended(las_casas, mayan)", text: "Bartolomé de las Casas, the bishop of Chiapas, denounced the colonists' cruelty before the Spanish Crown.", topics: [conquest], at: [houses, camp]}
    books_burned: {facts: "burned(landa, books) and by(spanish) and against(mayan)", text: "In 1562, in Yucatán, Friar Diego de Landa burned Maya books as works of the devil.", topics: [conquest, writing], at: [camp], effect: fire, causes: [four_books]}
    four_books: {facts: "survive(books)", text: "Of all the books that Maya scribes painted before the conquest, only four are known to survive.", topics: [conquest, writing], at: [camp], effect: smoke}
    new_town: {facts: "founded(friar, town)", text: "the name Palenque comes from a town nearby, where a Spanish friar settled Ch'ol families in about 1567.", topics: [conquest, explorers], at: [plaza, camp], after: [old_name], keywords: name}
    del_rio: {facts: "dug(del_rio, palace)", text: "in 1787 Captain Antonio del Río dug into the Palace for the King of Spain, breaking through walls as he went.", topics: [explorers], at: [palace, camp], effect: dust, causes: [madrid], keywords: discovered found Palenque city ruins}
    madrid: {facts: "took(spanish, carvings, mayan)", text: "Carvings dug out of Palenque were shipped to Madrid, where they remain.", topics: [explorers, conquest], at: [palace, camp]}
    travellers: {facts: "drew(catherwood, palace)", text: "in 1840 John Lloyd Stephens and Frederick Catherwood camped in the Palace, and their book made the ruins famous.", topics: [explorers], at: [palace, camp], after: [madrid]}
    script: {facts: "wrote(mayan, glyphs)", text: "the Maya wrote in glyphs, some for whole words and some for syllables, and most can now be read.", topics: [writing], at: [camp, palace], related: [syllables], importance: 0.4, keywords: writing system alphabet}
    syllables: {facts: "deciphered(knorozov, glyphs)", text: "in 1952 Yuri Knorozov showed that many Maya glyphs stand for syllables.", topics: [writing], at: [camp, palace], causes: [king_list]}
    king_list: {facts: "deciphered(scholars, kings)", text: "By 1973 scholars meeting at Palenque could work out the names and dates of its kings.", topics: [writing, kings], at: [camp, palace]}
    survey: {facts: "mapped(surveyors, palenque)", text: "a survey finished in 2000 counted nearly fifteen hundred buildings, most of them still under the forest.", topics: [excavation], at: [camp, houses], related: [forest], keywords: big excavated uncovered hidden}

  synonyms:
    - maya mayan
    - palenque city site place ruins
    - king ruler rule reign leader lord throne
    - pakal pacal
    - build built construct dedicated raised
    - tomb grave buried burial coffin sarcophagus
    - die died dead death
    - find discover rediscover opened
    - abandon leave left collapse disappear vanish decline empty
    - eat ate food diet crop
    - maize corn
    - grow grown farm agriculture
    - cacao chocolate cocoa
    - drink drank
    - god religion belief believe worship pray
    - write wrote written glyph hieroglyph script
    - read decipher decode translate
    - speak spoke spoken language talk
    - war fight fought battle attack enemy
    - spanish spain spaniards conquistadors europeans
    - conquest conquered invaded colonised
    - house home
    - game sport play
    - temple pyramid
    - woman women female lady
    - child children son
    - trade buy sell
    - animal wildlife
    - forest jungle
    - stream river
    - colour color paint
    - disease illness sick
    - today nowadays now modern
    - people person
    - name called
    - big large size
  filler: ancient back supposed true

  events:
    startled_deer: {event: flee, species: deer, facts: "startled(Species)", topics: [animals], related: [venison], lasts: 90 s, every: 30 min}

  perspective:
    - if: colonisation(Coloniser, Colonised) and profile(Colonised) # the paper's example
      then: colonised(Coloniser, Colonised) and attitude(anger)
    - if: colonisation(Coloniser, Colonised) and profile(Coloniser)
      then: we_conquered(Colonised) and attitude(regret)
    - if: built(Who, What, Year) and people(Who, People) and profile(People)
      then: our_king_built(Who, What, Year) and attitude(pride)
    - if: built(Who, What, Year) and profile(archaeologist)
      then: building_dated(Who, What, Year) and attitude(curiosity)
    - if: attacked(Who, Whom, Year) and profile(archaeologist)
      then: attack_recorded(Who, Whom, Year)
    - {if: topic(living_culture) and profile(mayan), then: attitude(pride)}
    - {if: topic(conquest) and profile(mayan), then: attitude(sorrow)}
    - {if: topic(conquest) and profile(spanish), then: attitude(regret)}
    - {if: topic(belief) and profile(mayan), then: attitude(reverence)}
    - {if: topic(kings) and profile(spanish), then: attitude(wonder)}
    - {if: topic(excavation) and profile(archaeologist), then: attitude(wonder)}
    - {if: topic(writing) and profile(archaeologist), then: attitude(curiosity)}

  commonsense:
    - if: colonised(Coloniser, Colonised) # the paper's example
      then: cultural_destruction(Colonised) and religion_change(Colonised)
    - if: we_conquered(Colonised)
      then: one_side_wrote(Colonised)
    - if: burned(Who, What) and against(People) and profile(People)
      then: memory_lost(People) and attitude(anger)
    - if: burned(Who, What) and profile(archaeologist)
      then: notes_helped(Who)
    - if: took(Taker, What, Owner) and profile(Owner)
      then: want_back(What) and attitude(anger)
    - if: took(Taker, What, Owner) and profile(Taker)
      then: seen_at_home(What)
    - if: opened(Who, Tomb) and grave(Tomb) and profile(mayan)
      then: still_a_grave and attitude(reverence)
    - if: opened(Who, Tomb) and grave(Tomb) and profile(archaeologist)
      then: sealed_evidence
    - if: dug(Who, Where) and profile(archaeologist)
      then: context_lost and attitude(sorrow)
    - if: left(People, Where) and profile(People)
      then: never_vanished(People) and attitude(pride)
    - if: left(People, Where) and profile(archaeologist)
      then: cause_unknown and attitude(curiosity)
    - if: engineered(People, What) and profile(archaeologist)
      then: no_metal and attitude(wonder)
    - if: grew(People, maize) and profile(People)
      then: family_field
    - if: ruled(pakal, Where) and profile(spanish)
      then: outlasted_ours

  expression:
    - {if: attitude(anger), then: gesture(fist)}
    - {if: attitude(sorrow), then: gesture(bow)}
    - {if: attitude(regret), then: gesture(bow)}
    - {if: attitude(reverence), then: gesture(raise)}
    - {if: attitude(pride), then: gesture(open_arms)}
    - {if: attitude(wonder), then: gesture(open_arms)}
    - {if: attitude(curiosity), then: gesture(point)}
    - {if: topic(building), then: gesture(point)}
    - {if: topic(animals), then: gesture(point)}

  templates:
    attacked(Who, Whom, Year): ["in {Year} {Who} fell upon {Whom}, and sacked it.", "{Who} struck at {Whom} in {Year}."]
    attack_recorded(Who, Whom, Year): "inscriptions record that {Who} attacked {Whom} in {Year}."
    built(Who, What, Year): "{Who} dedicated {What} in {Year}."
    our_king_built(Who, What, Year): "Our king {Who} dedicated {What} in {Year}, and it stands to this day."
    building_dated(Who, What, Year): "The builders dated their work, so we know that {Who} dedicated {What} in {Year}."
    colonisation(Who, Whom): "From the 1520s, long after this city was empty, {Who} conquered the lands of {Whom}; the last free kingdom fell in 1697."
    colonised(Who, Whom): "In the 1520s, long after this city was empty, {Who} invaded our lands, and some of us held out until 1697."
    we_conquered(Whom): "From the 1520s, long after this city was empty, my countrymen made war on {Whom}, and it took them until 1697 to subdue the last kingdom."
    cultural_destruction(People): "The invaders pulled down our temples, and our writing was forgotten."
    religion_change(People): "we were made to take a new faith, though we wove much of the old one into it."
    one_side_wrote(People): "Our archives tell that story at great length, but seldom in the words of {People}."
    memory_lost(People): "Those books were our memory."
    notes_helped(Who): "It is a bitter irony that his own notes later helped us to read the script."
    want_back(What): "I think that they belong here."
    seen_at_home(What): "I saw them there as a student, and never asked how they came."
    still_a_grave: "To me it is a grave before it is a discovery, so I lower my voice."
    sealed_evidence: "A sealed tomb is the best evidence there is, because everything lies where the mourners left it."
    context_lost: "What he shovelled aside could have told us more than what he kept."
    never_vanished(People): "People ask me where we went, and I tell them that we only moved."
    cause_unknown: "I suspect all three, but the evidence does not yet decide."
    no_metal: "They did it without iron tools or draught animals."
    family_field: "My own family plants its field in just that way."
    outlasted_ours: "No king of Spain has reigned so long."
    startled(Animal): "We startled the {Animal} near here a moment ago; they come out of the forest to graze."
