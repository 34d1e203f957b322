/* Coordinate systems. Each handle lasts as long as its job, and has east before north. */
#ifndef ECO_HOST_CRS_H
#define ECO_HOST_CRS_H

#include "host/gdal.h"
#include "space/outline.h"

/* From a code such as EPSG:3035, a PROJ string or well-known text; or NULL after an error. */
void *eco_crs_named(eco_gdal_job *job, const char *text);

/* A copy of a file's own, which may be NULL. */
void *eco_crs_copy(eco_gdal_job *job, void *crs);

/* Its code if it has one, and otherwise its well-known text. */
const char *eco_crs_text(eco_gdal_job *job, void *crs);

/* NULL where nothing need be done, as when either is NULL; and after an error. */
void *eco_crs_transformation(eco_gdal_job *job, void *from, void *to);

/* These leave what they are given alone if `transformation` is NULL. They return false, with no
 * error, for what has no place in the other system. */
bool eco_crs_move(void *transformation, eco_position *at);
bool eco_crs_move_box(void *transformation, eco_envelope *box);

/* Whether it is in metres that are within 2% of true, at this point of it. */
bool eco_crs_is_to_scale(eco_gdal_job *job, void *crs, eco_position at);

/* Lambert's azimuthal equal-area projection about this point of `crs`, as a PROJ string. */
const char *eco_crs_about(eco_gdal_job *job, void *crs, eco_position at);

static inline eco_position eco_envelope_middle(eco_envelope box) {
  return (eco_position){(box.west + box.east) / 2, (box.south + box.north) / 2};
}

#endif
