/* Programs: terms of the graph in an order, run over a batch of agents one operation at a time.
 * A batch's registers fit the first-level cache, so it goes through all its stages while there. */
#ifndef ECO_EXPR_PROGRAM_H
#define ECO_EXPR_PROGRAM_H

#include "base/simd.h"
#include "expr/formulas.h"

enum { ECO_BATCH = 256, ECO_REGISTER_SIZE = ECO_BATCH + ECO_MAX_LANES };

/* The arrays that operands lie in. Column c is the bank ECO_IN_COLUMN + c. */
enum { ECO_IN_REGISTER, ECO_IN_SPLAT, ECO_IN_COLUMN };

typedef struct {
  int16_t bank, mask; /* the mask is that of its span */
  int at;             /* an offset in floats */
} eco_operand;

typedef struct {
  const eco_probe *probe;
  eco_operand args[ECO_MAX_PROBE_ARGS];
  int outputs[ECO_MAX_PROBE_OUTPUTS]; /* register offsets; -1 for a reading that nothing uses */
  int output_count;                   /* up to the last that is used */
  float enough; /* where the first reading is a count, it need go no higher than this */
} eco_probe_call;

typedef struct {
  eco_op op;
  bool is_result;
  int out; /* the result's number, or else a register's offset */
  eco_operand args[3];
  uint64_t payload;
  const eco_probe_call *call;
} eco_instruction;

typedef struct {
  ECO_LIST(eco_instruction) code;
  ECO_LIST(int) columns; /* that it reads */
  int result_count;
  int registers; /* its own; those of its probes lie after them */

  /* A program over pairs reads whatever is not pairwise or shared as columns of its own, one for
   * each of these terms. They are pair columns, and values of the observer. */
  eco_expr_list inputs;
} eco_program;

/* `level` is ECO_INDIVIDUAL or ECO_PAIRWISE. */
bool eco_program_compile(eco_program *program, eco_graph *graph, const eco_expr *results, int count,
                         eco_level level);

/* See state/usage.h. */
typedef struct {
  int64_t considered, fired;
} eco_use;

/* One run of a program. Arrays must have ECO_MAX_LANES entries to spare after the batch. */
struct eco_frame {
  int first, count;      /* the batch's rows; at most ECO_BATCH */
  bool more_follow;      /* another whole batch does, and should be fetched meanwhile */
  float *const *columns; /* whole columns */
  float *const *results; /* where the results of row `first` go */
  const uint32_t *keys;  /* what keys each row's random draws, from row `first` on */
  int ordinal;           /* the place of row `first` in its release */
  uint64_t moment;       /* see eco_random_moment */
  const float *splats;
  float *registers, *spare;
  const void *world, *subject; /* for probes; see eco_state_frame */
  eco_use *usage;              /* by rule */
  eco_simd simd;
  int worker;
  float enough; /* of the probe that is being called */

  int fault_guard, fault_row; /* when it fails */
};

static inline bool eco_frame_fault(eco_frame *frame, int guard, int offset) {
  frame->fault_guard = guard;
  frame->fault_row = frame->first + offset;
  return false;
}

/* A vector that whoever runs the program supplies, as two floats for each agent in the frame's
 * `subject`. */
eco_vector eco_supplied_vector(eco_graph *graph);

typedef bool eco_evaluator(const eco_program *program, eco_frame *frame);
ECO_DECLARE_KERNEL(eco_evaluator, eco_evaluate)

/* Every width gives the same bits, and a few agents are quickest with the narrowest vectors. */
static inline eco_simd eco_frame_simd(const eco_frame *frame) {
  return frame->count <= 4 && frame->simd > 1 ? (eco_simd)1 : frame->simd;
}

static inline bool eco_program_run(const eco_program *program, eco_frame *frame) {
  return ECO_KERNEL(eco_evaluate, eco_frame_simd(frame))(program, frame);
}

#endif
