/* Hazards. A condition such as `hungry and happens(2 /day)` says how often something happens, which
 * is more than whether it does in this step. Parts that can deal with several events in a step, or
 * with the moment of one, take the condition apart. */
#ifndef ECO_EXPR_HAZARD_H
#define ECO_EXPR_HAZARD_H

#include "expr/formulas.h"

typedef struct {
  eco_expr sure;     /* whether it holds outright; ECO_ZERO if it never can */
  eco_expr expected; /* else how many times it comes true in a step, on average; or ECO_ZERO */
} eco_hazard;

eco_hazard eco_hazard_of(eco_graph *g, eco_expr condition);

#endif
