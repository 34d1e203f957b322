/* Layers, as inline SVG. */
#ifndef ECO_REPORT_LAYER_PICTURE_H
#define ECO_REPORT_LAYER_PICTURE_H

#include "report/relief.h"
#include "space/layers.h"

/* Draws one band over the whole view, as a group that can be used again by its `id`. Where there is
 * no data, it draws nothing. */
void eco_layer_draw(eco_writer *out, const eco_layer *layer, int band, eco_view view,
                    const char *id);

void eco_layer_legend(eco_writer *out, const eco_layer *layer);

/* Under a view. It needs 40 units of room. */
void eco_scale_bar_draw(eco_writer *out, eco_view view);

/* The colour of a class, by its place in the layer's list. The lab has the same. */
const char *eco_class_colour(const eco_layer *layer, int number);

#endif
