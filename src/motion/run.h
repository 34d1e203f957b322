/* Running: straight over an arena's tiles, in ways that are drawn from desires. */
#ifndef ECO_MOTION_RUN_H
#define ECO_MOTION_RUN_H

#include "motion/move.h"

extern const eco_table eco_run_table;
extern const eco_builtin eco_run_names[];

/* `reader` is on the species' record. It succeeds for a species that does not run. */
bool eco_run_declare(eco_plan *plan, eco_species *species, const eco_reader *reader);

/* As eco_motion_move, but `motion` is on the motion's record; or NULL, for one that is led. */
void eco_run_move(eco_plan *plan, const eco_species *species, eco_intent intent,
                  const eco_reader *motion, eco_expr *next);

#endif
