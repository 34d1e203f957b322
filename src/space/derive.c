/* Layers that follow from others. */
#include <string.h>

#include "space/layers.h"

static double cell_or_nan(const eco_grid *grid, const float *cells, eco_tile t) {
  return eco_grid_has(grid, t) ? (double)cells[eco_grid_cell(grid, t)] : (double)NAN;
}

/* Across the tile, by the neighbours that have data; or NaN. */
static double rise_at(const eco_grid *grid, const float *cells, eco_tile t, eco_tile way) {
  double behind = cell_or_nan(grid, cells, (eco_tile){t.x - way.x, t.y - way.y}),
         own = cell_or_nan(grid, cells, t), ahead = cell_or_nan(grid, cells, eco_tile_plus(t, way));
  return isnan(behind) ? ahead - own : isnan(ahead) ? own - behind : (ahead - behind) / 2;
}

static double mean_rise(const eco_grid *grid, const float *cells, eco_tile t, eco_tile way) {
  double sum = 0, weights = 0;
  for (int aside = -1; aside <= 1; aside++) {
    double rise = rise_at(grid, cells, (eco_tile){t.x + aside * way.y, t.y + aside * way.x}, way);
    if (!isnan(rise)) sum += rise * (aside ? 1 : 2), weights += aside ? 1 : 2;
  }
  return weights > 0 ? sum / weights : 0;
}

void eco_derive_slope(const eco_grid *grid, const float *from, float *to) {
  for (eco_tile t = {0}; t.y < grid->rows; t.y++)
    for (t.x = 0; t.x < grid->columns; t.x++, to++) {
      double east = mean_rise(grid, from, t, (eco_tile){1, 0}) / grid->side,
             north = mean_rise(grid, from, t, (eco_tile){0, 1}) / grid->side_north;
      *to = isnan(from[eco_grid_cell(grid, t)]) ? NAN : (float)sqrt(east * east + north * north);
    }
}

typedef struct {
  double x, height, from; /* `from`: where it becomes the lowest */
} parabola;

/* Turns the rows to the nearest in each column into the distance to the nearest of all, by the
 * lower envelope of parabolas: Felzenszwalb and Huttenlocher (2012). */
static void close_row(const eco_grid *grid, float *row, parabola *lowest) {
  int count = 0;
  for (int column = 0; column < grid->columns; column++) {
    double north = (double)row[column] * grid->side_north;
    parabola own = {column * grid->side, north * north, -(double)INFINITY};
    if (isinf(north)) continue;
    for (; count; count--) {
      parabola last = lowest[count - 1];
      own.from = (own.x + last.x + (own.height - last.height) / (own.x - last.x)) / 2;
      if (own.from > last.from) break;
    }
    lowest[count++] = own;
  }
  for (int column = 0, at = 0; count && column < grid->columns; column++) {
    double x = column * grid->side;
    while (at + 1 < count && lowest[at + 1].from < x) at++;
    row[column] = (float)sqrt((x - lowest[at].x) * (x - lowest[at].x) + lowest[at].height);
  }
}

bool eco_derive_distance(const eco_grid *grid, const float *from, float *to, eco_region *scratch,
                         eco_error *error) {
  int cells = eco_grid_cells(grid), columns = grid->columns;
  parabola *lowest = ECO_NEW(scratch, parabola, columns, error);
  if (!lowest) return false;
  for (int i = 0; i < cells; i++)
    to[i] = fabsf(from[i]) > 0 ? 0 : i < columns ? INFINITY : to[i - columns] + 1;
  for (int i = cells - columns - 1; i >= 0; i--)
    if (to[i + columns] + 1 < to[i]) to[i] = to[i + columns] + 1;
  for (int first = 0; first < cells; first += columns) close_row(grid, to + first, lowest);
  for (int i = 0; i < cells; i++)
    if (isnan(from[i])) to[i] = NAN;
  return true;
}

typedef struct {
  double sum, count;
} total;

/* Adds to each cell of a row what lies within `half` columns of it, in a row of running totals. */
static void add_chord(total *totals, const total *running, int columns, int half) {
  for (int column = 0; column < columns; column++) {
    total west = running[column > half ? column - half : 0],
          east = running[columns - column > half ? column + half + 1 : columns];
    totals[column].sum += east.sum - west.sum, totals[column].count += east.count - west.count;
  }
}

bool eco_derive_share(const eco_grid *grid, const float *from, float *to, double radius,
                      eco_region *scratch, eco_error *error) {
  radius *= 1 + 1e-9;
  size_t columns = (size_t)grid->columns;
  int reach = (int)fmin(radius / grid->side_north, grid->rows - 1),
      kept = (int)fmin(2 * reach + 1, grid->rows);
  total *running = ECO_NEW(scratch, total, (size_t)kept * (columns + 1), error),
        *totals = ECO_NEW(scratch, total, columns, error);
  if (!running || !totals) return false;
  for (int row = 0, summed = 0; row < grid->rows; row++) {
    for (; summed <= row + reach && summed < grid->rows; summed++) {
      const float *values = from + (size_t)summed * columns;
      total *own = running + (size_t)(summed % kept) * (columns + 1);
      for (size_t i = 0; i < columns; i++)
        own[i + 1] =
            isnan(values[i]) ? own[i] : (total){own[i].sum + (double)values[i], own[i].count + 1};
    }
    memset(totals, 0, columns * sizeof *totals);
    for (int other = row > reach ? row - reach : 0; other < summed; other++) {
      double north = (other - row) * grid->side_north;
      add_chord(
          totals, running + (size_t)(other % kept) * (columns + 1), grid->columns,
          (int)fmin(sqrt(fmax(radius * radius - north * north, 0)) / grid->side, grid->columns));
    }
    for (size_t i = 0, first = (size_t)row * columns; i < columns; i++)
      to[first + i] = isnan(from[first + i]) ? NAN : (float)(totals[i].sum / totals[i].count);
  }
  return true;
}
