/* Maps of a run, as inline SVG with north at the top. */
#ifndef ECO_REPORT_MAP_H
#define ECO_REPORT_MAP_H

#include "report/history.h"
#include "report/writer.h"

/* Each layer. A page with any of the other maps needs this, since they refer to it. */
void eco_map_layers(eco_writer *out, const eco_history *history, const eco_world *world);

/* Whole tracks, of as many agents as can be told apart, and where acts took place. */
void eco_map_tracks(eco_writer *out, const eco_history *history, const eco_world *world);

/* The agents at a few moments, each with a short tail. */
void eco_map_moments(eco_writer *out, const eco_history *history, const eco_world *world);

/* What the parts hold as the run ends, such as scent and mental maps. */
void eco_map_overlays(eco_writer *out, const eco_history *history, const eco_world *world);

#endif
