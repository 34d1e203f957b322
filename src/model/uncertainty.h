/* A scenario's `uncertainty`: draws of the parameters that were estimated. */
#ifndef ECO_MODEL_UNCERTAINTY_H
#define ECO_MODEL_UNCERTAINTY_H

#include "model/model.h"

extern const eco_table eco_uncertainty_table;

/* Fills in each parameter's `draws`. */
bool eco_uncertainty_build(eco_model *model, const eco_reader *scenario);

#endif
