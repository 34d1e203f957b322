/* Summaries of the vegetation. Unlike the rest, they take in several species at once. */
#ifndef ECO_MEASURE_VEGETATION_H
#define ECO_MEASURE_VEGETATION_H

#include "expr/parse.h"
#include "measure/group.h"
#include "world/shapes.h"
#include "world/state.h"

/* What such a summary is taken over. */
typedef struct {
  bool species[ECO_MAX_SPECIES];
  eco_area area;
  bool everywhere;
} eco_plot;

typedef struct {
  const eco_plot *plot;
  const eco_state *state;
  eco_buffer *room;
  eco_surveyor *surveyor;
  eco_error *error;
} eco_plot_survey;

/* Reads the names of any plants and at most one zone. Returns NULL after an error. */
const eco_plot *eco_plot_read(eco_plan *plan, eco_parser *parser);

double eco_cover(const eco_plot_survey *survey);
double eco_crown_area(const eco_plot_survey *survey);
double eco_diversity(const eco_plot_survey *survey);
double eco_clark_evans(const eco_plot_survey *survey);

#endif
