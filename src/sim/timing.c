/* Timing the stages of the step, for `run --profile`. */
#include <string.h>

#include "sim/world.h"
#include "state/pool.h"

static int slot_count(const eco_state *state) {
  return ECO_STAGES * state->stopwatch.slots + state->plan->pools.count;
}

bool eco_world_time_with(eco_world *world, double (*now)(void), eco_error *error) {
  eco_stopwatch *watch = &world->state.stopwatch;
  eco_free(&world->state.allocator, watch->seconds);
  watch->slots = world->state.plan->population_count + 1;
  watch->seconds = eco_allocate_zeroed(&world->state.allocator, (size_t)slot_count(&world->state),
                                       sizeof(double), error);
  watch->now = watch->seconds ? now : NULL;
  watch->last = now();
  return watch->seconds;
}

bool eco_world_timing(const eco_world *world, int index, eco_timing *timing) {
  static const char *const stages[ECO_STAGES] = {"sense to move", "sort", "act", "live and die",
                                                 "timeline"};
  const eco_plan *plan = world->state.plan;
  const eco_stopwatch *watch = &world->state.stopwatch;
  if (!watch->now || index >= slot_count(&world->state)) return false;
  int stage = index / watch->slots, species = index % watch->slots - 1;
  if (stage < ECO_STAGES) {
    timing->stage = stages[stage];
  } else {
    const eco_pool *pool = plan->pools.items[index - ECO_STAGES * watch->slots];
    species = pool->species;
    timing->stage = species < 0 ? pool->name : strchr(pool->name, '/') + 1;
  }
  timing->species = species < 0 ? "" : plan->species[species].name;
  timing->seconds = watch->seconds[index];
  return true;
}
