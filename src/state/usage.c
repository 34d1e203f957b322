/* Counts the usage of rules. */
#include "state/usage.h"

int eco_plan_add_usage(eco_plan *plan, const eco_species *species, const char *rule,
                       eco_site site) {
  (void)ECO_APPEND(
      plan->graph.region, plan->usages, plan->graph.error,
      (eco_counted_rule){{species->index, rule, site.file, .line = site.line}, ECO_TRUE});
  return plan->usages.count - 1;
}

void eco_usage_needs(eco_plan *plan, int rule, eco_expr condition) {
  eco_graph *g = &plan->graph;
  if (rule < 0 || condition == ECO_ABSENT) return;
  eco_term term = *eco_term_of(g, condition);
  if (term.level <= ECO_PARAMETRIC)
    plan->usages.items[rule].allowed = ex_and(g, plan->usages.items[rule].allowed, condition);
  else if (term.op == ECO_OP_AND)
    eco_usage_needs(plan, rule, term.args[0]), eco_usage_needs(plan, rule, term.args[1]);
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
