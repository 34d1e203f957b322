/* Deaths and births in a step. Young get their ids in the order of their parents' rows, which no
 * thread can change. */
#include "life/life.h"

/* Copies the parents' columns beside those of their young, and starts each of the young's. */
static bool start_young(const eco_brood *brood, eco_state *state, const int *parents, int first,
                        int count, float *inherited, eco_error *error) {
  const eco_population *from = &state->populations[brood->from],
                       *into = &state->populations[brood->into];
  const eco_species *species = &state->plan->species[brood->into];
  float *columns[2 * ECO_MAX_COLUMNS];
  for (int c = 0; c < from->column_count; c++) {
    float *copy = columns[ECO_MAX_COLUMNS + c] = inherited + (size_t)c * ECO_REGISTER_SIZE;
    for (int i = 0; c != ECO_ID && i < count; i++) copy[i] = from->columns[c][parents[i]];
  }
  for (int c = 0; c < into->column_count; c++) {
    columns[c] = into->columns[c] + first;
    if (c != ECO_ID) memset(columns[c], 0, (size_t)count * sizeof(float));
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
  for (int i = 0; i < count; i++) eco_ids(into)[into->count + i] = state->next_id + (uint32_t)i;
  for (int done = 0; done < count; done += ECO_TILE)
    if (!start_young(brood, state, (const int *)nursery->parents.data + done, into->count + done,
                     count - done < ECO_TILE ? count - done : ECO_TILE, inherited, error))
      return false;
  state->next_id += (uint32_t)count;
  into->count += count;
  into->births += count;
  into->sorted = false;
  return true;
}

static bool log_births(const eco_life *life, eco_state *state, const int *parents, int count,
                       eco_error *error) {
  const eco_population *population = &state->populations[life->species];
  for (int i = 0; life->birth_event >= 0 && i < count; i++) {
    eco_event *event = eco_state_add_event(state, life->birth_event, life->species,
                                           population->count - count + i, error);
    if (!event) return false;
    event->other_species = life->species;
    event->other_id = eco_ids(population)[parents[i]];
  }
  return true;
}

/* The spare of the ids is free until the next sort, so it holds the lists of rows. */
static bool settle_deaths(const eco_life *life, eco_state *state, float *const *fates,
                          eco_error *error) {
  eco_population *population = &state->populations[life->species];
  int32_t *rows = (int32_t *)population->spares[ECO_ID];
  for (int i = 0,
           count = life->logs ? eco_list_rows(fates[ECO_FATE_EVENT], population->count, rows) : 0;
       i < count; i++)
    if (!eco_state_add_event(state, (int)fates[ECO_FATE_EVENT][rows[i]], life->species, rows[i],
                             error))
      return false;
  for (int i = 0, count = eco_list_rows(fates[ECO_FATE_CAUSE], population->count, rows); i < count;
       i++) {
    if (population->doomed[rows[i]]) continue;
    eco_population_doom(population, rows[i]);
    if (life->death_event < 0) continue;
    eco_event *death = eco_state_add_event(state, life->death_event, life->species, rows[i], error);
    if (!death) return false;
    death->detail = life->causes.items[(int)fates[ECO_FATE_CAUSE][rows[i]]];
  }
  return true;
}

static bool breed(const eco_life *life, eco_state *state, eco_nursery *nursery, float *const *fates,
                  eco_error *error) {
  eco_population *population = &state->populations[life->species];
  const float *litters = fates[ECO_FATE_LITTER];
  const uint8_t *doomed = population->doomed; /* less ECO_DOOMED, it is a mask for the living */
  int64_t total = 0;
  for (int row = 0, rows = population->count; row < rows; row++)
    total += (int)litters[row] & (doomed[row] - ECO_DOOMED);
  if (total > ECO_MAX_AGENTS)
    return eco_refuse_crowd(state->plan->species[life->species].site, total, ECO_RUN_FAILED, error);
  int *parents = eco_buffer_reserve(&nursery->parents, &state->allocator, (size_t)total + 1,
                                    sizeof *parents, error),
      count = 0;
  if (!parents) return false;
  for (int row = 0, rows = population->count; row < rows; row++) {
    int litter = (int)litters[row] & (doomed[row] - ECO_DOOMED);
    parents[count] = row; /* with no branch, for the usual litters of none or one */
    for (int i = 1; i < litter; i++) parents[count + i] = row;
    count += litter;
  }
  nursery->parent_count = 0;
  for (int i = 0; i < count; i++) nursery->parent_count += !i || parents[i] != parents[i - 1];
  if (!bear(life->young, state, nursery, count, error)) return false;
  for (int c = 0; c < life->after_breeding.count; c++)
    for (int i = 0; i < count; i++)
      population->columns[life->after_breeding.items[c].column][parents[i]] =
          fates[ECO_FATE_FIRST_CHANGE + c][parents[i]];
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
         settle_deaths(life, state, fates, error) &&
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
