/* Watches one run's species for a study's `viability`. */
#ifndef ECO_STUDY_VIABILITY_WATCH_H
#define ECO_STUDY_VIABILITY_WATCH_H

#include "study/trial.h"

typedef struct {
  const eco_study *study;
  eco_world *world;
  eco_result *result;
  eco_census before; /* as of the last look */
  int counts;        /* recorded so far */
  bool started;      /* the starting diversity has been taken */
  double starting_diversity;
} eco_viability_watch;

/* `horizon` is the time at which the run is expected to end. */
eco_viability_watch eco_viability_begin(const eco_study *study, eco_world *world, double horizon,
                                        eco_result *result);

/* Call it before the first step, and after each. */
void eco_viability_look(eco_viability_watch *watch, eco_error *error);

/* `stopped` is whether `stop_when` ended the run. */
void eco_viability_end(eco_viability_watch *watch, bool stopped, eco_error *error);

#endif
