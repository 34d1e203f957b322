/* Finds gaps between walls. */
#include "space/gaps.h"

#include <math.h>

typedef struct {
  const eco_state *state;
  double least;
  eco_gap narrowest;
  eco_position end; /* of the wall in hand */
  double radius;
} search;

typedef struct {
  eco_gap gap;
  bool filled;
} trial;

/* The other obstacles are bodies. */
static bool is_wall(const eco_capsule *c) { return c->x != c->to_x || c->y != c->to_y; }

static eco_position nearest_on(const eco_capsule *c, eco_position to) {
  double x = (double)c->x, y = (double)c->y, east = (double)c->to_x - x,
         north = (double)c->to_y - y,
         along = ((to.x - x) * east + (to.y - y) * north) / (east * east + north * north);
  along = fmin(fmax(along, 0), 1);
  return (eco_position){x + along * east, y + along * north};
}

static eco_bounds round_about(eco_position at, double reach) {
  return (eco_bounds){.west = (float)(at.x - reach),
                      .south = (float)(at.y - reach),
                      .east = (float)(at.x + reach),
                      .north = (float)(at.y + reach)};
}

/* It is no gap if a third wall runs through it, as the next stretch of a curve does. */
static void try_to_fill(void *context, const eco_capsule *c) {
  trial *t = context;
  t->filled |= is_wall(c) && sqrt(eco_squared_gap(nearest_on(c, t->gap.middle), t->gap.middle)) <
                                 (double)c->radius + 0.45 * t->gap.width;
}

static void measure_to(search *s, eco_position other, double radius) {
  double apart = sqrt(eco_squared_gap(s->end, other)), width = apart - s->radius - radius;
  if (width <= s->least || width >= s->narrowest.width) return;
  double share = (s->radius + width / 2) / apart;
  trial t = {
      .gap = {width,
              {s->end.x + share * (other.x - s->end.x), s->end.y + share * (other.y - s->end.y)}}};
  eco_obstacles_visit(s->state, round_about(t.gap.middle, width / 2), try_to_fill, &t);
  if (!t.filled) s->narrowest = t.gap;
}

static void measure_to_wall(void *context, const eco_capsule *c) {
  search *s = context;
  if (is_wall(c)) measure_to(s, nearest_on(c, s->end), (double)c->radius);
}

static void measure_from(search *s, eco_position end) {
  eco_space space = s->state->space;
  s->end = end;
  eco_obstacles_visit(s->state, round_about(end, s->radius + s->narrowest.width), measure_to_wall,
                      s);
  const eco_position edges[] = {
      {0, end.y}, {(double)space.width, end.y}, {end.x, 0}, {end.x, (double)space.height}};
  for (int i = 0; space.edges == ECO_WALL && i < ECO_COUNT_OF(edges); i++)
    measure_to(s, edges[i], 0);
}

static void measure_from_ends(void *context, const eco_capsule *c) {
  search *s = context;
  if (!is_wall(c)) return;
  s->radius = (double)c->radius;
  measure_from(s, (eco_position){(double)c->x, (double)c->y});
  measure_from(s, (eco_position){(double)c->to_x, (double)c->to_y});
}

eco_gap eco_narrowest_gap(const eco_state *state, double least, double most) {
  double rounding = 1e-6 * (double)fmaxf(state->space.width, state->space.height);
  search s = {state, least + rounding, .narrowest.width = most};
  eco_obstacles_each(state, measure_from_ends, &s);
  return s.narrowest;
}
