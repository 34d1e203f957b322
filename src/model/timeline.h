/* The timeline: cues that release, manage or send away agents, and set or ramp parameters, at set
 * times. */
#ifndef ECO_MODEL_TIMELINE_H
#define ECO_MODEL_TIMELINE_H

#include "parts/environment/calendar.h"
#include "parts/life/handling.h"

typedef struct {
  int parameter;
  eco_expr value;
  eco_site site;
} eco_change;

typedef struct {
  eco_interval at, every, until; /* the last two may be absent */
  eco_expr delay, when;          /* it is due `delay` after each of those times */
  eco_site site;
  bool rearms;                  /* a button sets its `at`, so a one-off may happen again */
  eco_release *release;         /* or NULL */
  const eco_species *leaving;   /* or NULL */
  const eco_handling *handling; /* or NULL */
  ECO_LIST(eco_change) changes;
  eco_expr over; /* how long the changes take */
} eco_cue;

typedef struct {
  ECO_LIST(eco_cue) cues;
  bool releases;
  int release_event, leave_event;
} eco_timeline;

extern const eco_table eco_cue_table, eco_harvest_part, eco_remove_part, eco_treat_part,
    eco_translocate_part;

/* `reader` is on an entry of one of those four kinds. Returns NULL after an error. */
const eco_handling *eco_management_read(eco_model *model, const eco_reader *reader);

bool eco_timeline_build(eco_model *model, const eco_reader *reader);

#endif
