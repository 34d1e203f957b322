/* Lets a program pass over the work that no agent of a batch needs: the rules of a state that none
 * is in, a sense that only those read, or the arm of an `if` that none takes. */
#ifndef ECO_EXPR_SKIPS_H
#define ECO_EXPR_SKIPS_H

#include "expr/program.h"

/* A gate is open for an agent when its condition is true, or for some gates when it is false. */
typedef struct {
  eco_expr condition;
  bool opens_if;
  eco_operand place;
} eco_gate;

/* A bit for each gate that every use of a value lies behind. A program has at most 64. */
typedef uint64_t eco_gate_set;
enum { ECO_MAX_GATES = 64 };

/* `behind` has a set for each instruction. A gate's condition must be in its place throughout the
 * instructions that are behind it. */
void eco_insert_skips(eco_program *program, const eco_gate_set *behind, const eco_gate *gates,
                      eco_region *region, eco_error *error);

#endif
