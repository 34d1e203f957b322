/* References: columns in which one agent names another. A reference is the other's tag plus 1, so
 * sorting leaves it true; 0 is nobody. Expressions pass its bits on, and do no arithmetic with it.
 */
#ifndef ECO_STATE_REFERENCES_H
#define ECO_STATE_REFERENCES_H

#include "state/plan.h"
#include "state/population.h"

/* Where an agent is now. */
typedef struct {
  eco_expr species; /* -1 for nobody, or one that has died */
  eco_expr row;     /* the bits of a whole number */
} eco_referent;

/* `tag` is the value of some agent's column ECO_TAG. */
eco_expr eco_reference_to(eco_graph *graph, eco_expr tag);

/* Looks for the agent among `count` species, whose list must last as long as the plan. `lost` is
 * set to whether it has died, and `parked` to whether it is only out of the world for now. */
eco_referent eco_follow_reference(eco_plan *plan, eco_expr reference, const int *species, int count,
                                  eco_expr *lost, eco_expr *parked);

/* Returns the new column's number, or 0 after an error. */
int eco_species_add_reference(eco_plan *plan, eco_species *species, const char *owner,
                              const char *word, eco_birth_link at_birth);

static inline uint32_t *eco_bits_of(const eco_population *population, int column) {
  return (uint32_t *)population->columns[column];
}

/* The row of the agent that one in `row` refers to, of its own species; or -1. */
static inline int eco_referred_row(const eco_population *population, int column, int row) {
  uint32_t reference = eco_bits_of(population, column)[row];
  return reference ? eco_tag_map_get(&population->rows, reference - 1) : -1;
}

#endif
