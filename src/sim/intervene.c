/* Interventions. */
#include "base/number.h"
#include "model/module.h"
#include "sim/world.h"

#define FURTHEST 1e15 /* its square still fits a float */

eco_intervention *eco_interventions_grow(eco_interventions *list, const eco_allocator *allocator,
                                         eco_error *error) {
  eco_intervention *all =
      eco_buffer_reserve(&list->buffer, allocator, list->count + 1, sizeof *all, error);
  return all ? &all[list->count] : NULL;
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
  eco_free(allocator, log->parameters);
  eco_buffer_free(&log->made.buffer, allocator);
  eco_buffer_free(&log->script.buffer, allocator);
}

static bool check_vector(eco_intervention in, eco_error *error) {
  return (fabs(in.x) <= FURTHEST && fabs(in.y) <= FURTHEST) ||
         eco_reject(error, ECO_NOWHERE,
                    "a point or a velocity must be finite, and within 1e15 of 0");
}

/* `stand` is the point, or the centre of its tile. */
static bool check_footing(const eco_state *state, const eco_release *one, float *stand,
                          eco_error *error) {
  float x = one->point[0], y = one->point[1], results[3][ECO_MAX_LANES + 1];
  eco_frame frame = eco_state_frame(state, one->species, 0, 1, 0);
  frame.subject = one->point;
  frame.results = (float *[]){results[0], results[1], results[2]};
  bool outside = state->space.edges != ECO_OPEN &&
                 (x < 0 || y < 0 || x > state->space.width || y > state->space.height);
  if (!outside && eco_program_run(&one->position, &frame) && results[2][0] == 0)
    return stand[0] = results[0][0], stand[1] = results[1][0], true;
  return eco_reject(error, ECO_NOWHERE, "a `%s` cannot be put there: that is %s",
                    state->plan->species[one->species].name,
                    outside ? "outside the world" : "in water or in an obstacle");
}

/* Brings shared values and indexes up to date with agents that have come, gone or been moved. */
static bool settle(eco_world *world, eco_error *error) {
  world->failed = eco_failed(error) || !eco_world_refresh(world, ECO_SHARED, error) ||
                  !eco_space_update(&world->state, error);
  if (error->status == ECO_BAD_INPUT) error->status = ECO_RUN_FAILED;
  return !world->failed;
}

bool eco_world_admit(eco_world *world, const eco_release *one, eco_error *error) {
  eco_timeline_release(world, one, error);
  return settle(world, error);
}

static bool add(eco_world *world, eco_intervention in, eco_error *error) {
  if (!eco_world_check_species(world, in.subject, error) || !check_vector(in, error)) return false;
  eco_release one = world->model->behaviours[in.subject].added;
  one.point = (float[]){(float)in.x, (float)in.y};
  return check_footing(&world->state, &one, (float[2]){0}, error) &&
         eco_world_admit(world, &one, error);
}

static bool move(eco_world *world, eco_intervention in, eco_error *error) {
  int row = eco_world_find_agent(world, in.subject, in.id, error);
  if (row < 0 || !check_vector(in, error)) return false;
  const eco_species *species = &world->model->plan.species[in.subject];
  if (species->solid)
    return eco_reject(error, ECO_NOWHERE,
                      "`%s` is solid, so it cannot be moved; remove it, and add another",
                      species->name);
  eco_release one = world->model->behaviours[in.subject].added;
  one.point = (float[]){(float)in.x, (float)in.y};
  float stand[2] = {0};
  if (!check_footing(&world->state, &one, stand, error)) return false;
  eco_population *population = &world->state.populations[in.subject];
  for (int axis = 0; axis < 2; axis++) {
    int remainder = species->columns.items[ECO_X + axis].remainder;
    population->columns[ECO_X + axis][row] = stand[axis];
    if (remainder) population->columns[remainder][row] = 0;
  }
  population->sorted = false;
  return settle(world, error);
}

static bool take_away(eco_world *world, eco_intervention in, eco_error *error) {
  int row = eco_world_find_agent(world, in.subject, in.id, error);
  if (row < 0) return false;
  eco_population_doom(&world->state.populations[in.subject], row, ECO_DOOMED);
  eco_population_bury(&world->state.populations[in.subject], world->state.jobs, world->state.simd);
  return settle(world, error);
}

static eco_order *open_order(eco_world *world, eco_intervention in, eco_error *error) {
  return eco_orders_open(&world->state.orders, in.subject, (uint32_t)in.id, &world->state.allocator,
                         error);
}

static bool lead(eco_world *world, eco_intervention in, eco_error *error) {
  if (eco_world_find_agent(world, in.subject, in.id, error) < 0 || !check_vector(in, error))
    return false;
  const eco_species_info *info = eco_model_species(world->model, in.subject);
  if (!info->moves)
    return eco_reject(error, ECO_NOWHERE, "`%s` has no `motion`, so it cannot be led", info->name);
  eco_order *order = open_order(world, in, error);
  if (order) order->led = true, order->vx = (float)in.x, order->vy = (float)in.y;
  return order;
}

static bool choose(eco_world *world, eco_intervention in, eco_error *error) {
  if (eco_world_find_agent(world, in.subject, in.id, error) < 0) return false;
  const eco_species_info *info = eco_model_species(world->model, in.subject);
  if (!(in.x >= 0 && in.x < info->state_count))
    return eco_reject(error, ECO_NOWHERE, "`%s` has no state number %s", info->name,
                      ECO_SHOW(in.x));
  eco_order *order = open_order(world, in, error);
  if (order) order->state = (int32_t)in.x;
  return order;
}

static bool make(eco_world *world, eco_intervention in, eco_error *error) {
  switch (in.kind) {
  case ECO_SET: return eco_world_try_setting(world, (eco_setting){in.subject, in.x}, error);
  case ECO_ADD: return add(world, in, error);
  case ECO_LEAD: return lead(world, in, error);
  case ECO_MOVE: return move(world, in, error);
  case ECO_REMOVE: return take_away(world, in, error);
  case ECO_CHOOSE: return choose(world, in, error);
  default: break;
  }
  ECO_EACH_MODULE(module)
  if (module->intervene) return module->intervene(world, (int)in.kind, in.subject, in.id, error);
  return eco_reject(error, ECO_NOWHERE, "this build lacks the module that an intervention needs");
}

/* Room in the log comes first, so that nothing is done and then left out of it. */
bool eco_intervene(eco_world *world, eco_intervention in, eco_error *error) {
  eco_error_clear(error);
  eco_input_log *log = &world->log;
  eco_intervention *entry =
      log->kept ? eco_interventions_grow(&log->made, &world->state.allocator, error) : NULL;
  if (eco_failed(error) || !eco_world_check(world, error)) return false;
  in.step = world->state.steps;
  bool made = make(world, in, error);
  if (made && entry) *entry = in, log->made.count++;
  return made;
}

bool eco_world_set(eco_world *world, eco_setting setting, eco_error *error) {
  return eco_intervene(
      world, (eco_intervention){.kind = ECO_SET, .subject = setting.parameter, .x = setting.value},
      error);
}

bool eco_world_add(eco_world *world, int species, double x, double y, uint64_t *id,
                   eco_error *error) {
  bool added = eco_intervene(
      world, (eco_intervention){.kind = ECO_ADD, .subject = species, .x = x, .y = y}, error);
  if (added && id) *id = world->state.ids.next - 1;
  return added;
}

bool eco_world_lead(eco_world *world, int species, uint64_t id, double vx, double vy,
                    eco_error *error) {
  return eco_intervene(
      world, (eco_intervention){.kind = ECO_LEAD, .subject = species, .id = id, .x = vx, .y = vy},
      error);
}

bool eco_world_move(eco_world *world, int species, uint64_t id, double x, double y,
                    eco_error *error) {
  return eco_intervene(
      world, (eco_intervention){.kind = ECO_MOVE, .subject = species, .id = id, .x = x, .y = y},
      error);
}

bool eco_world_remove(eco_world *world, int species, uint64_t id, eco_error *error) {
  return eco_intervene(world, (eco_intervention){.kind = ECO_REMOVE, .subject = species, .id = id},
                       error);
}

bool eco_world_choose(eco_world *world, int species, uint64_t id, int state, eco_error *error) {
  return eco_intervene(
      world, (eco_intervention){.kind = ECO_CHOOSE, .subject = species, .id = id, .x = state},
      error);
}

bool eco_log_play(eco_world *world, eco_error *error) {
  eco_input_log *log = &world->log;
  const eco_intervention *script = log->script.buffer.data;
  for (; log->played < log->script.count && script[log->played].step == world->state.steps;
       log->played++) {
    if (eco_intervene(world, script[log->played], error)) continue;
    if (!*log->made_by || world->failed || error->status != ECO_BAD_INPUT)
      return world->failed = true, false;
    eco_error_clear(error);
  }
  return true;
}
