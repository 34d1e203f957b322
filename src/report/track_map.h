/* Tracks over the layers that they lie on. */
#ifndef ECO_REPORT_TRACK_MAP_H
#define ECO_REPORT_TRACK_MAP_H

#include "analysis/movement.h"
#include "report/writer.h"

/* A figure for each of the method's layers. With `simulated` tracks, in the same coordinates, the
 * first has a twin that shows those; and then it is drawn even if there is no layer. */
void eco_track_maps(eco_writer *out, const eco_track_method *method, const eco_tracks *real,
                    const char *title, const eco_tracks *simulated);

#endif
