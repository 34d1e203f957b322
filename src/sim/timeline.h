/* Runs the timeline. */
#ifndef ECO_SIM_TIMELINE_H
#define ECO_SIM_TIMELINE_H

#include "model/timeline.h"

/* A parameter on its way from one value to another. It is over when `end` is not after `begin`. */
typedef struct {
  double from, to;
  int64_t begin, end;
} eco_ramp;

/* The first tick after the present one at which a cue is due, or ECO_NEVER. */
int64_t eco_timeline_next(const eco_world *world);

/* For a snapshot that does not say which cues have been run: takes it that all whose time has come
 * have. */
void eco_timeline_infer_done(eco_world *world);

bool eco_timeline_is_ramping(const eco_world *world);

/* Moves ramps on, and then runs the cues that are due now, in the file's order. */
bool eco_timeline_run(eco_world *world, eco_error *error);

/* Places agents, and counts them as released. Where the timeline has releases, each is an event. */
bool eco_timeline_release(eco_world *world, const eco_release *release, eco_error *error);

#endif
