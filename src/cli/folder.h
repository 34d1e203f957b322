/* Where results go. */
#ifndef ECO_CLI_FOLDER_H
#define ECO_CLI_FOLDER_H

#include "host/files.h"

/* Makes results/NAME, or results/NAME-2 and so on when that is taken, from a scenario's name or
 * path. */
bool cli_fresh_folder(const char *scenario, eco_path *folder, eco_error *error);

#endif
