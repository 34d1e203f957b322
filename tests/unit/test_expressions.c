/* The expression language, through traits and measures, against the C library. */
#include "support.h"

#include <float.h>

#include "base/simd.h"

/* Each is computed twice: for an agent by the vector kernel, and for the world in doubles. */
TEST(formulas_give_their_values) {
  const struct {
    const char *formula;
    double value;
  } cases[] = {
      {"1 + N * 3", 7},
      {"(1 + N) * 3", 9},
      {"7 - N - 1", 4},
      {"8 / N / 2", 2},
      {"-N ^ 2", -4},
      {"N ^ 3 ^ 2", 512},
      {"N ^ -1", 0.5},
      {"3 ^ N", 9},
      {"(-3) ^ (N + 1)", -27},
      {"N ^ 1.5", sqrt(8)},
      {"(N - 2) ^ (N - 2)", 1},
      {"N < 3 and N > 1", 1},
      {"N <= 1 or N >= 3", 0},
      {"not N == 2", 0},
      {"N != 3", 1},
      {"N > 1 or N > 5 and false", 1},
      {"if(N > 1, 5, 1 / (N - 2))", 5},
      {"min(4, N, 3)", 2},
      {"max(1, N)", 2},
      {"clamp(N, 3, 4)", 3},
      {"lerp(10, 20, N / 8)", 12.5},
      {"abs(-N)", 2},
      {"sign(-N)", -1},
      {"floor(-N / 3)", -1},
      {"ceil(N / 3)", 1},
      {"round(N + 0.5)", 3},
      {"mod(-N, 7)", 5},
      {"hypot(N + 1, 4)", 5},
      {"tan(N)", tan(2)},
      {"atan2(0, -N)", M_PI},
      {"N * 36 km/h", 20},
      {"N * 90 deg", M_PI},
      {"N * 90°/s", M_PI},
      {"N * 1.5 min", 180},
      {"N * 3 /min", 0.1},
      {"N * 25%", 0.5},
      {"N * 4 cm/s2", 0.08},
      {"N * 1_000 / 1e3", 2},
      {"10 m / N", 5},
  };
  for (int i = 0; i < ECO_COUNT_OF(cases); i++) {
    trial own =
        start(1, text_of("species: {a: {count: 1, traits: {N: 2, v: '%s'}}}", cases[i].formula));
    trial shared = start(
        1, text_of("params: {N: 2}\nspecies: {a: {}}\nmeasures: {v: '%s'}", cases[i].formula));
    assert_near(column_of(own, "a", "v")[0], cases[i].value, 1e-6 * fabs(cases[i].value));
    assert_near(measure_of(shared, "v"), cases[i].value, 1e-14 * fabs(cases[i].value));
  }
}

static double ulps_apart(double ours, double exact) {
  int exponent;
  frexp(exact, &exponent);
  return fabs(ours - exact) / fmax(ldexp(1, exponent - 24), (double)FLT_TRUE_MIN);
}

static double first_of(double (*function)(double), double a, double b) {
  return function ? function(a) : atan2(a, b);
}

TEST(vector_maths_is_within_a_few_ulp_at_every_width) {
  enum { COUNT = 40000 };
  const struct {
    const char *formula, *a;
    double (*exact)(double);
    double ulps;
  } cases[] = {
      {"exp(a)", "uniform(-100, 88)", exp, 2},
      {"exp(a)", "normal(0, 0.1)", exp, 2},
      {"log(a)", "exp(uniform(-100, 88))", log, 2},
      {"log(a)", "uniform(0.5, 2)", log, 2},
      {"sin(a)", "uniform(-7, 7)", sin, 2},
      {"cos(a)", "uniform(-7, 7)", cos, 2},
      {"sin(a)", "uniform(-10000, 10000)", sin, 3},
      {"sqrt(a)", "uniform(0, 1000)", sqrt, 0.5},
      {"floor(a)", "normal(0, 1) * exp(uniform(-2, 25))", floor, 0},
      {"atan2(a, b)", "normal(0, 1)", NULL, 3},
  };
  for (int i = 0; i < ECO_COUNT_OF(cases); i++) {
    eco_model *model =
        model_of(text_of("species: {s: {count: %d, traits: {a: '%s', b: 'normal(0, 1)', v: '%s'}}}",
                         COUNT, cases[i].a, cases[i].formula));
    trial scalar = start_with(model, (eco_world_options){.simd = "scalar"});
    const double *a = column_of(scalar, "s", "a"), *b = column_of(scalar, "s", "b"),
                 *v = column_of(scalar, "s", "v");
    for (int j = 0; j < COUNT; j++)
      assert_near(ulps_apart(v[j], first_of(cases[i].exact, a[j], b[j])), 0, cases[i].ulps);
    for (int simd = 1; simd < ECO_SIMD_COUNT; simd++)
      if (eco_simd_supported((eco_simd)simd))
        assert_int_equal(eco_world_hash(scalar.world),
                         eco_world_hash(start_with(model, (eco_world_options){.simd = eco_simd_name(
                                                                                  (eco_simd)simd)})
                                            .world));
  }
}

TEST(draws_have_their_distributions) {
  enum { COUNT = 100000 };
  const struct {
    const char *formula;
    double mean, deviation;
  } cases[] = {
      {"uniform(2, 8)", 5, sqrt(3)},
      {"normal(11, 2)", 11, 2},
      {"exponential(3)", 3, 3},
      {"chance(0.2)", 0.2, 0.4},
      {"log(lognormal(5, 0.5))", log(5), 0.5},
      {"normal(0, 1) - normal(0, 1)", 0, sqrt(2)},
      {"abs(normal(0, 1)) > 1.96", 0.05, sqrt(0.05 * 0.95)},
  };
  for (int i = 0; i < ECO_COUNT_OF(cases); i++) {
    const double *v = column_of(
        start(5, text_of("species: {s: {count: %d, traits: {v: '%s'}}}", COUNT, cases[i].formula)),
        "s", "v");
    assert_near(mean_of(v, COUNT), cases[i].mean, 4 * cases[i].deviation / sqrt(COUNT));
    assert_near(deviation_of(v, COUNT), cases[i].deviation, 0.025 * cases[i].deviation);
  }
}

typedef struct {
  const char *text;
  double value;
} formula;

static formula random_formula(int depth, const double *leaves) {
  static const char *const names[] = {"a", "b", "c"};
  if (!depth || !random_below(6)) {
    int leaf = random_below(3);
    return (formula){names[leaf], leaves[leaf]};
  }
  formula l = random_formula(depth - 1, leaves),
          r = random_below(4) ? random_formula(depth - 1, leaves) : l;
  switch (random_below(5)) {
  case 0:
    return (formula){text_of("(%s + %s)", l.text, r.text),
                     (double)((float)l.value + (float)r.value)};
  case 1:
    return (formula){text_of("(%s - %s)", l.text, r.text),
                     (double)((float)l.value - (float)r.value)};
  case 2:
    return (formula){text_of("(%s * %s)", l.text, r.text),
                     (double)((float)l.value * (float)r.value)};
  case 3: return (formula){text_of("max(%s, %s)", l.text, r.text), fmax(l.value, r.value)};
  default:
    return (formula){text_of("if(%s < c, %s, b)", l.text, r.text),
                     l.value < leaves[2] ? r.value : leaves[1]};
  }
}

/* Shared terms and reused registers must not change what a formula means. */
TEST(random_formulas_match_plain_arithmetic) {
  const double leaves[] = {0.75, -1.25, 0.375};
  seed_random(4);
  for (int i = 0; i < 400; i++) {
    formula f = random_formula(6, leaves);
    trial t =
        start(1, text_of("species: {s: {count: 1, traits: {a: 0.75, b: -1.25, c: 0.375, v: '%s'}}}",
                         f.text));
    assert_near(column_of(t, "s", "v")[0], f.value, 0);
  }
}

RUN_TESTS(CASE(formulas_give_their_values), CASE(vector_maths_is_within_a_few_ulp_at_every_width),
          CASE(draws_have_their_distributions), CASE(random_formulas_match_plain_arithmetic))
