/* The evaluator: runs a program over one batch, an operation at a time. */
#include "base/limits.h"
#include "base/random.h"
#include "base/wide_maths.h"
#include "expr/draws_wide.h"
#include "expr/program.h"

/* `banks` is for a lone agent, whose columns are copied into one, so that no operand needs a
 * branch. */
typedef const float *const *bank_list;

WIDE_INLINE eco_span span_of(const eco_frame *frame, bank_list banks, eco_operand operand) {
  if (banks) return (eco_span){banks[operand.bank] + operand.at, 0};
  if (operand.bank == ECO_IN_REGISTER) return (eco_span){frame->registers + operand.at, -1};
  if (operand.bank == ECO_IN_SPLAT) return (eco_span){frame->splats + operand.at, 0};
  return (eco_span){frame->columns[operand.at] + frame->first, -1};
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

/* The value is checked before it is stored, since `out` may be its own register. */
WIDE_INLINE bool guard(const eco_instruction *instruction, eco_frame *frame, bank_list banks,
                       float *out) {
  eco_span a = span_of(frame, banks, instruction->args[0]);
  wide least = wide_of(*span_of(frame, banks, instruction->args[1]).at),
       most = wide_of(*span_of(frame, banks, instruction->args[2]).at);
  for (int i = 0, count = banks ? 1 : frame->count; i < count; i += LANES) {
    wide value = banks ? wide_of(*a.at) : at(a, i);
    wide_mask bad = wide_not_finite(value);
    if (wide_any(bad) && wide_any(bad & wide_first_lanes(count - i)))
      return blame(frame, a, (int)instruction->payload);
    wide_store(out + i, wide_clamp(value, least, most));
  }
  return true;
}

WIDE_INLINE bool call_probe(const eco_program *program, const eco_probe_call *call,
                            eco_frame *frame, bank_list banks) {
  eco_span args[ECO_MAX_PROBE_ARGS];
  float *outputs[ECO_MAX_PROBE_OUTPUTS];
  _Pragma("GCC unroll 16") for (int i = 0; i < ECO_MAX_PROBE_OUTPUTS; i++) outputs[i] = NULL;
  for (int i = 0; i < call->probe->arg_count; i++) args[i] = span_of(frame, banks, call->args[i]);
  for (int i = 0; i < call->output_count; i++)
    outputs[i] = call->outputs[i] < 0 ? NULL : frame->registers + call->outputs[i];
  frame->spare = frame->registers + (size_t)program->registers * ECO_REGISTER_SIZE;
  frame->measured = call->measured;
  return call->probe->run(call->probe->data, frame, args, outputs);
}

/* A lone value is loaded alone: a vector that covers a float just stored has to wait for it. */
#define VALUE(span) (banks ? wide_of(*(span).at) : at(span, i))
#define A VALUE(a)
#define B VALUE(b)
#define C VALUE(c)
#define FILL(value)                                                                                \
  _Pragma("GCC unroll 2") for (ptrdiff_t i = 0; i < count; i += LANES) wide_store(out + i, value); \
  break

WIDE_INLINE void compute(const eco_instruction *instruction, const eco_frame *frame,
                         bank_list banks, float *out) {
  eco_span a = span_of(frame, banks, instruction->args[0]),
           b = span_of(frame, banks, instruction->args[1]),
           c = span_of(frame, banks, instruction->args[2]);
  int count = banks ? 1 : frame->count;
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
  case ECO_OP_EXP: FILL(wide_exp(A));
  case ECO_OP_LOG: FILL(wide_log(A));
  case ECO_OP_SIN: FILL(wide_sin(A));
  case ECO_OP_COS: FILL(wide_cos(A));
  case ECO_OP_ADD: FILL(A + B);
  case ECO_OP_SUBTRACT: FILL(A - B);
  case ECO_OP_MULTIPLY: FILL(A * B);
  case ECO_OP_DIVIDE: FILL(A / B);
  case ECO_OP_MIN: FILL(wide_min(A, B));
  case ECO_OP_MAX: FILL(wide_max(A, B));
  case ECO_OP_WRAP: FILL(wrap(A, B));
  case ECO_OP_LOST: FILL(B - ((A + B) - A));
  case ECO_OP_POWER: FILL(wide_pow(A, B));
  case ECO_OP_ATAN2: FILL(wide_atan2(A, B));
  case ECO_OP_GAMMA: FILL(wide_gamma(A, B));
  case ECO_OP_VON_MISES: FILL(wide_von_mises(A, B));
  case ECO_OP_POISSON: FILL(wide_poisson(A, B));
  case ECO_OP_BINOMIAL: FILL(wide_binomial(A, B, C));
  case ECO_OP_LESS: FILL(truth(wide_less(A, B)));
  case ECO_OP_AT_MOST: FILL(truth(wide_at_most(A, B)));
  case ECO_OP_EQUAL: FILL(truth(wide_equal(A, B)));
  case ECO_OP_AND: FILL(falsity(is_zero(A) | is_zero(B)));
  case ECO_OP_OR: FILL(falsity(is_zero(A) & is_zero(B)));
  case ECO_OP_IF: FILL(wide_pick(is_zero(A), C, B));
  default: FILL(A);
  }
}

WIDE_INLINE bool evaluate(const eco_program *program, eco_frame *frame, bank_list banks) {
  for (int i = 0; i < program->code.count; i++) {
    const eco_instruction *instruction = &program->code.items[i];
    if (instruction->op == ECO_OP_PROBE) {
      if (!call_probe(program, instruction->call, frame, banks)) return false;
      continue;
    }
    float *out = instruction->is_result ? frame->results[instruction->out]
                                        : frame->registers + instruction->out;
    if (instruction->op != ECO_OP_GUARD)
      compute(instruction, frame, banks, out);
    else if (!guard(instruction, frame, banks, out))
      return false;
  }
  return true;
}

/* The narrow kernels have a second copy, with no loops, for a lone agent. */
static bool evaluate_alone(const eco_program *program, eco_frame *frame) {
  float columns[3 * ECO_MAX_COLUMNS + ECO_MAX_LANES]; /* the young read their parents' too */
  for (int i = 0; i < program->columns.count; i++)
    columns[program->columns.items[i]] = frame->columns[program->columns.items[i]][frame->first];
  return evaluate(program, frame,
                  (const float *[]){[ECO_IN_REGISTER] = frame->registers,
                                    [ECO_IN_SPLAT] = frame->splats,
                                    [ECO_IN_COLUMN] = columns});
}

bool ECO_WIDE(eco_evaluate)(const eco_program *program, eco_frame *frame) {
  return LANES <= 4 && frame->count == 1 && !program->inputs.count ? evaluate_alone(program, frame)
                                                                   : evaluate(program, frame, NULL);
}
