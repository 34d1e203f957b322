/* Outside brains. */
#include "sim/outside.h"

#include <string.h>

#include "base/number.h"
#include "sim/world.h"

static eco_order *open_order(eco_world *world, eco_intervention in, eco_error *error) {
  return eco_orders_open(&world->state.orders, in.subject, (uint32_t)in.id, &world->state.allocator,
                         error);
}

bool eco_make_lead(eco_world *world, eco_intervention in, eco_error *error) {
  if (eco_world_find_agent(world, in.subject, in.id, error) < 0 ||
      !eco_check_point((eco_position){in.x, in.y}, error))
    return false;
  const eco_species_info *info = eco_model_species(world->model, in.subject);
  if (!info->moves)
    return eco_reject(error, ECO_NOWHERE, "`%s` has no `motion`, so it cannot be led", info->name);
  eco_order *order = open_order(world, in, error);
  if (order) order->led = true, order->vx = (float)in.x, order->vy = (float)in.y;
  return order;
}

bool eco_make_choose(eco_world *world, eco_intervention in, eco_error *error) {
  if (eco_world_find_agent(world, in.subject, in.id, error) < 0) return false;
  const eco_species_info *info = eco_model_species(world->model, in.subject);
  if (!(in.x >= 0 && in.x < info->state_count))
    return eco_reject(error, ECO_NOWHERE, "`%s` has no state number %s", info->name,
                      ECO_SHOW(in.x));
  eco_order *order = open_order(world, in, error);
  if (order) order->state = (int32_t)in.x;
  return order;
}

bool eco_world_lead(eco_world *world, int species, uint64_t id, double vx, double vy,
                    eco_error *error) {
  return eco_intervene(
      world, (eco_intervention){.kind = ECO_LEAD, .subject = species, .id = id, .x = vx, .y = vy},
      error);
}

bool eco_world_choose(eco_world *world, int species, uint64_t id, int state, eco_error *error) {
  return eco_intervene(
      world, (eco_intervention){.kind = ECO_CHOOSE, .subject = species, .id = id, .x = state},
      error);
}

/* Where the claim is, or would go. */
static int place_of(const eco_outside_brains *brains, int species, uint64_t id) {
  const eco_outside_brain *all = brains->list.data;
  int low = 0;
  for (int high = brains->count; low < high;) {
    int middle = low + (high - low) / 2;
    if (all[middle].id < id || (all[middle].id == id && all[middle].species < species))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool has_claim(const eco_outside_brains *brains, int species, uint64_t id) {
  const eco_outside_brain *all = brains->list.data;
  int place = place_of(brains, species, id);
  return place < brains->count && all[place].id == id && all[place].species == species;
}

static void drop_claim(eco_outside_brains *brains, int place) {
  eco_outside_brain *all = brains->list.data;
  memmove(all + place, all + place + 1, (size_t)(--brains->count - place) * sizeof *all);
}

bool eco_world_claim(eco_world *world, int species, uint64_t id, eco_brain *brain, void *context,
                     eco_error *error) {
  eco_error_clear(error);
  eco_outside_brains *brains = &world->brains;
  if (!eco_world_check_species(world, species, error) ||
      (brain && id != ECO_ANYONE && eco_world_find_agent(world, species, id, error) < 0))
    return false;
  eco_outside_brain *all = eco_buffer_reserve(&brains->list, &world->state.allocator,
                                              (size_t)brains->count + 1, sizeof *all, error);
  if (!all) return false;
  int place = place_of(brains, species, id);
  if (has_claim(brains, species, id)) drop_claim(brains, place);
  if (!brain) return true;
  memmove(all + place + 1, all + place, (size_t)(brains->count++ - place) * sizeof *all);
  all[place] = (eco_outside_brain){species, id, brain, context};
  return true;
}

static bool ask(eco_world *world, const eco_outside_brain *claim, uint64_t id, eco_error *error) {
  size_t count = (size_t)eco_model_species(world->model, claim->species)->percept_count;
  float *percepts = eco_buffer_reserve(&world->brains.percepts, &world->state.allocator, count,
                                       sizeof *percepts, error);
  if (!percepts || !eco_world_sense(world, claim->species, id, percepts, error)) return false;
  eco_action action = {.state = -1};
  claim->brain(claim->context, id, percepts, &action);
  return (action.state == -1 || eco_world_choose(world, claim->species, id, action.state, error)) &&
         (!action.led || eco_world_lead(world, claim->species, id, action.vx, action.vy, error));
}

static bool ask_for_anyone(eco_world *world, const eco_outside_brain *claim, eco_error *error) {
  const eco_population *population = &world->state.populations[claim->species];
  for (int row = 0; row < population->count; row++) {
    uint64_t id = eco_id_in(&world->state, claim->species, row);
    if (!has_claim(&world->brains, claim->species, id) && !ask(world, claim, id, error))
      return false;
  }
  return true;
}

bool eco_ask_outside_brains(eco_world *world, eco_error *error) {
  eco_outside_brains *brains = &world->brains;
  for (int i = 0; i < brains->count && !eco_failed(error); i++) {
    const eco_outside_brain *claim = (const eco_outside_brain *)brains->list.data + i;
    if (!eco_world_due(world, claim->species)) continue;
    if (claim->id == ECO_ANYONE)
      ask_for_anyone(world, claim, error);
    else if (eco_state_find(&world->state, claim->species, claim->id, error) >= 0)
      ask(world, claim, claim->id, error);
    else if (!eco_failed(error) && !eco_is_parked(&world->state.ids, (uint32_t)claim->id))
      drop_claim(brains, i--); /* it has died */
  }
  return !eco_failed(error);
}

static bool follow(eco_world *world, const eco_order *order, eco_error *error) {
  eco_state *state = &world->state;
  eco_population *population = &state->populations[order->species];
  const eco_pass *led = &world->model->behaviours[order->species].led;
  int row = eco_population_find(population, order->tag, &state->allocator, error);
  if (row < 0) return !eco_failed(error); /* it died while it waited */
  float body[ECO_MAX_COLUMNS];
  eco_solo who = {order->species, row, .subject = (float[]){order->vx, order->vy}};
  if (!eco_state_run_for(state, who, &led->program, body, led->written.count, error)) return false;
  for (int i = 0; i < led->written.count; i++)
    population->spares[led->written.items[i]][row] = body[i];
  return true;
}

bool eco_follow_leads(eco_world *world, eco_error *error) {
  const eco_order *all = eco_orders_list(&world->state.orders);
  for (int i = 0; i < world->state.orders.count; i++)
    if (all[i].led && world->state.due[all[i].species] && !follow(world, &all[i], error))
      return false;
  return true;
}

bool eco_expire_orders(eco_world *world, eco_error *error) {
  eco_state *state = &world->state;
  if (!state->orders.count) return true;
  eco_order *all = eco_orders_list(&state->orders);
  for (int i = 0; i < state->orders.count; i++) {
    int species = all[i].species;
    bool extinct = !state->populations[species].count;
    if (world->state.due[species] || extinct) all[i].led = false;
    if (extinct || (world->state.due[species] && eco_is_thinking(state, species)))
      all[i].state = -1;
  }
  return eco_orders_tidy(&state->orders, &state->allocator, error);
}
