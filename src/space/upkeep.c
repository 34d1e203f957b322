/* Keeps what follows from agents' places up to date. */
#include "space/upkeep.h"

#include "space/footholds.h"
#include "space/index.h"
#include "space/obstacles.h"
#include "space/world_floor.h"

bool eco_space_create(eco_state *state, eco_error *error) {
  for (int i = 0; i < state->plan->population_count; i++)
    state->populations[i].index =
        eco_allocate_zeroed(&state->allocator, 1, sizeof(eco_index), error);
  return !eco_failed(error);
}

void eco_space_destroy(eco_state *state) {
  for (int i = 0; state->populations && i < state->plan->population_count; i++) {
    if (state->populations[i].index) eco_index_free(state->populations[i].index, &state->allocator);
    eco_free(&state->allocator, state->populations[i].index);
  }
  eco_obstacles_free(state);
  eco_floor_free(state);
}

bool eco_space_survey(eco_state *state, eco_error *error) {
  if (state->plan->terrain && !state->relief_surveyed)
    eco_relief_survey(state, (eco_tile){0}, (eco_tile){ECO_MAX_CELLS, ECO_MAX_CELLS});
  return eco_obstacles_update(state, error) && eco_floor_update(state, error);
}

bool eco_space_settle(eco_state *state, eco_error *error) {
  if (!eco_space_survey(state, error)) return false;
  if (state->floor) eco_floor_evict(state);
  eco_lap(&state->stopwatch, ECO_SORTING, -1);
  return true;
}

/* Suits the longest range of the most numerous observer. Any reach is correct; it sets only the
 * speed, and the order in which sums are rounded. */
static float reach_for(const eco_state *state, const eco_species *species) {
  int most_observers = -1;
  double reach = 0;
  for (int i = 0; i < species->lookouts.count; i++) {
    const eco_lookout *lookout = &species->lookouts.items[i];
    int observers = lookout->own ? 0 : state->populations[lookout->observer].count;
    double range = eco_shared_value(state, lookout->range);
    if (observers > most_observers) most_observers = observers, reach = 0;
    if (observers == most_observers && range > reach) reach = range;
  }
  return (float)fmin(reach, 1e30);
}

static bool needs_index(const eco_state *state, const eco_species *species, bool for_acts) {
  for (int i = 0; i < species->lookouts.count; i++) {
    const eco_lookout *lookout = &species->lookouts.items[i];
    if ((for_acts || !lookout->for_act) &&
        (!species->seldom_sought || state->populations[lookout->observer].count))
      return true;
  }
  return false;
}

static bool sort(eco_state *state, eco_population *population, float reach, eco_error *error) {
  eco_sorting sorting = {.x = population->columns[ECO_X],
                         .y = population->columns[ECO_Y],
                         .count = population->count,
                         .reach = reach,
                         .column_count = population->column_count,
                         .allocator = &state->allocator,
                         .jobs = state->jobs,
                         .simd = state->simd};
  if (!eco_index_build(population->index, &sorting, error)) return false;
  eco_index_arrange(population->index, &sorting, population->columns, population->spares);
  return population->sorted = true;
}

bool eco_space_index(eco_state *state, bool for_acts, eco_error *error) {
  for (int i = 0; i < state->plan->population_count; i++) {
    const eco_species *species = &state->plan->species[i];
    eco_population *population = &state->populations[i];
    float reach = reach_for(state, species);
    if (population->sorted && reach == population->index->reach) continue;
    if (needs_index(state, species, for_acts) && !sort(state, population, reach, error))
      return false;
    if (species->referred_to && !eco_population_file(population, &state->allocator, error))
      return false;
    eco_lap(&state->stopwatch, ECO_SORTING, i);
  }
  return true;
}
