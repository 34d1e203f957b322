/* What the stored runs gave for each outcome. */
#include "study/readings.h"

#include "study/draws.h"

#define ROUNDING 1e-9

void eco_gaps_add(eco_gaps *gaps, eco_run_value value) {
  gaps->runs++, gaps->missing += isnan(value.value) != 0;
  gaps->censored += value.censored, gaps->stopped += value.stopped,
      gaps->cut_short += value.cut_short;
}

static double planned_time(const eco_readings *r, int64_t run) {
  const eco_study *study = r->study;
  if (study->time >= 0) return study->time;
  for (int i = 0; i < study->design.factors.count; i++)
    r->parameters[study->design.factors.items[i].parameter] =
        eco_extent_of(eco_design_value(&study->design, run % study->design.conditions, i));
  for (int i = 0; i < study->drawn.count; i++)
    if (!isnan(eco_drawn_value(study, run, i)))
      r->parameters[study->drawn.items[i]] = eco_extent_of(eco_drawn_value(study, run, i));
  return eco_model_extent(study->model, r->parameters, study->model->duration.seconds).least;
}

static bool stopped_early(const eco_readings *r, const eco_result *result) {
  if (!r->study->stops) return false;
  return r->study->steps >= 0 ? result->steps < r->study->steps
                              : result->time < planned_time(r, result->run) * (1 - ROUNDING);
}

eco_run_value eco_run_value_of(const eco_study *study, const eco_result *result, int number,
                               bool stopped) {
  const eco_outcome *outcome = &study->outcomes.items[number];
  double value = result->outcomes[number], ended = result->time;
  if (outcome->of_viability) {
    /* A species that never lived has no value. One that lasts is watched beyond a stop. */
    if (isnan(result->outcomes[ECO_EXTINCT])) return (eco_run_value){.value = (double)NAN};
    if (stopped) ended = outcome->from + result->viability.span;
    stopped = false;
  }
  if (outcome->tally == ECO_TIME_UNTIL)
    return isnan(value)
               ? (eco_run_value){ended - outcome->from, .censored = true, .stopped = stopped}
               : (eco_run_value){.value = value};
  if (!eco_has_own_end(outcome))
    return (eco_run_value){value, .stopped = stopped && outcome->tally != ECO_FINAL};
  bool cut_short =
      ended < outcome->to * (1 - ROUNDING) && (isnan(value) || eco_study_ran_on_0_1(study));
  return (eco_run_value){cut_short ? (double)NAN : value, .cut_short = cut_short};
}

void eco_readings_get(const eco_readings *r, int64_t run, bool restricted, eco_run_value *values) {
  eco_result result;
  bool ran = eco_store_get(r->store, run, &result) && !result.failed,
       stopped = ran && stopped_early(r, &result);
  for (int i = 0; i < r->study->outcomes.count; i++) {
    values[i] = ran ? eco_run_value_of(r->study, &result, i, stopped)
                    : (eco_run_value){.value = (double)NAN};
    if (ran && restricted && r->surveys[i].pseudo_values)
      values[i].value = r->surveys[i].pseudo_values[run];
  }
}

static bool needs_survey(const eco_study *study) {
  bool any = study->design.samples;
  for (int i = 0; i < study->outcomes.count; i++)
    any |= study->outcomes.items[i].kind == ECO_A_TIME;
  return any && !study->sampler;
}

static void survey_runs(const eco_readings *r) {
  eco_run_value values[ECO_MAX_OUTCOMES];
  for (int64_t run = 0; run < eco_study_runs(r->study); run++) {
    eco_readings_get(r, run, false, values);
    for (int i = 0; i < r->study->outcomes.count; i++) {
      eco_outcome_survey *own = &r->surveys[i];
      eco_gaps_add(&own->gaps, values[i]);
      own->largest = fmax(own->largest, fabs(values[i].value));
      if (values[i].censored) own->horizon = fmin(own->horizon, values[i].value);
    }
  }
}

/* Only times take memory for each run: their curves need them in order. */
bool eco_readings_open(eco_readings *r, const eco_study *study, eco_store *store,
                       eco_region *region, eco_error *error) {
  int parameters = study->model->parameters.count;
  *r = (eco_readings){study,
                      store,
                      region,
                      error,
                      ECO_NEW(region, eco_outcome_survey, study->outcomes.count + 1, error),
                      .parameters = ECO_NEW(region, eco_extent, parameters + 1, error)};
  if (eco_failed(error)) return false;
  memcpy(r->parameters, study->parameters, (size_t)parameters * sizeof *r->parameters);
  for (int i = 0; i < study->outcomes.count; i++) r->surveys[i].horizon = (double)INFINITY;
  if (needs_survey(study)) survey_runs(r);
  for (int i = 0; i < study->outcomes.count && !eco_failed(error); i++) {
    eco_outcome_survey *own = &r->surveys[i];
    if (study->outcomes.items[i].tally != ECO_TIME_UNTIL) continue;
    if (!r->waits)
      r->waits = ECO_NEW(region, eco_wait,
                         study->design.samples ? eco_study_runs(study) : study->replicates, error);
    if (own->horizon < own->largest * (1 - ROUNDING))
      own->pseudo_values = ECO_NEW(region, double, eco_study_runs(study), error);
  }
  return !eco_failed(error);
}

int64_t eco_readings_waits(const eco_readings *r, int outcome, int64_t condition,
                           const eco_wait **waits) {
  const eco_design *design = &r->study->design;
  eco_run_value values[ECO_MAX_OUTCOMES];
  int64_t count = 0;
  for (int64_t run = design->samples ? 0 : condition; run < eco_study_runs(r->study);
       run += design->samples ? 1 : design->conditions) {
    eco_readings_get(r, run, false, values);
    if (!isnan(values[outcome].value))
      r->waits[count++] = (eco_wait){values[outcome].value, !values[outcome].censored, .run = run};
  }
  eco_survival_sort(r->waits, count);
  *waits = r->waits;
  return count;
}

/* With no horizon yet, this finds one. Otherwise it restricts to that. */
static double pass_over(const eco_readings *r, int outcome, const eco_selection *selection,
                        double horizon) {
  const eco_design *design = &r->study->design;
  double least = (double)INFINITY;
  for (int64_t condition = eco_next_selected(selection, design, -1); condition >= 0;
       condition = design->samples ? -1 : eco_next_selected(selection, design, condition)) {
    const eco_wait *waits;
    int64_t count = eco_readings_waits(r, outcome, condition, &waits);
    least = fmin(least, eco_survival_horizon(waits, count));
    if (isnan(horizon)) continue;
    eco_survival_restrict(r->waits, count, horizon);
    for (int64_t i = 0; i < count; i++)
      r->surveys[outcome].pseudo_values[waits[i].run] = waits[i].pseudo_value;
  }
  return least;
}

/* In a design that samples, a time has one curve for all the conditions, which is made once. */
void eco_readings_restrict(const eco_readings *r, const eco_selection *in,
                           const eco_selection *against, double *horizons) {
  for (int i = 0; i < r->study->outcomes.count; i++) {
    horizons[i] = r->surveys[i].horizon;
    if (!r->surveys[i].pseudo_values || r->surveys[i].restricted) continue;
    horizons[i] = fmin(pass_over(r, i, in, (double)NAN),
                       against ? pass_over(r, i, against, (double)NAN) : (double)INFINITY);
    pass_over(r, i, in, horizons[i]);
    if (against) pass_over(r, i, against, horizons[i]);
    if (r->study->design.samples)
      r->surveys[i].horizon = horizons[i], r->surveys[i].restricted = true;
  }
}

eco_support eco_readings_support(const eco_readings *r, int outcome, double horizon) {
  eco_support support = r->study->outcomes.items[outcome].support;
  support.most = fmin(support.most, horizon);
  support.estimated = r->surveys[outcome].pseudo_values;
  return support;
}
