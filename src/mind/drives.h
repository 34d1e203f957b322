/* Drives: an agent's inner quantities, such as fear or hunger, which follow expressions. */
#ifndef ECO_MIND_DRIVES_H
#define ECO_MIND_DRIVES_H

#include "world/plan.h"

extern const eco_table eco_drive_table;

/* Builds each drive of the species that `reader` is on. `at_birth` serves starting values, and
 * `felt` receives the drives as they are once this step has updated them. */
bool eco_drives_build(eco_plan *plan, eco_species *species, const eco_reader *reader,
                      const eco_scope *at_birth, eco_scope *felt);

#endif
