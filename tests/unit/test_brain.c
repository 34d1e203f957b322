/* The behaviour graph and its desires, against the thesis's examples and closed forms. */
#include "support.h"

static double share_working(double work, double sleep, const char *weights) {
  trial t = after(
      1, 1,
      text_of("species: {a: {count: 20000, traits: {to_work: %g, to_sleep: %g}, brain: {start: "
              "begin, graph: {\n"
              "  begin: {until: true, then: [work, sleep]}, work: {weights: {%s}, end: true}, "
              "sleep: {weights: {to_sleep: 1}, end: true}}}}}\n"
              "measures: {m: 'mean(a, state.work)', both: 'mean(a, state.work + state.sleep)'}",
              work, sleep, weights));
  assert_near(measure_of(t, "both"), 1, 0);
  return measure_of(t, "m");
}

TEST(the_three_worked_examples_of_choice) {
  const char *weights = "to_work: 1, to_sleep: 0";
  assert_near(share_working(1, 0, weights), 1, 0);
  assert_near(share_working(0, 1, weights), 0, 0);
  assert_near(share_working(0.5, 0.5, weights), 0.5, 0.012);
  assert_near(share_working(0, 0, weights), 0.5, 0.012);
  assert_near(share_working(0.2, 0.6, "to_work: 0.5, to_sleep: 0.25"), 0.25 / 0.85, 0.012);
}

TEST(the_time_out_follows_the_cosine) {
  trial t = start(1, "species: {a: {count: 40000, brain: {start: wait, graph: {wait: {patience: 90 "
                     "s, then: done}, done: {end: true}}}}}\n"
                     "measures: {m: 'mean(a, state.wait)'}");
  double staying = 1, mean_stay = 1;
  take_steps(t, 1); /* in which it enters the state */
  for (int step = 1; step <= 90; step++) {
    take_steps(t, 1);
    staying *= cos(step * M_PI / 180);
    assert_near(measure_of(t, "m"), staying, 0.009);
    mean_stay += measure_of(t, "m");
  }
  assert_near(mean_stay, 24, 0.25);
  assert_near(measure_of(t, "m"), 0, 0);
}

TEST(external_events_come_before_internal_ones_and_steering_follows_the_state) {
  trial t = start(1, "world: {edges: open}\nspecies:\n"
                     "  b: {count: 1, senses: {s: {see: a, range: 999, where: other.state.run}}, "
                     "drives: {saw: s.count}}\n"
                     "  a:\n    count: 1\n    motion: {speed: 9}\n    brain:\n      start: eat\n   "
                     "   interrupts: [{run: time == 1 or time == 9}]\n      graph:\n"
                     "        eat: {speed: 0, until: time >= 1, then: walk}\n"
                     "        run: {log: true, steer: [{seek: [0, 1e6], weight: 1e5}], until: "
                     "state_time >= 1, then: eat}\n"
                     "        walk: {speed: 2, next: [{dead: state_time >= 1}], until: state_time "
                     ">= 1, then: eat}\n"
                     "        dead: {speed: 0, end: true}");
  const char *const states[] = {"eat",  "run",  "run",  "eat",  "walk", "walk",
                                "dead", "dead", "dead", "dead", "dead"};
  const double speeds[] = {0, 9, 9, 0, 2, 2, 0, 0, 0, 0, 0};
  for (int i = 0; i < ECO_COUNT_OF(states); i++) {
    take_steps(t, 1);
    assert_string_equal(eco_model_species(t.model, 1)->states[(int)column_of(t, "a", "state")[0]],
                        states[i]);
    assert_near(column_of(t, "a", "speed")[0], speeds[i], 1e-5);
    assert_near(column_of(t, "b", "saw")[0], i == 2 || i == 3, 0);
    if (i == 2) assert_near(column_of(t, "a", "heading")[0], M_PI / 2, 1e-3);
  }
  assert_int_equal(eco_world_event_total(t.world, 0), 1);
}

TEST(desires_rise_and_fall_along_a_cosine_and_jump) {
  for (int steps = 10; steps <= 10000; steps *= 1000) {
    trial t = after(steps, 1,
                    text_of("world: {step: %.17g}\nspecies: {a: {count: 1, drives: {\n"
                            "  up: {rise: 30}, down: {start: 1, fall: 40}, full: {rise: 5}, held: "
                            "{start: 0.5, rise: 5, rising: false},\n"
                            "  both: {rise: 10, fall: 20, rising: time < 6}, startled: {fall: 12, "
                            "jump_to: 1, when: time < 6}}}}",
                            10.0 / steps));
    assert_near(column_of(t, "a", "up")[0], 0.5, 1e-3);
    assert_near(column_of(t, "a", "down")[0], cos(M_PI / 8), 1e-3);
    assert_near(column_of(t, "a", "full")[0], 1, 1e-6);
    assert_near(column_of(t, "a", "held")[0], 0.5, 1e-6);
    assert_near(column_of(t, "a", "both")[0], sin(M_PI / 2 * (0.6 - 0.2)), 1e-3);
    assert_near(column_of(t, "a", "startled")[0], cos(M_PI / 6), 1e-3);
  }
}

TEST(unreachable_states_and_dead_ends_are_reported) {
  eco_model *model = model_of("species:\n  a:\n    brain:\n      start: p\n      graph:\n"
                              "        p: {patience: 1, then: q}\n        q: {patience: 1, then: "
                              "q}\n        r: {next: {p: true}}");
  assert_int_equal(eco_model_about(model)->warning_count, 2);
  assert_true(eco_model_warning(model, 0)->line == 7 &&
              strstr(eco_model_warning(model, 0)->message, "dead end"));
  assert_true(eco_model_warning(model, 1)->line == 8 &&
              strstr(eco_model_warning(model, 1)->message, "unreachable"));
  const char *form = "species: {a: {brain: {start: graze, graph: {graze: {%s}}}}}";
  assert_non_null(strstr(failure_of(text_of(form, "patience: 1, then: grase"), 0).message,
                         "did you mean `graze`"));
  assert_non_null(strstr(failure_of(text_of(form, "patience: 1"), 0).message, "both or neither"));
  assert_non_null(
      strstr(failure_of(text_of(form, "weights: {joy: 1}"), 0).message, "`joy` is unknown"));
}

TEST(one_that_thinks_less_often_moves_on_what_it_chose) {
  trial t = start(1, "world: {edges: open}\nspecies: {a: {think_every: 3 s, place: {list: [{at: "
                     "[0, 0], speed: 0}]},\n"
                     "  drives: {clock: {rate: 1}}, steer: [{seek: [1e6, 0], normalise: true, "
                     "weight: 1 + time}], motion: {max_speed: 99}}}");
  const double speeds[] = {1, 2, 3, 7, 11, 15, 22}, clocks[] = {3, 3, 3, 6, 6, 6, 9};
  for (int i = 0; i < ECO_COUNT_OF(speeds); i++) {
    take_steps(t, 1);
    assert_near(column_of(t, "a", "speed")[0], speeds[i], 1e-5);
    assert_near(column_of(t, "a", "clock")[0], clocks[i], 0);
  }
}

RUN_TESTS(CASE(the_three_worked_examples_of_choice), CASE(the_time_out_follows_the_cosine),
          CASE(external_events_come_before_internal_ones_and_steering_follows_the_state),
          CASE(desires_rise_and_fall_along_a_cosine_and_jump),
          CASE(unreachable_states_and_dead_ends_are_reported),
          CASE(one_that_thinks_less_often_moves_on_what_it_chose))
