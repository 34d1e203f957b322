/* Submits a study to Slurm: an array with a task for each shard, and a job after it that merges. */
#ifndef ECO_STUDY_SLURM_H
#define ECO_STUDY_SLURM_H

#include "study/runner.h"

enum { ECO_MAX_TASKS = 1000 }; /* Slurm refuses larger arrays unless it is set up for them */

typedef struct {
  const eco_study *study;
  const char *folder, *program;
  int64_t tasks;              /* 0 for as before, or a default */
  const char *const *options; /* for sbatch */
  int option_count;

  eco_arena *arena;

  int submitted;
  const char *array; /* sbatch's option that lists them */
  eco_digits array_job, merge_job;
} eco_submission;

/* Fails while the folder's last array is still queued or running. */
bool eco_slurm_check_idle(const char *folder, eco_error *error);

/* Chooses the tasks that have runs which `keeper` lacks. */
bool eco_slurm_choose_tasks(eco_submission *submission, eco_keeper keeper, eco_error *error);
bool eco_slurm_submit(eco_submission *submission, eco_error *error);

#endif
