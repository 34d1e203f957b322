/* Steering and motion, against cases worked by hand and closed forms. */
#include "support.h"

/* One agent at (50, 50) going east at 1 m/s, with a top speed of 10. It sees one other 4 m north
 * going west at 2 m/s, and one 8 m east going north at 2 m/s. */
static trial steered(const char *rules) {
  return after(1, 1,
               text_of("species:\n"
                       "  b: {motion: {speed: 2}, place: {list: [{at: [50, 54], heading: 180 deg}, "
                       "{at: [58, 50], heading: 90 deg}]}}\n"
                       "  a:\n"
                       "    place: {list: [{at: [50, 50], heading: 0, speed: 1}]}\n"
                       "    senses: {s: {see: b, range: 20}, none: {see: a, range: 20}}\n"
                       "    motion: {max_speed: 10}\n"
                       "    steer: [%s]",
                       rules));
}

/* The gap to that velocity closes during the step, and the push with it. */
static bool seeks_a_velocity(const char *rule) {
  static const char *const rules[] = {"seek", "flee", "pursue", "evade", "arrive"};
  for (int i = 0; i < ECO_COUNT_OF(rules); i++)
    if (!strncmp(rule, rules[i], strlen(rules[i]))) return !strstr(rule, "normalise");
  return strstr(rule, "match_speed");
}

TEST(each_rule_gives_its_vector_times_its_weight) {
  double lead = hypot(2.0 / 3, 4), slant = hypot(4, 2);
  const struct {
    const char *rule;
    double x, y;
  } cases[] = {
      {"cohere: s", 4, 2},
      {"cohere: s, normalise: true", 4 / slant, 2 / slant},
      {"align: s", -1, 1},
      {"align: s, match_speed: true", -2, 1},
      {"separate: s", -1.0 / 8, -1.0 / 4},
      {"separate: s, push: even, within: 5", 0, -1},
      {"separate: s, push: offset, within: 5, average: true", 0, -2},
      {"separate: s, push: even, within: s.distance + 1", 0, -1},
      {"sum: [{separate: s, push: even, within: 5}, {separate: s, push: even}]", -1, -2},
      {"seek: s", -1, 10},
      {"seek: s, aim: centre", 40 / slant - 1, 20 / slant},
      {"seek: [50, 0]", -1, -10},
      {"flee: s", -1, -10},
      {"flee: s, normalise: true", 0, -1},
      {"pursue: s", -20 / (3 * lead) - 1, 40 / lead},
      {"pursue: s, foresight: 0", -1, 10},
      {"evade: s", 20 / (3 * lead) - 1, -40 / lead},
      {"arrive: s, slow_within: 8", -1, 5},
      {"arrive: s, slow_within: 8, stop_at: 2", -1, 2.5},
      {"follow: [50, 60]", 0, 10},
      {"follow: [50, 60], leash: 7", 0, 3},
      {"follow: [50, 60], leash: 11", 0, 0},
      {"keep_inside: world", 0, 0},
      {"keep_inside: {box: [20, 200], centre: [41, 50]}, margin: 4", -0.75, 0},
      {"keep_inside: {circle: 10, centre: [50, 64]}, margin: 2", 0, 3},
      {"seek: none", 0, 0},
      {"evade: none, normalise: true", 0, 0},
      {"align: none, match_speed: true", 0, 0},
      {"cohere: s, when: s.count > 2", 0, 0},
      {"priority: [{flee: none}, {cohere: s, weight: 0}, {separate: s, within: 1}, {align: s}, "
       "{cohere: s}]",
       -1, 1},
      {"priority: [{sum: [{cohere: s}, {align: s}], normalise: true}, {flee: s}]", sqrt(0.5),
       sqrt(0.5)},
  };
  for (int i = 0; i < ECO_COUNT_OF(cases); i++)
    for (int quarters = 1; quarters <= 2; quarters++) {
      double weight = quarters / 4.0;
      trial t = steered(text_of("{%s, weight: %g}", cases[i].rule, weight));
      double gain = seeks_a_velocity(cases[i].rule) ? 1 - exp(-weight) : weight;
      assert_near(column_of(t, "a", "vx")[0], 1 + gain * cases[i].x, 1e-5);
      assert_near(column_of(t, "a", "vy")[0], gain * cases[i].y, 1e-5);
    }
}

TEST(the_shipped_flocking_follows_the_benchmarks_rule) {
  enum { BIRDS = 400 };
  trial t = after(30, 3, "like: flocking");
  const double *x = column_of(t, "bird", "x"), *y = column_of(t, "bird", "y"),
               *vx = column_of(t, "bird", "vx"), *vy = column_of(t, "bird", "vy");
  take_steps(t, 1);
  const double *new_x = column_of(t, "bird", "x"), *new_vy = column_of(t, "bird", "vy");
  for (int i = 0; i < BIRDS; i++) {
    double sum_x = 0, sum_y = 0, seen = 0;
    for (int j = 0; j < BIRDS; j++) {
      double dx = remainder(x[j] - x[i], 150), dy = remainder(y[j] - y[i], 150),
             distance = hypot(dx, dy);
      if (j == i || distance > 15) continue;
      double pull = distance < 1 ? 0.03 - 0.015 : 0.03;
      sum_x += pull * dx + 0.05 * vx[j], sum_y += pull * dy + 0.05 * vy[j], seen++;
    }
    double ux = vx[i] + sum_x / fmax(seen, 1), uy = vy[i] + sum_y / fmax(seen, 1);
    assert_near(new_vy[i], uy / hypot(ux, uy), 1e-5);
    assert_near(remainder(new_x[i] - x[i] - ux / hypot(ux, uy), 150), 0, 1e-4);
  }
}

TEST(limits_hold_and_speed_is_distance_over_time) {
  enum { COUNT = 200 };
  const char *const edges[] = {"wall", "torus", "open"};
  for (int e = 0; e < 3; e++) {
    trial t = start(1, text_of("world: {size: [30, 12], edges: %s, step: 0.5}\n"
                               "species: {a: {count: %d, steer: [{wander: 2, weight: 5}],\n"
                               "  motion: {max_speed: 4, min_speed: 1, max_turn: 0.6, "
                               "max_acceleration: 2, noise: 0.5}}}",
                               edges[e], COUNT));
    double sharpest = 0;
    for (int step = 0; step < 100; step++) {
      const double *x = column_of(t, "a", "x"), *y = column_of(t, "a", "y"),
                   *way = column_of(t, "a", "heading"), *was = column_of(t, "a", "speed");
      take_steps(t, 1);
      const double *x2 = column_of(t, "a", "x"), *y2 = column_of(t, "a", "y"),
                   *way2 = column_of(t, "a", "heading"), *speed = column_of(t, "a", "speed");
      for (int i = 0; i < COUNT; i++) {
        double dx = remainder(x2[i] - x[i], 30), dy = remainder(y2[i] - y[i], 12);
        assert_near(hypot(dx, dy) / 0.5, speed[i], 1e-4);
        assert_near(remainder(atan2(dy, dx) - way2[i], 2 * M_PI), 0, 1e-4);
        assert_near(speed[i], 2.5, 1.5 + 1e-5);
        assert_near(speed[i], was[i], 2 * 0.5 + 1e-5);
        if (e < 2) assert_true(x2[i] >= 0 && x2[i] <= 30 && y2[i] >= 0 && y2[i] <= 12);
        sharpest = fmax(sharpest, fabs(remainder(way2[i] - way[i], 2 * M_PI)));
      }
    }
    if (e) assert_near(sharpest, 0.3, 1e-4);
  }
}

TEST(walls_gather_no_crowd) {
  trial t = after(500, 1,
                  "species: {a: {count: 4000, motion: {speed: 1}}}\nmeasures: {m: 'count(a, "
                  "max(abs(x - 50), abs(y - 50)) > 45)'}");
  assert_near(measure_of(t, "m") / 4000, 0.19, 0.025);
}

TEST(a_stride_longer_than_the_world_is_cut_short) {
  trial t = after(1, 1,
                  "world: {size: 10}\nspecies: {a: {motion: {speed: 25}, place: {list: [{at: [4, "
                  "5], heading: 0}]}}}");
  assert_near(column_of(t, "a", "x")[0], 0, 0);
  assert_near(column_of(t, "a", "speed")[0], 4, 1e-6);
}

TEST(a_flock_crosses_the_seam_as_it_would_open_ground) {
  const char *form = "world: {size: [60, 40], edges: %s}\n"
                     "species: {a: {count: 30, place: {circle: 4, centre: [50, 30], heading: 45 "
                     "deg}, motion: {speed: 1},\n"
                     "  senses: {s: {see: a, range: 12}}, steer: [{cohere: s, weight: 0.02}, "
                     "{align: s, weight: 0.5}]}}";
  trial torus = after(40, 1, text_of(form, "torus")), open = after(40, 1, text_of(form, "open"));
  for (int i = 0; i < 30; i++) {
    assert_near(column_of(torus, "a", "x")[i], column_of(open, "a", "x")[i] - 60, 1e-3);
    assert_near(column_of(torus, "a", "y")[i], column_of(open, "a", "y")[i] - 40, 1e-3);
  }
}

TEST(one_that_arrives_stops_there_and_keeps_its_heading) {
  trial t = after(1500, 1,
                  "world: {step: 0.1}\nspecies: {a: {place: {list: [{at: [50, 10], speed: 0}]}, "
                  "motion: {max_speed: 3}, steer: [{arrive: [50, 60]}]}}");
  assert_near(column_of(t, "a", "y")[0], 60, 1e-3);
  t = after(200, 1,
            "species: {a: {place: {list: [{at: [50, 10], heading: 2}]}, motion: {max_speed: 3, "
            "drag: 1}}}");
  assert_near(column_of(t, "a", "speed")[0], 0, 0);
  assert_near(column_of(t, "a", "heading")[0], 2, 1e-5);
}

static const double *headings_after(double seconds, double step, const char *rest) {
  const char *yaml = text_of(
      "world: {edges: open, step: %g}\nspecies: {a: {count: 20000, place: {heading: 0}, %s}}", step,
      rest);
  return column_of(after((int)lround(seconds / step), 1, yaml), "a", "heading");
}

TEST(noise_and_wandering_do_not_depend_on_the_step) {
  for (int halvings = 0; halvings < 3; halvings++) {
    double step = ldexp(1, -halvings), along = 0;
    assert_near(deviation_of(headings_after(4, step, "motion: {speed: 1, noise: 0.2}"), 20000), 0.4,
                0.01);
    assert_near(deviation_of(headings_after(
                                 4, step, "motion: {speed: 1, noise: {size: 0.2, shape: uniform}}"),
                             20000),
                0.4 / sqrt(3), 0.01);
    assert_near(deviation_of(headings_after(
                                 4, step, "motion: {speed: 1, noise: {size: 0.1, per_step: true}}"),
                             20000),
                0.2 / sqrt(step), 0.01);
    const double *way =
        headings_after(4, step, "motion: {speed: 1}, steer: [{wander: 8, weight: 1e6}]");
    for (int i = 0; i < 20000; i++) along += cos(way[i]) / 20000;
    assert_near(along, exp(-0.5), 0.015);
  }
}

RUN_TESTS(CASE(each_rule_gives_its_vector_times_its_weight),
          CASE(the_shipped_flocking_follows_the_benchmarks_rule),
          CASE(limits_hold_and_speed_is_distance_over_time), CASE(walls_gather_no_crowd),
          CASE(a_stride_longer_than_the_world_is_cut_short),
          CASE(a_flock_crosses_the_seam_as_it_would_open_ground),
          CASE(one_that_arrives_stops_there_and_keeps_its_heading),
          CASE(noise_and_wandering_do_not_depend_on_the_step))
