doc: The warehouse with thousands of mice among its traps, on errands or exploring.
like: warehouse
params: {layout: walls, burn_in: 0, founders: 2000, room: 50, curiosity: 0.5}
world: {duration: 6 h}
species:
  mouse:
    drives: {hunger: {start: 1}}
    motion: {indoors: {to_nest: state.flee, settles: false}}
