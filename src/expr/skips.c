/* Puts a test before each stretch of a program that is behind a gate and is worth passing over. */
#include "expr/skips.h"

enum { WORTH_A_TEST = 12 /* plain operations */ };

typedef struct {
  const eco_instruction *old;
  const eco_gate_set *behind;
  const eco_gate *gates;
  eco_program *program;
  eco_region *region;
  eco_error *error;
} inserter;

/* What was passed over leaves rubbish in its register. Arithmetic on that is harmless, but a probe
 * or a draw by rejection must never see it, so each of those is worth a test by itself. */
static int cost_of(eco_op op) {
  if (op == ECO_OP_PROBE || op == ECO_OP_BINOMIAL || (op >= ECO_OP_GAMMA && op <= ECO_OP_POISSON))
    return WORTH_A_TEST;
  bool is_series =
      (op >= ECO_OP_EXP && op <= ECO_OP_COS) || op == ECO_OP_POWER || op == ECO_OP_ATAN2;
  return is_series ? 5 : 1;
}

/* Of `gates`, the one with the longest stretch from `first` on. Sets `end` to the end of that. */
static int longest_from(const inserter *n, eco_gate_set gates, int first, int *end) {
  int at = first, cost = 0;
  for (; at < *end && gates & n->behind[at]; at++)
    gates &= n->behind[at], cost += cost_of(n->old[at].op);
  *end = at;
  return cost >= WORTH_A_TEST ? __builtin_ctzll(gates) : -1;
}

static void copy_stretch(const inserter *n, eco_gate_set tested, int first, int end) {
  while (first < end && !eco_failed(n->error)) {
    int stop = end, number = longest_from(n, ~tested, first, &stop), test = n->program->code.count;
    if (number < 0) {
      (void)ECO_APPEND(n->region, n->program->code, n->error, n->old[first]);
      first++;
      continue;
    }
    const eco_gate *gate = &n->gates[number];
    eco_instruction skip = {gate->opens_if ? ECO_OP_SKIP_UNLESS_ANY : ECO_OP_SKIP_IF_ALL,
                            .args = {gate->place}};
    if (!ECO_APPEND(n->region, n->program->code, n->error, skip)) return;
    copy_stretch(n, tested | (eco_gate_set)1 << number, first, stop);
    n->program->code.items[test].out = n->program->code.count - test - 1;
    first = stop;
  }
}

void eco_insert_skips(eco_program *program, const eco_gate_set *behind, const eco_gate *gates,
                      eco_region *region, eco_error *error) {
  inserter n = {program->code.items, behind, gates, program, region, error};
  int count = program->code.count;
  memset(&program->code, 0, sizeof program->code);
  copy_stretch(&n, 0, 0, count);
}
