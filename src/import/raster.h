/* Rasters: a grid of heights, from an ESRI ASCII grid or from a binary PGM image. */
#ifndef ECO_IMPORT_RASTER_H
#define ECO_IMPORT_RASTER_H

#include "import/data.h"
#include "space/grid.h"

typedef struct {
  eco_grid grid;       /* in the file's own coordinates; an image's sides are 0 */
  const float *values; /* from west to east, and then from south to north; NaN for no data */
  double least, most, mean;
  int missing;
  double undeclared; /* a value that was taken for no data, though no line says so; or 0 */
} eco_raster;

bool eco_raster_read(eco_raster *raster, eco_data *data, eco_error *error);

/* It fits on the globe, with small cells and a corner away from 0, 0. */
bool eco_grid_may_be_in_degrees(const eco_grid *grid);

/* Makes its sides metres, in its data too. */
void eco_raster_scale(eco_raster *raster, eco_data *data, double east, double north);

/* A host gives the core a PNG as a 16-bit PGM, in which what is transparent is black; and then the
 * same pixels as they look on white paper, in three bytes each. */
typedef struct {
  int columns, rows;
  const uint8_t *rgb; /* from the north-west */
} eco_photo;

bool eco_photo_find(eco_photo *photo, const char *bytes, size_t size);

#endif
