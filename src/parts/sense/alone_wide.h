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

/* Counts those that cannot be the focus, and drops them. */
static void keep_best(block *b, queue *strip) {
  wide none = wide_of(INFINITY), best = -none, keys[QUEUE_LENGTH];
  wide_int dropped = wide_int_of(0);
  for (int i = 0; i < strip->length; i++) {
    wide key = b->work & DO_WEIGHT ? strip->weight[i] : -strip->squared[i];
    key = wide_pick(wide_not_finite(key), none, key); /* it is kept, to be blamed */
    keys[i] = wide_pick(wide_less(strip->squared[i], none), key, -none);
    best = wide_max(best, keys[i]);
  }
  best = wide_of(wide_most(best));
  for (int i = 0; i < strip->length; i++) {
    wide_mask worse = wide_less_where(wide_less(keys[i], best), strip->squared[i], none);
    strip->squared[i] = wide_pick(worse, none, strip->squared[i]);
    dropped = wide_count_where(worse, dropped);
  }
  wide_int count = (wide_int)b->sums.of[ECO_SEEN_COUNT];
  for (int lane = 0; lane < LANES; lane++) count[0] += dropped[lane];
  b->sums.of[ECO_SEEN_COUNT] = (wide)count;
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
  if (b->only_focus && !b->nearest && !b->sight->blocked) keep_best(b, strip);

  queue *q = &b->queue;
  for (int i = 0; i < strip->length; i++) {
    if (!wide_any(wide_less(strip->squared[i], wide_of(INFINITY)))) continue;
    for (int lane = 0; lane < LANES; lane++) {
      if (!(strip->squared[i][lane] < INFINITY)) continue;
      q->dx[q->length] = wide_of(strip->dx[i][lane]),
      q->dy[q->length] = wide_of(strip->dy[i][lane]);
      q->squared[q->length] =
          wide_pick(wide_first_lanes(1), wide_of(strip->squared[i][lane]), wide_of(INFINITY));
      if (b->work & DO_WEIGHT && b->pass == SUM)
        q->weight[q->length] = wide_of(strip->weight[i][lane]);
      q->rows[q->length++] = strip->rows[i * LANES + lane];
      if (q->length == QUEUE_LENGTH) settle_queue(b, c);
    }
  }
  if (q->length) settle_queue(b, c);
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
      if (!wide_any(p.seen)) continue;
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
