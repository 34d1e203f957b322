/* Files obstacles in grids, and finds those near a place. */
#include "space/obstacles.h"

#include <float.h>

#include "space/walls.h"

enum { CELLS_PER_OBSTACLE = 4, FEWEST_CELLS = 256 };

typedef struct eco_obstacle_set layer;

/* The walls come after the species. */
static int layer_count(const eco_state *state) { return state->plan->species_count + 1; }

typedef struct {
  int west, east, south, north;
} cell_block;

static inline cell_block cells_under(const layer *l, double west, double east, double south,
                                     double north) {
  eco_tile low = eco_grid_nearest(&l->grid, (eco_position){west, south}),
           high = eco_grid_nearest(&l->grid, (eco_position){east, north});
  return (cell_block){low.x, high.x, low.y, high.y};
}

static float finite_bound(float at) {
  return at < -FLT_MAX ? -FLT_MAX : at > FLT_MAX ? FLT_MAX : at;
}

static eco_bounds bounds_of(const eco_capsule *c) {
  float margin = c->radius +
                 (c->radius + fabsf(c->x) + fabsf(c->y) + fabsf(c->to_x) + fabsf(c->to_y)) * 1e-6F +
                 1e-6F;
  return (eco_bounds){
      finite_bound(fminf(c->x, c->to_x) - margin), finite_bound(fmaxf(c->x, c->to_x) + margin),
      finite_bound(fminf(c->y, c->to_y) - margin), finite_bound(fmaxf(c->y, c->to_y) + margin)};
}

/* No cell is narrower than the obstacles are on the whole, so that few are filed many times. */
static void cut_grid(layer *l) {
  const eco_capsule *all = l->capsules.data;
  double squares = 0, west, south;
  west = south = (double)INFINITY, l->east = l->north = -(double)INFINITY;
  for (int i = 0; i < l->count; i++) {
    eco_bounds b = bounds_of(&all[i]);
    west = fmin(west, (double)b.west), l->east = fmax(l->east, (double)b.east);
    south = fmin(south, (double)b.south), l->north = fmax(l->north, (double)b.north);
    squares += ((double)b.east - (double)b.west) * ((double)b.north - (double)b.south);
  }
  double width = l->east - west, height = l->north - south,
         cells = fmin(FEWEST_CELLS + CELLS_PER_OBSTACLE * (double)l->count, ECO_MAX_CELLS);
  double side = fmax(sqrt(fmax(width * height, squares) / cells), fmax(width, height) / cells);
  l->grid = eco_grid_of((int)(width / side) + 1, (int)(height / side) + 1, side, side);
  l->grid.west = west, l->grid.south = south;
}

/* With no `entries` it counts each cell's. With them, it turns each cell's end into its start. */
static void deal(const layer *l, int32_t *starts, eco_capsule *entries) {
  for (int i = 0; i < l->count; i++) {
    const eco_capsule *capsule = (const eco_capsule *)l->capsules.data + i;
    eco_bounds b = bounds_of(capsule);
    cell_block block =
        cells_under(l, (double)b.west, (double)b.east, (double)b.south, (double)b.north);
    for (int row = block.south; row <= block.north; row++)
      for (int cell = row * l->grid.columns + block.west;
           cell <= row * l->grid.columns + block.east; cell++) {
        if (entries)
          entries[--starts[cell]] = *capsule;
        else
          starts[cell]++;
      }
  }
}

static bool file(layer *l, const eco_allocator *allocator, eco_error *error) {
  l->per_cell = 0;
  if (!l->count) return true;
  cut_grid(l);
  size_t cells = (size_t)l->grid.columns * (size_t)l->grid.rows;
  int32_t *starts = eco_buffer_reserve(&l->starts, allocator, cells + 1, sizeof *starts, error);
  eco_capsule *entries = NULL;
  if (starts) {
    memset(starts, 0, (cells + 1) * sizeof *starts);
    deal(l, starts, NULL);
    for (size_t cell = 1; cell <= cells; cell++) starts[cell] += starts[cell - 1];
    l->per_cell = starts[cells] / (double)cells;
    entries =
        eco_buffer_reserve(&l->entries, allocator, (size_t)starts[cells], sizeof *entries, error);
  }
  if (entries)
    deal(l, starts, entries);
  else
    l->count = 0;
  return entries;
}

static bool update_bodies(eco_state *state, const eco_species *species, eco_error *error) {
  layer *l = &state->obstacles[species->index];
  eco_population *population = &state->populations[species->index];
  int64_t turnover = population->births + population->deaths + population->placed;
  if (l->count == population->count && l->turnover == turnover && !population->resized) return true;
  eco_capsule *all = eco_buffer_reserve(&l->capsules, &state->allocator, (size_t)population->count,
                                        sizeof *all, error);
  if (!all) return false;
  for (int row = 0; row < population->count; row++) {
    float x = population->columns[ECO_X][row], y = population->columns[ECO_Y][row];
    all[row] = (eco_capsule){
        x, y, x, y, population->columns[species->size_column][row] / 2, .opaque = species->opaque};
  }
  l->count = population->count, l->turnover = turnover;
  population->resized = false;
  state->revision++;
  return file(l, &state->allocator, error);
}

static bool same_capsule(const eco_capsule *a, const eco_capsule *b) {
  return a->x == b->x && a->y == b->y && a->to_x == b->to_x && a->to_y == b->to_y &&
         a->radius == b->radius && a->opaque == b->opaque;
}

static bool update_walls(eco_state *state, eco_error *error) {
  layer *l = &state->obstacles[state->plan->species_count];
  const struct eco_wall *walls = state->plan->layout->walls.items;
  if (!walls || (l->turnover == state->shared.changes && !state->plan->layout->walls_come_and_go))
    return true;
  l->turnover = state->shared.changes;
  eco_capsule *all =
      eco_buffer_reserve(&l->capsules, &state->allocator, (size_t)state->plan->layout->walls.count,
                         sizeof *all, error);
  if (!all) return false;
  const double *v = state->shared.values;
  int count = 0;
  bool same = true;
  for (const struct eco_wall *wall = walls; wall < walls + state->plan->layout->walls.count;
       wall++) {
    if (v[wall->stands] == 0) continue;
    eco_capsule now = {(float)v[wall->from.x], (float)v[wall->from.y],        (float)v[wall->to.x],
                       (float)v[wall->to.y],   (float)v[wall->thickness] / 2, wall->opaque,
                       wall->of_building};
    same = same && count < l->count && same_capsule(&all[count], &now);
    all[count++] = now;
  }
  if (same && count == l->count) return true;
  l->count = count;
  state->revision++;
  return file(l, &state->allocator, error);
}

bool eco_obstacles_update(eco_state *state, eco_error *error) {
  const eco_plan *plan = state->plan;
  if (!plan->has_obstacles) return true;
  if (!state->obstacles)
    state->obstacles =
        eco_allocate_zeroed(&state->allocator, (size_t)layer_count(state), sizeof(layer), error);
  if (!state->obstacles) return false;
  for (int i = 0; i < plan->species_count; i++)
    if (plan->species[i].solid && !update_bodies(state, &plan->species[i], error)) return false;
  return update_walls(state, error);
}

void eco_obstacles_free(eco_state *state) {
  for (int i = 0; state->obstacles && i < layer_count(state); i++) {
    eco_buffer_free(&state->obstacles[i].capsules, &state->allocator);
    eco_buffer_free(&state->obstacles[i].starts, &state->allocator);
    eco_buffer_free(&state->obstacles[i].entries, &state->allocator);
  }
  eco_free(&state->allocator, state->obstacles);
}

static double overlap(double from, double to, double other_from, double other_to) {
  return (to < other_to ? to : other_to) - (from > other_from ? from : other_from);
}

double eco_obstacles_expected(const eco_state *state, eco_bounds b) {
  double expected = 0;
  for (const layer *l = state->obstacles; l < state->obstacles + layer_count(state); l++) {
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

static void show_rows(tour *t) {
  for (int i = 0; i < t->count; i++)
    for (const eco_capsule *at = t->rows[i].begin; at < t->rows[i].end; at++) {
      eco_capsule c = *at;
      c.x += t->east, c.to_x += t->east, c.y += t->north, c.to_y += t->north;
      t->visit(t->context, &c);
    }
  t->count = 0;
}

static void visit_lap(const eco_state *state, eco_bounds b, tour *t) {
  double left = (double)b.west - (double)t->east, right = (double)b.east - (double)t->east,
         bottom = (double)b.south - (double)t->north, top = (double)b.north - (double)t->north;
  for (const layer *l = state->obstacles, *end = l + layer_count(state); l < end; l++) {
    if (!l->count || right < l->grid.west || left > l->east || top < l->grid.south ||
        bottom > l->north)
      continue;
    cell_block block = cells_under(l, left, right, bottom, top);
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
