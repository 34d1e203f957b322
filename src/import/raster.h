/* Rasters: a grid of heights, from an ESRI ASCII grid or from a binary PGM image. */
#ifndef ECO_IMPORT_RASTER_H
#define ECO_IMPORT_RASTER_H

#include "base/memory.h"
#include "space/grid.h"

typedef struct {
  eco_grid grid; /* its corner is in the file's own coordinates; its sides are metres, or 0 for an
                    image */
  float *values; /* from west to east, and then from south to north; NaN for no data */
  double least, most, mean;
  int missing;
  bool in_degrees;      /* the file's cells were, and have been turned into metres */
  bool guessed_no_data; /* it had -9999, and no line that says what that means */
} eco_raster;

bool eco_raster_read(eco_raster *raster, eco_region *region, const char *name, const char *bytes,
                     size_t size, eco_error *error);

/* A host gives the core a PNG as a 16-bit PGM, in which what is transparent is black; and then the
 * same pixels as they look on white paper, in three bytes each. */
typedef struct {
  int columns, rows;
  const uint8_t *rgb; /* from the north-west */
} eco_photo;

bool eco_photo_find(eco_photo *photo, const char *bytes, size_t size);

#endif
