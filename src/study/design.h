/* A study's design: which values the parameters take in each condition. A condition's values are
 * computed from its number, so a design of any size takes no memory. */
#ifndef ECO_STUDY_DESIGN_H
#define ECO_STUDY_DESIGN_H

#include "model/model.h"

typedef enum {
  ECO_GRID,
  ECO_CONDITIONS,
  ECO_LATIN_HYPERCUBE,
  ECO_MORRIS,
  ECO_SOBOL
} eco_design_kind;

enum { ECO_MAX_FACTORS = 200, ECO_MAX_RUNS = 1000000000 };

/* A parameter that the design varies. */
typedef struct {
  int parameter;
  const eco_parameter *declared;
  const eco_parameter_info *info;
  ECO_LIST(double) values; /* a grid's levels; one for each named condition; or a range's ends */
  bool by_ratio;           /* its range is sampled evenly in the logarithm */
  bool *named;             /* by named condition: whether it gives this a value of its own */
} eco_factor;

typedef struct {
  eco_design_kind kind;
  ECO_LIST(eco_factor) factors;
  ECO_LIST(const char *) names; /* of named conditions */
  int64_t conditions;
  int64_t samples; /* or Morris's trajectories */
  int levels;      /* Morris's */
} eco_design;

extern const eco_table eco_design_table;

/* `node` may be NULL, for one condition. `base` has each parameter's value where none is given. */
bool eco_design_read(eco_design *design, const eco_node *node, const eco_model *model,
                     const double *base, eco_region *region, eco_error *error);

/* The value that is this share of the way along a range; and the other way round. A whole number
 * has the stretch up to the next. */
double eco_factor_value_at(const eco_factor *factor, double share);
double eco_factor_share_of(const eco_factor *factor, double value);

double eco_design_value(const eco_design *design, int64_t condition, int factor);

/* Fills in what the condition sets, which for a named one is only what it names. Returns how many.
 */
int eco_design_settings(const eco_design *design, int64_t condition, eco_setting *settings);

/* The condition's name, its values as "a=1 b=2", or its number when it is a sample. */
typedef struct {
  char text[512];
} eco_label;

eco_label eco_design_label(const eco_design *design, int64_t condition);

/* A value by its name, or with its unit unless that is a metre or a second: "0.5/day". */
eco_label eco_factor_label(const eco_factor *factor, double value);

/* A Morris trajectory has one more condition than there are factors. This gives the one in which
 * `factor` has just moved, and how far that was as a share of its range. */
int64_t eco_morris_move(const eco_design *design, int64_t trajectory, int factor, double *share);

/* A Sobol sample has conditions A, B, and then for each factor A with that factor from B. */
enum { ECO_SOBOL_A, ECO_SOBOL_B, ECO_SOBOL_MIXED };

/* Reads one entry of a mapping from parameters to values. */
bool eco_setting_read(const eco_model *model, const eco_node *name, const eco_node *value,
                      eco_setting *setting, eco_error *error);

#endif
