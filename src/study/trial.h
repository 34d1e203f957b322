/* One run of a study. */
#ifndef ECO_STUDY_TRIAL_H
#define ECO_STUDY_TRIAL_H

#include <stdatomic.h>

#include "host/files.h"
#include "study/viability.h"

typedef struct {
  int64_t run, steps;
  int64_t first_step; /* where it branched from its burn-in; or 0 */
  uint64_t hash;
  double time;
  int32_t failed, series_size;
  char error[512];
  double outcomes[ECO_MAX_OUTCOMES];                      /* NaN for none */
  float series[(1 + ECO_MAX_SERIES) * ECO_SERIES_POINTS]; /* the times, and then each series */
  eco_viability_record viability; /* only where the study has one, and the run did not fail */
} eco_result;

/* What one thread keeps from run to run: the latest burn-in, when the study branches. */
typedef struct {
  const eco_study *study;
  const char *simd;
  const atomic_bool *abandon;
  eco_bytes snapshot;
  int64_t snapshot_replicate;
} eco_bench;

/* A run that fails is a result too. This returns false only when the run was abandoned. */
bool eco_trial_run(eco_bench *bench, int64_t run, eco_result *result);

/* A summary of nobody leaves a condition false. One that compares what is not a number fails the
 * run, under this name. */
bool eco_trial_holds(eco_world *world, const eco_query *condition, const char *name, eco_site site,
                     eco_error *error);

/* A run that found no memory may find some the next time. */
static inline bool eco_is_worth_keeping(const eco_study *study, const eco_result *result) {
  return result->run < eco_study_runs(study) && !eco_same(result->error, "out of memory");
}

#endif
