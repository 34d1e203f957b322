/* Counts the usage of rules. */
#include "state/usage.h"

int eco_plan_add_usage(eco_plan *plan, const eco_species *species, const char *rule,
                       eco_site site) {
  (void)ECO_APPEND(
      plan->graph.region, plan->usages, plan->graph.error,
      (eco_counted_rule){{species->index, rule, site.file, .line = site.line}, ECO_TRUE});
  return plan->usages.count - 1;
}

/* A formula of the parameters that is 0 only where they make `value` 0. `budget` stops the walk
 * where a formula uses its own parts very often. */
static eco_expr is_possible(eco_graph *g, eco_expr value, int *budget) {
  eco_term term = *eco_term_of(g, value);
  if (term.level <= ECO_PARAMETRIC) return ex_not(g, ex_not(g, value));
  if (--*budget < 0) return ECO_TRUE;
  switch (term.op) {
  case ECO_OP_DIVIDE: return is_possible(g, term.args[0], budget);
  case ECO_OP_GUARD: { /* where a formula does not apply, its guard is shown a 1 instead */
    eco_term shown = *eco_term_of(g, term.args[0]);
    bool gated = shown.op == ECO_OP_IF && shown.args[2] == ECO_TRUE;
    return is_possible(g, gated ? shown.args[1] : term.args[0], budget);
  }
  case ECO_OP_LESS: /* `happens` or `chance` */
    return term.timed || eco_term_of(g, term.args[0])->op == ECO_OP_RANDOM
               ? is_possible(g, term.args[1], budget)
               : ECO_TRUE;
  case ECO_OP_AND:
  case ECO_OP_MULTIPLY: {
    eco_expr first = is_possible(g, term.args[0], budget);
    return ex_and(g, first, is_possible(g, term.args[1], budget));
  }
  case ECO_OP_OR:
  case ECO_OP_ADD:
  case ECO_OP_MAX: {
    eco_expr first = is_possible(g, term.args[0], budget);
    return ex_or(g, first, is_possible(g, term.args[1], budget));
  }
  case ECO_OP_IF: {
    eco_expr condition = is_possible(g, term.args[0], budget),
             yes = ex_and(g, condition, is_possible(g, term.args[1], budget));
    return ex_or(g, yes, is_possible(g, term.args[2], budget));
  }
  default: return ECO_TRUE;
  }
}

void eco_usage_needs(eco_plan *plan, int rule, eco_expr condition) {
  eco_graph *g = &plan->graph;
  if (rule < 0 || condition == ECO_ABSENT) return;
  eco_expr *allowed = &plan->usages.items[rule].allowed;
  *allowed = ex_and(g, *allowed, is_possible(g, condition, &(int){400}));
}

static int count_true(eco_span span, int count) {
  int found = 0;
  if (!span.mask) return *span.at != 0 ? count : 0;
  for (int i = 0; i < count; i++) found += span.at[i] != 0;
  return found;
}

static bool tally(const void *data, eco_frame *frame, const eco_span *args, float *const *outputs) {
  eco_use *use = &frame->usage[*(const int *)data];
  use->considered += count_true(args[0], frame->count),
      use->fired += count_true(args[1], frame->count);
  eco_span_copy(outputs[0], args[2], frame->count);
  return true;
}

eco_expr eco_counting_usage(eco_plan *plan, int rule, eco_expr considered, eco_expr fired,
                            eco_expr value) {
  eco_graph *g = &plan->graph;
  int *number = ECO_NEW(g->region, int, 1, g->error);
  if (number) *number = rule;
  eco_usage_needs(plan, rule, considered);
  return eco_reading(g,
                     eco_add_probe(g, &(eco_probe){tally,
                                                   number,
                                                   {considered, fired, value},
                                                   .arg_count = 3,
                                                   .finite = true,
                                                   .keeps_tally = true}),
                     0);
}
