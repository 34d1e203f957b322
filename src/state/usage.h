/* Usage: how often each rule of a brain was considered, and how often it fired. The counts only
 * watch, so they are neither hashed nor saved. */
#ifndef ECO_STATE_USAGE_H
#define ECO_STATE_USAGE_H

#include "state/state.h"

/* Returns the rule's number. */
int eco_plan_add_usage(eco_plan *plan, const eco_species *species, const char *rule, eco_site site);

/* A rule is not expected to fire while a parameter makes `condition` false. `rule` may be -1. */
void eco_usage_needs(eco_plan *plan, int rule, eco_expr condition);

/* Gives `value` unchanged. Wherever a thought computes that, the rule is counted too. The rule
 * needs `considered`. */
eco_expr eco_counting_usage(eco_plan *plan, int rule, eco_expr considered, eco_expr fired,
                            eco_expr value);

/* On one thread. `rule` may be -1, for none. */
static inline void eco_note_usage(eco_state *state, int rule, int considered, int fired) {
  if (rule >= 0)
    state->workers[0].usage[rule].considered += considered,
        state->workers[0].usage[rule].fired += fired;
}

#endif
