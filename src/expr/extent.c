/* Interval arithmetic over the graph's operations. */
#include "expr/extent.h"

#include "base/maths.h"

/* What is not a number fails a run, so it has an empty extent, which adds nothing to a choice. */
eco_extent eco_extent_of(double value) {
  if (isnan(value)) return (eco_extent){(double)INFINITY, -(double)INFINITY, true, true};
  return isfinite(value) ? (eco_extent){value, value, value == floor(value), true} : ECO_ANY_VALUE;
}

eco_extent eco_extent_join(eco_extent a, eco_extent b) {
  return (eco_extent){fmin(a.least, b.least), fmax(a.most, b.most), a.whole && b.whole,
                      a.certain && b.certain};
}

static eco_extent between(double least, double most, bool whole) {
  return (eco_extent){least, most, whole, false};
}

static double times(double a, double b) { return a == 0 || b == 0 ? 0 : a * b; }

static eco_extent product(eco_extent a, eco_extent b) {
  double p = times(a.least, b.least), q = times(a.least, b.most), r = times(a.most, b.least),
         s = times(a.most, b.most);
  return between(fmin(fmin(p, q), fmin(r, s)), fmax(fmax(p, q), fmax(r, s)), a.whole && b.whole);
}

static eco_extent quotient(eco_extent a, eco_extent b) {
  if (b.least == b.most && b.least > 0) return between(a.least / b.least, a.most / b.least, false);
  if (b.least < 0 ? b.most >= 0 : b.most == 0) return ECO_ANY_VALUE;
  return product(a, between(1 / b.most, b.least == 0 ? (double)INFINITY : 1 / b.least, false));
}

static eco_extent result_of(eco_op op, eco_extent a, eco_extent b, eco_extent c) {
  bool whole = a.whole && b.whole;
  switch (op) {
  case ECO_OP_NEGATE: return between(-a.most, -a.least, a.whole);
  case ECO_OP_ABS: return between(fmax(fmax(a.least, -a.most), 0), fmax(a.most, -a.least), a.whole);
  case ECO_OP_FLOOR: return between(floor(a.least), floor(a.most), true);
  case ECO_OP_SQRT: return between(sqrt(fmax(a.least, 0)), sqrt(fmax(a.most, 0)), false);
  case ECO_OP_EXP: return between(eco_exp(a.least), eco_exp(a.most), false);
  case ECO_OP_LOG: return between(eco_log(fmax(a.least, 0)), eco_log(fmax(a.most, 0)), false);
  case ECO_OP_SIN:
  case ECO_OP_COS: return between(-1, 1, false);
  case ECO_OP_GAMMA: return ECO_ANY_AMOUNT;
  case ECO_OP_POISSON: return ECO_ANY_COUNT;
  case ECO_OP_BINOMIAL: return between(0, fmax(floor(a.most + 0.5), 0), true);
  case ECO_OP_VON_MISES:
  case ECO_OP_ATAN2: return between(-ECO_PI, ECO_PI, false);
  case ECO_OP_ADD: return between(a.least + b.least, a.most + b.most, whole);
  case ECO_OP_SUBTRACT: return between(a.least - b.most, a.most - b.least, whole);
  case ECO_OP_MULTIPLY: return product(a, b);
  case ECO_OP_DIVIDE: return quotient(a, b);
  case ECO_OP_MIN: return between(fmin(a.least, b.least), fmin(a.most, b.most), whole);
  case ECO_OP_MAX: return between(fmax(a.least, b.least), fmax(a.most, b.most), whole);
  case ECO_OP_WRAP: return between(0, fmax(b.most, 0), whole);
  case ECO_OP_POWER: return a.least >= 0 ? ECO_ANY_AMOUNT : ECO_ANY_VALUE;
  case ECO_OP_IF: return eco_extent_join(b, c);
  case ECO_OP_GUARD: return a;
  default: return between(0, 1, true); /* a condition */
  }
}

eco_extent eco_extent_apply(eco_op op, eco_extent a, eco_extent b, eco_extent c) {
  if (op == ECO_OP_LOST) return eco_extent_of(0);
  bool certain = a.certain && b.certain && c.certain;
  bool constant = certain && a.least == a.most && b.least == b.most && c.least == c.most;
  eco_extent result = constant ? eco_extent_of(eco_op_compute(op, a.least, b.least, c.least))
                               : result_of(op, a, b, c);
  if (!(result.least <= result.most)) result = ECO_ANY_VALUE;
  result.certain = certain;
  return result;
}

eco_extent eco_reading_extent(const eco_graph *graph, const eco_term *reading) {
  eco_range range = graph->probes.items[reading->payload / ECO_MAX_PROBE_OUTPUTS]->range;
  if (reading->payload % ECO_MAX_PROBE_OUTPUTS) return ECO_ANY_VALUE;
  return between(range.has_least ? range.least : -(double)INFINITY,
                 range.has_most ? range.most : (double)INFINITY, false);
}

static eco_extent follow(const eco_graph *graph, eco_expr expr, int *budget) {
  const eco_term *term = eco_term_of(graph, expr);
  if (term->op == ECO_OP_NUMBER) return eco_extent_of(eco_constant_of(graph, expr));
  for (int i = 0; term->op == ECO_OP_INPUT && i < graph->ranges.count; i++)
    if (graph->ranges.items[i].input == expr)
      return between(graph->ranges.items[i].least, graph->ranges.items[i].most, false);
  if (term->op == ECO_OP_READING) return eco_reading_extent(graph, term);
  if (!eco_op_arity((eco_op)term->op) || --*budget < 0) return ECO_ANY_VALUE;
  eco_extent args[3] = {ECO_ANY_VALUE, ECO_ANY_VALUE, ECO_ANY_VALUE};
  for (int i = term->op == ECO_OP_IF; i < 3; i++) args[i] = follow(graph, term->args[i], budget);
  return eco_extent_apply((eco_op)term->op, args[0], args[1], args[2]);
}

eco_extent eco_plain_extent(const eco_graph *graph, eco_expr expr) {
  return follow(graph, expr, &(int){200});
}
