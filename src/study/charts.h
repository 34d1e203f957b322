/* The sections of a study's report that are pictures. One that does not suit the design writes
 * nothing. Working memory comes from `region`. */
#ifndef ECO_STUDY_CHARTS_H
#define ECO_STUDY_CHARTS_H

#include "study/findings.h"

void eco_chart_viability(eco_writer *out, const eco_findings *findings, eco_region *region);
void eco_chart_effects(eco_writer *out, const eco_findings *findings, eco_region *region);
void eco_chart_series(eco_writer *out, const eco_findings *findings, eco_region *region);
void eco_chart_survival(eco_writer *out, const eco_findings *findings, eco_region *region);
void eco_chart_heat(eco_writer *out, const eco_findings *findings, eco_region *region);
void eco_chart_sensitivities(eco_writer *out, const eco_findings *findings, eco_region *region);

/* One figure, of the share of runs that have reached a time. It takes up to ECO_DRAWN_CONDITIONS.
 */
void eco_chart_reached(eco_writer *out, const eco_findings *findings, int outcome,
                       const char *title, const char *note, eco_region *region);

#endif
