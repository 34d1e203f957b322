/* Layouts. Things stand only on bare floor. */
#include "modules/pest_control/layouts.h"

/* The next cell along the wall; or where that ends, the nearest that has not been passed. */
static int onward(const eco_building *b, const bool *passed, int cell) {
  static const int ways[8][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                 {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
  for (int i = 0; i < 8; i++) {
    int next = eco_cell_beside(&b->grid, cell, ways[i][0], ways[i][1]);
    if (eco_is_by_masonry(b, next) && !passed[next]) return next;
  }
  int best = -1;
  double least = (double)INFINITY;
  for (int next = 0; next < b->cells; next++) {
    if (passed[next] || !eco_is_by_masonry(b, next)) continue;
    double gap = eco_squared_gap(eco_cell_middle(&b->grid, next), eco_cell_middle(&b->grid, cell));
    if (gap < least) best = next, least = gap;
  }
  return best;
}

bool eco_lay_along_walls(const eco_building *building, double shift, eco_position *points,
                         int count, const eco_allocator *allocator, eco_error *error) {
  int total = (int)(eco_wall_length(building) / building->grid.side + 0.5), laid = 0;
  if (!total) return eco_reject(error, building->site, "this plan has no bare floor by a wall");
  bool *passed = eco_allocate_zeroed(allocator, (size_t)building->cells, sizeof *passed, error);
  for (int i = 0, cell = 0; passed && i < total; i++) {
    passed[cell = onward(building, passed, cell)] = true;
    while (laid < count && (laid + shift) * total / count < i + 1)
      points[laid++] = eco_cell_middle(&building->grid, cell);
  }
  eco_free(allocator, passed);
  return !eco_failed(error);
}

/* Takes the best cell again and again. With an `apart`, each choice scales the worth of those near
 * it; with none, it caps their worth at their distance. */
static void choose(const eco_building *b, double *worth, double apart, eco_position *points,
                   int kept, int count) {
  for (int i = 0; i < count; i++) {
    int best = 0;
    for (int cell = 0; cell < b->cells; cell++)
      if (worth[cell] > worth[best]) best = cell;
    if (i >= kept) points[i] = eco_cell_middle(&b->grid, best);
    for (int cell = 0; cell < b->cells; cell++) {
      if (worth[cell] < 0) continue;
      double gap = sqrt(eco_squared_gap(eco_cell_middle(&b->grid, cell), points[i]));
      worth[cell] = apart > 0 ? worth[cell] * fmin(gap / apart, 1) : fmin(worth[cell], gap / 4);
    }
  }
}

bool eco_lay_in_the_open(const eco_building *building, eco_position *points, int count,
                         const eco_allocator *allocator, eco_error *error) {
  const eco_building *b = building;
  double *clear = eco_allocate_zeroed(allocator, (size_t)b->cells, sizeof *clear, error);
  if (!clear) return false;
  for (int cell = 0; cell < b->cells; cell++)
    clear[cell] = b->fabric[cell] != ECO_BARE_FLOOR ? -1 : b->beside[cell] ? 0 : 1e9;
  for (int way = -1; way <= 1; way += 2)
    for (int i = 0; i < b->cells; i++) {
      int cell = way < 0 ? i : b->cells - 1 - i;
      if (clear[cell] > 0)
        clear[cell] = fmin(
            clear[cell],
            b->grid.side + fmax(fmin(clear[cell + way], clear[cell + way * b->grid.columns]), 0));
    }
  choose(b, clear, 0, points, 0, count);
  eco_free(allocator, clear);
  return true;
}

bool eco_lay_on_traffic(const eco_building *building, const uint32_t *traffic, double apart,
                        eco_position *points, int kept, int count, const eco_allocator *allocator,
                        eco_error *error) {
  double *worth = eco_allocate_zeroed(allocator, (size_t)building->cells, sizeof *worth, error);
  if (!worth) return false;
  for (int cell = 0; cell < building->cells; cell++)
    worth[cell] = building->fabric[cell] == ECO_BARE_FLOOR ? sqrt(traffic[cell] + 0.5) : -1;
  choose(building, worth, apart, points, kept, count);
  eco_free(allocator, worth);
  return true;
}
