/* The derivative of a formula. */
#include "expr/slope.h"

/* `budget` stops the walk where a formula uses its own parts so often that it would never end. */
static eco_expr slope(eco_graph *g, eco_expr value, eco_expr variable, int *budget) {
  eco_term term = *eco_term_of(g, value);
  if (value == variable) return ECO_TRUE;
  if (term.level < ECO_INDIVIDUAL || !eco_op_arity((eco_op)term.op) || --*budget < 0)
    return ECO_ZERO;
  bool chooses = term.op == ECO_OP_IF;
  eco_expr a = term.args[chooses], b = term.args[chooses + 1];
  eco_expr da = slope(g, a, variable, budget), db = slope(g, b, variable, budget);
  if (da == ECO_ZERO && db == ECO_ZERO) return ECO_ZERO;
  switch (term.op) {
  case ECO_OP_GUARD: return da;
  case ECO_OP_NEGATE: return ex_negate(g, da);
  case ECO_OP_ABS: return ex_if(g, ex_less(g, a, ECO_ZERO), ex_negate(g, da), da);
  case ECO_OP_SQRT: return ex_div(g, da, ex_times(g, value, 2));
  case ECO_OP_EXP: return ex_mul(g, da, value);
  case ECO_OP_LOG: return ex_div(g, da, a);
  case ECO_OP_ADD: return ex_add(g, da, db);
  case ECO_OP_SUBTRACT: return ex_sub(g, da, db);
  case ECO_OP_MULTIPLY: return ex_add(g, ex_product(g, da, b), ex_product(g, a, db));
  case ECO_OP_DIVIDE: return ex_div(g, ex_sub(g, da, ex_product(g, value, db)), b);
  case ECO_OP_POWER:
    return ex_mul(g, value,
                  ex_add(g, ex_product(g, da, ex_div(g, b, a)), ex_product(g, db, ex_log(g, a))));
  case ECO_OP_MIN: return ex_if(g, ex_less(g, a, b), da, db);
  case ECO_OP_MAX: return ex_if(g, ex_less(g, b, a), da, db);
  case ECO_OP_IF: return ex_if(g, term.args[0], da, db);
  default: return ECO_ZERO;
  }
}

eco_expr ex_slope(eco_graph *g, eco_expr value, eco_expr variable) {
  int budget = 2000;
  eco_expr found = slope(g, value, variable, &budget);
  return budget < 0 ? ECO_ZERO : found;
}
