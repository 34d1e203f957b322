/* The step. */
#include "engine/world.h"
#include "life/graze.h"
#include "world/pool.h"

/* A species that is dormant until some time or count, or while a ramp runs, must still be asked at
 * each of its periods. So must one that `keeps_clock`, though it has died out.
 */
static bool may_be_due(const eco_world *world, int species) {
  eco_expr active = world->model->behaviours[species].active;
  eco_level level = eco_level_of(&world->model->plan.graph, active);
  return (world->state.populations[species].count ||
          world->model->plan.species[species].keeps_clock) &&
         (eco_shared_value(&world->state, active) != 0 || level == ECO_SHARED ||
          (level == ECO_PARAMETRIC && eco_timeline_is_ramping(world)));
}

/* When nothing will ever be due, the clock goes on at the pace of the quickest species. */
int64_t eco_world_next_tick(const eco_world *world) {
  const eco_state *state = &world->state;
  int64_t next = eco_timeline_next(world), idle = ECO_NEVER;
  for (int i = 0; i < state->plan->population_count; i++) {
    int64_t period = state->populations[i].period,
            due = eco_last_multiple(state->clock.tick, period) + period;
    if (due < next && may_be_due(world, i)) next = due;
    if (due < idle) idle = due;
  }
  return next < ECO_NEVER ? next : idle;
}

static bool is_due(const eco_world *world, int species, int64_t tick) {
  const eco_population *population = &world->state.populations[species];
  return population->count && eco_last_multiple(tick, population->period) == tick &&
         eco_shared_value(&world->state, world->model->behaviours[species].active) != 0;
}

bool eco_world_due(const eco_world *world, int species) {
  return eco_model_species(world->model, species) &&
         is_due(world, species, eco_world_next_tick(world));
}

bool eco_world_thinks(const eco_world *world, int species) {
  return eco_world_due(world, species) && eco_is_thinking(&world->state, species);
}

static void find_due(eco_world *world, bool *due) {
  eco_state *state = &world->state;
  for (int i = 0; i < state->plan->population_count; i++) {
    state->populations[i].dormant =
        eco_shared_value(state, world->model->behaviours[i].active) == 0;
    state->populations[i].searches = 0;
    due[i] = is_due(world, i, state->clock.tick);
  }
}

static const eco_stage *stage_of(const eco_world *world, int species) {
  const eco_behaviour *behaviour = &world->model->behaviours[species];
  return eco_is_thinking(&world->state, species) ? &behaviour->step : &behaviour->coast;
}

/* Sense, feel, decide, steer and move; and fields grow. The results go to the spare columns, where
 * nobody reads them yet. */
static bool behave(eco_world *world, const bool *due, eco_error *error) {
  eco_state *state = &world->state;
  for (int turn = 0; turn < state->plan->population_count; turn++) {
    int species = state->plan->by_name[turn];
    const eco_stage *stage = stage_of(world, species);
    if (!due[species] || !stage->written.count) continue;
    float *results[ECO_MAX_COLUMNS];
    for (int i = 0; i < stage->written.count; i++)
      results[i] = state->populations[species].spares[stage->written.items[i]];
    state->behaving = state->populations[species].thought = true;
    bool swept =
        eco_state_sweep(state, species, &stage->program, results, stage->written.count, error);
    state->behaving = false;
    if (!swept) return false;
    eco_lap(&state->stopwatch, ECO_THINKING, species);
  }
  return true;
}

static bool commit(eco_world *world, const bool *due, eco_error *error) {
  eco_state *state = &world->state;
  for (int species = 0; species < state->plan->population_count; species++) {
    if (!due[species]) continue;
    const eco_stage *stage = stage_of(world, species);
    eco_population *population = &state->populations[species];
    for (int i = 0; i < stage->written.count; i++) {
      eco_population_swap(population, stage->written.items[i]);
      population->sorted &= stage->written.items[i] != ECO_X;
      population->resized |= stage->written.items[i] == state->plan->species[species].size_column;
    }
    if (species < state->plan->species_count) state->agent_steps += population->count;
  }
  return eco_pools_move(state, due, error) && eco_expire_orders(world, due, error) &&
         eco_state_sort(state, true, error);
}

static bool act(eco_world *world, const bool *due, eco_error *error) {
  bool acted = eco_graze_resolve(&world->model->acts, due, &world->state, &world->contest, error) &&
               eco_acts_resolve(&world->model->acts, due, &world->state, &world->contest, error);
  eco_lap(&world->state.stopwatch, ECO_ACTING, -1);
  return acted;
}

static bool live_and_die(eco_world *world, const bool *due, eco_error *error) {
  eco_state *state = &world->state;
  const eco_plan *plan = state->plan;
  bool any_fate = false;
  for (int i = 0; i < world->model->acts.count; i++)
    any_fate |= world->model->acts.items[i].sowing != NULL;
  for (int i = 0; i < plan->species_count; i++)
    any_fate |=
        world->model->behaviours[i].life.fate.code.count || state->populations[i].doomed_count;
  if (!any_fate) return true;
  state->shared.values[plan->now] = eco_clock_time(&state->clock, state->clock.tick);
  eco_shared_update(&state->shared, &plan->graph, ECO_SHARED);
  for (const int *species = plan->by_name; species < plan->by_name + plan->species_count;
       species++) {
    if (!due[*species]) continue;
    if (!eco_life_pass(&world->model->behaviours[*species].life, state, &world->nursery, error))
      return false;
    eco_lap(&state->stopwatch, ECO_LIVING, *species);
  }
  for (const int *species = plan->by_name; species < plan->by_name + plan->species_count; species++)
    if (!eco_life_leave_remains(&world->model->behaviours[*species].life, state, &world->nursery,
                                error))
      return false;
  if (!eco_sow_resolve(&world->model->acts, due, state, &world->nursery, error)) return false;
  for (int i = 0; i < plan->species_count; i++)
    eco_population_bury(&state->populations[i], state->simd);
  eco_lap(&state->stopwatch, ECO_LIVING, -1);
  return true;
}

static bool run_timeline(eco_world *world, eco_error *error) {
  bool ran = eco_timeline_run(world, error);
  eco_lap(&world->state.stopwatch, ECO_TIMELINE, -1);
  return ran;
}

bool eco_world_step(eco_world *world, eco_error *error) {
  eco_error_clear(error);
  eco_state *state = &world->state;
  int64_t tick = eco_world_next_tick(world);
  if (world->failed || tick >= ECO_NEVER)
    return eco_fail(error, ECO_RUN_FAILED, ECO_NOWHERE,
                    world->failed ? "this world has failed, and takes no more steps"
                                  : "the clock has run out of ticks");
  if (!eco_ask_outside_brains(world, error)) return false;

  bool due[ECO_MAX_SPECIES] = {0};
  state->last_tick = state->clock.tick;
  state->clock.tick = tick;
  state->steps++;
  state->event_count = 0;
  eco_lap_at(&state->stopwatch, -1);
  find_due(world, due);

  world->failed =
      !(behave(world, due, error) && eco_follow_leads(world, due, error) &&
        commit(world, due, error) && act(world, due, error) && live_and_die(world, due, error) &&
        run_timeline(world, error) && eco_state_sort(state, false, error) &&
        eco_news_gather(world, due, error) && eco_pools_update(state, due, error));
  return !world->failed && eco_log_play(world, error);
}
