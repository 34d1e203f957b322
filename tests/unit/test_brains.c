/* What every brain must do alike, and then what is the hierarchy's own. */
#include "support.h"

#define CALM "speed: 0.5, pose: graze"
#define BOLT "log: true, face: 1, steer: {seek: [1000, y], weight: 10}"

/* Each is calm until `fear` is 1, and bolts until it is 0 again. */
static const char *const brains[] = {
    "{start: calm, graph: {calm: {" CALM ", next: [{bolt: fear}]}, bolt: {" BOLT
    ", next: [{calm: not fear}]}}}",
    "{start: calm, hierarchy: {safety: {stimuli: fear}, calm: {" CALM
    ", stimuli: 0.5}, bolt: {" BOLT ", from: {safety: 1}}}}",
    "{start: calm, habits: {calm: {" CALM "}, bolt: {" BOLT ", chance: fear}}}",
};

static const char *herd_with(const char *brain, const char *more) {
  return text_of("{world: {size: 1000, step: 0.1}, species: {a: {count: 5, place: {box: 9}, %s "
                 "drives: {fear: time >= 1 and time < 3, seen: bolting.count}, brain: %s, "
                 "senses: {bolting: {see: kin, range: 99, where: other.state.bolt}}, steer: "
                 "{wander: 1}, motion: {max_speed: 4}}}, "
                 "measures: {bolting: 'mean(a, state.bolt)', since: 'mean(a, state_time)', bolts: "
                 "events.bolt}}",
                 more, brain);
}

TEST(every_brain_gives_an_activity_that_the_rest_obey) {
  for (int i = 0; i < 2 * ECO_COUNT_OF(brains); i++, end_worlds(NULL)) {
    trial t = after(10, 1, herd_with(brains[i / 2], i % 2 ? "think_every: 0.5," : ""));
    assert_near(measure_of(t, "bolting"), 0, 0);
    assert_true(column_of(t, "a", "speed")[0] <= 0.5001);
    take_steps(t, 16);
    assert_near(measure_of(t, "bolting"), 1, 0);
    assert_near(measure_of(t, "since"), 1.5, 1e-6);
    assert_near(column_of(t, "a", "seen")[0], 4, 0);
    assert_near(column_of(t, "a", "heading")[0], 1, 1e-5);
    assert_true(column_of(t, "a", "vx")[0] > 0.5 || i % 2);
    take_steps(t, 14);
    assert_near(measure_of(t, "bolting"), 0, 0);
    assert_near(measure_of(t, "bolts"), 5, 0);
  }
}

TEST(every_brain_can_be_explained_without_being_changed) {
  for (int i = 0; i < ECO_COUNT_OF(brains); i++) {
    trial watched = after(15, 1, herd_with(brains[i], "")),
          alone = after(20, 1, herd_with(brains[i], ""));
    const eco_species_info *info = eco_model_species(watched.model, 0);
    eco_explanation why;
    assert_true(eco_world_explain(watched.world, 0, 2, &why, &(eco_error){0}));
    assert_string_equal(info->states[why.state], "bolt");
    assert_string_equal(info->poses[1 - why.state], "graze");
    take_steps(watched, 5);
    assert_true(eco_world_hash(watched.world) == eco_world_hash(alone.world));
  }
}

TEST(every_brain_counts_what_fires_and_not_what_is_only_explained) {
  for (int i = 0; i < ECO_COUNT_OF(brains); i++) {
    trial t = after(5, 1, herd_with(brains[i], ""));
    for (int late = 0; late < 2; late++, take_steps(t, 35)) {
      eco_usage before[2], now;
      for (int rule = 0; rule < 2; rule++)
        assert_true(eco_world_usage(t.world, rule, &before[rule]));
      assert_true(eco_world_explain(t.world, 0, 2, &(eco_explanation){0}, &(eco_error){0}));
      for (int rule = 0; eco_world_usage(t.world, rule, &now); rule++) {
        assert_int_equal(now.considered, before[rule].considered);
        assert_true(now.fired <= now.considered);
      }
      assert_int_equal(before[0].fired > 0, late);
    }
  }
}

TEST(every_brain_names_a_state_that_is_not_there) {
  for (int i = 0; i < ECO_COUNT_OF(brains); i++)
    assert_non_null(
        strstr(failure_of(herd_with(text_of("{start: clam,%s", strchr(brains[i], ',') + 1), ""), 0)
                   .message,
               "did you mean `calm`"));
}

static double combined(const double *inputs, int count, double summing) {
  double result = 0;
  for (int sign = -1; sign <= 1; sign += 2) {
    double most = 0, sum = 0;
    for (int i = 0; i < count; i++)
      most = fmax(most, sign * inputs[i]), sum += fmax(sign * inputs[i], 0);
    result += sign * (most + summing * sum) / (1 + summing);
  }
  return result;
}

TEST(preferences_flow_down_and_only_leaves_compete) {
  seed_random(1);
  for (int round = 0; round < 100; round++, end_worlds(NULL)) {
    double v[9];
    for (int i = 0; i < 9; i++) v[i] = round % 2 + floor(random_between(-1, 1) * 1000) / 1000;
    trial t = after(1, 1,
                    text_of("species: {a: {count: 1, brain: {start: x, summing: 0.4, persistence: "
                            "0.05, temporal_penalty: 0.01, uncertainty_penalty: 0.3, hierarchy: {"
                            "x: {from: {p: %g, q: %g}, delay: 20}, y: {from: {q: %g}, stimuli: %g, "
                            "certainty: 0.25}, z: {stimuli: 99, when: false}, p: {stimuli: [%g, "
                            "%g, %g]}, q: {from: {p: %g}, stimuli: %g}}}}}",
                            v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[8]));
    double p = combined(v + 4, 3, 0.4), q = combined((double[]){v[7] * fmax(p, 0), v[8]}, 2, 0.4);
    double x = combined((double[]){v[0] * fmax(p, 0), v[1] * fmax(q, 0)}, 2, 0.4) - 0.2,
           y = combined((double[]){v[2] * fmax(q, 0), v[3]}, 2, 0.4) - 0.225;
    eco_explanation why;
    assert_true(eco_world_explain(t.world, 0, 0, &why, &(eco_error){0}));
    const double expected[] = {p, q, x, y};
    for (int i = 0; i < 4; i++) assert_near(why.preferences[i], expected[i], 1e-5);
    assert_true(isnan(why.preferences[4])); /* z cannot be chosen */
    assert_int_equal(why.state, y > x + 0.05);
  }
}

TEST(a_hierarchy_with_a_loop_is_refused) {
  assert_non_null(strstr(failure_of("species: {a: {brain: {start: c, hierarchy: {a: {from: {b: "
                                    "1}}, b: {from: {a: 1}}, c: {from: {a: 1}}}}}}",
                                    0)
                             .message,
                         "flow only down"));
}

TEST(with_no_response_time_the_rules_are_the_velocity) {
  trial t = after(1, 1,
                  "species: {a: {count: 2, place: {list: [{at: [50, 50], with: {f: 0.5}}, {at: "
                  "[50, 50], with: {f: 9}}]}, traits: {f: 0}, "
                  "steer: [{seek: [99, 50], normalise: true, weight: 3 * f}, {seek: [50, 99], "
                  "normalise: true, weight: 4 * f}], motion: {max_speed: 10, response: 0}}}");
  assert_near(column_of(t, "a", "vx")[0], 1.5, 1e-5);
  assert_near(column_of(t, "a", "vy")[1], 8, 1e-5);
}

RUN_TESTS(CASE(every_brain_gives_an_activity_that_the_rest_obey),
          CASE(every_brain_can_be_explained_without_being_changed),
          CASE(every_brain_counts_what_fires_and_not_what_is_only_explained),
          CASE(every_brain_names_a_state_that_is_not_there),
          CASE(preferences_flow_down_and_only_leaves_compete),
          CASE(a_hierarchy_with_a_loop_is_refused),
          CASE(with_no_response_time_the_rules_are_the_velocity))
