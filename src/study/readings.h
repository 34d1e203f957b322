/* What the stored runs gave for each outcome, with what is lacking from them: runs that have no
 * value, times that were never reached, and windows that were cut short. */
#ifndef ECO_STUDY_READINGS_H
#define ECO_STUDY_READINGS_H

#include "analysis/survival.h"
#include "study/store.h"

/* One outcome of one run. */
typedef struct {
  double value;   /* NaN for none. For a time never reached, the time that was watched */
  bool censored;  /* a time that was never reached */
  bool stopped;   /* `stop_when` ended its window, which lasts as long as the run */
  bool cut_short; /* the run ended before the window's own end, so it has no value */
} eco_run_value;

/* Of a run that did not fail. `stopped` is whether `stop_when` ended it. */
eco_run_value eco_run_value_of(const eco_study *study, const eco_result *result, int number,
                               bool stopped);

typedef struct {
  int64_t runs, missing, censored, stopped, cut_short;
} eco_gaps;

void eco_gaps_add(eco_gaps *gaps, eco_run_value value);

/* What a pass over all the runs tells of an outcome. */
typedef struct {
  eco_gaps gaps;
  double largest;
  double horizon;        /* the earliest time at which a run that never got there ended */
  bool restricted;       /* the pseudo-values stand for good, and `horizon` is theirs */
  double *pseudo_values; /* by run; NULL unless runs were censored at different times */
} eco_outcome_survey;

typedef struct {
  const eco_study *study;
  eco_store *store;
  eco_region *region;
  eco_error *error;
  eco_outcome_survey *surveys; /* by outcome */
  eco_extent *parameters;      /* working room */
  eco_wait *waits;             /* likewise */
} eco_readings;

bool eco_readings_open(eco_readings *readings, const eco_study *study, eco_store *store,
                       eco_region *region, eco_error *error);

/* Fills in a value for each outcome. With `restricted`, times are as eco_readings_restrict last
 * left them. */
void eco_readings_get(const eco_readings *readings, int64_t run, bool restricted,
                      eco_run_value *values);

/* Finds, for each outcome, the time up to which all the selected conditions were watched; or
 * infinity, where every run got there or it is no such time. `against` may be NULL. */
void eco_readings_restrict(const eco_readings *readings, const eco_selection *in,
                           const eco_selection *against, double *horizons);

/* The sorted times of one condition, or of them all in a design that samples. They last until the
 * next of these calls. Returns how many there are. */
int64_t eco_readings_waits(const eco_readings *readings, int outcome, int64_t condition,
                           const eco_wait **waits);

/* What the outcome can be, once restricted to the horizon. */
eco_support eco_readings_support(const eco_readings *readings, int outcome, double horizon);

#endif
