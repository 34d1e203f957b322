/* Why an agent does what it does. One more program for each species gives, for a single agent,
 * terms that its step computes anyway: each sense's, then each steering rule's, then the brain's.
 */
#include "base/maths.h"
#include "engine/world.h"

enum { RANGE, ANGLE, COUNT, FOCUS_X, FOCUS_Y, PER_SENSE };
enum { PER_PULL = 2 };

static void list_sense(eco_graph *g, const eco_sense *sense, eco_expr *terms) {
  const eco_sight *sight = sense->sight;
  terms[COUNT] = sight ? eco_sight_reading(sight, ECO_SEEN_COUNT) : sense->goal.found;
  terms[FOCUS_X] = sense->goal.offset.x, terms[FOCUS_Y] = sense->goal.offset.y;
  if (!sight) return;
  terms[RANGE] = sight->range;
  terms[ANGLE] =
      sight->limits.angle == ECO_ABSENT ? eco_number(g, 2 * ECO_PI) : sight->limits.angle;
}

static bool list_noticed(eco_graph *g, const eco_senses *senses, eco_mind_info *info) {
  bool noticed[ECO_MAX_SPECIES] = {0};
  for (int i = 0; i < senses->all.count; i++) {
    const eco_sight *sight = senses->all.items[i].sight;
    for (int j = 0; sight && j < sight->seen.count; j++) noticed[sight->seen.items[j]] = true;
  }
  ECO_LIST(int) list = {0};
  for (int i = 0; i < ECO_MAX_SPECIES; i++)
    if (noticed[i] && !ECO_APPEND(g->arena, list, g->error, i)) return false;
  info->noticed = list.items, info->noticed_count = list.count;
  return true;
}

static void describe_brain(eco_decision *decision, eco_species_info *info, eco_mind_info *mind) {
  for (int i = 0; i < decision->poses.count; i++)
    if (!decision->poses.items[i]) decision->poses.items[i] = info->pose;
  info->poses = decision->poses.items;
  mind->nodes = decision->nodes.items, mind->node_count = decision->nodes.count;
  mind->transitions = decision->transitions.items;
  mind->transition_count = decision->transitions.count;
}

bool eco_reasons_compile(eco_graph *g, eco_behaviour *behaviour) {
  const eco_forecast *forecast = &behaviour->decision.forecast;
  int count = behaviour->reason_count = PER_SENSE * behaviour->senses.all.count +
                                        PER_PULL * behaviour->shares.count + forecast->arg_count +
                                        behaviour->decision.nodes.count;
  eco_expr *terms = ECO_NEW(g->arena, eco_expr, count, g->error), *next = terms;
  if (!terms) return false;
  for (int i = 0; i < behaviour->senses.all.count; i++, next += PER_SENSE)
    list_sense(g, &behaviour->senses.all.items[i], next);
  for (int i = 0; i < behaviour->shares.count; i++, next += PER_PULL)
    next[0] = behaviour->shares.items[i].vector.x, next[1] = behaviour->shares.items[i].vector.y;
  for (int i = 0; i < forecast->arg_count; i++) *next++ = forecast->args[i];
  for (int i = 0; i < behaviour->decision.nodes.count; i++)
    *next++ = behaviour->decision.preferences.items[i];
  describe_brain(&behaviour->decision, &behaviour->info, &behaviour->mind);
  return list_noticed(g, &behaviour->senses, &behaviour->mind) &&
         eco_program_compile(&behaviour->reasons, g, terms, count, ECO_INDIVIDUAL);
}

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
          (eco_inner_value){column->name, column->role == ECO_DRIVE, (double)columns[i][a->row],
                            end_of_range(state, column->least, -(double)INFINITY),
                            end_of_range(state, column->most, (double)INFINITY)};
  }
  a->out->state = species->state_column ? (int)columns[species->state_column][a->row] : -1;
  return (a->out->values = values);
}

static bool tell_percepts(asking *a) {
  int count = a->out->percept_count = a->behaviour->senses.all.count;
  eco_percept *percepts = ECO_NEW(&a->world->explanation, eco_percept, count, a->error);
  for (int i = 0; percepts && i < count; i++, a->terms += PER_SENSE)
    percepts[i] = (eco_percept){a->behaviour->senses.all.items[i].name,
                                (double)*a->terms[RANGE],
                                (double)*a->terms[ANGLE],
                                (double)*a->terms[COUNT],
                                (double)*a->terms[FOCUS_X],
                                (double)*a->terms[FOCUS_Y]};
  return (a->out->percepts = percepts);
}

static bool tell_pulls(asking *a) {
  int count = a->out->pull_count = a->behaviour->shares.count;
  eco_pull *pulls = ECO_NEW(&a->world->explanation, eco_pull, count, a->error);
  for (int i = 0; pulls && i < count; i++, a->terms += PER_PULL)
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
  for (int i = 0; preferences && i < count; i++) preferences[i] = (double)**a->terms++;
  return (a->out->preferences = preferences);
}

bool eco_world_explain(eco_world *world, int species, uint64_t id, eco_explanation *explanation,
                       eco_error *error) {
  eco_error_clear(error);
  *explanation = (eco_explanation){0};
  int row = eco_world_find_agent(world, species, id, error);
  if (row < 0 || !eco_world_check(world, error)) return false;
  eco_arena_free(&world->explanation);
  world->explanation = eco_arena_make(&world->state.allocator);
  asking a = {world,         species, row, &world->model->behaviours[species], .out = explanation,
              .error = error};
  a.terms = eco_world_foresee(world, species, row, &a.behaviour->reasons, a.behaviour->reason_count,
                              error);
  return a.terms && tell_values(&a) && tell_percepts(&a) && tell_pulls(&a) && tell_odds(&a) &&
         tell_preferences(&a);
}

const eco_mind_info *eco_model_mind(const eco_model *model, int species) {
  return &model->behaviours[species].mind;
}
