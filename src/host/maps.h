/* Answers the core's requests for maps; see import/map.h. */
#ifndef ECO_HOST_MAPS_H
#define ECO_HOST_MAPS_H

#include "host/crs.h"
#include "import/map.h"

bool eco_map_answer(const char *path, const char *request, eco_sink *sink, void *context,
                    eco_error *error);

/* ---- What maps.c, map_cells.c and map_features.c share ---- */

typedef struct {
  eco_gdal_job job;
  const char *path, *request;
  eco_sink *sink;
  void *context;

  void *dataset, *layer; /* the latter is NULL for a raster */
  void *crs, *world_crs; /* either may be NULL */
  eco_envelope world;
} eco_map_reading;

/* The value of the key's `nth` line in the request; or NULL. */
const char *eco_map_asked(eco_map_reading *r, const char *key, int nth);

/* Fills in `world`, and says whether the request gave it. */
bool eco_map_read_extent(eco_map_reading *r);

/* Where a file names no coordinate system, asks for one if `box` could be in degrees. */
bool eco_map_check_not_degrees(const eco_map_reading *r, eco_envelope box);

/* Refuses a map that lies in `box`, in its own system, for missing the world. Returns false. */
bool eco_map_refuse_apart(eco_map_reading *r, eco_envelope box);

/* After GDAL has failed to read it. Returns false. */
bool eco_map_refuse_damaged(const eco_map_reading *r);

/* Cells of this side from the world's corner, or of the side that is asked for. */
bool eco_map_cover_world(eco_map_reading *r, double side, eco_map_header *header);

bool eco_map_give(const eco_map_reading *r, const void *bytes, size_t size);

/* Gives the header, then every band of a raster that lies just on its cells, and then the text.
 * `source` is what that raster is made from. */
bool eco_map_give_cells(eco_map_reading *r, eco_map_header header, void *raster, void *source,
                        const char *text);

/* The boxes are in the file's own system. */
bool eco_raster_box(eco_map_reading *r, eco_envelope *box);
bool eco_raster_give_cells(eco_map_reading *r);
bool eco_features_box(eco_map_reading *r, eco_envelope *box);
bool eco_features_give_cells(eco_map_reading *r);
bool eco_features_give_shapes(eco_map_reading *r);

#endif
