/* Whether real animals were kept where the scenario's are. */
#ifndef ECO_CLI_ARENA_MATCH_H
#define ECO_CLI_ARENA_MATCH_H

#include "cli/observed.h"

typedef struct {
  double least[2], most[2]; /* east, then north */
} cli_box;

cli_box cli_box_round(const eco_track *tracks, int count);

/* Sets `mismatch` if not. A side of the world that is itself being fitted is not compared. */
void cli_match_arena(const cli_call *call, const cli_observed *observed, const eco_world *world,
                     eco_error *mismatch);

#endif
