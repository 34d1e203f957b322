/* Agents that are far from a player miss some of their thoughts. The next one stands for them all.
 */
#ifndef ECO_MODEL_FAR_H
#define ECO_MODEL_FAR_H

#include "model/model.h"

extern const eco_table eco_far_table;

/* `reader` is on the species' record, which need not have a `far`. */
bool eco_far_declare(eco_plan *plan, eco_species *species, const eco_reader *reader);
bool eco_far_build(eco_plan *plan, eco_species *species, eco_behaviour *behaviour,
                   const eco_reader *reader);

/* A turn in which the species thinks: it writes the spares of all the columns of `step`. */
bool eco_far_sweep(eco_state *state, int species, const eco_behaviour *behaviour, eco_buffer *room,
                   eco_error *error);

#endif
