/* The same formulas, about other values. */
#ifndef ECO_EXPR_SUBSTITUTE_H
#define ECO_EXPR_SUBSTITUTE_H

#include "expr/graph.h"

typedef struct {
  eco_expr from, to;
} eco_swap;

/* Rewrites each of `exprs` with the swaps made, in probes' arguments too. */
void eco_substitute(eco_graph *graph, eco_expr *exprs, int count, const eco_swap *swaps,
                    int swap_count);

/* Whether it follows from columns, draws and maps alone, so that it needs no world. */
bool eco_needs_no_world(eco_graph *graph, eco_expr expr);

#endif
