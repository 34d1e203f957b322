/* Going back in a logged run. The interventions that are then ahead become a script, so that the
 * run goes on as it did. */
#include <string.h>

#include "sim/world.h"

static bool copy_entry(eco_world *world, eco_interventions *list, eco_intervention entry,
                       eco_error *error) {
  eco_intervention *room = eco_interventions_grow(list, &world->state.allocator, error);
  if (room) *room = entry, list->count++;
  return room;
}

static bool inherit_log(eco_world *world, const eco_input_log *from, size_t made,
                        eco_error *error) {
  const eco_intervention *done = from->made.buffer.data, *ahead = from->script.buffer.data;
  eco_input_log *log = &world->log;
  for (size_t i = 0; i < from->made.count; i++)
    if (!copy_entry(world, i < made ? &log->made : &log->script, done[i], error)) return false;
  for (size_t i = from->played; i < from->script.count; i++)
    if (!copy_entry(world, &log->script, ahead[i], error)) return false;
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
