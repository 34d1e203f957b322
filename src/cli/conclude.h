/* The end of `study` and of `merge`. */
#ifndef ECO_CLI_CONCLUDE_H
#define ECO_CLI_CONCLUDE_H

#include "cli/command.h"
#include "study/store.h"

/* Writes the tables and the report, prints what was found, and returns the exit status. */
int cli_conclude(const cli_call *call, const eco_study *study, eco_store *store, const char *folder,
                 eco_error *error);

#endif
