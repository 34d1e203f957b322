/* Unpacks a parcel, into a world whose scenario may have been edited. */
#include "base/text.h"
#include "sim/parcel.h"
#include "state/stored_values.h"

static eco_field tickets_of(const eco_archive *parcel, const eco_species *species) {
  return eco_archive_find(parcel, eco_name_field("tickets", species->name, "").text, ECO_INT64);
}

static eco_field column_of(const eco_archive *parcel, const eco_species *species, int number) {
  const eco_column *column = &species->columns.items[number];
  return eco_archive_find(parcel, eco_name_field("column", species->name, column->name).text,
                          column->type <= ECO_LONG_REAL ? ECO_FLOAT : ECO_UINT32);
}

bool eco_parcel_check(const eco_state *state, const eco_archive *parcel, eco_error *error) {
  for (const eco_species *species = state->plan->species;
       species < state->plan->species + state->plan->species_count; species++) {
    eco_field tickets = tickets_of(parcel, species);
    for (int number = ECO_X; tickets.values && number < species->columns.count; number++) {
      eco_field field = column_of(parcel, species, number);
      if (field.values ? field.count != tickets.count ||
                             !eco_column_can_hold(species, number, field.values, field.count)
                       : number <= ECO_VY)
        return eco_archive_refuse(parcel, species->columns.items[number].name, error);
    }
  }
  return true;
}

/* Agents of one species, from the row `first` on. */
typedef struct {
  eco_state *state;
  const eco_species *species;
  eco_population *all;
  int first;
  eco_error *error;
} newcomers;

static bool start_row(const newcomers *n, int number, int row) {
  const eco_column *column = &n->species->columns.items[number];
  float *const *columns = n->all->columns, *value = &columns[number][row];
  int facing = n->species->facing_column;
  *value = 0;
  if (facing && (number == facing || number == facing + 1)) {
    float vx = columns[ECO_VX][row], vy = columns[ECO_VY][row], speed = sqrtf(vx * vx + vy * vy);
    *value = speed > 0 ? columns[ECO_VX + number - facing][row] / speed : (float)(number == facing);
  }
  return column->start == ECO_ABSENT ||
         eco_state_run_for(n->state, (eco_solo){n->species->index, .row = row}, &column->starter,
                           value, 1, n->error);
}

static bool start_column(const newcomers *n, int number) {
  for (int row = n->first; row < n->all->count; row++)
    if (!start_row(n, number, row)) return false;
  return true;
}

/* States and stages are numbered in order of name, so a new one renumbers the rest. Gives how many
 * agents had one that is gone. */
static int renumber(const newcomers *n, const eco_archive *parcel, const char *group,
                    const eco_names *names, int number) {
  int16_t numbers[ECO_MAX_KEYS] = {0}; /* from 1 */
  int lost = 0;
  for (int i = 0; i < names->count; i++) {
    float old = -1;
    eco_archive_get(parcel, eco_name_field(group, n->species->name, names->items[i]).text,
                    ECO_FLOAT, &old, 1, &(eco_error){0});
    if (old >= 0 && old < ECO_MAX_KEYS) numbers[(int)old] = (int16_t)(i + 1);
  }
  for (int row = n->first; row < n->all->count; row++) {
    float *value = &n->all->columns[number][row];
    *value = (float)(*value >= 0 && *value < ECO_MAX_KEYS ? numbers[(int)*value] - 1 : -1);
    if (*value >= 0) continue;
    lost++, start_row(n, number, row);
    if (number == n->species->state_column) start_row(n, number + 1, row);
  }
  return lost;
}

/* Its time in a state is counted in thoughts. */
static void rescale_thoughts(const newcomers *n, const eco_archive *parcel) {
  int64_t old = n->all->think_period;
  eco_archive_get(parcel, eco_name_field("think", n->species->name, "").text, ECO_INT64, &old, 1,
                  &(eco_error){0});
  float *thoughts = n->all->columns[n->species->state_column + 1];
  for (int row = n->first; old != n->all->think_period && row < n->all->count; row++)
    if (thoughts[row] > 0)
      thoughts[row] =
          (float)floor((double)thoughts[row] * (double)old / (double)n->all->think_period);
}

/* A mother keeps only what her young were known to need of their father. */
static void stand_in_for_sire(const newcomers *n, int number, eco_notices notices) {
  int own = n->species->columns.items[number].sire_of;
  if (own <= ECO_TAG || n->species->columns.items[own].codes) return;
  memcpy(n->all->columns[number] + n->first, n->all->columns[own] + n->first,
         (size_t)(n->all->count - n->first) * sizeof(float));
  if (n->species->columns.items[own].role != ECO_PRIVATE)
    eco_notify(notices,
               "the fathers' `%s`, for any of `%s` that are pregnant; their own stands in for it",
               n->species->columns.items[own].name, n->species->name);
}

static bool unpack_species(const newcomers *n, const eco_archive *parcel, eco_field tickets,
                           eco_notices notices) {
  const eco_species *species = n->species;
  bool given[ECO_MAX_COLUMNS] = {0};
  if (!eco_population_reserve(n->all, n->first + (int)tickets.count, &n->state->allocator,
                              n->error))
    return false;
  n->all->count += (int)tickets.count, n->all->sorted = false, n->all->resized = true;
  for (size_t i = 0; i < tickets.count; i++)
    memcpy(eco_tags(n->all) + n->first + i, tickets.values + i * sizeof(uint64_t),
           sizeof(uint32_t));
  for (int number = ECO_X; number < species->columns.count; number++) {
    eco_field field = column_of(parcel, species, number);
    float *values = memset(n->all->columns[number] + n->first, 0, tickets.count * sizeof *values);
    if ((given[number] = field.values))
      memcpy(values, field.values, tickets.count * sizeof *values);
  }
  if (!species->motion) /* it may have had one */
    for (int axis = ECO_VX; axis <= ECO_VY; axis++)
      memset(n->all->columns[axis] + n->first, 0, tickets.count * sizeof(float));
  int state = species->state_column, stage = species->stage_column;
  if (state && given[state]) rescale_thoughts(n, parcel);
  int lost = state && given[state] ? renumber(n, parcel, "state", &species->states, state) : 0;
  if (lost)
    eco_notify(notices, "the state that %d of `%s` were in is gone, so they begin again", lost,
               species->name);
  if (stage && given[stage]) renumber(n, parcel, "stage", &species->stages, stage);
  for (int i = 0; i < species->start_order.count && !eco_failed(n->error); i++)
    if (!given[species->start_order.items[i]]) start_column(n, species->start_order.items[i]);
  for (int number = ECO_X; number < species->columns.count; number++)
    if (!given[number]) stand_in_for_sire(n, number, notices);
  return !eco_failed(n->error);
}

bool eco_parcel_unpack_agents(eco_world *world, const eco_archive *parcel, eco_notices notices,
                              eco_error *error) {
  eco_state *state = &world->state;
  for (int i = 0; i < state->plan->species_count; i++) {
    newcomers n = {state, &state->plan->species[i], &state->populations[i],
                   state->populations[i].count, error};
    eco_field tickets = tickets_of(parcel, n.species);
    if (tickets.count && !unpack_species(&n, parcel, tickets, notices)) return false;
  }
  return true;
}

static bool start_notes(eco_state *state, const eco_pool *pool, int first, eco_error *error) {
  newcomers n = {state, &state->plan->species[pool->species], &state->populations[pool->species],
                 first, error};
  size_t length = strlen(pool->notes);
  for (int number = 0; number < n.species->columns.count; number++) {
    const char *name = n.species->columns.items[number].name;
    if (!strncmp(name, pool->notes, length) && name[length] == ' ' && !start_column(&n, number))
      return false;
  }
  return true;
}

bool eco_parcel_unpack_pool(eco_state *state, const eco_archive *parcel, const eco_pool *pool,
                            int first, eco_notices notices, eco_error *error) {
  eco_field field =
      eco_archive_find(parcel, eco_name_field("pool", pool->name, "").text, ECO_UINT32);
  eco_pile own = {.allocator = &state->allocator};
  double shape = (double)NAN;
  if (!field.values || !pool->kind->list) return true;
  eco_archive_get(parcel, eco_name_field("shape", pool->name, "").text, ECO_DOUBLE, &shape, 1,
                  &(eco_error){0});
  if (pool->kind->personal && !eco_pool_gather(pool, state, &own)) eco_out_of_memory(error);
  bool taken = shape == eco_shared_value(state, pool->shape) && !eco_failed(error) &&
               eco_pool_take(pool, state, field.values, field.count, error);
  if (!taken && !eco_failed(error)) {
    if (field.count) eco_notify(notices, "what `%s` held does not fit it any more", pool->name);
    eco_pool_empty(pool, state);
    eco_pool_take(pool, state, own.buffer.data, own.size / sizeof(uint32_t), error);
    if (pool->species >= 0) start_notes(state, pool, first, error);
  }
  eco_buffer_free(&own.buffer, own.allocator);
  return !eco_failed(error);
}
