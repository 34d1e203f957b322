/* Writes a fit's draws as an entry of a scenario's `uncertainty`. */
#ifndef ECO_STUDY_UNCERTAINTY_TEXT_H
#define ECO_STUDY_UNCERTAINTY_TEXT_H

#include "report/writer.h"

enum { ECO_WRITTEN_DRAWS = 400 };

#define ECO_UNCERTAINTY_HEADING                                                                    \
  "\n# What else the data allow. A study draws from these, so its intervals cover the fit's "      \
  "error.\nuncertainty:\n"

/* Each is the text of a value, as `params` would have it. */
void eco_uncertainty_begin(eco_writer *out, const char *prefix, const char *name,
                           const char *estimate);
void eco_uncertainty_draw(eco_writer *out, int number, int count, const char *draw);

#endif
