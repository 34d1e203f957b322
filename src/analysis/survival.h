/* Times until something happens, where some runs end first: Kaplan and Meier's curve, and the mean
 * time up to a horizon. */
#ifndef ECO_ANALYSIS_SURVIVAL_H
#define ECO_ANALYSIS_SURVIVAL_H

#include "analysis/moments.h"

typedef struct {
  double time;
  bool reached; /* or else the run ended at `time`: it is censored */
  int64_t run;
  double pseudo_value; /* see eco_survival_restrict */
} eco_wait;

/* The rest need them in this order. */
void eco_survival_sort(eco_wait *waits, int64_t count);

/* How far the curve is known: to the last time if a run ended there, and otherwise for ever. */
double eco_survival_horizon(const eco_wait *waits, int64_t count);

/* The curve just after one time. Start it at zero. */
typedef struct {
  double time;
  int64_t at_risk, reached, censored;
  eco_estimate waiting; /* the share that has not yet got there */
  int64_t next;
  double greenwood, trials;
} eco_survival_step;

/* Moves on to the next time at which a run got there or ended. Returns false after the last. */
bool eco_survival_next(const eco_wait *waits, int64_t count, eco_survival_step *step);

/* Gives each its pseudo-value: the mean of these is the area under the curve up to `horizon`, and
 * their spread gives Greenwood's variance. So they can be averaged and paired as other outcomes
 * are. Where no run ends before the horizon, each is just the lesser of its time and that. */
void eco_survival_restrict(eco_wait *waits, int64_t count, double horizon);

#endif
