/* What a block of observers makes of one candidate. One lane is one observer, and the candidate is
 * the same in all lanes, so no sum ever crosses lanes. */
#ifndef ECO_PARTS_SENSE_VIEW_WIDE_H
#define ECO_PARTS_SENSE_VIEW_WIDE_H

#include "base/random.h"
#include "base/wide.h"
#include "parts/sense/sight.h"

/* The work to be done. Where these are constant, the compiler drops the rest. */
enum {
  DO_OFFSET = 1,
  DO_VELOCITY = 2,
  DO_CROWDING = 4,
  DO_FALLOFF = 8, /* crowding that is not the bare offset */
  DO_FOCUS = 16,
  DO_NARROW = 32, /* an angle or an inner range */
  DO_FOLD = 64,
  DO_WEIGHT = 128,
  DO_FINE = 256, /* add the remainders of positions, so far from the origin that they matter */
  DO_QUEUE = 512 /* keep the pairs for formulas or ranking, instead of summing them at once */
};

typedef struct {
  WIDE_ALIGNED wide x, y, remainder_x, remainder_y, facing_x, facing_y, cone;
  wide range_squared, inner_squared, close_squared;
  wide_int tag, unseen_tag; /* the latter is its own, unless it sees itself */
  uint64_t key;             /* for lots */
  float width, height;
  eco_crowding crowding;
} eyes;

typedef struct {
  const float *x, *y, *vx, *vy;
  const float *remainder_x, *remainder_y; /* or NULL */
  const int32_t *tag;
  int species;
  const float *unless; /* or NULL */
} candidates;

typedef struct {
  wide dx, dy, squared;
  wide_mask seen;
} pair;

typedef struct {
  WIDE_ALIGNED wide
      of[ECO_SEEN_READINGS]; /* the count is a whole number, since float adders are the bottleneck
                              */
  wide focus_squared;
  wide_int focus_tag;
} sums;

WIDE_INLINE void clear_sums(sums *s) {
#pragma GCC unroll 16
  for (int i = 0; i < ECO_SEEN_READINGS; i++)
    s->of[i] = wide_of(i == ECO_SEEN_FOCUS_SPECIES ? -1 : 0);
  s->of[ECO_SEEN_FOCUS_WEIGHT] = s->focus_squared = wide_of(-INFINITY);
  s->focus_tag = wide_int_of(0);
}

/* Copies only what `work` can change. */
WIDE_INLINE void copy_sums(sums *to, const sums *from, unsigned work) {
  if (work & DO_FOCUS) *to = *from;
#pragma GCC unroll 16
  for (int i = 0; i < ECO_SEEN_FOCUS_X; i++) to->of[i] = from->of[i];
}

WIDE_INLINE void add_to(sums *s, eco_seen reading, wide_mask mask, wide term) {
  s->of[reading] = wide_add_where(mask, s->of[reading], term);
}

WIDE_INLINE void set_in(sums *s, eco_seen reading, wide_mask mask, wide value) {
  s->of[reading] = wide_pick(mask, value, s->of[reading]);
}

/* Moves the observer a lap, just as a window's shift does, so both ways give the same bits. */
WIDE_INLINE wide fold(wide own, wide other, float size) {
  wide direct = other - own, half = wide_of(size / 2);
  return wide_pick(wide_less(half, direct), own + size,
                   wide_pick(wide_less(direct, -half), own - size, own));
}

typedef struct {
  wide x, y, remainder_x, remainder_y;
  wide_int tag;
} others;

/* `x` and `y` are the observers' positions with the window's shift. */
WIDE_INLINE pair view_others(const eyes *e, wide x, wide y, others o, unsigned work) {
  if (work & DO_FOLD) x = fold(e->x, o.x, e->width), y = fold(e->y, o.y, e->height);
  pair p = {.dx = wide_minus(o.x, x), .dy = wide_minus(o.y, y)};
  if (work & DO_FINE)
    p.dx += o.remainder_x - e->remainder_x, p.dy += o.remainder_y - e->remainder_y;
  p.squared = wide_plus(p.dx * p.dx, p.dy * p.dy);
  p.seen = wide_at_most_where(wide_int_differs(e->unseen_tag, o.tag), p.squared, e->range_squared);
  if (work & DO_NARROW) {
    wide ahead = p.dx * e->facing_x + p.dy * e->facing_y;
    p.seen = wide_at_most_where(p.seen, e->inner_squared, p.squared);
    p.seen = wide_at_most_where(p.seen, e->cone * p.squared, ahead * wide_abs(ahead));
  }
  return p;
}

WIDE_INLINE pair view(const eyes *e, wide x, wide y, const candidates *c, int row, unsigned work) {
  others o = {wide_of(c->x[row]), wide_of(c->y[row]), .tag = wide_int_of(c->tag[row])};
  if (work & DO_FINE && c->remainder_x)
    o.remainder_x = wide_of(c->remainder_x[row]), o.remainder_y = wide_of(c->remainder_y[row]);
  return view_others(e, x, y, o, work);
}

/* A seeded draw for each observer and other, which settles ties without regard to rows. It is a
 * positive float, so that it can be ranked like a distance. */
WIDE_INLINE wide lot(const eyes *e, wide_int other_tag) {
  wide_bits bits = (wide_bits)e->tag;
  ECO_DRAW(bits, e->key);
  bits ^= (wide_bits)other_tag;
  ECO_MIX32(bits);
  return (wide)((bits >> 2) + 0x00800000U);
}

/* Two agents on one point have no direction between them, so they are given opposite ones by lot.
 */
WIDE_INLINE pair part_coincident(const eyes *e, pair p, wide_mask coincident, int32_t other_tag) {
  wide_bits bits = (wide_bits)(e->tag ^ other_tag);
  ECO_DRAW(bits, e->key);
  wide size = wide_sqrt(e->close_squared) * (0.01F / 32768);
  size = wide_pick(wide_int_less(e->tag, wide_int_of(other_tag)), size, -size);
  size = wide_pick(wide_int_differs(e->tag, wide_int_of(other_tag)), size, wide_of(0));
  p.dx = wide_pick(coincident, (wide_from_int((wide_int)bits >> 16) + 0.5F) * size, p.dx);
  p.dy = wide_pick(coincident, (wide_from_int((wide_int)(bits << 16) >> 16) + 0.5F) * size, p.dy);
  p.squared =
      wide_pick(coincident, wide_max(p.dx * p.dx + p.dy * p.dy, wide_of(1e-30F)), p.squared);
  return p;
}

WIDE_INLINE void add_crowding(sums *s, const eyes *e, pair p, wide weight, int32_t other_tag,
                              unsigned work) {
  wide_mask close = wide_less_where(p.seen, p.squared, e->close_squared);
  if (work & DO_FALLOFF) {
    if (!wide_any(close)) return;
    wide_mask coincident = wide_less_where(close, p.squared, wide_of(1e-30F));
    if (wide_any(coincident)) p = part_coincident(e, p, coincident, other_tag);
    if (e->crowding == ECO_CROWDING_EVEN) p.squared = wide_sqrt(p.squared);
    weight /= p.squared;
  }
  if (work & (DO_FALLOFF | DO_WEIGHT)) p.dx *= weight, p.dy *= weight;
  add_to(s, ECO_SEEN_CROWDING_X, close, p.dx);
  add_to(s, ECO_SEEN_CROWDING_Y, close, p.dy);
}

WIDE_INLINE void add_focus(sums *s, const eyes *e, pair p, wide weight, const candidates *c,
                           int row) {
  wide_mask level = p.seen & wide_equal(weight, s->of[ECO_SEEN_FOCUS_WEIGHT]);
  wide_mask better = wide_less_where(p.seen, s->of[ECO_SEEN_FOCUS_WEIGHT], weight) |
                     wide_less_where(level, p.squared, s->focus_squared);
  wide_mask tied = level & wide_equal(p.squared, s->focus_squared);
  wide_int tag = wide_int_of(c->tag[row]);
  if (wide_any(tied)) better |= wide_less_where(tied, lot(e, tag), lot(e, s->focus_tag));
  s->of[ECO_SEEN_FOCUS_WEIGHT] = wide_pick(better, weight, s->of[ECO_SEEN_FOCUS_WEIGHT]);
  s->focus_squared = wide_pick(better, p.squared, s->focus_squared);
  set_in(s, ECO_SEEN_FOCUS_X, better, p.dx);
  set_in(s, ECO_SEEN_FOCUS_Y, better, p.dy);
  set_in(s, ECO_SEEN_FOCUS_SPECIES, better, wide_of((float)c->species));
  set_in(s, ECO_SEEN_FOCUS_ROW, better, (wide)wide_int_of(row));
  s->focus_tag = wide_pick_int(better, tag, s->focus_tag);
}

/* `weight` is 1 unless DO_WEIGHT is set. A negative one ranks the focus, and adds nothing. */
WIDE_INLINE void add(sums *s, const eyes *e, pair p, wide weight, const candidates *c, int row,
                     unsigned work) {
  if (work & DO_FOCUS) add_focus(s, e, p, weight, c, row);
  s->of[ECO_SEEN_COUNT] = (wide)wide_count_where(p.seen, (wide_int)s->of[ECO_SEEN_COUNT]);
  wide dx = p.dx, dy = p.dy, vx = wide_of(c->vx[row]), vy = wide_of(c->vy[row]);
  if (work & DO_WEIGHT) {
    add_to(s, ECO_SEEN_SIGNED_WEIGHT, p.seen, weight);
    weight = wide_max(weight, wide_of(0));
    add_to(s, ECO_SEEN_WEIGHT, p.seen, weight);
    dx *= weight, dy *= weight, vx *= weight, vy *= weight;
  }
  if (work & DO_OFFSET) {
    add_to(s, ECO_SEEN_OFFSET_X, p.seen, dx);
    add_to(s, ECO_SEEN_OFFSET_Y, p.seen, dy);
  }
  if (work & DO_VELOCITY) {
    add_to(s, ECO_SEEN_VELOCITY_X, p.seen, vx);
    add_to(s, ECO_SEEN_VELOCITY_Y, p.seen, vy);
  }
  if (work & DO_CROWDING) add_crowding(s, e, p, weight, c->tag[row], work);
}

#endif
