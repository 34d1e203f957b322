/* Deaths and births in a step. Young get their ids in the order of their parents' rows, which no
 * thread can change. */
#include "parts/life/life.h"

/* Copies the parents' columns beside those of their young, and starts each of the young's. */
static bool start_young(const eco_brood *brood, eco_state *state, const int *parents, int first,
                        int count, float *inherited, eco_error *error) {
  const eco_population *from = &state->populations[brood->from],
                       *into = &state->populations[brood->into];
  const eco_species *species = &state->plan->species[brood->into];
  float *columns[2 * ECO_MAX_COLUMNS];
  float **copies = columns + ECO_MAX_COLUMNS;
  for (int c = 0; c < from->column_count; c++)
    copies[c] = inherited + (size_t)c * ECO_REGISTER_SIZE;
  eco_gather_rows(from->columns, copies, from->column_count, parents, 0, count);
  for (int c = 0; c < into->column_count; c++) {
    columns[c] = into->columns[c] + first;
    if (c != ECO_TAG) memset(columns[c], 0, (size_t)count * sizeof(float));
  }
  eco_frame frame = eco_state_frame(state, brood->into, first, count, 0);
  frame.columns = columns;
  frame.first = 0;
  for (int i = 0; i < species->start_order.count; i++) {
    int c = species->start_order.items[i];
    frame.results = &columns[c];
    if (eco_program_run(brood->starters[c].code.count ? &brood->starters[c]
                                                      : &species->columns.items[c].starter,
                        &frame))
      continue;
    frame.fault_row += first;
    return eco_state_blame(state, brood->into, &frame, error);
  }
  return true;
}

static bool bear(const eco_brood *brood, eco_state *state, eco_nursery *nursery, int count,
                 eco_error *error) {
  eco_population *into = &state->populations[brood->into];
  if (!count) return true;
  float *inherited = eco_buffer_reserve(&nursery->inherited, &state->allocator,
                                        (size_t)state->populations[brood->from].column_count,
                                        ECO_REGISTER_SIZE * sizeof(float), error);
  if (!inherited ||
      !eco_make_room(state, brood->into, count, state->plan->species[brood->from].site, error))
    return false;
  for (int done = 0; done < count; done += ECO_BATCH)
    if (!start_young(brood, state, (const int *)nursery->parents.data + done, into->count + done,
                     count - done < ECO_BATCH ? count - done : ECO_BATCH, inherited, error))
      return false;
  into->count += count;
  into->births += count;
  into->sorted = false;
  return true;
}

static bool log_births(const eco_life *life, eco_state *state, const int *parents, int count,
                       eco_error *error) {
  if (life->birth_event < 0 || !count) return true;
  const eco_population *population = &state->populations[life->species];
  eco_event *events = eco_state_add_events(state, life->birth_event, count, error);
  for (int i = 0; events && i < count; i++) {
    events[i] =
        eco_event_for(state, life->birth_event, life->species, population->count - count + i);
    events[i].other_species = life->species;
    events[i].other_id = eco_id_in(state, life->species, parents[i]);
  }
  return events;
}

static bool log_states(const eco_life *life, eco_state *state, const float *kinds,
                       eco_error *error) {
  int32_t *rows;
  for (int i = 0, count = eco_state_list(state, life->species, kinds, 0, &rows); i < count; i++)
    if (!eco_state_add_event(state, (int)kinds[rows[i]], life->species, rows[i], error))
      return false;
  return true;
}

/* Takes out of a list those who are doomed already, and returns how many are left. */
static int drop_doomed(const eco_population *population, int32_t *rows, int count) {
  int kept = 0;
  for (int i = 0; i < count; i++) rows[kept] = rows[i], kept += !population->doomed[rows[i]];
  return kept;
}

static bool settle_deaths(const eco_life *life, eco_state *state, const float *causes,
                          eco_error *error) {
  eco_population *population = &state->populations[life->species];
  int32_t *rows;
  int count = eco_state_list(state, life->species, causes, 0, &rows);
  count = drop_doomed(population, rows, count);
  for (int i = 0; i < count; i++) population->doomed[rows[i]] = ECO_DOOMED;
  population->doomed_count += count;
  if (life->death_event < 0 || !count) return true;
  eco_event *events = eco_state_add_events(state, life->death_event, count, error);
  for (int i = 0; events && i < count; i++) {
    events[i] = eco_event_for(state, life->death_event, life->species, rows[i]);
    events[i].detail = life->causes.items[(int)causes[rows[i]]];
  }
  return events;
}

static bool breed(const eco_life *life, eco_state *state, eco_nursery *nursery, float *const *fates,
                  eco_error *error) {
  eco_population *population = &state->populations[life->species];
  const float *litters = fates[ECO_FATE_LITTER];
  int32_t *rows;
  int listed = eco_state_list(state, life->species, litters, 1, &rows);
  listed = nursery->parent_count = drop_doomed(population, rows, listed);
  int64_t total = 0;
  for (int i = 0; i < listed; i++) total += (int)litters[rows[i]];
  if (total > ECO_MAX_AGENTS)
    return eco_refuse_crowd(state->plan->species[life->species].site, total, ECO_RUN_FAILED, error);
  int *parents = eco_buffer_reserve(&nursery->parents, &state->allocator, (size_t)total + 1,
                                    sizeof *parents, error),
      count = 0;
  if (!parents) return false;
  for (int i = 0; i < listed; i++) {
    parents[count++] = rows[i];
    for (int more = (int)litters[rows[i]] - 1; more > 0; more--) parents[count++] = rows[i];
  }
  if (!bear(life->young, state, nursery, count, error)) return false;
  for (int c = 0; c < life->after_breeding.count; c++) {
    float *column = population->columns[life->after_breeding.items[c].column];
    for (int i = 0; i < count; i++)
      column[parents[i]] = fates[ECO_FATE_FIRST_CHANGE + c][parents[i]];
  }
  return log_births(life, state, parents, count, error);
}

bool eco_life_pass(const eco_life *life, eco_state *state, eco_nursery *nursery, eco_error *error) {
  if (!life->fate.code.count) return true;
  int count = ECO_FATE_FIRST_CHANGE + life->after_breeding.count;
  size_t stride = (size_t)state->populations[life->species].count + ECO_MAX_LANES;
  float *room = eco_buffer_reserve(&nursery->fates, &state->allocator, stride * (size_t)count,
                                   sizeof *room, error);
  float *fates[ECO_FATE_FIRST_CHANGE + ECO_MAX_COLUMNS] = {0};
  if (!room) return false;
  for (int i = 0; i < count; i++) fates[i] = room + (size_t)i * stride;
  return eco_state_sweep(state, life->species, &life->fate, fates, count, error) &&
         (!life->logs || log_states(life, state, fates[ECO_FATE_EVENT], error)) &&
         settle_deaths(life, state, fates[ECO_FATE_CAUSE], error) &&
         (!life->young || breed(life, state, nursery, fates, error));
}

bool eco_life_leave_remains(const eco_life *life, eco_state *state, eco_nursery *nursery,
                            eco_error *error) {
  const eco_population *population = &state->populations[life->species];
  if (!life->remains || !population->doomed_count) return true;
  int *parents = eco_buffer_reserve(&nursery->parents, &state->allocator,
                                    (size_t)population->doomed_count, sizeof *parents, error),
      count = 0;
  for (int row = 0; parents && row < population->count; row++)
    if (population->doomed[row]) parents[count++] = row;
  return parents && bear(life->remains, state, nursery, count, error);
}

void eco_nursery_free(eco_nursery *nursery, const eco_allocator *allocator) {
  eco_buffer_free(&nursery->fates, allocator);
  eco_buffer_free(&nursery->parents, allocator);
  eco_buffer_free(&nursery->inherited, allocator);
}
