/* The values that a study draws for the scenario's uncertain parameters. */
#ifndef ECO_STUDY_DRAWS_H
#define ECO_STUDY_DRAWS_H

#include "study/study.h"

/* Fills in `study->drawn`, once the design and the settings are read. */
bool eco_draws_list(eco_study *study, eco_error *error);

/* What one of `drawn` is in a run. It is NaN where the run's condition names a value of its own. */
double eco_drawn_value(const eco_study *study, int64_t run, int drawn);

/* Fills in what a run begins with, before its condition's values. Returns how many. */
int eco_starting_settings(const eco_study *study, int64_t run, eco_setting *settings);

/* What the intervals cover, as a sentence or two. */
const char *eco_coverage_text(const eco_study *study, eco_region *region, eco_error *error);

#endif
