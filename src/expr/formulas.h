/* Formulas that several parts share: vectors in the plane, random draws, and a few others. */
#ifndef ECO_EXPR_FORMULAS_H
#define ECO_EXPR_FORMULAS_H

#include "expr/graph.h"

eco_expr ex_clamp(eco_graph *g, eco_expr value, eco_expr least, eco_expr most);
eco_expr ex_mod(eco_graph *g, eco_expr value, eco_expr period);
eco_expr ex_lerp(eco_graph *g, eco_expr from, eco_expr to, eco_expr share);
eco_expr ex_power(eco_graph *g, eco_expr base, eco_expr exponent);

/* Whether `whole` is a whole number of `part`, forgiving rounding. */
eco_expr ex_divides(eco_graph *g, eco_expr part, eco_expr whole);

/* The share that is left after `dt`. */
eco_expr ex_decay(eco_graph *g, eco_expr half_life, eco_expr dt);

/* (1 - exp(-x)) / x: the mean share that is left, over a time in which exp(-x) comes to be. */
eco_expr ex_mean_decay(eco_graph *g, eco_expr x);

/* A product that is ECO_ZERO if either factor is. */
eco_expr ex_product(eco_graph *g, eco_expr a, eco_expr b);

/* The key of the rule or value called `name` within the one whose key is `stream`. */
uint64_t eco_substream(uint64_t stream, const char *name);

eco_expr ex_uniform(eco_graph *g, uint64_t stream); /* in (0, 1) */
eco_expr ex_normal(eco_graph *g, uint64_t stream);  /* mean 0, standard deviation 1 */
eco_expr ex_wait(eco_graph *g, uint64_t stream);    /* exponential, with mean 1 */

/* Whether something that happens at `rate` happens within `dt`. */
eco_expr ex_happens(eco_graph *g, eco_expr rate, eco_expr dt, uint64_t stream);

typedef struct {
  eco_expr x, y;
} eco_vector;

eco_vector vec_add(eco_graph *g, eco_vector a, eco_vector b);
eco_vector vec_sub(eco_graph *g, eco_vector a, eco_vector b);
eco_vector vec_negate(eco_graph *g, eco_vector a);
eco_vector vec_scale(eco_graph *g, eco_vector a, eco_expr factor);
eco_vector vec_if(eco_graph *g, eco_expr condition, eco_vector yes, eco_vector no);
eco_expr vec_dot(eco_graph *g, eco_vector a, eco_vector b);
eco_expr vec_cross(eco_graph *g, eco_vector a, eco_vector b);
eco_expr vec_length(eco_graph *g, eco_vector a);
eco_expr vec_angle(eco_graph *g, eco_vector a);
eco_vector vec_at_angle(eco_graph *g, eco_expr angle);

/* Turns `a` anticlockwise by the angle of the unit vector `turn`. */
eco_vector vec_rotate(eco_graph *g, eco_vector a, eco_vector turn);

/* Whether `a` is long enough to have a direction. */
eco_expr vec_points(eco_graph *g, eco_vector a);

/* The direction of `a`; or, when it has none, `default_value` or zero. */
eco_vector vec_unit_or(eco_graph *g, eco_vector a, eco_vector default_value);
eco_vector vec_unit(eco_graph *g, eco_vector a);

/* `a`, shortened if it is longer than `most`. */
eco_vector vec_limit(eco_graph *g, eco_vector a, eco_expr most);

#endif
