/* The end of `study` and of `merge`. */
#ifndef ECO_CLI_CONCLUDE_H
#define ECO_CLI_CONCLUDE_H

#include "cli/command.h"
#include "study/folder.h"

/* Writes the tables and the report, prints what was found, and returns the exit status. */
int cli_conclude(cli_call *call, eco_study_folder *folder, eco_error *error);

#endif
