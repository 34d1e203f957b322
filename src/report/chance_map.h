/* Maps of a chance in each cell of the world, over a layer, with north at the top. */
#ifndef ECO_REPORT_CHANCE_MAP_H
#define ECO_REPORT_CHANCE_MAP_H

#include "report/layer_picture.h"

typedef struct {
  const char *title;
  const double *chances; /* row by row from the north-west */
  int columns, rows;
  double width, height;
  int band; /* of the layer */
} eco_chance_map;

/* What the maps of one page share. */
typedef struct {
  const eco_layer *layer; /* or NULL */
  double most;            /* the greatest chance in any of them */

  /* Start these at zero. The layer is drawn again only where a map differs from the last. */
  int layers_drawn;
  eco_chance_map last;
} eco_chance_maps;

void eco_chance_map_draw(eco_writer *out, eco_chance_maps *maps, const eco_chance_map *map);

#endif
