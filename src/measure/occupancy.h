/* Occupancy: how often agents are found in each cell of a grid, or in each of some places. */
#ifndef ECO_MEASURE_OCCUPANCY_H
#define ECO_MEASURE_OCCUPANCY_H

#include "expr/extent.h"
#include "expr/read.h"
#include "world/state.h"

typedef struct eco_tally eco_tally;

extern const eco_table eco_occupancy_table;

/* `scenario` is on the scenario's own record. Returns NULL after an error. */
const eco_tally *eco_occupancy_build(eco_plan *plan, const eco_reader *scenario, eco_entry entry);

/* Lets measures read its counts. */
void eco_occupancy_define(const eco_tally *tally, eco_graph *graph, eco_scope *scope);
eco_occupancy eco_occupancy_read(const eco_tally *tally, const eco_state *state);

/* Returns false unless the input is one of its figures. */
bool eco_occupancy_extent(const eco_tally *tally, eco_expr input, eco_extent *extent);

#endif
