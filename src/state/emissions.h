/* Emissions: sounds or smells that a host has made at points, and that wait to be noticed. */
#ifndef ECO_STATE_EMISSIONS_H
#define ECO_STATE_EMISSIONS_H

#include "state/pool.h"

typedef struct {
  float x, y;
  double value; /* a meaning, or an amount */
  int64_t tick;
} eco_emission;

/* What the pool holds, the oldest first. */
typedef struct {
  eco_buffer list;
  int count;
} eco_emissions;

/* Each is dropped when it is older than `*lasts`, which is shared. With NULL, its part takes them.
 * Returns NULL after an error. */
const eco_pool *eco_plan_add_emissions(eco_plan *plan, const char *group, const char *name,
                                       const eco_expr *lasts);

/* The pool of that group and name, or NULL after an error. */
const eco_pool *eco_emissions_find(const eco_plan *plan, const char *group, const char *name,
                                   eco_error *error);

bool eco_emit(const eco_pool *pool, eco_state *state, eco_emission emission, eco_error *error);

#endif
