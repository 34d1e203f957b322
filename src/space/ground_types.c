/* Finds a floor's tunnels and choice points: Agiriga (2016), section 6.4. Lengths here are in
 * tiles. */
#include "space/arena.h"
#include "space/floor.h"

enum { STRAIGHT = 3 }; /* the tiles that make a wall straight */

typedef eco_position point;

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
      eco_set_type(f, t, ECO_TUNNEL);
      f->busy[t.y / ECO_BLOCK * f->blocks.columns + t.x / ECO_BLOCK] = true;
    }
  }
}

static void make_choice_point(const eco_floor *f, eco_tile t) {
  eco_set_type(f, t, ECO_CHOICE_POINT);
  for (int north = -ECO_CHOICE_REACH; north <= ECO_CHOICE_REACH; north++)
    for (int east = -ECO_CHOICE_REACH; east <= ECO_CHOICE_REACH; east++)
      if (eco_grid_has(&f->grid, (eco_tile){t.x + east, t.y + north}))
        f->tiles[eco_grid_cell(&f->grid, (eco_tile){t.x + east, t.y + north})] |= ECO_NEAR_CHOICE;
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
      eco_tile t = {eco_cell_along(aim.x, f->grid.columns) + east,
                    eco_cell_along(aim.y, f->grid.rows) + north};
      double x = t.x + 0.5 - aim.x, y = t.y + 0.5 - aim.y;
      if (eco_type_of(f, t) == ECO_BY_WALL && x * x + y * y < least)
        best = t, least = x * x + y * y;
    }
  if (best.x >= 0 && !eco_is_near_a_choice(f, best)) make_choice_point(f, best);
}

/* A polygon's corners with a slanting side, where it turns by 25 degrees or more. */
static void mark_slanting_corners(const eco_floor *f, const eco_state *state,
                                  const eco_obstruction *shape, double margin) {
  for (int i = 0; i < shape->corners.count; i++) {
    point at = eco_corner_of(state, f->grid.per_metre, shape, i + 1),
          in = unit(eco_corner_of(state, f->grid.per_metre, shape, i), at),
          out = unit(at, eco_corner_of(state, f->grid.per_metre, shape, i + 2));
    if (in.x * out.x + in.y * out.y > 0.9 || (in.x * in.y == 0 && out.x * out.y == 0)) continue;
    point away = unit(out, in);
    for (int side = -1; side <= 1; side += 2) {
      point aim = {at.x + side * margin * away.x, at.y + side * margin * away.y};
      if (aim.x > 0 && aim.y > 0 && aim.x < f->grid.columns && aim.y < f->grid.rows &&
          eco_type_of(f, (eco_tile){(int)aim.x, (int)aim.y}) != ECO_SOLID)
        mark_near(f, aim, (int)(4 * margin));
    }
  }
}

void eco_floor_classify(const eco_floor *f, const eco_state *state) {
  const eco_layout *layout = state->plan->layout;
  double margin = f->footing.margin * f->grid.per_metre,
         widest = eco_shared_value(state, layout->tiling.tunnel) * f->grid.per_metre - 2 * margin;
  eco_floor_each(f, ECO_NO_GO, mark_tunnels, eco_cell_along(widest + 1e-6, ECO_MAX_TILES_ALONG));
  eco_floor_each(f, ECO_BY_WALL, mark_square_corner, 0);
  for (int i = 0; layout->arena && i < layout->arena->obstructions.count; i++)
    if (eco_shared_value(state, layout->arena->obstructions.items[i].stands) != 0)
      mark_slanting_corners(f, state, &layout->arena->obstructions.items[i], margin);
}
