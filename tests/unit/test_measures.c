/* Measures, against closed forms and brute force. */
#include "support.h"

static double measured(const char *species, const char *formula) {
  return measure_of(
      start(
          1,
          text_of("world: {size: [100, 60], edges: torus}\nspecies: {a: {%s}}\nmeasures: {m: '%s'}",
                  species, formula)),
      "m");
}

TEST(summaries_of_a_value) {
  const char *five = "count: 5, place: {point: [2 + 2 * index, 5]}";
  assert_near(measured(five, "count(a)"), 5, 0);
  assert_near(measured(five, "count(a, x > 5) / a.count"), 0.6, 1e-15);
  assert_near(measured(five, "total(a, x)"), 30, 0);
  assert_near(measured(five, "mean(a, x * x, x < 5)"), 10, 0);
  assert_near(measured(five, "least(a, x)"), 2, 0);
  assert_near(measured(five, "most(a, -x)"), -2, 0);
  assert_near(measured(five, "spread(a, x)"), sqrt(8), 1e-15);
  assert_true(isnan(measured(five, "mean(a, x, x > 50)")));
  assert_true(isnan(measured(five, "least(a, 1 / (x - 4))")));
  assert_near(measured("count: 0", "groups(a, 5)"), 0, 0);
}

TEST(order_on_a_ring_even_across_the_seams) {
  const char *const centres[] = {"[50, 30]", "[0, 0]", "[97, 4]"};
  for (int i = 0; i < 3; i++) {
    const char *mill = text_of(
        "count: 36, place: {ring: 10, centre: %s, heading: (index * 10 + 90) * 1 deg}", centres[i]);
    const char *file = text_of("count: 36, place: {ring: 10, centre: %s, heading: 1}", centres[i]);
    assert_near(measured(mill, "milling(a)"), 1, 1e-6);
    assert_near(measured(mill, "polarisation(a)"), 0, 1e-6);
    assert_near(measured(file, "milling(a)"), 0, 1e-6);
    assert_near(measured(file, "polarisation(a)"), 1, 1e-6);
    assert_near(measured(mill, "nearest_distance(a)"), 20 * sin(M_PI / 36), 1e-4);
  }
}

enum { MOST = 500 };
static double gaps[MOST][MOST];

static void flood(int from, int count, double link, bool *reached) {
  reached[from] = true;
  for (int i = 0; i < count; i++)
    if (!reached[i] && gaps[from][i] <= link) flood(i, count, link, reached);
}

TEST(nearest_distance_and_groups_match_brute_force) {
  for (uint64_t seed = 1; seed <= 80; seed++) {
    seed_random(seed);
    int count = 2 + random_below(MOST - 2), groups = 0;
    bool torus = random_below(2), reached[MOST] = {0};
    double link = pow(10, random_between(-0.5, 1.5)), nearest = 0;
    trial t = start(
        seed, text_of("world: {size: [100, 30], edges: %s}\nspecies: {a: {count: %d, place: %s}}\n"
                      "measures: {n: nearest_distance(a), g: 'groups(a, %.17g)'}",
                      torus ? "torus" : "open", count,
                      random_below(2) ? "{}" : "{point: ['normal(0, 1) ^ 3', 'normal(0, 1) ^ 3']}",
                      link));
    const double *x = column_of(t, "a", "x"), *y = column_of(t, "a", "y");
    for (int i = 0; i < count; i++) {
      double least = (double)INFINITY;
      for (int j = 0; j < count; j++) {
        gaps[i][j] = hypot(remainder(x[i] - x[j], torus ? 100 : 1e9),
                           remainder(y[i] - y[j], torus ? 30 : 1e9));
        if (j != i) least = fmin(least, gaps[i][j]);
      }
      nearest += least / count;
    }
    for (int i = 0; i < count; i++)
      if (!reached[i]) groups++, flood(i, count, link, reached);
    assert_near(measure_of(t, "n"), nearest, 1e-9);
    assert_near(measure_of(t, "g"), groups, 0);
  }
}

RUN_TESTS(CASE(summaries_of_a_value), CASE(order_on_a_ring_even_across_the_seams),
          CASE(nearest_distance_and_groups_match_brute_force))
