/* What one agent would sense and do, if it thought in the next step. */
#include "base/random.h"
#include "sim/world.h"

enum { STRIDE = 2 * ECO_MAX_LANES }; /* a program stores whole vectors */

float *const *eco_world_foresee(eco_world *world, int species, int row, const eco_program *program,
                                int count, eco_error *error) {
  eco_state *state = &world->state;
  float *values = eco_buffer_reserve(&world->column, &state->allocator, (size_t)count,
                                     STRIDE * sizeof(float) + sizeof(float *), error);
  if (!values) return NULL;
  float **results = (float **)(values + (size_t)count * STRIDE);
  for (int i = 0; i < count; i++) results[i] = values + (size_t)i * STRIDE;
  eco_frame frame = eco_state_frame(state, species, row, 1, 0);
  frame.moment = eco_random_moment(state->seed, eco_world_next_tick(world));
  frame.results = results;
  return eco_program_run(program, &frame) || eco_state_blame(state, species, &frame, error)
             ? results
             : NULL;
}

bool eco_world_sense(eco_world *world, int species, uint64_t id, float *percepts,
                     eco_error *error) {
  eco_error_clear(error);
  int row = eco_world_find_agent(world, species, id, error);
  if (row < 0 || !eco_world_check(world, error)) return false;
  const eco_behaviour *behaviour = &world->model->behaviours[species];
  int count = behaviour->info.percept_count;
  float *const *values = eco_world_foresee(world, species, row, &behaviour->percepts, count, error);
  for (int i = 0; values && i < count; i++) percepts[i] = *values[i];
  return values;
}
