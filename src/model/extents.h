/* What a model's values could come to in any run, from their definitions. A study takes each
 * outcome's kind and bounds from this, and never from the values that turned up. */
#ifndef ECO_MODEL_EXTENTS_H
#define ECO_MODEL_EXTENTS_H

#include "analysis/intervals.h"
#include "expr/extent.h"
#include "model/model.h"

/* In all of these, `parameters` has what each parameter may be set to. */

/* Of a value that the whole world shares, such as a measure. */
eco_extent eco_model_extent(const eco_model *model, const eco_extent *parameters, eco_expr value);

typedef struct {
  int kind, species, other_species; /* either species may be -1, for any */
  const char *detail;               /* or NULL */
} eco_event_filter;

/* Of the number of such events. */
eco_extent eco_model_event_extent(const eco_model *model, const eco_extent *parameters,
                                  eco_event_filter filter);

/* Whether any of the species can be born, sown or left as remains; and unless `column` is -1,
 * start that column as the species does, rather than from their parents. */
bool eco_model_bears(const eco_model *model, int species, int column);

/* The same knowledge, as intervals need it. `value` is the expression that has this extent. */
eco_support eco_model_support(const eco_model *model, eco_extent extent, eco_expr value);

#endif
