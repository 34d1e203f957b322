/* Bodies among obstacles. The geometry is in doubles, on positions rounded as the columns will be.
 */
#include "space/clearance.h"

#include "base/maths.h"
#include "space/footholds.h"
#include "space/obstacles.h"
#include "space/world_floor.h"

#define SKIN 1e-7 /* metres; so that a point cannot land on a wall with no thickness */

enum { X, Y, RADIUS, RANGE, STRIDE_X = RANGE, STRIDE_Y }; /* the probes' arguments */
enum { TURNS = 12, HALVINGS = 24, MOST_NEARBY = 16 };

typedef eco_position point;

static point minus(point a, point b) { return (point){a.x - b.x, a.y - b.y}; }
static double dot(point a, point b) { return a.x * b.x + a.y * b.y; }
static double cross(point a, point b) { return a.x * b.y - a.y * b.x; }
static double least(double a, double b) { return a < b ? a : b; }
static point start_of(const eco_capsule *c) { return (point){(double)c->x, (double)c->y}; }
static point end_of(const eco_capsule *c) { return (point){(double)c->to_x, (double)c->to_y}; }

static double squared_off_line(point p, point a, point b) {
  point off = eco_off_line(p, a, b);
  return dot(off, off);
}

static bool straddles(point p, point q, point a, point b) {
  return cross(minus(b, a), minus(p, a)) * cross(minus(b, a), minus(q, a)) < 0;
}

static eco_bounds bounds_round(point a, point b, double margin) {
  margin += (margin + fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y)) * 1e-6;
  return (eco_bounds){(float)(least(a.x, b.x) - margin), (float)(margin - least(-a.x, -b.x)),
                      (float)(least(a.y, b.y) - margin), (float)(margin - least(-a.y, -b.y))};
}

static double arg(const eco_span *args, int number, int i) {
  return (double)eco_span_at(args[number], i);
}

/* Lists those that might meet an obstacle within their range, or along their stride. */
static int screen(const eco_frame *frame, const eco_span *args, bool strides, int32_t *rows) {
  if (frame->count == 1) return rows[0] = 0, 1;
  return ECO_KERNEL(eco_screen, frame->simd)(frame->world, args + X, args + RADIUS, strides ? 3 : 2,
                                             frame->count, rows);
}

/* ---- The nearest ---- */

typedef struct {
  point at, away;
  double gap;
} search;

static void weigh_obstacle(void *context, const eco_capsule *c) {
  search *s = context;
  point off = eco_off_line(s->at, start_of(c), end_of(c));
  double distance = sqrt(dot(off, off)), gap = distance - (double)c->radius;
  if (gap > s->gap) return;
  point away = distance > 0 ? (point){off.x / distance, off.y / distance} : (point){0};
  if (gap < s->gap || away.x > s->away.x || (away.x == s->away.x && away.y > s->away.y))
    s->gap = gap, s->away = away;
}

static search nearest_to(const eco_state *state, point at, double range) {
  search s = {.at = at, .gap = range};
  eco_obstacles_visit(state, bounds_round(at, at, range), weigh_obstacle, &s);
  return s;
}

static bool find_nearest(const void *data, eco_frame *frame, const eco_span *args,
                         float *const *outputs) {
  (void)data;
  for (int i = 0; outputs[0] && i < frame->count; i++)
    outputs[0][i] = (float)(arg(args, RANGE, i) + arg(args, RADIUS, i) - arg(args, RADIUS, i));
  for (int r = 1; r < 3; r++)
    if (outputs[r]) memset(outputs[r], 0, (size_t)frame->count * sizeof(float));
  int32_t rows[ECO_REGISTER_SIZE];
  for (int left = screen(frame, args, false, rows); left--;) {
    int i = rows[left];
    double radius = arg(args, RADIUS, i);
    search s = nearest_to(frame->world, (point){arg(args, X, i), arg(args, Y, i)},
                          arg(args, RANGE, i) + radius);
    double readings[] = {s.gap - radius, s.away.x, s.away.y};
    for (int r = 0; r < ECO_COUNT_OF(readings); r++)
      if (outputs[r]) outputs[r][i] = (float)readings[r];
  }
  return true;
}

static eco_nearest_obstacle nearest_from(eco_plan *plan, eco_vector at, eco_expr radius,
                                         eco_expr range) {
  eco_graph *g = &plan->graph;
  if (!plan->has_obstacles) return (eco_nearest_obstacle){.gap = range};
  const eco_probe *probe = eco_add_probe(
      g, &(eco_probe){find_nearest, NULL, {at.x, at.y, radius, range}, .arg_count = 4});
  return (eco_nearest_obstacle){eco_reading(g, probe, 0),
                                {eco_reading(g, probe, 1), eco_reading(g, probe, 2)}};
}

eco_nearest_obstacle eco_find_obstacle(eco_plan *plan, const eco_species *species, eco_expr range) {
  return nearest_from(plan, species->position, species->radius, range);
}

eco_expr eco_is_covered(eco_plan *plan, eco_vector at) {
  eco_expr covered =
      ex_less(&plan->graph, nearest_from(plan, at, ECO_ZERO, ECO_ZERO).gap, ECO_ZERO);
  return plan->layout->arena ? ex_or(&plan->graph, covered, eco_floor_is(plan, at, ECO_SOLID))
                             : covered;
}

/* ---- Strides ---- */

/* The obstacles that any turn of one stride could meet. */
typedef struct {
  eco_capsule items[MOST_NEARBY];
  int count; /* which may be more than it has kept */
} surroundings;

typedef struct {
  const eco_state *state;
  point from, to;
  double radius;
  const surroundings *nearby; /* or NULL */
  bool barred;
} path;

static void test_obstacle(void *context, const eco_capsule *c) {
  path *p = context;
  point a = start_of(c), b = end_of(c);
  double reach = (double)c->radius + p->radius + SKIN,
         passing = squared_off_line(a, p->from, p->to);
  if (a.x != b.x || a.y != b.y)
    passing = straddles(p->from, p->to, a, b) && straddles(a, b, p->from, p->to)
                  ? 0
                  : least(least(passing, squared_off_line(b, p->from, p->to)),
                          squared_off_line(p->to, a, b));
  p->barred |= passing < reach * reach && passing < squared_off_line(p->from, a, b);
}

bool eco_capsule_parts(const eco_capsule *capsule, double x, double y, double to_x, double to_y) {
  point a = start_of(capsule), b = end_of(capsule), from = {x, y}, to = {to_x, to_y};
  double reach = (double)capsule->radius + SKIN;
  return (straddles(from, to, a, b) && straddles(a, b, from, to)) ||
         least(least(squared_off_line(a, from, to), squared_off_line(b, from, to)),
               least(squared_off_line(from, a, b), squared_off_line(to, a, b))) < reach * reach;
}

static void test_cover(void *context, const eco_capsule *c) {
  path *p = context;
  p->barred |= c->opaque && eco_capsule_parts(c, p->from.x, p->from.y, p->to.x, p->to.y);
}

bool eco_cover_parts(const eco_state *state, double x, double y, double to_x, double to_y) {
  path p = {state, {x, y}, .to = {to_x, to_y}};
  eco_obstacles_visit(state, bounds_round(p.from, p.to, 0), test_cover, &p);
  return p.barred;
}

static void test_hiding(void *context, const eco_capsule *c) {
  path *p = context;
  point a = start_of(c), b = end_of(c);
  double squared = (double)c->radius * (double)c->radius;
  bool holds_one =
      squared_off_line(p->from, a, b) <= squared || squared_off_line(p->to, a, b) <= squared;
  p->barred |= c->opaque && ((straddles(p->from, p->to, a, b) && straddles(a, b, p->from, p->to)) ||
                             (!holds_one && least(squared_off_line(a, p->from, p->to),
                                                  squared_off_line(b, p->from, p->to)) <= squared));
}

bool eco_cover_hides(const eco_state *state, eco_position from, eco_position to) {
  path p = {state, from, .to = to};
  eco_obstacles_visit(state, bounds_round(from, to, 0), test_hiding, &p);
  return p.barred;
}

static void test_any(void *context, const eco_capsule *c) {
  path *p = context;
  p->barred |= eco_capsule_parts(c, p->from.x, p->from.y, p->to.x, p->to.y);
}

bool eco_obstacle_parts(const eco_state *state, eco_position from, eco_position to) {
  path p = {state, from, .to = to};
  if (state->plan->has_obstacles)
    eco_obstacles_visit(state, bounds_round(from, to, 0), test_any, &p);
  return p.barred;
}

static point stride_end(const path *p, point stride) {
  return (point){eco_as_float(p->from.x + stride.x), eco_as_float(p->from.y + stride.y)};
}

static point within_edges(eco_space space, point at) {
  if (space.edges != ECO_WALL) return at;
  return (point){at.x < 0 ? 0 : least(at.x, (double)space.width),
                 at.y < 0 ? 0 : least(at.y, (double)space.height)};
}

/* Obstacles are looked for only one lap away, so a stride of more than half a lap is barred. */
static bool is_barred(path *p, point stride) {
  eco_space space = p->state->space;
  if (space.edges == ECO_TORUS &&
      (fabs(stride.x) > (double)space.width / 2 || fabs(stride.y) > (double)space.height / 2))
    return true;
  if (stride.x == 0 && stride.y == 0) return false;
  p->to = within_edges(space, stride_end(p, stride));
  p->barred = false;
  if (!p->nearby)
    eco_obstacles_visit(p->state, bounds_round(p->from, p->to, p->radius), test_obstacle, p);
  for (int i = 0; p->nearby && i < p->nearby->count && !p->barred; i++)
    test_obstacle(p, &p->nearby->items[i]);
  return p->barred;
}

static path path_of(const eco_frame *frame, const eco_span *args, int i) {
  return (path){frame->world, {arg(args, X, i), arg(args, Y, i)}, .radius = arg(args, RADIUS, i)};
}

static bool test_strides(const void *data, eco_frame *frame, const eco_span *args,
                         float *const *outputs) {
  (void)data;
  memset(outputs[0], 0, (size_t)frame->count * sizeof(float));
  int32_t rows[ECO_REGISTER_SIZE];
  for (int left = screen(frame, args, true, rows); left--;) {
    int i = rows[left];
    path p = path_of(frame, args, i);
    outputs[0][i] = is_barred(&p, (point){arg(args, STRIDE_X, i), arg(args, STRIDE_Y, i)});
  }
  return true;
}

eco_expr eco_is_barred(eco_plan *plan, eco_vector from, eco_vector stride, eco_expr radius) {
  eco_probe probe = {
      test_strides, NULL, {from.x, from.y, radius, stride.x, stride.y}, .arg_count = 5};
  return eco_reading(&plan->graph, eco_add_probe(&plan->graph, &probe), 0);
}

static bool is_open(path *p, point stride, const eco_species *species) {
  point end = stride_end(p, stride), held = within_edges(p->state->space, end);
  return end.x == held.x && end.y == held.y && !is_barred(p, stride) &&
         eco_terrain_lets_pass(p->state, species, p->from, stride);
}

/* Tries turns of 15 degrees at a time, each first to the side away from the nearest obstacle. */
static point way_round(path *p, point stride, const eco_species *species) {
  const point notch = {0.9659258262890683, 0.25881904510252074};
  point away = nearest_to(p->state, p->from, sqrt(dot(stride, stride)) + p->radius + SKIN).away;
  double side = cross(stride, away) < 0 ? -1 : 1;
  for (int halving = 0; halving < HALVINGS; halving++) {
    point turn = {1, 0};
    for (int notches = 0; notches <= TURNS; notches++) {
      for (int flip = 0; flip < 2; flip++) {
        double sine = (flip ? -side : side) * turn.y;
        point tried = {eco_as_float(stride.x * turn.x - stride.y * sine),
                       eco_as_float(stride.x * sine + stride.y * turn.x)};
        if (is_open(p, tried, species)) return tried;
      }
      turn = (point){turn.x * notch.x - turn.y * notch.y, turn.x * notch.y + turn.y * notch.x};
    }
    stride = (point){stride.x / 2, stride.y / 2};
  }
  return (point){0};
}

bool eco_is_open_stride(const eco_state *state, const eco_species *species, point from,
                        point stride, double radius) {
  return is_open(&(path){state, from, .radius = radius}, stride, species);
}

point eco_open_stride(const eco_state *state, const eco_species *species, point from, point stride,
                      double radius) {
  path p = {state, from, .radius = radius};
  return is_open(&p, stride, species) ? stride : way_round(&p, stride, species);
}

static void note_nearby(void *context, const eco_capsule *c) {
  surroundings *s = context;
  if (s->count++ < MOST_NEARBY) s->items[s->count - 1] = *c;
}

/* A barred stride is tried dozens of ways, which share one look round. */
static point clear_stride(path p, point stride, const eco_species *species) {
  double length = sqrt(dot(stride, stride));
  if (!isfinite(length) || !is_barred(&p, stride)) return stride;
  surroundings nearby; /* too large to clear */
  nearby.count = 0;
  eco_obstacles_visit(p.state, bounds_round(p.from, p.from, 1.001 * length + p.radius + SKIN),
                      note_nearby, &nearby);
  if (nearby.count <= MOST_NEARBY) p.nearby = &nearby;
  return way_round(&p, stride, species);
}

static bool clear_strides(const void *data, eco_frame *frame, const eco_span *args,
                          float *const *outputs) {
  for (int axis = 0; axis < 2; axis++)
    if (outputs[axis]) eco_span_copy(outputs[axis], args[STRIDE_X + axis], frame->count);
  int32_t rows[ECO_REGISTER_SIZE];
  for (int left = screen(frame, args, true, rows); left--;) {
    int i = rows[left];
    point stride = clear_stride(path_of(frame, args, i),
                                (point){arg(args, STRIDE_X, i), arg(args, STRIDE_Y, i)}, data);
    if (outputs[0]) outputs[0][i] = (float)stride.x;
    if (outputs[1]) outputs[1][i] = (float)stride.y;
  }
  return true;
}

eco_vector eco_clear_stride(eco_plan *plan, const eco_species *species, eco_vector stride) {
  eco_graph *g = &plan->graph;
  eco_vector from = species->position;
  const eco_probe *probe =
      eco_add_probe(g, &(eco_probe){clear_strides,
                                    species,
                                    {from.x, from.y, species->radius, stride.x, stride.y},
                                    .arg_count = 5});
  return (eco_vector){eco_reading(g, probe, 0), eco_reading(g, probe, 1)};
}
