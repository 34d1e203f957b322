/* A block of observers, and its queue of pairs: their formulas, cover, and the nearest few. */
#ifndef ECO_PARTS_SENSE_QUEUE_WIDE_H
#define ECO_PARTS_SENSE_QUEUE_WIDE_H

#include "parts/sense/cover_wide.h"
#include "parts/sense/view_wide.h"
#include "space/obstacles.h"
#include "space/terrain.h"

enum { QUEUE_LENGTH = ECO_BATCH / LANES, WASTED_OBSTACLES = 16 };

typedef enum { RANK_DISTANCES, RANK_TIES, SUM } pass;

/* Pairs that wait for their formulas. A full queue is one batch of the evaluator. */
typedef struct {
  WIDE_ALIGNED wide dx[QUEUE_LENGTH], dy[QUEUE_LENGTH];
  wide squared[QUEUE_LENGTH]; /* infinite where unseen */
  wide where[QUEUE_LENGTH], weight[QUEUE_LENGTH];
  int32_t rows[ECO_BATCH];
  int length;
  bool across; /* each lane is another candidate of one observer, and has a row of its own */
} queue;

typedef struct block block;
typedef void scanner(block *b, const candidates *c, const eco_window *window);

struct block { /* NOLINT(clang-analyzer-optin.performance.Padding): one to a thread */
  eyes eyes;
  sums sums;
  queue queue;
  wide ranked[ECO_MAX_NEAREST + 1]; /* the least so far, in order: one more than is kept */
  wide farthest, last_lot;          /* of those kept */
  wide_mask bad_where, bad_weight;

  const eco_sight *sight;
  const eco_state *state;
  eco_frame *frame;
  const eco_span *args;
  int offset, nearest; /* the block's place in the batch; how many to keep, or 0 */
  int row_end;         /* the first observer after its row of cells */
  unsigned work;
  scanner *scanner;
  pass pass;
  bool tied;
  int alone;       /* how many observers from here on are each a block of their own */
  bool only_focus; /* and the count: no sum is asked for */
  eco_bounds bounds;
  float range;
  wide ranges, full_ranges; /* how far each lane looks for now, and how far it may */
  float first_range;        /* for a sight that needs only its nearest; or infinity */
  int enough;               /* how many it must then count, before it may stop looking further */
  eco_window window;
  int window_of; /* the species, or -1 */
};

WIDE_INLINE wide argument(const block *b, int number) {
  return wide_load(b->args[number].at + (b->offset & b->args[number].mask));
}

/* The rows of the candidates in the `i`th vector of a queue. */
WIDE_INLINE wide from_rows(const queue *q, const float *column, int i) {
  if (!q->across) return wide_of(column[q->rows[i]]);
  return wide_gather(column, wide_load_int(q->rows + (size_t)i * LANES));
}

WIDE_INLINE wide_int tags_in(const queue *q, const candidates *c, int i) {
  wide_int tags;
  for (int lane = 0; lane < LANES; lane++)
    tags[lane] = c->tag[q->rows[q->across ? i * LANES + lane : i]];
  return tags;
}

static void fill_input(const block *b, const queue *q, const candidates *c, int pair_column,
                       float *input) {
  const float *column = NULL;
  if (pair_column >= ECO_PAIR_FIRST_SHARED) {
    const int *numbers = b->sight->shared.items[pair_column - ECO_PAIR_FIRST_SHARED].numbers;
    column = b->state->populations[c->species].columns[numbers[c->species]];
  }
  for (int i = 0; i < q->length; i++)
    wide_store(input + (size_t)i * LANES,
               column ? from_rows(q, column, i) : wide_of((float)c->species));
}

/* Returns the lanes in which `where` was no number. */
static wide_mask run_formulas(const block *b, const eyes *e, queue *q, const candidates *c) {
  const eco_program *program = &b->sight->pairs;
  float *columns[ECO_MAX_COLUMNS + ECO_PAIR_FIRST_SHARED + ECO_MAX_PROBE_ARGS],
      *spare = b->frame->spare;
  float *ready[] = {[ECO_PAIR_X] = (float *)q->dx,
                    [ECO_PAIR_Y] = (float *)q->dy,
                    [ECO_PAIR_SQUARED] = (float *)q->squared};
  for (int i = 0, own = ECO_SIGHT_FIXED_ARGS; i < program->inputs.count;
       i++, spare += ECO_REGISTER_SIZE) {
    const eco_term *term = eco_term_of(&b->state->plan->graph, program->inputs.items[i]);
    columns[i] = spare;
    if (term->level != ECO_PAIRWISE) {
      wide value = argument(b, own++);
      if (q->across) value = wide_of(value[0]);
      for (int j = 0; j < q->length; j++) wide_store(spare + (size_t)j * LANES, value);
    } else if (term->payload < ECO_PAIR_SPECIES) {
      columns[i] = ready[term->payload];
    } else {
      fill_input(b, q, c, (int)term->payload, spare);
    }
  }
  WIDE_ALIGNED wide keys[QUEUE_LENGTH];
  for (int i = 0; b->sight->draws && i < q->length; i++) keys[i] = lot(e, tags_in(q, c, i));
  float *results[] = {(float *)q->where, (float *)q->weight};
  eco_frame frame = {.count = q->length * LANES,
                     .columns = columns,
                     .results = results,
                     .keys = (const uint32_t *)keys,
                     .splats = b->frame->splats,
                     .registers = spare,
                     .world = b->state};
  ECO_WIDE(eco_evaluate)(program, &frame);

  wide_mask bad = wide_first_lanes(0);
  for (int i = 0; b->sight->filtered && i < q->length; i++) {
    bad |= wide_less_where(wide_not_finite(q->where[i]), q->squared[i], wide_of(INFINITY));
    q->squared[i] =
        wide_pick(wide_equal(q->where[i], wide_of(0)), wide_of(INFINITY), q->squared[i]);
  }
  return bad;
}

typedef struct {
  block *block;
  int first, end; /* in its queue */
} stretch;

static void hide_behind(void *context, const eco_capsule *c) {
  const stretch *s = context;
  const eyes *e = &s->block->eyes;
  queue *q = &s->block->queue;
  if (!c->opaque) return;
  cover_end start = see_end(c->x - e->x, c->y - e->y, c->radius),
            end = see_end(c->to_x - e->x, c->to_y - e->y, c->radius);
  bool is_wall = c->x != c->to_x || c->y != c->to_y;
  /* A disc hides nothing from one whose range ends short of it, with a margin for rounding. */
  wide reach = s->block->ranges * 1.01F + (c->radius + 1e-5F * (fabsf(c->x) + fabsf(c->y)));
  if (!is_wall && !wide_any(wide_less_where(wide_at_most(wide_of(0), s->block->ranges),
                                            start.outside, reach * reach)))
    return;
  for (int i = s->first; i < s->end; i++) {
    wide_mask hidden = disc_hides(start, c->radius, q->dx[i], q->dy[i], q->squared[i]);
    if (is_wall)
      hidden |= disc_hides(end, c->radius, q->dx[i], q->dy[i], q->squared[i]) |
                line_hides(start, end, q->dx[i], q->dy[i]);
    q->squared[i] = wide_pick(hidden, wide_of(INFINITY), q->squared[i]);
  }
}

/* Looks for obstacles in the box that holds these lines of sight, or in two smaller ones. */
static void drop_hidden(block *b, int first, int end) {
  const queue *q = &b->queue;
  wide none = wide_of(INFINITY), west = none, east = -none, south = none, north = -none,
       x = b->eyes.x, y = b->eyes.y;
  for (int i = first; i < end; i++) {
    wide_mask seen = wide_less(q->squared[i], none);
    wide far_x = x + q->dx[i], far_y = y + q->dy[i];
    west = wide_pick(seen, wide_min(west, wide_min(x, far_x)), west),
    east = wide_pick(seen, wide_max(east, wide_max(x, far_x)), east);
    south = wide_pick(seen, wide_min(south, wide_min(y, far_y)), south),
    north = wide_pick(seen, wide_max(north, wide_max(y, far_y)), north);
  }
  eco_bounds box = {wide_least(west), wide_most(east), wide_least(south), wide_most(north)};
  if (box.east < box.west) return;
  if (end - first > 1 && box.east - box.west + box.north - box.south > 6 * b->range &&
      eco_obstacles_expected(b->state, box) > WASTED_OBSTACLES) {
    drop_hidden(b, first, (first + end) / 2);
    drop_hidden(b, (first + end) / 2, end);
    return;
  }
  float margin = (fabsf(box.west) + fabsf(box.east) + fabsf(box.south) + fabsf(box.north)) *
                 1e-5F; /* covers rounding */
  eco_obstacles_visit(
      b->state,
      (eco_bounds){box.west - margin, box.east + margin, box.south - margin, box.north + margin},
      hide_behind, &(stretch){b, first, end});
}

static void drop_behind_hills(block *b, const candidates *c) {
  const eco_species *all = b->state->plan->species;
  eco_relief_map relief = eco_relief_map_of(b->state);
  double own = eco_shared_value(b->state, all[b->sight->observer].eye_height),
         theirs = eco_shared_value(b->state, all[c->species].eye_height);
  queue *q = &b->queue;
  for (int i = 0; i < q->length; i++)
    for (int lane = 0; lane < LANES; lane++) {
      if (!(q->squared[i][lane] < INFINITY)) continue;
      eco_viewpoint eye = {(double)b->eyes.x[lane], (double)b->eyes.y[lane], own},
                    other = {eye.x + (double)q->dx[i][lane], eye.y + (double)q->dy[i][lane],
                             theirs};
      if (eco_hills_hide(&relief, eye, other)) q->squared[i][lane] = INFINITY;
    }
}

static void rank_queue(block *b, const candidates *c) {
  for (int i = 0; i < b->queue.length; i++) {
    wide key = b->queue.squared[i];
    if (b->pass == RANK_TIES) {
      wide rest = wide_pick(wide_less(key, b->farthest), wide_of(0), wide_of(INFINITY));
      key = wide_pick(wide_equal(key, b->farthest),
                      lot(&b->eyes, wide_int_of(c->tag[b->queue.rows[i]])), rest);
    }
    if (!wide_any(wide_less(key, b->ranked[b->nearest]))) continue;
    for (int place = 0; place <= b->nearest; place++) {
      wide held = b->ranked[place];
      b->ranked[place] = wide_min(held, key);
      key = wide_max(held, key);
    }
  }
}

static void sum_queue(block *b, const candidates *c) {
  const queue *q = &b->queue;
  sums s = b->sums;
  for (int i = 0; i < q->length; i++) {
    pair p = {q->dx[i], q->dy[i], q->squared[i], wide_less(q->squared[i], wide_of(INFINITY))};
    p.seen = wide_at_most_where(p.seen, p.squared, b->farthest);
    if (b->tied)
      p.seen &= wide_less(p.squared, b->farthest) |
                wide_at_most(lot(&b->eyes, wide_int_of(c->tag[q->rows[i]])), b->last_lot);
    wide weight = wide_of(1);
    if (b->work & DO_WEIGHT) weight = q->weight[i];
    b->bad_weight |= p.seen & wide_not_finite(weight);
    add(&s, &b->eyes, p, weight, c, q->rows[i], b->work);
  }
  b->sums = s;
}

WIDE_INLINE bool needs_formulas(const block *b) {
  return b->sight->filtered || (b->sight->weighted && b->pass == SUM);
}

/* What is left to do once the formulas have run. */
static void settle_queue(block *b, const candidates *c) {
  if (b->sight->blocked && b->state->plan->has_cover) drop_hidden(b, 0, b->queue.length);
  if (b->sight->blocked && b->state->plan->hills_hide && !b->state->plan->species[c->species].flies)
    drop_behind_hills(b, c);
  (b->pass == SUM ? sum_queue : rank_queue)(b, c);
  b->queue.length = 0;
}

static void empty_queue(block *b, const candidates *c) {
  if (!b->queue.length) return;
  if (needs_formulas(b)) b->bad_where |= run_formulas(b, &b->eyes, &b->queue, c);
  settle_queue(b, c);
}

WIDE_INLINE void enqueue(block *b, const candidates *c, pair p, int row) {
  queue *q = &b->queue;
  q->dx[q->length] = p.dx;
  q->dy[q->length] = p.dy;
  q->squared[q->length] = wide_pick(p.seen, p.squared, wide_of(INFINITY));
  q->rows[q->length] = row;
  q->length += wide_any(p.seen) & (!c->unless || c->unless[row] == 0);
  if (q->length == QUEUE_LENGTH) empty_queue(b, c);
}

#endif
