/* A species' outlook, from the stored runs. */
#include "study/outlook.h"

#include "analysis/draw_spread.h"
#include "base/sort.h"

enum { MOST_RANKED = 10000 }; /* the runs that percentiles are taken over */

#define ROUNDING 1e-9

/* One run's counts. */
typedef struct {
  double span, ended, interval;
  int32_t last_count, counts[ECO_MAX_COUNTS];
} trajectory;

struct eco_outlook_room {
  trajectory *trajectories;
  double *values;
  int count;
  double interval; /* between the counts of the run that set the span */
  bool span_measured;
  double watched; /* the longest span that a run survived, which may go beyond its last step */
};

eco_outlook *eco_outlook_create(const eco_findings *f, eco_region *region) {
  int64_t runs = eco_study_runs(f->study) / eco_outlook_count(f->study);
  int ranked = runs < MOST_RANKED ? (int)runs : MOST_RANKED, side = f->study->viability->cells;
  eco_outlook *outlook = ECO_NEW(region, eco_outlook, 1, f->error);
  struct eco_outlook_room *room = ECO_NEW(region, struct eco_outlook_room, 1, f->error);
  if (!outlook || !room) return NULL;
  outlook->room = room;
  outlook->occupied = ECO_NEW(region, double, side *side, f->error);
  room->trajectories = ECO_NEW(region, trajectory, ranked, f->error);
  room->values = ECO_NEW(region, double, ranked, f->error);
  return outlook->occupied && room->trajectories && room->values ? outlook : NULL;
}

static void add_to_map(eco_outlook *o, const eco_viability *viability,
                       const eco_viability_record *record) {
  if (!o->runs) {
    o->width = record->width, o->height = record->height, o->band = record->band;
    o->shape = eco_viability_map_shape(viability, o->width, o->height);
    memset(o->occupied, 0, (size_t)o->shape.columns * (size_t)o->shape.rows * sizeof(double));
  }
  if (record->width != o->width || record->height != o->height) o->shape = (eco_map_shape){0};
  for (int cell = 0; cell < o->shape.columns * o->shape.rows; cell++)
    o->occupied[cell] += record->occupied[cell / 8] >> cell % 8 & 1;
}

/* Where runs count steps, the span of one that emptied is only an estimate, which gives
 * way to any that was measured. */
static void extend_span(eco_outlook *o, const eco_viability_record *record, bool estimated) {
  bool *measured = &o->room->span_measured;
  if (estimated && *measured) return;
  if (record->span >= o->span || (!estimated && !*measured))
    o->span = record->span, o->room->interval = record->interval;
  *measured = !estimated;
}

/* A run is watched beyond a stop for as long as the species lives. After that, its `counts` are 0.
 */
static double ended_at(const eco_study *study, const eco_result *result) {
  if (!study->stops) return result->time - study->burn_in;
  return study->steps >= 0 && !result->viability.last_count ? (double)INFINITY
                                                            : result->viability.span;
}

static void add_run(eco_outlook *o, const eco_study *study, const eco_result *result) {
  const eco_viability_record *record = &result->viability;
  bool estimated = study->steps >= 0 && !record->last_count,
       lasted = result->outcomes[ECO_EXTINCT] == 0;
  add_to_map(o, study->viability, record);
  extend_span(o, record, estimated);
  o->runs++;
  o->absent += isnan(result->outcomes[ECO_EXTINCT]) != 0;
  if (lasted) o->room->watched = fmax(o->room->watched, record->span);
  if (o->room->count == MOST_RANKED) return;
  trajectory *own = &o->room->trajectories[o->room->count++];
  *own = (trajectory){estimated ? (double)INFINITY : record->span, ended_at(study, result),
                      record->interval, .last_count = record->last_count};
  memcpy(own->counts, record->counts, sizeof own->counts);
}

static void add_runs(eco_outlook *o, const eco_findings *f, int64_t number) {
  eco_result result;
  for (int64_t run = number; run < eco_study_runs(f->study); run += eco_outlook_count(f->study))
    if (eco_store_get(f->store, run, &result) && !result.failed && result.viability.interval > 0)
      add_run(o, f->study, &result);
  for (int cell = 0; cell < o->shape.columns * o->shape.rows; cell++)
    o->occupied[cell] /= (double)o->runs;
}

/* Beyond its span, a run has no count. */
static double count_at(const trajectory *own, double time) {
  if (time > own->span * (1 + ROUNDING)) return (double)NAN;
  if (time >= own->ended * (1 - ROUNDING)) return own->last_count;
  double index = time / own->interval + 1e-6;
  return index >= 0 && index < ECO_MAX_COUNTS ? own->counts[(int)index] : own->last_count;
}

static void rank_at(const struct eco_outlook_room *room, double time, double *percentiles) {
  static const double shares[ECO_PERCENTILES] = {0.05, 0.25, 0.5, 0.75, 0.95};
  int count = 0;
  for (int i = 0; i < room->count; i++) {
    room->values[count] = count_at(&room->trajectories[i], time);
    count += !isnan(room->values[count]);
  }
  eco_sort_values(room->values, count);
  for (int i = 0; i < ECO_PERCENTILES; i++)
    percentiles[i] = eco_quantile(room->values, count, shares[i]);
}

static void find_bands(eco_outlook *o) {
  double span = o->span, interval = o->room->interval;
  for (bool last = false; !last; o->time_count++) {
    double time = o->time_count * interval, percentiles[ECO_PERCENTILES];
    last = o->time_count == ECO_MAX_COUNTS || time >= span * (1 - ROUNDING);
    o->times[o->time_count] = last ? span : time;
    rank_at(o->room, o->times[o->time_count], percentiles);
    for (int i = 0; i < ECO_PERCENTILES; i++) o->alive[i][o->time_count] = percentiles[i];
  }
}

static eco_estimate extinct_by(const eco_wait *waits, int64_t count, double watched, double time) {
  if (!count || time > fmax(eco_survival_horizon(waits, count), watched) * (1 + ROUNDING))
    return eco_bare_estimate((double)NAN, count);
  eco_estimate waiting = eco_share(1, (double)count);
  for (eco_survival_step step = {0};
       eco_survival_next(waits, count, &step) && step.time <= time * (1 + ROUNDING);)
    waiting = step.waiting;
  return (eco_estimate){1 - waiting.value, 1 - waiting.high, 1 - waiting.low, count};
}

static eco_estimate allowing_for_draws(const eco_findings *f, int64_t number, eco_milestone at) {
  eco_draw_spread spread = {0};
  eco_result result;
  for (int64_t replicate = 0; replicate < f->study->replicates; replicate++)
    if (eco_store_get(f->store, eco_study_run(f->study, number, replicate), &result) &&
        !isnan(result.outcomes[ECO_EXTINCT]))
      eco_draw_spread_add(&spread, replicate,
                          result.outcomes[ECO_TIME_TO_EXTINCTION] <= at.time * (1 + ROUNDING), 0);
  return eco_drawn_mean(&spread, at.extinct, (eco_support){0, .most = 1});
}

/* The end stands in for a round time that is all but it, as 50 years are with their leap days. */
static void find_milestones(eco_outlook *o, const eco_findings *f, int64_t number) {
  const eco_wait *waits;
  int64_t count = eco_readings_waits(&f->readings, ECO_TIME_TO_EXTINCTION, number, &waits);
  double span = o->span, interval = o->room->interval * ECO_COUNTS_PER_ROUND_TIME;
  for (bool last = false; !last;) {
    eco_milestone *own = &o->milestones[o->milestone_count++];
    own->time = o->milestone_count * interval;
    last = o->milestone_count == ECO_MAX_ROUND_TIMES || own->time > span - interval / 100;
    if (last) own->time = span;
    own->extinct = extinct_by(waits, count, o->room->watched, own->time);
    if (f->study->outcomes.items[ECO_EXTINCT].support.certain && !f->study->design.samples)
      own->extinct.low = own->extinct.high = own->extinct.value;
    if (f->study->drawn.count) own->extinct = allowing_for_draws(f, number, *own);
    rank_at(o->room, own->time, own->alive);
  }
}

/* Run by run. A finding would drop a whole sample for one run of it that died out. */
static eco_estimate find_diversity(const eco_findings *f, int64_t number) {
  if (!f->study->viability->diversity_formula) return eco_bare_estimate((double)NAN, 0);
  eco_values kept = {0};
  eco_draw_spread spread = {0};
  eco_result result;
  for (int64_t run = number; run < eco_study_runs(f->study); run += eco_outlook_count(f->study))
    if (eco_store_get(f->store, run, &result) && !isnan(result.outcomes[ECO_DIVERSITY_KEPT])) {
      eco_values_add(&kept, result.outcomes[ECO_DIVERSITY_KEPT]);
      eco_draw_spread_add(&spread, run / eco_outlook_count(f->study),
                          result.outcomes[ECO_DIVERSITY_KEPT], 0);
    }
  eco_support support = f->study->outcomes.items[ECO_DIVERSITY_KEPT].support;
  support.certain &= !f->study->design.samples;
  eco_estimate mean = eco_mean(&kept, support);
  return f->study->drawn.count ? eco_drawn_mean(&spread, mean, support) : mean;
}

void eco_outlook_find(eco_outlook *o, const eco_findings *f, int64_t number) {
  const eco_design *design = &f->study->design;
  *o = (eco_outlook){design->samples ? (eco_label){"all"} : eco_design_label(design, number),
                     .occupied = o->occupied, .room = o->room};
  o->room->count = 0, o->room->span_measured = false, o->room->watched = 0;
  add_runs(o, f, number);
  o->diversity_kept = find_diversity(f, number);
  if (!o->runs) return;
  find_bands(o);
  find_milestones(o, f, number);
}
