/* Brains. Every kind has one contract: senses and drives go in, and an activity comes out. No later
 * stage asks which kind is in use. */
#ifndef ECO_MIND_BRAIN_H
#define ECO_MIND_BRAIN_H

#include "world/plan.h"

/* Steering rules, under the key `steer` of a record, that are in force where `active` holds. */
typedef struct {
  eco_reader reader;
  eco_expr active;
} eco_course_of_action;

/* How to tell the chance of each state coming next, from one agent's values of `args`. */
typedef struct {
  void (*tell)(const void *data, const double *shared, const eco_span *args, double *odds);
  const void *data;
  const eco_expr *args;
  int arg_count;
} eco_forecast;

typedef struct {
  eco_expr speed; /* the most that the activity wants; or ECO_ABSENT */
  ECO_LIST(eco_course_of_action) courses;
  eco_expr renewed; /* whether the activity has ended, and is begun again */
  eco_expr event; /* once the step is done: the kind of event to log for it, or -1; or ECO_ABSENT */

  /* For those who watch. */
  eco_names poses; /* by state; NULL where it has none of its own */
  ECO_LIST(eco_transition_info) transitions;
  eco_forecast forecast;
} eco_decision;

typedef struct {
  eco_table table;
  /* Names the species' states. Other species may refer to them before this one is built. */
  bool (*declare)(eco_plan *plan, eco_species *species, const eco_reader *reader);
  /* Sets `start` and `next` of the state's columns. */
  bool (*build)(eco_plan *plan, eco_species *species, const eco_reader *reader, eco_scope *felt,
                eco_decision *decision);
} eco_brain_part;

extern const eco_table eco_brain_table;
extern const eco_brain_part eco_graph_part;
extern const eco_builtin eco_brain_names[];

/* `reader` is on the species' record. Both succeed for a species with no brain. `felt` is the scope
 * that the brain reads, and it gains the new state. */
bool eco_brain_declare(eco_plan *plan, eco_species *species, const eco_reader *reader);
bool eco_brain_build(eco_plan *plan, eco_species *species, const eco_reader *reader,
                     eco_scope *felt, eco_decision *decision);

/* Makes `state.NAME` and `state_time` mean these values. */
void eco_brain_define(eco_plan *plan, const eco_species *species, eco_scope *scope, eco_expr state,
                      eco_expr thoughts);

#endif
