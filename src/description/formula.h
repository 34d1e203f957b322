/* Formulas as trees that keep the shape in which they were written, which the expression graph
 * does not. */
#ifndef ECO_DESCRIPTION_FORMULA_H
#define ECO_DESCRIPTION_FORMULA_H

#include "base/memory.h"

typedef enum {
  ECO_FORMULA_NUMBER,
  ECO_FORMULA_NAME,   /* one of the scenario's */
  ECO_FORMULA_SYMBOL, /* one of a template's, such as ~v_j' */
  ECO_FORMULA_CALL,
  ECO_FORMULA_OPERATOR, /* with one argument or two */
  ECO_FORMULA_TUPLE,
  ECO_FORMULA_WORDS /* what could not be read as a formula */
} eco_formula_kind;

/* From loosest to tightest. */
typedef enum {
  ECO_BINDS_AS_LIST,
  ECO_BINDS_AS_EQUATION,
  ECO_BINDS_AS_OR,
  ECO_BINDS_AS_AND,
  ECO_BINDS_AS_NOT,
  ECO_BINDS_AS_COMPARISON,
  ECO_BINDS_AS_SUM,
  ECO_BINDS_AS_PRODUCT,
  ECO_BINDS_AS_POWER,
  ECO_BINDS_AS_ATOM
} eco_binding;

typedef struct eco_formula {
  eco_formula_kind kind;
  eco_binding binding;
  const char *text;   /* the digits, the name or the operator */
  const char *unit;   /* of a number; or empty */
  const char *source; /* of a call, as it was written */
  bool users;         /* it is from the scenario, and not from a template */
  ECO_LIST(const struct eco_formula *) args;
} eco_formula;

/* A scenario's expression. Both return NULL only when memory runs out. */
const eco_formula *eco_formula_read(const char *text, eco_region *region, eco_error *error);

/* A template's mathematics: the same language with =, <-, tuples, ~vectors, sub_scripts and primes,
 * and with a scenario's expressions in "quotes". */
const eco_formula *eco_formula_read_template(const char *text, eco_region *region,
                                             eco_error *error);

#endif
