/* What the lab and the reports show of a world, beyond the public headers. None of it is exported,
 * so it may change from one release to the next. */
#ifndef ECO_SIM_INSPECT_H
#define ECO_SIM_INSPECT_H

#include "analysis/occupancy.h"
#include "parts/brain/shape.h"
#include "parts/memory/recollection.h"
#include "space/cover.h"
#include "state/overlay.h"
#include "state/usage.h"

/* `species` must be in range. */
const eco_mind_info *eco_model_mind(const eco_model *model, int species);

/* Whether the timeline has the species come for a visit, and leave again. */
bool eco_model_visits(const eco_model *model, int species);

/* The unit that the scenario writes a parameter in, and one of those in metres, seconds and
 * radians. */
const char *eco_model_written_unit(const eco_model *model, int parameter, double *scale);

/* Such as "m/s"; empty where the formula does not tell. */
const char *eco_model_measure_unit(const eco_model *model, int measure);

/* When the timeline will next release some of the species, as things stand; or infinity. */
double eco_world_next_release(const eco_world *world, int species);

/* The time that the species lived through in the latest step: 0 if it was dormant or not due. */
double eco_world_lived(const eco_world *world, int species);

/* The cover of the world as a whole; and that of the last zone at a point to have one, or NULL. */
const eco_cover *eco_world_cover(const eco_world *world);
const eco_cover *eco_world_zone_cover(const eco_world *world, double x, double y);

/* ---- What parts hold, and how they have been used ---- */

/* Returns false when `index` is past the last. */
bool eco_world_occupancy(const eco_world *world, int index, eco_occupancy *occupancy);

/* Returns false when `index` is past the last. */
bool eco_world_usage(const eco_world *world, int index, eco_usage *usage);

/* ---- Why an agent does what it does ---- */

typedef struct {
  const char *name, *unit;
  bool drive; /* or else a trait */
  bool learnt;
  double value, least, most; /* the ends are infinite where it has no range */
} eco_inner_value;

typedef struct {
  const char *name;
  double range, angle; /* of its view; both 0 for a sense that has none of its own */
  double count;
  double x, y; /* from the agent to the focus, when the count is not 0 */
} eco_percept;

typedef struct {
  const char *rule; /* such as "cohere herd" */
  double x, y;      /* its share of the acceleration that steering asks for */
} eco_pull;

typedef struct {
  const eco_inner_value *values;
  const eco_percept *percepts;
  const eco_pull *pulls;
  const eco_recollection *memories;
  int value_count, percept_count, pull_count, memory_count;
  int state;          /* -1 with no brain */
  const double *odds; /* by state: the chance that it follows, if this one is completed now */
  const double *preferences; /* by node; NaN for an activity that cannot be chosen now */
  double persistence;        /* what the present activity gains on its preference */
} eco_explanation;

/* Its values and state as they are, and what it will sense and how it will steer if it thinks in
 * the next step. This changes nothing, and is valid until the next explanation. */
bool eco_world_explain(eco_world *world, int species, uint64_t id, eco_explanation *explanation,
                       eco_error *error);

/* What the agent in a row remembers, sense by sense. */
void eco_world_recollect(const eco_world *world, int species, int row,
                         eco_recollection_visitor *visit, void *context);

/* ---- Rewinding ---- */

/* How many interventions the log has. */
size_t eco_world_logged(const eco_world *world);

/* `world` has just been begun as `later` was, or restored from a snapshot that was taken when
 * `later` had `logged` that many. It takes those as its own log, and will make the rest in their
 * turn. */
bool eco_world_take_past(eco_world *world, const eco_world *later, size_t logged, eco_error *error);

/* The interventions that are still to come will not be made. */
void eco_world_drop_future(eco_world *world);

/* ---- Where the time goes ---- */

/* From now on, each stage of each step is timed by this clock. */
bool eco_world_time_with(eco_world *world, double (*now)(void), eco_error *error);

typedef struct {
  const char *stage;
  const char *species; /* or a field; empty for work that they share */
  double seconds;
} eco_timing;

/* Returns false when `index` is past the last. */
bool eco_world_timing(const eco_world *world, int index, eco_timing *timing);

/* How many times `record_every` has gone by; infinity where every step is recorded. */
double eco_world_records_due(const eco_world *world);

/* For a replay that another version made: that version. Otherwise NULL. */
const char *eco_world_foreign_log(const eco_world *world);

#endif
