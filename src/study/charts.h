/* The sections of a study's report that are pictures. One that does not suit the design writes
 * nothing. Working memory comes from `region`. */
#ifndef ECO_STUDY_CHARTS_H
#define ECO_STUDY_CHARTS_H

#include "study/findings.h"

void eco_chart_effects(eco_writer *out, const eco_findings *findings, eco_region *region);
void eco_chart_series(eco_writer *out, const eco_findings *findings, eco_region *region);
void eco_chart_survival(eco_writer *out, const eco_findings *findings, eco_region *region);
void eco_chart_heat(eco_writer *out, const eco_findings *findings, eco_region *region);
void eco_chart_sensitivities(eco_writer *out, const eco_findings *findings, eco_region *region);

#endif
