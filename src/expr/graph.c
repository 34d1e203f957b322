/* Builds the expression graph, sharing equal terms and folding constants. */
#include "expr/graph.h"

#include <float.h>
#include <math.h>

#include "base/limits.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/random.h"
#include "base/text.h"

static double wrap(double at, double size) {
  at -= size * floor(at / size);
  return at < 0 || (float)at >= (float)size ? 0 : at;
}

double eco_op_compute(eco_op op, double a, double b, double c) {
  switch (op) {
  case ECO_OP_NEGATE: return -a;
  case ECO_OP_ABS: return fabs(a);
  case ECO_OP_FLOOR: return floor(a);
  case ECO_OP_SQRT: return sqrt(a);
  case ECO_OP_EXP: return eco_exp(a);
  case ECO_OP_LOG: return eco_log(a);
  case ECO_OP_SIN: return eco_sin(a);
  case ECO_OP_COS: return eco_cos(a);
  case ECO_OP_ADD: return a + b;
  case ECO_OP_SUBTRACT: return a - b;
  case ECO_OP_MULTIPLY: return a * b;
  case ECO_OP_DIVIDE: return a / b;
  case ECO_OP_MIN: return a < b ? a : b;
  case ECO_OP_MAX: return a > b ? a : b;
  case ECO_OP_WRAP: return wrap(a, b);
  case ECO_OP_LOST: return b - ((a + b) - a);
  case ECO_OP_POWER: return eco_pow(a, b);
  case ECO_OP_ATAN2: return eco_atan2(a, b);
  case ECO_OP_GAMMA: return a; /* only eco_typical makes a draw shared, and it wants the mean */
  case ECO_OP_VON_MISES: return 0;
  case ECO_OP_POISSON: return a;
  case ECO_OP_BINOMIAL: return a * b;
  case ECO_OP_LESS: return a < b;
  case ECO_OP_AT_MOST: return a <= b;
  case ECO_OP_EQUAL: return a == b;
  case ECO_OP_AND: return a != 0 && b != 0;
  case ECO_OP_OR: return a != 0 || b != 0;
  case ECO_OP_IF: return a != 0 ? b : c;
  default: return a;
  }
}

static eco_expr *slot_for(const eco_graph *graph, const eco_term *term) {
  uint64_t hash = term->payload + term->op;
  for (int i = 0; i < 3; i++) hash = eco_mix64(hash) + (uint64_t)term->args[i];
  for (hash = eco_mix64(hash);; hash++) {
    eco_expr *slot = &graph->table[hash & (uint64_t)(graph->table_size - 1)];
    if (*slot == ECO_ABSENT) return slot;
    const eco_term *other = eco_term_of(graph, *slot);
    if (other->op == term->op && other->payload == term->payload &&
        (term->op != ECO_OP_RANDOM || other->level == term->level) && /* by agent, or by pair */
        memcmp(other->args, term->args, sizeof term->args) == 0)
      return slot;
  }
}

static bool grow_table(eco_graph *graph) {
  int size = graph->table_size ? 2 * graph->table_size : 1024;
  eco_expr *table = ECO_NEW(graph->region, eco_expr, size, graph->error);
  if (!table) return false;
  graph->table = table;
  graph->table_size = size;
  for (int i = 0; i < size; i++) table[i] = ECO_ABSENT;
  for (int i = 0; i < graph->terms.count; i++) *slot_for(graph, eco_term_of(graph, i)) = i;
  return true;
}

static void stand_on(const eco_graph *graph, eco_term *term, eco_expr argument) {
  const eco_term *below = eco_term_of(graph, argument);
  if (term->level < below->level) term->level = below->level;
  if (term->chain <= below->chain) term->chain = (uint16_t)(below->chain + 1);
  term->sensed |= below->sensed;
  term->moved_by |= below->moved_by;
}

static eco_expr intern(eco_graph *graph, eco_term term) {
  if (eco_failed(graph->error)) return ECO_ZERO;
  if (2 * graph->terms.count >= graph->table_size && !grow_table(graph)) return ECO_ZERO;
  eco_expr *slot = slot_for(graph, &term), added = graph->terms.count;
  if (*slot != ECO_ABSENT) return *slot;
  if (term.chain > ECO_MAX_CHAIN || added == ECO_MAX_OPERATIONS) {
    eco_reject(graph->error, graph->site,
               "there is too much arithmetic: the limit is %d operations, and %d in one chain",
               ECO_MAX_OPERATIONS, ECO_MAX_CHAIN);
    return ECO_ZERO;
  }
  if (!ECO_APPEND(graph->region, graph->terms, graph->error, term)) return ECO_ZERO;
  if (term.level < ECO_INDIVIDUAL && term.op != ECO_OP_INPUT &&
      !ECO_APPEND(graph->region, graph->computed[term.level], graph->error, added))
    return ECO_ZERO;
  return *slot = added;
}

bool eco_graph_init(eco_graph *graph, eco_region *region, eco_error *error) {
  *graph = (eco_graph){.region = region, .error = error};
  eco_number(graph, 0);
  eco_number(graph, 1);
  return !eco_failed(error);
}

double eco_constant_of(const eco_graph *graph, eco_expr expr) {
  double value;
  memcpy(&value, &eco_term_of(graph, expr)->payload, sizeof value);
  return value;
}

eco_expr eco_number(eco_graph *graph, double value) {
  eco_term term = {.op = ECO_OP_NUMBER, .level = ECO_CONSTANT};
  memcpy(&term.payload, &value, sizeof value);
  return intern(graph, term);
}

eco_expr eco_input(eco_graph *graph, eco_level level) {
  eco_term term = {
      .op = ECO_OP_INPUT, .level = (uint8_t)level, .payload = (uint64_t)graph->terms.count};
  if (level != ECO_SHARED) return intern(graph, term);
  term.moved_by = (uint64_t)1 << graph->changing_inputs.count % 64;
  eco_expr input = intern(graph, term);
  (void)ECO_APPEND(graph->region, graph->changing_inputs, graph->error, input);
  return input;
}

eco_expr eco_leaf(eco_graph *graph, eco_op op, uint64_t payload) {
  bool pairwise = op == ECO_OP_PAIR_COLUMN || (op == ECO_OP_RANDOM && graph->draws_by_pair);
  eco_level level = pairwise ? ECO_PAIRWISE : ECO_INDIVIDUAL;
  return intern(graph, (eco_term){.op = (uint8_t)op,
                                  .level = (uint8_t)level,
                                  .payload = payload,
                                  .drawn = op == ECO_OP_RANDOM});
}

static bool is_condition(const eco_graph *graph, eco_expr expr) {
  eco_op op = (eco_op)eco_term_of(graph, expr)->op;
  return op >= ECO_OP_LESS && op <= ECO_OP_OR;
}

/* The term that this one must equal, or ECO_ABSENT. */
static eco_expr shortcut(const eco_graph *graph, eco_op op, eco_expr a, eco_expr b, eco_expr c) {
  if ((op == ECO_OP_ADD || op == ECO_OP_SUBTRACT) && b == ECO_ZERO) return a;
  if (op == ECO_OP_ADD && a == ECO_ZERO) return b;
  if ((op == ECO_OP_MULTIPLY || op == ECO_OP_DIVIDE) && b == ECO_TRUE) return a;
  if (op == ECO_OP_MULTIPLY && a == ECO_TRUE) return b;
  if (op == ECO_OP_AND && a == ECO_TRUE && is_condition(graph, b)) return b;
  if (op == ECO_OP_AND && b == ECO_TRUE && is_condition(graph, a)) return a;
  if (op == ECO_OP_AND && (a == ECO_ZERO || b == ECO_ZERO)) return ECO_ZERO;
  if (op == ECO_OP_OR && a == ECO_ZERO && is_condition(graph, b)) return b;
  if (op == ECO_OP_OR && b == ECO_ZERO && is_condition(graph, a)) return a;
  if (op == ECO_OP_IF && b == c) return b;
  if (op == ECO_OP_IF && eco_level_of(graph, a) == ECO_CONSTANT)
    return eco_constant_of(graph, a) != 0 ? b : c;
  return ECO_ABSENT;
}

static eco_term term_from(const eco_graph *graph, eco_op op, eco_expr a, eco_expr b, eco_expr c) {
  eco_term term = {.op = (uint8_t)op, .args = {a, b, c}};
  for (int i = 0; i < 3; i++) {
    stand_on(graph, &term, term.args[i]);
    term.drawn |= eco_term_of(graph, term.args[i])->drawn;
  }
  return term;
}

eco_expr eco_apply(eco_graph *graph, eco_op op, eco_expr a, eco_expr b, eco_expr c) {
  if (eco_failed(graph->error)) return ECO_ZERO;
  eco_expr same = shortcut(graph, op, a, b, c);
  if (same != ECO_ABSENT) return same;
  eco_term term = term_from(graph, op, a, b, c);
  if (term.level != ECO_CONSTANT) return intern(graph, term);
  return eco_number(graph, eco_op_compute(op, eco_constant_of(graph, a), eco_constant_of(graph, b),
                                          eco_constant_of(graph, c)));
}

eco_probe *eco_add_probe(eco_graph *graph, const eco_probe *probe) {
  eco_probe *copy = ECO_NEW(graph->region, eco_probe, 1, graph->error);
  if (!copy) return NULL;
  *copy = *probe;
  copy->index = graph->probes.count;
  return ECO_APPEND(graph->region, graph->probes, graph->error, copy) ? copy : NULL;
}

eco_expr eco_reading(eco_graph *graph, const eco_probe *probe, int output) {
  if (eco_failed(graph->error)) return ECO_ZERO;
  eco_term term = {.op = ECO_OP_READING,
                   .level = ECO_INDIVIDUAL,
                   .sensed = true,
                   .payload = (uint64_t)probe->index * ECO_MAX_PROBE_OUTPUTS + (uint64_t)output};
  for (int i = 0; i < probe->arg_count; i++) stand_on(graph, &term, probe->args[i]);
  return intern(graph, term);
}

bool eco_guard_check(const eco_guard *guard, double value, eco_status status, eco_error *error) {
  if (guard->complaint)
    return value != 0 || eco_fail(error, status, guard->site, "%s", guard->complaint);
  if (!isfinite(value))
    return eco_fail(error, status, guard->site,
                    "`%s` is not a finite number; look for a division by zero, or the root or "
                    "logarithm of a negative number",
                    guard->name);
  if (fabs(value) > (double)FLT_MAX)
    return eco_fail(error, status, guard->site, "`%s` is %s, which is too large to hold",
                    guard->name, ECO_SHOW(value));
  if (eco_range_holds(guard->range, value)) return true;
  bool in_degrees =
      guard->dimension == ECO_ANGLE && eco_range_holds(guard->range, value * ECO_PI / 180);
  return eco_fail(error, status, guard->site, "`%s` must be %s, but it is %s%s", guard->name,
                  eco_range_phrase(guard->range, guard->dimension).text, ECO_SHOW(value),
                  in_degrees ? " radians; write `deg` after the number for degrees" : "");
}

eco_expr eco_guarded(eco_graph *graph, eco_guard guard) {
  if (eco_failed(graph->error)) return ECO_ZERO;
  eco_level level = eco_level_of(graph, guard.value);
  if (level == ECO_CONSTANT) {
    eco_guard_check(&guard, eco_constant_of(graph, guard.value), ECO_BAD_INPUT, graph->error);
    return guard.value;
  }
  if (level == ECO_PAIRWISE) return guard.value; /* the probe knows which pairs count */
  if (!ECO_APPEND(graph->region, graph->guards, graph->error, guard)) return ECO_ZERO;
  if (level == ECO_SHARED)
    (void)ECO_APPEND(graph->region, graph->changing_guards, graph->error, graph->guards.count - 1);
  if (level != ECO_INDIVIDUAL) return guard.value;

  eco_range range = guard.range;
  double least = range.has_least ? range.least + (range.above ? 1e-20 : 0) : -(double)FLT_MAX;
  eco_expr bottom = eco_number(graph, least);
  eco_expr top = eco_number(graph, range.has_most ? range.most : (double)FLT_MAX);
  eco_term term = term_from(graph, ECO_OP_GUARD, guard.value, bottom, top);
  term.payload = (uint64_t)graph->guards.count - 1;
  return intern(graph, term);
}

eco_expr eco_guard_likewise(eco_graph *graph, eco_expr guarded, eco_expr value) {
  eco_term old = *eco_term_of(graph, guarded);
  if (value == ECO_ZERO) return value;
  eco_term term = term_from(graph, ECO_OP_GUARD, value, old.args[1], old.args[2]);
  term.payload = old.payload, term.level = ECO_INDIVIDUAL;
  return intern(graph, term);
}

void eco_require(eco_graph *graph, eco_expr condition, eco_site site, const char *complaint) {
  if (eco_level_of(graph, condition) < ECO_INDIVIDUAL)
    eco_guarded(graph, (eco_guard){.value = condition, .site = site, .complaint = complaint});
}

void eco_require_order(eco_graph *graph, eco_expr least, eco_expr most, eco_site site,
                       const char *complaint) {
  eco_expr in_order = ex_at_most(graph, least, most);
  if (least != ECO_ZERO && eco_level_of(graph, in_order) <= ECO_PARAMETRIC)
    eco_require(graph, in_order, site, complaint);
}
