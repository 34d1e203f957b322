/* The grid: cells of one size in columns and rows, numbered from west to east and then from south
 * to north. Fields, terrain, floors, buildings, signals and occupancies all lie on one. */
#ifndef ECO_SPACE_GRID_H
#define ECO_SPACE_GRID_H

#include <stdbool.h>

#include "state/edges.h"

typedef struct {
  int columns, rows;
  double west, south;
  double side, per_metre;             /* of a cell, from west to east */
  double side_north, per_metre_north; /* the same again, but in some rasters and lattices */
} eco_grid;

/* A cell's column and row. It may lie outside its grid. */
typedef struct {
  int x, y;
} eco_tile;

/* The eight neighbours, anticlockwise from the east. */
static const eco_tile eco_ways[8] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                     {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

/* From the origin, with cells of this width and height. */
static inline eco_grid eco_grid_of(int columns, int rows, double side, double side_north) {
  return (eco_grid){columns, rows, 0, 0, side, 1 / side, side_north, 1 / side_north};
}

/* A box, cut into this many cells. */
static inline eco_grid eco_grid_over(eco_position corner, eco_position size, int columns,
                                     int rows) {
  eco_grid grid = eco_grid_of(columns, rows, size.x / columns, size.y / rows);
  grid.west = corner.x, grid.south = corner.y;
  return grid;
}

static inline int eco_grid_cells(const eco_grid *grid) { return grid->columns * grid->rows; }
static inline bool eco_same_tile(eco_tile a, eco_tile b) { return a.x == b.x && a.y == b.y; }
static inline eco_tile eco_tile_plus(eco_tile a, eco_tile b) {
  return (eco_tile){a.x + b.x, a.y + b.y};
}

static inline bool eco_grid_has(const eco_grid *grid, eco_tile t) {
  return (unsigned)t.x < (unsigned)grid->columns && (unsigned)t.y < (unsigned)grid->rows;
}

static inline int eco_grid_cell(const eco_grid *grid, eco_tile t) {
  return t.y * grid->columns + t.x;
}
static inline eco_tile eco_grid_tile(const eco_grid *grid, int cell) {
  return (eco_tile){cell % grid->columns, cell / grid->columns};
}

/* The whole part of `cells`, held from 0 to below `count`. */
static inline int eco_cell_along(double cells, int count) {
  return cells > 0 ? (cells < count ? (int)cells : count - 1) : 0;
}

/* For a point outside, this is the nearest. */
static inline eco_tile eco_grid_nearest(const eco_grid *grid, eco_position at) {
  return (eco_tile){eco_cell_along((at.x - grid->west) * grid->per_metre, grid->columns),
                    eco_cell_along((at.y - grid->south) * grid->per_metre_north, grid->rows)};
}

/* For a point outside, this is -1. */
static inline int eco_grid_cell_at(const eco_grid *grid, eco_position at) {
  double x = (at.x - grid->west) * grid->per_metre,
         y = (at.y - grid->south) * grid->per_metre_north;
  return x >= 0 && y >= 0 && x < grid->columns && y < grid->rows ? (int)y * grid->columns + (int)x
                                                                 : -1;
}

static inline eco_position eco_tile_middle(const eco_grid *grid, eco_tile t) {
  return (eco_position){grid->west + (t.x + 0.5) * grid->side,
                        grid->south + (t.y + 0.5) * grid->side_north};
}

static inline eco_position eco_cell_middle(const eco_grid *grid, int cell) {
  return eco_tile_middle(grid, eco_grid_tile(grid, cell));
}

/* Or -1, past the edge. */
static inline int eco_cell_beside(const eco_grid *grid, int cell, int east, int north) {
  eco_tile t = eco_tile_plus(eco_grid_tile(grid, cell), (eco_tile){east, north});
  return eco_grid_has(grid, t) ? eco_grid_cell(grid, t) : -1;
}

/* On a torus, for a tile that is less than a lap outside. */
static inline eco_tile eco_grid_wrap(const eco_grid *grid, eco_tile t) {
  return (eco_tile){t.x + grid->columns * ((t.x < 0) - (t.x >= grid->columns)),
                    t.y + grid->rows * ((t.y < 0) - (t.y >= grid->rows))};
}

#endif
