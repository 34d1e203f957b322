/* Occupancy: how often agents are found in each cell of a grid, or in each of some places. */
#ifndef ECO_ANALYSIS_OCCUPANCY_H
#define ECO_ANALYSIS_OCCUPANCY_H

#include "expr/extent.h"
#include "expr/read.h"
#include "state/state.h"

/* How often agents have been found in each of some places. */
typedef struct {
  const char *name, *doc;
  int count,
      columns; /* `columns` is 0, unless the places are a grid, row by row from the north-west */
  const char *const *places; /* their names, where they are not a grid */
  const int64_t *counts;     /* valid until the next step */
  const double *observed;    /* or NULL */
  double error; /* the mean absolute difference, with the counts scaled to the observed total; or
                   NaN */
} eco_occupancy;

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
