/* An observer that shares few candidates with any other would leave most lanes idle. So it is shown
 * a vector of candidates at a time, and only those that count join the block's queue, in order. */
#ifndef ECO_PARTS_SENSE_ALONE_WIDE_H
#define ECO_PARTS_SENSE_ALONE_WIDE_H

#include "parts/sense/queue_wide.h"

WIDE_INLINE eyes first_in_every_lane(eyes e) {
  wide *fields[] = {&e.x,        &e.y,    &e.remainder_x,   &e.remainder_y,  &e.facing_x,
                    &e.facing_y, &e.cone, &e.range_squared, &e.inner_squared};
#pragma GCC unroll 16
  for (int i = 0; i < ECO_COUNT_OF(fields); i++) *fields[i] = wide_of((*fields[i])[0]);
  e.tag = wide_int_of(e.tag[0]), e.unseen_tag = wide_int_of(e.unseen_tag[0]);
  return e;
}

/* Moves the pairs in `lanes` of a vector of the strip to the block's queue. */
WIDE_INLINE void pass_on(block *b, const queue *strip, int i, unsigned lanes, const candidates *c) {
  queue *q = &b->queue;
  for (; lanes; lanes &= lanes - 1) {
    int at = i * LANES + __builtin_ctz(lanes);
    q->dx[q->length] = wide_of(((const float *)strip->dx)[at]);
    q->dy[q->length] = wide_of(((const float *)strip->dy)[at]);
    q->squared[q->length] = wide_pick(
        wide_first_lanes(1), wide_of(((const float *)strip->squared)[at]), wide_of(INFINITY));
    if (b->work & DO_WEIGHT && b->pass == SUM)
      q->weight[q->length] = wide_of(((const float *)strip->weight)[at]);
    q->rows[q->length++] = strip->rows[at];
    if (q->length == QUEUE_LENGTH) settle_queue(b, c);
  }
}

/* What a pair must at least have to become the focus. */
WIDE_INLINE float merit_of_focus(const block *b) {
  if (b->sums.of[ECO_SEEN_FOCUS_SPECIES][0] < 0) return -INFINITY;
  return b->work & DO_WEIGHT ? b->sums.of[ECO_SEEN_FOCUS_WEIGHT][0] : -b->sums.focus_squared[0];
}

/* Passes on the best first, and stops once the rest cannot matter. So cover is looked for along few
 * lines of sight. Where the best keep turning out to be hidden, it passes on all the rest. */
static void pass_on_best(block *b, queue *strip, const candidates *c) {
  enum { TRIES = 4 };
  const wide none = wide_of(INFINITY);
  WIDE_ALIGNED wide merits[QUEUE_LENGTH];
  wide best = -none;
  int left = 0;
  for (int i = 0; i < strip->length; i++) {
    wide merit = b->work & DO_WEIGHT ? strip->weight[i] : -strip->squared[i];
    wide_mask seen = wide_less(strip->squared[i], none);
    merit = wide_pick(wide_not_finite(merit), none, merit); /* it goes first, to be blamed */
    best = wide_max(best, merits[i] = wide_pick(seen, merit, -none));
    left += wide_how_many(seen);
  }
  wide_int *count = (wide_int *)&b->sums.of[ECO_SEEN_COUNT];
  for (int tries = b->sight->blocked && b->enough > TRIES ? 0 : TRIES; left; tries--) {
    float bar = wide_most(best);
    if (bar < merit_of_focus(b) && (!b->sight->blocked || (*count)[0] >= b->enough)) break;
    best = -none;
    for (int i = 0; i < strip->length; i++) {
      wide_mask taken = tries ? wide_equal(merits[i], wide_of(bar)) : wide_less(-none, merits[i]);
      best = wide_max(best, merits[i] = wide_pick(taken, -none, merits[i]));
      left -= wide_how_many(taken);
      pass_on(b, strip, i, wide_lanes_of(taken), c);
    }
    if (b->queue.length) settle_queue(b, c);
  }
  *count += wide_pick_int(wide_first_lanes(1), wide_int_of(left), wide_int_of(0));
}

/* `strip` has room for a vector after its `count` pairs. */
static void empty_strip(block *b, const eyes *e, queue *strip, int count, const candidates *c) {
  if (!count) return;
  strip->length = (count + LANES - 1) / LANES;
  wide_store((float *)strip->dx + count, wide_of(1)),
      wide_store((float *)strip->dy + count, wide_of(1));
  wide_store((float *)strip->squared + count, wide_of(INFINITY));
  wide_store(strip->rows + count, (wide)wide_int_of(strip->rows[0]));
  if (needs_formulas(b) && wide_any(run_formulas(b, e, strip, c)))
    b->bad_where = wide_first_lanes(1);
  if (b->only_focus && !b->nearest) {
    pass_on_best(b, strip, c);
    return;
  }
  for (int i = 0; i < strip->length; i++)
    pass_on(b, strip, i, wide_lanes_of(wide_less(strip->squared[i], wide_of(INFINITY))), c);
  if (b->queue.length) settle_queue(b, c);
}

static void scan_alone(block *b, const candidates *c, const eco_window *window) {
  const eco_index *index = b->state->populations[c->species].index;
  const eyes e = first_in_every_lane(b->eyes);
  unsigned work = (b->work & (DO_NARROW | DO_FINE)) | (window->folded ? DO_FOLD : 0);
  queue strip; /* too large to clear */
  strip.across = true;
  int count = 0;
  eco_run run;
  ECO_EACH_RUN(index, c->x, *window, run, along, across) {
    for (int row = run.begin; row < run.end; row += LANES) {
      others o = {wide_load(c->x + row), wide_load(c->y + row), .tag = wide_load_int(c->tag + row)};
      if (c->remainder_x)
        o.remainder_x = wide_load(c->remainder_x + row),
        o.remainder_y = wide_load(c->remainder_y + row);
      pair p = view_others(&e, e.x + along->shift, e.y + across->shift, o, work);
      p.seen &= wide_first_lanes(run.end - row);
      if (c->unless) p.seen &= wide_equal(wide_load(c->unless + row), wide_of(0));
      if (LANES < 16 && !wide_any(p.seen)) continue; /* the widest pack sooner than they guess */
      wide_pack((float *)strip.dx + count, p.seen, p.dx),
          wide_pack((float *)strip.dy + count, p.seen, p.dy);
      wide_pack((float *)strip.squared + count, p.seen, p.squared);
      count += wide_pack(strip.rows + count, p.seen, (wide)(wide_lane_numbers() + row));
      if (count > ECO_BATCH - 2 * LANES) empty_strip(b, &e, &strip, count, c), count = 0;
    }
  }
  empty_strip(b, &e, &strip, count, c);
}

#endif
