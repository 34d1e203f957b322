/* The evaluator: runs a program over one batch, an operation at a time. */
#include "base/limits.h"
#include "base/random.h"
#include "base/wide_maths.h"
#include "expr/draws_wide.h"
#include "expr/program.h"

/* The young read their parents' columns too, and a pair those of its observer. */
enum { MOST_BANKS = ECO_IN_COLUMN + 3 * ECO_MAX_COLUMNS + ECO_MAX_PROBE_ARGS };

/* One run. Operands are found through `banks`, so that none needs a branch. */
typedef struct {
  const float *const *banks;
  ptrdiff_t count;
  bool lone, whole; /* one agent, or a whole batch; where either is constant, the loops go */
} run;

WIDE_INLINE eco_span span_of(run r, eco_operand operand) {
  return (eco_span){r.banks[operand.bank] + operand.at, operand.mask};
}

WIDE_INLINE wide at(eco_span span, ptrdiff_t i) { return wide_load(span.at + (i & span.mask)); }
WIDE_INLINE wide truth(wide_mask mask) { return wide_pick(mask, wide_of(1), wide_of(0)); }
WIDE_INLINE wide falsity(wide_mask mask) { return wide_pick(mask, wide_of(0), wide_of(1)); }
WIDE_INLINE wide_mask is_zero(wide value) { return wide_equal(value, wide_of(0)); }

WIDE_INLINE wide_mask outside(wide value, wide size) {
  return wide_less(value, wide_of(0)) | wide_at_most(size, value);
}

WIDE_INLINE wide wrap(wide value, wide size) {
  wide_mask left = outside(value, size);
  if (!wide_any(left)) return value;
  wide wrapped = value - size * wide_floor(value / size);
  return wide_pick(left, wide_pick(outside(wrapped, size), wide_of(0), wrapped), value);
}

/* Strictly inside (0, 1), and as fine as a float allows near 0. What lies below the last bit is
 * drawn once for all agents, so that even the rarest chance comes true as often as it should. */
WIDE_INLINE wide draw(const uint32_t *keys, uint64_t key) {
  wide_bits bits = (wide_bits)wide_load_int(keys);
  ECO_DRAW(bits, key);
  float below = ((float)(int32_t)(key >> 41) + 0.5F) * (1.0F / 8388608.0F);
  wide share = (wide_from_int((wide_int)(bits >> 1)) + below) * (1.0F / 2147483648.0F);
  return wide_min(share, wide_of(0.99999994F));
}

/* Blames the agent with the lowest key, so the report does not depend on the order of rows. */
static bool blame(eco_frame *frame, eco_span value, int guard) {
  int worst = -1;
  for (int i = 0; i < frame->count; i++)
    if (!isfinite(value.at[i & value.mask]) && (worst < 0 || frame->keys[i] < frame->keys[worst]))
      worst = i;
  return eco_frame_fault(frame, guard, worst);
}

WIDE_INLINE bool is_finite(eco_span value, run r) {
  if (r.lone) return isfinite(*value.at);
  wide_mask bad = wide_first_lanes(0);
  ptrdiff_t i = 0;
  if (r.whole)
    _Pragma("GCC unroll 16") for (; i < ECO_BATCH; i += LANES) bad |= wide_not_finite(at(value, i));
  for (; i < r.count; i += LANES)
    bad |= wide_not_finite(at(value, i)) & wide_first_lanes((int)(r.count - i));
  return !wide_any(bad);
}

WIDE_INLINE bool is_open(const eco_instruction *skip, run r) {
  eco_span condition = span_of(r, skip->args[0]);
  bool opens_if = skip->op == ECO_OP_SKIP_UNLESS_ANY;
  if (r.lone || !condition.mask) return (*condition.at != 0) == opens_if;
  for (int i = 0; i < r.count; i += LANES) {
    wide_mask fails = is_zero(at(condition, i));
    if (wide_any((opens_if ? wide_not(fails) : fails) & wide_first_lanes((int)r.count - i)))
      return true;
  }
  return false;
}

WIDE_INLINE bool call_probe(const eco_program *program, const eco_probe_call *call,
                            eco_frame *frame, run r) {
  eco_span args[ECO_MAX_PROBE_ARGS];
  float *outputs[ECO_MAX_PROBE_OUTPUTS];
  _Pragma("GCC unroll 16") for (int i = 0; i < ECO_MAX_PROBE_OUTPUTS; i++) outputs[i] = NULL;
  for (int i = 0; i < call->probe->arg_count; i++) args[i] = span_of(r, call->args[i]);
  for (int i = 0; i < call->output_count; i++)
    outputs[i] = call->outputs[i] < 0 ? NULL : frame->registers + call->outputs[i];
  frame->spare = frame->registers + (size_t)program->registers * ECO_REGISTER_SIZE;
  frame->enough = call->enough;
  return call->probe->run(call->probe->data, frame, args, outputs);
}

/* A lone value is loaded alone: a vector that covers a float just stored has to wait for it. */
#define VALUE(span) (r.lone ? wide_of(*(span).at) : at(span, i))
#define A VALUE(a)
#define B VALUE(b)
#define C VALUE(c)
#define FILL(value)                                                                                \
  if (r.whole)                                                                                     \
    _Pragma("GCC unroll 16") for (; i < ECO_BATCH; i += LANES) wide_store(out + i, value);         \
  else                                                                                             \
    do wide_store(out + i, value);                                                                 \
    while ((i += LANES) < r.count);                                                                \
  break

/* A long operation is a function of its own. That keeps the evaluator small, which matters where it
 * is compiled as it runs: a browser spends its time only on the functions that a scenario uses. */
#define LONG_OPERATION(name, ...)                                                                  \
  static __attribute__((noinline)) void fill_##name(const eco_instruction *instruction,            \
                                                    const float *const *banks, ptrdiff_t count,    \
                                                    float *out) {                                  \
    run r = {banks, .count = count};                                                               \
    for (ptrdiff_t i = 0; i < count; i += LANES) wide_store(out + i, wide_##name(__VA_ARGS__));    \
  }
#define ARGUMENT(number) at(span_of(r, instruction->args[number]), i)
#define CALL(name)                                                                                 \
  fill_##name(instruction, r.banks, r.count, out);                                                 \
  break

LONG_OPERATION(exp, ARGUMENT(0))
LONG_OPERATION(log, ARGUMENT(0))
LONG_OPERATION(sin, ARGUMENT(0))
LONG_OPERATION(cos, ARGUMENT(0))
LONG_OPERATION(pow, ARGUMENT(0), ARGUMENT(1))
LONG_OPERATION(atan2, ARGUMENT(0), ARGUMENT(1))
LONG_OPERATION(gamma, ARGUMENT(0), ARGUMENT(1))
LONG_OPERATION(von_mises, ARGUMENT(0), ARGUMENT(1))
LONG_OPERATION(poisson, ARGUMENT(0), ARGUMENT(1))
LONG_OPERATION(binomial, ARGUMENT(0), ARGUMENT(1), ARGUMENT(2))

WIDE_INLINE bool compute(const eco_instruction *instruction, eco_frame *frame, run r, float *out) {
  eco_span a = span_of(r, instruction->args[0]), b = span_of(r, instruction->args[1]),
           c = span_of(r, instruction->args[2]);
  ptrdiff_t i = 0;
  uint64_t key;
  switch (instruction->op) {
  case ECO_OP_RANDOM:
    key = eco_combine(frame->moment, instruction->payload);
    FILL(draw(frame->keys + i, key));
  case ECO_OP_ORDINAL: FILL(wide_from_int(wide_lane_numbers() + (frame->ordinal + (int)i)));
  case ECO_OP_NEGATE: FILL(-A);
  case ECO_OP_ABS: FILL(wide_abs(A));
  case ECO_OP_FLOOR: FILL(wide_floor(A));
  case ECO_OP_SQRT: FILL(wide_sqrt(A));
  case ECO_OP_EXP: CALL(exp);
  case ECO_OP_LOG: CALL(log);
  case ECO_OP_SIN: CALL(sin);
  case ECO_OP_COS: CALL(cos);
  case ECO_OP_ADD: FILL(A + B);
  case ECO_OP_SUBTRACT: FILL(A - B);
  case ECO_OP_MULTIPLY: FILL(A * B);
  case ECO_OP_DIVIDE: FILL(A / B);
  case ECO_OP_MIN: FILL(wide_min(A, B));
  case ECO_OP_MAX: FILL(wide_max(A, B));
  case ECO_OP_WRAP: FILL(wrap(A, B));
  case ECO_OP_LOST: FILL(B - ((A + B) - A));
  case ECO_OP_POWER: CALL(pow);
  case ECO_OP_ATAN2: CALL(atan2);
  case ECO_OP_GAMMA: CALL(gamma);
  case ECO_OP_VON_MISES: CALL(von_mises);
  case ECO_OP_POISSON: CALL(poisson);
  case ECO_OP_BINOMIAL: CALL(binomial);
  case ECO_OP_LESS: FILL(truth(wide_less(A, B)));
  case ECO_OP_AT_MOST: FILL(truth(wide_at_most(A, B)));
  case ECO_OP_EQUAL: FILL(truth(wide_equal(A, B)));
  case ECO_OP_AND: FILL(falsity(is_zero(A) | is_zero(B)));
  case ECO_OP_OR: FILL(falsity(is_zero(A) & is_zero(B)));
  case ECO_OP_IF: FILL(wide_pick(is_zero(A), C, B));
  case ECO_OP_MULTIPLY_ADD: FILL(A * B + C);
  case ECO_OP_GUARD:
    if (!is_finite(a, r)) return blame(frame, a, (int)instruction->payload);
    __attribute__((fallthrough));
  case ECO_OP_CLAMP: FILL(wide_clamp(A, B, C));
  default: FILL(A);
  }
  return true;
}

/* A batch takes a kilobyte from each of dozens of columns, which the processor cannot foresee. So
 * each of the first operations asks for one column of the next batch. */
WIDE_INLINE void fetch_ahead(const eco_program *program, const eco_frame *frame, run r, int turn) {
  int read = program->columns.count;
  const float *next = turn < read ? r.banks[ECO_IN_COLUMN + program->columns.items[turn]]
                                  : frame->results[turn - read];
  for (int i = 0; i < ECO_BATCH; i += ECO_MAX_LANES) __builtin_prefetch(next + ECO_BATCH + i, 0, 2);
}

WIDE_INLINE bool evaluate(const eco_program *program, eco_frame *frame, run r) {
  float *registers = frame->registers;
  int turn = frame->more_follow && !r.lone ? program->columns.count + program->result_count : 0;
  frame->more_follow = false; /* a probe may copy the frame for a program of its own */
  for (const eco_instruction *instruction = program->code.items, *end = ECO_END(program->code);
       instruction < end; instruction++) {
    if (turn) fetch_ahead(program, frame, r, --turn);
    if (instruction->op >= ECO_OP_SKIP_UNLESS_ANY) {
      if (instruction->op != ECO_OP_PROBE)
        instruction += is_open(instruction, r) ? 0 : instruction->out;
      else if (!call_probe(program, instruction->call, frame, r))
        return false;
      continue;
    }
    float *out =
        instruction->is_result ? frame->results[instruction->out] : registers + instruction->out;
    if (!compute(instruction, frame, r, out)) return false;
  }
  return true;
}

/* The narrow kernels have a second copy, with no loops, for a lone agent. */
static __attribute__((noinline)) bool evaluate_lone(const eco_program *program, eco_frame *frame,
                                                    const float *const *banks) {
  return evaluate(program, frame, (run){banks, 1, .lone = true});
}

/* The wide ones have another for a whole batch. A loop's branches would crowd out of the
 * processor's history the operations before it, and with them its means of foreseeing the next. */
static __attribute__((noinline)) bool evaluate_whole(const eco_program *program, eco_frame *frame,
                                                     const float *const *banks) {
  return evaluate(program, frame, (run){banks, ECO_BATCH, .whole = true});
}

bool ECO_WIDE(eco_evaluate)(const eco_program *program, eco_frame *frame) {
  const float *banks[MOST_BANKS];
  banks[ECO_IN_REGISTER] = frame->registers, banks[ECO_IN_SPLAT] = frame->splats;
  for (int i = 0; i < program->columns.count; i++) {
    int column = program->columns.items[i];
    banks[ECO_IN_COLUMN + column] = frame->columns[column] + frame->first;
  }
  if (LANES <= 4 && frame->count == 1) return evaluate_lone(program, frame, banks);
  if (LANES >= 8 && frame->count == ECO_BATCH) return evaluate_whole(program, frame, banks);
  return !frame->count || evaluate(program, frame, (run){banks, .count = frame->count});
}
