/* Floor plans as people draw them: in pixels, or in characters. */
#ifndef ECO_IMPORT_FLOOR_DRAWING_H
#define ECO_IMPORT_FLOOR_DRAWING_H

#include "space/building.h"

typedef struct {
  int columns, rows;
  uint8_t *fabric; /* from the north-west */
} eco_floor_drawing;

bool eco_floor_drawing_of_image(eco_floor_drawing *drawing, eco_plan *plan, const eco_node *file);
bool eco_floor_drawing_of_text(eco_floor_drawing *drawing, eco_graph *g, const eco_node *map);

/* Sets `stray` for each pixel of wall that is in no long level or upright line, and no solid block.
 * `pixel` is in metres. */
void eco_floor_drawing_find_strays(const eco_floor_drawing *drawing, double pixel, uint8_t *stray);

#endif
