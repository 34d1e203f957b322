/* Deaths and births in a step. */
#ifndef ECO_PARTS_LIFE_BIRTHS_H
#define ECO_PARTS_LIFE_BIRTHS_H

#include "parts/life/life.h"

/* Room that living uses again each step. */
typedef struct {
  eco_buffer results, rows, parents, inherited;
  eco_buffer cohorts, moments; /* those yet to live out the step, and when in it each was born */
  int cohort_count, moment_count;
} eco_nursery;

/* Whether any can die or be born in this step. */
bool eco_any_life(const eco_state *state);

/* Settles the step's deaths, births and remains. The dead keep their rows for now. */
bool eco_live_and_die(eco_state *state, eco_nursery *nursery, eco_error *error);

/* Whether the agent is still alive when `share` of the step has gone; false too after an error. */
bool eco_is_alive_at(const eco_state *state, int species, int row, float share, eco_error *error);

/* These two are for one moment, outside that. The second leaves the doomed's remains, and removes
 * them. */
bool eco_breed_at_once(eco_state *state, eco_nursery *nursery, int species,
                       const eco_breeding *breeding, eco_error *error);
bool eco_bury_at_once(eco_state *state, eco_nursery *nursery, int species, eco_error *error);

void eco_nursery_free(eco_nursery *nursery, const eco_allocator *allocator);

#endif
