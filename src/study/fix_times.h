/* Real fixes come when the collar or the camera likes, and a model moves in whole steps. This
 * matches the two without interpolating. */
#ifndef ECO_STUDY_FIX_TIMES_H
#define ECO_STUDY_FIX_TIMES_H

#include "import/tracks.h"

/* The step that stands for the latest fix. Start it at zero, but for `step`. */
typedef struct {
  double step;  /* its length in seconds */
  double time;  /* of the fix */
  double steps; /* a whole number */
} eco_fix_clock;

/* The clock after the next fix. Each gap is rounded to whole steps, so that fixes which drift about
 * the half step do not flicker between two; one step is made up when they have run that far apart.
 */
eco_fix_clock eco_fix_clock_at(eco_fix_clock clock, double time);

/* Where the usual gap between fixes is not near a whole number of steps, this keeps only every so
 * many, such that it is. Of fixes that share a step, it keeps one. It says so in a note. */
bool eco_tracks_thin_to_steps(eco_tracks *set, double step, eco_error *error);

#endif
