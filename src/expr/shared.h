/* The values that a whole world shares: its inputs, and every term computed from those alone. */
#ifndef ECO_EXPR_SHARED_H
#define ECO_EXPR_SHARED_H

#include "expr/graph.h"

typedef struct {
  double *values;   /* by term */
  uint64_t *before; /* the bits of each changing input, at the last update */
  float *splats;    /* ECO_MAX_LANES copies of each value that a program reads */
  int64_t changes;  /* how often it has been updated for a parameter */
} eco_shared;

bool eco_shared_create(eco_shared *shared, const eco_graph *graph, const eco_allocator *allocator,
                       eco_error *error);
void eco_shared_destroy(eco_shared *shared, const eco_allocator *allocator);

/* Call after writing inputs into `values`, with the lowest level among them. */
void eco_shared_update(eco_shared *shared, const eco_graph *graph, eco_level changed);

/* Checks the guards on shared values from level `lowest` to `highest`. */
bool eco_shared_check(const eco_shared *shared, const eco_graph *graph, eco_level lowest,
                      eco_level highest, eco_status status, eco_error *error);

/* Sets `used[term]` for every term below a shared one that is set already. */
void eco_mark_used(const eco_graph *graph, bool *used);

static inline bool eco_has_draw(const eco_graph *graph, eco_expr expr) {
  return eco_term_of(graph, expr)->drawn;
}

/* A shared value near those that `expr` takes for agents, where column i is about `columns[i]`,
 * every draw is its median and nothing is sensed. Good only for tuning. */
eco_expr eco_typical(eco_graph *graph, eco_expr expr, const eco_expr *columns);

/* What `expr` would be if every reading of a probe were 0. */
eco_expr eco_unsensed(eco_graph *graph, eco_expr expr);

#endif
