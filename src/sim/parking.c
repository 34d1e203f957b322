/* Takes a region's agents out of a world, and brings them back. */
#include "base/number.h"
#include "sim/parcel.h"

static void keep_places(eco_state *state, int species, int row, int change) {
  for (int i = 0; i < state->plan->pools.count; i++) {
    const eco_pool *pool = state->plan->pools.items[i];
    if (pool->species == species && pool->kind->keep_place)
      pool->kind->keep_place(pool, state, row, change);
  }
}

static bool park_species(eco_world *world, int species, const eco_box *box, eco_error *error) {
  eco_state *state = &world->state;
  eco_population *all = &state->populations[species];
  uint64_t *tickets = eco_buffer_reserve(&world->column, &state->allocator, (size_t)all->count,
                                         sizeof *tickets, error);
  int count = 0;
  for (int row = 0; tickets && row < all->count; row++) {
    if (!eco_is_in_box(state, species, row, box)) continue;
    tickets[count++] = eco_ticket_for(state, species, row);
    keep_places(state, species, row, 1), eco_population_doom(all, row, ECO_DOOMED);
  }
  if (!count) return tickets;
  all->departed += count;
  eco_population_bury(all, state->jobs, state->simd);
  eco_ids_park(&state->ids, tickets, count, &state->allocator, error);
  for (int i = 0; i < state->plan->pools.count && !eco_failed(error); i++) {
    const eco_pool *pool = state->plan->pools.items[i];
    if (pool->species == species && pool->kind->personal) eco_pool_drop_parked(state, pool, error);
  }
  return !eco_failed(error);
}

bool eco_make_park(eco_world *world, eco_intervention in, eco_error *error) {
  if (in.size != sizeof(eco_box)) return eco_refuse_data(error);
  for (int i = 0; i < world->model->plan.species_count && park_species(world, i, in.data, error);
       i++)
    continue;
  return eco_world_settle(world, error);
}

/* They leave only once the sink has them all. */
bool eco_world_park(eco_world *world, eco_position south_west, eco_position north_east,
                    eco_sink *sink, void *context, eco_error *error) {
  eco_box box = {south_west, north_east};
  eco_error_clear(error);
  if (!eco_world_check(world, error) || !eco_check_point(south_west, error) ||
      !eco_check_point(north_east, error))
    return false;
  if (south_west.x > north_east.x || south_west.y > north_east.y)
    return eco_reject(error, ECO_NOWHERE,
                      "a box's first corner must be south and west of its second");
  return eco_parcel_pack(&world->state, &box, sink, context, error) &&
         eco_intervene(
             world, (eco_intervention){.kind = ECO_PARK, .data = &box, .size = sizeof box}, error);
}

/* Lists the tickets of all in the parcel, in the world's working room. Gives how many; or -1. */
static int list_parked(eco_world *world, const eco_archive *parcel, eco_error *error) {
  const eco_state *state = &world->state;
  size_t count = 0;
  uint64_t *tickets = NULL;
  for (int i = 0; i < state->plan->species_count; i++) {
    eco_field own = eco_archive_find(
        parcel, eco_name_field("tickets", state->plan->species[i].name, "").text, ECO_INT64);
    if (!(tickets = eco_buffer_reserve(&world->column, &state->allocator, count + own.count,
                                       sizeof *tickets, error)))
      return -1;
    if (own.count)
      memcpy(tickets + count, own.values, own.count * sizeof *tickets), count += own.count;
  }
  eco_ids_sort(tickets, (int)count);
  for (size_t i = 0; i < count; i++)
    if (!eco_ticket_holds(&state->ids, tickets[i]) ||
        (i && (uint32_t)tickets[i] == (uint32_t)tickets[i - 1]))
      return eco_reject(
                 error, ECO_NOWHERE,
                 "agent %s is not parked: this parcel is back already, or is of another world",
                 eco_integer_text((int64_t)eco_id_of(&state->ids, (uint32_t)tickets[i])).text),
             -1;
  return (int)count;
}

bool eco_make_unpark(eco_world *world, eco_intervention in, eco_error *error) {
  eco_state *state = &world->state;
  const eco_plan *plan = state->plan;
  eco_archive parcel;
  int firsts[ECO_MAX_SPECIES];
  int count = eco_archive_open(&parcel, &eco_parcel_kind, in.data, in.size, error) &&
                      eco_parcel_check(state, &parcel, error)
                  ? list_parked(world, &parcel, error)
                  : -1;
  if (count < 0) return false;
  eco_ids_unpark(&state->ids, world->column.data, count);
  for (int i = 0; i < plan->species_count; i++) firsts[i] = state->populations[i].count;
  eco_parcel_unpack_agents(world, &parcel, (eco_notices){0}, error);
  for (int i = 0; i < plan->species_count; i++) {
    eco_population *all = &state->populations[i];
    all->births += all->count - firsts[i], all->released += all->count - firsts[i];
    for (int row = firsts[i]; row < all->count; row++)
      keep_places(state, i, row, -1), eco_trail_jump(world, i, row);
  }
  for (int i = 0; i < plan->pools.count && !eco_failed(error); i++) {
    const eco_pool *pool = plan->pools.items[i];
    if (pool->kind->personal)
      eco_parcel_unpack_pool(state, &parcel, pool, firsts[pool->species], (eco_notices){0}, error);
  }
  return eco_world_settle(world, error);
}

bool eco_world_unpark(eco_world *world, const void *bytes, size_t size, eco_error *error) {
  return eco_intervene(world, (eco_intervention){.kind = ECO_UNPARK, .data = bytes, .size = size},
                       error);
}
