/* The search for a layout. */
#include "modules/pest_control/host/siting.h"

#include "analysis/intervals.h"
#include "host/files.h"
#include "modules/pest_control/indoors.h"
#include "modules/pest_control/layouts.h"

/* One seed: its world as the devices are due, and the latest run on from there. */
typedef struct {
  eco_bytes snapshot;
  uint32_t *traffic; /* in the burn-in, or since; NULL for a seed that judges */
  double score, days, *used;
  eco_error error;
} plot;

typedef struct {
  eco_siting *s;
  plot *plots;
  int first;                  /* of the plots in use */
  const eco_position *points; /* or NULL, for no devices */
  uint32_t *missed;           /* the traffic of those that the best layout leaves alive */
} trial;

static const eco_device_kind *kind_of(const eco_siting *s) {
  return &eco_device_plan_of(&s->model->plan)->kinds.items[s->kind];
}

/* Moves the counts from the world to the plot. */
static void take_traffic(plot *p, eco_state *state) {
  const eco_traces *traces = p->traffic ? eco_traces_of(state, &p->error) : NULL;
  for (int cell = 0; traces && cell < state->plan->layout->building->cells; cell++)
    p->traffic[cell] = traces->traffic[cell], traces->traffic[cell] = 0;
}

static void add_traffic(const trial *t, uint32_t *total) {
  for (int cell = 0; cell < t->s->model->plan.layout->building->cells; cell++) {
    double sum = 0;
    for (int i = 0; i < t->s->search_seeds; i++) sum += t->plots[i].traffic[cell];
    total[cell] = (uint32_t)fmin(sum, UINT32_MAX);
  }
}

static void burn_in(void *data, int index, int worker) {
  (void)worker;
  const trial *t = data;
  plot *p = &t->plots[index];
  eco_world_options options = t->s->options;
  options.seed += (uint64_t)index;
  eco_world *world = eco_world_create(t->s->model, &options, &p->error);
  if (!world) return;
  eco_state *state = &world->state;
  double from = eco_shared_value(state, kind_of(t->s)->from);
  p->days = (eco_world_about(world).duration - from) / 86400;
  if (from <= 0 || p->days <= 0)
    eco_reject(&p->error, ECO_NOWHERE,
               "`%s` needs a `from` after 0 and before the world's `duration`, so that there is "
               "traffic to go by and time to judge",
               kind_of(t->s)->name);
  while (!eco_failed(&p->error) && eco_clock_time(&state->clock, eco_world_next_tick(world)) < from)
    eco_world_step(world, &p->error);
  if (!eco_failed(&p->error) && eco_world_save(world, eco_bytes_add, &p->snapshot, &p->error))
    take_traffic(p, state);
  eco_world_destroy(world);
}

static double count_indoors(const eco_state *state) {
  double count = 0;
  for (int i = 0; i < state->plan->species_count; i++)
    if (state->plan->species[i].motion == &eco_indoors_motion) count += state->populations[i].count;
  return count;
}

static void run_on(void *data, int index, int worker) {
  (void)worker;
  const trial *t = data;
  const eco_siting *s = t->s;
  plot *p = &t->plots[t->first + index];
  eco_world *world =
      eco_world_restore(s->model, p->snapshot.data, p->snapshot.size, NULL, &p->error);
  if (!world) return;
  const eco_devices *devices = eco_held(eco_device_plan_of(&s->model->plan)->pool, &world->state);
  int before = devices->count, count = t->points ? s->count : 0;
  int64_t steps = 0;
  double sum = 0, until = eco_world_about(world).duration;
  take_traffic(p, &world->state);
  bool going = eco_devices_put(&world->state, s->kind, t->points, count, &p->error);
  for (; going && !eco_world_reached(world, until); steps++)
    going = eco_world_step(world, &p->error), sum += count_indoors(&world->state);
  p->score = sum / (double)steps;
  take_traffic(p, &world->state);
  for (int i = 0; i < count; i++) p->used[i] = devices->all[before + i].used;
  eco_world_destroy(world);
}

static bool run_all(trial *t, eco_task *task, int count, eco_error *error) {
  t->s->jobs->run(t->s->jobs->context, task, t, count);
  for (int i = t->first; i < t->first + count && !eco_failed(error); i++)
    *error = t->plots[i].error;
  return !eco_failed(error);
}

static const eco_support possible_scores = {.least = 0, .most = (double)INFINITY};

/* Leaves each device's mean use in `used`. */
static eco_estimate score(trial *t, const eco_position *points, int seeds, double *used,
                          eco_error *error) {
  eco_values scores = {0};
  t->points = points;
  memset(used, 0, (size_t)t->s->count * sizeof *used);
  if (eco_failed(error) || !run_all(t, run_on, seeds, error)) return (eco_estimate){0};
  for (const plot *p = t->plots + t->first; p < t->plots + t->first + seeds; p++) {
    eco_values_add(&scores, p->score);
    for (int i = 0; i < t->s->count; i++) used[i] += p->used[i] / seeds;
  }
  return eco_mean(&scores, possible_scores);
}

/* Copies the best layout with its busiest devices first. */
static void rank(const eco_siting *s, eco_position *ranked) {
  for (int i = 0; i < s->count; i++) {
    int place = 0;
    for (int j = 0; j < s->count; j++)
      place += s->used[j] > s->used[i] || (s->used[j] == s->used[i] && j < i);
    ranked[place] = s->points[i];
  }
}

/* Even spacing comes first, then three readings of the traffic. Each later round keeps the devices
 * that did most, and puts the rest where the survivors walk, nearer or further apart. */
static bool propose(const trial *t, int round, eco_position *points, eco_error *error) {
  const eco_siting *s = t->s;
  static const double spreads[] = {1, 0.5, 2, 0.25, 0.75};
  const eco_building *b = s->model->plan.layout->building;
  const eco_allocator *allocator = &s->region->allocator;
  if (!round) return eco_lay_along_walls(b, 0.5, points, s->count, allocator, error);
  int moved = round <= 3 ? s->count : 1 + s->count / (3 << round % 3);
  if (round > 3) rank(s, points);
  double apart =
      spreads[(round - 1) % ECO_COUNT_OF(spreads)] * b->grid.side * sqrt(1.0 * b->cells / s->count);
  return eco_lay_on_traffic(b, round > 3 ? t->missed : s->traffic, apart, points, s->count - moved,
                            s->count, allocator, error);
}

static bool search(trial *t, eco_position *points, double *used, eco_error *error) {
  eco_siting *s = t->s;
  double best = (double)INFINITY;
  for (int round = 0; round < 4 + s->rounds && propose(t, round, points, error); round++) {
    double mean = score(t, points, s->search_seeds, used, error).value;
    if (eco_failed(error)) return false;
    if (mean < best) {
      best = mean;
      add_traffic(t, t->missed);
      memcpy(s->points, points, (size_t)s->count * sizeof *points);
      memcpy(s->used, used, (size_t)s->count * sizeof *used);
    }
    if (s->progress) s->progress(round, mean, best);
  }
  return !eco_failed(error);
}

/* Numbers them so that each is the nearest to the one before, for whoever walks the round. */
static void order_for_walking(eco_siting *s) {
  eco_position at = {0, 0};
  for (int i = 0; i < s->count; i++) {
    int nearest = i;
    for (int j = i; j < s->count; j++)
      if (eco_squared_gap(s->points[j], at) < eco_squared_gap(s->points[nearest], at)) nearest = j;
    at = s->points[nearest], s->points[nearest] = s->points[i], s->points[i] = at;
  }
}

static bool judge(trial *t, eco_position *even, double *used, eco_error *error) {
  eco_siting *s = t->s;
  eco_paired pairs = {0};
  double *scores = ECO_NEW(s->region, double, s->judge_seeds, error);
  if (!scores || !propose(t, 0, even, error)) return false;
  t->first = s->search_seeds;
  order_for_walking(s);
  s->untreated = score(t, NULL, s->judge_seeds, used, error);
  s->even = score(t, even, s->judge_seeds, used, error);
  for (int i = 0; i < s->judge_seeds; i++) scores[i] = t->plots[t->first + i].score;
  s->proposed = score(t, s->points, s->judge_seeds, s->used, error);
  for (int i = 0; i < s->judge_seeds; i++)
    eco_paired_add(&pairs, t->plots[t->first + i].score, scores[i]);
  s->difference = eco_mean_difference(&pairs, possible_scores);
  return !eco_failed(error);
}

/* Any layout of its own would be added to the one on trial. */
static bool check_unplaced(const eco_siting *s, eco_error *error) {
  eco_world *world = eco_world_create(s->model, &s->options, error);
  const eco_device_kind *kind = kind_of(s);
  for (int i = 0; world && i < kind->layouts.count && !eco_failed(error); i++)
    if (eco_shared_value(&world->state, kind->layouts.items[i].when) != 0)
      eco_reject(error, ECO_NOWHERE,
                 "the scenario already lays out `%s`; switch that layout off, or take it out",
                 kind->name);
  eco_world_destroy(world);
  return !eco_failed(error);
}

bool eco_siting_find(eco_siting *s, eco_error *error) {
  int seeds = s->search_seeds + s->judge_seeds, cells = s->model->plan.layout->building->cells;
  trial t = {s, .plots = ECO_NEW(s->region, plot, seeds, error)};
  eco_position *points = ECO_NEW(s->region, eco_position, s->count, error);
  double *used = ECO_NEW(s->region, double, s->count, error);
  s->points = ECO_NEW(s->region, eco_position, s->count, error);
  s->used = ECO_NEW(s->region, double, s->count, error);
  t.missed = ECO_NEW(s->region, uint32_t, cells, error);
  s->traffic = ECO_NEW(s->region, uint32_t, cells, error);
  for (int i = 0; t.plots && i < seeds; i++) {
    t.plots[i].used = ECO_NEW(s->region, double, s->count, error);
    if (i < s->search_seeds) t.plots[i].traffic = ECO_NEW(s->region, uint32_t, cells, error);
  }
  if (!t.plots || eco_failed(error) || !check_unplaced(s, error)) return false;
  if (run_all(&t, burn_in, seeds, error)) {
    s->days = t.plots[0].days;
    add_traffic(&t, s->traffic);
    if (search(&t, points, used, error)) judge(&t, points, used, error);
  }
  for (int i = 0; i < seeds; i++) eco_bytes_free(&t.plots[i].snapshot);
  return !eco_failed(error);
}

const char *eco_siting_verdict(const eco_siting *siting) {
  return siting->difference.low == 0 && siting->difference.high == 0
             ? "Nothing that was tried did better than even spacing along the walls."
         : siting->difference.high < 0 ? "The proposal is clearly better than even spacing."
         : siting->difference.low > 0  ? "The proposal is clearly worse than even spacing; use "
                                         "that, or search with more seeds."
                                       : "The proposal is not clearly different from even spacing.";
}
