/* Finds the obstacles near a place. */
#include "space/obstacle_layer.h"

static double overlap(double from, double to, double other_from, double other_to) {
  return (to < other_to ? to : other_to) - (from > other_from ? from : other_from);
}

double eco_obstacles_expected(const eco_state *state, eco_bounds b) {
  double expected = 0;
  for (const layer *l = state->obstacles; l < state->obstacles + eco_layer_count(state); l++) {
    if (!l->count) continue;
    double across = overlap((double)b.west, (double)b.east, l->grid.west, l->east),
           up = overlap((double)b.south, (double)b.north, l->grid.south, l->north);
    if (across >= 0 && up >= 0)
      expected += l->per_cell * (across * l->grid.per_metre + 1) * (up * l->grid.per_metre + 1);
  }
  return expected;
}

/* Rows of cells whose entries have been asked of memory, and are yet to be shown. A row would wait
 * for memory twice, so several wait together. */
enum { ROWS_AHEAD = 16 };

typedef struct {
  struct {
    const eco_capsule *begin, *end;
  } rows[ROWS_AHEAD];
  int count;
  float east, north; /* of the lap */
  eco_obstacle_visitor *visit;
  void *context;
} tour;

static inline void show(const tour *t, eco_capsule c) {
  c.x += t->east, c.to_x += t->east, c.y += t->north, c.to_y += t->north;
  t->visit(t->context, &c);
}

static void show_rows(tour *t) {
  for (int i = 0; i < t->count; i++)
    for (const eco_capsule *at = t->rows[i].begin; at < t->rows[i].end; at++)
      if (!at->gone) show(t, *at);
  t->count = 0;
}

static void show_links(const layer *l, cell_block block, const tour *t) {
  const eco_obstacle_link *links = l->links.data;
  for (int row = block.south; row <= block.north; row++)
    for (int column = block.west; column <= block.east; column++)
      for (int32_t at = ((const int32_t *)l->heads.data)[row * l->grid.columns + column]; at;
           at = links[at - 1].next)
        show(t, links[at - 1].capsule);
}

static void visit_lap(const eco_state *state, eco_bounds b, tour *t) {
  double left = (double)b.west - (double)t->east, right = (double)b.east - (double)t->east,
         bottom = (double)b.south - (double)t->north, top = (double)b.north - (double)t->north;
  for (const layer *l = state->obstacles, *end = l + eco_layer_count(state); l < end; l++) {
    if (!l->count) continue;
    if (l->link_count && right >= (double)l->linked.west && left <= (double)l->linked.east &&
        top >= (double)l->linked.south && bottom <= (double)l->linked.north)
      show_links(l, eco_cells_under(l, left, right, bottom, top), t);
    if (right < l->grid.west || left > l->east || top < l->grid.south || bottom > l->north)
      continue;
    cell_block block = eco_cells_under(l, left, right, bottom, top);
    const eco_capsule *entries = l->entries.data;
    for (int row = block.south; row <= block.north; row++) {
      const int32_t *starts =
          (const int32_t *)l->starts.data + (size_t)row * (size_t)l->grid.columns;
      t->rows[t->count].begin = entries + starts[block.west];
      t->rows[t->count].end = entries + starts[block.east + 1];
      __builtin_prefetch(t->rows[t->count].begin);
      if (++t->count == ROWS_AHEAD) show_rows(t);
    }
  }
  show_rows(t);
}

void eco_obstacles_visit(const eco_state *state, eco_bounds bounds, eco_obstacle_visitor *visit,
                         void *context) {
  int laps = state->space.edges == ECO_TORUS;
  tour t; /* too large to clear */
  t.count = 0, t.visit = visit, t.context = context;
  for (int north = -laps; north <= laps; north++)
    for (int east = -laps; east <= laps; east++) {
      t.east = (float)east * eco_wrap_x(state->space),
      t.north = (float)north * eco_wrap_y(state->space);
      visit_lap(state, bounds, &t);
    }
}
