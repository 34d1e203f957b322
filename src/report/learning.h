/* The report's section on what agents have learnt and remember. */
#ifndef ECO_REPORT_LEARNING_H
#define ECO_REPORT_LEARNING_H

#include "report/history.h"
#include "report/page.h"

/* Finds the learnt values that the history is to follow. */
void eco_lessons_find(eco_lessons *lessons, const eco_model *model);

/* Gives two numbers for each: the species' mean, and one agent's own. */
void eco_lessons_take(eco_lessons *lessons, const eco_world *world, double *values);

/* Writes nothing for a model in which nobody learns. */
void eco_learning_section(eco_writer *out, const eco_history *history, const eco_world *world);

#endif
