/* What can be asked of a floor. */
#include "space/floor.h"

#include "space/clearance.h"

#include <math.h>
#include <stdlib.h>

float eco_floor_safety(const eco_floor *f, eco_tile t) {
  int sum = 0, count = 0;
  for (int way = 0; way < 8; way++) {
    eco_ground_type type = eco_type_of(f, eco_tile_beside(f, t, eco_ways[way]));
    if (type < ECO_NO_GO) sum += (int)type, count++;
  }
  return count ? (float)sum / (float)count : 0;
}

int eco_line_steps(eco_tile from, eco_tile to) {
  int east = abs(to.x - from.x), north = abs(to.y - from.y);
  return east > north ? east : north;
}

/* A quotient that should end in a half does so exactly, so both ends round it the same way. The
 * shift makes the conversion round down in the outskirts too. */
eco_tile eco_line_tile(eco_tile from, eco_tile to, int step) {
  enum { SHIFT = ECO_MAX_TILES_ALONG + 1 };
  double steps = eco_line_steps(from, to);
  if (step >= steps) return to;
  return (eco_tile){(int)(SHIFT + from.x + 0.5 + (double)(to.x - from.x) * step / steps) - SHIFT,
                    (int)(SHIFT + from.y + 0.5 + (double)(to.y - from.y) * step / steps) - SHIFT};
}

static bool is_clear(const eco_floor *f, eco_tile from, eco_tile to, bool cuts_corners) {
  for (int step = 0, steps = eco_line_steps(from, to); step <= steps;) {
    eco_tile t = eco_line_tile(from, to, step);
    bool busy = eco_is_busy(f, t);
    if (busy && !eco_is_free(f, t)) return false;
    if (busy && !cuts_corners) {
      eco_tile next = eco_line_tile(from, to, step + 1);
      if (!eco_is_free(f, (eco_tile){t.x, next.y}) || !eco_is_free(f, (eco_tile){next.x, t.y}))
        return false;
    }
    step += busy ? 1 : ECO_BLOCK;
  }
  return true;
}

bool eco_line_is_clear(const eco_floor *f, eco_tile from, eco_tile to) {
  return is_clear(f, from, to, true);
}
bool eco_line_is_walkable(const eco_floor *f, eco_tile from, eco_tile to) {
  return is_clear(f, from, to, false);
}

/* It searches square rings, and goes on until no later ring could hold a nearer tile. */
eco_tile eco_footing_at(const eco_floor *f, const eco_state *state, eco_position at) {
  eco_tile from = eco_grid_nearest(&f->grid, at), best = from;
  if (eco_is_free(f, from)) return from;
  double least = (double)INFINITY;
  for (int ring = 1; (ring < f->grid.columns || ring < f->grid.rows) && ring < least; ring++)
    for (int north = -ring; north <= ring; north++)
      for (int east = -ring; east <= ring; east += abs(north) == ring ? 1 : 2 * ring) {
        eco_tile t = {from.x + east, from.y + north};
        double distance = sqrt((double)east * east + (double)north * north);
        if (distance >= least || !eco_grid_has(&f->grid, t) || !eco_is_free(f, t)) continue;
        if (state && eco_obstacle_parts(state, at, eco_tile_middle(&f->grid, t)))
          distance += 3 + 2 * f->footing.margin * f->grid.per_metre;
        if (distance < least) best = t, least = distance;
      }
  return best;
}
