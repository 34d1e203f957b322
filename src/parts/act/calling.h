/* A species' `calls`. */
#ifndef ECO_PARTS_ACT_CALLING_H
#define ECO_PARTS_ACT_CALLING_H

#include "parts/sense/calls.h"

extern const eco_table eco_call_table;

/* `reader` is on the species' record. The first lets any species listen, and the second comes after
 * the brain. */
bool eco_calls_declare(eco_plan *plan, eco_species *species, const eco_reader *reader);
bool eco_calls_build(eco_plan *plan, eco_species *species, const eco_reader *reader);

#endif
