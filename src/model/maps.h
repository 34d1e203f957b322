/* Assembling what comes from maps: the world's frame, and its layers. */
#ifndef ECO_MODEL_MAPS_H
#define ECO_MODEL_MAPS_H

#include "model/model.h"
#include "space/paint.h"

extern const eco_table eco_layer_table;

/* Finds where the world lies, if it has a `crs`, an `extent` or a map. */
bool eco_frame_build(eco_model *model, const eco_reader *scenario, const eco_reader *world);

/* Reads an ESRI ASCII grid whose coordinates are taken for the world's own, or an image. */
bool eco_plain_grid_read(eco_raster *raster, eco_plan *plan, const eco_node *file,
                         const eco_record *record);

/* Fills in the layer's grid, values and any classes that its file names. `more` is for
 * eco_map_fetch. */
bool eco_layer_load(eco_layer *layer, eco_plan *plan, const eco_node *file,
                    const eco_record *record, const char *more);

/* Fills in its grid and values from the record's formula, `slope`, `distance_to` or `share`. */
bool eco_layer_derive(eco_layer *layer, eco_plan *plan, const eco_reader *reader);

bool eco_layers_build(eco_plan *plan, const eco_reader *scenario);

#endif
