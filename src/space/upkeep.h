/* Keeps what follows from agents' places up to date: obstacles, the floor and the indexes. */
#ifndef ECO_SPACE_UPKEEP_H
#define ECO_SPACE_UPKEEP_H

#include "state/state.h"

/* Call the second even when the first fails, and before the state is destroyed. */
bool eco_space_create(eco_state *state, eco_error *error);
void eco_space_destroy(eco_state *state);

/* Finds the obstacles and the floor again, where they have changed. */
bool eco_space_survey(eco_state *state, eco_error *error);

/* The same; and then moves any agent that stands where it cannot. */
bool eco_space_settle(eco_state *state, eco_error *error);

/* Sorts every species that looks or is looked at by a sense; with `for_acts`, by an act too. */
bool eco_space_index(eco_state *state, bool for_acts, eco_error *error);

/* After a change from outside the step. */
static inline bool eco_space_update(eco_state *state, eco_error *error) {
  return eco_space_settle(state, error) && eco_space_index(state, false, error);
}

#endif
