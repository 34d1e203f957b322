/* Layers: maps of a quantity or of classes, such as elevation or land cover. They belong to the
 * model, so all its worlds share them. A point has the value of its cell. */
#ifndef ECO_SPACE_LAYERS_H
#define ECO_SPACE_LAYERS_H

#include "space/grid.h"
#include "space/layout.h"
#include "state/state.h"

/* Several may have one name. */
typedef struct {
  const char *name; /* or NULL */
  float code;
} eco_class;

typedef struct eco_layer {
  const char *name, *doc, *colour;
  eco_grid grid;
  const float *values; /* band after band; NaN for no data */
  int bands;
  eco_expr band; /* shared, and from 1 */
  float fill;    /* what no data reads as; or NaN */
  eco_dimension dimension;
  ECO_LIST(eco_class) classes; /* none, for a quantity */

  /* These follow from its values. */
  double least, most, mean;
  int64_t missing;
  bool whole;
  bool covers; /* the world, so that its edge cells can go on for ever */
} eco_layer;

/* Fills in what follows from the values. */
void eco_layer_survey(eco_layer *layer, eco_position world_size);

/* `band` is from 0. Gives NaN for no data, whatever the fill. */
static inline float eco_layer_at(const eco_layer *layer, int band, eco_position at) {
  const eco_grid *grid = &layer->grid;
  int cell =
      layer->covers ? eco_grid_cell(grid, eco_grid_nearest(grid, at)) : eco_grid_cell_at(grid, at);
  return cell < 0 ? NAN : layer->values[(size_t)band * (size_t)eco_grid_cells(grid) + (size_t)cell];
}

/* The band that a world is at, from 0. */
static inline int eco_layer_band(const eco_layer *layer, const eco_state *state) {
  return eco_cell_along(eco_shared_value(state, layer->band) - 1, layer->bands);
}

/* Likewise, in a formula. */
eco_expr eco_layer_read(eco_plan *plan, const eco_layer *layer, eco_vector at);

/* Adds it to the layout, and gives expressions its names. */
bool eco_layer_declare(eco_plan *plan, const eco_layer *layer);

extern const eco_builtin eco_layer_names[];

/* ---- derive.c. Each makes the cells `to` from those `from`, and keeps no data as that. ---- */

/* The rise in a metre, the steepest way: Horn (1981). */
void eco_derive_slope(const eco_grid *grid, const float *from, float *to);

/* From the middle of each cell to that of the nearest which is not 0; infinite if there is none. */
bool eco_derive_distance(const eco_grid *grid, const float *from, float *to, eco_region *scratch,
                         eco_error *error);

/* The mean of the cells that have data, and their middles within `radius`. */
bool eco_derive_share(const eco_grid *grid, const float *from, float *to, double radius,
                      eco_region *scratch, eco_error *error);

#endif
