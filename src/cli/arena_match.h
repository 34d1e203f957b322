/* Whether real animals were kept where the scenario's are. */
#ifndef ECO_CLI_ARENA_MATCH_H
#define ECO_CLI_ARENA_MATCH_H

#include "cli/observed.h"

/* Sets `mismatch` if not. `sized` is false where the world's size is itself being fitted. */
void cli_match_arena(const cli_observed *observed, const eco_model *model, const eco_world *world,
                     bool sized, eco_error *mismatch);

#endif
