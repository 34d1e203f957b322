format: 1
like: library/mouse-10
title: The thesis's mouse with danger and rivals (16 states)
doc: >-
  The mouse of `library/mouse-10`, which also rests in its nest, runs home from danger by its mental
  map, guards the nest, and keeps away from one that it has seen guarded.
source: Agiriga, A Multiagent Based Simulation Framework for Mammalian Behaviour (2016), appendix E

params:
  guard: {value: 1, range: [0, 1], doc: The desire to guard the nest when another mouse is near it}
  danger_at: {value: 365 day, range: [0 s, 365 day], button: Danger!, doc: When danger comes}
  danger_lasts: {value: 10 s, range: [0 s, 1 h], ours: true, doc: How long it lasts}
  shortest_route: {value: false, doc: 1 to go home by the shortest route; 0 for the thesis's greedy one}
  uses_map: {value: true, doc: 0 for a mouse that flees with only its desire for the nest to guide it}
  calming: {value: 30 s, range: [1 s, 1 h], ours: true, doc: How long fear and the desire to guard take to fade}
  memory: {value: 5 min, range: [1 s, 1 day], ours: true, doc: How long it keeps away from nests after it has met a guard}
  safety: {value: 0, range: [0, 1], doc: The desire for safety when there is no danger; it draws a mouse towards its nest}
  stay_in_nest: {value: 0.4, range: [0, 10], ours: true, doc: "The odds of resting in the nest against leaving; at 0, a lone mouse in no danger has only ten states"}
  nest_size: {value: 12 cm, range: [0 cm, 1 m], ours: true, doc: "In a tunnel or a nest box, it may rest this far from its nest"}

species:
  mouse:
    traits:
      territorial: {value: 1, doc: 0 for a mouse that never guards.}
    senses:
      map: {map: fleeing and uses_map, shortest: shortest_route, sight: sight}
    drives:
      fear: {doc: The desire for safety above its usual level., rate: -1 / calming, jump_to: 1, when: time >= danger_at and time <= danger_at + danger_lasts, range: [0, 1]}
      fleeing: nest.count and (fear == 1 or fleeing and not state.resting)
      guarding: {rate: -1 / calming, jump_to: guard * territorial, when: nest.intruder.count, range: [0, 1]}
      wary: {doc: It has met a guard near that one's nest., rate: -1 / memory, jump_to: 1, when: nest.foreign.count and others.focus.state.guard_nest_site, range: [0, 1]}
    events:
      danger: fear == 1
      home: nest.here and fleeing
    steer:
      - {walls: 0.8, weight: walls}
      - {walls: 1, when: ground.choice, weight: cling * walls}
      - {shun: marks, weight: curiosity}
      - {shun: marks, whose: others, when: mouse.count > 1, weight: 2 * shyness}
      - {keep_away: others, weight: shyness}
      - {towards: nest, share: 0.95, weight: safety + fear}
      - {towards: nest, within: 60 cm, weight: guarding}
      - {towards: [nest.intruder.x, nest.intruder.y], when: nest.intruder.count, weight: guarding}
      - {away_from: [nest.foreign.x, nest.foreign.y], beyond: 60 cm, when: nest.foreign.count, weight: 4 * wary}
      - {seek: map, normalise: true}
    motion: {run: {buffer: 10 cm * (1 - fleeing)}} # in flight they squeeze past each other

    # The thesis has no way into `resting` or `guard_nest_site`; ours are marked.
    brain:
      interrupts:
        - {moving_along_travel_lines: map.on_line}
        - {moving_to_nearest_safe_location: map.count}
        - {resting: nest.here and fleeing} # ours
        - {avoid_nest_site: wary and nest.foreign.count and not state.avoid_nest_site}
      graph:
        moving_to_nearest_safe_location: {until: true, then: &settle [stopped_at_nest_site, moving_along_wall, moving_in_space, moving_in_tunnel]}
        moving_along_travel_lines: {until: true, then: *settle}
        stopped_at_nest_site:
          speed: 0
          weights: &at_home {stay_in_nest: nest.here or nest.count and ground.tunnel and nest.distance < nest_size}
          patience: 3.6 s
          then: [resting, moving_along_wall, moving_in_space, moving_in_tunnel, guard_nest_site] # the first and last are ours
        resting: {pose: rest, speed: 0, weights: *at_home, patience: 20 s, then: stopped_at_nest_site}
        guard_nest_site:
          weights: {guarding: 5}
          patience: 7.2 s
          then: [guard_nest_site, stopped_at_nest_site, stopped_in_tunnel, stopped_in_space, stopped_at_wall, stopped_at_corner]
        avoid_nest_site:
          weights: {wary: 100 * nest.foreign.count}
          patience: 2 s
          then: [avoid_nest_site, stopped_in_tunnel, stopped_in_space, stopped_at_wall, stopped_at_corner]
        turning: {then: [moving_along_wall, moving_in_space, moving_in_tunnel, stopped_at_nest_site]}
        moving_along_wall: {then: [moving_along_wall, stopped_at_wall, stopped_at_corner, stopped_at_nest_site, guard_nest_site]}
        moving_in_space: {then: [moving_in_space, stopped_in_space, guard_nest_site]}
        stopped_at_wall: {then: [stopped_at_wall, moving_along_wall, moving_in_space, creating_nest, stopped_at_nest_site, guard_nest_site]}
        stopped_at_corner: {then: [stopped_at_corner, moving_along_wall, creating_nest, stopped_at_nest_site, guard_nest_site]}
        stopped_in_tunnel: {then: [stopped_in_tunnel, moving_in_tunnel, creating_nest, stopped_at_nest_site, guard_nest_site]}
