/* What animals leave on a building's floor: the count of their passes, and scent marks. */
#ifndef ECO_MODULES_PEST_CONTROL_TRACES_H
#define ECO_MODULES_PEST_CONTROL_TRACES_H

#include "space/building.h"
#include "state/pool.h"

typedef struct {
  uint32_t owner; /* an id plus 1, or 0 */
  uint32_t made;  /* in whole seconds */
} eco_floor_mark;

typedef struct {
  uint32_t *traffic;     /* by cell */
  eco_floor_mark *marks; /* by cell */
} eco_traces;

bool eco_traces_declare(eco_plan *plan);

/* Returns NULL when memory runs out. */
eco_traces *eco_traces_of(eco_state *state, eco_error *error);

#endif
