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

#endif
