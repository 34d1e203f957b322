/* The expression graph: everything that a model computes, as one set of shared terms.
 *
 * Users' formulas and the parts' own arithmetic are both built here. Equal terms are one term and
 * constants are folded, and a program computes only the terms that its results need.
 *
 * Building never stops at an error: it records the first in `graph->error` and gives zeros. */
#ifndef ECO_EXPR_GRAPH_H
#define ECO_EXPR_GRAPH_H

#include <string.h>

#include "schema/keys.h"

typedef int32_t eco_expr;
enum { ECO_ABSENT = -1, ECO_ZERO = 0, ECO_TRUE = 1 }; /* ECO_TRUE is the number 1 */

/* How often a term must be computed. The first three are held once, in double precision. */
typedef enum {
  ECO_CONSTANT,
  ECO_PARAMETRIC, /* when a parameter changes */
  ECO_SHARED,     /* each step */
  ECO_INDIVIDUAL, /* for each agent */
  ECO_PAIRWISE    /* for each agent and each neighbour */
} eco_level;

typedef enum {
  /* Leaves, which `payload` identifies. */
  ECO_OP_NUMBER,
  ECO_OP_INPUT,
  ECO_OP_COLUMN,
  ECO_OP_PAIR_COLUMN,
  ECO_OP_RANDOM,  /* uniform in (0, 1) */
  ECO_OP_ORDINAL, /* the agent's place in its release */
  ECO_OP_READING, /* an output of a probe */
  /* One argument. */
  ECO_OP_NEGATE,
  ECO_OP_ABS,
  ECO_OP_FLOOR,
  ECO_OP_SQRT,
  ECO_OP_EXP,
  ECO_OP_LOG,
  ECO_OP_SIN,
  ECO_OP_COS,
  /* Two. A condition is 1 or 0, and anything but 0 counts as true. */
  ECO_OP_ADD,
  ECO_OP_SUBTRACT,
  ECO_OP_MULTIPLY,
  ECO_OP_DIVIDE,
  ECO_OP_MIN,
  ECO_OP_MAX,
  ECO_OP_WRAP, /* into [0, b), even where rounding would give b */
  ECO_OP_LOST, /* the part of b that rounding loses when b is added to a */
  ECO_OP_POWER,
  ECO_OP_ATAN2,
  ECO_OP_GAMMA,     /* a draw with the shape a and a scale of 1, which the uniform draw b seeds */
  ECO_OP_VON_MISES, /* likewise an angle about 0, with the concentration a */
  ECO_OP_POISSON,   /* and a count with the mean a */
  ECO_OP_LESS,
  ECO_OP_AT_MOST,
  ECO_OP_EQUAL,
  ECO_OP_AND,
  ECO_OP_OR,
  /* Three. */
  ECO_OP_IF,
  ECO_OP_BINOMIAL, /* the successes in a trials with the chance b, which the uniform draw c seeds */
  ECO_OP_GUARD,    /* fails unless the first is finite, and holds it between the other two */
  /* Only in programs. */
  ECO_OP_STORE,
  ECO_OP_MULTIPLY_ADD, /* rounded twice, as the two would be */
  ECO_OP_CLAMP,
  ECO_OP_SKIP_UNLESS_ANY, /* passes over `out` instructions, unless some agent's condition holds */
  ECO_OP_SKIP_IF_ALL,     /* likewise, if every agent's does */
  ECO_OP_PROBE
} eco_op;

static inline int eco_op_arity(eco_op op) {
  return op < ECO_OP_NEGATE ? 0 : op < ECO_OP_ADD ? 1 : op < ECO_OP_IF ? 2 : 3;
}

typedef struct {
  uint64_t payload;
  uint64_t moved_by; /* a bit for each shared input below it; beyond 64, several have one bit */
  eco_expr args[3];
  int32_t splat;  /* its slot among the shared values that programs read, plus one; or 0 */
  uint16_t chain; /* the longest run of terms below it */
  uint8_t op, level;
  bool sensed; /* a probe's reading lies below it */
  bool drawn;  /* a random draw does, other than under a probe, or it is one */
  bool timed;  /* it is a condition made by ex_happens */
} eco_term;

/* A value that must stay finite and in range, and the place to blame when it does not. */
typedef struct {
  eco_expr value;
  const char *name;
  eco_site site;
  eco_range range;
  eco_dimension dimension;
  const char *complaint; /* when set, the value is a condition, and this says what failed */
} eco_guard;

typedef struct eco_frame eco_frame;

/* One argument for a batch of agents. Entry i is at[i & mask]: the mask is 0 for a shared value. */
typedef struct {
  const float *at;
  int mask;
} eco_span;

static inline float eco_span_at(eco_span span, int i) { return span.at[i & span.mask]; }

static inline void eco_span_copy(float *to, eco_span span, int count) {
  if (span.mask) memcpy(to, span.at, (size_t)count * sizeof *to);
  for (int i = 0; !span.mask && i < count; i++) to[i] = *span.at;
}

enum { ECO_MAX_PROBE_ARGS = 128, ECO_MAX_PROBE_OUTPUTS = 16 };

/* Lets a part put its own code into a program, as sight does. `outputs[i]` is NULL for a reading
 * that nothing uses. A probe only reads the world, and returns false after eco_frame_fault. */
typedef struct {
  bool (*run)(const void *data, eco_frame *frame, const eco_span *args, float *const *outputs);
  const void *data;
  eco_expr args[ECO_MAX_PROBE_ARGS];
  int arg_count;
  int registers;    /* how many it needs for itself, from frame->spare on */
  bool finite;      /* its readings always are, so they need no guard */
  bool counts;      /* its first reading is a count, and so is finite */
  bool keeps_tally; /* of the usage of rules, so it runs even where nobody needs its readings */
  bool of_map;      /* it reads nothing of a world, so it can run before there is one */
  eco_range range;  /* of its first reading, as far as that is known */
  int index;
} eco_probe;

typedef ECO_LIST(eco_expr) eco_expr_list;

typedef struct {
  eco_expr input;
  double least, most;
} eco_input_range;

typedef struct {
  eco_region *region;
  eco_error *error;   /* only while the model is being compiled */
  eco_site site;      /* of the formula read last, for errors that have no better place */
  bool draws_by_pair; /* while it is set, a new random draw is one for each neighbour */
  ECO_LIST(eco_term) terms;
  eco_expr *table; /* open addressing, over `terms` */
  int table_size;
  ECO_LIST(eco_probe *) probes;
  ECO_LIST(eco_guard) guards;
  ECO_LIST(eco_input_range) ranges;       /* of the inputs that are held to one */
  eco_expr_list computed[ECO_INDIVIDUAL]; /* by level, in an order that respects their arguments */
  eco_expr_list splats[ECO_INDIVIDUAL];   /* likewise */
  int splat_count;
  eco_expr_list changing_inputs; /* those of the inputs and guards that a step can change */
  ECO_LIST(int) changing_guards;
  int registers;                /* the most that any program needs */
  struct eco_term_notes *notes; /* by term; see program.c */
  int note_count, programs;
} eco_graph;

bool eco_graph_init(eco_graph *graph, eco_region *region, eco_error *error);

static inline const eco_term *eco_term_of(const eco_graph *graph, eco_expr expr) {
  return &graph->terms.items[expr];
}
static inline eco_level eco_level_of(const eco_graph *graph, eco_expr expr) {
  return (eco_level)graph->terms.items[expr].level;
}
double eco_constant_of(const eco_graph *graph, eco_expr expr);

eco_expr eco_number(eco_graph *graph, double value);
eco_expr eco_input(eco_graph *graph, eco_level level); /* a new value that a world supplies */
eco_expr eco_leaf(eco_graph *graph, eco_op op, uint64_t payload);
eco_expr eco_apply(eco_graph *graph, eco_op op, eco_expr a, eco_expr b, eco_expr c);

/* Copies `probe` into the graph. Its arguments may still be changed until a program uses it. */
eco_probe *eco_add_probe(eco_graph *graph, const eco_probe *probe);
eco_expr eco_reading(eco_graph *graph, const eco_probe *probe, int output);

/* Gives the guarded value. One that differs between agents is held in range; any other is refused
 * when it is out of range, as early as it can be known. */
eco_expr eco_guarded(eco_graph *graph, eco_guard guard);

/* Puts another value under the guard that `guarded` has. */
eco_expr eco_guard_likewise(eco_graph *graph, eco_expr guarded, eco_expr value);

void eco_require(eco_graph *graph, eco_expr condition, eco_site site, const char *complaint);

/* Requires least <= most, where both follow from the parameters alone. */
void eco_require_order(eco_graph *graph, eco_expr least, eco_expr most, eco_site site,
                       const char *complaint);
bool eco_guard_check(const eco_guard *guard, double value, eco_status status, eco_error *error);

/* What `op` gives for shared values. The kernel in evaluate_wide.c does the same for agents. */
double eco_op_compute(eco_op op, double a, double b, double c);

#define ECO_UNARY(name, op)                                                                        \
  static inline eco_expr name(eco_graph *graph, eco_expr a) {                                      \
    return eco_apply(graph, op, a, 0, 0);                                                          \
  }
#define ECO_BINARY(name, op)                                                                       \
  static inline eco_expr name(eco_graph *graph, eco_expr a, eco_expr b) {                          \
    return eco_apply(graph, op, a, b, 0);                                                          \
  }

/* Formulas in the parts are long enough without a prefix on every operator. */
ECO_UNARY(ex_negate, ECO_OP_NEGATE)
ECO_UNARY(ex_abs, ECO_OP_ABS)
ECO_UNARY(ex_floor, ECO_OP_FLOOR)
ECO_UNARY(ex_sqrt, ECO_OP_SQRT)
ECO_UNARY(ex_exp, ECO_OP_EXP)
ECO_UNARY(ex_log, ECO_OP_LOG)
ECO_UNARY(ex_sin, ECO_OP_SIN)
ECO_UNARY(ex_cos, ECO_OP_COS)
ECO_BINARY(ex_add, ECO_OP_ADD)
ECO_BINARY(ex_sub, ECO_OP_SUBTRACT)
ECO_BINARY(ex_mul, ECO_OP_MULTIPLY)
ECO_BINARY(ex_div, ECO_OP_DIVIDE)
ECO_BINARY(ex_min, ECO_OP_MIN)
ECO_BINARY(ex_max, ECO_OP_MAX)
ECO_BINARY(ex_lost, ECO_OP_LOST)
ECO_BINARY(ex_atan2, ECO_OP_ATAN2)
ECO_BINARY(ex_less, ECO_OP_LESS)
ECO_BINARY(ex_at_most, ECO_OP_AT_MOST)
ECO_BINARY(ex_equal, ECO_OP_EQUAL)
ECO_BINARY(ex_and, ECO_OP_AND)
ECO_BINARY(ex_or, ECO_OP_OR)

static inline eco_expr ex_if(eco_graph *graph, eco_expr condition, eco_expr yes, eco_expr no) {
  return eco_apply(graph, ECO_OP_IF, condition, yes, no);
}
static inline eco_expr ex_not(eco_graph *graph, eco_expr a) { return ex_equal(graph, a, ECO_ZERO); }
static inline eco_expr ex_positive(eco_graph *graph, eco_expr a) {
  return ex_less(graph, ECO_ZERO, a);
}
static inline eco_expr ex_times(eco_graph *graph, eco_expr a, double factor) {
  return ex_mul(graph, a, eco_number(graph, factor));
}

#endif
