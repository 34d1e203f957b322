/* Putting real tracks on a map. */
#ifndef ECO_HOST_TRACK_MAPS_H
#define ECO_HOST_TRACK_MAPS_H

#include "import/tracks.h"

/* Says that the files' coordinates are in this system. Unless it is in true metres, they become
 * longitudes and latitudes. Call it before eco_tracks_settle. */
bool eco_tracks_take_crs(eco_tracks *set, const char *crs, eco_error *error);

/* Projects settled tracks that are geographic or have a `crs` onto another, in metres. */
bool eco_tracks_project_onto(eco_tracks *set, const char *crs, eco_error *error);

/* A system in which such tracks are true to scale: `wanted` if it will do, which may be empty; or
 * else their own, or one about their middle. Gives NULL after an error. */
const char *eco_tracks_fit_crs(const eco_tracks *set, const char *wanted, eco_error *error);

#endif
