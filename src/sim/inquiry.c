/* The lab's comparison of two values of a parameter. */
#include "sim/inquiry.h"
#include "model/extents.h"
#include "sim/world.h"

static eco_support support_of(const eco_model *model, const eco_extent *parameters, int outcome) {
  int species = outcome - model->plan.event_kinds.count,
      measure = species - model->plan.species_count;
  eco_expr value = species < 0   ? model->summaries.event_totals[outcome]
                   : measure < 0 ? model->plan.species[species].count
                                 : model->measures.items[measure].query.value;
  return eco_model_support(model, eco_model_extent(model, parameters, value), value);
}

bool eco_inquiry_answer(const eco_inquiry *inquiry, eco_estimate answers[3], eco_error *error) {
  const eco_model *model = inquiry->world->model;
  eco_error_clear(error);
  if (!eco_model_parameter(model, inquiry->parameter) || inquiry->outcome < 0 ||
      inquiry->outcome >=
          model->plan.event_kinds.count + model->plan.species_count + model->measures.count)
    return eco_reject(error, ECO_NOWHERE, "this inquiry is of another scenario");
  eco_extent *parameters = eco_allocate(&model->region.allocator, (size_t)model->parameters.count,
                                        sizeof *parameters, error);
  if (!parameters) return false;
  for (int i = 0; i < model->parameters.count; i++)
    parameters[i] = eco_extent_of(eco_world_parameter(inquiry->world, i));
  parameters[inquiry->parameter] =
      eco_extent_join(eco_extent_of(inquiry->values[0]), eco_extent_of(inquiry->values[1]));
  eco_support support = support_of(model, parameters, inquiry->outcome);
  eco_free(&model->region.allocator, parameters);

  eco_values sides[2] = {0};
  eco_paired pairs = {0};
  for (size_t i = 0; i < inquiry->seeds; i++) {
    double first = inquiry->runs[0][i], second = inquiry->runs[1][i];
    if (!isnan(first)) eco_values_add(&sides[0], first);
    if (!isnan(second)) eco_values_add(&sides[1], second);
    if (!isnan(first - second)) eco_paired_add(&pairs, second, first);
  }
  answers[0] = eco_mean(&sides[0], support), answers[1] = eco_mean(&sides[1], support);
  answers[2] = eco_mean_difference(&pairs, support);
  return true;
}
