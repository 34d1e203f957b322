/* Puts new agents into the world, a batch at a time: position, traits, drives, motion, the rest.
 *
 * Their draws are keyed by how many of the species were placed before, and not by id or tick. So
 * changing one species' count, or when it is released, leaves every other start as it was. */
#include "parts/life/release.h"

#include "base/maths.h"
#include "base/number.h"
#include "base/random.h"
#include "space/upkeep.h"

enum { FIRST_TRIES = 64, TRIES = 1 << 18, TRIES_WHEN_INSISTING = 1 << 20 };

typedef struct {
  const eco_release *release;
  const eco_state *state;
  const eco_species *species;
  eco_frame frame;
} batch;

static float *rows_of(const batch *t, int column) {
  return t->frame.columns[column] + t->frame.first;
}

static const eco_listed_agent *listed(const batch *t, int i) {
  return &t->release->list.items[(t->frame.ordinal + i) % t->release->list.count];
}

static void take_listed_values(const batch *t, int column) {
  for (int i = 0; t->release->list.count && i < t->frame.count; i++) {
    const eco_assignments *values = &listed(t, i)->values;
    for (int j = 0; j < values->count; j++)
      if (values->items[j].column == column)
        rows_of(t, column)[i] = (float)eco_shared_value(t->state, values->items[j].value);
  }
}

static bool run(batch *t, const eco_program *program, float *const *results) {
  eco_frame *frame = &t->frame;
  frame->results = results;
  bool ran = eco_program_run(program, frame);
  frame->results = NULL;
  return ran;
}

static bool start_column(batch *t, int column) {
  const eco_program *given = t->release->starters;
  if (!run(t,
           given && given[column].code.count ? &given[column]
                                             : &t->species->columns.items[column].starter,
           (float *[]){rows_of(t, column)}))
    return false;
  take_listed_values(t, column);
  return true;
}

static bool start_columns(batch *t, eco_column_role role) {
  for (int i = 0; i < t->species->columns.count; i++) {
    const eco_column *column = &t->species->columns.items[i];
    if (column->role == role && !column->early && column->start != ECO_ABSENT &&
        !start_column(t, i))
      return false;
  }
  return true;
}

static void take_listed_motion(const batch *t, float *const *motion) {
  for (int i = 0; t->release->list.count && i < t->frame.count; i++) {
    const eco_listed_agent *agent = listed(t, i);
    if (agent->heading == ECO_ABSENT && agent->speed == ECO_ABSENT) continue;
    float speed = agent->speed == ECO_ABSENT
                      ? sqrtf(motion[0][i] * motion[0][i] + motion[1][i] * motion[1][i])
                      : (float)eco_shared_value(t->state, agent->speed);
    if (agent->heading != ECO_ABSENT) {
      motion[2][i] = (float)eco_cos(eco_shared_value(t->state, agent->heading));
      motion[3][i] = (float)eco_sin(eco_shared_value(t->state, agent->heading));
    }
    motion[0][i] = motion[2][i] * speed;
    motion[1][i] = motion[3][i] * speed;
  }
}

static bool start_motion(batch *t) {
  float motion[4][ECO_REGISTER_SIZE], *results[] = {motion[0], motion[1], motion[2], motion[3]};
  if (!run(t, &t->release->motion, results)) return false;
  take_listed_motion(t, results);
  int facing = t->species->facing_column, columns[] = {ECO_VX, ECO_VY, facing, facing + 1};
  bool moves = t->species->columns.items[ECO_X].next != ECO_ABSENT;
  for (int i = moves ? 0 : 2; i < (facing ? 4 : 2); i++)
    memcpy(rows_of(t, columns[i]), motion[i], (size_t)t->frame.count * sizeof(float));
  return true;
}

/* Those who draw a place in water or in an obstacle draw again. A point or a shape that has no fit
 * place is taken as meant, and they keep the last of their first tries. */
static bool find_places(batch *t) {
  float x[ECO_REGISTER_SIZE], y[ECO_REGISTER_SIZE], unfit[ECO_REGISTER_SIZE];
  bool settled[ECO_BATCH] = {0}, worth_more = t->release->insists;
  uint64_t moment = t->frame.moment;
  int left = t->frame.count, tries = t->release->insists ? TRIES_WHEN_INSISTING : TRIES;
  for (int attempt = 0; left && attempt < (worth_more ? tries : FIRST_TRIES); attempt++) {
    if (left == t->frame.count && attempt * left > TRIES_WHEN_INSISTING)
      break; /* none has found one */
    t->frame.moment = moment + (uint64_t)attempt;
    if (!run(t, &t->release->position, (float *[]){x, y, unfit})) return false;
    for (int i = 0; i < t->frame.count; i++) {
      if (settled[i]) continue;
      float *own_x = rows_of(t, ECO_X) + i, *own_y = rows_of(t, ECO_Y) + i;
      settled[i] = unfit[i] == 0;
      left -= settled[i];
      worth_more |= attempt && (x[i] != *own_x || y[i] != *own_y);
      if (settled[i] || attempt < FIRST_TRIES) *own_x = x[i], *own_y = y[i];
    }
  }
  t->frame.moment = moment;
  return !left || !t->release->insists || eco_frame_fault(&t->frame, t->release->no_place, 0);
}

static bool start_batch(batch *t) {
  for (int column = ECO_X; column < t->species->columns.count; column++)
    memset(rows_of(t, column), 0, (size_t)t->frame.count * sizeof(float));
  if (!find_places(t)) return false;
  take_listed_values(t, ECO_X);
  take_listed_values(t, ECO_Y);
  for (int i = 0; i < t->species->trait_order.count; i++)
    if (!start_column(t, t->species->trait_order.items[i])) return false;
  return start_columns(t, ECO_DRIVE) && start_columns(t, ECO_STATE) && start_motion(t) &&
         start_columns(t, ECO_PRIVATE) && start_columns(t, ECO_FORM);
}

static bool release_batch(const void *data, eco_frame *frame) {
  batch t = *(const batch *)data;
  const eco_population *population = &t.state->populations[t.release->species];
  uint32_t keys[ECO_REGISTER_SIZE] = {0};
  int done = frame->first - population->count;
  for (int i = 0; i < frame->count; i++) keys[i] = population->placed + (uint32_t)(done + i);
  t.frame = *frame;
  t.frame.keys = keys;
  t.frame.subject = t.release->point ? t.release->point + 2 * (size_t)done : NULL;
  t.frame.ordinal = done;
  t.frame.moment = eco_random_moment(t.state->seed, -1);
  bool started = start_batch(&t);
  *frame = t.frame, frame->keys = NULL;
  return started;
}

bool eco_release_move(const eco_release *release, eco_state *state, const int32_t *rows, int count,
                      eco_error *error) {
  if (!eco_space_survey(state, error)) return false;
  for (int i = 0; i < count; i++) {
    batch t = {release, state, &state->plan->species[release->species],
               eco_state_frame(state, release->species, rows[i], 1, 0)};
    t.frame.ordinal = i;
    if (!find_places(&t)) return eco_state_blame(state, release->species, &t.frame, error);
    take_listed_values(&t, ECO_X), take_listed_values(&t, ECO_Y);
  }
  return true;
}

bool eco_refuse_crowd(eco_site site, int64_t total, eco_status status, eco_error *error) {
  return eco_fail(error, status, site, "this makes %s agents, and the limit is %d",
                  eco_integer_text(total).text, ECO_MAX_AGENTS);
}

bool eco_make_room(eco_state *state, int species, int count, eco_site site, eco_error *error) {
  int64_t alive = count;
  for (int i = 0; i < state->plan->species_count; i++) alive += state->populations[i].count;
  eco_status status = state->steps ? ECO_RUN_FAILED : ECO_BAD_INPUT;
  if (alive > ECO_MAX_AGENTS) return eco_refuse_crowd(site, alive, status, error);
  eco_population *population = &state->populations[species];
  return eco_population_reserve(population, population->count + count, &state->allocator, error) &&
         eco_ids_give(&state->ids, eco_tags(population) + population->count, count,
                      state->populations, state->plan->species_count, &state->allocator, error);
}

bool eco_release_agents(const eco_release *release, eco_state *state, eco_error *error) {
  eco_population *population = &state->populations[release->species];
  int count =
      release->point_count ? release->point_count : (int)eco_shared_value(state, release->count);
  if (!count) return true;
  if (!eco_make_room(state, release->species, count, release->site, error) ||
      !eco_space_survey(state, error))
    return false;

  batch common = {release, state, .species = &state->plan->species[release->species]};
  if (!eco_state_each_batch(state, release->species, population->count, count, release_batch,
                            &common, error))
    return false;
  population->placed += (uint32_t)count;
  population->count += count;
  population->sorted = false;
  return true;
}
