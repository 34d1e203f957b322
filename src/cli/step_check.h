/* ecotone study --check-step */
#ifndef ECO_CLI_STEP_CHECK_H
#define ECO_CLI_STEP_CHECK_H

#include "cli/command.h"
#include "study/study.h"

/* Returns the exit status, unless it sets `error`. */
int cli_check_step(cli_call *call, const eco_study *study, eco_error *error);

#endif
