/* Free motion: from steering to the next velocity and position. */
#ifndef ECO_MOTION_MOVE_H
#define ECO_MOTION_MOVE_H

#include "motion/steer.h"

extern const eco_table eco_motion_table;

/* Whether a species with this `motion` node might ever stand still, and so must remember its
 * heading. */
bool eco_motion_can_stop(const eco_node *motion);

/* Sets `next` for the body's columns, from the `motion` and `steer` of the species that `reader`
 * is on. Returns its top speed: zero when it has no motion. */
eco_expr eco_motion_build(eco_plan *plan, eco_species *species, const eco_senses *senses,
                          const eco_reader *reader);

#endif
