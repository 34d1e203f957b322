/* References: columns in which one agent names another. A reference is the other's tag plus 1, so
 * sorting leaves it true; 0 is nobody. Expressions pass its bits on, and do no arithmetic with it.
 */
#ifndef ECO_STATE_REFERENCES_H
#define ECO_STATE_REFERENCES_H

#include "state/plan.h"

/* Where an agent is now. */
typedef struct {
  eco_expr species; /* -1 for nobody, or one that has died */
  eco_expr row;     /* the bits of a whole number */
} eco_referent;

/* `tag` is the value of some agent's column ECO_TAG. */
eco_expr eco_reference_to(eco_graph *graph, eco_expr tag);

/* Looks for the agent among `count` species, whose list must last as long as the plan. */
eco_referent eco_follow_reference(eco_plan *plan, eco_expr reference, const int *species,
                                  int count);

#endif
