/* Chance that the whole world shares: good and bad years, and catastrophes. */
#ifndef ECO_PARTS_ENVIRONMENT_CHANCES_H
#define ECO_PARTS_ENVIRONMENT_CHANCES_H

#include "state/plan.h"

extern const eco_table eco_chance_table;

/* `reader` is on the scenario's record. */
bool eco_chances_build(eco_plan *plan, const eco_reader *reader);

#endif
