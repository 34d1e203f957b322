/* Tracking files on disk, and their measures as JSON. */
#ifndef ECO_HOST_TRACK_FILES_H
#define ECO_HOST_TRACK_FILES_H

#include "analysis/movement.h"
#include "import/track_reader.h"
#include "report/writer.h"

/* Reads them all into one set, a piece at a time. The set must have its region to itself. It still
 * needs eco_tracks_settle. */
eco_track_outcome eco_track_files_read(eco_tracks *set, const char *const *paths, int count,
                                       const eco_track_options *options, eco_error *error);

void eco_track_json(eco_writer *out, const eco_track_findings *findings);

#endif
