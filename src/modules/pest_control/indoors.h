/* Living indoors: going about a building from a nest. A species' program says what each agent
 * wants; then the agents walk in turn, on one thread, since they share traps, marks and shelters.
 */
#ifndef ECO_MODULES_PEST_CONTROL_INDOORS_H
#define ECO_MODULES_PEST_CONTROL_INDOORS_H

#include "base/random.h"
#include "modules/pest_control/devices.h"
#include "parts/environment/building.h"
#include "parts/motion/motion.h"
#include "space/flow_field.h"

/* Its columns. An errand is ECO_FOOD, ECO_WATER or ECO_SHELTER; or ECO_BARE_FLOOR, to explore.
 * The program writes those before ECO_NEST_AT, and the walk writes the rest. A fixture
 * or a kind of device is counted from 1, and 0 is none. */
enum {
  ECO_ERRAND,
  ECO_PACE,
  ECO_PACE_LIMIT, /* whatever its state, for one that is led */
  ECO_PUSH_X,
  ECO_PUSH_Y,
  ECO_WARINESS,
  ECO_MARKS,
  ECO_SETTLES,
  ECO_NEST_AT,
  ECO_FOOD_AT,
  ECO_WATER_AT,
  ECO_TENURE,
  ECO_UNDERFOOT,
  ECO_SCENT_MET,
  ECO_OVERMARKED,
  ECO_STARTLED,
  ECO_BAIT_EATEN,
  ECO_KILLED_BY, /* or -1, once it has left the building */
  ECO_TIME_LEFT,
  ECO_INDOOR_NOTES
};

enum { ECO_LEAVING = -1, ECO_LODGING, ECO_SETTLED }; /* its tenure */

typedef struct {
  int species, notes;
  eco_expr hug, exposure, turning, smell, habituation, marks_last, respect, room;
} eco_indoors;

/* One agent during its turn. */
typedef struct {
  eco_state *state;
  const eco_indoors *own;
  const eco_building *building;
  eco_runways *runways;
  eco_traces *traces;
  eco_devices *devices; /* or NULL */
  const eco_device_kind *device_kinds;
  eco_error *error;
  float *const *notes;
  double now;
  uint32_t open, id;
  uint64_t random_state;
  int row, cell;
  eco_position at, facing;
  double budget; /* the distance that it may still go */
} eco_walker;

extern const eco_table eco_indoors_table;
extern const eco_builtin eco_indoors_names[];
extern const eco_motion_part eco_indoors_motion;
extern const eco_pool_kind eco_indoors_pool;

static inline float *eco_note(const eco_walker *w, int note) { return &w->notes[note][w->row]; }

static inline double eco_walker_value(const eco_walker *w, eco_expr setting) {
  return eco_shared_value(w->state, setting);
}

static inline double eco_walker_draw(eco_walker *w) {
  return (double)(eco_mix64(w->random_state += 0x9e3779b97f4a7c15U) >> 11) * 0x1p-53;
}

/* By cell, or NULL after an error. */
static inline const eco_runway *eco_walker_ways(const eco_walker *w, int goal) {
  return eco_runways_to(w->runways, w->building, goal, w->open,
                        eco_walker_value(w, w->own->exposure), &w->state->allocator, w->error);
}

/* The fixture that a note names, from 0; or -1. */
static inline int eco_walker_fixture(const eco_walker *w, int note) {
  float number = *eco_note(w, note);
  return number >= 1 && number <= (float)w->building->fixtures.count ? (int)number - 1 : -1;
}

/* Whether a straight move crosses nothing solid. */
bool eco_walker_can_reach(const eco_walker *w, eco_position from, eco_position to);

/* Moves it by at most three cells, past whatever is on the way. */
void eco_walker_stride(eco_walker *w, eco_position to, bool can_be_lured);

/* Gives it a nest if it has none, and a home of its own when it is time. */
void eco_walker_settle(eco_walker *w);

#endif
