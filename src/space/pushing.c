/* Pushing, by conservative advancement: the obstacles go on by so little at a time that none can
 * pass over the animal, which is put clear of them after each advance. */
#include "space/pushing.h"

#include "base/maths.h"
#include "space/clearance.h"
#include "space/floor.h"

/* An obstacle that goes a long way keeps animals off by a share of that, which bounds the work. */
enum { MOST_REACHES = 2000, SHOVES = 6, RINGS = 24, WAYS = 24 };

typedef struct {
  const eco_state *state;
  const eco_species *species;
  const eco_shift *shifts;
  int count;
  double radius, margin;
  double tile, berth; /* for one that stands on tiles: how much more room it needs, to have one */
  eco_position at;
} animal;

/* An obstacle on its way. */
typedef struct {
  eco_position a, b, heading;
  double reach;  /* to the middle of an animal that touches it */
  double travel; /* the furthest that any part of it goes in all */
} mover;

static double length_of(eco_position v) { return sqrt(v.x * v.x + v.y * v.y); }
static eco_position along(eco_position from, eco_position way, double share) {
  return (eco_position){from.x + way.x * share, from.y + way.y * share};
}

/* On a torus, a body takes the shorter way, and it is seen from the lap that the animal is in. */
static mover mover_at(const animal *n, const eco_shift *shift, double share) {
  const eco_capsule *to = &shift->to, *from = shift->from.gone ? to : &shift->from;
  eco_space space = n->state->space;
  eco_position a = {(double)from->x, (double)from->y}, b = {(double)from->to_x, (double)from->to_y},
               a_way = {(double)to->x - a.x, (double)to->y - a.y},
               b_way = {(double)to->to_x - b.x, (double)to->to_y - b.y};
  if (eco_squared_gap(a, b) == 0)
    a_way = b_way = eco_offset_between(space, (eco_position){0}, a_way);
  double growth = (double)to->radius - (double)from->radius,
         travel = fmax(length_of(a_way), length_of(b_way)) + fabs(growth);
  a = along(a, a_way, share), b = along(b, b_way, share);
  eco_position middle = eco_part_way(a, b, 0.5), off = eco_offset_between(space, middle, n->at),
               lap = {n->at.x - off.x - middle.x, n->at.y - off.y - middle.y};
  return (mover){
      along(a, lap, 1), along(b, lap, 1), a_way,
      fmax((double)from->radius + growth * share + n->radius + n->berth, travel / MOST_REACHES) +
          n->margin,
      travel};
}

static void go_by(animal *n, eco_position stride) {
  eco_position to = eco_wrapped(n->state->space, along(n->at, stride, 1));
  n->at = (eco_position){eco_as_float(to.x), eco_as_float(to.y)};
}

/* For one that stands on the very middle. */
static eco_position any_way_out(const mover *m) {
  if (eco_squared_gap(m->a, m->b) > 0) return (eco_position){m->a.y - m->b.y, m->b.x - m->a.x};
  return length_of(m->heading) > 0 ? m->heading : (eco_position){1, 0};
}

/* Gives the share of its way that the obstacle may then go. */
static double put_clear(animal *n, const eco_shift *shift, double share) {
  for (int shoves = 0;; shoves++) {
    mover m = mover_at(n, shift, share);
    eco_position off = eco_off_line(n->at, m.a, m.b);
    double distance = length_of(off);
    if (distance >= m.reach - n->margin / 2 || shoves == SHOVES)
      return m.travel > 0 ? fmax(distance, m.reach / 8) / 3 / m.travel : 1;
    if (distance == 0) off = any_way_out(&m);
    go_by(n, eco_open_stride(n->state, n->species, n->at,
                             along((eco_position){0}, off, (m.reach - distance) / length_of(off)),
                             n->radius));
  }
}

/* The greatest reach of those that it is inside at the end; or 0. */
static double stuck_in(const animal *n) {
  double reach = 0;
  for (const eco_shift *shift = n->shifts; shift < n->shifts + n->count; shift++) {
    mover m = mover_at(n, shift, 1);
    if (!shift->to.gone && length_of(eco_off_line(n->at, m.a, m.b)) < m.reach - n->margin)
      reach = fmax(reach, m.reach);
  }
  return reach;
}

static bool crosses_a_wall(const animal *n, eco_position to) {
  for (const eco_shift *shift = n->shifts; shift < n->shifts + n->count; shift++) {
    eco_capsule axis = shift->to;
    axis.radius = 0;
    if (!axis.gone && eco_capsule_parts(&axis, n->at.x, n->at.y, to.x, to.y)) return true;
  }
  return false;
}

/* One that is wedged slips out to the nearest free place that it has a straight way to. */
static void slip_out(animal *n, double reach) {
  for (int ring = 1; ring <= RINGS; ring++)
    for (int way = 0; way < WAYS; way++) {
      double angle = 2 * ECO_PI * way / WAYS;
      eco_position stride = {eco_cos(angle) * reach * ring / 4, eco_sin(angle) * reach * ring / 4};
      animal out = *n;
      go_by(&out, stride);
      if (stuck_in(&out) > 0 || crosses_a_wall(n, along(n->at, stride, 1)) ||
          !eco_is_open_stride(n->state, n->species, n->at, stride, n->radius))
        continue;
      *n = out;
      return;
    }
}

static void push(animal *n) {
  for (double share = 0, done = -1; done < 1;) {
    double advance = 1;
    for (const eco_shift *shift = n->shifts; shift < n->shifts + n->count; shift++)
      if (!shift->to.gone) advance = fmin(advance, put_clear(n, shift, share));
    done = share, share = fmin(share + advance, 1);
  }
  double reach = stuck_in(n);
  if (reach > 0) slip_out(n, reach);
}

/* Otherwise its next step would round it to a tile, which might be beyond the obstacle. */
static void take_tile(animal *n) {
  eco_position stride = {(floor(n->at.x / n->tile) + 0.5) * n->tile - n->at.x,
                         (floor(n->at.y / n->tile) + 0.5) * n->tile - n->at.y};
  if (eco_is_open_stride(n->state, n->species, n->at, stride, 0)) go_by(n, stride);
}

static animal one_of(const eco_state *state, const eco_species *species, const eco_shift *shifts,
                     int count) {
  const eco_floor *floor = species->keeps_to_tiles ? state->floor : NULL;
  double tile = floor ? floor->grid.side : eco_shared_value(state, species->tile);
  return (animal){state, species,      shifts,
                  count, .tile = tile, .berth = 0.71 * tile + (floor ? floor->footing.margin : 0)};
}

static eco_bounds swept_by(const eco_shift *shifts, int count) {
  eco_bounds all = {INFINITY, -INFINITY, INFINITY, -INFINITY};
  for (const eco_shift *shift = shifts; shift < shifts + count; shift++) {
    if (shift->to.gone) continue;
    all = eco_bounds_union(all, eco_capsule_bounds(&shift->to));
    if (!shift->from.gone) all = eco_bounds_union(all, eco_capsule_bounds(&shift->from));
  }
  return all;
}

/* What is as wide as half a torus may have gone the other way round it. */
static bool is_within(float at, float from, float to, float reach, float wrap) {
  if (wrap > 0 && to - from > wrap / 2) return true;
  return fabs(eco_shorter_way((double)(at - (from + to) / 2), (double)wrap)) <=
         (double)((to - from) * 0.501F + reach);
}

void eco_push_aside(eco_state *state, const eco_shift *shifts, int count) {
  const eco_plan *plan = state->plan;
  eco_bounds swept = swept_by(shifts, count);
  if (swept.west > swept.east) return;
  for (const eco_species *species = plan->species; species < plan->species + plan->species_count;
       species++) {
    float *const *columns = state->populations[species->index].columns;
    animal n = one_of(state, species, shifts, count);
    for (int row = 0;
         species->motion && !species->flies && row < state->populations[species->index].count;
         row++) {
      float x = columns[ECO_X][row], y = columns[ECO_Y][row],
            radius = species->size_column ? columns[species->size_column][row] / 2 : 0,
            margin = 1e-3F + 1e-6F * (fabsf(x) + fabsf(y)),
            reach = radius + margin + (float)n.berth;
      if (!is_within(x, swept.west, swept.east, reach, eco_wrap_x(state->space)) ||
          !is_within(y, swept.south, swept.north, reach, eco_wrap_y(state->space)))
        continue;
      n.radius = (double)radius, n.margin = (double)margin,
      n.at = (eco_position){(double)x, (double)y};
      push(&n);
      if (n.at.x == (double)x && n.at.y == (double)y) continue;
      if (n.tile > 0) take_tile(&n);
      eco_put_at(state, species->index, row, n.at);
    }
  }
}
