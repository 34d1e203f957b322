/* A run's results for a GIS: tracks and events as a GeoPackage, and layers, fields and
 * occupancies as GeoTIFFs. The world must lie on a map. */
#ifndef ECO_OUTPUT_GIS_H
#define ECO_OUTPUT_GIS_H

#include "output/folder.h"

#define ECO_GEOPACKAGE "run.gpkg"

/* Fails unless they can be written, and reserves their names. */
bool eco_gis_reserve(eco_folder *folder, const eco_model *model, const eco_world *world,
                     eco_error *error);

/* Drafts them, from the folder's tables and the world as it is now. */
bool eco_gis_write(eco_folder *folder, const eco_model *model, const eco_world *world, bool tracks,
                   eco_error *error);

#endif
