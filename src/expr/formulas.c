/* Formulas that several parts share. */
#include "expr/formulas.h"

#include <math.h>

#include "base/maths.h"
#include "base/random.h"
#include "base/text.h"

/* The square of a shorter length has lost digits in a 32-bit float. */
#define SHORTEST 1e-18

eco_expr ex_clamp(eco_graph *g, eco_expr value, eco_expr least, eco_expr most) {
  return ex_min(g, most, ex_max(g, least, value)); /* in this order, NaN gets through to a guard */
}

eco_expr ex_mod(eco_graph *g, eco_expr value, eco_expr period) {
  return ex_sub(g, value, ex_mul(g, period, ex_floor(g, ex_div(g, value, period))));
}

eco_expr ex_lerp(eco_graph *g, eco_expr from, eco_expr to, eco_expr share) {
  return ex_add(g, from, ex_mul(g, ex_sub(g, to, from), share));
}

eco_expr ex_power(eco_graph *g, eco_expr base, eco_expr exponent) {
  double times = eco_level_of(g, exponent) == ECO_CONSTANT ? eco_constant_of(g, exponent) : 0;
  if (times == 0.5) return ex_sqrt(g, base);
  if (times == 0 || !(fabs(times) <= 16) || floor(times) != times)
    return eco_apply(g, ECO_OP_POWER, base, exponent, 0);
  eco_expr product = ECO_TRUE;
  for (int n = (int)fabs(times); n; n >>= 1, base = ex_mul(g, base, base))
    if (n & 1) product = ex_mul(g, product, base);
  return times < 0 ? ex_div(g, ECO_TRUE, product) : product;
}

eco_expr ex_divides(eco_graph *g, eco_expr part, eco_expr whole) {
  eco_expr times = ex_div(g, whole, part),
           nearest = ex_floor(g, ex_add(g, times, eco_number(g, 0.5)));
  return ex_at_most(g, ex_abs(g, ex_sub(g, times, nearest)), ex_times(g, nearest, 1e-9));
}

eco_expr ex_decay(eco_graph *g, eco_expr half_life, eco_expr dt) {
  return ex_exp(g, ex_div(g, ex_times(g, dt, -ECO_LN2), half_life));
}

/* Near 0 it is a series, since the difference would be all rounding. */
eco_expr ex_mean_decay(eco_graph *g, eco_expr x) {
  eco_expr series = ECO_TRUE;
  for (int n = 5; n > 1; n--)
    series = ex_sub(g, ECO_TRUE, ex_mul(g, ex_times(g, x, 1.0 / n), series));
  return ex_if(g, ex_less(g, ex_abs(g, x), eco_number(g, 0.1)), series,
               ex_div(g, ex_sub(g, ECO_TRUE, ex_exp(g, ex_negate(g, x))), x));
}

eco_expr ex_product(eco_graph *g, eco_expr a, eco_expr b) {
  return a == ECO_ZERO || b == ECO_ZERO ? ECO_ZERO : ex_mul(g, a, b);
}

uint64_t eco_substream(uint64_t stream, const char *name) {
  return eco_combine(stream, eco_text_hash(name));
}

eco_expr ex_uniform(eco_graph *g, uint64_t stream) { return eco_leaf(g, ECO_OP_RANDOM, stream); }

/* Box and Muller. The sine makes it 0 when both draws are a half, as eco_typical assumes. */
eco_expr ex_normal(eco_graph *g, uint64_t stream) {
  eco_expr radius = ex_sqrt(g, ex_times(g, ex_log(g, ex_uniform(g, stream)), -2));
  eco_expr angle = ex_times(g, ex_uniform(g, eco_substream(stream, "angle")), 2 * ECO_PI);
  return ex_mul(g, radius, ex_sin(g, angle));
}

/* A small draw is its own wait, where 1 less the draw would round to 1. */
eco_expr ex_wait(eco_graph *g, uint64_t stream) {
  eco_expr draw = ex_uniform(g, stream);
  return ex_if(g, ex_less(g, draw, eco_number(g, 1e-3)), draw,
               ex_negate(g, ex_log(g, ex_sub(g, ECO_TRUE, draw))));
}

/* Compares the wait for the next one, since 1 - exp(-rate dt) rounds to 0 for rare things. */
eco_expr ex_happens(eco_graph *g, eco_expr rate, eco_expr dt, uint64_t stream) {
  eco_expr happens = ex_less(g, ex_wait(g, stream), ex_mul(g, rate, dt));
  if (!eco_failed(g->error)) g->terms.items[happens].timed = true;
  return happens;
}

eco_vector vec_add(eco_graph *g, eco_vector a, eco_vector b) {
  return (eco_vector){ex_add(g, a.x, b.x), ex_add(g, a.y, b.y)};
}

eco_vector vec_sub(eco_graph *g, eco_vector a, eco_vector b) {
  return (eco_vector){ex_sub(g, a.x, b.x), ex_sub(g, a.y, b.y)};
}

eco_vector vec_negate(eco_graph *g, eco_vector a) {
  return (eco_vector){ex_negate(g, a.x), ex_negate(g, a.y)};
}

eco_vector vec_scale(eco_graph *g, eco_vector a, eco_expr factor) {
  return (eco_vector){ex_mul(g, a.x, factor), ex_mul(g, a.y, factor)};
}

eco_vector vec_if(eco_graph *g, eco_expr condition, eco_vector yes, eco_vector no) {
  return (eco_vector){ex_if(g, condition, yes.x, no.x), ex_if(g, condition, yes.y, no.y)};
}

eco_expr vec_dot(eco_graph *g, eco_vector a, eco_vector b) {
  return ex_add(g, ex_mul(g, a.x, b.x), ex_mul(g, a.y, b.y));
}

eco_expr vec_cross(eco_graph *g, eco_vector a, eco_vector b) {
  return ex_sub(g, ex_mul(g, a.x, b.y), ex_mul(g, a.y, b.x));
}

eco_expr vec_length(eco_graph *g, eco_vector a) { return ex_sqrt(g, vec_dot(g, a, a)); }
eco_expr vec_angle(eco_graph *g, eco_vector a) { return ex_atan2(g, a.y, a.x); }

eco_vector vec_at_angle(eco_graph *g, eco_expr angle) {
  return (eco_vector){ex_cos(g, angle), ex_sin(g, angle)};
}

eco_vector vec_rotate(eco_graph *g, eco_vector a, eco_vector turn) {
  return (eco_vector){ex_sub(g, ex_mul(g, a.x, turn.x), ex_mul(g, a.y, turn.y)),
                      ex_add(g, ex_mul(g, a.x, turn.y), ex_mul(g, a.y, turn.x))};
}

eco_expr vec_points(eco_graph *g, eco_vector a) {
  return ex_less(g, eco_number(g, SHORTEST), vec_length(g, a));
}

eco_vector vec_unit_or(eco_graph *g, eco_vector a, eco_vector default_value) {
  eco_expr length = vec_length(g, a);
  eco_vector unit = {ex_div(g, a.x, length), ex_div(g, a.y, length)};
  return vec_if(g, vec_points(g, a), unit, default_value);
}

eco_vector vec_unit(eco_graph *g, eco_vector a) {
  return vec_unit_or(g, a, (eco_vector){ECO_ZERO, ECO_ZERO});
}

eco_vector vec_limit(eco_graph *g, eco_vector a, eco_expr most) {
  eco_expr length = vec_length(g, a);
  return vec_scale(g, a, ex_if(g, ex_less(g, most, length), ex_div(g, most, length), ECO_TRUE));
}
