/* The building as rodents find it now: which gaps, doors and shelters are left to them, and how
 * much food there is. Arrays go by the number of the fixture. */
#ifndef ECO_MODULES_PEST_CONTROL_PREMISES_H
#define ECO_MODULES_PEST_CONTROL_PREMISES_H

#include "space/building.h"
#include "state/pool.h"

typedef struct {
  const eco_pool *pool;
  eco_expr restock, lasts;        /* the first is ECO_ABSENT where food never runs out */
  eco_expr food;                  /* a figure */
  double signs[ECO_MAX_FIXTURES]; /* a shelter's chance of being in use; or a gap's or a food's
                                     factor */
  bool uncertain;                 /* some shelter may not be in use */
} eco_premises_plan;

typedef struct {
  const eco_premises_plan *plan;
  double taken[ECO_MAX_FIXTURES]; /* food that has been eaten, and not yet restocked */
  bool vacant[ECO_MAX_FIXTURES];  /* shelters that are not in use in this run */
  double
      supposed[ECO_MAX_FIXTURES]; /* a further factor for a gap, while records are weighed; or 0 */

  /* What follows from those and from the treatments. Clear `current` after any change. */
  bool current, any_closed;
  int64_t parameter_changes, revision, built;
  double treated[ECO_MAX_FIXTURES]; /* the share that is taken away */
  bool closed[ECO_MAX_FIXTURES];
  eco_building building;
} eco_premises;

extern const eco_table eco_premises_table;
extern const eco_builtin eco_premises_names[];

bool eco_premises_build(eco_plan *plan, const eco_reader *scenario);

/* Up to date. The world must have a building. */
eco_premises *eco_premises_of(eco_state *state);

/* The building without what is closed; or NULL after an error. */
const eco_building *eco_premises_building(eco_premises *premises, const eco_state *state,
                                          eco_error *error);

/* It is infinite where food never runs out. */
double eco_food_left(const eco_premises *premises, const eco_state *state, int fixture);

#endif
