/* The closed list of functions that users' expressions may call. */
#ifndef ECO_EXPR_FUNCTIONS_H
#define ECO_EXPR_FUNCTIONS_H

#include "expr/scope.h"

enum { ECO_MAX_ARGUMENTS = 8 };

typedef struct {
  eco_graph *graph;
  eco_expr args[ECO_MAX_ARGUMENTS];
  int count;
  uint64_t stream;
  const double *coefficients;
  const eco_scope *scope;
} eco_call;

typedef struct {
  const char *name, *arguments, *doc;
  int fewest, most;
  unsigned like_result; /* a bit for each argument that has the result's dimension */
  eco_dimension takes;  /* what its first argument must be */
  eco_expr (*build)(const eco_call *call);
  eco_op op;              /* when there is no `build`, this is applied along the arguments */
  bool draws;             /* it is random */
  bool risky;             /* it can give something that is not a number */
  double coefficients[4]; /* of a cubic, from the highest power down */
} eco_function;

extern const eco_function eco_functions[]; /* ends with an empty one */

const eco_function *eco_function_named(const char *name); /* or NULL */

eco_expr eco_function_build(const eco_function *function, const eco_call *call);

/* Refuses a value with a random draw in it. */
bool eco_check_steady(eco_graph *graph, eco_expr value, eco_site site);

#endif
