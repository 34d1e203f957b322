/* Plants: species that grow a circle of influence, and compete where circles overlap. */
#ifndef ECO_LIFE_PLANT_H
#define ECO_LIFE_PLANT_H

#include "world/plan.h"

extern const eco_table eco_plant_table, eco_competition_table;
extern const eco_builtin eco_plant_names[];

/* `reader` is on the species' record. Both succeed for one that is not a plant. */
bool eco_plant_declare(eco_plan *plan, eco_species *species, const eco_reader *reader,
                       eco_species_info *info);
bool eco_plant_build(eco_plan *plan, eco_species *species, const eco_reader *reader,
                     const eco_scope *at_birth);

/* `scenario` is on the scenario's own record. Every species must have been declared. */
bool eco_competition_build(eco_plan *plan, const eco_reader *scenario);

#endif
