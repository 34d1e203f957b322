/* Monitors: the summaries that rules and the timeline use, such as a prevalence. A rule is compiled
 * before the species that it sums up may be, so it reads an input, which is filled in between
 * steps. */
#ifndef ECO_MODEL_MONITORS_H
#define ECO_MODEL_MONITORS_H

#include "model/model.h"

/* From the first to the second, any expression may call a summary. */
bool eco_monitors_begin(eco_model *model);
bool eco_monitors_finish(eco_model *model);

void eco_monitors_end_rules(eco_model *model); /* before the measures */

/* Defines those of the scenario's measures that `user` names. */
void eco_monitors_define_measures(eco_model *model, eco_scope *scope, const eco_node *user);

/* Takes them afresh, with the indexes, if there are any. The end of a step does so by itself. */
bool eco_monitors_update(const eco_model *model, eco_state *state, eco_error *error);

#endif
