/* Intervals, against numerical integration and against how often they cover a known truth. */
#include "support.h"

#include "analysis/distributions.h"
#include "analysis/intervals.h"

enum { TRIALS = 6000 };

static const eco_support anything = {-(double)INFINITY, .most = (double)INFINITY};

static double gaussian(void) {
  return sqrt(-2 * log(1 - random_between(0, 1))) * cos(random_between(0, 2 * M_PI));
}

TEST(students_point_leaves_two_and_a_half_percent) {
  for (int freedom = 1; freedom < 3000; freedom += 1 + freedom / 15) {
    double n = freedom, end = eco_t_point(freedom), area = 0;
    for (int i = 0; i < 20000; i++)
      area += pow(1 + pow((i + 0.5) * end / 20000, 2) / n, -(n + 1) / 2) * end / 20000;
    assert_near(area * exp(lgamma((n + 1) / 2) - lgamma(n / 2)) / sqrt(n * M_PI), 0.475, 2e-6);
  }
}

static bool covers(eco_estimate estimate, double truth) {
  return estimate.low <= truth && truth <= estimate.high;
}

/* a and b have means 3e8 + 6 and 4, deviations 1 and 0.5, and a correlation of 0.6. */
TEST(intervals_cover_the_truth_95_times_in_100) {
  const int sizes[] = {5, 10, 60};
  seed_random(1);
  for (int s = 0; s < ECO_COUNT_OF(sizes); s++) {
    double mean = 0, ratio = 0, correlation = 0, deviation = 0;
    for (int round = 0; round < TRIALS; round++) {
      eco_moments offset = {0}, pairs = {0};
      eco_values all = {0}, squares = {0};
      double values[60];
      for (int i = 0; i < sizes[s]; i++) {
        double shared = gaussian();
        values[i] = 6 + shared;
        eco_values_add(&all, values[i]);
        eco_moments_add(&offset, 3e8 + values[i], 0);
        eco_moments_add(&pairs, values[i], 4 + 0.3 * shared + 0.4 * gaussian());
      }
      for (int i = 0; i < sizes[s]; i++) eco_values_add(&squares, pow(values[i] - pairs.a, 2));
      mean += covers(eco_student(&offset), 3e8 + 6);
      ratio += covers(eco_fieller(&pairs), 1.5);
      correlation += covers(eco_correlation(&pairs), 0.6);
      deviation += covers(eco_spread(&all, &squares, anything, false), 1);
    }
    assert_near(mean / TRIALS, 0.95, 0.01);
    assert_near(ratio / TRIALS, 0.95, 0.01);
    assert_near(correlation / TRIALS, 0.95, 0.015);
    assert_near(deviation / TRIALS, 0.95, 0.02);
  }
}

static double binomial_up_to(int yeses, int count, double chance) {
  double sum = 0;
  for (int i = 0; i <= yeses; i++)
    sum += exp(lgamma(count + 1) - lgamma(i + 1) - lgamma(count - i + 1)) * pow(chance, i) *
           pow(1 - chance, count - i);
  return sum;
}

/* At each end of Clopper and Pearson's interval, so many yeses or more extreme have a chance
 * of 2.5%. */
TEST(a_yes_or_no_has_the_exact_interval) {
  for (int count = 2; count <= 60; count++)
    for (int yeses = 0; yeses <= count; yeses++) {
      eco_values v = {0};
      for (int i = 0; i < count; i++) eco_values_add(&v, i < yeses);
      eco_estimate e = eco_mean(&v, (eco_support){0, 1, .step = 1});
      assert_near(yeses ? 1 - binomial_up_to(yeses - 1, count, e.low) : 0.025 + e.low, 0.025, 1e-8);
      assert_near(yeses < count ? binomial_up_to(yeses, count, e.high) : 1.025 - e.high, 0.025,
                  1e-8);
    }
}

/* Values of every size and shape, some heaped on their bounds. */
TEST(an_interval_holds_its_estimate_and_stays_within_what_is_possible) {
  seed_random(2);
  for (int round = 0; round < 3000; round++) {
    double size = pow(10, random_between(-8, 9)), power = pow(10, random_between(-3, 2));
    bool whole = size > 1 && random_below(2);
    eco_support s = {0, random_below(2) ? (whole ? ceil(size) : size) : (double)INFINITY,
                     .step = whole};
    eco_paired pairs = {0};
    for (int i = 0, count = 2 + random_below(40); i < count; i++) {
      double a = size * pow(random_between(0, 1), power),
             b = random_below(3) ? a : size * pow(random_between(0, 1), power);
      eco_paired_add(&pairs, whole ? floor(a) : a, whole ? floor(b) : b);
    }
    eco_estimate mean = eco_mean(&pairs.in, s), change = eco_mean_difference(&pairs, s),
                 ratio = eco_mean_ratio(&pairs, s);
    assert_true(0 <= mean.low && mean.low <= mean.value && mean.value <= mean.high &&
                mean.high <= s.most);
    assert_true(-s.most <= change.low && change.low <= change.value && change.value <= change.high);
    assert_true(change.high <= s.most && mean.low < mean.high && change.low < change.high);
    assert_true(isnan(ratio.value) ||
                (0 <= ratio.low && ratio.low <= ratio.value && ratio.value <= ratio.high));
  }
}

TEST(too_little_gives_no_interval) {
  eco_moments m = {0};
  assert_true(isnan(eco_student(&m).value));
  eco_moments_add(&m, 2, 1);
  assert_true(eco_student(&m).value == 2 && isnan(eco_student(&m).low) &&
              isnan(eco_fieller(&m).high));
  eco_moments_add(&m, 3, -0.9);
  assert_true(isinf(eco_fieller(&m).high));
}

RUN_TESTS(CASE(students_point_leaves_two_and_a_half_percent),
          CASE(intervals_cover_the_truth_95_times_in_100), CASE(a_yes_or_no_has_the_exact_interval),
          CASE(an_interval_holds_its_estimate_and_stays_within_what_is_possible),
          CASE(too_little_gives_no_interval))
