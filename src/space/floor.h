/* The floor: the one walkable surface. It is a grid of tiles, each with a type of ground that
 * follows from the edges, walls, solid bodies, water, an arena and a building. It is neither hashed
 * nor saved.
 *
 * A world has a floor of its own if any part needs one. A body that finds its way has another, with
 * margins to suit its size. */
#ifndef ECO_SPACE_FLOOR_H
#define ECO_SPACE_FLOOR_H

#include "space/building.h"
#include "space/grid.h"

/* Types from ECO_NO_GO on cannot be stood on. The others are also their weights for safety. */
typedef enum {
  ECO_OPEN_GROUND,
  ECO_BY_WALL,
  ECO_CHOICE_POINT,
  ECO_TUNNEL,
  ECO_NO_GO,
  ECO_SOLID
} eco_ground_type;

enum {
  ECO_TYPE_BITS = 7,
  ECO_NEAR_CHOICE = 8, /* a choice point is within ECO_CHOICE_REACH */
  ECO_CHOICE_REACH = 2,
  ECO_BLOCK = 16 /* tiles along a block */
};

/* Whom a floor is for. */
typedef struct {
  double side, margin; /* in metres; tiles whose middles are this near to an obstacle are no-go */
  bool shuns_water, flies;
  double steepest; /* as in eco_species */
} eco_footing;

/* Start it at zero. */
typedef struct eco_floor {
  eco_grid grid, blocks;
  eco_edges edges;
  int outskirts; /* in an open world, so many tiles of open ground lie past each side of the grid */
  uint8_t *tiles;
  uint8_t *busy; /* by block: it is at the grid's edge, or it or a neighbour has a tile that is not
                    free */

  /* What it was surveyed for. */
  eco_footing footing;
  int64_t revision;
  double water;

  uint64_t arrivals; /* of agents, when they were last evicted; UINT64_MAX after a survey */
} eco_floor;

static inline eco_tile eco_tile_at(const eco_floor *f, float x, float y) {
  int more = f->outskirts;
  return (eco_tile){
      eco_cell_along((double)x * f->grid.per_metre + more, f->grid.columns + 2 * more) - more,
      eco_cell_along((double)y * f->grid.per_metre + more, f->grid.rows + 2 * more) - more};
}

/* The neighbour in one of `eco_ways`, which on a torus may be across the seam. */
static inline eco_tile eco_tile_beside(const eco_floor *f, eco_tile t, eco_tile way) {
  return f->edges == ECO_TORUS ? eco_grid_wrap(&f->grid, eco_tile_plus(t, way))
                               : eco_tile_plus(t, way);
}

/* Every tile has a number, in the outskirts too. Where there are none, it is the grid's. */
static inline uint32_t eco_tile_number(const eco_floor *f, eco_tile t) {
  return (uint32_t)(t.y + f->outskirts) * (uint32_t)(f->grid.columns + 2 * f->outskirts) +
         (uint32_t)(t.x + f->outskirts);
}

static inline eco_tile eco_tile_numbered(const eco_floor *f, uint32_t number) {
  uint32_t columns = (uint32_t)(f->grid.columns + 2 * f->outskirts);
  return (eco_tile){(int)(number % columns) - f->outskirts, (int)(number / columns) - f->outskirts};
}

static inline bool eco_is_tile_number(const eco_floor *f, uint32_t number) {
  return number / (uint32_t)(f->grid.columns + 2 * f->outskirts) <
         (uint32_t)(f->grid.rows + 2 * f->outskirts);
}

static inline eco_ground_type eco_type_of(const eco_floor *f, eco_tile t) {
  if (!eco_grid_has(&f->grid, t)) return f->edges == ECO_WALL ? ECO_SOLID : ECO_OPEN_GROUND;
  return (eco_ground_type)(f->tiles[eco_grid_cell(&f->grid, t)] & ECO_TYPE_BITS);
}

static inline bool eco_is_free(const eco_floor *f, eco_tile t) {
  return eco_type_of(f, t) < ECO_NO_GO;
}

static inline bool eco_is_near_a_choice(const eco_floor *f, eco_tile t) {
  return eco_grid_has(&f->grid, t) && f->tiles[eco_grid_cell(&f->grid, t)] & ECO_NEAR_CHOICE;
}

/* Where this is false, the tile is open ground and its neighbours are free. It is quick to ask. */
static inline bool eco_is_busy(const eco_floor *f, eco_tile t) {
  return !eco_grid_has(&f->grid, t) ||
         f->busy[(unsigned)t.y / ECO_BLOCK * (unsigned)f->blocks.columns +
                 (unsigned)t.x / ECO_BLOCK];
}

/* The mean weight of the free tiles round this one: Agiriga (2016), equation 6.3. */
float eco_floor_safety(const eco_floor *f, eco_tile t);

/* How many steps the line takes, and the tile after `step` of them. It is the same from either end.
 */
int eco_line_steps(eco_tile from, eco_tile to);
eco_tile eco_line_tile(eco_tile from, eco_tile to, int step);

/* Whether every tile of the line is free; for the second, without cutting any corner. */
bool eco_line_is_clear(const eco_floor *f, eco_tile from, eco_tile to);
bool eco_line_is_walkable(const eco_floor *f, eco_tile from, eco_tile to);

/* The free tile of the grid that is nearest to `at`; or the tile under `at`, if none is free. With
 * a `state`, one on the far side of an obstacle counts as further than it is. */
eco_tile eco_footing_at(const eco_floor *f, const eco_state *state, eco_position at);

/* ---- survey.c ---- */

/* Finds the no-go tiles and those beside them, unless nothing has changed since it last did.
 * `surveyed` is set if it does. */
bool eco_floor_survey(eco_floor *f, const eco_state *state, eco_footing footing, bool *surveyed,
                      eco_error *error);

/* The same for a building alone. `open` has a bit for each schedule of doors. */
bool eco_floor_of_building(eco_floor *f, const eco_building *building, uint32_t open,
                           const eco_allocator *allocator, eco_error *error);

/* ---- ground_types.c ---- */

/* Finds the tunnels and the choice points of a floor that has just been surveyed. */
void eco_floor_classify(const eco_floor *f, const eco_state *state);

static inline void eco_set_type(const eco_floor *f, eco_tile t, eco_ground_type type) {
  uint8_t *tile = &f->tiles[eco_grid_cell(&f->grid, t)];
  *tile = (uint8_t)((*tile & ~ECO_TYPE_BITS) | (int)type);
}

/* Calls `task` for each tile of a type, among the blocks that are busy. */
typedef void eco_tile_task(const eco_floor *f, eco_tile t, int setting);
void eco_floor_each(const eco_floor *f, eco_ground_type type, eco_tile_task *task, int setting);

#endif
