/* Notes what agents have found, and what they have been taught. */
#include "parts/memory/recollections.h"

#include "base/maths.h"
#include "state/identity.h"

static size_t length_of(const eco_remembering *own) {
  return (size_t)own->fields * (size_t)own->capacity + 1;
}
static float *field_of(const eco_remembering *own, float *block, int field) {
  return block + (size_t)field * (size_t)own->capacity;
}

static double tick_of(const eco_remembering *own, const float *block, int number) {
  return (double)eco_recollected(own, block, ECO_RECALLED_LAP, number) * ECO_TICKS_IN_A_LAP +
         (double)eco_recollected(own, block, ECO_RECALLED_TICK, number);
}

/* As the species' step began. */
static double seconds_ago(const eco_remembering *own, const eco_state *state, const float *block,
                          int number) {
  return eco_shared_value(state, state->plan->species[own->pool->species].time) -
         tick_of(own, block, number) * state->clock.tick_length;
}

static double half_lives_ago(const eco_remembering *own, const eco_state *state, const float *block,
                             int number) {
  return own->half_life == ECO_ABSENT
             ? 0
             : seconds_ago(own, state, block, number) / eco_shared_value(state, own->half_life);
}

static bool has_faded(const eco_remembering *own, const eco_state *state, const float *block,
                      int number) {
  return half_lives_ago(own, state, block, number) >= ECO_HALF_LIVES_KEPT;
}

static float gap(float offset, float wrap) {
  return wrap > 0 && fabsf(offset) > wrap / 2 ? wrap - fabsf(offset) : offset;
}

int eco_recollection_of(const eco_remembering *own, const eco_state *state, const float *block,
                        float x, float y) {
  float reach = (float)eco_shared_value(state, own->same_within), least = reach * reach;
  int found = -1;
  for (int i = eco_recollection_count(own, block) - 1; i >= 0; i--) {
    float east = own->individuals ? eco_recollected(own, block, ECO_RECALLED_ID, i) - x
                                  : gap(eco_recollected(own, block, ECO_RECALLED_X, i) - x,
                                        eco_wrap_x(state->space));
    if (east * east > least) continue;
    float north = own->individuals ? 0
                                   : gap(eco_recollected(own, block, ECO_RECALLED_Y, i) - y,
                                         eco_wrap_y(state->space)),
          squared = east * east + north * north;
    if (squared <= least && !has_faded(own, state, block, i)) least = squared, found = i;
  }
  return found;
}

/* The place for a new one, of this value and tick; or -1, if all that it has are to be kept before
 * that. */
static int make_room(const eco_remembering *own, const eco_state *state, float *block, float value,
                     double tick) {
  int count = eco_recollection_count(own, block), oldest = 0, poorest = 0;
  const float *values = field_of(own, block, ECO_RECALLED_VALUE);
  double earliest = (double)INFINITY;
  for (int i = 0; i < count; i++) {
    double own_tick = tick_of(own, block, i);
    oldest = own_tick < earliest ? i : oldest, earliest = own_tick < earliest ? own_tick : earliest;
  }
  for (int i = 1; own->keeps_the_best && i < count; i++)
    poorest = values[i] < values[poorest] ? i : poorest;
  if (count && has_faded(own, state, block, oldest)) return oldest;
  if (count < own->capacity) return *field_of(own, block, own->fields) = (float)(count + 1), count;
  return own->keeps_the_best ? values[poorest] <= value ? poorest : -1
         : earliest <= tick  ? oldest
                             : -1;
}

static void take_lesson(const eco_pool *pool, const eco_state *state, float *block,
                        const float *theirs, float trust) {
  const eco_remembering *own = pool->data;
  float *values = field_of(own, block, ECO_RECALLED_VALUE);
  for (int i = 0; i < eco_recollection_count(own, theirs); i++) {
    if (has_faded(own, state, theirs, i)) continue;
    int known = eco_recollection_of(
        own, state, block,
        eco_recollected(own, theirs, own->individuals ? ECO_RECALLED_ID : ECO_RECALLED_X, i),
        eco_recollected(own, theirs, ECO_RECALLED_Y, i));
    float old = known < 0 ? 0 : values[known],
          value = old + trust * (eco_recollected(own, theirs, ECO_RECALLED_VALUE, i) - old),
          visits = known < 0 ? 0 : eco_recollected(own, block, ECO_RECALLED_VISITS, known);
    int number = known < 0 ? make_room(own, state, block, value, tick_of(own, theirs, i)) : known;
    if (number < 0) continue;
    bool is_news = known < 0 || tick_of(own, block, number) < tick_of(own, theirs, i);
    for (int field = 0; is_news && field < own->fields; field++)
      field_of(own, block, field)[number] = eco_recollected(own, theirs, field, i);
    values[number] = field_of(own, block, ECO_RECALLED_PRIOR)[number] = value,
    field_of(own, block, ECO_RECALLED_VISITS)[number] = visits;
  }
}

/* A visit lasts for as long as one is noted in every thought. It moves the value once, however many
 * those are. */
static void note(const eco_remembering *own, const eco_state *state, const eco_population *all,
                 int row) {
  float *const *noted = all->columns + own->noted,
               *block = eco_store_find(eco_held(own->pool, state), eco_tags(all)[row]),
               value = noted[ECO_NOTED_VALUE][row];
  int64_t tick = state->clock.tick - all->period;
  int known = eco_recollection_of(own, state, block,
                                  noted[own->individuals ? ECO_NOTED_ID : ECO_NOTED_X][row],
                                  noted[ECO_NOTED_Y][row]),
      number = known < 0 ? make_room(own, state, block, value, (double)tick) : known;
  if (number < 0) return;
  float *at[ECO_RECALLED_FIELDS];
  for (int field = 0; field < ECO_RECALLED_FIELDS; field++)
    at[field] = field_of(own, block, field) + number;
  if (known < 0)
    *at[ECO_RECALLED_VISITS] = -1;
  else if (tick_of(own, block, number) < (double)(tick - all->think_period) ||
           *at[ECO_RECALLED_VISITS] == 0)
    *at[ECO_RECALLED_VISITS] = fabsf(*at[ECO_RECALLED_VISITS]) + 1,
    *at[ECO_RECALLED_PRIOR] = *at[ECO_RECALLED_VALUE];
  if (*at[ECO_RECALLED_VISITS] < 0) *at[ECO_RECALLED_PRIOR] = value;
  *at[ECO_RECALLED_VALUE] =
      *at[ECO_RECALLED_PRIOR] + noted[ECO_NOTED_LEARNING][row] * (value - *at[ECO_RECALLED_PRIOR]);
  if (known < 0 || own->individuals)
    *at[ECO_RECALLED_X] = noted[ECO_NOTED_X][row], *at[ECO_RECALLED_Y] = noted[ECO_NOTED_Y][row],
    *at[ECO_RECALLED_ID] = noted[ECO_NOTED_ID][row];
  int64_t laps = tick / (int64_t)ECO_TICKS_IN_A_LAP;
  *at[ECO_RECALLED_LAP] = (float)laps,
  *at[ECO_RECALLED_TICK] = (float)(tick % (int64_t)ECO_TICKS_IN_A_LAP);
  for (int i = 0; i < own->fields - ECO_RECALLED_FIELDS; i++)
    field_of(own, block, ECO_RECALLED_FIELDS + i)[number] = noted[ECO_NOTED_COLUMNS + i][row];
}

static bool note_batch(const void *data, eco_frame *frame) {
  const eco_remembering *own = data;
  const eco_state *state = frame->world;
  const eco_population *all = &state->populations[own->pool->species];
  float *noting = all->columns[own->noted + ECO_NOTED_AT_ALL];
  for (int row = frame->first; row < frame->first + frame->count; row++)
    if (noting[row] != 0) noting[row] = 0, note(own, state, all, row);
  return true;
}

static bool update(const eco_pool *pool, eco_state *state, eco_error *error) {
  const eco_remembering *own = pool->data;
  return eco_give_lessons(pool, state, &own->tuition, length_of(own), take_lesson, error) &&
         (!state->due[pool->species] ||
          eco_state_each_batch(state, pool->species, 0, state->populations[pool->species].count,
                               note_batch, own, error));
}

static bool restore(const eco_pool *pool, eco_state *state, const uint32_t *record, size_t left,
                    eco_error *error) {
  return (void)left, eco_store_restore(pool, state, length_of(pool->data), record, error);
}

const eco_pool_kind eco_recollections_pool = {
    sizeof(eco_learners), ECO_STORE_WORDS,        .wakeful = true,    .on[ECO_UPDATING] = update,
    .personal = true,     .list = eco_store_list, .restore = restore, .free = eco_learners_free};

void eco_recollections_tell(const eco_remembering *own, const eco_state *state, uint32_t tag,
                            eco_recollection_visitor *visit, void *context) {
  const float *block = eco_recollections_of(own, state, tag);
  for (int i = 0; i < eco_recollection_count(own, block); i++)
    if (!has_faded(own, state, block, i))
      visit(context,
            &(eco_recollection){
                own->name, (double)eco_recollected(own, block, ECO_RECALLED_X, i),
                (double)eco_recollected(own, block, ECO_RECALLED_Y, i),
                (double)eco_recollected(own, block, ECO_RECALLED_VALUE, i),
                seconds_ago(own, state, block, i),
                eco_exp(-ECO_LN2 * half_lives_ago(own, state, block, i)),
                fabs((double)eco_recollected(own, block, ECO_RECALLED_VISITS, i)),
                own->individuals ? (double)eco_recollected(own, block, ECO_RECALLED_ID, i) : -1});
}
