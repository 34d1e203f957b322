/* Puffs and grids, against closed forms. */
#include "base/maths.h"
#include "support.h"

/* One unit is exuded in the first step, at the middle. Noses stand still at the listed points. */
static trial plume_after(double seconds, double step, const char *world, const char *signal,
                         const char *rest, const char *noses) {
  return after(
      (int)(seconds / step + 1.5), 1,
      text_of(
          "{world: {size: 202, step: %g, %s}, signals: {s: {%s}}, %s species: {source: {count: 1, "
          "place: {point: [101, 101]}, exudes: {s: '(time == 0) / dt'}}, "
          "nose: {%s, senses: {n: {smell: s, threshold: 0, height: 1.5}}}}, "
          "measures: {amount: s.amount, level: 'mean(nose, n.level)', east: 'mean(nose, n.east)', "
          "total: 'total(nose, n.level)', x: 'total(nose, n.level * x) / total(nose, n.level)', "
          "y: 'total(nose, n.level * y) / total(nose, n.level)', yy: 'total(nose, n.level * (y - "
          "101) ^ 2) / total(nose, n.level)'}}",
          step, world, signal, rest, noses));
}

#define EVERY_CELL                                                                                 \
  "count: 10201, place: {point: ['1 + 2 * mod(index, 101)', '1 + 2 * floor(index / 101)']}"

static const char *nose_at(double x, double y) {
  return text_of("count: 1, place: {point: [%g, %g]}", x, y);
}

/* What is exuded evenly through a step has begun to break down by its end. */
static double left_of_a_step(double step, double half_life) {
  return (1 - exp2(-step / half_life)) / (log(2) * step / half_life);
}

TEST(a_puff_is_an_ideal_gas_that_the_wind_carries) {
  const char *weather =
                 "weather: {temperature: 35, altitude: 2000, wind_speed: 2, wind_from: 180 deg},",
             *signal = "radius: 1, expansion: 0.5, molar_mass: 9000, half_life: 20";
  double kelvin = 308.15, fall = 9.80665 / (8.314462618 * kelvin),
         reach = 11 * cbrt(kelvin / 288.15 * exp(0.0289644 * fall * 2000));
  double level =
      0.5 * left_of_a_step(0.5, 20) / (2 * ECO_PI / 3 * pow(reach, 3)) * exp(-9 * fall * 1.5);
  trial inside = plume_after(20, 0.5, "", signal, weather, nose_at(101 + reach - 0.05, 141));
  assert_near(measure_of(inside, "level") / level, 1, 1e-4);
  assert_true(measure_of(inside, "east") < 0);
  assert_near(
      measure_of(plume_after(20, 0.5, "", signal, weather, nose_at(101 + reach + 0.05, 141)),
                 "level"),
      0, 0);
}

TEST(a_grid_spreads_as_a_gaussian) {
  const char *weather = "weather: {wind_speed: 0.5, wind_from: 270 deg},",
             *signal = "grid: 1, cell: 2, depth: 3, diffusion: 2";
  for (int way = 0; way < 5; way++) {
    double east = 7 * way - 10, north = 3 * way, variance = 2 * 2 * 40.0;
    east = 2 * floor(east / 2), north = 2 * floor(north / 2);
    double level =
        exp(-(east * east + north * north) / (2 * variance)) / (2 * ECO_PI * variance * 3);
    trial t = plume_after(40, 0.25, "", signal, weather, nose_at(121 + east, 101 + north));
    assert_near(measure_of(t, "level") / level, 1, 0.02);
    assert_near(measure_of(t, "east") / level, -east / variance, 0.005);
  }
}

/* The longer steps are implicit. */
TEST(a_grid_has_the_true_drift_and_spread_at_any_step) {
  static const double steps[] = {0.1, 1, 4, 20, 40};
  for (int i = 0; i < ECO_COUNT_OF(steps); i++, end_worlds(NULL)) {
    trial t = plume_after(40, steps[i], "", "grid: 1, cell: 2, diffusion: 2",
                          "weather: {wind_speed: 0.3, wind_from: 90 deg},", EVERY_CELL);
    assert_near(measure_of(t, "x"), 101 - 12, 0.02);
    assert_near(measure_of(t, "yy"), 160, 0.2);
    assert_near(measure_of(t, "total") * 2 * 2 * 2, 1, 1e-4);
  }
}

TEST(nothing_is_lost_unless_it_decays_and_half_lives_do_not_depend_on_the_step) {
  static const double steps[] = {0.5, 0.25, 30, 3e6};
  for (int way = 0; way < 4 * ECO_COUNT_OF(steps); way++, end_worlds(NULL)) {
    int grid = way % 2;
    double step = steps[way / 4], time = fmax(120, 4 * step);
    const char *
        edges = way & 2 ? "edges: torus"
                : grid  ? "edges: wall"
                        : "edges: open",
       *rest =
           "weather: {wind_speed: 3, wind_from: 200 deg}, walls: {along: [[50, 150], [150, 120]]},";
    const char *signal = text_of("grid: %d, cell: 4, expansion: %g", grid, 10 / time);
    assert_near(measure_of(plume_after(time, step, edges, signal, rest, "count: 0"), "amount"), 1,
                1e-4);
    assert_near(
        measure_of(plume_after(time, step, edges, text_of("%s, half_life: %g", signal, time / 2),
                               rest, "count: 0"),
                   "amount"),
        0.25 * left_of_a_step(step, time / 2), 1e-4);
  }
}

TEST(walls_block_a_grid_and_not_puffs) {
  const char *pen =
      "walls: {along: [[80, 75], [130.3, 90], [120, 128], [85, 117.7]], closed: true},";
  for (int way = 0; way < 3; way++) {
    trial t = plume_after(100, way == 1 ? 50 : 0.5, "",
                          way < 2 ? "grid: 1, cell: 2, diffusion: 5" : "grid: 0", pen,
                          "count: 40, place: {ring: 36}");
    assert_true(way < 2 ? measure_of(t, "level") == 0 : measure_of(t, "level") > 0);
  }
}

TEST(joined_puffs_keep_their_amount_and_nearly_their_level) {
  trial t = after(30, 1,
                  "{world: {size: 100, edges: torus}, signals: {s: {expansion: 0.5}}, species: {a: "
                  "{count: 3000, exudes: {s: time == 0}, senses: {n: {smell: s, height: 0}}}}, "
                  "measures: {amount: s.amount, level: 'mean(a, n.level)'}}");
  assert_near(measure_of(t, "amount"), 3000, 0.01);
  assert_near(
      measure_of(t, "level") / (0.3 * 1.5 / 15.5), 1,
      0.02); /* 0.3 to a square metre, each over a disc, at 1 over the half sphere's volume */
}

TEST(a_nose_has_a_threshold_and_signals_are_apart) {
  trial t = after(2, 1,
                  "{signals: {a: {expansion: 0}, b: {grid: 1}}, species: {one: {count: 1, exudes: "
                  "{a: time == 0}, senses: {keen: {smell: a, threshold: 0.47}, dull: {smell: a, "
                  "threshold: 0.48}, other_one: {smell: b}}}}, "
                  "measures: {keen: 'mean(one, keen.count)', dull: 'mean(one, dull.level)', b: "
                  "'mean(one, other_one.level)'}}");
  assert_near(measure_of(t, "keen"), 1, 0);
  assert_near(measure_of(t, "dull") + measure_of(t, "b"), 0, 0);
}

RUN_TESTS(CASE(a_puff_is_an_ideal_gas_that_the_wind_carries), CASE(a_grid_spreads_as_a_gaussian),
          CASE(a_grid_has_the_true_drift_and_spread_at_any_step),
          CASE(nothing_is_lost_unless_it_decays_and_half_lives_do_not_depend_on_the_step),
          CASE(walls_block_a_grid_and_not_puffs),
          CASE(joined_puffs_keep_their_amount_and_nearly_their_level),
          CASE(a_nose_has_a_threshold_and_signals_are_apart))
