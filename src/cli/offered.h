/* A fit with no --fit: the scenario says what may be fitted, and the data give the rest. */
#ifndef ECO_CLI_OFFERED_H
#define ECO_CLI_OFFERED_H

#include "cli/editing.h"
#include "cli/observed.h"

/* Finds the arena, unless it was given, and adds a --set for each parameter that stands for
 * something in the data and has none. */
bool cli_take_from_data(cli_call *call, cli_observed *observed, const eco_model *model,
                        eco_error *error);

/* The design's `latin_hypercube` and `by_ratio`, of the offered parameters that have no --set; or
 * NULL. */
const eco_node *cli_offered_design(cli_editing *editing, const cli_call *call, int fitted_animals);

#endif
