/* The functions of the expression language. */
#include "expr/functions.h"

#include <math.h>

#include "base/maths.h"
#include "expr/formulas.h"
#include "expr/shared.h"

static eco_expr build_if(const eco_call *c) {
  return ex_if(c->graph, c->args[0], c->args[1], c->args[2]);
}
static eco_expr build_mod(const eco_call *c) { return ex_mod(c->graph, c->args[0], c->args[1]); }

static eco_expr build_clamp(const eco_call *c) {
  return ex_clamp(c->graph, c->args[0], c->args[1], c->args[2]);
}

static eco_expr build_lerp(const eco_call *c) {
  return ex_lerp(c->graph, c->args[0], c->args[1], c->args[2]);
}

static eco_expr build_ceil(const eco_call *c) {
  return ex_sub(c->graph, ECO_ZERO, ex_floor(c->graph, ex_negate(c->graph, c->args[0])));
}

static eco_expr build_round(const eco_call *c) {
  eco_graph *g = c->graph;
  eco_expr below = ex_floor(g, c->args[0]);
  return ex_add(g, below, ex_at_most(g, eco_number(g, 0.5), ex_sub(g, c->args[0], below)));
}

static eco_expr build_sign(const eco_call *c) {
  eco_graph *g = c->graph;
  return ex_sub(g, ex_positive(g, c->args[0]), ex_less(g, c->args[0], ECO_ZERO));
}

static eco_expr build_tan(const eco_call *c) {
  return ex_div(c->graph, ex_sin(c->graph, c->args[0]), ex_cos(c->graph, c->args[0]));
}

static eco_expr build_hypot(const eco_call *c) {
  return vec_length(c->graph, (eco_vector){c->args[0], c->args[1]});
}

static eco_expr build_uniform(const eco_call *c) {
  return ex_lerp(c->graph, c->args[0], c->args[1], ex_uniform(c->graph, c->stream));
}

static eco_expr build_normal(const eco_call *c) {
  eco_graph *g = c->graph;
  return ex_add(g, c->args[0], ex_mul(g, c->args[1], ex_normal(g, c->stream)));
}

static eco_expr build_lognormal(const eco_call *c) {
  eco_graph *g = c->graph;
  return ex_mul(g, c->args[0], ex_exp(g, ex_mul(g, c->args[1], ex_normal(g, c->stream))));
}

static eco_expr build_exponential(const eco_call *c) {
  eco_graph *g = c->graph;
  return ex_mul(g, ex_negate(g, c->args[0]), ex_log(g, ex_uniform(g, c->stream)));
}

static eco_expr build_gamma(const eco_call *c) {
  eco_graph *g = c->graph;
  return ex_mul(g, c->args[1], eco_apply(g, ECO_OP_GAMMA, c->args[0], ex_uniform(g, c->stream), 0));
}

/* A draw whose parameter makes no sense is not a number, as that of `gamma` is. */
static eco_expr if_sound(eco_graph *g, eco_expr sound, eco_expr draw) {
  return ex_if(g, sound, draw, eco_number(g, (double)NAN));
}

static eco_expr build_weibull(const eco_call *c) {
  eco_graph *g = c->graph;
  eco_expr unit = ex_exp(g, ex_div(g, ex_log(g, ex_wait(g, c->stream)), c->args[0]));
  return if_sound(g, ex_positive(g, c->args[0]), ex_mul(g, c->args[1], unit));
}

static eco_expr build_von_mises(const eco_call *c) {
  eco_graph *g = c->graph;
  return ex_add(g, c->args[0],
                eco_apply(g, ECO_OP_VON_MISES, c->args[1], ex_uniform(g, c->stream), 0));
}

static eco_expr build_wrapped_cauchy(const eco_call *c) {
  eco_graph *g = c->graph;
  eco_expr cosine = c->args[1];
  eco_vector half =
      vec_at_angle(g, ex_times(g, ex_sub(g, ex_uniform(g, c->stream), eco_number(g, 0.5)), ECO_PI));
  eco_expr angle = ex_atan2(g, ex_mul(g, half.y, ex_sub(g, ECO_TRUE, cosine)),
                            ex_mul(g, half.x, ex_add(g, ECO_TRUE, cosine)));
  return if_sound(g, ex_at_most(g, ex_abs(g, cosine), ECO_TRUE),
                  ex_add(g, c->args[0], ex_times(g, angle, 2)));
}

static eco_expr build_poisson(const eco_call *c) {
  return eco_apply(c->graph, ECO_OP_POISSON, c->args[0], ex_uniform(c->graph, c->stream), 0);
}

static eco_expr build_binomial(const eco_call *c) {
  return eco_apply(c->graph, ECO_OP_BINOMIAL, c->args[0], c->args[1],
                   ex_uniform(c->graph, c->stream));
}

/* Two gamma draws, in logarithms, since those of small shapes are too small for a float. */
static eco_expr build_beta(const eco_call *c) {
  eco_graph *g = c->graph;
  eco_expr logs[2];
  for (uint64_t i = 0; i < 2; i++) {
    eco_expr shape = ex_if(g, ex_positive(g, c->args[i]), c->args[i], eco_number(g, (double)NAN)),
             larger = eco_apply(g, ECO_OP_GAMMA, ex_add(g, shape, ECO_TRUE),
                                ex_uniform(g, c->stream + i), 0);
    logs[i] = ex_sub(g, ex_log(g, larger), ex_div(g, ex_wait(g, c->stream + 2 + i), shape));
  }
  return ex_div(g, ECO_TRUE, ex_add(g, ECO_TRUE, ex_exp(g, ex_sub(g, logs[1], logs[0]))));
}

static eco_expr build_chance(const eco_call *c) {
  return ex_less(c->graph, ex_uniform(c->graph, c->stream), c->args[0]);
}

bool eco_check_steady(eco_graph *graph, eco_expr value, eco_site site) {
  return !eco_has_draw(graph, value) || eco_reject(graph->error, site,
                                                   "this would be drawn afresh at every step; draw "
                                                   "it once, in a trait, and use that here");
}

static eco_expr interval_of(const eco_call *c) {
  for (const eco_scope *scope = c->scope; scope; scope = scope->outer)
    if (scope->interval != ECO_ZERO) return scope->interval;
  return eco_reject(c->graph->error, c->graph->site,
                    "`happens` and `at` are for what is asked at a steady pace: a field, or an "
                    "agent's drives, brain, motion, acts and life. The timeline has the key `at`");
}

static eco_expr build_happens(const eco_call *c) {
  return ex_happens(c->graph, c->args[0], interval_of(c), c->stream);
}

/* Whole intervals are compared, so that rounding can neither skip a moment nor meet it twice. */
static eco_expr build_at(const eco_call *c) {
  eco_graph *g = c->graph;
  eco_expr interval = interval_of(c);
  if (eco_failed(g->error) || !eco_check_steady(g, c->args[0], g->site)) return ECO_ZERO;
  eco_expr now = ex_div(g, eco_scope_find(c->scope, "time")->value.expr, interval);
  return ex_equal(g, ex_floor(g, ex_add(g, ex_div(g, c->args[0], interval), eco_number(g, 1e-6))),
                  ex_floor(g, ex_add(g, now, eco_number(g, 0.5))));
}

static eco_expr build_curve(const eco_call *c) {
  eco_graph *g = c->graph;
  eco_expr x = ex_clamp(g, c->args[0], ECO_ZERO, ECO_TRUE), sum = eco_number(g, c->coefficients[0]);
  for (int i = 1; i < 4; i++) sum = ex_add(g, ex_mul(g, sum, x), eco_number(g, c->coefficients[i]));
  return ex_clamp(g, sum, ECO_ZERO, ECO_TRUE);
}

/* Figure 4 of Benes and Espinosa. */
#define CURVE(letter, doc, ...)                                                                    \
  {                                                                                                \
    "curve_" letter, "x", doc, 1, 1, 0, .build = build_curve, .coefficients = { __VA_ARGS__ }      \
  }

const eco_function eco_functions[] = {
    {"if", "condition, yes, no", "`yes` where the condition holds, and `no` elsewhere.", 3, 3, 6,
     .build = build_if, .takes = ECO_PLAIN},
    {"min", "a, b, ...", "The least.", 2, ECO_MAX_ARGUMENTS, 255, .op = ECO_OP_MIN},
    {"max", "a, b, ...", "The greatest.", 2, ECO_MAX_ARGUMENTS, 255, .op = ECO_OP_MAX},
    {"clamp", "value, least, most", "The value, held between the other two.", 3, 3, 7,
     .build = build_clamp},
    {"lerp", "from, to, share", "The point that share of the way from one to the other.", 3, 3, 3,
     .build = build_lerp},
    {"abs", "a", "The size, without the sign.", 1, 1, 1, .op = ECO_OP_ABS},
    {"sign", "a", "-1, 0 or 1.", 1, 1, 0, .build = build_sign},
    {"floor", "a", "Rounded down.", 1, 1, 1, .op = ECO_OP_FLOOR},
    {"ceil", "a", "Rounded up.", 1, 1, 1, .build = build_ceil},
    {"round", "a", "The nearest whole number; a half goes up.", 1, 1, 1, .build = build_round},
    {"mod", "a, period", "The remainder, with the sign of the period.", 2, 2, 3, .build = build_mod,
     .risky = true},
    {"sqrt", "a", "The square root.", 1, 1, 0, .op = ECO_OP_SQRT, .risky = true},
    {"hypot", "x, y", "The length of a vector.", 2, 2, 3, .build = build_hypot},
    {"exp", "a", "e to that power.", 1, 1, 0, .op = ECO_OP_EXP},
    {"log", "a", "The natural logarithm.", 1, 1, 0, .op = ECO_OP_LOG, .risky = true},
    {"sin", "angle", "The sine.", 1, 1, 0, .op = ECO_OP_SIN},
    {"cos", "angle", "The cosine.", 1, 1, 0, .op = ECO_OP_COS},
    {"tan", "angle", "The tangent.", 1, 1, 0, .build = build_tan},
    {"atan2", "y, x", "The angle of a vector, from -pi to pi.", 2, 2, 0, .op = ECO_OP_ATAN2},
    {"uniform", "from, to", "A random draw, with every value between equally likely.", 2, 2, 3,
     .build = build_uniform, .draws = true},
    {"normal", "mean, sd", "A random draw with that mean and standard deviation.", 2, 2, 3,
     .build = build_normal, .draws = true},
    {"lognormal", "median, sd", "A random draw whose logarithm has that standard deviation.", 2, 2,
     1, .build = build_lognormal, .draws = true},
    {"exponential", "mean", "A random wait with that mean.", 1, 1, 1, .build = build_exponential,
     .draws = true},
    {"gamma", "shape, scale", "A random amount whose mean is the shape times the scale.", 2, 2, 2,
     .build = build_gamma, .draws = true, .risky = true},
    {"weibull", "shape, scale", "A random amount, which is under the scale 63 times in 100.", 2, 2,
     2, .build = build_weibull, .draws = true, .risky = true},
    {"von_mises", "mean, concentration",
     "A random angle, within half a turn of the mean. At a concentration of 0, any is as likely.",
     2, 2, 1, .build = build_von_mises, .draws = true, .risky = true},
    {"wrapped_cauchy", "mean, cosine",
     "A random angle likewise, whose difference from the mean has that mean cosine.", 2, 2, 1,
     .build = build_wrapped_cauchy, .draws = true, .risky = true},
    {"poisson", "mean", "A random count with that mean.", 1, 1, 0, .build = build_poisson,
     .draws = true, .risky = true},
    {"binomial", "trials, share", "How many of the trials succeed, each with that chance.", 2, 2, 0,
     .build = build_binomial, .draws = true, .risky = true},
    {"beta", "a, b", "A random share whose mean is a / (a + b).", 2, 2, 0, .build = build_beta,
     .draws = true, .risky = true},
    {"chance", "share", "A random draw that is 1 with that probability, and otherwise 0.", 1, 1, 0,
     .build = build_chance, .takes = ECO_PLAIN, .draws = true},
    {"happens", "rate",
     "A condition that holds at random, at that rate whatever the step: `happens(0.5 /year)`. In a "
     "drive, it is only whether that came true in the step, and not how often.",
     1, 1, 0, .build = build_happens, .takes = ECO_RATE, .draws = true},
    {"at", "time",
     "A condition that holds once: in the step or thought that begins at that time, or last before "
     "it. Its events bear the time at which that step ends.",
     1, 1, 0, .build = build_at, .takes = ECO_TIME},
    CURVE("a",
          "2x^3 - x^2: nothing until halfway, and then rising. In all ten curves, x and the result "
          "are held between 0 and 1.",
          2, -1, 0, 0),
    CURVE("b", "2x^3 - 5x^2 + 4x: rising early, to 1 by halfway.", 2, -5, 4, 0),
    CURVE("c", "6.75x^3 - 13.5x^2 + 6.75x: a hump at a third.", 6.75, -13.5, 6.75, 0),
    CURVE("d", "-6.75x^3 + 6.75x^2: a hump at two thirds.", -6.75, 6.75, 0, 0),
    CURVE("e", "-64x^2 + 64x - 15: a narrow peak at a half.", 0, -64, 64, -15),
    CURVE("f", "-64x^2 + 48x - 8: a narrow peak at three eighths.", 0, -64, 48, -8),
    CURVE("g", "-0.2x + 0.9: falling gently.", 0, 0, -0.2, 0.9),
    CURVE("h", "-2x + 1: falling to nothing by halfway.", 0, 0, -2, 1),
    CURVE("i", "-2x^3 + 3x^2: a smooth step up.", -2, 3, 0, 0),
    CURVE("j", "6.75x^3 - 6.75x^2 + 1: a dip at two thirds.", 6.75, -6.75, 0, 1),
    {0},
};

const eco_function *eco_function_named(const char *name) {
  for (const eco_function *function = eco_functions; function->name; function++)
    if (eco_same(function->name, name)) return function;
  return NULL;
}

eco_expr eco_function_build(const eco_function *function, const eco_call *call) {
  if (function->build) return function->build(call);
  if (call->count == 1) return eco_apply(call->graph, function->op, call->args[0], 0, 0);
  eco_expr result = call->args[0];
  for (int i = 1; i < call->count; i++)
    result = eco_apply(call->graph, function->op, result, call->args[i], 0);
  return result;
}
