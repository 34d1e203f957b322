/* A species' `events`: conditions that are logged when they come to hold. */
#ifndef ECO_PARTS_LIFE_MILESTONES_H
#define ECO_PARTS_LIFE_MILESTONES_H

#include "expr/read.h"
#include "state/plan.h"

/* `reader` is on the species' record. */
bool eco_milestones_build(eco_plan *plan, eco_species *species, const eco_reader *reader);

#endif
