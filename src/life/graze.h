/* The acts `graze` and `water`, whose target is the cell of a field that the agent stands on. */
#ifndef ECO_LIFE_GRAZE_H
#define ECO_LIFE_GRAZE_H

#include "life/acts.h"

extern const eco_act_part eco_graze_part, eco_water_part;

/* `reader` is on the act's record. */
bool eco_graze_build(eco_act *act, eco_plan *plan, const eco_reader *reader);

/* Resolves every act of grazing that is due. */
bool eco_graze_resolve(const eco_acts *acts, const bool *due, eco_state *state,
                       eco_contest *contest, eco_error *error);

#endif
