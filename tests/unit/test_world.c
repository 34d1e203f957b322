/* Placement, traits, drives, periods and the timeline. */
#include "support.h"

static trial placed(int count, const char *place) {
  return start(
      1, text_of("world: {size: [200, 100]}\nspecies: {a: {count: %d, place: %s}}", count, place));
}

TEST(shapes_are_filled_evenly) {
  enum { COUNT = 40000 };
  const struct {
    const char *place;
    double x, y, deviation_x, deviation_y;
  } cases[] = {
      {"{}", 100, 50, 200 / sqrt(12), 100 / sqrt(12)},
      {"{box: [20, 10], corner: [5, 0]}", 15, 5, 20 / sqrt(12), 10 / sqrt(12)},
      {"{circle: 30, centre: [40, 60]}", 40, 60, 15, 15},
      {"{ring: 30}", 100, 50, 30 / sqrt(2), 30 / sqrt(2)},
      {"{line: [10, 20], to: [70, 20]}", 40, 20, 60 / sqrt(12), 0},
      {"{point: ['normal(80, 3)', 'mod(index, 2)']}", 80, 0.5, 3, 0.5},
  };
  for (int i = 0; i < ECO_COUNT_OF(cases); i++) {
    trial t = placed(COUNT, cases[i].place);
    assert_near(mean_of(column_of(t, "a", "x"), COUNT), cases[i].x, 0.02 * cases[i].deviation_x);
    assert_near(mean_of(column_of(t, "a", "y"), COUNT), cases[i].y, 0.02 * cases[i].deviation_y);
    assert_near(deviation_of(column_of(t, "a", "x"), COUNT), cases[i].deviation_x,
                0.02 * cases[i].deviation_x);
    assert_near(deviation_of(column_of(t, "a", "y"), COUNT), cases[i].deviation_y,
                0.02 * cases[i].deviation_y);
  }
  trial ring = placed(4, "{ring: 30}"), list = placed(3, "{list: [[1, 2], [3, 4]]}");
  assert_near(column_of(ring, "a", "y")[1], 80, 1e-5);
  assert_near(column_of(ring, "a", "heading")[1], M_PI / 2, 1e-6);
  assert_true(column_of(list, "a", "x")[1] == 3 && column_of(list, "a", "x")[2] == 1);
}

TEST(traits_build_on_each_other_in_any_order_and_stay) {
  trial t = after(3, 1,
                  "species: {a: {motion: {speed: 1}, place: {list: [[10, 10], {at: [20, 10], with: "
                  "{size: 7}}]},\n"
                  "  traits: {mass: size ^ 2, size: {value: x, range: [0, 8]}}}}");
  assert_true(column_of(t, "a", "mass")[0] == 64 && column_of(t, "a", "mass")[1] == 49);
}

TEST(one_species_count_leaves_anothers_start_alone) {
  const char *form = "species: {a: {count: %d}, b: {count: 50, traits: {size: 'normal(0, 1)'}}}";
  trial few = start(9, text_of(form, 1)), many = start(9, text_of(form, 500));
  assert_memory_equal(column_of(few, "b", "x"), column_of(many, "b", "x"), 50 * sizeof(double));
  assert_memory_equal(column_of(few, "b", "size"), column_of(many, "b", "size"),
                      50 * sizeof(double));
  assert_true(column_of(few, "a", "x")[0] != column_of(few, "b", "x")[0]);
  assert_true(column_of(few, "b", "x")[0] != column_of(start(10, text_of(form, 1)), "b", "x")[0]);
}

TEST(drives_match_closed_forms_at_any_step) {
  for (int steps = 10; steps <= 160; steps *= 2) {
    trial t = after(steps, 1,
                    text_of("world: {step: %.17g}\nspecies: {a: {count: 1, drives: {\n"
                            "  fading: {start: 8, half_life: 5 s}, nearing: {follow: 4, half_life: "
                            "10 s}, rising: {rate: 0.3},\n"
                            "  capped: {rate: 1, range: [0, 2]}, startled: {jump_to: 1, when: time "
                            "< 6, half_life: 2 s}}}}",
                            10.0 / steps));
    assert_near(column_of(t, "a", "fading")[0], 2, 1e-4);
    assert_near(column_of(t, "a", "nearing")[0], 2, 1e-4);
    assert_near(column_of(t, "a", "rising")[0], 3, 1e-4);
    assert_near(column_of(t, "a", "capped")[0], 2, 0);
    assert_near(column_of(t, "a", "startled")[0], 0.25, 1e-4);
  }
}

TEST(drives_read_the_old_values_and_steering_the_new) {
  trial t = after(1, 1,
                  "species: {a: {count: 1, drives: {p: {start: 1, follow: q}, q: {start: 2, "
                  "follow: p}}, motion: {speed: p}}}");
  assert_true(column_of(t, "a", "p")[0] == 2 && column_of(t, "a", "q")[0] == 1);
  assert_near(column_of(t, "a", "speed")[0], 2, 1e-6);
}

TEST(the_clock_jumps_to_the_next_thing_due) {
  trial t =
      start(1, "params: {awake: false}\nspecies:\n"
               "  plant: {count: 10, period: 12 h, drives: {size: {rate: 1 /day}}}\n"
               "  visitor: {count: 1, active: awake, motion: {speed: 1}, senses: {s: {see: plant, "
               "range: 500}}, drives: {seen: s.count}}\n"
               "timeline: [{at: 30 h, set: {awake: true}}, {at: 30 h + 3 s, set: {awake: false}}]");
  const double times[] = {43200, 86400, 108000, 108001, 108002, 108003, 129600};
  for (int i = 0; i < ECO_COUNT_OF(times); i++) {
    assert_near(eco_world_about(t.world).next_time, times[i], 0);
    take_steps(t, 1);
    assert_near(eco_world_about(t.world).time, times[i], 0);
  }
  assert_int_equal(eco_world_about(t.world).agent_steps, 3 * 10 + 3);
  assert_near(column_of(t, "plant", "size")[0], 1.5, 1e-6);
  assert_near(column_of(t, "visitor", "seen")[0], 10, 0);
}

TEST(a_dormant_species_can_be_acted_on_and_wakes_by_the_clock) {
  trial t = after(5, 1,
                  "species:\n  a: {count: 9, active: time >= 3, drives: {turns: {rate: 1}}}\n"
                  "  b: {count: 1, acts: [{kill: a, within: 500, per_step: true}]}");
  assert_int_equal(count_of(t, "a"), 4);
  assert_near(column_of(t, "a", "turns")[0], 2, 0);
}

TEST(time_stays_exact_over_years_of_short_ticks) {
  trial t = after(20, 1, "world: {step: 0.1 s}\nspecies: {a: {count: 1, period: 1 year}}");
  assert_near(eco_world_about(t.world).time, 20 * 31536000.0, 0);
  t = after(3, 1, "world: {step: 0.1 s}\nspecies: {a: {}}");
  assert_near(eco_world_about(t.world).time, 0.3, 0);
  assert_true(eco_world_reached(t.world, 0.3) && !eco_world_reached(t.world, 0.4));
}

TEST(the_timeline_sets_ramps_and_repeats) {
  trial t =
      start(1, "params: {p: 1}\nspecies: {a: {count: 1}, b: {}}\nmeasures: {p: p}\ntimeline:\n"
               "- {at: 2, set: {p: 10}}\n- {at: 3, ramp: {p: 2}, over: 4}\n- {at: 8, ramp: {p: "
               "100}, over: 49}\n- {at: 10, set: {p: p + 1}}\n"
               "- {release: b, count: 2, every: 3, until: 6}\n- {release: b, count: 10 - b.count, "
               "at: 9, every: 1, when: b.count < 10}");
  const double values[] = {1, 1, 10, 10, 8, 6, 4, 2, 2, 4, 7, 7},
               counts[] = {2, 2, 2, 4, 4, 4, 6, 6, 6, 10, 10, 10};
  for (int i = 0; i < ECO_COUNT_OF(values); i++, take_steps(t, 1)) {
    assert_near(measure_of(t, "p"), values[i], 1e-12);
    assert_near(count_of(t, "b"), counts[i], 0);
    assert_near(eco_world_census(t.world, 1).births, counts[i] - 2, 0);
  }
  for (int i = 0; i < 10; i++) assert_near(column_of(t, "b", "id")[i], i + 1, 0);
}

TEST(a_setting_that_cannot_be_taken_is_refused) {
  trial t = start(1, "params: {pace: 1, side: 50}\nworld: {size: side}\nspecies: {a: {count: 1, "
                     "motion: {speed: pace}}}");
  eco_error error;
  assert_true(eco_world_set(t.world, (eco_setting){0, 3}, &error));
  assert_false(eco_world_set(t.world, (eco_setting){0, -1}, &error));
  assert_false(eco_world_set(t.world, (eco_setting){1, 60}, &error));
  assert_false(eco_world_set(t.world, (eco_setting){2, 1}, &error));
  take_steps(t, 1);
  assert_near(column_of(t, "a", "speed")[0], 3, 1e-6);
}

TEST(a_ramp_wakes_a_species_on_time_and_a_dormant_one_has_no_speed) {
  trial t = start(1, "params: {p: 0}\ntimeline: [{ramp: {p: 1}, over: 100}]\n"
                     "species: {a: {count: 1, active: p >= 0.5, motion: {speed: 1}}, plant: "
                     "{count: 1, period: 500}}");
  take_steps(t, 50);
  assert_near(column_of(t, "a", "speed")[0], 0, 0);
  take_steps(t, 1);
  assert_near(eco_world_about(t.world).time, 51, 0);
  assert_near(column_of(t, "a", "speed")[0], 1, 1e-6);
}

TEST(a_long_timeline_runs_in_order_of_time_and_then_of_the_file) {
  enum { ENTRIES = 150, STEPS = 40 };
  const char *text = "params: {p: 1, late: 0}\nspecies: {a: {count: 1, motion: {speed: "
                     "1}}}\nmeasures: {m: p}\ntimeline:\n"
                     "  - {at: 1, set: {late: 3}}\n";
  int times[ENTRIES], expected = 1;
  seed_random(1);
  for (int i = 0; i < ENTRIES; i++) {
    times[i] = 5 + random_below(STEPS - 5);
    bool movable = !random_below(5);
    text = text_of("%s  - {at: %d%s, set: {p: 'mod(3 * p + %d, 1009)'}}\n", text,
                   times[i] - 3 * movable, movable ? " + late" : "", i);
  }
  trial t = start(1, text);
  for (int step = 1; step <= STEPS; step++) {
    for (int i = 0; i < ENTRIES; i++)
      if (times[i] == step) expected = (3 * expected + i) % 1009;
    take_steps(t, 1);
    assert_near(measure_of(t, "m"), expected, 0);
  }
}

RUN_TESTS(CASE(a_long_timeline_runs_in_order_of_time_and_then_of_the_file),
          CASE(a_ramp_wakes_a_species_on_time_and_a_dormant_one_has_no_speed),
          CASE(shapes_are_filled_evenly), CASE(traits_build_on_each_other_in_any_order_and_stay),
          CASE(one_species_count_leaves_anothers_start_alone),
          CASE(drives_match_closed_forms_at_any_step),
          CASE(drives_read_the_old_values_and_steering_the_new),
          CASE(the_clock_jumps_to_the_next_thing_due),
          CASE(a_dormant_species_can_be_acted_on_and_wakes_by_the_clock),
          CASE(time_stays_exact_over_years_of_short_ticks),
          CASE(the_timeline_sets_ramps_and_repeats),
          CASE(a_setting_that_cannot_be_taken_is_refused))
