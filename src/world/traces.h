/* What animals leave on a building's floor: the count of their passes, and scent marks. */
#ifndef ECO_WORLD_TRACES_H
#define ECO_WORLD_TRACES_H

#include "world/building.h"
#include "world/pool.h"

typedef struct {
  uint32_t owner; /* an id plus 1, or 0 */
  uint32_t made;  /* in whole seconds */
} eco_floor_mark;

typedef struct {
  uint32_t *traffic;     /* by cell */
  eco_floor_mark *marks; /* by cell */
} eco_traces;

bool eco_traces_declare(eco_plan *plan, eco_building *building);

/* Returns NULL when memory runs out. */
eco_traces *eco_traces_of(eco_state *state, eco_error *error);

/* A bit for each schedule of doors that is open now. */
uint32_t eco_doors_open(const eco_state *state);

#endif
