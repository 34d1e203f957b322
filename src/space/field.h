/* Fields: a level in each cell of a grid over the world.
 *
 * A field is held as a species is, with a row for each cell, from west to east and then from south
 * to north. So it is stepped, measured, hashed and saved by the same code. */
#ifndef ECO_SPACE_FIELD_H
#define ECO_SPACE_FIELD_H

#include "space/grid.h"
#include "state/state.h"

enum { ECO_LEVEL = ECO_VY + 1 }; /* the column */

/* Works out the grid. The second also lets every species read `NAME.level` where it stands. */
void eco_field_lay_out(eco_plan *plan, eco_species *field, eco_vector cell, eco_site site);
void eco_field_declare(eco_plan *plan, eco_species *field, eco_expr cell, eco_site site);

/* The field called `name`, or NULL after an error. */
const eco_species *eco_field_find(const eco_plan *plan, const eco_node *name);

/* Makes cells that hold zeros; computes one column as it would begin; and does both, for all. */
bool eco_field_make_cells(const eco_species *field, eco_state *state, eco_error *error);
bool eco_field_start(const eco_species *field, eco_state *state, int column, float *values,
                     eco_error *error);
bool eco_field_fill(const eco_species *field, eco_state *state, eco_error *error);

static inline eco_grid eco_field_grid(const eco_species *field, const eco_state *state) {
  const double *values = state->shared.values;
  return eco_grid_of((int)values[field->grid.columns], (int)values[field->grid.rows],
                     values[field->grid.cell.x], values[field->grid.cell.y]);
}

/* A column of the cell that an agent stands on. */
eco_expr eco_field_underfoot(eco_graph *g, const eco_species *field, int column);

#endif
