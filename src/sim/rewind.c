/* Going back in a logged run. The interventions that are then ahead become a script, so that the
 * run goes on as it did. */
#include <string.h>

#include "sim/world.h"

static bool inherit_log(eco_world *world, const eco_input_log *from, size_t made,
                        eco_error *error) {
  const eco_allocator *allocator = &world->state.allocator;
  eco_input_log *log = &world->log;
  log->start.size = 0;
  if (!eco_pile_add(&log->start, from->start.buffer.data, from->start.size))
    return eco_out_of_memory(error);
  for (size_t i = 0; i < from->made.count; i++)
    if (!eco_interventions_add(i < made ? &log->made : &log->script,
                               eco_intervention_at(&from->made, i), allocator, error))
      return false;
  for (size_t i = from->played; i < from->script.count; i++)
    if (!eco_interventions_add(&log->script, eco_intervention_at(&from->script, i), allocator,
                               error))
      return false;
  return true;
}

size_t eco_world_logged(const eco_world *world) { return world->log.made.count; }

bool eco_world_take_past(eco_world *world, const eco_world *later, size_t logged,
                         eco_error *error) {
  if (!world->log.kept && !eco_log_begin(world, error)) return false;
  memcpy(world->log.parameters, later->log.parameters,
         (size_t)world->model->parameters.count * sizeof(double));
  return inherit_log(world, &later->log, logged, error) && eco_log_play(world, error);
}

void eco_world_drop_future(eco_world *world) { world->log.played = world->log.script.count; }
