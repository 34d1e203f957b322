/* Placements from files: a density image, or a table with a row for each agent. */
#ifndef ECO_PARTS_LIFE_PLACEMENT_TABLE_H
#define ECO_PARTS_LIFE_PLACEMENT_TABLE_H

#include "space/shapes.h"

extern const eco_shape_part eco_image_part;
extern const eco_table eco_rows_part;

/* `reader` is on a placement by `table`. Gives the position and the number of rows, and defines
 * `row.NAME` for the columns that the placement's `with` names. */
bool eco_rows_read(eco_plan *plan, const eco_species *species, const eco_reader *reader,
                   eco_scope *scope, eco_vector *position, int *count);

#endif
