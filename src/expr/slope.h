/* The derivative of a formula. */
#ifndef ECO_EXPR_SLOPE_H
#define ECO_EXPR_SLOPE_H

#include "expr/formulas.h"

/* How fast `value` changes with the term `variable`; ECO_ZERO where it is known not to. What a
 * probe reads counts as constant. */
eco_expr ex_slope(eco_graph *g, eco_expr value, eco_expr variable);

#endif
