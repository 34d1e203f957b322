/* Intervals, against numerical integration and against how often they cover a known truth. */
#include "support.h"

#include "stats/intervals.h"

enum { TRIALS = 6000 };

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
      eco_moments offset = {0}, pairs = {0}, squares = {0};
      double values[60];
      for (int i = 0; i < sizes[s]; i++) {
        double shared = gaussian();
        values[i] = 6 + shared;
        eco_moments_add(&offset, 3e8 + values[i], 0);
        eco_moments_add(&pairs, values[i], 4 + 0.3 * shared + 0.4 * gaussian());
      }
      for (int i = 0; i < sizes[s]; i++) eco_moments_add(&squares, pow(values[i] - pairs.a, 2), 0);
      mean += covers(eco_mean(&offset), 3e8 + 6);
      ratio += covers(eco_ratio(&pairs), 1.5);
      correlation += covers(eco_correlation(&pairs), 0.6);
      deviation += covers(eco_deviation(&squares), 1);
    }
    assert_near(mean / TRIALS, 0.95, 0.01);
    assert_near(ratio / TRIALS, 0.95, 0.01);
    assert_near(correlation / TRIALS, 0.95, 0.015);
    assert_near(deviation / TRIALS, 0.95, 0.02);
  }
}

/* Each end of Wilson's interval is a chance from which the share is 1.96 standard errors away. */
TEST(a_share_has_wilsons_interval) {
  for (int count = 2; count <= 40; count++)
    for (int yeses = 0; yeses <= count; yeses++) {
      eco_moments m = {0};
      for (int i = 0; i < count; i++) eco_moments_add(&m, i < yeses, 0);
      eco_estimate e = eco_mean_or_share(&m);
      assert_near(e.value - e.low, 1.959964 * sqrt(e.low * (1 - e.low) / count), 1e-6);
      assert_near(e.high - e.value, 1.959964 * sqrt(e.high * (1 - e.high) / count), 1e-6);
      assert_true(e.high - e.low > 0.08);
      eco_moments_add(&m, 2, 0);
      assert_true(eco_mean_or_share(&m).low == eco_mean(&m).low);
    }
}

TEST(too_little_gives_no_interval) {
  eco_moments m = {0};
  assert_true(isnan(eco_mean(&m).value));
  eco_moments_add(&m, 2, 1);
  assert_true(eco_mean(&m).value == 2 && isnan(eco_mean(&m).low) && isnan(eco_ratio(&m).high));
  eco_moments_add(&m, 3, -0.9);
  assert_true(isinf(eco_ratio(&m).high));
}

RUN_TESTS(CASE(students_point_leaves_two_and_a_half_percent),
          CASE(intervals_cover_the_truth_95_times_in_100), CASE(a_share_has_wilsons_interval),
          CASE(too_little_gives_no_interval))
