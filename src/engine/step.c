/* The step. */
#include "engine/world.h"

/* A species that is dormant until some time or count, or while a ramp runs, must still be asked at
 * each of its periods. */
static bool may_be_due(const eco_world *world, int species) {
  eco_expr active = world->model->behaviours[species].active;
  eco_level level = eco_level_of(&world->model->plan.graph, active);
  return world->state.populations[species].count &&
         (eco_shared_value(&world->state, active) != 0 || level == ECO_SHARED ||
          (level == ECO_PARAMETRIC && eco_timeline_is_ramping(world)));
}

/* When nothing will ever be due, the clock goes on at the pace of the quickest species. */
int64_t eco_world_next_tick(const eco_world *world) {
  const eco_state *state = &world->state;
  int64_t next = eco_timeline_next(world), idle = ECO_NEVER;
  for (int i = 0; i < state->plan->species_count; i++) {
    int64_t period = state->populations[i].period, due = (state->clock.tick / period + 1) * period;
    if (due < next && may_be_due(world, i)) next = due;
    if (due < idle) idle = due;
  }
  return next < ECO_NEVER ? next : idle;
}

static void find_due(eco_world *world, bool *due) {
  eco_state *state = &world->state;
  for (int i = 0; i < state->plan->species_count; i++) {
    eco_population *population = &state->populations[i];
    population->dormant = eco_shared_value(state, world->model->behaviours[i].active) == 0;
    due[i] =
        population->count && !population->dormant && state->clock.tick % population->period == 0;
  }
}

/* Sense, feel, steer and move. The results go to the spare columns, where nobody reads them yet. */
static bool behave(eco_world *world, const bool *due, eco_error *error) {
  eco_state *state = &world->state;
  for (int turn = 0; turn < state->plan->species_count; turn++) {
    int species = state->plan->by_name[turn];
    const eco_behaviour *behaviour = &world->model->behaviours[species];
    if (!due[species] || !behaviour->written.count) continue;
    float *results[ECO_MAX_COLUMNS];
    for (int i = 0; i < behaviour->written.count; i++)
      results[i] = state->populations[species].spares[behaviour->written.items[i]];
    if (!eco_state_sweep(state, species, &behaviour->step, results, behaviour->written.count,
                         error))
      return false;
  }
  return true;
}

static bool commit(eco_world *world, const bool *due, eco_error *error) {
  eco_state *state = &world->state;
  for (int species = 0; species < state->plan->species_count; species++) {
    if (!due[species]) continue;
    const eco_behaviour *behaviour = &world->model->behaviours[species];
    eco_population *population = &state->populations[species];
    for (int i = 0; i < behaviour->written.count; i++) {
      eco_population_swap(population, behaviour->written.items[i]);
      population->sorted &= behaviour->written.items[i] != ECO_X;
    }
    state->agent_steps += population->count;
  }
  return eco_state_sort(state, error);
}

static bool bury(eco_state *state) {
  for (int i = 0; i < state->plan->species_count; i++) eco_population_bury(&state->populations[i]);
  return true;
}

bool eco_world_step(eco_world *world, eco_error *error) {
  eco_error_clear(error);
  eco_state *state = &world->state;
  int64_t tick = eco_world_next_tick(world);
  if (world->failed || tick >= ECO_NEVER)
    return eco_fail(error, ECO_RUN_FAILED, ECO_NOWHERE,
                    world->failed ? "this world has failed, and takes no more steps"
                                  : "the clock has run out of ticks");
  bool due[ECO_MAX_SPECIES] = {0};
  state->clock.tick = tick;
  state->steps++;
  state->event_count = 0;
  find_due(world, due);

  world->failed = !(behave(world, due, error) && commit(world, due, error) &&
                    eco_acts_resolve(&world->model->acts, due, state, &world->contest, error) &&
                    bury(state) && eco_timeline_run(world, error) && eco_state_sort(state, error));
  return !world->failed;
}
