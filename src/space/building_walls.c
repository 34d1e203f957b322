/* The walls that a building gives the world, so that species which steer meet it too. */
#include "space/building_survey.h"
#include "space/walls.h"

/* What parts two cells: 0 for nothing, or else the fabric that does. */
static int barrier(const eco_building *b, int one, int other) {
  bool one_free = eco_cell_is_free(b, one, ECO_ALL_OPEN),
       other_free = eco_cell_is_free(b, other, ECO_ALL_OPEN);
  if (one_free != other_free) return ECO_MASONRY;
  int most = b->fabric[one] > b->fabric[other] ? b->fabric[one] : b->fabric[other];
  return most >= ECO_DOOR && b->fabric[one] != b->fabric[other] ? most : 0;
}

static eco_vector corner_at(const eco_survey *s, bool upright, int line, int along) {
  eco_expr a = eco_number(&s->plan->graph, line * s->b->grid.side),
           b = eco_number(&s->plan->graph, along * s->b->grid.side);
  return upright ? (eco_vector){a, b} : (eco_vector){b, a};
}

bool eco_raise_walls(const eco_survey *s, bool upright) {
  const eco_building *b = s->b;
  int lines = upright ? b->grid.columns : b->grid.rows,
      length = upright ? b->grid.rows : b->grid.columns, over = upright ? 1 : b->grid.columns,
      onward = upright ? b->grid.columns : 1;
  for (int line = 1; line < lines; line++)
    for (int along = 0, start = 0, run = 0; along <= length; along++) {
      int cell = line * over + along * onward,
          here = along < length ? barrier(b, cell - over, cell) : 0;
      if (here == run) continue;
      eco_expr stands =
          run >= ECO_DOOR ? ex_not(&s->plan->graph, b->doors.items[run - ECO_DOOR]) : ECO_TRUE;
      if (run && !eco_plan_add_wall(s->plan, (struct eco_wall){corner_at(s, upright, line, start),
                                                               corner_at(s, upright, line, along),
                                                               ECO_ZERO, stands, true, true}))
        return false;
      start = along, run = here;
    }
  return true;
}
