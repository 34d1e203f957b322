/* What a scenario allows the program that it is embedded in. */
#ifndef ECO_PARTS_ENVIRONMENT_HOST_H
#define ECO_PARTS_ENVIRONMENT_HOST_H

#include "state/emissions.h"

typedef struct {
  const char *name;
  eco_expr range;
  eco_expr wait; /* the longest time between any listener's thoughts */
  const eco_pool *made;
} eco_host_call;

extern const eco_table eco_host_table;

bool eco_host_build(eco_plan *plan, const eco_reader *scenario);

/* Or NULL. */
eco_host_call *eco_host_call_named(const eco_plan *plan, const char *name);

typedef struct {
  eco_expr heard, meaning;
  eco_vector offset;
} eco_heard_call;

/* The nearest that is within `range`, of those made in the `span` before the end of the species'
 * step. */
eco_heard_call eco_host_call_hear(eco_plan *plan, eco_host_call *call, const eco_species *species,
                                  eco_expr range, eco_expr span);

#endif
