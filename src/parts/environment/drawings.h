/* Reads the scenario's drawings. */
#ifndef ECO_PARTS_ENVIRONMENT_DRAWINGS_H
#define ECO_PARTS_ENVIRONMENT_DRAWINGS_H

#include "space/grid.h"
#include "space/layout.h"

extern const eco_table eco_drawing_table;

/* `reach` is the north-east corner of the box round them all. */
bool eco_drawings_build(eco_plan *plan, const eco_reader *scenario, eco_position *reach);

/* For each cell of a grid over the world, from the south-west: above 0 where the layer has ink.
 * Gives NULL after an error. */
const float *eco_drawing_layer(eco_plan *plan, const eco_drawing *drawing, const eco_node *name,
                               const eco_grid *grid);

#endif
