/* Targets that a team shares, and coming at them from different sides. */
#include "support.h"

/* Only the first hunter sees the weak one; the second sees a fitter one, and the third nobody. */
TEST(a_team_takes_the_target_that_any_mate_wants_most_until_it_is_gone) {
  trial t =
      after(3, 1,
            "species:\n"
            "  prey: {traits: {worth: 0}, life: {dies: {fate: worth > 1 and age > 3}}, place: "
            "{list: [{at: [10, 55], with: {worth: 2}}, {at: [30, 55], with: {worth: 1}}]}}\n"
            "  hunter:\n    place: {list: [[10, 50], [30, 50], [45, 50], [95, 50]]}\n"
            "    senses: {quarry: {see: prey, range: 8, weight: other.worth}, pack: {see: kin, "
            "range: 40}, mark: {share: quarry, with: pack}}\n"
            "    drives: {aim: mark.x * mark.count, leads: mark.leads}");
  assert_memory_equal(column_of(t, "hunter", "aim"), ((double[]){10, 10, 10, 0}),
                      4 * sizeof(double));
  assert_memory_equal(column_of(t, "hunter", "leads"), ((double[]){1, 0, 0, 0}),
                      4 * sizeof(double));
  take_steps(t, 4);
  assert_memory_equal(column_of(t, "hunter", "aim"), ((double[]){30, 30, 30, 0}),
                      4 * sizeof(double));
}

TEST(equal_weights_still_give_one_target) {
  trial t = after(3, 1,
                  "species:\n  prey: {place: {list: [[20, 50], [80, 50]]}}\n  hunter:\n    place: "
                  "{list: [[40, 50], [58, 50], [45, 55]]}\n"
                  "    senses: {quarry: {see: prey, range: 99, weight: 1}, pack: {see: kin, range: "
                  "99}, mark: {share: quarry, with: pack}}\n    drives: {aim: mark.x}");
  assert_memory_equal(column_of(t, "hunter", "aim"), ((double[]){20, 20, 20}), 3 * sizeof(double));
}

/* The angle between two hunters, seen from their prey, when the first is 5 m from it. */
static double angle_of_attack(const char *rule) {
  trial t = start(1, text_of("world: {step: 0.1}\nspecies:\n  prey: {place: {list: [[80, 50]]}}\n"
                             "  hunter:\n    place: {list: [[10, 49], [10, 51]], heading: 0}\n    "
                             "motion: {speed: 2}\n    steer: [%s]\n"
                             "    senses: {quarry: {see: prey, range: 99}, pack: {see: kin, range: "
                             "99}, mark: {share: quarry, with: pack}}",
                             rule));
  for (int step = 0; step < 600; step++, take_steps(t, 1)) {
    const double *x = column_of(t, "hunter", "x"), *y = column_of(t, "hunter", "y");
    if (hypot(x[0] - 80, y[0] - 50) < 5)
      return fabs(remainder(atan2(y[0] - 50, x[0] - 80) - atan2(y[1] - 50, x[1] - 80), 2 * M_PI));
  }
  fail_msg("%s never reached the prey", rule);
  return 0;
}

TEST(mates_who_surround_arrive_at_the_angle_asked_for) {
  assert_near(angle_of_attack("{pursue: mark}"), 0, 0.05);
  assert_near(angle_of_attack("{surround: mark, angle: 60 deg}"), M_PI / 3, 0.15);
  assert_near(angle_of_attack("{surround: mark, angle: 120 deg}"), 2 * M_PI / 3, 0.15);
}

RUN_TESTS(CASE(a_team_takes_the_target_that_any_mate_wants_most_until_it_is_gone),
          CASE(equal_weights_still_give_one_target),
          CASE(mates_who_surround_arrive_at_the_angle_asked_for))
