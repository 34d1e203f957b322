/* Runs the species' cycles. They keep their dates while a species is dormant. */
#include "sim/cycles.h"
#include "model/monitors.h"
#include "parts/life/cycle.h"
#include "state/pool.h"

/* The time of its first turn after a tick. */
static double turn_after(const eco_phase *phase, const eco_state *state, int64_t tick) {
  double first = eco_calendar_after(state, 0, phase->at, 1),
         now = eco_clock_time(&state->clock, tick) + state->clock.tick_length * 1e-6;
  return eco_calendar_after(state, first, phase->every,
                            eco_calendar_count(state, first, phase->every, now) + 1);
}

/* The end of the species' step in which that time falls. */
static int64_t tick_for(const eco_state *state, int species, double time) {
  double period = (double)state->populations[species].period,
         tick = ceil((time / state->clock.tick_length - 1e-6) / period) * period;
  return tick < (double)ECO_NEVER ? (int64_t)tick : ECO_NEVER;
}

int64_t eco_cycle_next(const eco_world *world, int species) {
  const eco_state *state = &world->state;
  const eco_life *life = eco_life_of(state->plan, species);
  double first = (double)INFINITY;
  for (int i = 0; state->populations[species].count && i < life->cycle.count; i++)
    first =
        fmin(first,
             turn_after(&life->cycle.items[i], state,
                        eco_last_multiple(state->clock.tick, state->populations[species].period)));
  return tick_for(state, species, first);
}

bool eco_world_catch_up(eco_world *world, int species, bool senses, eco_error *error) {
  eco_state *state = &world->state;
  if (senses && !eco_space_update(state, error)) return false;
  for (int i = 0; i < state->plan->pools.count; i++) {
    const eco_pool *pool = state->plan->pools.items[i];
    if (eco_pool_recounts(pool, species) &&
        !(eco_space_update(state, error) && pool->kind->on[ECO_RECOUNTING](pool, state, error)))
      return false;
  }
  return true;
}

static bool run_phase(eco_world *world, const eco_phase *phase, eco_error *error) {
  eco_state *state = &world->state;
  bool ran = eco_world_refresh(world, ECO_SHARED, error) &&
             eco_world_catch_up(world, phase->species, phase->senses, error) &&
             eco_monitors_update(world->model, state, error) &&
             eco_phase_run(phase, state, &world->nursery, &world->claims.contest, error);
  eco_lap(&state->stopwatch, ECO_LIVING, phase->species);
  return ran;
}

/* Those that fall in one step come in order of date, and then as written. */
static bool run_cycle(eco_world *world, const eco_life *life, eco_error *error) {
  const eco_state *state = &world->state;
  int64_t begun = state->clock.tick - state->populations[life->species].period;
  for (double done = 0;;) {
    double date = (double)INFINITY;
    for (int i = 0; i < life->cycle.count; i++) {
      double own = turn_after(&life->cycle.items[i], state, begun);
      if (own > done) date = fmin(date, own);
    }
    if (tick_for(state, life->species, date) > state->clock.tick) return true;
    double until = date * (1 + 1e-12);
    for (int i = 0; i < life->cycle.count; i++) {
      double own = turn_after(&life->cycle.items[i], state, begun);
      if (own > done && own <= until && !run_phase(world, &life->cycle.items[i], error))
        return false;
    }
    done = until;
  }
}

bool eco_cycles_run(eco_world *world, eco_error *error) {
  const eco_state *state = &world->state;
  const eco_life *lives = eco_life_of(state->plan, 0);
  for (const int *species = state->plan->by_name;
       species < state->plan->by_name + state->plan->species_count; species++)
    if (lives[*species].cycle.count && state->populations[*species].count &&
        state->clock.tick % state->populations[*species].period == 0 &&
        !run_cycle(world, &lives[*species], error))
      return false;
  return true;
}
