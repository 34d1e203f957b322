/* What the report needs of a run, in memory that does not grow with the run's length. Whenever a
 * store fills, every other entry is dropped, and it is then filled at half the pace. */
#ifndef ECO_REPORT_HISTORY_H
#define ECO_REPORT_HISTORY_H

#include "report/roll.h"
#include "sim/inspect.h"

enum { ECO_HISTORY_LENGTH = 1024, ECO_FILMED_AGENTS = 600, ECO_CHARTED_LESSONS = 12 };

/* A learnt value that is charted. */
typedef struct {
  int species, column;
  uint64_t followed;
} eco_lesson;

typedef struct {
  eco_lesson all[ECO_CHARTED_LESSONS];
  int count;
} eco_lessons;

typedef struct {
  int count;
  int64_t offered, stride;
} eco_thinning;

typedef struct {
  uint64_t id;
  int species;
  float x, y;
  float size; /* of a solid body; or 0 */
} eco_sighting;

/* Its sightings are in order of species, and then of id. */
typedef struct {
  double time;
  eco_buffer sightings;
  int count;
  int64_t alive;
} eco_picture;

typedef struct {
  const eco_model *model;
  eco_roll roll;
  eco_thinning rows, pictures, events;
  eco_lessons lessons;
  int series_count;
  double *series; /* ECO_HISTORY_LENGTH each of: time, every species' count, every measure, and two
                     for every lesson */
  eco_picture film[ECO_HISTORY_LENGTH];
  eco_event kept_events[ECO_HISTORY_LENGTH];
} eco_history;

eco_history *eco_history_create(const eco_model *model, const eco_allocator *allocator,
                                eco_error *error);
void eco_history_destroy(eco_history *history);

/* Call the first at every step, and the second whenever measures are taken. The last is always
 * kept. */
bool eco_history_watch(eco_history *history, eco_world *world, bool last, eco_error *error);
void eco_history_record(eco_history *history, const eco_world *world, const double *measures,
                        bool last);

static inline double *eco_history_series(const eco_history *history, int number) {
  return history->series + (size_t)number * ECO_HISTORY_LENGTH;
}

#endif
