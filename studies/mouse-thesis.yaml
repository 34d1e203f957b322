format: 1
title: Mice in arenas
doc: >-
  Chapter 7 of the thesis. The outcomes `corner`, `wall` and `open` make its table 7.3, and the 25 areas
  its table 7.5. Values that it leaves open were chosen on seeds 1001 to 1300. Sightings must be within
  15% of the video's, times and effects within a factor of 1.5 of the thesis's, and shares of nests within
  the 95% interval of its count. Each claim is followed by a control, which should fail; that for guarding
  is in `mouse-guarding`.
source: Agiriga, A Multiagent Based Simulation Framework for Mammalian Behaviour (2016)
scenario: library/mouse-trials
seed: 7001
replicates: 200
stop_when: complete or time >= danger_at + 30 s

design:
  conditions:
    # Section 7.3: the real mouse's box, for as long as the video.
    box: {}
    walls_1: {walls: 0.1, explore: 0}
    walls_4: {walls: 0.4, explore: 0}
    walls_7: {walls: 0.7, explore: 0}
    walls_10: {walls: 1, explore: 0}
    explore_1: {explore: 0.1}
    explore_9: {explore: 0.9}
    # Section 7.4: ten states and no desire for safety, until the map is complete.
    empty_box: {nest_boxes: 0, enough: 4, stay_in_nest: 0}
    tunnel: {layout: 1, enough: 6, stay_in_nest: 0}
    o_box: {layout: 2, enough: 8, stay_in_nest: 0}
    h_box: {layout: 3, enough: 12, stay_in_nest: 0}
    maze: {layout: 4, enough: 36, stay_in_nest: 0}
    # Section 7.6.
    danger_box: {layout: 0, nest_boxes: 0, danger_at: 300 s}
    danger_tunnel: {layout: 1, danger_at: 300 s}
    danger_o_box: {layout: 2, danger_at: 300 s}
    danger_h_box: {layout: 3, danger_at: 300 s}
    unguarded: {nest_boxes: 0, intruders: 1, guard: 0}
    guarded: {nest_boxes: 0, intruders: 1, guard: 1}
    # Controls.
    no_nest_boxes: {nest_boxes: 0}
    restless: {nest_boxes: 0, stop_at_choice: 0}
    indifferent_1: {walls: 0.1, explore: 0, even: 10}
    indifferent_10: {walls: 1, explore: 0, even: 10}
    north_gate: {nest_boxes: 0, enough: 4, stay_in_nest: 0, gate: 109.5 cm}
    first_nest_empty_box: {nest_boxes: 0, enough: 4, stay_in_nest: 0, choosy: 0}
    first_nest_tunnel: {layout: 1, enough: 6, stay_in_nest: 0, choosy: 0}
    first_nest_o_box: {layout: 2, enough: 8, stay_in_nest: 0, choosy: 0}
    first_nest_h_box: {layout: 3, enough: 12, stay_in_nest: 0, choosy: 0}
    first_nest_maze: {layout: 4, enough: 36, stay_in_nest: 0, choosy: 0}
    aimless_tunnel: {layout: 1, enough: 6, stay_in_nest: 0, sight: 2 cm, turn_at_wall: 1, turn_in_space: 1}
    aimless_o_box: {layout: 2, enough: 8, stay_in_nest: 0, sight: 2 cm, turn_at_wall: 1, turn_in_space: 1}
    aimless_h_box: {layout: 3, enough: 12, stay_in_nest: 0, sight: 2 cm, turn_at_wall: 1, turn_in_space: 1}
    lingering_maze: {layout: 4, enough: 36, stay_in_nest: 0, sight: 2 cm, stop_at_choice: 0.8, stay_at_choice: 4.5}
    six_in_o_box: {layout: 2, enough: 6, stay_in_nest: 0}
    six_in_h_box: {layout: 3, enough: 6, stay_in_nest: 0}
    six_in_maze: {layout: 4, enough: 6, stay_in_nest: 0}
    no_map_box: {layout: 0, nest_boxes: 0, danger_at: 300 s, uses_map: 0}
    no_map_tunnel: {layout: 1, danger_at: 300 s, uses_map: 0}
    no_map_o_box: {layout: 2, danger_at: 300 s, uses_map: 0}
    no_map_h_box: {layout: 3, danger_at: 300 s, uses_map: 0}

outcomes:
  corner: {final: kinds.corner}
  wall: {final: kinds.wall}
  open: {final: kinds.open}
  suitable: {final: suitable}
  nest_north_west: {final: "mean(mouse, nest.x < 24.4 cm and nest.y > 97.6 cm, territorial)"}
  nest_north_east: {final: "mean(mouse, nest.x > 97.6 cm and nest.y > 97.6 cm, territorial)"}
  nest_south_west: {final: "mean(mouse, nest.count and nest.x < 24.4 cm and nest.y < 24.4 cm, territorial)"}
  nest_south_east: {final: "mean(mouse, nest.x > 97.6 cm and nest.y < 24.4 cm, territorial)"}
  waypoints: {final: waypoints}
  mapped: {final: time, doc: When the run ended.}
  home: {events: home, doc: Whether it was home within 30 s of the danger.}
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
  - claim: It is seen in corners as often as the real mouse (table 7.2)
    published: "343"
    outcome: corner
    in: box
    at_least: 292
    at_most: 394
  - {claim: "Control: the same, with no nest boxes or stops at corners", outcome: corner, in: restless, at_least: 292, at_most: 394}
  - claim: It is seen by walls as often as the real mouse (table 7.2)
    published: "209"
    outcome: wall
    in: box
    at_least: 178
    at_most: 240
  - {claim: "Control: the same, with no nest boxes", outcome: wall, in: no_nest_boxes, at_least: 178, at_most: 240}
  - claim: It is seen in the open as often as the real mouse (table 7.2)
    published: "318"
    outcome: open
    in: box
    at_least: 270
    at_most: 366
  - {claim: "Control: the same, with no nest boxes", outcome: open, in: no_nest_boxes, at_least: 270, at_most: 366}
  - claim: The desire for walls takes time from the open (table 7.3)
    published: "47 sightings fewer"
    outcome: open
    in: walls_10
    against: walls_1
    at_least: -70.5
    at_most: -31.3
  - {claim: "Control: the same, when chance outweighs desire", outcome: open, in: indifferent_10, against: indifferent_1, at_least: -70.5, at_most: -31.3}
  - claim: The starting desire to explore does not change the time in corners (tables 7.5 and 7.7)
    published: "307 and 285"
    outcome: corner
    in: explore_9
    against: explore_1
    expect: same
    margin: 35
  - {claim: "Control: the same, for the desire for walls", outcome: corner, in: walls_10, against: walls_1, expect: same, margin: 35}
  - claim: Nests in the empty box are in corners (table 7.9)
    published: "92 of 100"
    outcome: suitable
    in: empty_box
    at_least: 0.85
    at_most: 0.96
  - {claim: "Control: the same, keeping its first nest", outcome: suitable, in: first_nest_empty_box, at_least: 0.85, at_most: 0.96}
  - claim: The corner by the gate is chosen more than its share (table 7.9)
    published: "31 of 100"
    outcome: nest_south_east
    in: empty_box
    at_least: 0.25
    at_most: 0.41
  - {claim: "Control: the same, with the gate in the north", outcome: nest_south_east, in: north_gate, at_least: 0.25, at_most: 0.41}
  - claim: Time to map the tunnel arena (table 7.10)
    published: "54 s"
    outcome: mapped
    in: tunnel
    at_least: 36
    at_most: 81
  - {claim: "Control: the same, seeing 2 tiles and never running on", outcome: mapped, in: aimless_tunnel, at_least: 36, at_most: 81}
  - claim: Time to map the O-box (table 7.10)
    published: "76 s"
    outcome: mapped
    in: o_box
    at_least: 50.67
    at_most: 114
  - {claim: "Control: the same, seeing 2 tiles and never running on", outcome: mapped, in: aimless_o_box, at_least: 50.67, at_most: 114}
  - claim: Time to map the H-box (table 7.10)
    published: "148 s"
    outcome: mapped
    in: h_box
    at_least: 98.67
    at_most: 222
  - {claim: "Control: the same, seeing 2 tiles and never running on", outcome: mapped, in: aimless_h_box, at_least: 98.67, at_most: 222}
  - claim: Time to map the maze (table 7.10)
    published: "919 s"
    outcome: mapped
    in: maze
    at_least: 612.7
    at_most: 1378.5
  - {claim: "Control: the same, seeing 2 tiles and lingering at corners", outcome: mapped, in: lingering_maze, at_least: 612.7, at_most: 1378.5}
  - claim: Mapping the O-box takes longer than the tunnel arena (table 7.10)
    published: "76 s against 54 s"
    outcome: mapped
    in: o_box
    against: tunnel
    expect: higher
  - {claim: "Control: the same, up to six waypoints in each", outcome: mapped, in: six_in_o_box, against: tunnel, expect: higher}
  - claim: Mapping the H-box takes longer than the O-box (table 7.10)
    published: "148 s against 76 s"
    outcome: mapped
    in: h_box
    against: o_box
    expect: higher
  - {claim: "Control: the same, up to six waypoints in each", outcome: mapped, in: six_in_h_box, against: six_in_o_box, expect: higher}
  - claim: Mapping the maze takes longer than the H-box (table 7.10)
    published: "919 s against 148 s"
    outcome: mapped
    in: maze
    against: h_box
    expect: higher
  - {claim: "Control: the same, up to six waypoints in each", outcome: mapped, in: six_in_maze, against: six_in_h_box, expect: higher}
  - claim: Nests in the tunnel arena are in suitable places (table 7.11)
    published: "42 of 50"
    outcome: suitable
    in: tunnel
    at_least: 0.71
    at_most: 0.93
  - {claim: "Control: the same, keeping its first nest", outcome: suitable, in: first_nest_tunnel, at_least: 0.71, at_most: 0.93}
  - claim: Nests in the O-box are in suitable places (table 7.13)
    published: "44 of 50"
    outcome: suitable
    in: o_box
    at_least: 0.76
    at_most: 0.95
  - {claim: "Control: the same, keeping its first nest", outcome: suitable, in: first_nest_o_box, at_least: 0.76, at_most: 0.95}
  - claim: Nests in the H-box are in suitable places (table 7.12)
    published: "43 of 50"
    outcome: suitable
    in: h_box
    at_least: 0.73
    at_most: 0.94
  - {claim: "Control: the same, keeping its first nest", outcome: suitable, in: first_nest_h_box, at_least: 0.73, at_most: 0.94}
  - claim: Nests in the maze are in suitable places (table 7.14)
    published: "50 of 50"
    outcome: suitable
    in: maze
    at_least: 0.93
  - {claim: "Control: the same, keeping its first nest", outcome: suitable, in: first_nest_maze, at_least: 0.93}
  - claim: After danger it gets home in the box (section 7.6.1)
    outcome: home
    in: danger_box
    at_least: 0.95
  - {claim: "Control: the same, without its map", outcome: home, in: no_map_box, at_least: 0.95}
  - claim: After danger it gets home in the tunnel arena (section 7.6.1)
    outcome: home
    in: danger_tunnel
    at_least: 0.95
  - {claim: "Control: the same, without its map", outcome: home, in: no_map_tunnel, at_least: 0.95}
  - claim: After danger it gets home in the O-box (section 7.6.1)
    outcome: home
    in: danger_o_box
    at_least: 0.95
  - {claim: "Control: the same, without its map", outcome: home, in: no_map_o_box, at_least: 0.95}
  - claim: After danger it gets home in the H-box (section 7.6.1)
    outcome: home
    in: danger_h_box
    at_least: 0.95
  - {claim: "Control: the same, without its map", outcome: home, in: no_map_h_box, at_least: 0.95}
  - claim: Guarding keeps an intruder away from the nest (section 7.6.2)
    outcome: trespass
    in: guarded
    against: unguarded
    expect: lower
