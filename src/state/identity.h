/* Who an agent is: its id, its age and its sex. These follow from its columns, wherever those are
 * read. */
#ifndef ECO_STATE_IDENTITY_H
#define ECO_STATE_IDENTITY_H

#include "state/plan.h"

/* A tick is kept in two columns, since one float could not hold it: whole laps, and the rest. */
#define ECO_TICKS_IN_A_LAP 16777216.0

eco_vector eco_tick_of(eco_plan *plan, eco_expr time);

/* The tick that lies this long before the end of the step. */
eco_vector eco_tick_ago(eco_plan *plan, eco_expr time);

/* It is negative before the tick. */
eco_expr eco_time_since(eco_plan *plan, eco_vector tick, eco_expr time);

static inline eco_vector eco_tick_in(eco_graph *graph, int column) {
  return (eco_vector){eco_column_value(graph, column), eco_column_value(graph, column + 1)};
}

eco_value eco_id_value(eco_graph *graph, eco_expr tag);

/* `born.x` and `female` are ECO_ABSENT for one that has no age, or no sex. */
typedef struct {
  eco_expr tag, female;
  eco_vector born;
  eco_expr known; /* whether there is such an agent; all is 0 where there is not */
} eco_identity;

/* Defines `prefix.id`, `prefix.male`, and `prefix.age` at `time`. */
void eco_identity_define(eco_plan *plan, eco_scope *scope, const char *prefix, eco_identity who,
                         eco_expr time);

void eco_define_unlisted(eco_graph *graph, eco_scope *scope, const char *prefix, const char *name,
                         eco_value value);

#endif
