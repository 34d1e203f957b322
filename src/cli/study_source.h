/* The study that a command line asks for: a file, a shipped one, a folder's, or one made up from a
 * scenario; with the options laid over it. */
#ifndef ECO_CLI_STUDY_SOURCE_H
#define ECO_CLI_STUDY_SOURCE_H

#include "cli/command.h"
#include "host/files.h"
#include "study/study.h"

/* Whether `name` is a study file or a shipped study, rather than a scenario. */
bool cli_names_a_study(const char *name);

/* Also gives the folder that its results go to when --out is absent. Returns NULL on error. */
eco_study *cli_study_from(cli_call *call, eco_path *folder, eco_error *error);

#endif
