/* What an expression could come to, from its form alone. */
#ifndef ECO_EXPR_EXTENT_H
#define ECO_EXPR_EXTENT_H

#include <math.h>

#include "expr/graph.h"

typedef struct {
  double least, most; /* either may be infinite */
  bool whole;
  bool certain; /* no random draw bears on it */
} eco_extent;

#define ECO_ANY_VALUE ((eco_extent){-(double)INFINITY, (double)INFINITY, false, false})
#define ECO_ANY_AMOUNT ((eco_extent){0, (double)INFINITY, false, false})
#define ECO_ANY_COUNT ((eco_extent){0, (double)INFINITY, true, false})

eco_extent eco_extent_of(double value);

/* What takes in both. */
eco_extent eco_extent_join(eco_extent a, eco_extent b);

/* Interval arithmetic. The result takes in all that `op` can give, and may be wider. */
eco_extent eco_extent_apply(eco_op op, eco_extent a, eco_extent b, eco_extent c);

eco_extent eco_reading_extent(const eco_graph *graph, const eco_term *reading);

/* What a term can be, as far as numbers and the ranges of parameters tell. */
eco_extent eco_plain_extent(const eco_graph *graph, eco_expr expr);

#endif
