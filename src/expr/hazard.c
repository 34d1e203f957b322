/* Hazards. */
#include "expr/hazard.h"

static bool is_timed(eco_hazard hazard) { return hazard.expected != ECO_ZERO; }

/* A `chance` is drawn for each event, so it thins them. */
static eco_expr thinned(eco_graph *g, eco_expr expected, eco_expr condition) {
  eco_term term = *eco_term_of(g, condition);
  if (term.op == ECO_OP_LESS && eco_term_of(g, term.args[0])->op == ECO_OP_RANDOM)
    return ex_mul(g, expected, ex_clamp(g, term.args[1], ECO_ZERO, ECO_TRUE));
  return ex_if(g, condition, expected, ECO_ZERO);
}

/* `budget` stops the walk where a formula uses its own parts so often that it would never end. */
static eco_hazard take_apart(eco_graph *g, eco_expr condition, int *budget) {
  eco_term term = *eco_term_of(g, condition);
  eco_hazard outright = {condition, ECO_ZERO};
  if (term.timed) return (eco_hazard){ECO_ZERO, ex_max(g, term.args[1], ECO_ZERO)};
  bool chooses = term.op == ECO_OP_IF;
  if (term.level < ECO_INDIVIDUAL || --*budget < 0 ||
      (!chooses && term.op != ECO_OP_AND && term.op != ECO_OP_OR && term.op != ECO_OP_GUARD))
    return outright;
  eco_hazard a = take_apart(g, term.args[chooses], budget),
             b = take_apart(g, term.args[chooses + 1], budget);
  if (!is_timed(a) && !is_timed(b)) return outright;
  if (chooses)
    return (eco_hazard){ex_if(g, term.args[0], a.sure, b.sure),
                        ex_if(g, term.args[0], a.expected, b.expected)};
  if (term.op == ECO_OP_GUARD)
    return (eco_hazard){eco_guard_likewise(g, condition, a.sure),
                        eco_guard_likewise(g, condition, a.expected)};
  if (term.op == ECO_OP_OR)
    return (eco_hazard){ex_or(g, a.sure, b.sure), ex_add(g, a.expected, b.expected)};
  if (is_timed(a) && is_timed(b)) return outright; /* both in one step: that is no rate */
  if (is_timed(b)) return (eco_hazard){ex_and(g, a.sure, b.sure), thinned(g, b.expected, a.sure)};
  return (eco_hazard){ex_and(g, a.sure, b.sure), thinned(g, a.expected, b.sure)};
}

eco_hazard eco_hazard_of(eco_graph *g, eco_expr condition) {
  return take_apart(g, condition, &(int){4000});
}
