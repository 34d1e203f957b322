/* The maps that --layer names, and real tracks on them. */
#ifndef ECO_CLI_LANDSCAPE_H
#define ECO_CLI_LANDSCAPE_H

#include "cli/observed.h"
#include "model/model.h"

/* A world round some tracks, with nothing in it but the layers. Free the model afterwards. */
typedef struct {
  eco_model *model;
  const char *crs;
  eco_envelope extent;
} cli_landscape;

/* Does nothing without --layer, unless it is `needed`. Otherwise it also calls cli_put_on_map. */
bool cli_landscape_open(cli_landscape *land, cli_call *call, cli_observed *observed, bool needed,
                        eco_error *error);

/* Projects the tracks onto a model's map, and has their use of its layers measured. */
bool cli_put_on_map(const cli_call *call, cli_observed *observed, const eco_model *model,
                    eco_error *error);

/* The scenario's key `layers`, for a file in `folder`; or for one here, if that is NULL. */
const char *cli_layers_text(cli_call *call, const char *folder, eco_error *error);

/* The keys `crs` and `extent`, as lines of a scenario's `world`. */
const char *cli_frame_text(const cli_landscape *land, eco_region *region, eco_error *error);

#endif
