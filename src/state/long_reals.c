/* Long reals. */
#include "state/long_reals.h"
#include "expr/extent.h"

int eco_species_lengthen(eco_plan *plan, eco_species *species, int column) {
  if (species->columns.items[column].remainder) return species->columns.items[column].remainder;
  int added = eco_species_add_notes(plan, species, "remainder of",
                                    (const char *[]){species->columns.items[column].name}, 1);
  if (!added) return 0;
  species->columns.items[added].may_be_unsaved = true;
  species->columns.items[column].type = ECO_LONG_REAL;
  return species->columns.items[column].remainder = added;
}

typedef struct {
  eco_graph *graph;
  eco_long_real old;
  int budget;  /* stops the walk where a formula uses its own parts so often that it would never end
                */
  bool gained; /* something has been added to the old value */
} carrying;

static eco_expr or_zero(eco_expr expr) { return expr == ECO_ABSENT ? ECO_ZERO : expr; }

/* Kahan's summation, through whatever chooses or bounds the sum. The remainder is ECO_ABSENT for a
 * term that does not build on the old value. */
static eco_long_real carry(carrying *c, eco_expr expr) {
  eco_graph *g = c->graph;
  eco_term term = *eco_term_of(g, expr);
  eco_op op = (eco_op)term.op;
  eco_long_real plain = {expr, ECO_ABSENT};
  if (expr == c->old.value) return c->old;
  bool chooses = op == ECO_OP_IF, adds = op == ECO_OP_ADD || op == ECO_OP_SUBTRACT;
  if ((!chooses && !adds && op != ECO_OP_MIN && op != ECO_OP_MAX && op != ECO_OP_GUARD) ||
      --c->budget < 0)
    return plain;
  eco_long_real a = carry(c, term.args[chooses]), b = {term.args[chooses + 1], ECO_ABSENT};
  if (op != ECO_OP_SUBTRACT) b = carry(c, b.value);
  if (a.remainder == ECO_ABSENT && b.remainder == ECO_ABSENT) return plain;
  if (op == ECO_OP_GUARD) return (eco_long_real){eco_guard_likewise(g, expr, a.value), a.remainder};
  if (chooses)
    return (eco_long_real){ex_if(g, term.args[0], a.value, b.value),
                           ex_if(g, term.args[0], or_zero(a.remainder), or_zero(b.remainder))};
  eco_long_real sum = a.remainder == ECO_ABSENT ? b : a, other = a.remainder == ECO_ABSENT ? a : b;
  if (!adds) {
    eco_expr bounded = eco_apply(g, op, a.value, b.value, 0);
    return (eco_long_real){bounded,
                           other.remainder == ECO_ABSENT
                               ? sum.remainder
                               : ex_if(g, ex_equal(g, bounded, a.value), a.remainder, b.remainder)};
  }
  eco_expr gain = eco_apply(g, op, sum.remainder, other.value, 0);
  c->gained = true;
  return (eco_long_real){ex_add(g, sum.value, gain), ex_lost(g, sum.value, gain)};
}

enum { MOST_TERMS = 4000 };

bool eco_builds_on(eco_graph *g, eco_expr next, eco_expr old) {
  carrying c = {g, {old, ECO_ZERO}, MOST_TERMS, false};
  return carry(&c, next).remainder != ECO_ABSENT && c.gained;
}

/* A bound, or whatever has set the value outright, may have left a stale remainder. So no more of
 * that is believed than rounding could have lost. */
eco_long_real eco_carry(eco_graph *g, eco_expr next, eco_long_real old) {
  old.remainder = ex_lost(g, old.value, old.remainder);
  eco_long_real exact = carry(&(carrying){g, old, MOST_TERMS, false}, next);
  return (eco_long_real){exact.value, or_zero(exact.remainder)};
}

eco_expr eco_column_advance(eco_plan *plan, eco_species *species, int column, eco_expr next,
                            eco_expr pace) {
  eco_graph *g = &plan->graph;
  eco_expr old = eco_column_value(g, column);
  bool brisk = eco_plain_extent(g, pace).least >= 2e-4;
  int remainder =
      !brisk && eco_builds_on(g, next, old) ? eco_species_lengthen(plan, species, column) : 0;
  if (remainder) {
    eco_long_real exact = eco_carry(g, next, (eco_long_real){old, eco_column_value(g, remainder)});
    species->columns.items[remainder].next = exact.remainder, next = exact.value;
  }
  return species->columns.items[column].next = next;
}
