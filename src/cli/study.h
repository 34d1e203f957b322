/* Carrying out a study: here, as a shard, or on Slurm. */
#ifndef ECO_CLI_STUDY_H
#define ECO_CLI_STUDY_H

#include "cli/command.h"
#include "study/study.h"

#define CLI_RUNNER_OPTIONS                                                                         \
  {"out", "DIR",                                                                                   \
   .doc = "Keep results here (default: under results/); the same command carries on"},             \
      {"jobs", "N", .doc = "Do this many runs at once (default: one a processor)"},                \
      {"seed", "N", .doc = "The first seed (default 1)"}, CLI_SET_OPTION,                          \
      {"force", .doc = "Begin again, and replace the results in DIR once the new ones are whole"}, \
      {"slurm", .doc = "Submit it as a job array; whatever follows `--` goes to sbatch"},          \
      {"tasks", "N", .doc = "With --slurm, split it into this many tasks (default 100)"}, {        \
    "tasks-at-once", "N", .doc = "With --slurm, let only this many of them run at a time"          \
  }

/* `folder` is where results go with no --out. Operands from `for_sbatch` on are sbatch's. Returns
 * the exit status. */
int cli_carry_out(cli_call *call, eco_study *study, const char *folder, int for_sbatch,
                  eco_error *error);

#endif
