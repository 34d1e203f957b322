/* Plants, what is done to them, habits and visits. */
#include "support.h"

#define HERB "plant: {radius: 1, seedling: 0.2, growth: 100}"

TEST(shade_is_what_brute_force_finds) {
  seed_random(1);
  for (int round = 0; round < 24; round++, end_worlds(NULL)) {
    double side = round < 4 ? 3 : random_between(5, 40),
           asymmetry = round % 3 ? random_below(50) / 8.0 : 0, kin = 1 + random_below(4) / 2.0;
    bool torus = round % 2;
    trial t = after(
        1, (uint64_t)round,
        text_of("{world: {size: %.3f, edges: %s}, competition: {asymmetry: %g, kin: %g}, species: {"
                "a: {count: %d, place: {with: {radius: 'lognormal(0.3, 0.5)'}}, plant: {radius: "
                "99, seedling: 0.001, growth: 1e9}}, "
                "b: {count: 9, place: {with: {radius: 'lognormal(1, 1)'}}, plant: {radius: 99, "
                "seedling: 0.001, growth: 1e9, vigour: 0.4}}}}",
                side = floor(side), torus ? "torus" : "wall", asymmetry, kin,
                1 + random_below(400)));
    const char *const names[] = {"a", "b"}, *const wanted[] = {"x", "y", "radius", "viability",
                                                               "shade"};
    const double *all[2][5];
    for (int i = 0; i < 10; i++) all[i / 5][i % 5] = column_of(t, names[i / 5], wanted[i % 5]);
    for (int s = 0; s < 2; s++)
      for (int i = 0; i < count_of(t, names[s]); i++) {
        double shade = 0, r = all[s][2][i], v = all[s][3][i];
        for (int o = 0; o < 2; o++)
          for (int j = 0; j < count_of(t, names[o]); j++) {
            double dx = all[o][0][j] - all[s][0][i], dy = all[o][1][j] - all[s][1][i];
            double gap = torus ? hypot(remainder(dx, side), remainder(dy, side)) : hypot(dx, dy);
            double depth = fmin(r + all[o][2][j] - gap, 2 * fmin(r, all[o][2][j]));
            double lost =
                0.5 + 0.5 * fmax(-1, fmin(1, asymmetry * (all[o][3][j] - v) / (all[o][3][j] + v)));
            if (depth > 0 && (o != s || j != i))
              shade += pow(depth / 2 / r, 2) * lost * (o == s ? kin : 1);
          }
        assert_near(all[s][4][i], shade, 2e-4 * (1 + shade));
      }
  }
}

TEST(a_plant_grows_with_water_withers_without_and_dies_of_age) {
  const char *yaml = "species: {a: {count: 1, plant: {radius: 1, seedling: 0.2, growth: 100, "
                     "lifespan: 128, water: %g}}}";
  trial t = after(50, 1, text_of(yaml, 1.0));
  assert_near(column_of(t, "a", "radius")[0], 0.7, 1e-5);
  take_steps(t, 77);
  assert_near(column_of(t, "a", "radius")[0], 1, 0);
  take_steps(t, 1);
  assert_int_equal(count_of(t, "a"), 0);
  assert_near(column_of(after(50, 1, text_of(yaml, 0.75)), "a", "radius")[0], 0.45, 1e-5);
  assert_int_equal(count_of(after(9, 1, text_of(yaml, 0.0)), "a"), 1);
  assert_int_equal(count_of(after(11, 1, text_of(yaml, 0.0)), "a"), 0);
}

TEST(the_loser_dies_only_where_competition_is_one_sided) {
  for (int asymmetry = 0; asymmetry <= 9; asymmetry += 9) {
    trial t = after(400, 1,
                    text_of("{competition: {asymmetry: %d}, species: {a: {place: {list: [{at: [5, "
                            "5], with: {radius: 0.6}}, {at: [5, 5], with: {radius: 0.4}}]}, plant: "
                            "{radius: 1, growth: 100, tolerance: 0.6}}}}",
                            asymmetry));
    assert_int_equal(count_of(t, "a"), asymmetry ? 1 : 2);
  }
}

static trial tended(const char *act) {
  return after(1, 1,
               text_of("{fields: {soil: {cell: 100, level: {start: 0.5}}}, species: {a: {traits: "
                       "{pad: 0}, place: {list: [[90, 90]]}, period: 9, " HERB "}, "
                       "b: {place: {list: [[5, 5]]}, period: 9, " HERB
                       "}, c: {place: {list: [[5, 6]]}, drives: {fed: {start: 0}}, acts: {%s, "
                       "then: {fed: 1}}}}, measures: {soil: 'mean(soil, level)'}}",
                       act));
}

TEST(an_agent_with_no_brain_can_use_each_act) {
  const struct {
    const char *act;
    double standing, radius;
  } crops[] = {{"cut: [a, b], within: 2, to: 0.3", 0.3, 0.2},
               {"eat: [a, b], within: 2, bite: 0.25", 0.75, 0.18},
               {"trample: [a, b], within: 2", 0.1, 0.14}};
  for (int i = 0; i < ECO_COUNT_OF(crops); i++) {
    trial t = tended(crops[i].act);
    assert_near(column_of(t, "b", "standing")[0], crops[i].standing, 1e-6);
    assert_near(column_of(t, "b", "radius")[0], crops[i].radius, 1e-6);
    assert_near(column_of(t, "a", "standing")[0] + column_of(t, "c", "fed")[0], 2, 0);
  }
  assert_int_equal(count_of(tended("kill: [a, b], within: 2"), "b"), 0);
  assert_near(measure_of(tended("water: soil, amount: 0.25"), "soil"), 0.75, 0);
  trial t = tended("sow: a, seeds: 20, scatter: 2, with: {pad: 7}");
  assert_int_equal(count_of(t, "a"), 21);
  assert_near(column_of(t, "a", "pad")[20] + column_of(t, "c", "fed")[0], 8, 0);
  assert_true(hypot(column_of(t, "a", "x")[20] - 5, column_of(t, "a", "y")[20] - 6) <= 2);
  assert_non_null(
      strstr(failure_of("species: {a: {acts: {cut: a, within: 1}}}", 0).message, "is for plants"));
}

TEST(the_curves_are_the_papers) {
  for (int step = -2; step <= 22; step++, end_worlds(NULL)) {
    double x = fmax(0, fmin(1, step / 20.0)), x2 = x * x, x3 = x2 * x;
    const double expected[] = {2 * x3 - x2,
                               2 * x3 - 5 * x2 + 4 * x,
                               6.75 * x3 - 13.5 * x2 + 6.75 * x,
                               -6.75 * x3 + 6.75 * x2,
                               -64 * x2 + 64 * x - 15,
                               -64 * x2 + 48 * x - 8,
                               -0.2 * x + 0.9,
                               -2 * x + 1,
                               -2 * x3 + 3 * x2,
                               6.75 * x3 - 6.75 * x2 + 1};
    for (int i = 0; i < 10; i++)
      assert_near(measure_of(start(1, text_of("{species: {a: {}}, measures: {m: curve_%c(%g)}}",
                                              'a' + i, step / 20.0)),
                             "m"),
                  fmax(0, fmin(1, expected[i])), 1e-12);
  }
}

static trial with_habits(const char *more) {
  return after(1, 1,
               text_of("{species: {a: {count: 40000, brain: {start: idle, %s}}}, measures: {m: "
                       "'mean(a, state.weed)'}}",
                       more));
}

static double odds_of(trial t, uint64_t id, int state) {
  eco_explanation why;
  assert_true(eco_world_explain(t.world, 0, id, &why, &(eco_error){0}));
  return why.odds[state];
}

TEST(the_papers_farmer_weeds_with_a_chance_of_76_in_100) {
  trial t = with_habits("habits: {idle: {}, weed: {chance: [curve_g(1 / 2), curve_d(3 / 4)]}}");
  assert_near(odds_of(t, 0, 1), 0.76, 0.001);
  assert_near(measure_of(t, "m"), 0.76, 0.008);
  eco_usage usage;
  assert_true(eco_world_usage(t.world, 1, &usage));
  assert_int_equal(usage.considered, 40000);
  assert_near(usage.fired, 40000 * measure_of(t, "m"), 1e-6);
}

TEST(habits_that_fire_together_share_the_odds_that_are_shown) {
  trial t = with_habits("habits: {idle: {}, sow: {chance: 0.8}, weed: {chance: 0.4}}");
  assert_near(odds_of(t, 0, 2), 0.4 * (1 - 0.8 / 2), 1e-4);
  assert_near(measure_of(t, "m"), 0.24, 0.008);
}

TEST(a_personality_is_drawn_once_for_each) {
  trial t = with_habits("personality: 0.5, habits: {idle: {}, weed: {chance: 0.01}}");
  double logs[400];
  for (int id = 0; id < 400; id++) logs[id] = log(odds_of(t, (uint64_t)id, 1) / 0.01);
  assert_near(deviation_of(logs, 400), 0.5, 0.06);
  take_steps(t, 1);
  assert_near(log(odds_of(t, 7, 1) / 0.01), logs[7], 1e-9);
}

TEST(visitors_come_and_go_while_the_clock_jumps_between) {
  trial t = start(1, "{species: {a: {count: 1, period: 1000, " HERB
                     "}, v: {period: 10}}, timeline: [{visit: v, count: 3, at: 100, stay: 30, "
                     "every: 2000, until: 2100}]}");
  const double times[] = {100, 110, 120, 130, 1000, 2000, 2100, 2110, 2120, 2130, 3000, 4000, 5000};
  for (int i = 0; i < ECO_COUNT_OF(times); i++) {
    take_steps(t, 1);
    assert_near(eco_world_about(t.world).time, times[i], 0);
    assert_int_equal(count_of(t, "v"), i < 9 && i % 6 < 3 ? 3 : 0);
  }
}

TEST(vegetation_is_measured_as_geometry_says) {
  trial t = start(
      1,
      "{world: {size: 20, edges: torus}, zones: {core: {circle: 0.5, centre: [1, 1]}}, species: {"
      "a: {count: 100, place: {point: ['1 + 2 * mod(index, 10)', 1 + 2 * floor(index / 10)], with: "
      "{radius: 0.8}}, " HERB "}, "
      "b: {count: 6400, place: {with: {radius: 0.1}}, " HERB
      "}}, measures: {a: cover(a), b: cover(b), core: 'cover(a, core)', "
      "share: crown_area(a) / crown_area(), diversity: diversity(), lattice: clark_evans(a), "
      "random: clark_evans(b)}}");
  double area = acos(-1) * 64 / 400;
  assert_near(measure_of(t, "a"), area, 0.01);
  assert_near(measure_of(t, "b"), 1 - exp(-area), 0.01);
  assert_near(measure_of(t, "core"), 1, 0);
  assert_near(measure_of(t, "share"), 0.5, 1e-6);
  assert_near(measure_of(t, "diversity"), log(2), 1e-6);
  assert_near(measure_of(t, "lattice"), 2, 1e-6);
  assert_near(measure_of(t, "random"), 1, 0.03);
}

RUN_TESTS(CASE(shade_is_what_brute_force_finds),
          CASE(a_plant_grows_with_water_withers_without_and_dies_of_age),
          CASE(the_loser_dies_only_where_competition_is_one_sided),
          CASE(an_agent_with_no_brain_can_use_each_act), CASE(the_curves_are_the_papers),
          CASE(the_papers_farmer_weeds_with_a_chance_of_76_in_100),
          CASE(habits_that_fire_together_share_the_odds_that_are_shown),
          CASE(a_personality_is_drawn_once_for_each),
          CASE(visitors_come_and_go_while_the_clock_jumps_between),
          CASE(vegetation_is_measured_as_geometry_says))
