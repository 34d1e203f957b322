/* The one way in for interventions, and their log. */
#include "model/module.h"
#include "sim/world.h"

#define FURTHEST 1e15 /* its square still fits a float */

typedef struct {
  eco_intervention in;
  size_t at; /* where its data is */
} entry;

static size_t padded(size_t size) { return (size + 7) / 8 * 8; }

static bool make_room(eco_interventions *list, size_t size, const eco_allocator *allocator,
                      eco_error *error) {
  return eco_buffer_reserve(&list->buffer, allocator, list->count + 1, sizeof(entry), error) &&
         eco_buffer_reserve(&list->data, allocator, list->size + padded(size), 1, error);
}

bool eco_interventions_add(eco_interventions *list, eco_intervention in,
                           const eco_allocator *allocator, eco_error *error) {
  if (!make_room(list, in.size, allocator, error)) return false;
  ((entry *)list->buffer.data)[list->count++] = (entry){in, list->size};
  if (in.size) memcpy((char *)list->data.data + list->size, in.data, in.size);
  list->size += padded(in.size);
  return true;
}

eco_intervention eco_intervention_at(const eco_interventions *list, size_t number) {
  entry own = ((const entry *)list->buffer.data)[number];
  own.in.data = (const char *)list->data.data + own.at;
  return own.in;
}

bool eco_log_begin(eco_world *world, eco_error *error) {
  int count = world->model->parameters.count;
  world->log.parameters =
      eco_allocate(&world->state.allocator, (size_t)count, sizeof(double), error);
  for (int i = 0; world->log.parameters && i < count; i++)
    world->log.parameters[i] = eco_world_parameter(world, i);
  return world->log.kept = world->log.parameters;
}

void eco_log_free(eco_input_log *log, const eco_allocator *allocator) {
  eco_buffer *all[] = {&log->made.buffer, &log->made.data, &log->script.buffer, &log->script.data,
                       &log->start.buffer};
  for (int i = 0; i < ECO_COUNT_OF(all); i++) eco_buffer_free(all[i], allocator);
  eco_free(allocator, log->parameters);
}

bool eco_check_point(eco_position at, eco_error *error) {
  return (fabs(at.x) <= FURTHEST && fabs(at.y) <= FURTHEST) ||
         eco_reject(error, ECO_NOWHERE,
                    "a point or a velocity must be finite, and within 1e15 of 0");
}

bool eco_refuse_data(eco_error *error) {
  return eco_reject(error, ECO_NOWHERE, "an intervention in this replay is damaged");
}

bool eco_world_settle(eco_world *world, eco_error *error) {
  world->failed = eco_failed(error) || !eco_world_refresh(world, ECO_SHARED, error) ||
                  !eco_space_update(&world->state, error);
  if (error->status == ECO_BAD_INPUT) error->status = ECO_RUN_FAILED;
  return !world->failed;
}

bool eco_world_admit(eco_world *world, const eco_release *one, eco_error *error) {
  eco_timeline_release(world, one, error);
  return eco_world_settle(world, error);
}

static bool make_setting(eco_world *world, eco_intervention in, eco_error *error) {
  return eco_world_try_setting(world, (eco_setting){in.subject, in.x}, error);
}

static bool keep_pace(eco_world *world, eco_intervention in, eco_error *error) {
  (void)in, (void)error;
  return world->keeps_pace = true;
}

static bool make(eco_world *world, eco_intervention in, eco_error *error) {
  static eco_intervener *const makers[ECO_INTERVENTION_KINDS] = {
      [ECO_SET] = make_setting,
      [ECO_ADD] = eco_make_add,
      [ECO_ADD_MANY] = eco_make_add,
      [ECO_MOVE] = eco_make_move,
      [ECO_MOVE_MANY] = eco_make_move,
      [ECO_REMOVE] = eco_make_remove,
      [ECO_REMOVE_MANY] = eco_make_remove,
      [ECO_WRITE] = eco_make_write,
      [ECO_LEAD] = eco_make_lead,
      [ECO_CHOOSE] = eco_make_choose,
      [ECO_CALL] = eco_make_emission,
      [ECO_EXUDE] = eco_make_emission,
      [ECO_SET_WALL] = eco_make_wall,
      [ECO_SET_HEIGHTS] = eco_make_heights,
      [ECO_PARK] = eco_make_park,
      [ECO_UNPARK] = eco_make_unpark,
      [ECO_KEEP_PACE] = keep_pace};
  if (makers[in.kind]) return makers[in.kind](world, in, error);
  ECO_EACH_MODULE(module)
  if (module->intervene) return module->intervene(world, (int)in.kind, in.subject, in.id, error);
  return eco_reject(error, ECO_NOWHERE, "this build lacks the module that an intervention needs");
}

/* Room in the log comes first, so that nothing is done and then left out of it. */
bool eco_intervene(eco_world *world, eco_intervention in, eco_error *error) {
  const eco_allocator *allocator = &world->state.allocator;
  eco_input_log *log = &world->log;
  eco_error_clear(error);
  in.step = world->state.steps;
  return eco_world_check(world, error) &&
         (!log->kept || make_room(&log->made, in.size, allocator, error)) &&
         make(world, in, error) &&
         (!log->kept || eco_interventions_add(&log->made, in, allocator, error));
}

bool eco_intervene_with(eco_world *world, eco_intervention in, const void *more, size_t size,
                        eco_error *error) {
  eco_error_clear(error);
  char *both =
      eco_buffer_reserve(&world->request, &world->state.allocator, in.size + size, 1, error);
  if (both && in.size) memcpy(both, in.data, in.size);
  if (both && size) memcpy(both + in.size, more, size);
  in.data = both, in.size += size;
  return both && eco_intervene(world, in, error);
}

bool eco_world_set(eco_world *world, eco_setting setting, eco_error *error) {
  return eco_intervene(
      world, (eco_intervention){.kind = ECO_SET, .subject = setting.parameter, .x = setting.value},
      error);
}

bool eco_log_play(eco_world *world, eco_error *error) {
  eco_input_log *log = &world->log;
  for (; log->played < log->script.count; log->played++) {
    eco_intervention next = eco_intervention_at(&log->script, log->played);
    if (next.step != world->state.steps) break;
    if (eco_intervene(world, next, error)) continue;
    if (!*log->made_by || world->failed || error->status != ECO_BAD_INPUT)
      return world->failed = true, false;
    eco_error_clear(error);
  }
  return true;
}
