/* The values that a whole world shares. */
#include "expr/shared.h"

#include <string.h>

#include "base/simd.h"

bool eco_shared_create(eco_shared *shared, const eco_graph *graph, const eco_allocator *allocator,
                       eco_error *error) {
  shared->values =
      eco_allocate_zeroed(allocator, (size_t)graph->terms.count, sizeof(double), error);
  shared->splats =
      eco_allocate(allocator, (size_t)graph->splat_count * ECO_MAX_LANES, sizeof(float), error);
  shared->before = eco_allocate_zeroed(allocator, (size_t)graph->changing_inputs.count,
                                       sizeof *shared->before, error);
  return shared->values && shared->splats && shared->before;
}

void eco_shared_destroy(eco_shared *shared, const eco_allocator *allocator) {
  eco_free(allocator, shared->values);
  eco_free(allocator, shared->splats);
  eco_free(allocator, shared->before);
}

/* The bits of the inputs that have changed since the last call. */
static uint64_t find_moved(eco_shared *shared, const eco_graph *graph) {
  uint64_t moved = 0;
  for (int i = 0; i < graph->changing_inputs.count; i++) {
    uint64_t now;
    memcpy(&now, &shared->values[graph->changing_inputs.items[i]], sizeof now);
    moved |= (uint64_t)(now != shared->before[i]) << i % 64;
    shared->before[i] = now;
  }
  return moved;
}

/* With no `moved`, it does every term of the level. */
static inline void update_level(eco_shared *shared, const eco_graph *graph, eco_level level,
                                uint64_t moved) {
  double *values = shared->values;
  for (int i = 0; i < graph->computed[level].count; i++) {
    eco_expr expr = graph->computed[level].items[i];
    const eco_term *term = eco_term_of(graph, expr);
    if (moved && !(moved & term->moved_by)) continue;
    values[expr] = level == ECO_CONSTANT
                       ? eco_constant_of(graph, expr)
                       : eco_op_compute((eco_op)term->op, values[term->args[0]],
                                        values[term->args[1]], values[term->args[2]]);
  }
  for (int i = 0; i < graph->splats[level].count; i++) {
    eco_expr expr = graph->splats[level].items[i];
    const eco_term *term = eco_term_of(graph, expr);
    if (moved && !(moved & term->moved_by)) continue;
    float *splat = shared->splats + (size_t)(term->splat - 1) * ECO_MAX_LANES;
    for (int lane = 0; lane < ECO_MAX_LANES; lane++) splat[lane] = (float)values[expr];
  }
}

void eco_shared_update(eco_shared *shared, const eco_graph *graph, eco_level changed) {
  uint64_t moved = find_moved(shared, graph);
  if (changed == ECO_SHARED) {
    if (moved) update_level(shared, graph, ECO_SHARED, moved);
    return;
  }
  shared->changes++;
  for (int level = (int)changed; level < ECO_INDIVIDUAL; level++)
    update_level(shared, graph, (eco_level)level, 0);
}

bool eco_shared_check(const eco_shared *shared, const eco_graph *graph, eco_level lowest,
                      eco_level highest, eco_status status, eco_error *error) {
  bool all = lowest < ECO_SHARED;
  for (int i = 0; i < (all ? graph->guards.count : graph->changing_guards.count); i++) {
    const eco_guard *guard = &graph->guards.items[all ? i : graph->changing_guards.items[i]];
    eco_level level = eco_level_of(graph, guard->value);
    if (level >= lowest && level <= highest &&
        !eco_guard_check(guard, shared->values[guard->value], status, error))
      return false;
  }
  return true;
}

void eco_mark_used(const eco_graph *graph, bool *used) {
  for (eco_expr expr = graph->terms.count - 1; expr >= 0; expr--)
    for (int i = 0; used[expr] && i < 3; i++) used[eco_term_of(graph, expr)->args[i]] = true;
}

/* With no `columns`, only readings are replaced. `budget` stops the walk where a formula uses its
 * own parts so often that it would never end. */
static eco_expr simplify(eco_graph *graph, eco_expr expr, const eco_expr *columns, int *budget) {
  eco_term term = *eco_term_of(graph, expr);
  if (columns ? term.level < ECO_INDIVIDUAL : !term.sensed) return expr;
  if (term.op == ECO_OP_RANDOM) return eco_number(graph, 0.5);
  if (--*budget < 0) return ECO_ZERO;
  if (columns && term.op == ECO_OP_COLUMN)
    return simplify(graph, columns[term.payload], columns, budget);
  if (!eco_op_arity((eco_op)term.op)) return ECO_ZERO;
  eco_expr args[3];
  for (int i = 0; i < 3; i++) args[i] = simplify(graph, term.args[i], columns, budget);
  if (term.op == ECO_OP_GUARD) return ex_min(graph, ex_max(graph, args[0], args[1]), args[2]);
  return eco_apply(graph, (eco_op)term.op, args[0], args[1], args[2]);
}

eco_expr eco_typical(eco_graph *graph, eco_expr expr, const eco_expr *columns) {
  int budget = 1000;
  return simplify(graph, expr, columns, &budget);
}

eco_expr eco_unsensed(eco_graph *graph, eco_expr expr) { return eco_typical(graph, expr, NULL); }
