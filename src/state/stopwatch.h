/* Where a step's time goes. The core has no clock, so its host lends one. */
#ifndef ECO_STATE_STOPWATCH_H
#define ECO_STATE_STOPWATCH_H

#include "ecotone/core.h"

typedef enum {
  ECO_THINKING,
  ECO_SORTING,
  ECO_ACTING,
  ECO_LIVING,
  ECO_TIMELINE,
  ECO_STAGES
} eco_timed_stage;

typedef struct {
  double (*now)(void); /* NULL while nothing is timed */
  double last;
  int slots;       /* one for each species and field, and one for what they share */
  double *seconds; /* by stage, and then by pool */
} eco_stopwatch;

static inline void eco_lap_at(eco_stopwatch *watch, int slot) {
  if (!watch->now) return;
  double now = watch->now();
  if (slot >= 0) watch->seconds[slot] += now - watch->last;
  watch->last = now;
}

/* Each gives its stage the time since the lap before. `species` may be -1. */
static inline void eco_lap(eco_stopwatch *watch, eco_timed_stage stage, int species) {
  eco_lap_at(watch, (int)stage * watch->slots + species + 1);
}
static inline void eco_lap_pool(eco_stopwatch *watch, int pool) {
  eco_lap_at(watch, ECO_STAGES * watch->slots + pool);
}

#endif
