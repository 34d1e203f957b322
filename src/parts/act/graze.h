/* The acts `graze` and `water`, whose target is the cell of a field that the agent stands on. */
#ifndef ECO_PARTS_ACT_GRAZE_H
#define ECO_PARTS_ACT_GRAZE_H

#include "parts/act/acts.h"

extern const eco_act_part eco_graze_part, eco_water_part;

static inline bool eco_grazes_per_step(const eco_act *act) {
  return act->field && act->timing == ECO_PER_STEP;
}

/* Resolves every such act that is due. Those at a rate make claims, as acts on agents do. */
bool eco_graze_resolve(const eco_acts *acts, eco_state *state, eco_buffer *buffer,
                       eco_error *error);

#endif
