/* The sight kernel. It takes a block of observers that lie near each other, and shows it every
 * candidate in the block's window, in sorted order.
 *
 * A wider block only meets more candidates that each lane ignores. Every lane therefore adds the
 * same neighbours in the same order at any width, as a search of all agents would. */
#include "parts/sense/alone_wide.h"

enum {
  WASTED_CANDIDATES = 48, /* for each lane, beyond which a long thin block is better halved */
  WORTH_ALONE = 32, /* candidates of one observer, beyond which it may be better taken alone */
  WORTH_PICKING = 8 /* the same, where that spares all but its best a place in the queue */
};

/* ---- Going through a window ---- */

WIDE_INLINE void scan_as(block *b, candidates c, const eco_window *window, unsigned work) {
  const eco_index *index = b->state->populations[c.species].index;
  const eyes e = b->eyes;
  sums s = b->sums;
  eco_run run;
  ECO_EACH_RUN(index, c.x, *window, run, along, across) {
    wide x = e.x + along->shift, y = e.y + across->shift;
    for (int row = run.begin; row < run.end; row++) {
      pair p = view(&e, x, y, &c, row, work);
      if (work & DO_QUEUE)
        enqueue(b, &c, p, row);
      else
        add(&s, &e, p, wide_of(1), &c, row, work);
    }
  }
  if (!(work & DO_QUEUE)) copy_sums(&b->sums, &s, work);
}

/* Each is a function of its own, so that its sums stay in registers. */
#define SCANNER(name, work)                                                                        \
  static __attribute__((noinline)) void name(block *b, const candidates *c,                        \
                                             const eco_window *window) {                           \
    if (window->folded)                                                                            \
      scan_as(b, *c, window, (work) | DO_FOLD);                                                    \
    else                                                                                           \
      scan_as(b, *c, window, work);                                                                \
  }

enum { DO_MEANS = DO_OFFSET | DO_VELOCITY };

SCANNER(scan_means, DO_MEANS)
SCANNER(scan_crowding, DO_MEANS | DO_CROWDING)
SCANNER(scan_falloff, DO_MEANS | DO_CROWDING | DO_FALLOFF)
SCANNER(scan_anything, b->work & ~(unsigned)(DO_QUEUE | DO_WEIGHT | DO_FOLD))
SCANNER(scan_to_queue, (b->work & (DO_NARROW | DO_FINE)) | DO_QUEUE)

/* For a sight that wants only its nearest and its count, as most acts do. */
WIDE_INLINE void scan_nearest_as(block *b, candidates c, const eco_window *window, unsigned work) {
  const eco_index *index = b->state->populations[c.species].index;
  const eyes *e = &b->eyes;
  sums *s = &b->sums;
  wide_mask has_one = wide_at_most(wide_of(0), s->of[ECO_SEEN_FOCUS_SPECIES]),
            found = wide_first_lanes(0);
  wide least = wide_pick(has_one, s->focus_squared, wide_of(INFINITY)),
       dx = s->of[ECO_SEEN_FOCUS_X], dy = s->of[ECO_SEEN_FOCUS_Y];
  wide_int tag = s->focus_tag, rows = (wide_int)s->of[ECO_SEEN_FOCUS_ROW],
           count = (wide_int)s->of[ECO_SEEN_COUNT];
  eco_run run;
  ECO_EACH_RUN(index, c.x, *window, run, along, across) {
    wide x = e->x + along->shift, y = e->y + across->shift;
    for (int row = run.begin; row < run.end; row++) {
      pair p = view(e, x, y, &c, row, work);
      wide_int other = wide_int_of(c.tag[row]);
      wide_mask better = wide_less_where(p.seen, p.squared, least),
                tied = p.seen & wide_equal(p.squared, least);
      if (wide_any(tied)) better |= wide_less_where(tied, lot(e, other), lot(e, tag));
      least = wide_pick(better, p.squared, least);
      dx = wide_pick(better, p.dx, dx), dy = wide_pick(better, p.dy, dy);
      tag = wide_pick_int(better, other, tag), rows = wide_pick_int(better, wide_int_of(row), rows);
      count = wide_count_where(p.seen, count);
      found |= better;
    }
  }
  s->focus_squared = least, s->focus_tag = tag;
  s->of[ECO_SEEN_FOCUS_X] = dx, s->of[ECO_SEEN_FOCUS_Y] = dy;
  s->of[ECO_SEEN_FOCUS_ROW] = (wide)rows, s->of[ECO_SEEN_COUNT] = (wide)count;
  set_in(s, ECO_SEEN_FOCUS_SPECIES, found, wide_of((float)c.species));
  set_in(s, ECO_SEEN_FOCUS_WEIGHT, found, wide_of(1));
}

static void scan_nearest(block *b, const candidates *c, const eco_window *window) {
  unsigned work = b->work & (DO_NARROW | DO_FINE);
  if (window->folded)
    scan_nearest_as(b, *c, window, work | DO_FOLD);
  else
    scan_nearest_as(b, *c, window, work);
}

/* The commonest sights get a loop with no tests in it. A sum too many costs less than a test. */
static scanner *scanner_for(unsigned work) {
  if (work & DO_QUEUE) return scan_to_queue;
  if (work & DO_FOCUS && !(work & (DO_MEANS | DO_CROWDING))) return scan_nearest;
  if (work & ~(unsigned)(DO_MEANS | DO_CROWDING | DO_FALLOFF)) return scan_anything;
  return work & DO_FALLOFF ? scan_falloff : work & DO_CROWDING ? scan_crowding : scan_means;
}

static const eco_window *window_on(block *b, int species) {
  if (b->window_of != species)
    eco_index_window(b->state->populations[species].index, b->state->space, b->bounds, b->range,
                     &b->window);
  b->window_of = species;
  return &b->window;
}

WIDE_INLINE const float *remainders(const block *b, int species, int column) {
  if (!(b->work & DO_FINE)) return NULL;
  int number = b->state->plan->species[species].columns.items[column].remainder;
  return number ? b->state->populations[species].columns[number] : NULL;
}

static void scan(block *b, int species) {
  const eco_population *population = &b->state->populations[species];
  float *const *columns = population->columns;
  candidates c = {columns[ECO_X],
                  columns[ECO_Y],
                  columns[ECO_VX],
                  columns[ECO_VY],
                  remainders(b, species, ECO_X),
                  remainders(b, species, ECO_Y),
                  (const int32_t *)columns[ECO_TAG],
                  species,
                  b->sight->unless ? columns[b->sight->unless[species]] : NULL};
  (b->alone ? scan_alone : b->scanner)(b, &c, window_on(b, species));
  empty_queue(b, &c);
}

static void run_pass(block *b, pass kind) {
  b->pass = kind;
  for (int i = 0; kind != SUM && i <= b->nearest; i++) b->ranked[i] = wide_of(INFINITY);
  for (int i = 0; i < b->sight->seen.count; i++) scan(b, b->sight->seen.items[i]);
}

static void look_as_far_as(block *b, wide ranges) {
  b->ranges = ranges;
  b->range = wide_most(ranges);
  b->window_of = -1;
  b->eyes.range_squared = wide_pick(wide_less(ranges, wide_of(0)), wide_of(-1),
                                    wide_min(ranges * ranges, wide_of(1e37F)));
}

/* Doubles the range of each lane that has yet to find enough, if it may look further. */
static bool look_further(block *b, wide_mask wanting) {
  wanting = wide_less_where(wanting, b->ranges, b->full_ranges);
  if (!wide_any(wanting)) return false;
  look_as_far_as(b, wide_pick(wanting, wide_min(b->ranges + b->ranges, b->full_ranges), b->ranges));
  return true;
}

static void look_round(block *b) {
  clear_sums(&b->sums);
  if (b->range < 0) return;
  b->farthest = wide_of(INFINITY);
  b->tied = false;
  if (b->nearest) {
    do run_pass(b, RANK_DISTANCES);
    while (look_further(b, wide_equal(b->ranked[b->nearest - 1], wide_of(INFINITY))));
    b->farthest = b->ranked[b->nearest - 1];
    look_as_far_as(b, wide_min(b->ranges, wide_sqrt(b->farthest) * 1.0001F + 1e-15F));

    b->tied = wide_any(wide_less_where(wide_equal(b->farthest, b->ranked[b->nearest]), b->farthest,
                                       wide_of(INFINITY)));
  }
  if (b->tied) {
    run_pass(b, RANK_TIES);
    b->last_lot = b->ranked[b->nearest - 1];
  }
  run_pass(b, SUM);
  while (!b->nearest && look_further(b, wide_int_less((wide_int)b->sums.of[ECO_SEEN_COUNT],
                                                      wide_int_of(b->enough)))) {
    clear_sums(&b->sums);
    run_pass(b, SUM);
  }
  b->sums.of[ECO_SEEN_COUNT] = wide_from_int((wide_int)b->sums.of[ECO_SEEN_COUNT]);
}

/* ---- Blocks ---- */

static void bound_lanes(block *b, int lanes) {
  wide_mask live = wide_first_lanes(lanes);
  wide x = wide_pick(live, b->eyes.x, wide_of(b->eyes.x[0]));
  wide y = wide_pick(live, b->eyes.y, wide_of(b->eyes.y[0]));
  b->full_ranges = wide_pick(live, argument(b, ECO_SIGHT_RANGE), wide_of(-1));
  b->bounds = lanes == 1 ? (eco_bounds){x[0], x[0], y[0], y[0]}
                         : (eco_bounds){wide_least(x), wide_most(x), wide_least(y), wide_most(y)};
  look_as_far_as(b, wide_pick(wide_less(wide_of(2 * b->first_range), b->full_ranges),
                              wide_of(b->first_range), b->full_ranges));
}

/* Whether the block would be shown more than `most` of other species. */
static bool is_shown_over(block *b, int most) {
  for (int i = 0; i < b->sight->seen.count && most >= 0; i++) {
    if (b->sight->seen.items[i] == b->sight->observer) continue;
    const eco_population *population = &b->state->populations[b->sight->seen.items[i]];
    const eco_window *window = window_on(b, b->sight->seen.items[i]);
    if (b->sight->seen.count == 1 && eco_index_in_rows(population->index, window) <= most)
      return false;
    eco_run run;
    ECO_EACH_RUN(population->index, population->columns[ECO_X], *window, run, along, across)
    most -= run.end - run.begin;
  }
  return most < 0;
}

/* A few observers far apart would each be shown everyone who stands between them. */
static bool too_long(block *b, int lanes) {
  return b->range >= 0 && b->bounds.east - b->bounds.west > 4 * b->range &&
         is_shown_over(b, WASTED_CANDIDATES * lanes);
}

/* So it is where a candidate would be within range of hardly more than one lane. */
static bool better_alone(block *b, int lanes) {
  if (LANES < 4 || b->range <= 0 || !(b->work & DO_QUEUE || b->only_focus)) return false;
  float across = 1 + (b->bounds.east - b->bounds.west) / (2 * b->range),
        up = 1 + (b->bounds.north - b->bounds.south) / (2 * b->range);
  float worth = b->only_focus && b->work & DO_QUEUE && !b->nearest ? WORTH_PICKING : WORTH_ALONE;
  return (float)lanes < 2.5F * across * up && is_shown_over(b, (int)(worth * across * up));
}

/* Takes up to LANES observers from one row of cells, and returns how many. */
static int open_eyes(block *b) {
  const eco_population *own = &b->state->populations[b->sight->observer];
  int row = b->frame->first + b->offset, lanes = b->frame->count - b->offset;
  if (row >= b->row_end) b->row_end = eco_index_row_end(own->index, own->columns[ECO_Y][row]);
  int in_row = b->row_end - row;
  lanes = in_row < 1 ? 1 : lanes < in_row ? lanes : in_row; /* the newborn are in no row yet */
  lanes = lanes < LANES ? lanes : LANES;

  eyes *e = &b->eyes;
  e->x = wide_load(own->columns[ECO_X] + row);
  e->y = wide_load(own->columns[ECO_Y] + row);
  if (remainders(b, b->sight->observer, ECO_X)) {
    e->remainder_x = wide_load(remainders(b, b->sight->observer, ECO_X) + row);
    e->remainder_y = wide_load(remainders(b, b->sight->observer, ECO_Y) + row);
  }
  e->tag = wide_load_int(own->columns[ECO_TAG] + row);
  e->unseen_tag = b->sight->with_self ? wide_int_of(-1) : e->tag;
  wide inner = argument(b, ECO_SIGHT_INNER), close = argument(b, ECO_SIGHT_TOO_CLOSE);
  e->inner_squared = inner * inner;
  e->close_squared = close * close;
  e->cone = argument(b, ECO_SIGHT_CONE);
  e->facing_x = argument(b, ECO_SIGHT_FACING_X);
  e->facing_y = argument(b, ECO_SIGHT_FACING_Y);
  if (!b->alone) {
    bound_lanes(b, lanes);
    if (better_alone(b, lanes)) b->alone = lanes;
  }
  if (b->alone) bound_lanes(b, lanes = 1);
  while (lanes > 1 && too_long(b, lanes)) bound_lanes(b, lanes = (lanes + 1) / 2);
  return lanes;
}

/* Whether rounding a position could move it by a four-thousandth of the range. */
static bool is_far_out(const block *b) {
  const eco_index *index = b->state->populations[b->sight->observer].index;
  const float bounds[] = {-index->x.least, index->x.most, -index->y.least, index->y.most};
  float near = 4096 * (float)eco_shared_value(b->state, b->sight->usual_range);
  return bounds[0] > near || bounds[1] > near || bounds[2] > near || bounds[3] > near;
}

static unsigned work_for(const block *b, float *const *outputs) {
  const eco_sight *sight = b->sight;
  unsigned work = 0;
  if (outputs[ECO_SEEN_OFFSET_X] || outputs[ECO_SEEN_OFFSET_Y]) work |= DO_OFFSET;
  if (outputs[ECO_SEEN_VELOCITY_X] || outputs[ECO_SEEN_VELOCITY_Y]) work |= DO_VELOCITY;
  if (outputs[ECO_SEEN_CROWDING_X] || outputs[ECO_SEEN_CROWDING_Y])
    work |= DO_CROWDING | (sight->crowding == ECO_CROWDING_OFFSET ? 0 : DO_FALLOFF);
  for (int i = ECO_SEEN_FOCUS_X; i <= ECO_SEEN_FOCUS_ROW; i++)
    if (outputs[i]) work |= DO_FOCUS;
  if (sight->narrowed) work |= DO_NARROW;
  if (is_far_out(b)) work |= DO_FINE;
  if (sight->weighted) work |= DO_WEIGHT;
  if (sight->weighted || sight->filtered || sight->blocked || sight->unless || b->nearest)
    work |= DO_QUEUE;
  return work;
}

/* A sight that keeps only its nearest few, or is asked only for its nearest one and whether there
 * are a few, looks first about as far as those should be. */
static float first_range_for(const block *b) {
  enum { SUMS = DO_MEANS | DO_CROWDING | DO_WEIGHT };
  if (!b->nearest && (b->work & SUMS || b->enough > ECO_MAX_NEAREST)) return INFINITY;
  float spacing = INFINITY;
  for (int i = 0; i < b->sight->seen.count; i++) {
    const eco_index *index = b->state->populations[b->sight->seen.items[i]].index;
    if (index->count > WASTED_CANDIDATES && index->spacing > 0 && index->spacing < spacing)
      spacing = index->spacing;
  }
  return spacing * (0.7F * sqrtf((float)(b->nearest ? b->nearest + 1 : b->enough)) + 0.7F);
}

/* Lanes past the block's end write rubbish, which the next block overwrites. */
static void write_readings(const block *b, float *const *outputs) {
  for (int i = 0; i < ECO_SEEN_READINGS; i++)
    if (outputs[i]) wide_store(outputs[i] + b->offset, b->sums.of[i]);
}

static bool blame(const block *b) {
  int lane = 0;
  while (!wide_holds_in(b->bad_where | b->bad_weight, lane)) lane++;
  int guard = wide_holds_in(b->bad_where, lane) ? b->sight->where_guard : b->sight->weight_guard;
  return eco_frame_fault(b->frame, guard, b->offset + lane);
}

bool ECO_WIDE(eco_look)(const eco_sight *sight, eco_frame *frame, const eco_span *args,
                        float *const *outputs) {
  block b; /* too large to clear for every batch */
  b.sight = sight, b.state = frame->world, b.frame = frame, b.args = args;
  b.nearest = (int)(args[ECO_SIGHT_NEAREST].at[0] + 0.5F);
  b.work = work_for(&b, outputs);
  b.scanner = scanner_for(b.work);
  b.enough = frame->enough < 1                  ? 1
             : frame->enough <= ECO_MAX_NEAREST ? (int)frame->enough
                                                : INT32_MAX;
  b.first_range = first_range_for(&b);
  b.row_end = b.alone = 0;
  b.queue.length = 0, b.queue.across = false;
  b.only_focus = !(b.work & (DO_MEANS | DO_CROWDING)) && !outputs[ECO_SEEN_WEIGHT] &&
                 !outputs[ECO_SEEN_SIGNED_WEIGHT];
  b.bad_where = b.bad_weight = wide_first_lanes(0);
  b.eyes = (eyes){.key = eco_combine(frame->moment, sight->stream),
                  .width = b.state->space.width,
                  .height = b.state->space.height,
                  .crowding = sight->crowding};
  for (b.offset = 0; b.offset < frame->count;) {
    int lanes = open_eyes(&b);
    look_round(&b);
    if (wide_any(b.bad_where | b.bad_weight)) return blame(&b);
    write_readings(&b, outputs);
    b.offset += lanes, b.alone -= b.alone > 0;
  }
  return true;
}
