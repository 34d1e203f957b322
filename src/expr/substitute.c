/* Substitution. */
#include "expr/substitute.h"

typedef struct {
  eco_graph *graph;
  eco_expr *terms;          /* what each has become, plus 1; or 0 */
  const eco_probe **probes; /* likewise; or NULL */
} rewriting;

static eco_expr rewrite(const rewriting *r, eco_expr expr);

static eco_expr rewrite_reading(const rewriting *r, eco_expr expr, uint64_t payload) {
  const eco_probe *old = r->graph->probes.items[payload / ECO_MAX_PROBE_OUTPUTS],
                  **new = &r->probes[old->index];
  if (!*new) {
    eco_probe copy = *old;
    bool changed = false;
    for (int i = 0; i < old->arg_count; i++)
      changed |= (copy.args[i] = rewrite(r, old->args[i])) != old->args[i];
    *new = changed ? eco_add_probe(r->graph, &copy) : old;
  }
  return *new == old ? expr : eco_reading(r->graph, *new, (int)(payload % ECO_MAX_PROBE_OUTPUTS));
}

static eco_expr rewrite_term(const rewriting *r, eco_expr expr) {
  eco_graph *g = r->graph;
  eco_term term = *eco_term_of(g, expr);
  if (term.op == ECO_OP_READING) return rewrite_reading(r, expr, term.payload);
  eco_expr args[3] = {0};
  bool changed = false;
  for (int i = 0; i < eco_op_arity((eco_op)term.op); i++)
    changed |= (args[i] = rewrite(r, term.args[i])) != term.args[i];
  if (!changed) return expr;
  if (term.op == ECO_OP_GUARD) return ex_min(g, args[2], ex_max(g, args[1], args[0]));
  return eco_apply(g, (eco_op)term.op, args[0], args[1], args[2]);
}

static eco_expr rewrite(const rewriting *r, eco_expr expr) {
  if (!r->terms[expr]) r->terms[expr] = rewrite_term(r, expr) + 1;
  return r->terms[expr] - 1;
}

void eco_substitute(eco_graph *graph, eco_expr *exprs, int count, const eco_swap *swaps,
                    int swap_count) {
  eco_region scratch = eco_region_make(&graph->region->allocator);
  rewriting r = {graph, ECO_NEW(&scratch, eco_expr, graph->terms.count, graph->error),
                 ECO_NEW(&scratch, const eco_probe *, graph->probes.count + 1, graph->error)};
  for (int i = 0; i < swap_count && !eco_failed(graph->error); i++)
    r.terms[swaps[i].from] = swaps[i].to + 1;
  for (int i = 0; i < count && !eco_failed(graph->error); i++) exprs[i] = rewrite(&r, exprs[i]);
  eco_region_free(&scratch);
}

/* A term's arguments come before it, so one pass downwards meets them all. */
bool eco_needs_no_world(eco_graph *graph, eco_expr expr) {
  eco_region scratch = eco_region_make(&graph->region->allocator);
  bool *used = ECO_NEW(&scratch, bool, graph->terms.count, graph->error), alone = used;
  if (used) used[expr] = true;
  for (; alone && expr > ECO_TRUE; expr--) {
    const eco_term *term = eco_term_of(graph, expr);
    if (!used[expr]) continue;
    for (int i = 0; i < 3; i++) used[term->args[i]] = true;
    alone = term->op != ECO_OP_INPUT;
    if (term->op != ECO_OP_READING) continue;
    const eco_probe *probe = graph->probes.items[term->payload / ECO_MAX_PROBE_OUTPUTS];
    for (int i = 0; i < probe->arg_count; i++) used[probe->args[i]] = true;
    alone = probe->of_map;
  }
  eco_region_free(&scratch);
  return alone;
}
