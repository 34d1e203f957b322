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
  bool building_up;  /* its founders were too few, and it has not yet been clear of that */
  double starting_diversity;
} eco_viability_watch;

/* `horizon` is the time at which the run is expected to end. */
eco_viability_watch eco_viability_begin(const eco_study *study, eco_world *world, double horizon,
                                        eco_result *result);

/* Call it before the first step, and after each. */
void eco_viability_look(eco_viability_watch *watch, eco_error *error);

/* Whether more steps could tell more: the species has not yet come and gone. */
bool eco_viability_is_open(const eco_viability_watch *watch);

void eco_viability_end(eco_viability_watch *watch, eco_error *error);

#endif
