/* Doing a study's runs in the foreground: progress, Ctrl-C, and carrying on. */
#ifndef ECO_CLI_RUNS_H
#define ECO_CLI_RUNS_H

#include "cli/command.h"
#include "study/runner.h"

/* Sets up a runner for a whole study, from --jobs and ECOTONE_SIMD. */
bool cli_runner_options(const cli_call *call, eco_runner *runner, eco_error *error);

/* Does those of `size` runs that the runner's keeper lacks. Returns whether it got to the end. */
bool cli_do_runs(eco_runner *runner, int64_t size, eco_error *error);

#endif
