like: library/house-mouse
title: A two-storey bakery
params: {founders: 40, room: 2}

drawings: {file: bakery.svg, between: [[80, 496], [280, 496]], apart: 5 m} # the ends of its scale bar

building:
  layers: {wall: Walls, door: Doors, rack: Fittings, food: Food, water: Water, gap: Gaps}
  open: true # a mouse gets under each of these doors
  shapes:
    - stairs: [[19.4, 2.5], [41.4, 5.5]]
    - riser: [[9.4, 11.6], [31.4, 11.6]]
    - {void: [[14.8, 11.6], [15.4, 11.6]], length: 1 m}
  harbourage: 7 m # we do not know where they nest
  storeys: {Ground floor: [12, 5], First floor: [34, 4]}
  rooms:
    Shop: [5, 4]
    Store: [5, 10]
    Bakehouse: [12, 5]
    Flour store: [17, 10]
    Stairs: [18, 4]
    Packaging: [27, 5]
    Decorating: [34, 4]
    Staff room: [39, 10]
    Landing: [40, 4]

devices:
  bait: {keep_out: [Bakehouse, Flour store, Decorating]}
