/* A floor plan drawn in characters. */
#ifndef ECO_SPACE_TEXT_MAP_H
#define ECO_SPACE_TEXT_MAP_H

#include "base/memory.h"
#include "schema/document.h"

/* In characters, from the south-west corner. */
typedef struct {
  int west, east, south, north;
} eco_map_block;

typedef struct {
  int columns, rows;
  ECO_LIST(eco_map_block) blocks, gates;
} eco_text_map;

bool eco_text_map_measure(const eco_node *node, int *columns, int *rows, eco_error *error);

/* Short rows end in free ground. */
bool eco_text_map_read(eco_text_map *map, eco_region *region, const eco_node *node,
                       eco_error *error);

#endif
