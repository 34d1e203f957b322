/* Making a layer's cells from a formula, while the scenario is compiled. */
#ifndef ECO_SPACE_PAINT_H
#define ECO_SPACE_PAINT_H

#include "space/layers.h"

typedef struct {
  eco_expr value;
  const eco_node *written; /* which tells the layers that it uses */
  double cell;             /* or 0, for that of the first of those */
  uint64_t seed;
} eco_painting;

/* Fills in the layer's grid, its bands, and its values, which it also returns; or NULL after an
 * error. It has no data wherever a layer that is used has none. */
float *eco_layer_paint(eco_layer *layer, eco_plan *plan, eco_painting painting);

/* The largest that the world can be. */
eco_position eco_greatest_size(const eco_plan *plan);

#endif
