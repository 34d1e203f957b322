/* The search for a siting's scheme. */
#ifndef ECO_MODULES_PEST_CONTROL_HOST_SEARCH_H
#define ECO_MODULES_PEST_CONTROL_HOST_SEARCH_H

#include "modules/pest_control/host/siting.h"

/* Fills in the siting's scheme, and `even`: the best single kind, evenly along the walls. */
bool eco_siting_search(eco_siting *s, eco_trials *trials, eco_scheme *even, eco_error *error);

#endif
