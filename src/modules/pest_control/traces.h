/* What animals leave on a building's floor: the count of their passes, and scent marks. */
#ifndef ECO_MODULES_PEST_CONTROL_TRACES_H
#define ECO_MODULES_PEST_CONTROL_TRACES_H

#include "parts/memory/marks.h"
#include "space/building.h"
#include "state/pool.h"

typedef struct {
  uint32_t *traffic; /* by cell */
  eco_marks
      marks; /* they never go; each one's time is the whole second that it was made in, plus 1 */
} eco_traces;

bool eco_traces_declare(eco_plan *plan);

/* Returns NULL when memory runs out. */
eco_traces *eco_traces_of(eco_state *state, eco_error *error);

/* Takes the place of whatever mark is in the cell. */
bool eco_traces_mark(eco_traces *traces, eco_mark mark, const eco_allocator *allocator,
                     eco_error *error);

#endif
