/* Ways round obstacles and water. */
#include "space/paths.h"

#include "space/clearance.h"
#include "space/floor.h"
#include "space/terrain.h"

enum { BLOCKED = 1, QUEUED = 2 };
enum { STRAIGHT = 29, SLANT = 41 }; /* the costs of steps, near 1 to the root of 2 */

static eco_position centre_of(const eco_paths *p, int cell) {
  int row = cell / p->across;
  return (eco_position){(cell % p->across + 0.5) * p->cell, (row + 0.5) * p->cell};
}

static int cell_along(const eco_paths *p, double at, int count) {
  return eco_tile_along(at / p->cell, count);
}

static double apart(eco_position a, eco_position b) {
  return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static bool is_free(const eco_paths *p, int x, int y) {
  return x >= 0 && y >= 0 && x < p->across && y < p->up &&
         !(((uint8_t *)p->marks.data)[y * p->across + x] & BLOCKED);
}

/* Any cell that the obstacle could touch a body in is blocked, so no wall is too thin to be seen.
 */
static void block_capsule(void *context, const eco_capsule *capsule) {
  const eco_paths *p = context;
  eco_capsule grown = *capsule;
  grown.radius += (float)(p->radius + 0.71 * p->cell);
  int west = cell_along(p, (double)(fminf(grown.x, grown.to_x) - grown.radius), p->across),
      east = cell_along(p, (double)(fmaxf(grown.x, grown.to_x) + grown.radius), p->across),
      north = cell_along(p, (double)(fmaxf(grown.y, grown.to_y) + grown.radius), p->up);
  for (int y = cell_along(p, (double)(fminf(grown.y, grown.to_y) - grown.radius), p->up);
       y <= north; y++)
    for (int cell = y * p->across + west; cell <= y * p->across + east; cell++) {
      eco_position at = centre_of(p, cell);
      if (eco_capsule_parts(&grown, at.x, at.y, at.x, at.y))
        ((uint8_t *)p->marks.data)[cell] = BLOCKED;
    }
}

static void block_round(const eco_paths *p, int cell) {
  for (int y = cell / p->across - 1; y <= cell / p->across + 1; y++)
    for (int x = cell % p->across - 1; x <= cell % p->across + 1; x++)
      if (is_free(p, x, y)) ((uint8_t *)p->marks.data)[y * p->across + x] = BLOCKED;
}

bool eco_paths_survey(eco_paths *p, const eco_state *state, const eco_species *species,
                      double radius, double cell, eco_error *error) {
  const eco_plan *plan = state->plan;
  double water = species->shuns_water ? eco_shared_value(state, plan->water) : 0;
  p->open = !species->shuns_water && !eco_meets_obstacles(plan, species);
  if (p->open) return p->cell = cell, true;
  if (p->across && p->revision == state->revision && p->water == water && p->radius == radius &&
      p->cell == cell)
    return true;
  double across = ceil((double)state->space.width / cell),
         up = ceil((double)state->space.height / cell);
  if (across * up > ECO_MAX_CELLS)
    return eco_fail(error, ECO_RUN_FAILED, species->site,
                    "finding the way would take more than %d cells; make them larger",
                    ECO_MAX_CELLS);
  size_t count = (size_t)(across * up);
  if (!eco_buffer_reserve(&p->marks, &state->allocator, count, 1, error) ||
      !eco_buffer_reserve(&p->costs, &state->allocator, count, sizeof(int32_t), error) ||
      !eco_buffer_reserve(&p->queue, &state->allocator, count, sizeof(int32_t), error))
    return false;
  *p = (eco_paths){false,           (int)across, (int)up,  cell,     radius,  water,
                   state->revision, -1,          p->marks, p->costs, p->queue};
  memset(p->marks.data, 0, count);
  for (int i = 0; p->across && i < (int)count; i++) {
    eco_position at = centre_of(p, i);
    if (species->shuns_water && eco_terrain_at(state, at.x, at.y).water) block_round(p, i);
    if (state->floor && !species->flies &&
        !eco_is_free(state->floor, eco_tile_at(state->floor, (float)at.x, (float)at.y)))
      ((uint8_t *)p->marks.data)[i] = BLOCKED;
  }
  if (eco_meets_obstacles(plan, species))
    eco_obstacles_visit(state, (eco_bounds){0, state->space.width, 0, state->space.height},
                        block_capsule, p);
  return true;
}

void eco_paths_free(eco_paths *p, const eco_allocator *allocator) {
  eco_buffer_free(&p->marks, allocator);
  eco_buffer_free(&p->costs, allocator);
  eco_buffer_free(&p->queue, allocator);
}

typedef struct {
  eco_position from, to;
  bool barred;
} line;

static void test_capsule(void *context, const eco_capsule *capsule) {
  line *l = context;
  l->barred |= eco_capsule_parts(capsule, l->from.x, l->from.y, l->to.x, l->to.y);
}

static bool is_barred(const eco_state *state, eco_position from, eco_position to) {
  line l = {from, to, false};
  if (state->plan->has_obstacles)
    eco_obstacles_visit(state,
                        (eco_bounds){(float)fmin(from.x, to.x), (float)fmax(from.x, to.x),
                                     (float)fmin(from.y, to.y), (float)fmax(from.y, to.y)},
                        test_capsule, &l);
  return l.barred;
}

/* One on the far side of a wall counts as further than it is. Gives -1 if all are blocked. */
static int nearest_free(const eco_paths *p, const eco_state *state, eco_position at) {
  int x = cell_along(p, at.x, p->across), y = cell_along(p, at.y, p->up), best = -1;
  double least = (double)INFINITY;
  for (int ring = 0; (ring - 1) * p->cell < least && (ring < p->across || ring < p->up); ring++)
    for (int dy = -ring; dy <= ring; dy++)
      for (int dx = -ring; dx <= ring; dx += dy == ring || dy == -ring ? 1 : 2 * ring) {
        if (!is_free(p, x + dx, y + dy)) continue;
        int cell = (y + dy) * p->across + x + dx;
        double distance = apart(at, centre_of(p, cell));
        if (distance < least && is_barred(state, at, centre_of(p, cell)))
          distance += 4 * p->cell + 2 * p->radius;
        if (distance < least) least = distance, best = cell;
      }
  return best;
}

/* The cell that one of the eight steps leads to, without cutting a corner; or -1. */
static int step_from(const eco_paths *p, int x, int y, int way) {
  int to_x = x + eco_ways[way].x, to_y = y + eco_ways[way].y;
  return is_free(p, to_x, to_y) && is_free(p, to_x, y) && is_free(p, x, to_y)
             ? to_y * p->across + to_x
             : -1;
}

static const int32_t *costs_from(eco_paths *p, int origin) {
  int32_t *costs = p->costs.data, *queue = p->queue.data;
  uint8_t *marks = p->marks.data;
  if (p->origin == origin) return costs;
  int count = p->across * p->up;
  for (int i = 0; i < count; i++) costs[i] = INT32_MAX;
  costs[queue[0] = p->origin = origin] = 0;
  for (int head = 0, waiting = 1; waiting; head = (head + 1) % count, waiting--) {
    int cell = queue[head], x = cell % p->across, y = cell / p->across;
    marks[cell] = 0;
    for (int way = 0; way < 8; way++) {
      int next = step_from(p, x, y, way), cost = costs[cell] + (way % 2 ? SLANT : STRAIGHT);
      if (next < 0 || costs[next] <= cost) continue;
      costs[next] = cost;
      if (!marks[next]) marks[next] = QUEUED, queue[(head + waiting++) % count] = next;
    }
  }
  return costs;
}

double eco_paths_distance(eco_paths *p, const eco_state *state, eco_position from,
                          eco_position to) {
  if (p->open) return apart(from, to);
  int start = nearest_free(p, state, from), goal = nearest_free(p, state, to);
  int32_t cost = start < 0 ? INT32_MAX : costs_from(p, start)[goal];
  return cost == INT32_MAX ? (double)INFINITY : cost * p->cell / STRAIGHT;
}

static bool in_sight(const eco_paths *p, int from, int to) {
  eco_tile a = {from % p->across, from / p->across}, b = {to % p->across, to / p->across};
  for (int step = 0, steps = eco_line_steps(a, b); step < steps; step++) {
    eco_tile at = eco_line_tile(a, b, step), next = eco_line_tile(a, b, step + 1);
    if (!is_free(p, next.x, next.y) || !is_free(p, at.x, next.y) || !is_free(p, next.x, at.y))
      return false;
  }
  return true;
}

static int downhill(const eco_paths *p, const int32_t *costs, int cell) {
  for (int way = 0; way < 8; way++) {
    int next = step_from(p, cell % p->across, cell / p->across, way);
    if (next >= 0 && costs[next] == costs[cell] - (way % 2 ? SLANT : STRAIGHT)) return next;
  }
  return cell;
}

/* On a torus it looks no further than a third of a lap, so that steering takes the same way. */
eco_waypoint eco_paths_next(eco_paths *p, const eco_state *state, eco_position from,
                            eco_position to) {
  double furthest = state->space.edges == ECO_TORUS
                        ? (double)fminf(state->space.width, state->space.height) / 3
                        : (double)INFINITY;
  if (p->open) {
    double share = apart(from, to) > furthest ? furthest / apart(from, to) : 1;
    return (eco_waypoint){
        true, share == 1, {from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)}};
  }
  int start = nearest_free(p, state, from), goal = nearest_free(p, state, to), seen = start;
  const int32_t *costs = start < 0 ? NULL : costs_from(p, goal);
  if (!costs || costs[start] == INT32_MAX) return (eco_waypoint){0};
  for (int cell = start; cell != goal && apart(from, centre_of(p, cell)) < furthest;) {
    cell = downhill(p, costs, cell);
    if (in_sight(p, start, cell)) seen = cell;
  }
  return (eco_waypoint){true, seen == goal, centre_of(p, seen)};
}
