/* What happens when an animal meets a device, however it moves. */
#ifndef ECO_MODULES_PEST_CONTROL_VICTIMS_H
#define ECO_MODULES_PEST_CONTROL_VICTIMS_H

#include "base/random.h"
#include "modules/pest_control/devices.h"

/* The columns of a species that devices affect. */
enum {
  ECO_STARTLED,
  ECO_BAIT_EATEN,
  ECO_KILLED_BY, /* a kind of device, from 1; or -1, once it has left the building */
  ECO_TIME_LEFT,
  ECO_VICTIM_NOTES
};

/* One animal during its turn. */
typedef struct {
  eco_state *state;
  eco_devices *devices; /* or NULL */
  const eco_device_kind *kinds;
  float *const *notes;
  int species, row;
  double now, wariness, shyness, habituation;
  uint64_t random_state;
} eco_victim;

static inline float *eco_victim_note(const eco_victim *v, int note) {
  return &v->notes[note][v->row];
}

static inline double eco_victim_draw(eco_victim *v) {
  return (double)(eco_mix64(v->random_state += 0x9e3779b97f4a7c15U) >> 11) * 0x1p-53;
}

static inline const eco_device_kind *eco_kind_of(const eco_victim *v, const eco_device *device) {
  return &v->kinds[(int)device->kind];
}

/* Where a stride comes within the device's reach from beyond it, and the device can still affect
 * the animal: the share of the stride at which the two are nearest. Otherwise 0. */
double eco_victim_nears(const eco_victim *v, const eco_device *device, eco_position from,
                        eco_position to);

/* Returns whether the device had its effect. Moving the animal is left to the caller. */
bool eco_victim_meet(eco_victim *v, eco_device *device);

/* ---- passing.c: for a species whose strides are straight ---- */

/* Lists the rows of the species whose latest strides meet any device, and says how many. */
int eco_victims_near_devices(eco_victim v, int32_t *rows);

/* Meets those in turn. It may be caught, turned back or drawn aside. */
void eco_victim_pass(eco_victim *v);

/* ---- turns.c ---- */

/* Says that a species walks indoors. `pool` is its own, and `first` its first column as a victim.
 */
bool eco_turns_add_walker(eco_plan *plan, const eco_pool *pool, int first);

/* Settles whom each kind of device affects, once every species has been declared. */
bool eco_turns_connect(eco_plan *plan, const eco_reader *scenario);

#endif
