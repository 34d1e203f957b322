/* Each outcome's kind, unit and bounds, from its definition. */
#include "parts/environment/weather.h"
#include "study/viability.h"

const char *const eco_outcome_kind_names[] = {[ECO_YES_OR_NO] = "yes_or_no",
                                              [ECO_A_COUNT] = "count",
                                              [ECO_A_TIME] = "time",
                                              [ECO_A_QUANTITY] = "quantity"};

static double longest_run(const eco_study *study) {
  if (study->steps >= 0) return (double)INFINITY;
  if (study->time >= 0) return study->time;
  const eco_model *model = study->model;
  bool leaps = model->duration.in_years && eco_weather_of(&model->plan);
  return eco_model_extent(model, study->parameters, model->duration.seconds).most *
         (leaps ? 366.0 / 365 : 1);
}

static eco_extent extent_of(const eco_study *study, const eco_outcome *outcome) {
  if (study->sampler) return ECO_ANY_VALUE;
  if (outcome->tally == ECO_BURSTINESS) return (eco_extent){-1, 1, false, false};
  if (outcome->tally == ECO_EVENTS)
    return eco_model_event_extent(study->model, study->parameters,
                                  (eco_event_filter){outcome->event_kind, outcome->species,
                                                     outcome->other_species, outcome->detail});
  eco_extent value = outcome->of_viability
                         ? eco_viability_extent(study, (int)(outcome - study->outcomes.items))
                         : eco_model_extent(study->model, study->parameters, outcome->query.value);
  if (study->stops && !outcome->of_viability && value.least != value.most)
    value.certain &= eco_model_extent(study->model, study->parameters, study->stop.value).certain;
  if (outcome->tally == ECO_TIME_UNTIL)
    return (eco_extent){0, longest_run(study) - outcome->from, false, value.certain};
  if (outcome->tally == ECO_REBOUND) value.most -= value.least, value.least = 0;
  value.whole &= outcome->tally != ECO_MEAN;
  return value;
}

static void classify(const eco_study *study, eco_outcome *outcome) {
  eco_extent extent = extent_of(study, outcome);
  bool of_events = outcome->tally == ECO_EVENTS || outcome->tally == ECO_BURSTINESS;
  outcome->dimension = outcome->tally == ECO_TIME_UNTIL ? ECO_TIME
                       : of_events                      ? ECO_PLAIN
                                                        : outcome->query.dimension;
  extent.certain &= !study->drawn.count || extent.least == extent.most;
  extent.whole &= eco_dimensions_agree(outcome->dimension, ECO_PLAIN);
  outcome->support = eco_model_support(study->model, extent, outcome->query.value);
  outcome->support.events |= outcome->tally == ECO_EVENTS;
  outcome->kind = outcome->dimension == ECO_TIME       ? ECO_A_TIME
                  : eco_is_yes_or_no(outcome->support) ? ECO_YES_OR_NO
                  : extent.whole && extent.least >= 0  ? ECO_A_COUNT
                                                       : ECO_A_QUANTITY;
}

void eco_outcomes_classify(eco_study *study) {
  for (int i = 0; i < study->outcomes.count; i++) classify(study, &study->outcomes.items[i]);
  for (int i = 0; i < study->series.count; i++) {
    eco_expr value = study->series.items[i].query.value;
    study->series.items[i].support = eco_model_support(
        study->model, eco_model_extent(study->model, study->parameters, value), value);
  }
}
