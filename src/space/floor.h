/* The floor of an arena: the ground type of each tile, and clear lines between tiles. It follows
 * from the rest of the state, and is neither hashed nor saved. */
#ifndef ECO_SPACE_FLOOR_H
#define ECO_SPACE_FLOOR_H

#include "space/arena.h"
#include "state/state.h"

/* Those from ECO_NO_GO on cannot be stood on. The others are also their weights for safety. */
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

typedef struct {
  int x, y;
} eco_tile;

typedef struct eco_floor {
  int across, up, blocks_across, blocks_up;
  double side, per_metre;
  uint8_t *tiles;
  uint8_t *busy;    /* by block: it, or one that touches it, has a tile that is not free */
  int64_t revision; /* the state's, when it was surveyed */
  int64_t arrivals; /* of agents, when they were last evicted; -1 after a survey */
} eco_floor;

extern const eco_builtin eco_floor_names[];

/* Anticlockwise from the east. */
extern const eco_tile eco_ways[8];

static inline bool eco_same_tile(eco_tile a, eco_tile b) { return a.x == b.x && a.y == b.y; }
static inline eco_tile eco_tile_plus(eco_tile a, eco_tile b) {
  return (eco_tile){a.x + b.x, a.y + b.y};
}
static inline uint32_t eco_tile_number(const eco_floor *f, eco_tile t) {
  return (uint32_t)t.y * (uint32_t)f->across + (uint32_t)t.x;
}
static inline eco_tile eco_tile_numbered(const eco_floor *f, uint32_t number) {
  return (eco_tile){(int)(number % (uint32_t)f->across), (int)(number / (uint32_t)f->across)};
}
static inline double eco_tile_middle(const eco_floor *f, int along) {
  return (along + 0.5) * f->side;
}

static inline int eco_tile_along(double tiles, int count) {
  return tiles > 0 ? (tiles < count ? (int)tiles : count - 1) : 0;
}

/* The nearest, for a point outside the world. */
static inline eco_tile eco_tile_at(const eco_floor *f, float x, float y) {
  return (eco_tile){eco_tile_along((double)x * f->per_metre, f->across),
                    eco_tile_along((double)y * f->per_metre, f->up)};
}

static inline eco_ground_type eco_type_of(const eco_floor *f, eco_tile t) {
  if ((unsigned)t.x >= (unsigned)f->across || (unsigned)t.y >= (unsigned)f->up) return ECO_SOLID;
  return (eco_ground_type)(f->tiles[eco_tile_number(f, t)] & ECO_TYPE_BITS);
}

/* Where this is false, the tile is open ground, and all round it are free. It is much quicker to
 * ask. */
static inline bool eco_is_busy(const eco_floor *f, eco_tile t) {
  return f
      ->busy[(unsigned)t.y / ECO_BLOCK * (unsigned)f->blocks_across + (unsigned)t.x / ECO_BLOCK];
}

static inline bool eco_is_free(const eco_floor *f, eco_tile t) {
  return eco_type_of(f, t) < ECO_NO_GO;
}

/* Equation 6.3 of the thesis: the mean weight of the free tiles round this one. */
float eco_floor_safety(const eco_floor *f, eco_tile t);

/* How many steps the line takes, and the tile after `step` of them. It is the same from either end.
 */
int eco_line_steps(eco_tile from, eco_tile to);
eco_tile eco_line_tile(eco_tile from, eco_tile to, int step);
bool eco_line_is_clear(const eco_floor *f, eco_tile from, eco_tile to);

/* Gives expressions the names of ground types, and the lab its overlays. */
void eco_floor_declare(eco_plan *plan);

/* Whether the tile at a point is of this type, or a later one. */
eco_expr eco_floor_is(eco_plan *plan, eco_vector at, eco_ground_type least);

/* Surveys the floor again, if any obstacle has changed. */
bool eco_floor_update(eco_state *state, eco_error *error);
void eco_floor_free(eco_state *state);

/* Moves each agent that stands where it cannot to the nearest free tile. */
void eco_floor_evict(eco_state *state);

#endif
