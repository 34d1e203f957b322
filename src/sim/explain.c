/* Why an agent does what it does. */
#include "model/reasons.h"
#include "parts/memory/recollections.h"
#include "sim/world.h"

typedef struct {
  eco_world *world;
  int species, row;
  const eco_behaviour *behaviour;
  float *const *terms; /* those not yet taken */
  eco_explanation *out;
  eco_error *error;
} asking;

static double end_of_range(const eco_state *state, eco_expr end, double otherwise) {
  return end == ECO_ABSENT ? otherwise : eco_shared_value(state, end);
}

static bool tell_values(asking *a) {
  const eco_state *state = &a->world->state;
  const eco_species *species = &state->plan->species[a->species];
  float *const *columns = state->populations[a->species].columns;
  eco_inner_value *values =
      ECO_NEW(&a->world->explanation, eco_inner_value, species->columns.count, a->error);
  for (int i = 0; values && i < species->columns.count; i++) {
    const eco_column *column = &species->columns.items[i];
    if (column->role == ECO_TRAIT || column->role == ECO_DRIVE)
      values[a->out->value_count++] =
          (eco_inner_value){column->name,
                            eco_dimension_unit(column->written_dimension ? column->written_dimension
                                                                         : column->dimension),
                            column->role == ECO_DRIVE,
                            column->learnt,
                            (double)columns[i][a->row],
                            end_of_range(state, column->least, -(double)INFINITY),
                            end_of_range(state, column->most, (double)INFINITY)};
  }
  a->out->state = species->state_column ? (int)columns[species->state_column][a->row] : -1;
  return (a->out->values = values);
}

static bool tell_percepts(asking *a) {
  int count = a->out->percept_count = a->behaviour->senses.all.count;
  eco_percept *percepts = ECO_NEW(&a->world->explanation, eco_percept, count, a->error);
  for (int i = 0; percepts && i < count; i++, a->terms += ECO_REASONS_PER_SENSE)
    percepts[i] = (eco_percept){
        a->behaviour->senses.all.items[i].name, (double)*a->terms[ECO_REASON_RANGE],
        (double)*a->terms[ECO_REASON_ANGLE],    (double)*a->terms[ECO_REASON_COUNT],
        (double)*a->terms[ECO_REASON_FOCUS_X],  (double)*a->terms[ECO_REASON_FOCUS_Y]};
  return (a->out->percepts = percepts);
}

static bool tell_pulls(asking *a) {
  int count = a->out->pull_count = a->behaviour->shares.count;
  eco_pull *pulls = ECO_NEW(&a->world->explanation, eco_pull, count, a->error);
  for (int i = 0; pulls && i < count; i++, a->terms += ECO_REASONS_PER_PULL)
    pulls[i] =
        (eco_pull){a->behaviour->shares.items[i].rule, (double)*a->terms[0], (double)*a->terms[1]};
  return (a->out->pulls = pulls);
}

static bool tell_odds(asking *a) {
  const eco_forecast *forecast = &a->behaviour->decision.forecast;
  double *odds = ECO_NEW(&a->world->explanation, double, a->behaviour->info.state_count, a->error);
  eco_span args[ECO_MAX_PROBE_ARGS];
  for (int i = 0; i < forecast->arg_count; i++) args[i] = (eco_span){a->terms[i], 0};
  if (odds && forecast->tell)
    forecast->tell(forecast->data, a->world->state.shared.values, args, odds);
  a->terms += forecast->arg_count;
  return (a->out->odds = odds);
}

static bool tell_preferences(asking *a) {
  int count = a->behaviour->mind.node_count;
  double *preferences = ECO_NEW(&a->world->explanation, double, count, a->error);
  for (int i = 0; preferences && i < count; i++, a->terms++)
    preferences[i] = **a->terms > (float)ECO_UNAVAILABLE ? (double)**a->terms : (double)NAN;
  a->out->persistence = (double)**a->terms++;

  return (a->out->preferences = preferences);
}

void eco_world_recollect(const eco_world *world, int species, int row,
                         eco_recollection_visitor *visit, void *context) {
  const eco_senses *senses = &world->model->behaviours[species].senses;
  for (const eco_sense *sense = senses->all.items; sense < ECO_END(senses->all); sense++)
    if (sense->memory)
      eco_recollections_tell(sense->memory, &world->state,
                             eco_tags(&world->state.populations[species])[row], visit, context);
}

typedef struct {
  asking *a;
  ECO_LIST(eco_recollection) all;
} recollecting;

static void keep_memory(void *context, const eco_recollection *memory) {
  recollecting *r = context;
  (void)ECO_APPEND(&r->a->world->explanation, r->all, r->a->error, *memory);
}

static bool tell_memories(asking *a) {
  recollecting r = {.a = a};
  eco_world_recollect(a->world, a->species, a->row, keep_memory, &r);
  a->out->memories = r.all.items, a->out->memory_count = r.all.count;
  return !eco_failed(a->error);
}

bool eco_world_explain(eco_world *world, int species, uint64_t id, eco_explanation *explanation,
                       eco_error *error) {
  eco_error_clear(error);
  *explanation = (eco_explanation){0};
  int row = eco_world_find_agent(world, species, id, error);
  if (row < 0 || !eco_world_check(world, error)) return false;
  eco_region_free(&world->explanation);
  world->explanation = eco_region_make(&world->state.allocator);
  asking a = {world,         species, row, &world->model->behaviours[species], .out = explanation,
              .error = error};
  a.terms = eco_world_foresee(world, species, row, &a.behaviour->reasons, a.behaviour->reason_count,
                              error);
  return a.terms && tell_values(&a) && tell_percepts(&a) && tell_pulls(&a) && tell_odds(&a) &&
         tell_preferences(&a) && tell_memories(&a);
}

const eco_mind_info *eco_model_mind(const eco_model *model, int species) {
  return &model->behaviours[species].mind;
}
