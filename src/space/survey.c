/* Derives an arena's ground types from its geometry. All lengths here are in tiles. An animal is
 * taken to be square, as in the thesis, so a square corner keeps its point. */
#include <math.h>
#include <string.h>

#include "space/floor.h"
#include "space/obstacles.h"

enum { CROSSING = 16, STRAIGHT = 3 }; /* a bit for filling; the tiles that make a wall straight */

typedef eco_position point;

static uint8_t *tile_of(const eco_floor *f, eco_tile t) { return &f->tiles[eco_tile_number(f, t)]; }

static void set_type(const eco_floor *f, eco_tile t, eco_ground_type type) {
  *tile_of(f, t) = (uint8_t)((*tile_of(f, t) & ~ECO_TYPE_BITS) | (int)type);
}

/* The first tile whose centre lies beyond `at`, or `count`. */
static int first_beyond(double at, int count) { return eco_tile_along(at + 0.5 + 1e-4, count + 1); }
static int first_from(double at, int count) { return eco_tile_along(at + 0.5 - 1e-4, count + 1); }

static void paint(const eco_floor *f, int row, int west, int east, eco_ground_type type) {
  for (eco_tile t = {west, row}; t.x < east; t.x++)
    if (eco_type_of(f, t) < type) set_type(f, t, type);
  for (int up = row / ECO_BLOCK - 1; west < east && up <= row / ECO_BLOCK + 1; up++)
    for (int across = west / ECO_BLOCK - 1; across <= (east - 1) / ECO_BLOCK + 1; across++)
      if (up >= 0 && up < f->blocks_up && across >= 0 && across < f->blocks_across)
        f->busy[up * f->blocks_across + across] = true;
}

static point corner_of(const eco_state *state, const eco_obstruction *shape, int number) {
  eco_vector corner = shape->corners.items[number % shape->corners.count];
  return (point){eco_shared_value(state, corner.x) * state->floor->per_metre,
                 eco_shared_value(state, corner.y) * state->floor->per_metre};
}

/* Marks where the edges cross each row, and then paints between the marks. */
static void fill(const eco_state *state, const eco_obstruction *shape) {
  const eco_floor *f = state->floor;
  int south = f->up, north = 0, west = f->across;
  for (int i = 0; i < shape->corners.count; i++) {
    point a = corner_of(state, shape, i), b = corner_of(state, shape, i + 1);
    int from = first_beyond(fmin(a.y, b.y), f->up), to = first_beyond(fmax(a.y, b.y), f->up);
    for (int row = from; row < to; row++) {
      int column = first_beyond(
          a.x + (b.x - a.x) * fmin(fmax((row + 0.5 - a.y) / (b.y - a.y), 0), 1), f->across);
      if (column < f->across) *tile_of(f, (eco_tile){column, row}) ^= CROSSING;
      west = column < west ? column : west;
    }
    south = from < south ? from : south, north = to > north ? to : north;
  }
  if (shape->outline) south = west = 0, north = f->up;
  for (int row = south; row < north; row++) {
    uint8_t *tiles = tile_of(f, (eco_tile){0, row});
    bool solid = shape->outline;
    for (int from = west, to = west; from < f->across; from = to, solid = !solid) {
      while (to < f->across && !(tiles[to] & CROSSING)) to++;
      if (to < f->across) tiles[to] ^= CROSSING;
      if (solid) paint(f, row, from, to, ECO_SOLID);
    }
  }
}

static void keep_off(const eco_floor *f, point a, point b, double radius, double margin) {
  double reach = radius + margin;
  bool disc = a.x == b.x && a.y == b.y;
  for (int row = first_beyond(fmin(a.y, b.y) - reach, f->up),
           end = first_from(fmax(a.y, b.y) + reach, f->up);
       row < end; row++) {
    double y = row + 0.5, one = a.x, other = b.x, wide = reach;
    if (a.y != b.y) {
      one = a.x + (b.x - a.x) * fmin(fmax((y - reach - a.y) / (b.y - a.y), 0), 1);
      other = a.x + (b.x - a.x) * fmin(fmax((y + reach - a.y) / (b.y - a.y), 0), 1);
    }
    double off = fmax(fabs(y - a.y) - margin, 0);
    if (disc) wide = margin + sqrt(fmax(radius * radius - off * off, 0));
    paint(f, row, first_beyond(fmin(one, other) - wide, f->across),
          first_from(fmax(one, other) + wide, f->across), ECO_NO_GO);
  }
}

static void paint_obstacles(const eco_state *state, double margin) {
  const eco_floor *f = state->floor;
  const struct eco_arena_plan *arena = state->plan->layout->arena;
  const point edge[] = {{0, 0}, {f->across, 0}, {f->across, f->up}, {0, f->up}};
  for (int i = 0; i < 4; i++) keep_off(f, edge[i], edge[(i + 1) % 4], 0, margin);
  for (int i = 0; i < arena->obstructions.count; i++)
    if (eco_shared_value(state, arena->obstructions.items[i].stands) != 0)
      fill(state, &arena->obstructions.items[i]);
  for (const struct eco_layer *l = state->layers; l <= state->layers + state->plan->species_count;
       l++)
    for (int i = 0; i < l->count; i++) {
      const eco_capsule *c = (const eco_capsule *)l->capsules.data + i;
      double per = f->per_metre;
      keep_off(f, (point){(double)c->x * per, (double)c->y * per},
               (point){(double)c->to_x * per, (double)c->to_y * per}, (double)c->radius * per,
               margin);
    }
}

typedef void tile_task(const eco_floor *f, eco_tile t, int setting);

static void with_each(const eco_floor *f, eco_ground_type type, tile_task *task, int setting) {
  for (int block = 0; block < f->blocks_across * f->blocks_up; block++)
    for (int i = 0; f->busy[block] && i < ECO_BLOCK * ECO_BLOCK; i++) {
      eco_tile t = {block % f->blocks_across * ECO_BLOCK + i % ECO_BLOCK,
                    block / f->blocks_across * ECO_BLOCK + i / ECO_BLOCK};
      if (eco_type_of(f, t) == type) task(f, t, setting);
    }
}

static void mark_walls(const eco_floor *f, eco_tile no_go, int setting) {
  (void)setting;
  for (int way = 0; way < 8; way++) {
    eco_tile t = eco_tile_plus(no_go, eco_ways[way]);
    if (eco_type_of(f, t) == ECO_OPEN_GROUND) set_type(f, t, ECO_BY_WALL);
  }
}

static bool is_free_at(const eco_floor *f, eco_tile t, int east, int north) {
  return eco_is_free(f, (eco_tile){t.x + east, t.y + north});
}

static void mark_tunnels(const eco_floor *f, eco_tile no_go, int widest) {
  for (int east = 0, north = 1; east < 2; east++, north--) {
    int width = 0;
    while (width <= widest && is_free_at(f, no_go, east * (width + 1), north * (width + 1)))
      width++;
    for (int i = 1; width <= widest && i <= width; i++) {
      eco_tile t = {no_go.x + east * i, no_go.y + north * i};
      set_type(f, t, ECO_TUNNEL);
      f->busy[t.y / ECO_BLOCK * f->blocks_across + t.x / ECO_BLOCK] = true;
    }
  }
}

static void make_choice_point(const eco_floor *f, eco_tile t) {
  set_type(f, t, ECO_CHOICE_POINT);
  for (int north = -ECO_CHOICE_REACH; north <= ECO_CHOICE_REACH; north++)
    for (int east = -ECO_CHOICE_REACH; east <= ECO_CHOICE_REACH; east++)
      if (is_free_at(f, t, east, north))
        *tile_of(f, (eco_tile){t.x + east, t.y + north}) |= ECO_NEAR_CHOICE;
}

/* Both arms must run straight, so that the steps of a slanting wall are not corners. `corner` is
 * the way to the no-go tile at the point, and the arms run on past it, or back from it. */
static bool has_arms(const eco_floor *f, eco_tile t, eco_tile corner, int onward) {
  bool straight = !is_free_at(f, t, corner.x, corner.y) &&
                  is_free_at(f, t, corner.x, 0) == (onward > 0) &&
                  is_free_at(f, t, 0, corner.y) == (onward > 0);
  for (int i = 1; straight && i <= STRAIGHT; i++) {
    int east = onward * i * corner.x, north = onward * i * corner.y;
    straight = is_free_at(f, t, east, 0) && !is_free_at(f, t, east, corner.y) &&
               is_free_at(f, t, 0, north) && !is_free_at(f, t, corner.x, north);
  }
  return straight;
}

static void mark_square_corner(const eco_floor *f, eco_tile t, int setting) {
  (void)setting;
  for (int way = 1; way < 8; way += 2)
    if (has_arms(f, t, eco_ways[way], 1) || has_arms(f, t, eco_ways[way], -1))
      make_choice_point(f, t);
}

static point unit(point from, point to) {
  double x = to.x - from.x, y = to.y - from.y, length = sqrt(x * x + y * y);
  return length > 0 ? (point){x / length, y / length} : (point){0};
}

/* Takes the wall tile nearest to `aim`, unless a choice point is already about as near. */
static void mark_near(const eco_floor *f, point aim, int reach) {
  eco_tile best = {-1, -1};
  double least = (double)INFINITY;
  for (int north = -reach; north <= reach; north++)
    for (int east = -reach; east <= reach; east++) {
      eco_tile t = {eco_tile_along(aim.x, f->across) + east, eco_tile_along(aim.y, f->up) + north};
      double x = t.x + 0.5 - aim.x, y = t.y + 0.5 - aim.y;
      if (eco_type_of(f, t) == ECO_BY_WALL && x * x + y * y < least)
        best = t, least = x * x + y * y;
    }
  if (best.x >= 0 && !(*tile_of(f, best) & ECO_NEAR_CHOICE)) make_choice_point(f, best);
}

/* A polygon's corners with a slanting side, where it turns by 25 degrees or more. */
static void mark_slanting_corners(const eco_state *state, const eco_obstruction *shape,
                                  double margin) {
  const eco_floor *f = state->floor;
  for (int i = 0; i < shape->corners.count; i++) {
    point at = corner_of(state, shape, i + 1), in = unit(corner_of(state, shape, i), at),
          out = unit(at, corner_of(state, shape, i + 2));
    if (in.x * out.x + in.y * out.y > 0.9 || (in.x * in.y == 0 && out.x * out.y == 0)) continue;
    point away = unit(out, in);
    for (int side = -1; side <= 1; side += 2) {
      point aim = {at.x + side * margin * away.x, at.y + side * margin * away.y};
      if (aim.x > 0 && aim.y > 0 && aim.x < f->across && aim.y < f->up &&
          eco_type_of(f, (eco_tile){(int)aim.x, (int)aim.y}) != ECO_SOLID)
        mark_near(f, aim, (int)(4 * margin));
    }
  }
}

static bool lay_floor(eco_state *state, eco_error *error) {
  const struct eco_arena_plan *arena = state->plan->layout->arena;
  int across = (int)eco_shared_value(state, arena->across),
      up = (int)eco_shared_value(state, arena->up);
  double side = eco_shared_value(state, arena->tile);
  eco_floor f = {across,
                 up,
                 (across + ECO_BLOCK - 1) / ECO_BLOCK,
                 (up + ECO_BLOCK - 1) / ECO_BLOCK,
                 side,
                 1 / side,
                 .revision = -1};
  size_t tiles = (size_t)across * (size_t)up;
  state->floor =
      eco_allocate(&state->allocator, 1,
                   sizeof f + tiles + (size_t)f.blocks_across * (size_t)f.blocks_up, error);
  if (!state->floor) return false;
  f.tiles = (uint8_t *)(state->floor + 1), f.busy = f.tiles + tiles;
  *state->floor = f;
  return true;
}

bool eco_floor_update(eco_state *state, eco_error *error) {
  if (!state->floor && !lay_floor(state, error)) return false;
  eco_floor *f = state->floor;
  const struct eco_arena_plan *arena = state->plan->layout->arena;
  if (f->revision == state->revision) return true;
  f->revision = state->revision, f->arrivals = -1;

  double margin = eco_shared_value(state, arena->margin) * f->per_metre,
         widest = eco_shared_value(state, arena->tunnel) * f->per_metre - 2 * margin;
  memset(f->tiles, 0,
         (size_t)f->across * (size_t)f->up + (size_t)f->blocks_across * (size_t)f->blocks_up);
  paint_obstacles(state, margin);
  with_each(f, ECO_NO_GO, mark_walls, 0);
  with_each(f, ECO_NO_GO, mark_tunnels, eco_tile_along(widest + 1e-6, ECO_MAX_TILES_ALONG));
  with_each(f, ECO_BY_WALL, mark_square_corner, 0);
  for (int i = 0; i < arena->obstructions.count; i++)
    if (eco_shared_value(state, arena->obstructions.items[i].stands) != 0)
      mark_slanting_corners(state, &arena->obstructions.items[i], margin);
  return true;
}

void eco_floor_free(eco_state *state) { eco_free(&state->allocator, state->floor); }
