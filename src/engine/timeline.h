/* The timeline: cues that release agents or send them away, and set or ramp parameters, at set
 * times. */
#ifndef ECO_ENGINE_TIMELINE_H
#define ECO_ENGINE_TIMELINE_H

#include "life/release.h"

typedef struct {
  int parameter;
  eco_expr value;
  eco_site site;
} eco_change;

typedef struct {
  eco_expr at, when, every, until; /* the last two may be ECO_ABSENT */
  eco_release *release;            /* or NULL */
  const eco_species *leaving;      /* or NULL */
  ECO_LIST(eco_change) changes;
  eco_expr over; /* how long the changes take */
} eco_cue;

typedef struct {
  ECO_LIST(eco_cue) cues;
  bool releases;
  int release_event, leave_event;
} eco_timeline;

/* A parameter on its way from one value to another. It is over when `end` is not after `begin`. */
typedef struct {
  double from, to;
  int64_t begin, end;
} eco_ramp;

extern const eco_table eco_cue_table;

bool eco_timeline_build(eco_model *model, const eco_reader *reader);

/* The first tick after the present one at which a cue is due, or ECO_NEVER. */
int64_t eco_timeline_next(const eco_world *world);

bool eco_timeline_is_ramping(const eco_world *world);

/* Moves ramps on, and then runs the cues that are due now, in the file's order. */
bool eco_timeline_run(eco_world *world, eco_error *error);

/* Places agents, and counts them as released. Where the timeline has releases, each is an event. */
bool eco_timeline_release(eco_world *world, const eco_release *release, eco_error *error);

#endif
