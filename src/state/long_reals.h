/* Long reals. What accumulates is kept in two floats: the nearest to it, which is all that other
 * formulas read, and the remainder. So it loses no gain, however small, and does not drift. */
#ifndef ECO_STATE_LONG_REALS_H
#define ECO_STATE_LONG_REALS_H

#include "state/plan.h"

typedef struct {
  eco_expr value, remainder;
} eco_long_real;

/* Makes the column a long real, if it is not yet. Returns the remainder's column, or 0. */
int eco_species_lengthen(eco_plan *plan, eco_species *species, int column);

/* Whether `next` can be `old` plus some gain. */
bool eco_builds_on(eco_graph *g, eco_expr next, eco_expr old);

/* `next`, a formula that builds on `old.value`, with what its rounding would lose. */
eco_long_real eco_carry(eco_graph *g, eco_expr next, eco_long_real old);

/* Sets what the column is after a step, and returns that. If `next` builds on its old value, the
 * column becomes a long real. `pace` can spare that: it is the share of its whole span that a step
 * moves the column, and where that is always large, rounding cannot matter. Give ECO_ZERO if
 * unsure. */
eco_expr eco_column_advance(eco_plan *plan, eco_species *species, int column, eco_expr next,
                            eco_expr pace);

#endif
