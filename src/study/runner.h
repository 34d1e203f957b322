/* Works through a study's runs on several threads, each with a world of its own. */
#ifndef ECO_STUDY_RUNNER_H
#define ECO_STUDY_RUNNER_H

#include "study/trial.h"

/* Where results go: the store, or a shard's file. One thread at a time calls these. */
typedef struct {
  void *context;
  int64_t held; /* how many it had to begin with */
  bool (*has)(void *context, int64_t run);
  bool (*put)(void *context, const eco_result *result, eco_error *error);
  bool (*commit)(void *context, eco_error *error); /* makes all so far outlast a crash */
} eco_keeper;

/* Shard `index` of `count`, from 0. The whole study is shard 0 of 1. */
typedef struct {
  int64_t index, count;
} eco_shard;

/* A shard has every count-th run; or, where conditions share a burn-in, every count-th seed. */
int64_t eco_shard_size(const eco_study *study, eco_shard shard);
int64_t eco_shard_run(const eco_study *study, eco_shard shard, int64_t place);

/* Runs that are not the design's own. */
typedef struct {
  int64_t count;
  bool (*run)(const void *context, eco_bench *bench, int64_t run,
              eco_result *result); /* as eco_trial_run */
  const void *context;
} eco_extra_runs;

typedef struct {
  const eco_study *study;
  const eco_extra_runs *extra; /* to do instead of the study's; or NULL */
  eco_shard shard;
  eco_keeper keeper;
  int jobs; /* 0 for one a processor */
  const char *simd;
  bool keeps_nothing; /* the keeper is only in memory, so runs cannot be carried on */

  /* Called now and then on the caller's thread. Returning false abandons the runs under way. */
  bool (*watch)(void *context, int64_t done, int64_t to_do);
  void *watch_context;

  int64_t done, failed; /* by this call */
  bool interrupted;
} eco_runner;

bool eco_runner_go(eco_runner *runner, eco_error *error);

#endif
