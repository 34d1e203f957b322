/* The step. */
#include "model/far.h"
#include "sim/cycles.h"
#include "state/pool.h"

/* A species that is dormant until some time or count, or while a ramp runs, must still be asked at
 * each of its periods. So must one that has died out, if a pool of its keeps time.
 */
static bool may_be_due(const eco_world *world, int species) {
  eco_expr active = world->model->behaviours[species].active;
  eco_level level = eco_level_of(&world->model->plan.graph, active);
  return (world->state.populations[species].count || eco_pools_keep_time(&world->state, species)) &&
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
    if (due < next &&
        ((world->keeps_pace && i < state->plan->species_count) || may_be_due(world, i)))
      next = due;
    if (due < idle) idle = due;
    if (due < next && i < state->plan->species_count && eco_cycle_next(world, i) < next)
      next = eco_cycle_next(world, i);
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

static void find_due(eco_world *world) {
  eco_state *state = &world->state;
  for (int i = 0; i < state->plan->population_count; i++) {
    state->populations[i].dormant =
        eco_shared_value(state, world->model->behaviours[i].active) == 0;
    if (state->plan->species[i].motion) state->populations[i].searches = 0;
    state->due[i] = is_due(world, i, state->clock.tick);
  }
}

static const eco_pass *pass_of(const eco_world *world, int species) {
  const eco_behaviour *behaviour = &world->model->behaviours[species];
  return eco_is_thinking(&world->state, species) ? &behaviour->step : &behaviour->coast;
}

/* Sense, feel, decide, steer and move; and fields grow. The results go to the spare columns, where
 * nobody reads them yet. */
static bool behave(eco_world *world, eco_error *error) {
  eco_state *state = &world->state;
  for (int turn = 0; turn < state->plan->population_count; turn++) {
    int species = state->plan->by_name[turn];
    const eco_pass *pass = pass_of(world, species);
    if (!state->due[species] || !pass->written.count) continue;
    float *results[ECO_MAX_COLUMNS];
    for (int i = 0; i < pass->written.count; i++)
      results[i] = state->populations[species].spares[pass->written.items[i]];
    state->behaving = state->populations[species].thought = true;
    const eco_behaviour *behaviour = &world->model->behaviours[species];
    bool swept =
        state->plan->species[species].missed_column && pass == &behaviour->step
            ? eco_far_sweep(state, species, behaviour, &world->column, error)
            : eco_state_sweep(state, species, &pass->program, results, pass->written.count, error);
    state->behaving = false;
    if (!swept) return false;
    eco_lap(&state->stopwatch, ECO_THINKING, species);
  }
  return true;
}

static bool commit(eco_world *world, eco_error *error) {
  eco_state *state = &world->state;
  for (int species = 0; species < state->plan->population_count; species++) {
    if (!state->due[species]) continue;
    const eco_pass *pass = pass_of(world, species);
    eco_population *population = &state->populations[species];
    for (int i = 0; i < pass->written.count; i++) {
      eco_population_swap(population, pass->written.items[i]);
      population->sorted &= pass->written.items[i] != ECO_X;
      population->resized |= pass->written.items[i] == state->plan->species[species].size_column;
    }
    if (species < state->plan->species_count) state->agent_steps += population->count;
  }
  (void)error;
  return true;
}

static bool move_further(eco_world *world, eco_error *error) {
  return eco_pools_run(&world->state, ECO_MOVING, error);
}
static bool settle(eco_world *world, eco_error *error) {
  return eco_space_settle(&world->state, error);
}
static bool index_for_acts(eco_world *world, eco_error *error) {
  return eco_space_index(&world->state, true, error);
}

static bool act(eco_world *world, eco_error *error) {
  bool acted = eco_acts_resolve(&world->model->acts, &world->state, &world->claims, error);
  eco_lap(&world->state.stopwatch, ECO_ACTING, -1);
  return acted;
}

static bool live_and_die(eco_world *world, eco_error *error) {
  eco_state *state = &world->state;
  const eco_plan *plan = state->plan;
  if (!eco_any_life(state)) return true;
  state->shared.values[plan->now] = eco_clock_time(&state->clock, state->clock.tick);
  eco_shared_update(&state->shared, &plan->graph, ECO_SHARED);
  if (!eco_live_and_die(state, &world->nursery, error)) return false;
  for (int i = 0; i < plan->species_count; i++)
    eco_population_bury(&state->populations[i], state->jobs, state->simd);
  eco_lap(&state->stopwatch, ECO_LIVING, -1);
  return true;
}

static bool run_timeline(eco_world *world, eco_error *error) {
  bool ran = eco_timeline_run(world, error);
  eco_lap(&world->state.stopwatch, ECO_TIMELINE, -1);
  return ran;
}

static bool index_for_senses(eco_world *world, eco_error *error) {
  return eco_space_index(&world->state, false, error);
}
static bool notice_events(eco_world *world, eco_error *error) {
  return eco_pools_run(&world->state, ECO_NOTICING, error);
}
static bool update_pools(eco_world *world, eco_error *error) {
  return eco_pools_run(&world->state, ECO_UPDATING, error);
}

/* docs/architecture.md lists the same stages. */
static bool (*const stages[])(eco_world *world, eco_error *error) = {
    behave,
    eco_follow_leads,
    commit,
    move_further,
    eco_expire_orders,
    settle,
    index_for_acts,
    act,
    live_and_die,
    eco_cycles_run,
    run_timeline,
    settle,
    index_for_senses,
    notice_events,
    update_pools,
};

bool eco_world_step(eco_world *world, eco_error *error) {
  eco_error_clear(error);
  eco_state *state = &world->state;
  int64_t tick = eco_world_next_tick(world);
  if (world->failed || tick >= ECO_NEVER)
    return eco_fail(error, ECO_RUN_FAILED, ECO_NOWHERE,
                    world->failed ? "this world has failed, and takes no more steps"
                                  : "the clock has run out of ticks");
  if (!eco_ask_outside_brains(world, error) ||
      (world->trails.by_species && !eco_trails_note(world, error)))
    return false;
  world->ahead = 0, world->advanced = false;

  ECO_ASSERT(tick > state->clock.tick);
  state->last_tick = state->clock.tick;
  state->clock.tick = tick;
  state->steps++;
  state->event_count = 0;
  eco_lap_at(&state->stopwatch, -1);
  find_due(world);
  for (int i = 0; i < ECO_COUNT_OF(stages) && !world->failed; i++)
    world->failed = !stages[i](world, error);
  return !world->failed && eco_log_play(world, error);
}

bool eco_world_advance(eco_world *world, double seconds, eco_error *error) {
  eco_state *state = &world->state;
  eco_error_clear(error);
  if (!(seconds >= 0 && seconds <= 1e15))
    return eco_reject(error, ECO_NOWHERE, "a time to advance by must be from 0 to 1e15 s");
  bool plays =
      world->log.played < world->log.script.count; /* and so at the pace that it was made at */
  if (!eco_world_check(world, error) ||
      (!world->keeps_pace && !plays &&
       !eco_intervene(world, (eco_intervention){.kind = ECO_KEEP_PACE}, error)))
    return false;
  double until = eco_clock_time(&state->clock, state->clock.tick) + world->ahead + seconds;
  world->events.size = 0;
  while (!eco_world_reached(world, until)) {
    if (!eco_world_step(world, error)) return false;
    if (!eco_pile_add(&world->events, state->events.data, state->event_count * sizeof(eco_event)))
      return eco_out_of_memory(error);
  }
  world->ahead = until - eco_clock_time(&state->clock, state->clock.tick);
  return world->advanced = true;
}
