/* Acts: who gets a target, and what follows. */
#include "support.h"

#define HUNTER(x)                                                                                  \
  "{place: {list: [[" #x                                                                           \
  ", 50]]}, drives: {fed: {start: 0}}, acts: [{kill: sheep, within: 5, then: {fed: fed + 1}}]}"

/* One hunter is nearer, is first in the file and in name, and is to the west. None of it helps. */
TEST(two_hunters_one_meal_even_odds) {
  enum { SEEDS = 2000 };
  eco_model *model = model_of(
      "species:\n  a: " HUNTER(49) "\n  b: " HUNTER(54) "\n  sheep: {place: {list: [[50, 50]]}}");
  double first = 0;
  for (uint64_t seed = 0; seed < SEEDS; seed++) {
    trial t = start_with(model, (eco_world_options){.seed = seed});
    take_steps(t, 2);
    assert_near(column_of(t, "a", "fed")[0] + column_of(t, "b", "fed")[0], 1, 0);
    assert_int_equal(eco_world_event_total(t.world, 0), 1);
    first += column_of(t, "a", "fed")[0];
  }
  assert_near(first / SEEDS, 0.5, 0.04);
}

TEST(a_loser_takes_what_remains_but_not_anothers_first_choice) {
  for (uint64_t seed = 0; seed < 50; seed++) {
    trial t = after(1, seed,
                    "species:\n  a: " HUNTER(49) "\n  b: " HUNTER(
                        49) "\n  sheep: {place: {list: [[50, 50], [53, 50]]}}");
    assert_int_equal(count_of(t, "sheep"), 0);
    t = after(1, seed,
              "species:\n  a: " HUNTER(49) "\n  b: " HUNTER(49) "\n  c: " HUNTER(
                  57) "\n  sheep: {place: {list: [[50, 50], [53, 50]]}}");
    assert_near(column_of(t, "c", "fed")[0], 1, 0);
  }
}

TEST(one_that_is_killed_still_has_its_turn) {
  trial t = after(1, 1,
                  "species:\n  bear: {place: {list: [[45, 50]]}, acts: [{kill: wolf, within: 5}]}\n"
                  "  wolf: " HUNTER(49) "\n  sheep: {place: {list: [[50, 50]]}}");
  assert_int_equal(count_of(t, "wolf") + count_of(t, "sheep"), 0);
}

TEST(deaths_cost_nobody_a_step_and_the_ledger_balances) {
  trial t = start(
      1, "world: {edges: torus}\nspecies:\n"
         "  sheep: {count: 3000, motion: {speed: 1}, traits: {meat: 'floor(uniform(1, 9))'}, "
         "drives: {turns: {rate: 1}}}\n"
         "  wolf: {count: 300, motion: {speed: 2}, drives: {fed: {start: 0}}, acts: [{kill: sheep, "
         "within: 1.5, then: {fed: fed + target.meat}}]}\n"
         "measures: {meat: 'total(sheep, meat) + total(wolf, fed)', turns: 'least(sheep, turns)'}");
  double meat = measure_of(t, "meat");
  bool dead[3300] = {0};
  for (int step = 1; step <= 12; step++) {
    take_steps(t, 1);
    size_t count;
    const eco_event *events = eco_world_events(t.world, &count);
    for (size_t i = 0; i < count; i++) {
      assert_false(dead[events[i].other_id]);
      assert_int_equal(events[i].species, species_of(t, "wolf"));
      dead[events[i].other_id] = true;
    }
    assert_near(measure_of(t, "turns"), step, 0);
    assert_near(measure_of(t, "meat"), meat, 0);
    assert_int_equal(eco_world_event_total(t.world, 0), 3000 - count_of(t, "sheep"));
    assert_int_equal(eco_world_census(t.world, 0).deaths, 3000 - count_of(t, "sheep"));
  }
  assert_in_range(count_of(t, "sheep"), 1, 2000);
}

static double eaten(const char *keys) {
  trial t = after(
      1, 1,
      text_of("species:\n"
              "  wolf: {place: {list: [{at: [47, 50], heading: 0}]}, motion: {speed: "
              "3}, senses: {s: {see: sheep, range: 2.5}},\n"
              "         drives: {got: {start: 0}}, acts: [{kill: sheep, within: 3, per_step: true, "
              "then: {got: target.mark}%s}]}\n"
              "  sheep: {traits: {mark: 0}, place: {list: [{at: [49, 50], with: {mark: "
              "1}}, {at: [52, 50], with: {mark: 2}},\n"
              "                                            {at: [50, 52.8], with: "
              "{mark: 3}}, {at: [46.5, 50], with: {mark: 4}}]}}",
              keys));
  return column_of(t, "wolf", "got")[0];
}

TEST(per_step_the_target_is_found_after_moving_and_by_the_acts_keys) {
  assert_near(eaten(""), 1, 0);
  assert_near(eaten(", angle: 90 deg"), 2, 0);
  assert_near(eaten(", prefer: target.mark"), 3, 0);
  assert_near(eaten(", prefer: -abs(distance - 2)"), 2, 0);
  assert_near(eaten(", when: target.mark > 1"), 2, 0);
  assert_near(eaten(", when: s.count != 2"), 0, 0);
}

TEST(a_rate_does_not_depend_on_the_step) {
  for (int steps = 1; steps <= 16; steps *= 4) {
    trial t = after(steps, 1,
                    text_of("world: {size: [20000, 10], step: %g}\nspecies:\n"
                            "  wolf: {count: 10000, place: {line: [0, 5], to: [20000, 5]}, acts: "
                            "[{kill: sheep, within: 0.5, rate: 0.25 /s}]}\n"
                            "  sheep: {count: 10000, place: {line: [0, 5], to: [20000, 5]}}",
                            4.0 / steps));
    assert_near(count_of(t, "sheep") / 10000.0, exp(-1), 0.02);
  }
}

RUN_TESTS(CASE(two_hunters_one_meal_even_odds),
          CASE(a_loser_takes_what_remains_but_not_anothers_first_choice),
          CASE(one_that_is_killed_still_has_its_turn),
          CASE(deaths_cost_nobody_a_step_and_the_ledger_balances),
          CASE(per_step_the_target_is_found_after_moving_and_by_the_acts_keys),
          CASE(a_rate_does_not_depend_on_the_step))
