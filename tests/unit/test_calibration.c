/* Simulated studies with a known truth: how often each interval would give a false verdict, and how
 * often an effect of one standard deviation gets a true one. Set ECOTONE_SHOW to see the table.
 *
 * A verdict is false only when the interval lies wholly on one side of the truth, and the worst
 * case is a claim whose mark is the truth itself. So each side's misses are counted. */
#include "support.h"

#include "analysis/draw_spread.h"
#include "analysis/intervals.h"
#include "analysis/survival.h"

enum { STUDIES = 1000, MOST_SEEDS = 30, GRID = 20000 };

#define ENDLESS ((double)INFINITY)
#define MOST_FALSE (0.05 + 3 * sqrt(0.05 * 0.95 / STUDIES))
#define LEAST_POWER 0.8

/* An outcome is a function of a uniform draw, so two conditions can share their luck. */
typedef struct {
  const char *name;
  double (*at)(double draw, double level, double shape);
  eco_support support;
  double level, far; /* the level with an effect lies between these */
  double shape;
  double stopping; /* for a time: the rate at which runs end before the horizon of 1 */
} outcome;

static double normal_at(double draw) {
  double low = -9, high = 9;
  for (int i = 0; i < 40; i++)
    *(erfc(-(low + high) / 2 / sqrt(2)) / 2 < draw ? &low : &high) = (low + high) / 2;
  return low;
}

static double yes_or_no(double draw, double chance, double unused) {
  return (void)unused, draw > 1 - chance;
}
static double normal(double draw, double mean, double deviation) {
  return mean + deviation * normal_at(draw);
}
static double lognormal(double draw, double median, double spread) {
  return median * exp(spread * normal_at(draw));
}
static double waiting(double draw, double mean, double horizon) {
  return fmin(-mean * log(1 - draw), horizon);
}
static double share(double draw, double power, double unused) {
  return (void)unused, pow(draw, 1 / power);
}
static double windfall(double draw, double chance, double size) {
  return size * fmax(draw - 1 + chance, 0) / chance;
}

/* The negative binomial. A large `size` makes it Poisson's, and a small one makes it clumped. */
static double clumped(double draw, double mean, double size) {
  double count = 0, chance = pow(size / (size + mean), size);
  while ((draw -= chance) > 0 && count < 1e5)
    chance *= (count + size) / (count + 1) * mean / (size + mean), count++;
  return count;
}

static double survivors(double draw, double chance, double of) {
  double count = 0, exactly = pow(1 - chance, of);
  while ((draw -= exactly) > 0 && count < of)
    exactly *= (of - count) / (count + 1) * chance / (1 - chance), count++;
  return count;
}

static double dies_out(double draw, double chance, double mean) {
  return draw > 1 - chance ? clumped((draw - 1 + chance) / chance, mean, 20) : 0;
}

#define YES_OR_NO                                                                                  \
  { 0, 1, .step = 1 }
#define EVENTS                                                                                     \
  { 0, ENDLESS, 1, .events = true }
#define COUNT                                                                                      \
  { 0, ENDLESS, .step = 1 }
#define AMOUNT                                                                                     \
  { 0, .most = ENDLESS }
#define UP_TO_ONE                                                                                  \
  { 0, .most = 1 }

static const outcome outcomes[] = {
    {"yes or no, 1 in 100", yes_or_no, YES_OR_NO, 0.01, .far = 1},
    {"yes or no, 1 in 10", yes_or_no, YES_OR_NO, 0.1, .far = 1},
    {"yes or no, 3 in 10", yes_or_no, YES_OR_NO, 0.3, .far = 1},
    {"yes or no, 97 in 100", yes_or_no, YES_OR_NO, 0.97, .far = 0},
    {"rare events", clumped, EVENTS, 0.05, 5, .shape = 1e6},
    {"few events", clumped, EVENTS, 0.5, 5, .shape = 1e6},
    {"many events", clumped, EVENTS, 20, 50, .shape = 1e6},
    {"skewed count", clumped, EVENTS, 5, 150, .shape = 1},
    {"very skewed count", clumped, EVENTS, 5, 150, .shape = 0.3},
    {"often extinct", dies_out, COUNT, 0.15, 1, .shape = 40},
    {"survivors of six", survivors, {0, 6, .step = 1}, 0.3, 0.99, .shape = 6},
    {"nearly all of six", survivors, {0, 6, .step = 1}, 0.97, 0, .shape = 6},
    {"time, always reached", waiting, AMOUNT, 1, 30, .shape = ENDLESS},
    {"time, 4% censored", waiting, UP_TO_ONE, 0.3, 9, .shape = 1},
    {"time, 61% censored", waiting, UP_TO_ONE, 2, 0.01, .shape = 1},
    {"time, 90% censored", waiting, UP_TO_ONE, 10, 0.01, .shape = 1},
    {"time, runs stopped", waiting, {0, 1, .estimated = true}, 0.3, 9, 1, .stopping = 0.5},
    {"normal quantity", normal, {-ENDLESS, .most = ENDLESS}, 20, 40, .shape = 3},
    {"skewed quantity", lognormal, AMOUNT, 1, 9, .shape = 0.5},
    {"rare quantity", windfall, AMOUNT, 0.1, 1, .shape = 50},
    {"share", share, UP_TO_ONE, 0.5, 30, .shape = 0},
};

/* An outcome at one level, as a table of equally likely values. */
typedef struct {
  double values[GRID], mean, deviation;
} condition;

static void tabulate(condition *c, const outcome *o, double level, int every) {
  eco_moments moments = {0};
  for (int i = every / 2; i < GRID; i += every)
    eco_moments_add(&moments, c->values[i] = o->at((i + 0.5) / GRID, level, o->shape), 0);
  c->mean = moments.a, c->deviation = sqrt(moments.aa / (double)moments.count);
}

/* The level at which the mean has moved by one standard deviation, pooled over the two. */
static double level_with_effect(const outcome *o, const condition *base, condition *moved) {
  double near = o->level, far = o->far;
  for (int i = 0; i < 16; i++) {
    tabulate(moved, o, (near + far) / 2, 20);
    double pooled = hypot(base->deviation, moved->deviation) / sqrt(2);
    *(fabs(moved->mean - base->mean) < pooled ? &near : &far) = (near + far) / 2;
  }
  return far;
}

/* Runs that stop early are put right by their pseudo-values, as a study's are. It gives false for a
 * study whose curve ends short of the horizon, since that is restricted to another. */
static bool run(const outcome *o, const condition *c, const int *lucks, int seeds, double *values) {
  eco_wait waits[MOST_SEEDS];
  for (int i = 0; i < seeds; i++) {
    double stop = o->stopping > 0 ? fmin(-log(1 - random_between(0, 1)) / o->stopping, 1) : ENDLESS;
    values[i] = c->values[lucks[i]];
    waits[i] = (eco_wait){fmin(values[i], stop), values[i] < stop, .run = i};
  }
  if (o->stopping == 0) return true;
  eco_survival_sort(waits, seeds);
  if (eco_survival_horizon(waits, seeds) < 1) return false;
  eco_survival_restrict(waits, seeds, 1);
  for (int i = 0; i < seeds; i++) values[waits[i].run] = waits[i].pseudo_value;
  return true;
}

enum { MEAN, SPREAD, RELATIVE_SPREAD, DIFFERENCE, RATIO, STATISTICS };
static const char *const names[] = {"mean", "spread", "relative spread", "difference", "ratio"};

typedef struct {
  double too_high[STATISTICS], too_low[STATISTICS], found[STATISTICS];
} rates;

/* Returns the mean of `a`. Those in `e` that need only one condition are of `b`. */
static eco_estimate estimate(const outcome *o, const double *a, const double *b, int seeds,
                             eco_estimate *e) {
  eco_paired pairs = {0};
  eco_values squares = {0};
  for (int i = 0; i < seeds; i++) eco_paired_add(&pairs, a[i], b[i]);
  for (int i = 0; i < seeds; i++) eco_values_add(&squares, pow(b[i] - pairs.against.moments.a, 2));
  e[MEAN] = eco_mean(&pairs.against, o->support);
  e[DIFFERENCE] = eco_mean_difference(&pairs, o->support);
  e[RATIO] = eco_mean_ratio(&pairs, o->support);
  for (int i = SPREAD; i <= RELATIVE_SPREAD; i++)
    e[i] = o->stopping > 0 ? eco_bare_estimate((double)NAN, 0)
                           : eco_spread(&pairs.against, &squares, o->support, i == RELATIVE_SPREAD);
  return eco_mean(&pairs.in, o->support);
}

/* `shared` is the chance that a seed gives both conditions the same luck. */
static rates simulate(const outcome *o, const condition *in, const condition *against,
                      double shared, int seeds) {
  const double truth[] = {against->mean, against->deviation, against->deviation / against->mean,
                          in->mean - against->mean, in->mean / against->mean};
  rates r = {0};
  for (int study = 0; study < STUDIES;) {
    int lucks[2][MOST_SEEDS];
    double a[MOST_SEEDS], b[MOST_SEEDS];
    for (int i = 0; i < seeds; i++) {
      lucks[0][i] = random_below(GRID);
      lucks[1][i] = random_between(0, 1) < shared ? lucks[0][i] : random_below(GRID);
    }
    if (!run(o, in, lucks[0], seeds, a) || !run(o, against, lucks[1], seeds, b)) continue;
    eco_estimate e[STATISTICS];
    eco_estimate moved = estimate(o, a, b, seeds, e);
    for (int i = 0; i < STATISTICS; i++) {
      r.too_high[i] += (e[i].low > truth[i] + 1e-9) / (double)STUDIES;
      r.too_low[i] += (e[i].high < truth[i] - 1e-9) / (double)STUDIES;
    }
    bool rises = in->mean > against->mean;
    r.found[DIFFERENCE] +=
        (rises ? e[DIFFERENCE].low > 0 : e[DIFFERENCE].high < 0) / (double)STUDIES;
    r.found[RATIO] += (rises ? e[RATIO].low > 1 : e[RATIO].high < 1) / (double)STUDIES;
    r.found[MEAN] +=
        (rises ? moved.low > against->mean : moved.high < against->mean) / (double)STUDIES;
    study++;
  }
  return r;
}

static int faults;

static void expect(bool met, const outcome *o, int statistic, const char *what, int seeds,
                   double rate) {
  if (!met)
    print_error("%s, %s, %d seeds: %s in %.1f%%\n", o->name, names[statistic], seeds, what,
                100 * rate);
  faults += !met;
}

static void calibrate(const outcome *o) {
  static condition base, moved, near;
  bool shown = getenv("ECOTONE_SHOW");
  tabulate(&base, o, o->level, 1);
  double level = level_with_effect(o, &base, &moved);
  tabulate(&moved, o, level, 1);
  tabulate(&near, o, o->level + (level - o->level) / 5, 1);
  const struct {
    const condition *in;
    double shared;
  } designs[] = {{&base, 0}, {&near, 1}, {&moved, 0.7}, {&moved, 0}};
  if (shown) printf("%-22s", o->name);
  for (int seeds = 10; seeds <= MOST_SEEDS; seeds += 20) {
    double worst[STATISTICS] = {0};
    rates r;
    for (int d = 0; d < ECO_COUNT_OF(designs); d++) {
      r = simulate(o, designs[d].in, &base, designs[d].shared, seeds);
      for (int i = 0; i < STATISTICS; i++)
        worst[i] = fmax(worst[i], fmax(r.too_high[i], r.too_low[i]));
    }
    for (int i = 0; i < STATISTICS; i++) {
      expect(worst[i] <= MOST_FALSE, o, i, "a false verdict", seeds, worst[i]);
      if (shown) printf(" %4.1f", 100 * worst[i]);
    }
    if (shown) printf(" |");
    for (int i = 0; seeds == MOST_SEEDS && i < STATISTICS; i++) {
      if (i == SPREAD || i == RELATIVE_SPREAD) continue;
      expect(r.found[i] >= LEAST_POWER, o, i, "a true verdict", seeds, r.found[i]);
      if (shown) printf(" %3.0f", 100 * r.found[i]);
    }
  }
  if (shown) printf("\n");
}

TEST(false_verdicts_are_rare_and_true_ones_are_reached) {
  seed_random(19);
  for (int i = 0; i < ECO_COUNT_OF(outcomes); i++) calibrate(&outcomes[i]);
  assert_int_equal(faults, 0);
}

/* The true rate is 20, or 30 in the other condition. A fit has the logarithm of each with a normal
 * error, and a study draws about that fit. Returns the most that any interval missed. */
static double misses_with_a_fit(double error, int seeds) {
  const eco_support support = EVENTS;
  const double truth[] = {30, 30 - 20, 30.0 / 20};
  double misses[ECO_COUNT_OF(truth)] = {0}, worst = 0;
  for (int study = 0; study < STUDIES; study++) {
    eco_paired pairs = {0};
    eco_draw_spread spread = {0};
    double fit[2], drawn[2];
    for (int i = 0; i < 2; i++) fit[i] = normal(random_between(0, 1), 0, error);
    for (int seed = 0; seed < seeds; seed++) {
      for (int i = 0; i < 2 && seed % 2 == 0; i++)
        drawn[i] = lognormal(random_between(0, 1), exp(fit[i]), error);
      double a = clumped(random_between(0, 1), 30 * drawn[0] * drawn[1], 1e6),
             b = clumped(random_between(0, 1), 20 * drawn[0], 1e6);
      eco_paired_add(&pairs, a, b), eco_draw_spread_add(&spread, seed, a, b);
    }
    const eco_estimate e[] = {
        eco_drawn_mean(&spread, eco_mean(&pairs.in, support), support),
        eco_drawn_difference(&spread, eco_mean_difference(&pairs, support), support),
        eco_drawn_ratio(&spread, eco_mean_ratio(&pairs, support))};
    for (int i = 0; i < ECO_COUNT_OF(e); i++) {
      misses[i] += !(e[i].low <= truth[i] && truth[i] <= e[i].high);
      worst = fmax(worst, misses[i] / STUDIES);
    }
  }
  for (int i = 0; getenv("ECOTONE_SHOW") && i < ECO_COUNT_OF(truth); i++)
    printf("error %.2f, %2d seeds, %-10s covered in %.1f%%\n", error, seeds,
           names[i ? DIFFERENCE + i - 1 : MEAN], 100 - 100 * misses[i] / STUDIES);
  return worst;
}

TEST(intervals_cover_what_the_true_parameters_would_give) {
  const double errors[] = {0, 0.05, 0.1, 0.2};
  seed_random(23);
  double worst = 0;
  for (int i = 0; i < ECO_COUNT_OF(errors); i++)
    for (int seeds = 10; seeds <= 40; seeds += 30)
      worst = fmax(worst, misses_with_a_fit(errors[i], seeds));
  assert_true(worst <= MOST_FALSE);
}

TEST(a_difference_stays_within_what_its_two_means_allow) {
  const eco_support support = EVENTS;
  eco_paired pairs = {0};
  for (int i = 0; i < 10; i++) eco_paired_add(&pairs, 370 + 10 * i, 0);
  eco_estimate many = eco_mean(&pairs.in, support), none = eco_mean(&pairs.against, support),
               difference = eco_mean_difference(&pairs, support);
  assert_true(difference.low >= many.low - none.high - 1e-9 && difference.low <= many.low);
}

RUN_TESTS(CASE(false_verdicts_are_rare_and_true_ones_are_reached),
          CASE(intervals_cover_what_the_true_parameters_would_give),
          CASE(a_difference_stays_within_what_its_two_means_allow))
