/* From real tracks, or a table of counts, to a study's key `tracks`. */
#ifndef ECO_CLI_PROTOCOL_H
#define ECO_CLI_PROTOCOL_H

#include "cli/editing.h"
#include "cli/observed.h"

/* Each gives NULL after an error. One part in `hold_out` of the data, unless that is 0, is kept
 * back for checking. */
const eco_node *cli_protocol_of_tracks(cli_editing *e, const cli_call *call, cli_observed *observed,
                                       int hold_out);

/* The sightings are taken to be spread evenly over `duration`, and among `animals`. */
const eco_node *cli_protocol_of_counts(cli_editing *e, cli_observed *observed, const char *path,
                                       double duration, int animals);

#endif
