/* The acts `graze` and `water`, whose target is the cell of a field that the agent stands on. */
#ifndef ECO_PARTS_ACT_GRAZE_H
#define ECO_PARTS_ACT_GRAZE_H

#include "parts/act/acts.h"

extern const eco_act_part eco_graze_part, eco_water_part;

/* Resolves every act of grazing that is due. */
bool eco_graze_resolve(const eco_acts *acts, eco_state *state, eco_contest *contest,
                       eco_error *error);

#endif
