/* Water is by the cell. Steepness is by the patch between the middles of four cells, over which the
 * height is interpolated. */
#include "space/footholds.h"

#include "base/maths.h"

typedef struct {
  eco_relief_map map;
  bool shuns_water;
  double steepest; /* or 0, where no ground is too steep */
} walker;

static walker walker_of(const eco_state *state, const eco_species *species) {
  double steepest = eco_shared_value(state, species->steepest);
  return (walker){eco_relief_map_of(state), species->shuns_water,
                  eco_has_cliffs(state, steepest) ? steepest : 0};
}

static float higher(float a, float b) { return a > b ? a : b; }

/* The square of the steepest rise in the patch north-east of a cell's middle. What is under water
 * does not count, nor does a drop to where there is no data, nor the seam of a torus. */
static inline double steepness_at(const eco_relief_map *g, int column, int row, float water) {
  int cell = row * g->grid.columns + column, east = column + 1 < g->grid.columns,
      north = row + 1 < g->grid.rows ? g->grid.columns : 0;
  const float *h = g->heights + cell, *unknown = g->unknown + cell;
  if (unknown[0] + unknown[east] + unknown[north] + unknown[north + east] != 0) return 0;
  float sw = higher(h[0], water), se = higher(h[east], water), nw = higher(h[north], water),
        ne = higher(h[north + east], water);
  double across = (double)higher(fabsf(se - sw), fabsf(ne - nw)) * g->grid.per_metre,
         up = (double)higher(fabsf(nw - sw), fabsf(ne - se)) * g->grid.per_metre_north;
  return across * across + up * up;
}

void eco_relief_survey(eco_state *state, eco_tile south_west, eco_tile north_east) {
  eco_relief_map g = eco_relief_map_of(state);
  double most = state->steepest;
  for (int row = south_west.y - (south_west.y > 0); row <= north_east.y && row < g.grid.rows; row++)
    for (int column = south_west.x - (south_west.x > 0);
         column <= north_east.x && column < g.grid.columns; column++) {
      double own = steepness_at(&g, column, row, -INFINITY);
      most = own > most ? own : most;
    }
  state->steepest = most, state->relief_surveyed = true;
}

static inline bool is_wet(const walker *w, double column, double row) {
  return eco_is_wet_cell(&w->map, column, row);
}

static inline bool is_steep(const walker *w, double column, double row) {
  const eco_relief_map *g = &w->map;
  return steepness_at(g, eco_cell_within(column, g->grid.columns, g->torus),
                      eco_cell_within(row, g->grid.rows, g->torus), g->water) > w->steepest;
}

static bool is_steep_at(const walker *w, eco_position at) {
  return is_steep(w, floor(at.x / w->map.grid.side - 0.5),
                  floor(at.y / w->map.grid.side_north - 0.5));
}

void eco_terrain_each_wet(const eco_state *state, const eco_grid *grid, eco_ground_task *task,
                          const void *context) {
  eco_relief_map g = eco_relief_map_of(state);
  for (eco_tile t = {0}; t.y < grid->rows; t.y++)
    for (t.x = 0; t.x < grid->columns; t.x++) {
      eco_position at = eco_tile_middle(grid, t);
      if (eco_is_wet_cell(&g, (int)(at.x / g.grid.side), (int)(at.y / g.grid.side_north)))
        task(context, t);
    }
}

void eco_terrain_each_steep(const eco_state *state, double steepest, const eco_grid *grid,
                            eco_ground_task *task, const void *context) {
  if (!eco_has_cliffs(state, steepest)) return;
  walker w = {eco_relief_map_of(state), .steepest = steepest};
  for (eco_tile t = {0}; t.y < grid->rows; t.y++)
    for (t.x = 0; t.x < grid->columns; t.x++)
      if (is_steep_at(&w, eco_tile_middle(grid, t))) task(context, t);
}

/* Goes through every cell that the line enters, on the grid that is `shift` of a cell to the
 * north-east. */
static inline __attribute__((always_inline)) bool
is_clear_along(const walker *w, eco_position from, eco_position to, double shift,
               bool (*bars)(const walker *, double, double)) {
  const eco_grid *grid = &w->map.grid;
  double u = from.x / grid->side - shift, v = from.y / grid->side_north - shift,
         du = to.x / grid->side - shift - u, dv = to.y / grid->side_north - shift - v;
  double column = floor(u), row = floor(v), columns_left = fabs(floor(u + du) - column),
         rows_left = fabs(floor(v + dv) - row);
  if (!(columns_left + rows_left <= ECO_LONGEST_LINE)) return false;
  while (columns_left + rows_left > 0) {
    bool sideways = rows_left == 0 ||
                    (columns_left > 0 && (column + (du > 0) - u) / du < (row + (dv > 0) - v) / dv);
    if (sideways)
      column += du > 0 ? 1 : -1, columns_left--;
    else
      row += dv > 0 ? 1 : -1, rows_left--;
    if (bars(w, column, row)) return false;
  }
  return true;
}

/* The stride's end is rounded as the position will be. */
static inline bool lets_pass(const walker *w, eco_position from, double dx, double dy) {
  eco_position to = {eco_as_float(from.x + dx), eco_as_float(from.y + dy)};
  if (w->shuns_water && !is_clear_along(w, from, to, 0, is_wet) &&
      !eco_is_wet_at(&w->map, from.x, from.y))
    return false;
  if (w->steepest == 0) return true;
  return is_steep_at(w, from)
             ? eco_relief_height(&w->map, to.x, to.y) <= eco_relief_height(&w->map, from.x, from.y)
             : is_clear_along(w, from, to, 0.5, is_steep);
}

bool eco_terrain_lets_pass(const eco_state *state, const eco_species *species, eco_position from,
                           eco_position stride) {
  if (!eco_minds_terrain(species)) return true;
  walker w = walker_of(state, species);
  return lets_pass(&w, from, stride.x, stride.y);
}

static double arg(const eco_span *args, int number, int i) {
  return (double)eco_span_at(args[number], i);
}

static bool deflect(const void *data, eco_frame *frame, const eco_span *args,
                    float *const *outputs) {
  static const float signs[][2] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {0, 0}};
  walker w = walker_of(frame->world, data);
  for (int axis = 0; axis < 2; axis++)
    if (outputs[axis]) eco_span_copy(outputs[axis], (eco_span){signs[0], 0}, frame->count);
  int32_t rows[ECO_REGISTER_SIZE];
  int left = w.steepest > 0  ? frame->count
             : w.shuns_water ? ECO_KERNEL(eco_list_crossings, eco_frame_simd(frame))(
                                   &w.map.grid, args, frame->count, rows)
                             : 0;
  while (left--) {
    int i = w.steepest > 0 ? left : rows[left], way = 0;
    eco_position from = {arg(args, 0, i), arg(args, 1, i)};
    while (way < 4 && !lets_pass(&w, from, (double)signs[way][0] * arg(args, 2, i),
                                 (double)signs[way][1] * arg(args, 3, i)))
      way++;
    for (int axis = 0; axis < 2; axis++)
      if (outputs[axis]) outputs[axis][i] = signs[way][axis];
  }
  return true;
}

eco_vector eco_terrain_deflect(eco_plan *plan, const eco_species *species, eco_vector stride) {
  eco_graph *g = &plan->graph;
  eco_vector from = species->position;
  const eco_probe *probe = eco_add_probe(
      g, &(eco_probe){deflect, species, {from.x, from.y, stride.x, stride.y}, .arg_count = 4});
  return (eco_vector){eco_reading(g, probe, 0), eco_reading(g, probe, 1)};
}
