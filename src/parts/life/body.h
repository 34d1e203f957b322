/* Bodies, and the stages of life that change them. */
#ifndef ECO_PARTS_LIFE_BODY_H
#define ECO_PARTS_LIFE_BODY_H

#include "state/plan.h"

extern const eco_table eco_body_table, eco_stage_table;
extern const eco_builtin eco_body_names[];

/* In both, `reader` is on the species' record. The first adds the columns, and says in `info` how
 * the species looks. The second needs its traits, drives and age. */
bool eco_body_declare(eco_plan *plan, eco_species *species, const eco_reader *reader,
                      eco_species_info *info);
bool eco_body_build(eco_plan *plan, eco_species *species, const eco_reader *reader);

#endif
