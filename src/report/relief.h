/* The terrain under a map. */
#ifndef ECO_REPORT_RELIEF_H
#define ECO_REPORT_RELIEF_H

#include "ecotone/core.h"
#include "report/writer.h"

typedef struct {
  double west, north, width, height; /* in metres */
  double scale;                      /* the drawing's units in a metre */
} eco_view;

/* Draws water, and land in bands that darken with height. Flat, dry ground draws nothing. */
void eco_relief(eco_writer *out, const eco_world *world, eco_view view, bool only_water);

#endif
