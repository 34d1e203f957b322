/* Finds where a floor cannot be walked. Lengths here are in tiles. An animal is taken to be square,
 * as in Agiriga (2016), so a square corner keeps its point. */
#include <string.h>

#include "space/arena.h"
#include "space/floor.h"
#include "space/footholds.h"
#include "space/obstacles.h"

enum { CROSSING = 16 }; /* a bit of a tile, while a polygon is filled */

typedef eco_position point;

static uint8_t *tile_of(const eco_floor *f, eco_tile t) {
  return &f->tiles[eco_grid_cell(&f->grid, t)];
}

/* The first tile whose centre lies beyond `at`, or `count`. */
static int first_beyond(double at, int count) { return eco_cell_along(at + 0.5 + 1e-4, count + 1); }
static int first_from(double at, int count) { return eco_cell_along(at + 0.5 - 1e-4, count + 1); }

static void paint(const eco_floor *f, int row, int west, int east, eco_ground_type type) {
  for (eco_tile t = {west, row}; t.x < east; t.x++)
    if (eco_type_of(f, t) < type) eco_set_type(f, t, type);
  for (int band = row / ECO_BLOCK - 1; west < east && band <= row / ECO_BLOCK + 1; band++)
    for (int column = west / ECO_BLOCK - 1; column <= (east - 1) / ECO_BLOCK + 1; column++)
      if (band >= 0 && band < f->blocks.rows && column >= 0 && column < f->blocks.columns)
        f->busy[band * f->blocks.columns + column] = true;
}

/* Marks where the edges cross each row, and then paints between the marks. */
static void fill(const eco_floor *f, const eco_state *state, const eco_obstruction *shape) {
  int south = f->grid.rows, north = 0, west = f->grid.columns;
  for (int i = 0; i < shape->corners.count; i++) {
    point a = eco_corner_of(state, f->grid.per_metre, shape, i),
          b = eco_corner_of(state, f->grid.per_metre, shape, i + 1);
    int from = first_beyond(fmin(a.y, b.y), f->grid.rows),
        to = first_beyond(fmax(a.y, b.y), f->grid.rows);
    for (int row = from; row < to; row++) {
      int column = first_beyond(
          a.x + (b.x - a.x) * fmin(fmax((row + 0.5 - a.y) / (b.y - a.y), 0), 1), f->grid.columns);
      if (column < f->grid.columns) *tile_of(f, (eco_tile){column, row}) ^= CROSSING;
      west = column < west ? column : west;
    }
    south = from < south ? from : south, north = to > north ? to : north;
  }
  if (shape->outline) south = west = 0, north = f->grid.rows;
  for (int row = south; row < north; row++) {
    uint8_t *tiles = tile_of(f, (eco_tile){0, row});
    bool solid = shape->outline;
    for (int from = west, to = west; from < f->grid.columns; from = to, solid = !solid) {
      while (to < f->grid.columns && !(tiles[to] & CROSSING)) to++;
      if (to < f->grid.columns) tiles[to] ^= CROSSING;
      if (solid) paint(f, row, from, to, ECO_SOLID);
    }
  }
}

static void keep_off(const eco_floor *f, point a, point b, double radius, double margin) {
  double reach = radius + margin;
  bool disc = a.x == b.x && a.y == b.y;
  for (int row = first_beyond(fmin(a.y, b.y) - reach, f->grid.rows),
           end = first_from(fmax(a.y, b.y) + reach, f->grid.rows);
       row < end; row++) {
    double y = row + 0.5, one = a.x, other = b.x, wide = reach;
    if (a.y != b.y) {
      one = a.x + (b.x - a.x) * fmin(fmax((y - reach - a.y) / (b.y - a.y), 0), 1);
      other = a.x + (b.x - a.x) * fmin(fmax((y + reach - a.y) / (b.y - a.y), 0), 1);
    }
    double off = fmax(fabs(y - a.y) - margin, 0);
    if (disc) wide = margin + sqrt(fmax(radius * radius - off * off, 0));
    paint(f, row, first_beyond(fmin(one, other) - wide, f->grid.columns),
          first_from(fmax(one, other) + wide, f->grid.columns), ECO_NO_GO);
  }
}

/* The least margin would leave out both tiles beside a wall that lies just between them. */
static void paint_capsule(const eco_floor *f, const eco_capsule *c, double margin) {
  double per = f->grid.per_metre,
         nudge = c->radius * (float)per + (float)margin < 0.501F ? 0.01 : 0;
  keep_off(f, (point){(double)c->x * per + nudge, (double)c->y * per + nudge},
           (point){(double)c->to_x * per + nudge, (double)c->to_y * per + nudge},
           (double)c->radius * per, margin);
}

static void paint_building(const eco_floor *f, const eco_building *b, uint32_t open) {
  for (int cell = 0; cell < b->cells; cell++)
    f->tiles[cell] = !eco_cell_is_free(b, cell, open) ? ECO_NO_GO
                     : b->beside[cell]                ? ECO_BY_WALL
                                                      : ECO_OPEN_GROUND;
  memset(f->busy, true, (size_t)eco_grid_cells(&f->blocks));
}

/* A building is taken cell for cell where the tiles are its own, so that no doorway is lost. */
static bool shares_cells(const eco_building *b, eco_footing footing) {
  return b && !footing.flies && b->grid.side == footing.side && footing.margin < footing.side;
}

typedef struct {
  const eco_floor *floor;
  double margin;
  bool by_cell; /* the building is painted already */
} brush;

static void paint_obstacle(void *context, const eco_capsule *capsule) {
  const brush *b = context;
  if (!(b->by_cell && capsule->of_building)) paint_capsule(b->floor, capsule, b->margin);
}

static void paint_obstacles(const eco_floor *f, const eco_state *state) {
  const eco_layout *layout = state->plan->layout;
  double margin = f->footing.margin * f->grid.per_metre;
  bool by_cell = shares_cells(layout->building, f->footing);
  const point edge[] = {
      {0, 0}, {f->grid.columns, 0}, {f->grid.columns, f->grid.rows}, {0, f->grid.rows}};
  if (by_cell) paint_building(f, layout->building, eco_doors_open(state));
  for (int i = 0; f->edges == ECO_WALL && !by_cell && i < 4; i++)
    keep_off(f, edge[i], edge[(i + 1) % 4], 0, margin);
  for (int i = 0; layout->arena && i < layout->arena->obstructions.count; i++)
    if (eco_shared_value(state, layout->arena->obstructions.items[i].stands) != 0)
      fill(f, state, &layout->arena->obstructions.items[i]);
  eco_obstacles_each(state, paint_obstacle, &(brush){f, margin, by_cell});
}

/* A shore or a cliff may run anywhere between two middles, so such a tile's neighbours are no-go
 * too. */
static void paint_water(const void *floor, eco_tile wet) {
  const eco_floor *f = floor;
  int west = wet.x - (wet.x > 0), east = wet.x + 1 + (wet.x + 1 < f->grid.columns);
  for (int row = wet.y - (wet.y > 0); row <= wet.y + 1 && row < f->grid.rows; row++)
    paint(f, row, west, east, ECO_NO_GO);
}

void eco_floor_each(const eco_floor *f, eco_ground_type type, eco_tile_task *task, int setting) {
  for (int block = 0; block < f->blocks.columns * f->blocks.rows; block++)
    for (int i = 0; f->busy[block] && i < ECO_BLOCK * ECO_BLOCK; i++) {
      eco_tile t = {block % f->blocks.columns * ECO_BLOCK + i % ECO_BLOCK,
                    block / f->blocks.columns * ECO_BLOCK + i / ECO_BLOCK};
      if (eco_grid_has(&f->grid, t) && eco_type_of(f, t) == type) task(f, t, setting);
    }
}

static void mark_walls(const eco_floor *f, eco_tile no_go, int setting) {
  (void)setting;
  for (int way = 0; way < 8; way++) {
    eco_tile t = eco_tile_plus(no_go, eco_ways[way]);
    if (eco_grid_has(&f->grid, t) && eco_type_of(f, t) == ECO_OPEN_GROUND)
      eco_set_type(f, t, ECO_BY_WALL);
  }
}

static void mark_rim(const eco_floor *f) {
  for (eco_tile t = {0}; t.y < f->grid.rows; t.y++) {
    bool whole_row = t.y == 0 || t.y == f->grid.rows - 1 || f->grid.columns == 1;
    for (t.x = 0; t.x < f->grid.columns; t.x += whole_row ? 1 : f->grid.columns - 1) {
      f->busy[eco_grid_cell(&f->blocks, (eco_tile){t.x / ECO_BLOCK, t.y / ECO_BLOCK})] = true;
      if (f->edges == ECO_WALL && eco_type_of(f, t) == ECO_OPEN_GROUND)
        eco_set_type(f, t, ECO_BY_WALL);
    }
  }
}

/* Leaves it all open ground. */
static bool lay(eco_floor *f, eco_grid grid, eco_edges edges, const eco_allocator *allocator,
                eco_error *error) {
  eco_grid blocks = eco_grid_of((grid.columns + ECO_BLOCK - 1) / ECO_BLOCK,
                                (grid.rows + ECO_BLOCK - 1) / ECO_BLOCK, ECO_BLOCK * grid.side,
                                ECO_BLOCK * grid.side);
  size_t size = (size_t)eco_grid_cells(&grid) + (size_t)eco_grid_cells(&blocks);
  if (grid.columns != f->grid.columns || grid.rows != f->grid.rows)
    eco_free(allocator, f->tiles), f->tiles = NULL;
  uint8_t *tiles = f->tiles ? f->tiles : eco_allocate(allocator, size, 1, error);
  if (!tiles) return false;
  int spare = ECO_MAX_TILES_ALONG - (grid.columns > grid.rows ? grid.columns : grid.rows);
  *f = (eco_floor){grid,
                   blocks,
                   edges,
                   edges == ECO_OPEN ? spare / 2 : 0,
                   memset(tiles, 0, size),
                   tiles + eco_grid_cells(&grid),
                   .arrivals = UINT64_MAX};
  return true;
}

static int tiles_along(float size, double side) { return (int)fmax((double)size / side + 0.5, 1); }

bool eco_floor_survey(eco_floor *f, const eco_state *state, eco_footing footing, bool *surveyed,
                      eco_error *error) {
  const eco_building *building = state->plan->layout->building;
  double water = footing.shuns_water ? eco_shared_value(state, state->plan->water) : 0;
  if (f->tiles && f->revision == state->revision && f->water == water &&
      f->footing.side == footing.side && f->footing.margin == footing.margin)
    return true;
  eco_grid grid =
      shares_cells(building, footing)
          ? building->grid
          : eco_grid_of(tiles_along(state->space.width, footing.side),
                        tiles_along(state->space.height, footing.side), footing.side, footing.side);
  if (!lay(f, grid, state->space.edges, &state->allocator, error)) return false;
  f->footing = footing, f->revision = state->revision, f->water = water;
  if (!footing.flies) paint_obstacles(f, state);
  if (footing.shuns_water) eco_terrain_each_wet(state, &f->grid, paint_water, f);
  eco_terrain_each_steep(state, footing.steepest, &f->grid, paint_water, f);
  eco_floor_each(f, ECO_NO_GO, mark_walls, 0);
  mark_rim(f);
  return *surveyed = true;
}

bool eco_floor_of_building(eco_floor *f, const eco_building *building, uint32_t open,
                           const eco_allocator *allocator, eco_error *error) {
  if (!lay(f, building->grid, ECO_WALL, allocator, error)) return false;
  paint_building(f, building, open);
  return true;
}
