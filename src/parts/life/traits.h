/* Traits: values drawn once for each individual. */
#ifndef ECO_PARTS_LIFE_TRAITS_H
#define ECO_PARTS_LIFE_TRAITS_H

#include "state/plan.h"

extern const eco_table eco_trait_table;

/* Builds the traits of the species that `reader` is on, and fills `at_birth` with the names that
 * have a value before the agent's first step. */
bool eco_traits_build(eco_plan *plan, eco_species *species, const eco_reader *reader,
                      eco_scope *at_birth);

#endif
