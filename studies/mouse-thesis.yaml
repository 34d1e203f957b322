format: 1
title: Mice in arenas
doc: >-
  Chapter 7 of the thesis. The outcomes `corner`, `wall` and `open` make its table 7.3, and the 25 areas
  its table 7.5. Values that it leaves open were chosen on seeds 1001 to 1100.
source: Agiriga, A Multiagent Based Simulation Framework for Mammalian Behaviour (2016)
scenario: library/mouse-trials
seed: 7001
replicates: 100

design:
  conditions:
    box: {}
    walls_1: {walls: 0.1, explore: 0}
    walls_4: {walls: 0.4, explore: 0}
    walls_7: {walls: 0.7, explore: 0}
    walls_10: {walls: 1, explore: 0}
    explore_1: {explore: 0.1}
    explore_3: {explore: 0.3}
    explore_7: {explore: 0.7}
    explore_9: {explore: 0.9}
    tunnel: {layout: 1}
    o_box: {layout: 2}
    h_box: {layout: 3}
    maze: {layout: 4}
    danger_box: {danger_at: 600 s}
    danger_tunnel: {layout: 1, danger_at: 600 s}
    danger_o_box: {layout: 2, danger_at: 600 s}
    danger_h_box: {layout: 3, danger_at: 600 s}
    unguarded: {intruders: 1, guard: 0}
    guarded: {intruders: 1, guard: 1}

outcomes:
  corner: {final: kinds.corner}
  wall: {final: kinds.wall}
  open: {final: kinds.open}
  suitable: {final: suitable}
  nest_north_west: {final: "mean(mouse, nest.x < 24.4 cm and nest.y > 97.6 cm, territorial)"}
  nest_north_east: {final: "mean(mouse, nest.x > 97.6 cm and nest.y > 97.6 cm, territorial)"}
  nest_south_west: {final: "mean(mouse, nest.x < 24.4 cm and nest.y < 24.4 cm, territorial)"}
  nest_south_east: {final: "mean(mouse, nest.x > 97.6 cm and nest.y < 24.4 cm, territorial)"}
  waypoints: {final: waypoints}
  all_waypoints: {final: "waypoints == if(layout == 4, 36, if(layout == 3, 12, 4 + 2 * layout))", doc: It has just as many as the thesis's mouse.}
  mapped: {time_until: "waypoints >= if(layout == 4, 36, if(layout == 3, 12, 4 + 2 * layout))", every: 1 s}
  home: {events: home}
  trespass: {final: trespass}
  area_1: {final: video.cell_1}
  area_2: {final: video.cell_2}
  area_3: {final: video.cell_3}
  area_4: {final: video.cell_4}
  area_5: {final: video.cell_5}
  area_6: {final: video.cell_6}
  area_7: {final: video.cell_7}
  area_8: {final: video.cell_8}
  area_9: {final: video.cell_9}
  area_10: {final: video.cell_10}
  area_11: {final: video.cell_11}
  area_12: {final: video.cell_12}
  area_13: {final: video.cell_13}
  area_14: {final: video.cell_14}
  area_15: {final: video.cell_15}
  area_16: {final: video.cell_16}
  area_17: {final: video.cell_17}
  area_18: {final: video.cell_18}
  area_19: {final: video.cell_19}
  area_20: {final: video.cell_20}
  area_21: {final: video.cell_21}
  area_22: {final: video.cell_22}
  area_23: {final: video.cell_23}
  area_24: {final: video.cell_24}
  area_25: {final: video.cell_25}

claims:
  - claim: Time by the walls rises with the desire for them (table 7.3)
    published: "345 to 298 sightings in the open"
    outcome: open
    in: walls_10
    against: walls_1
    expect: lower
  - claim: The desire to explore does not change the time in corners (tables 7.5 and 7.7)
    published: "307 and 285"
    outcome: corner
    in: explore_9
    against: explore_1
    expect: same
    margin: 35
  - claim: Nests in the box are in corners (table 7.9)
    published: "92 of 100"
    outcome: suitable
    in: box
    at_least: 0.92
  - claim: The corner by the gate is chosen more than its share (table 7.9)
    published: "31 of 100"
    outcome: nest_south_east
    in: box
    at_least: 0.25
  - claim: It finds 6 waypoints in the tunnel (table 7.10)
    published: "6"
    outcome: all_waypoints
    in: tunnel
    at_least: 0.95
  - claim: It finds 8 waypoints in the O-box (table 7.10)
    published: "8"
    outcome: all_waypoints
    in: o_box
    at_least: 0.95
  - claim: It finds 12 waypoints in the H-box (table 7.10)
    published: "12"
    outcome: all_waypoints
    in: h_box
    at_least: 0.95
  - claim: It finds 36 waypoints in the maze (table 7.10)
    published: "36"
    outcome: all_waypoints
    in: maze
    at_least: 0.95
  - claim: Mapping the O-box takes longer than the tunnel (table 7.10)
    published: "76 s against 54 s"
    outcome: mapped
    in: o_box
    against: tunnel
    expect: higher
  - claim: Mapping the H-box takes longer than the O-box (table 7.10)
    published: "148 s against 76 s"
    outcome: mapped
    in: h_box
    against: o_box
    expect: higher
  - claim: Mapping the maze takes longer than the H-box (table 7.10)
    published: "919 s against 148 s"
    outcome: mapped
    in: maze
    against: h_box
    expect: higher
  - claim: Nests in the tunnel are in suitable places (table 7.11)
    published: "42 of 50"
    outcome: suitable
    in: tunnel
    at_least: 0.84
  - claim: Nests in the O-box are in suitable places (table 7.13)
    published: "44 of 50"
    outcome: suitable
    in: o_box
    at_least: 0.88
  - claim: Nests in the H-box are in suitable places (table 7.12)
    published: "43 of 50"
    outcome: suitable
    in: h_box
    at_least: 0.86
  - claim: Nests in the maze are in suitable places (table 7.14)
    published: "50 of 50"
    outcome: suitable
    in: maze
    at_least: 0.93 # the least that 50 of 50 allows, at 95%
  - claim: After danger it gets home in the box (section 7.6.1)
    outcome: home
    in: danger_box
    at_least: 0.95
  - claim: After danger it gets home in the tunnel (section 7.6.1)
    outcome: home
    in: danger_tunnel
    at_least: 0.95
  - claim: After danger it gets home in the O-box (section 7.6.1)
    outcome: home
    in: danger_o_box
    at_least: 0.95
  - claim: After danger it gets home in the H-box (section 7.6.1)
    outcome: home
    in: danger_h_box
    at_least: 0.95
  - claim: Guarding keeps an intruder away from the nest (section 7.6.2)
    outcome: trespass
    in: guarded
    against: unguarded
    expect: lower
