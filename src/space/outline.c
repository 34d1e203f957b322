/* Outlines. A leaf of the tree is a run of stretches in the order given, which keeps them near each
 * other; the leaves are sorted along Morton's curve. */
#include "space/outline.h"

#include <math.h>

#include "base/maths.h"
#include "base/random.h"
#include "base/sort.h"

enum { LEAF = 4, MOST_TRIES = 100000 };

/* Above 0 for a point to the left. */
static double side_of(eco_segment s, eco_position at) {
  return (s.to.x - s.from.x) * (at.y - s.from.y) - (s.to.y - s.from.y) * (at.x - s.from.x);
}

bool eco_outline_add(eco_outline *o, const eco_position *points, int count, eco_chain_kind kind,
                     eco_region *region, eco_error *error) {
  double area = 0;
  for (int i = 2; kind != ECO_OPEN_LINE && i < count; i++)
    area += side_of((eco_segment){points[0], points[i - 1]}, points[i]);
  bool backwards = kind == ECO_HOLE ? area > 0 : area < 0;
  for (int i = 0; i < count - (kind == ECO_OPEN_LINE && count > 1); i++) {
    eco_position a = points[backwards ? count - 1 - i : i],
                 b = points[backwards ? (2 * count - 2 - i) % count : (i + 1) % count];
    if (!ECO_APPEND(region, o->segments, error, (eco_segment){a, b})) return false;
  }
  return true;
}

eco_envelope eco_envelopes_joined(eco_envelope a, eco_envelope b) {
  return (eco_envelope){fmin(a.west, b.west), fmax(a.east, b.east), fmin(a.south, b.south),
                        fmax(a.north, b.north)};
}

static eco_envelope box_round(const eco_segment *segments, int count) {
  eco_envelope box = ECO_NO_ENVELOPE;
  for (const eco_segment *s = segments; s < segments + count; s++)
    box = eco_envelopes_joined(box,
                               (eco_envelope){fmin(s->from.x, s->to.x), fmax(s->from.x, s->to.x),
                                              fmin(s->from.y, s->to.y), fmax(s->from.y, s->to.y)});
  return box;
}

static uint32_t morton_key(eco_envelope all, eco_position at) {
  double scale = 65535 / fmax(fmax(all.east - all.west, all.north - all.south), 1e-9);
  uint32_t x = (uint32_t)((at.x - all.west) * scale), y = (uint32_t)((at.y - all.south) * scale),
           key = 0;
  for (int bit = 0; bit < 16; bit++)
    key |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
  return key;
}

bool eco_outline_finish(eco_outline *o, eco_region *region, eco_error *error) {
  while (o->segments.count % LEAF) { /* stretches of no length fill the last leaf */
    eco_position last = o->segments.items[o->segments.count - 1].to;
    if (!ECO_APPEND(region, o->segments, error, (eco_segment){last, last})) return false;
  }
  int runs = o->segments.count / LEAF;
  for (o->leaves = 1; o->leaves < runs;) o->leaves *= 2;
  o->boxes = ECO_NEW(region, eco_envelope, 2 * o->leaves, error);
  eco_keyed_row *order = ECO_NEW(region, eco_keyed_row, 2 * runs, error);
  eco_segment *sorted = ECO_NEW(region, eco_segment, o->segments.count, error);
  if (eco_failed(error)) return false;
  eco_envelope all = box_round(o->segments.items, o->segments.count);
  for (int i = 0; i < runs; i++)
    order[i] =
        (eco_keyed_row){morton_key(all, o->segments.items[(size_t)i * LEAF].to), (uint32_t)i};
  eco_sort_rows(order, order + runs, runs);
  for (int i = 0; i < o->segments.count; i++)
    sorted[i] = o->segments.items[(int)order[i / LEAF].row * LEAF + i % LEAF];
  o->segments.items = sorted, o->segments.capacity = o->segments.count;
  for (int i = 0; i < o->leaves; i++)
    o->boxes[o->leaves + i] =
        i < runs ? box_round(sorted + (size_t)i * LEAF, LEAF) : ECO_NO_ENVELOPE;
  for (size_t i = (size_t)o->leaves - 1; i > 0; i--)
    o->boxes[i] = eco_envelopes_joined(o->boxes[2 * i], o->boxes[2 * i + 1]);
  return true;
}

double eco_outline_area(const eco_outline *o) {
  double twice = 0;
  for (int i = 0; i < o->segments.count; i++)
    twice += side_of(o->segments.items[i], o->segments.items->from);
  return twice / 2;
}

static const eco_segment *leaf_of(const eco_outline *o, int node) {
  return node < o->leaves ? NULL : o->segments.items + (size_t)(node - o->leaves) * LEAF;
}

static bool lies_on(eco_segment s, eco_position at) {
  return side_of(s, at) == 0 &&
         (at.x - s.from.x) * (at.x - s.to.x) + (at.y - s.from.y) * (at.y - s.to.y) <= 0;
}

/* Counts the edges that a ray to the east crosses, so polygons may overlap. An edge that the point
 * lies on outweighs all others. */
static int64_t winding(const eco_outline *o, int node, eco_position at) {
  eco_envelope box = o->boxes[node];
  if (!(at.y >= box.south && at.y <= box.north && at.x <= box.east)) return 0;
  const eco_segment *s = leaf_of(o, node);
  if (!s) return winding(o, 2 * node, at) + winding(o, 2 * node + 1, at);
  int turns = 0;
  for (int i = 0; i < LEAF; i++) {
    if (lies_on(s[i], at)) return INT32_MAX;
    if ((s[i].from.y <= at.y) != (s[i].to.y <= at.y))
      turns += s[i].to.y > at.y ? side_of(s[i], at) > 0 : -(side_of(s[i], at) < 0);
  }
  return turns;
}

bool eco_outline_holds(const eco_outline *o, eco_position at) { return winding(o, 1, at) > 0; }

typedef struct {
  eco_position at, nearest;
  double squared;
} search;

static double squared_gap_to(eco_envelope box, eco_position at) {
  double east = at.x < box.west   ? box.west - at.x
                : at.x > box.east ? at.x - box.east
                                  : 0,
         north = at.y < box.south   ? box.south - at.y
                 : at.y > box.north ? at.y - box.north
                                    : 0;
  return east * east + north * north;
}

static void close_in(const eco_outline *o, int node, search *found) {
  if (!(squared_gap_to(o->boxes[node], found->at) < found->squared)) return;
  const eco_segment *s = leaf_of(o, node);
  for (int i = 0; s && i < LEAF; i++) {
    double along = (found->at.x - s[i].from.x) * (s[i].to.x - s[i].from.x) +
                   (found->at.y - s[i].from.y) * (s[i].to.y - s[i].from.y),
           length = eco_squared_gap(s[i].from, s[i].to);
    eco_position foot = along <= 0        ? s[i].from
                        : along >= length ? s[i].to
                                          : eco_part_way(s[i].from, s[i].to, along / length);
    if (eco_squared_gap(foot, found->at) < found->squared)
      found->nearest = foot, found->squared = eco_squared_gap(foot, found->at);
  }
  if (s) return;
  const eco_envelope *halves = o->boxes + 2 * (size_t)node;
  int first = squared_gap_to(halves[1], found->at) < squared_gap_to(halves[0], found->at);
  close_in(o, 2 * node + first, found);
  close_in(o, 2 * node + !first, found);
}

eco_position eco_outline_nearest(const eco_outline *o, eco_position at) {
  search found = {at, at, (double)INFINITY};
  if (isfinite(at.x + at.y)) close_in(o, 1, &found);
  return found.nearest;
}

static double crossing(const eco_outline *o, int node, eco_segment stride, eco_envelope reach,
                       double after) {
  eco_envelope box = o->boxes[node];
  double first = (double)INFINITY;
  if (!(reach.west <= box.east && reach.east >= box.west && reach.south <= box.north &&
        reach.north >= box.south))
    return first;
  const eco_segment *s = leaf_of(o, node);
  if (!s)
    return fmin(crossing(o, 2 * node, stride, reach, after),
                crossing(o, 2 * node + 1, stride, reach, after));
  for (int i = 0; i < LEAF; i++) {
    double before = side_of(s[i], stride.from), beyond = side_of(s[i], stride.to);
    if ((before > 0) != (beyond > 0) &&
        (side_of(stride, s[i].from) > 0) != (side_of(stride, s[i].to) > 0) &&
        before / (before - beyond) > after)
      first = fmin(first, before / (before - beyond));
  }
  return first;
}

double eco_outline_crossing(const eco_outline *o, eco_segment stride, double after) {
  return crossing(o, 1, stride, box_round(&stride, 1), after);
}

enum { DISTANCE, INSIDE, EAST, NORTH };

static bool read_outline(const void *data, eco_frame *frame, const eco_span *args,
                         float *const *outputs) {
  for (int i = 0; i < frame->count; i++) {
    eco_position at = {(double)eco_span_at(args[0], i), (double)eco_span_at(args[1], i)};
    if (outputs[INSIDE]) outputs[INSIDE][i] = eco_outline_holds(data, at);
    if (!outputs[DISTANCE] && !outputs[EAST] && !outputs[NORTH]) continue;
    eco_position nearest = eco_outline_nearest(data, at);
    if (outputs[DISTANCE]) outputs[DISTANCE][i] = (float)sqrt(eco_squared_gap(at, nearest));
    if (outputs[EAST]) outputs[EAST][i] = (float)(nearest.x - at.x);
    if (outputs[NORTH]) outputs[NORTH][i] = (float)(nearest.y - at.y);
  }
  return true;
}

eco_outline_reading eco_outline_read(eco_graph *g, const eco_outline *outline, eco_vector at) {
  const eco_probe *probe = eco_add_probe(
      g, &(eco_probe){
             read_outline, outline, {at.x, at.y}, 2, .of_map = true, .range = ECO_AT_LEAST(0)});
  return (eco_outline_reading){ex_positive(g, eco_reading(g, probe, INSIDE)),
                               eco_reading(g, probe, DISTANCE),
                               {eco_reading(g, probe, EAST), eco_reading(g, probe, NORTH)}};
}

/* Tries points of the box round it, in a series that two draws seed. */
static bool draw_inside(const void *data, eco_frame *frame, const eco_span *args,
                        float *const *outputs) {
  const eco_outline *o = data;
  eco_envelope box = o->boxes[1];
  for (int i = 0; i < frame->count; i++) {
    uint64_t key = eco_combine((uint64_t)(eco_span_at(args[0], i) * 0x1p32F),
                               (uint64_t)(eco_span_at(args[1], i) * 0x1p32F));
    eco_position at;
    int tries = 0;
    do {
      at.x = eco_as_float(box.west + (box.east - box.west) * eco_random_share(key++));
      at.y = eco_as_float(box.south + (box.north - box.south) * eco_random_share(key++));
    } while (!eco_outline_holds(o, at) && ++tries < MOST_TRIES);
    if (tries == MOST_TRIES) at = eco_outline_nearest(o, at);
    if (outputs[0]) outputs[0][i] = (float)at.x;
    if (outputs[1]) outputs[1][i] = (float)at.y;
  }
  return true;
}

eco_vector eco_outline_anywhere(eco_graph *g, const eco_outline *outline, uint64_t stream) {
  eco_expr u = ex_uniform(g, eco_substream(stream, "x")),
           v = ex_uniform(g, eco_substream(stream, "y"));
  const eco_probe *probe =
      eco_add_probe(g, &(eco_probe){draw_inside, outline, {u, v}, .arg_count = 2});
  return (eco_vector){eco_reading(g, probe, 0), eco_reading(g, probe, 1)};
}

static eco_position snapped(eco_position at, double grain) {
  return (eco_position){grain * floor(at.x / grain + 0.5), grain * floor(at.y / grain + 0.5)};
}

void eco_outline_draw(const eco_outline *o, const eco_canvas *canvas, eco_stroke look,
                      double grain) {
  look.shape = ECO_LINE, look.owner = ECO_ANYONE;
  for (const eco_segment *s = o->segments.items; s < ECO_END(o->segments); s++) {
    eco_position from = snapped(s->from, grain), to = snapped(s->to, grain);
    look.x = from.x, look.y = from.y, look.to_x = to.x, look.to_y = to.y;
    if (eco_squared_gap(from, to) > 0) eco_draw(canvas, look);
  }
}
