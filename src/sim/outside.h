/* Outside brains in the step: asking those that are callbacks, and carrying out their orders. */
#ifndef ECO_SIM_OUTSIDE_H
#define ECO_SIM_OUTSIDE_H

#include "base/memory.h"

typedef struct {
  int species;
  uint64_t id; /* or ECO_ANYONE */
  eco_brain *brain;
  void *context;
} eco_outside_brain;

typedef struct {
  eco_buffer list; /* in order of id, so those for anyone come last */
  int count;
  eco_buffer percepts;
} eco_outside_brains;

/* This comes before the step changes anything. */
bool eco_ask_outside_brains(eco_world *world, eco_error *error);

/* Puts the moves of agents that are led in the spare columns, in place of their own. */
bool eco_follow_leads(eco_world *world, eco_error *error);

/* Drops the orders that have had their turn. */
bool eco_expire_orders(eco_world *world, eco_error *error);

#endif
