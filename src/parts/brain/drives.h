/* Drives: an agent's inner quantities, such as fear or hunger, which follow expressions. */
#ifndef ECO_PARTS_BRAIN_DRIVES_H
#define ECO_PARTS_BRAIN_DRIVES_H

#include "state/plan.h"

extern const eco_table eco_drive_table;

/* Builds the drive in `entry`, whose column is there already. `at_birth` serves its starting value,
 * and `felt` receives it as it is once this step has updated it. */
bool eco_drive_build(eco_plan *plan, eco_species *species, const eco_reader *reader,
                     eco_entry entry, const eco_scope *at_birth, eco_scope *felt);

#endif
