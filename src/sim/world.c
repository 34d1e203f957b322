/* Creating a world, and changing its parameters. */
#include "sim/world.h"

#include <stdio.h>

#include "base/number.h"
#include "model/late_settings.h"
#include "model/monitors.h"
#include "space/field.h"
#include "state/pool.h"

eco_world_options eco_world_defaults(void) { return (eco_world_options){.seed = 1}; }

static bool check_setting(const eco_model *model, eco_setting setting, eco_error *error) {
  if (!eco_model_parameter(model, setting.parameter))
    return eco_reject(error, ECO_NOWHERE, "there is no parameter number %d", setting.parameter);
  return eco_parameter_check(&model->parameters.items[setting.parameter], setting.value,
                             ECO_BAD_INPUT, ECO_NOWHERE, error);
}

bool eco_world_give_settings(eco_world *world, const eco_setting *settings, int count,
                             eco_error *error) {
  for (int i = 0; i < count; i++) {
    if (!check_setting(world->model, settings[i], error)) return false;
    world->state.shared.values[world->model->parameters.items[settings[i].parameter].input] =
        settings[i].value;
    world->ramps[settings[i].parameter] = (eco_ramp){0};
  }
  return true;
}

static int64_t whole_ticks(const eco_state *state, eco_expr time) {
  double ticks = eco_shared_value(state, time) / state->clock.tick_length;
  return ticks < (double)ECO_NEVER ? (int64_t)(ticks + 0.5) : ECO_NEVER;
}

bool eco_world_lay_out(eco_world *world, eco_error *error) {
  const eco_plan *plan = &world->model->plan;
  eco_state *state = &world->state;
  eco_shared_update(&state->shared, &plan->graph, ECO_CONSTANT);
  eco_pools_refresh(state, 0);
  eco_shared_update(&state->shared, &plan->graph, ECO_SHARED);
  if (!eco_shared_check(&state->shared, &plan->graph, ECO_PARAMETRIC, ECO_PARAMETRIC, ECO_BAD_INPUT,
                        error))
    return false;
  state->space = (eco_space){plan->edges, (float)eco_shared_value(state, plan->size.x),
                             (float)eco_shared_value(state, plan->size.y)};
  state->clock.tick_length = eco_shared_value(state, world->model->plan.tick_length);
  for (int i = 0; i < plan->population_count; i++) {
    state->populations[i].period = whole_ticks(state, plan->species[i].dt);
    state->populations[i].think_period = whole_ticks(state, plan->species[i].think);
  }
  return true;
}

bool eco_world_release_firsts(eco_world *world, const bool *present, eco_error *error) {
  const eco_plan *plan = &world->model->plan;
  for (int solid = 1; solid >= 0; solid--) /* so that the others can keep out of them */
    for (const int *next = plan->by_name; next < plan->by_name + plan->species_count; next++)
      if (plan->species[*next].solid == solid && !(present && present[*next]) &&
          !eco_release_agents(&world->model->behaviours[*next].first, &world->state, error))
        return false;
  return true;
}

/* The counts are announced first, so that a trait which uses one finds it whatever the order. */
static bool populate(eco_world *world, eco_error *error) {
  const eco_model *model = world->model;
  const eco_plan *plan = &model->plan;
  eco_state *state = &world->state;
  double total = 0;
  for (int i = 0; i < plan->species_count; i++) {
    const eco_release *first = &model->behaviours[i].first;
    total += state->shared.values[plan->species[i].count] = eco_shared_value(state, first->count);
    if (total > ECO_MAX_AGENTS)
      return eco_refuse_crowd(first->site, (int64_t)total, ECO_BAD_INPUT, error);
  }
  eco_shared_update(&state->shared, &plan->graph, ECO_SHARED);
  if (!eco_shared_check(&state->shared, &plan->graph, ECO_SHARED, ECO_SHARED, ECO_BAD_INPUT, error))
    return false;
  for (int i = plan->species_count; i < plan->population_count; i++)
    if (!eco_field_fill(&plan->species[i], state, error)) return false;
  return eco_world_release_firsts(world, NULL, error) && eco_timeline_run(world, error) &&
         eco_space_update(state, error) && eco_monitors_update(model, state, error);
}

eco_world *eco_world_allocate(const eco_model *model, const eco_world_options *options,
                              eco_error *error) {
  const eco_allocator *allocator = &model->region.allocator;
  if (options->jobs && (options->jobs->workers < 1 || options->jobs->workers > ECO_MAX_THREADS))
    return eco_reject(error, ECO_NOWHERE, "there must be from 1 to %d workers", ECO_MAX_THREADS),
           NULL;
  eco_world *world = eco_allocate_zeroed(allocator, 1, sizeof *world, error);
  if (!world) return NULL;
  world->model = model;
  world->explanation = eco_region_make(allocator);
  world->state = (eco_state){
      .plan = &model->plan, .allocator = *allocator, .jobs = options->jobs, .seed = options->seed};
  world->events.allocator = world->log.start.allocator = allocator;
  world->ramps =
      eco_allocate_zeroed(allocator, (size_t)model->parameters.count, sizeof(eco_ramp), error);
  world->cues_done = eco_allocate_zeroed(allocator, (size_t)model->timeline.cues.count, 1, error);
  world->agenda = eco_allocate_zeroed(allocator, 2 * (size_t)model->timeline.cues.count,
                                      sizeof *world->agenda, error);
  if (world->ramps && world->cues_done && world->agenda &&
      eco_simd_choose(options->simd, &world->state.simd, error) &&
      eco_state_create(&world->state, error) && eco_space_create(&world->state, error)) {
    for (const eco_parameter *own = model->parameters.items; own < ECO_END(model->parameters);
         own++)
      world->state.shared.values[own->input] = own->info.value;
    return world;
  }
  eco_world_destroy(world);
  return NULL;
}

eco_world *eco_world_create(const eco_model *model, const eco_world_options *options,
                            eco_error *error) {
  eco_error_clear(error);
  eco_world_options defaults = eco_world_defaults();
  if (!options) options = &defaults;
  eco_world *world = eco_world_allocate(model, options, error);
  if (world && eco_world_give_settings(world, options->settings, options->setting_count, error) &&
      (!options->logged || eco_log_begin(world, error)) && eco_world_lay_out(world, error) &&
      populate(world, error))
    return world;
  eco_world_destroy(world);
  return NULL;
}

void eco_world_destroy(eco_world *world) {
  if (!world) return;
  eco_allocator allocator = world->state.allocator;
  eco_free(&allocator, world->cues_done);
  eco_free(&allocator, world->agenda);
  eco_claims_free(&world->claims, &allocator);
  eco_nursery_free(&world->nursery, &allocator);
  eco_summary_room_free(&world->room);
  eco_buffer *buffers[] = {&world->column,        &world->request,     &world->added,
                           &world->events.buffer, &world->brains.list, &world->brains.percepts};
  for (int i = 0; i < ECO_COUNT_OF(buffers); i++) eco_buffer_free(buffers[i], &allocator);
  eco_trails_free(&world->trails, world->model->plan.species_count, &allocator);
  eco_region_free(&world->explanation);
  eco_log_free(&world->log, &allocator);
  eco_space_destroy(&world->state);
  eco_state_destroy(&world->state);
  eco_free(&allocator, world->ramps);
  eco_free(&allocator, world);
}

bool eco_world_refresh(eco_world *world, eco_level changed, eco_error *error) {
  const eco_plan *plan = &world->model->plan;
  eco_state *state = &world->state;
  double *values = state->shared.values;
  int64_t tick = state->clock.tick;
  values[plan->now] = values[world->model->time] = eco_clock_time(&state->clock, tick);
  for (int i = 0; i < plan->population_count; i++) {
    const eco_population *population = &state->populations[i];
    int64_t last_turn = eco_last_multiple(tick, population->period);
    if (i < plan->species_count) values[plan->species[i].count] = population->count;
    values[plan->species[i].time] = eco_clock_time(&state->clock, last_turn);
    values[plan->species[i].thinking] =
        eco_last_multiple(last_turn, population->think_period) == last_turn;
  }
  eco_pools_refresh(state, values[plan->now]);
  eco_shared_update(&state->shared, &plan->graph, changed);
  if (eco_shared_check(&state->shared, &plan->graph, changed, ECO_SHARED, ECO_RUN_FAILED, error))
    return true;
  size_t used = strlen(error->message);
  snprintf(error->message + used, sizeof error->message - used, " (at step %s)",
           eco_integer_text(state->steps).text);
  return false;
}

static bool take_setting(eco_world *world, eco_setting setting, eco_error *error) {
  if (!check_setting(world->model, setting, error)) return false;
  const eco_parameter *parameter = &world->model->parameters.items[setting.parameter];
  double *value = &world->state.shared.values[parameter->input];
  if (setting.value != *value && !eco_parameter_check_live(parameter, ECO_NOWHERE, error))
    return false;
  *value = setting.value;
  return true;
}

bool eco_world_set_all(eco_world *world, const eco_setting *settings, int count, eco_error *error) {
  for (int i = 0; i < count; i++)
    if (!take_setting(world, settings[i], error)) return false;
  if (!eco_world_refresh(world, ECO_PARAMETRIC, error)) return error->status = ECO_BAD_INPUT, false;
  for (int i = 0; i < count; i++) world->ramps[settings[i].parameter] = (eco_ramp){0};
  world->failed |= !eco_space_update(&world->state, error);
  return !eco_failed(error);
}

/* A value that some formula cannot take is refused, and the old one stays. */
bool eco_world_try_setting(eco_world *world, eco_setting setting, eco_error *error) {
  if (!check_setting(world->model, setting, error)) return false;
  double *value =
             &world->state.shared.values[world->model->parameters.items[setting.parameter].input],
         old = *value;
  if (eco_world_set_all(world, &setting, 1, error)) return true;
  *value = old;
  eco_shared_update(&world->state.shared, &world->model->plan.graph, ECO_PARAMETRIC);
  return false;
}

void eco_world_reseed(eco_world *world, uint64_t seed) {
  world->log.kept &= seed == world->state.seed;
  world->state.seed = seed;
}

bool eco_world_check(const eco_world *world, eco_error *error) {
  return !world->failed || eco_fail(error, ECO_RUN_FAILED, ECO_NOWHERE,
                                    "this world has failed, and can only be read");
}

bool eco_world_check_late_settings(const eco_world *world, const eco_setting *settings, int count,
                                   bool outsiders, eco_error *error) {
  const eco_model *model = world->model;
  const eco_allocator *allocator = &model->region.allocator;
  eco_extent *values =
      count ? eco_allocate(allocator, (size_t)model->parameters.count + 1, sizeof *values, error)
            : NULL;
  for (int i = 0; values && i < model->parameters.count; i++) {
    values[i] = eco_extent_of(eco_world_parameter(world, i));
    for (int j = 0; j < count; j++)
      if (settings[j].parameter == i)
        values[i] = eco_extent_join(values[i], eco_extent_of(settings[j].value));
  }
  eco_late_setting late = {eco_world_about(world).time, values, outsiders,
                           "setting it after a snapshot would change nothing; set it in the run "
                           "that saves the snapshot"};
  for (int i = 0; values && i < model->parameters.count && !eco_failed(error); i++)
    if (values[i].least != values[i].most && !model->parameters.items[i].info.fixed)
      eco_check_late_setting(model, i, &late, ECO_NOWHERE, error);
  eco_free(allocator, values);
  return !eco_failed(error);
}
