/* Changing a world from outside, replaying that, and asking an agent why. */
#include "host/files.h"
#include "support.h"

static const char *const park =
    "params: {pull: 0.1, n: 40, side: 100}\n"
    "world: {size: side, step: 0.5 s}\n"
    "terrain: {height: 90 - y, water: 0}\n"
    "walls: [{along: [[70, 0], [70, 100]]}]\n"
    "species:\n"
    "  rock: {place: {list: [[40, 50]]}, body: {size: 10, solid: true}}\n"
    "  deer: {count: n, traits: {pace: 'uniform(2, 3)'}, senses: {herd: {see: kin, range: 20}},\n"
    "    steer: [{cohere: herd, weight: pull}, {wander: 5 s}], motion: {max_speed: pace}}\n"
    "  walker: {motion: {max_speed: 4}, steer: [{seek: [0, 0]}]}\n";

static trial logged(const char *yaml, uint64_t seed) {
  return start_with(model_of(yaml), (eco_world_options){.seed = seed, .logged = true});
}

static uint64_t add(trial t, const char *species, double x, double y) {
  eco_error error;
  uint64_t id;
  assert_true(eco_world_add(t.world, species_of(t, species), x, y, &id, &error));
  return id;
}

static void lead(trial t, uint64_t id, double vx, double vy, int steps) {
  eco_error error;
  for (int i = 0; i < steps; i++, take_steps(t, 1))
    assert_true(eco_world_lead(t.world, species_of(t, "walker"), id, vx, vy, &error));
}

TEST(an_agent_is_added_where_it_is_put_and_a_refusal_changes_nothing) {
  trial t = start(1, park);
  uint64_t before = eco_world_hash(t.world);
  const double unfit[][2] = {{41, 50}, {10, 95},         {-1, 5},
                             {101, 5}, {(double)NAN, 5}, {5, (double)INFINITY}};
  eco_error error;
  for (int i = 0; i < ECO_COUNT_OF(unfit); i++) {
    assert_false(eco_world_add(t.world, 1, unfit[i][0], unfit[i][1], NULL, &error));
    assert_int_equal(error.status, ECO_BAD_INPUT);
  }
  assert_false(eco_world_add(t.world, 3, 5, 5, NULL, &error));
  assert_false(eco_world_lead(t.world, 0, 0, 1, 1, &error));
  assert_false(eco_world_lead(t.world, 1, 999, 1, 1, &error));
  assert_true(eco_world_hash(t.world) == before);

  uint64_t id = add(t, "deer", 12.5, 30);
  assert_int_equal(count_of(t, "deer"), 41);
  assert_true(column_of(t, "deer", "id")[40] == (double)id);
  assert_true(column_of(t, "deer", "x")[40] == 12.5 && column_of(t, "deer", "y")[40] == 30);
  assert_near(column_of(t, "deer", "pace")[40], 2.5, 0.5);
}

TEST(a_lead_lasts_one_step_and_heeds_top_speed_and_obstacles) {
  trial t = start(1, park);
  uint64_t id = add(t, "walker", 10, 20);
  lead(t, id, 3, 0, 4);
  assert_near(column_of(t, "walker", "x")[0], 16, 1e-5);
  lead(t, id, 0, -100, 2);
  assert_near(column_of(t, "walker", "y")[0], 16, 1e-5);
  add(t, "rock", 60, 80);
  lead(t, id, 4, 0, 60);
  assert_true(column_of(t, "walker", "x")[0] > 66 && column_of(t, "walker", "x")[0] < 70);
  take_steps(t, 10);
  assert_true(column_of(t, "walker", "x")[0] < 60);
}

TEST(a_replay_ends_with_the_same_hash) {
  for (uint64_t seed = 1; seed <= 8; seed++) {
    seed_random(seed);
    trial t = logged(park, seed);
    eco_error error;
    uint64_t id = add(t, "walker", 10, 20);
    for (int i = 0; i < 60; i++) { /* some are refused, and must not be logged */
      double x = random_between(0, 100), y = random_between(0, 100);
      switch (random_below(4)) {
      case 0: eco_world_set(t.world, (eco_setting){random_below(3), x / 50}, &error); break;
      case 1: eco_world_add(t.world, random_below(2), x, y, NULL, &error); break;
      case 2: eco_world_lead(t.world, 2, id, x / 20, y / 20, &error); break;
      default: take_steps(t, 1 + random_below(3));
      }
    }
    eco_bytes log = {0};
    assert_true(eco_world_save_replay(t.world, eco_bytes_add, &log, &error));
    eco_model *model = eco_replay_model(log.data, log.size, NULL, &error);
    eco_replay_end end;
    trial again = {model, eco_world_replay(model, log.data, log.size, NULL, &end, &error)};
    assert_non_null(again.world);
    take_steps(again, (int)end.steps);
    assert_true(end.hash == eco_world_hash(t.world) && end.hash == eco_world_hash(again.world));
    assert_true(end.hash != eco_world_hash(after((int)end.steps, seed, park).world));
    eco_world_destroy(again.world);
    eco_model_destroy(model);
    eco_world_reseed(t.world, 99);
    assert_false(eco_world_save_replay(t.world, eco_bytes_add, &log, &error));
    eco_bytes_free(&log);
  }
}

static eco_explanation explain(trial t, const char *species, int index) {
  eco_explanation why;
  eco_error error;
  assert_true(eco_world_explain(t.world, species_of(t, species),
                                (uint64_t)column_of(t, species, "id")[index], &why, &error));
  return why;
}

TEST(the_pulls_add_up_to_the_next_change_of_velocity) {
  const char *yaml =
      "world: {edges: open, step: 0.25 s}\n"
      "species: {a: {count: 60, place: {speed: 1}, motion: {max_speed: 1000},\n"
      "  senses: {near: {see: kin, range: 15, angle: 200 deg}},\n"
      "  brain: {start: one, graph: {one: {steer: [{align: near}], patience: 2 s, then: two},\n"
      "    two: {steer: [{separate: near, within: 9}], patience: 2 s, then: one}}},\n"
      "  steer: [{wander: 3 s}, {weight: 0.5, when: x > 20, priority: [{cohere: near, when: "
      "near.count > 2},\n"
      "    {normalise: true, weight: 2, sum: [{seek: [50, 50], weight: 0.001}, {align: "
      "near}]}]}]}}";
  trial t = after(5, 3, yaml);
  const double *x = column_of(t, "a", "x"), *y = column_of(t, "a", "y"),
               *heading = column_of(t, "a", "heading");
  const double *vx = column_of(t, "a", "vx"), *vy = column_of(t, "a", "vy");
  double east[60] = {0}, north[60] = {0};
  for (int i = 0; i < 60; i++) {
    eco_explanation why = explain(t, "a", i);
    assert_int_equal(why.pull_count, 6);
    assert_string_equal(why.pulls[1].rule, "cohere near");
    for (int j = 0; j < why.pull_count; j++) east[i] += why.pulls[j].x, north[i] += why.pulls[j].y;
    int seen = 0;
    for (int j = 0; j < 60; j++)
      seen += j != i && hypot(x[j] - x[i], y[j] - y[i]) <= 15 &&
              cos(atan2(y[j] - y[i], x[j] - x[i]) - heading[i]) >= cos(why.percepts[0].angle / 2);
    assert_near(why.percepts[0].count, seen, 0);
  }
  take_steps(t, 1);
  for (int i = 0; i < 60; i++) {
    assert_near(column_of(t, "a", "vx")[i], vx[i] + east[i] / 4, 1e-4);
    assert_near(column_of(t, "a", "vy")[i], vy[i] + north[i] / 4, 1e-4);
  }
  assert_true(eco_world_hash(t.world) == eco_world_hash(after(6, 3, yaml).world));
}

TEST(the_odds_are_how_often_each_state_follows) {
  trial t = start(1, "species: {a: {count: 4000, traits: {thirst: 1}, drives: {hunger: {start: "
                     "1.5, range: [0, 2]}},\n"
                     "  brain: {start: wake, graph: {wake: {until: true, then: [eat, drink]},\n"
                     "    eat: {weights: {hunger: 2}, end: true, pose: graze}, drink: {weights: "
                     "{thirst: 1}, end: true}}}}}");
  eco_explanation why = explain(t, "a", 7);
  const eco_species_info *info = eco_model_species(t.model, 0);
  assert_string_equal(info->states[why.state], "wake");
  assert_string_equal(info->poses[1], "graze");
  assert_int_equal(eco_model_mind(t.model, 0)->transition_count, 2);
  assert_true(why.values[1].drive && why.values[1].value == 1.5 && why.values[1].most == 2);
  assert_near(why.odds[1], 0.75, 1e-6);
  take_steps(t, 1);
  assert_near(mean_of(column_of(t, "a", "state"), 4000), 0.75, 0.03);
}

TEST(parameters_say_when_they_take_effect) {
  const eco_model *model = model_of(park);
  for (int i = 0; i < 3; i++) {
    assert_int_equal(eco_model_parameter(model, i)->initial, i >= 1);
    assert_int_equal(eco_model_parameter(model, i)->fixed, i == 2);
  }
}

RUN_TESTS(CASE(an_agent_is_added_where_it_is_put_and_a_refusal_changes_nothing),
          CASE(a_lead_lasts_one_step_and_heeds_top_speed_and_obstacles),
          CASE(a_replay_ends_with_the_same_hash),
          CASE(the_pulls_add_up_to_the_next_change_of_velocity),
          CASE(the_odds_are_how_often_each_state_follows),
          CASE(parameters_say_when_they_take_effect))
