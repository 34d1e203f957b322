/* What the report needs of a run. */
#include "report/history.h"

#include "base/text.h"
#include "report/learning.h"

eco_history *eco_history_create(const eco_model *model, const eco_allocator *allocator,
                                eco_error *error) {
  eco_allocator chosen = eco_allocator_or_default(allocator);
  eco_lessons lessons = {0};
  eco_lessons_find(&lessons, model);
  int count = 1 + eco_model_about(model)->species_count + eco_model_about(model)->measure_count +
              2 * lessons.count;
  size_t series = (size_t)count * ECO_HISTORY_LENGTH * sizeof(double);
  eco_history *history = eco_allocate_zeroed(&chosen, 1, sizeof *history + series, error);
  if (!history) return NULL;
  history->model = model, history->lessons = lessons, history->series_count = count;
  history->roll.allocator = chosen;
  history->rows.stride = history->pictures.stride = history->events.stride = 1;
  history->series = (double *)(history + 1);
  return history;
}

void eco_history_destroy(eco_history *history) {
  if (!history) return;
  eco_allocator allocator = history->roll.allocator;
  for (int i = 0; i < ECO_HISTORY_LENGTH; i++)
    eco_buffer_free(&history->film[i].sightings, &allocator);
  eco_roll_free(&history->roll);
  eco_free(&allocator, history);
}

/* The place for the entry on offer, or -1. `move` takes an entry from one place to an earlier one.
 */
static int admit(eco_history *history, eco_thinning *store, bool forced,
                 void (*move)(eco_history *, int from, int to)) {
  if (store->offered++ % store->stride && !forced) return -1;
  if (store->count == ECO_HISTORY_LENGTH) {
    store->count /= 2;
    store->stride *= 2;
    for (int i = 1; i < store->count; i++) move(history, 2 * i, i);
  }
  return store->count++;
}

static void move_row(eco_history *history, int from, int to) {
  for (int i = 0; i < history->series_count; i++)
    eco_history_series(history, i)[to] = eco_history_series(history, i)[from];
}

static void move_picture(eco_history *history, int from, int to) {
  eco_picture dropped = history->film[to]; /* its buffer is used again */
  history->film[to] = history->film[from];
  history->film[from] = dropped;
}

static void move_event(eco_history *history, int from, int to) {
  history->kept_events[to] = history->kept_events[from];
}

static bool take_picture(eco_history *history, eco_world *world, eco_picture *picture,
                         eco_error *error) {
  eco_roll *roll = &history->roll;
  *picture = (eco_picture){.time = eco_world_about(world).time, .sightings = picture->sightings};
  for (int species = 0; eco_model_species(history->model, species); species++) {
    if (!eco_roll_call(roll, history->model, world, species, ECO_FILMED_AGENTS, error))
      return false;
    eco_sighting *sightings =
        eco_buffer_reserve(&picture->sightings, &roll->allocator,
                           (size_t)picture->count + (size_t)roll->count, sizeof *sightings, error);
    if (!sightings) return false;
    for (const eco_keyed_row *agent = roll->order; agent < roll->order + roll->count; agent++)
      sightings[picture->count++] =
          (eco_sighting){roll->ids[agent->row], species, roll->x[agent->row], roll->y[agent->row],
                         roll->size ? roll->size[agent->row] : 0};
    picture->alive += eco_world_census(world, species).count;
  }
  return true;
}

bool eco_history_watch(eco_history *history, eco_world *world, bool last, eco_error *error) {
  size_t count;
  const eco_event *events = eco_world_events(world, &count);
  for (size_t i = 0; i < count; i++) {
    const char *kind = eco_model_event_kind(history->model, events[i].kind);
    bool is_act =
        events[i].other_species >= 0 && !eco_same(kind, "birth") && !eco_same(kind, "sire");
    int place = !is_act ? -1 : admit(history, &history->events, false, move_event);
    if (place >= 0) history->kept_events[place] = events[i];
  }
  int place = admit(history, &history->pictures, last, move_picture);
  return place < 0 || take_picture(history, world, &history->film[place], error);
}

void eco_history_record(eco_history *history, const eco_world *world, const double *measures,
                        bool last) {
  const eco_model_info *about = eco_model_about(history->model);
  int row = admit(history, &history->rows, last, move_row), number = 0;
  if (row < 0) return;
  eco_history_series(history, number++)[row] = eco_world_about(world).time;
  for (int i = 0; i < about->species_count; i++)
    eco_history_series(history, number++)[row] = (double)eco_world_census(world, i).count;
  for (int i = 0; i < about->measure_count; i++)
    eco_history_series(history, number++)[row] = measures[i];
  double learnt[2 * ECO_CHARTED_LESSONS];
  eco_lessons_take(&history->lessons, world, learnt);
  for (int i = 0; i < 2 * history->lessons.count; i++)
    eco_history_series(history, number++)[row] = learnt[i];
}
