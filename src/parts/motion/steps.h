/* The motion `steps`: movement at the scale of a collar's fixes. */
#ifndef ECO_PARTS_MOTION_STEPS_H
#define ECO_PARTS_MOTION_STEPS_H

#include "parts/motion/motion.h"

extern const eco_table eco_steps_table;
extern const eco_builtin eco_step_names[];
extern const eco_motion_part eco_steps_motion;

/* A step that might be taken. */
typedef struct {
  eco_expr length, turn;
  eco_vector way, end;
} eco_candidate;

/* Gives `scope` the step's names, and makes every name of a place that of its end. Returns whether
 * the end is off the map or beyond the world's walls. */
eco_expr eco_candidate_define(eco_plan *plan, eco_scope *scope, eco_candidate step);

#endif
