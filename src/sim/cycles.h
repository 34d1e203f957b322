/* The species' cycles, as the step runs them. */
#ifndef ECO_SIM_CYCLES_H
#define ECO_SIM_CYCLES_H

#include "sim/world.h"

bool eco_cycles_run(eco_world *world, eco_error *error);

/* The next tick at which a phase of the species' cycle is due; or ECO_NEVER. */
int64_t eco_cycle_next(const eco_world *world, int species);

/* Brings what a species can read up to date, in the middle of a step. */
bool eco_world_catch_up(eco_world *world, int species, bool senses, eco_error *error);

#endif
