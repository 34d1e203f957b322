/* Checking the step: a study is repeated at half and a quarter of it, on the same seeds. */
#ifndef ECO_STUDY_STEP_CHECK_H
#define ECO_STUDY_STEP_CHECK_H

#include "report/writer.h"
#include "study/runner.h"

enum { ECO_STEPS_CHECKED = 3 }; /* the whole, a half and a quarter */

/* One study's outcomes, run by run. */
typedef struct {
  const eco_study *study;
  double *values;
  char first_failure[512];
} eco_step_runs;

/* What one outcome does in one condition, or in all the samples of a design that has those. */
typedef struct {
  int64_t condition; /* or -1 */
  int outcome;
  eco_estimate means[ECO_STEPS_CHECKED],
      changes[ECO_STEPS_CHECKED]; /* the latter from the whole step */
  bool moves;
} eco_step_finding;

typedef struct {
  eco_step_runs runs[ECO_STEPS_CHECKED];
  ECO_LIST(eco_step_finding) findings;
} eco_step_check;

/* The same study with its step and its species' and fields' periods divided; or NULL. It must not
 * outlive the original. */
eco_study *eco_study_finer(const eco_study *study, int division, eco_error *error);

/* Makes a keeper that fills `runs`. */
bool eco_step_runs_keep(eco_step_runs *runs, const eco_study *study, eco_region *region,
                        eco_keeper *keeper, eco_error *error);

bool eco_step_check_find(eco_step_check *check, eco_region *region, eco_error *error);

#define ECO_STEP_CHECK_HEADING "condition,outcome,step_share,mean,change,low,high,pairs,moves\n"
void eco_step_check_write(eco_writer *out, const eco_step_check *check);

#endif
