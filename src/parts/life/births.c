/* Deaths and births in a step. Each agent's death is drawn first, and it breeds until then. Its
 * young live what is left of the step in the same way, and so on. Young get their ids in the order
 * of their parents' rows, which no thread can change. */
#include "parts/life/births.h"

#include "state/usage.h"

enum { FEW_YOUNG = 4 };

/* Rows of one species that are to live out the step. */
typedef struct {
  int species, first, end;
  int moments; /* where theirs begin; -1 for those that were alive as the step began */
} cohort;

/* The work on one cohort. */
typedef struct {
  eco_state *state;
  eco_nursery *nursery;
  eco_error *error;
  cohort cohort;
  float *results[ECO_BREEDING_FIRST_CHANGE + ECO_MAX_COLUMNS]; /* by row */
  int32_t *rows;                                               /* those that something happens to */
  int count;
} living;

typedef struct {
  const eco_brood *brood;
  const eco_state *state;
  const int *mothers; /* by row, from the first of the young */
  float *room;        /* for what they inherit; each worker has its part */
} delivery;

/* Copies the parents' columns beside those of a batch of young, and starts each of the young's. */
static bool start_young(const void *data, eco_frame *batch) {
  const delivery *d = data;
  const eco_brood *brood = d->brood;
  const eco_state *state = d->state;
  const eco_population *from = &state->populations[brood->from],
                       *into = &state->populations[brood->into];
  float *inherited = d->room + (size_t)(batch->worker * brood->inherited.count) * ECO_REGISTER_SIZE;
  const eco_species *species = &state->plan->species[brood->into];
  float *columns[ECO_OF_ALL_THREE], *sources[2 * ECO_MAX_COLUMNS], *wanted[2 * ECO_MAX_COLUMNS];
  for (int i = 0; i < brood->inherited.count; i++) {
    int c = brood->inherited.items[i];
    sources[i] =
        from->columns[c < ECO_OF_FATHER ? c - ECO_OF_MOTHER : brood->sire[c - ECO_OF_FATHER]];
    wanted[i] = columns[c] = inherited + (size_t)i * ECO_REGISTER_SIZE;
  }
  eco_gather_rows(sources, wanted, brood->inherited.count,
                  d->mothers + (batch->first - into->count), 0, batch->count);
  for (int c = 0; c < into->column_count; c++) columns[c] = into->columns[c] + batch->first;
  eco_frame frame = *batch;
  frame.columns = columns;
  frame.first = 0;
  for (int i = 0; i < species->start_order.count; i++) {
    int c = species->start_order.items[i];
    frame.results = &columns[c];
    if (eco_program_run(c < brood->starter_count && brood->starters[c].code.count
                            ? &brood->starters[c]
                            : &species->columns.items[c].starter,
                        &frame))
      continue;
    return eco_frame_fault(batch, frame.fault_guard, frame.fault_row);
  }
  return true;
}

static bool bear(const eco_brood *brood, eco_state *state, eco_nursery *nursery, int count,
                 eco_error *error) {
  eco_population *into = &state->populations[brood->into];
  if (!count) return true;
  float *inherited = eco_buffer_reserve(&nursery->inherited, &state->allocator,
                                        (size_t)(state->worker_count * brood->inherited.count) + 1,
                                        ECO_REGISTER_SIZE * sizeof(float), error);
  if (!inherited ||
      !eco_make_room(state, brood->into, count, state->plan->species[brood->from].site, error))
    return false;
  for (int c = ECO_X; c < into->column_count; c++)
    memset(into->columns[c] + into->count, 0, (size_t)count * sizeof(float));
  eco_newborn young = {brood->into, into->count, count, nursery->parents.data, brood->sire};
  if (brood->genome) eco_genome_pass_on(brood->genome, state, young);
  if (brood->kinship && !eco_kinship_add(brood->kinship, state, young, error)) return false;
  if (!eco_state_each_batch(state, brood->into, into->count, count, start_young,
                            &(delivery){brood, state, young.mothers, inherited}, error))
    return false;
  into->count += count;
  into->births += count;
  into->sorted = false;
  return true;
}

/* The share of its step that had gone when it came. Only in a long period can an old row be new. */
static float born_at(const living *l, int row) {
  const float *moments = l->nursery->moments.data;
  if (l->cohort.moments >= 0) return moments[l->cohort.moments + row - l->cohort.first];
  int64_t period = l->state->populations[l->cohort.species].period;
  if (period == 1 || !l->state->plan->species[l->cohort.species].birth_column) return 0;
  return (float)fmax(1 - eco_ticks_lived(l->state, l->cohort.species, row) / (double)period, 0);
}

/* Runs a program over the cohort, and lists those whose first result is at least `least`. */
static bool sweep(living *l, const eco_program *program, int results, float least) {
  cohort c = l->cohort;
  const eco_allocator *allocator = &l->state->allocator;
  ECO_ASSERT(c.first <= c.end && c.end <= l->state->populations[c.species].count);
  size_t stride = (size_t)c.end + ECO_MAX_LANES;
  float *room = eco_buffer_reserve(&l->nursery->results, allocator, stride * (size_t)results,
                                   sizeof *room, l->error);
  l->rows = eco_buffer_reserve(&l->nursery->rows, allocator, stride, sizeof *l->rows, l->error);
  if (!room || !l->rows) return false;
  for (int i = 0; i < results; i++) l->results[i] = room + (size_t)i * stride;
  if (!eco_state_sweep_rows(l->state, c.species, c.first, c.end, program, l->results, results,
                            l->error))
    return false;
  l->count =
      ECO_KERNEL(eco_list_rows, l->state->simd)(room + c.first, c.end - c.first, least, l->rows);
  for (int i = 0; c.first && i < l->count; i++) l->rows[i] += c.first;
  return true;
}

/* A cause that holds outright is judged once a step, so it spares the newborn. */
static bool settle_deaths(living *l, const eco_life *life) {
  if (!life->death.code.count || (l->cohort.moments >= 0 && !life->has_hazard)) return true;
  if (!sweep(l, &life->death, 1 + life->has_hazard, 0)) return false;
  eco_population *population = &l->state->populations[life->species];
  int dead = 0;
  for (int i = 0; i < l->count; i++) {
    int row = l->rows[i];
    float wait = life->has_hazard ? l->results[ECO_DEATH_WAIT][row] : -1,
          moment = born_at(l, row) + wait;
    if (population->doomed[row] || (wait < 0 ? l->cohort.moments >= 0 : moment >= 1)) continue;
    eco_population_doom(population, row, wait < 0 ? ECO_DOOMED : eco_doom_at(moment));
    l->rows[dead++] = row;
  }
  if (life->death_event < 0 || !dead) return true;
  eco_event *events = eco_state_add_events(l->state, life->death_event, dead, l->error);
  for (int i = 0; events && i < dead; i++) {
    events[i] = eco_event_for(l->state, life->death_event, life->species, l->rows[i]);
    events[i].detail = life->causes.items[(int)l->results[ECO_DEATH_CAUSE][l->rows[i]]];
  }
  return events;
}

bool eco_is_alive_at(const eco_state *state, int species, int row, float share, eco_error *error) {
  uint8_t mark = state->populations[species].doomed[row];
  if (share <= 0) return true;
  if (mark > ECO_DOOMED) return mark >= eco_doom_at(share);
  const eco_life *life = eco_life_of(state->plan, species);
  float death[ECO_DEATH_RESULTS];
  return !life->has_hazard || !state->due[species] ||
         (eco_state_run_for(state, (eco_solo){species, .row = row}, &life->death, death,
                            ECO_DEATH_RESULTS, error) &&
          (death[ECO_DEATH_WAIT] < 0 || death[ECO_DEATH_WAIT] >= share));
}

/* Where there is a pedigree, each birth is followed by its `sire`. */
static bool log_births(const living *l, const eco_breeding *breeding, int count) {
  int species = l->cohort.species, sire_event = eco_life_of(l->state->plan, species)->sire_event;
  const eco_population *all = &l->state->populations[species];
  const int *parents = l->nursery->parents.data;
  for (int i = 0; breeding->event >= 0 && i < count; i++) {
    eco_event *event =
        eco_state_add_event(l->state, breeding->event, species, all->count - count + i, l->error);
    if (!event) return false;
    event->other_species = species, event->other_id = eco_id_in(l->state, species, parents[i]);
    event->detail = eco_sex_of(l->state, species, all->count - count + i);
    if (sire_event < 0 || !breeding->young->sire) continue;
    if (!(event =
              eco_state_add_event(l->state, sire_event, species, all->count - count + i, l->error)))
      return false;
    event->other_species = species;
    event->other_id =
        eco_id_of(&l->state->ids, eco_bits_of(all, breeding->young->sire[ECO_TAG])[parents[i]]);
  }
  return true;
}

/* Senses need an index, which a species has only in the steps that it takes. */
static bool lives_at_once(const eco_state *state, int species) {
  const eco_life *life = eco_life_of(state->plan, species);
  bool has_rate = life->has_hazard, senses = life->senses;
  for (int i = 0; i < life->breedings.count; i++)
    has_rate |= life->breedings.items[i].has_rate, senses |= life->breedings.items[i].senses;
  return has_rate && !state->populations[species].dormant && (state->due[species] || !senses);
}

static bool enqueue(living *l, cohort added) {
  eco_nursery *n = l->nursery;
  cohort *all = eco_buffer_reserve(&n->cohorts, &l->state->allocator, (size_t)n->cohort_count + 1,
                                   sizeof *all, l->error);
  if (all) all[n->cohort_count++] = added;
  return all;
}

/* The latest `count` were born during the step, each at its parent's `moment`. Their ages are
 * rounded to whole steps. */
static bool backdate(living *l, int species, int count, const float *moment) {
  eco_nursery *n = l->nursery;
  const eco_population *young = &l->state->populations[species];
  float *moments =
            eco_buffer_reserve(&n->moments, &l->state->allocator,
                               (size_t)n->moment_count + (size_t)count, sizeof *moments, l->error),
        period = (float)young->period,
        stretch = (float)l->state->populations[l->cohort.species].period / period;
  int first = young->count - count, column = l->state->plan->species[species].birth_column;
  if (!moments) return false;
  for (int i = 0; i < count; i++) {
    float left = fminf(stretch * (1 - moment[((const int *)n->parents.data)[i]]), 1);
    moments[n->moment_count + i] = 1 - left;
    if (column) young->columns[column + 1][first + i] -= period * floorf(left + 0.5F);
  }
  if (!lives_at_once(l->state, species)) return true;
  n->moment_count += count;
  return enqueue(l, (cohort){species, first, young->count, n->moment_count - count});
}

static void set_columns(const living *l, const eco_breeding *breeding, int first, int end) {
  for (int c = first; c < end; c++) {
    float *column =
        l->state->populations[l->cohort.species].columns[breeding->then.items[c].column];
    for (int i = 0; i < l->count; i++)
      column[l->rows[i]] = l->results[ECO_BREEDING_FIRST_CHANGE + c][l->rows[i]];
  }
}

/* Each that is listed has one litter. */
static bool give_birth(living *l, const eco_breeding *breeding) {
  const float *litters = l->results[ECO_BREEDING_LITTER];
  int64_t total = 0;
  for (int i = 0; i < l->count; i++) total += (int)litters[l->rows[i]];
  if (total > ECO_MAX_AGENTS)
    return eco_refuse_crowd(l->state->plan->species[l->cohort.species].site, total, ECO_RUN_FAILED,
                            l->error);
  int *parents = eco_buffer_reserve(&l->nursery->parents, &l->state->allocator,
                                    (size_t)total + FEW_YOUNG, sizeof *parents, l->error),
      count = 0;
  if (!parents) return false;
  for (int i = 0; i < l->count; i++) {
    int row = l->rows[i], litter = (int)litters[row], young = 0;
    /* A litter's size is a toss-up, so a few are written whatever it is. */
    do
      for (int j = 0; j < FEW_YOUNG; j++) parents[count + young++] = row;
    while (young < litter);
    count += litter;
  }
  set_columns(l, breeding, 0, breeding->sires);
  if (count && !bear(breeding->young, l->state, l->nursery, count, l->error)) return false;
  set_columns(l, breeding, breeding->sires, breeding->then.count);
  eco_note_usage(l->state, breeding->usage, 0, l->count);
  return log_births(l, breeding, count) &&
         (!breeding->has_rate || !count ||
          backdate(l, breeding->young->into, count, l->results[ECO_BREEDING_SOON]));
}

/* Turns each result ECO_BREEDING_SOON into the moment of the birth, and keeps those who live to see
 * it. */
static void time_first_births(living *l) {
  const uint8_t *doomed = l->state->populations[l->cohort.species].doomed;
  float *soon = l->results[ECO_BREEDING_SOON];
  int kept = 0;
  for (int i = 0; i < l->count; i++) {
    int row = l->rows[kept] = l->rows[i];
    if (soon[row] > 0)
      kept += l->cohort.moments < 0 && !doomed[row];
    else
      kept += (soon[row] = born_at(l, row) - soon[row]) < eco_share_lived(doomed[row]);
  }
  l->count = kept;
}

/* Each asks again, since `then` may have changed its mind. */
static bool time_next_births(living *l, const eco_breeding *breeding, int round) {
  enum { ROUNDS_TRUSTED = 100 };
  int species = l->cohort.species, results = eco_breeding_results(breeding), kept = 0;
  for (int i = 0; i < l->count; i++) {
    int row = l->rows[i];
    float values[ECO_BREEDING_FIRST_CHANGE + ECO_MAX_COLUMNS];
    if (!eco_state_run_for(l->state, (eco_solo){species, row, .attempt = (uint64_t)round},
                           &breeding->program, values, results, l->error) ||
        (round > ROUNDS_TRUSTED &&
         !eco_state_check_pace(l->state, species, values[results - 1], breeding->site, l->error)))
      return false;
    if (values[ECO_BREEDING_SOON] > 0) continue;
    values[ECO_BREEDING_SOON] = l->results[ECO_BREEDING_SOON][row] - values[ECO_BREEDING_SOON];
    if (values[ECO_BREEDING_SOON] >= eco_share_lived(l->state->populations[species].doomed[row]))
      continue;
    for (int j = 0; j < results; j++) l->results[j][row] = values[j];
    l->rows[kept++] = row;
  }
  l->count = kept;
  return true;
}

static bool breed(living *l, const eco_breeding *breeding) {
  if (l->cohort.moments >= 0 && !breeding->has_rate) return true;
  const eco_kinship *kinship = eco_life_of(l->state->plan, l->cohort.species)->kinship;
  if ((kinship && !eco_kinship_admit(kinship, l->state, l->error)) ||
      !sweep(l, &breeding->program, eco_breeding_results(breeding), -1))
    return false;
  eco_note_usage(l->state, breeding->usage, l->cohort.end - l->cohort.first, 0);
  time_first_births(l);
  for (int round = 1; l->count; round++) {
    if (!give_birth(l, breeding)) return false;
    if (!breeding->has_rate) break;
    if (!time_next_births(l, breeding, round)) return false;
  }
  return true;
}

/* They are left at the moment of death; or where that has none, as the step ends. */
static bool leave_remains(living *l, const eco_life *life) {
  const eco_population *population = &l->state->populations[life->species];
  if (!life->remains || !population->doomed_count) return true;
  const eco_allocator *allocator = &l->state->allocator;
  int *parents = eco_buffer_reserve(&l->nursery->parents, allocator,
                                    (size_t)population->doomed_count, sizeof *parents, l->error),
      count = 0;
  float *moments = eco_buffer_reserve(&l->nursery->results, allocator, (size_t)l->cohort.end + 1,
                                      sizeof *moments, l->error);
  if (!parents || !moments) return false;
  bool timed = false;
  for (int row = l->cohort.first; row < l->cohort.end; row++) {
    uint8_t mark = population->doomed[row];
    if (!mark) continue;
    parents[count++] = row, timed |= mark != ECO_DOOMED;
    moments[row] = mark == ECO_DOOMED ? 1 : eco_share_lived(mark);
  }
  return bear(life->remains, l->state, l->nursery, count, l->error) &&
         (!timed || backdate(l, life->remains->into, count, moments));
}

bool eco_any_life(const eco_state *state) {
  const eco_life *lives = eco_life_of(state->plan, 0);
  for (int i = 0; i < state->plan->species_count; i++)
    if (lives[i].causes.count || lives[i].breedings.count || state->populations[i].doomed_count)
      return true;
  return false;
}

bool eco_live_and_die(eco_state *state, eco_nursery *nursery, eco_error *error) {
  const eco_life *lives = eco_life_of(state->plan, 0);
  const int *by_name = state->plan->by_name, species_count = state->plan->species_count;
  living l; /* too large to clear at every step */
  l.state = state, l.nursery = nursery, l.error = error;
  nursery->cohort_count = nursery->moment_count = 0;
  for (int i = 0; i < species_count; i++)
    if (!enqueue(&l, (cohort){by_name[i], 0, state->populations[by_name[i]].count, -1}))
      return false;
  for (int i = 0; i < nursery->cohort_count; i++) {
    l.cohort = ((const cohort *)nursery->cohorts.data)[i];
    const eco_life *life = &lives[l.cohort.species];
    bool lives_now = l.cohort.moments >= 0 || state->due[life->species];
    if (lives_now && !settle_deaths(&l, life)) return false;
    for (int j = 0; lives_now && j < life->breedings.count; j++)
      if (!breed(&l, &life->breedings.items[j])) return false;
    if (!leave_remains(&l, life)) return false;
    if (lives_now) eco_lap(&state->stopwatch, ECO_LIVING, life->species);
  }
  return true;
}

bool eco_breed_at_once(eco_state *state, eco_nursery *nursery, int species,
                       const eco_breeding *breeding, eco_error *error) {

  return breed(&(living){state, nursery, error,
                         .cohort = {species, 0, state->populations[species].count, -1}},
               breeding);
}

bool eco_bury_at_once(eco_state *state, eco_nursery *nursery, int species, eco_error *error) {
  living l = {state, nursery, error, .cohort = {species, 0, state->populations[species].count, -1}};
  if (!leave_remains(&l, eco_life_of(state->plan, species))) return false;
  eco_population_bury(&state->populations[species], state->jobs, state->simd);
  return true;
}

void eco_nursery_free(eco_nursery *nursery, const eco_allocator *allocator) {
  eco_buffer *all[] = {&nursery->results,   &nursery->rows,    &nursery->parents,
                       &nursery->inherited, &nursery->cohorts, &nursery->moments};
  for (int i = 0; i < ECO_COUNT_OF(all); i++) eco_buffer_free(all[i], allocator);
}
