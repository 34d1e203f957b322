/* One run of a study: making its world, stepping it, and tallying its outcomes on the way. */
#include "study/trial.h"

#include "analysis/intervals.h"
#include "expr/parse.h"
#include "sim/world.h"
#include "study/draws.h"
#include "study/sampler.h"
#include "study/viability_watch.h"

typedef struct {
  double value; /* or the weighted sum */
  double weight, last_time, next_look;
  double mark; /* the first value, for a fall; the least, for a rebound */
  eco_moments gaps;
} tally;

typedef struct {
  eco_bench *bench;
  const eco_study *study;
  eco_world *world;
  eco_result *result;
  eco_world_info start, now;
  int points;   /* of the series, so far */
  bool stopped; /* the run is over, but for `viability` and windows with an end of their own */
  tally tallies[ECO_MAX_OUTCOMES];
  eco_viability_watch watch;
  eco_error error;
} trial;

static bool is_over(const trial *t) {
  if (t->study->steps >= 0) return eco_world_about(t->world).steps >= t->study->steps;
  return eco_world_reached(t->world, t->study->time < 0 ? t->start.duration : t->study->time);
}

static bool step(trial *t) { return !*t->bench->abandon && eco_world_step(t->world, &t->error); }

static bool burn_in(trial *t, const eco_world_options *options, int64_t replicate) {
  eco_bench *bench = t->bench;
  if (bench->snapshot.size && bench->snapshot_replicate == replicate) return true;
  bench->snapshot.size = 0;
  t->world = eco_world_create(t->study->model, options, &t->error);
  bool going = t->world;
  if (going) t->start = eco_world_about(t->world);
  while (going && !eco_world_reached(t->world, t->study->burn_in) && !is_over(t)) going = step(t);
  going = going && eco_world_save(t->world, eco_bytes_add, &bench->snapshot, &t->error);
  eco_world_destroy(t->world);
  t->world = NULL;
  bench->snapshot_replicate = going ? replicate : -1;
  return going;
}

static void tally_events(const trial *t, const eco_outcome *outcome, tally *own) {
  size_t count;
  const eco_event *events = eco_world_events(t->world, &count);
  for (size_t i = 0; i < count; i++) {
    const eco_event *event = &events[i];
    if (event->kind != outcome->event_kind ||
        (outcome->species >= 0 && event->species != outcome->species) ||
        (outcome->other_species >= 0 && event->other_species != outcome->other_species) ||
        (outcome->detail && !eco_same(event->detail, outcome->detail)))
      continue;
    if (own->weight++ > 0) eco_moments_add(&own->gaps, t->now.time - own->last_time, 0);
    own->last_time = t->now.time;
  }
}

bool eco_trial_holds(eco_world *world, const eco_query *condition, const char *name, eco_site site,
                     eco_error *error) {
  double value = eco_world_ask(world, condition, error);
  eco_expr spoilt = eco_spoilt_when(&world->model->plan.graph, condition->value);
  if (isnan(value) && eco_shared_value(&world->state, spoilt) != 0)
    eco_guard_check(&(eco_guard){.name = name, .site = site}, value, ECO_RUN_FAILED, error);
  return !isnan(value) && value != 0;
}

static void tally_value(trial *t, const eco_outcome *outcome, tally *own, bool last) {
  double time = t->now.time,
         looks = outcome->every > 0 ? floor(time / outcome->every + 1e-9) : (double)INFINITY;
  if ((looks < own->next_look && !last) || (outcome->tally == ECO_TIME_UNTIL && !isnan(own->value)))
    return;
  double value = outcome->tally == ECO_TIME_UNTIL && outcome->fall <= 0
                     ? eco_trial_holds(t->world, &outcome->query, outcome->name, outcome->site,
                                       &t->error)
                     : eco_world_ask(t->world, &outcome->query, &t->error),
         weight = time - fmax(own->last_time, outcome->from);
  own->next_look = looks + 1;
  own->last_time = time;
  if (isnan(value)) return;
  if (outcome->tally == ECO_LEAST) own->value = fmin(own->value, value);
  if (outcome->tally == ECO_MOST) own->value = fmax(own->value, value);
  if (outcome->tally != ECO_MEAN && own->weight++ == 0) own->mark = value;
  if (outcome->tally == ECO_REBOUND)
    own->mark = fmin(own->mark, value), own->value = value - own->mark;
  if (outcome->tally == ECO_TIME_UNTIL &&
      (outcome->fall > 0 ? own->mark - value >= outcome->fall * own->mark : value != 0))
    own->value = time - outcome->from;
  if (outcome->tally != ECO_MEAN || weight <= 0) return;
  own->value = (own->weight > 0 ? own->value : 0) + value * weight;
  own->weight += weight;
}

/* An event at the very start of a window belongs to the step before it. */
static void tally_outcomes(trial *t, bool last) {
  for (int i = 0; i < t->study->outcomes.count; i++) {
    const eco_outcome *outcome = &t->study->outcomes.items[i];
    if (outcome->tally == ECO_FINAL || outcome->of_viability || t->now.time < outcome->from ||
        t->now.time > outcome->to || (t->stopped && !eco_has_own_end(outcome)))
      continue;
    if (outcome->tally != ECO_EVENTS && outcome->tally != ECO_BURSTINESS)
      tally_value(t, outcome, &t->tallies[i], last);
    else if (t->now.time > outcome->from)
      tally_events(t, outcome, &t->tallies[i]);
  }
}

static double total_of(trial *t, const eco_outcome *outcome, const tally *own) {
  double deviation = eco_moments_deviation(&own->gaps);
  switch (outcome->tally) {
  case ECO_FINAL: return eco_world_ask(t->world, &outcome->query, &t->error);
  case ECO_MEAN: return own->value / own->weight;
  case ECO_EVENTS:
    return t->now.time > outcome->from || outcome->from == t->study->burn_in ? own->weight
                                                                             : (double)NAN;
  case ECO_BURSTINESS: return (deviation - own->gaps.a) / (deviation + own->gaps.a);
  default: return own->value;
  }
}

/* For a run that counts steps, this supposes that the rest would have gone at the same pace. */
static double horizon_of(const trial *t) {
  if (t->study->steps < 0) return t->study->time < 0 ? t->start.duration : t->study->time;
  if (t->now.steps >= t->study->steps) return t->now.time;
  return t->now.time + (t->now.next_time - t->now.time) * (double)(t->study->steps - t->now.steps);
}

/* The points are evenly spaced in time, or in steps. A run that has stopped keeps its last values.
 */
static void sample_series(trial *t, bool last) {
  const eco_study *study = t->study;
  double values[ECO_MAX_SERIES], gaps = ECO_SERIES_POINTS - 1;
  for (bool asked = false; t->result->series_size && t->points < ECO_SERIES_POINTS;
       t->points++, asked = true) {
    double time = t->start.time + (horizon_of(t) - t->start.time) * t->points / gaps;
    double steps =
        (double)t->start.steps + (double)(study->steps - t->start.steps) * t->points / gaps;
    bool due =
        study->steps < 0 ? eco_world_reached(t->world, time) : (double)t->now.steps + 1 > steps;
    if (!due && !last) return;
    t->result->series[t->points] = (float)(study->steps >= 0 && due ? t->now.time : time);
    for (int i = 0; i < study->series.count; i++) {
      if (!asked) values[i] = eco_world_ask(t->world, &study->series.items[i].query, &t->error);
      t->result->series[(i + 1) * ECO_SERIES_POINTS + t->points] = (float)values[i];
    }
  }
}

static bool should_stop(trial *t) {
  if (!t->study->stops || t->now.time < t->study->burn_in) return false;
  return eco_trial_holds(t->world, &t->study->stop, "stop_when",
                         eco_node_find(t->study->root, "stop_when")->site, &t->error);
}

static bool is_open(const trial *t, const eco_outcome *outcome) {
  return eco_has_own_end(outcome) && !eco_world_reached(t->world, outcome->to);
}

static void take_totals(trial *t) {
  for (int i = 0; i < t->study->outcomes.count; i++) {
    const eco_outcome *outcome = &t->study->outcomes.items[i];
    if (outcome->of_viability || (t->stopped && !eco_has_own_end(outcome))) continue;
    double total = is_open(t, outcome) ? (double)NAN : total_of(t, outcome, &t->tallies[i]);
    t->result->outcomes[i] = isfinite(total) ? total : (double)NAN;
  }
}

static bool has_open_window(const trial *t) {
  for (int i = 0; i < t->study->outcomes.count; i++)
    if (is_open(t, &t->study->outcomes.items[i])) return true;
  return false;
}

static bool has_open_fate(const trial *t) {
  return t->study->viability && eco_viability_is_open(&t->watch);
}

/* The run's own figures stay those of its stop. If the world fails beyond that, only the windows
 * are lost; but a species whose fate is unknown fails the run. */
static bool go_beyond_stop(trial *t) {
  t->stopped = true;
  while ((has_open_window(t) || has_open_fate(t)) && !is_over(t) && step(t)) {
    t->now = eco_world_about(t->world);
    tally_outcomes(t, is_over(t));
    if (t->study->viability) eco_viability_look(&t->watch, &t->error);
    if (!eco_failed(&t->error)) take_totals(t);
  }
  if (t->error.status == ECO_RUN_FAILED && !has_open_fate(t)) eco_error_clear(&t->error);
  return !*t->bench->abandon && !eco_failed(&t->error);
}

static bool follow(trial *t) {
  t->now = t->start = eco_world_about(t->world);
  t->result->first_step = t->start.steps;
  if (t->study->viability)
    t->watch = eco_viability_begin(t->study, t->world, horizon_of(t), t->result);
  for (bool last = false; !last;) {
    t->now = eco_world_about(t->world);
    last = is_over(t) || should_stop(t);
    tally_outcomes(t, last);
    sample_series(t, last);
    if (t->study->viability) eco_viability_look(&t->watch, &t->error);
    if (eco_failed(&t->error) || (!last && !step(t))) return false;
  }
  if (!eco_world_reached(t->world, t->study->burn_in))
    return eco_reject(&t->error, ECO_NOWHERE, "the run ended before its burn-in did");
  take_totals(t);
  t->result->hash = eco_world_hash(t->world);
  t->result->steps = t->now.steps, t->result->time = t->now.time;
  if (eco_failed(&t->error) || !go_beyond_stop(t)) return false;
  if (t->study->viability) eco_viability_end(&t->watch, &t->error);
  return !eco_failed(&t->error);
}

static bool sample_tracks(trial *t, eco_world_options options) {
  eco_sampling sampling = {options, .abandon = t->bench->abandon};
  bool ran = eco_sampler_run(t->study, &sampling, t->result->outcomes, &t->error);
  t->result->steps = sampling.steps, t->result->hash = sampling.hash;
  return ran;
}

static bool carry_out(trial *t, int64_t condition, int64_t replicate) {
  const eco_study *study = t->study;
  eco_setting settings[3 * ECO_MAX_FACTORS];
  int count = eco_starting_settings(study, t->result->run, settings);
  eco_setting *varied = settings + count;
  int varied_count = eco_design_settings(&study->design, condition, varied);
  eco_world_options options = {eco_study_seed(study, t->result->run), settings, count,
                               .simd = t->bench->simd};
  if (!study->branches) {
    options.setting_count += varied_count;
    return study->sampler
               ? sample_tracks(t, options)
               : (t->world = eco_world_create(study->model, &options, &t->error)) && follow(t);
  }
  if (!burn_in(t, &options, replicate)) return false;
  options.settings = varied;
  options.setting_count = varied_count;
  return (t->world = eco_world_restore(study->model, t->bench->snapshot.data,
                                       t->bench->snapshot.size, &options, &t->error)) &&
         follow(t);
}

/* The folder is left out, so that the table is the same wherever the study is run from. */
static void note_failure(const trial *t) {
  eco_result *result = t->result;
  int used = t->error.line
                 ? snprintf(result->error, 200, "%.150s:%d:%d: ", eco_path_name(t->error.file),
                            t->error.line, t->error.column)
                 : 0;
  snprintf(result->error + used, sizeof result->error - (size_t)used, "%.300s", t->error.message);
  eco_text_make_printable(result->error);
  result->failed = true;
  result->series_size = 0;
  for (int i = 0; i < t->study->outcomes.count; i++) result->outcomes[i] = (double)NAN;
}

bool eco_trial_run(eco_bench *bench, int64_t run, eco_result *result) {
  const eco_study *study = bench->study;
  int64_t condition = run % study->design.conditions, replicate = run / study->design.conditions;
  bool drawn = study->series.count && study->design.conditions <= ECO_DRAWN_CONDITIONS &&
               replicate < ECO_DRAWN_REPLICATES;
  memset(result, 0, offsetof(eco_result, outcomes));
  result->run = run;
  result->series_size = drawn ? (1 + study->series.count) * ECO_SERIES_POINTS : 0;
  trial t = {bench, study, .result = result};
  for (int i = 0; i < study->outcomes.count; i++) t.tallies[i].value = (double)NAN;

  bool finished = carry_out(&t, condition, replicate);
  if (t.world && !t.stopped) {
    result->steps = eco_world_about(t.world).steps;
    result->time = eco_world_about(t.world).time;
  }
  eco_world_destroy(t.world);
  if (eco_failed(&t.error)) note_failure(&t);
  return finished || result->failed;
}
