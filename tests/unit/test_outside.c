/* Outside brains: what they are told, what they may order, and moving and removing agents. */
#include "host/files.h"
#include "support.h"

static const char *const heath =
    "world: {size: 100, step: 0.5 s}\n"
    "walls: [{along: [[90, 0], [90, 100]]}]\n"
    "species:\n"
    "  hare: {count: 30, place: {box: [40, 40], speed: 0}, motion: {max_speed: 4},\n"
    "    senses: {threat: {see: player, range: 10}, kin_near: {see: kin, range: 15}},\n"
    "    drives: {fear: {jump_to: 1, when: threat.count > 0, half_life: 1 s}, runs: {rate: "
    "state.run}},\n"
    "    brain: {start: sit, graph: {sit: {speed: 0, next: [{run: fear > 0.5}]},\n"
    "      run: {steer: {flee: threat}, next: [{sit: fear < 0.1}]}}}}\n"
    "  player: {}\n"
    "  rock: {place: {list: [[5, 5]]}, body: {size: 4, solid: true}}\n";

enum { HARE, PLAYER, ROCK };
enum { RUN, SIT };

static int percept(trial t, const char *name) {
  int number = eco_model_find_percept(t.model, HARE, name, &(eco_error){0});
  assert_true(number >= 0);
  return number;
}

static uint64_t hare(trial t, int index) { return (uint64_t)column_of(t, "hare", "id")[index]; }

TEST(animals_notice_a_player_who_is_moved_among_them) {
  trial t = start(1, heath);
  eco_error error;
  uint64_t player;
  assert_true(eco_world_add(t.world, PLAYER, 5, 95, &player, &error));
  take_steps(t, 3);
  assert_near(mean_of(column_of(t, "hare", "fear"), 30), 0, 0);

  uint64_t before = eco_world_hash(t.world);
  assert_false(eco_world_move(t.world, PLAYER, player, 5, 5, &error));
  assert_false(eco_world_move(t.world, PLAYER, player, 101, 5, &error));
  assert_false(eco_world_move(t.world, ROCK, 0, 120, 20, &error));
  assert_false(eco_world_remove(t.world, HARE, player, &error));
  assert_false(eco_world_remove(t.world, PLAYER, player + (1ULL << 32), &error));
  assert_false(eco_world_choose(t.world, HARE, hare(t, 0), 2, &error));
  assert_false(eco_world_choose(t.world, PLAYER, player, 0, &error));
  assert_true(error.status == ECO_BAD_INPUT && eco_world_hash(t.world) == before);

  assert_true(eco_world_move(t.world, PLAYER, player, 50, 50, &error));
  const double *x = column_of(t, "hare", "x"), *y = column_of(t, "hare", "y");
  take_steps(t, 1);
  int frightened = 0;
  for (int i = 0; i < 30; i++) {
    frightened += hypot(x[i] - 50, y[i] - 50) <= 10;
    assert_near(column_of(t, "hare", "fear")[i], hypot(x[i] - 50, y[i] - 50) <= 10, 0);
  }
  assert_true(frightened > 2);

  assert_true(eco_world_remove(t.world, PLAYER, player, &error));
  assert_int_equal(eco_world_census(t.world, PLAYER).deaths, 1);
  take_steps(t, 20);
  assert_near(mean_of(column_of(t, "hare", "state"), 30), SIT, 0);
}

TEST(percepts_match_brute_force_and_the_drives_that_follow) {
  trial t = start(2, heath), unwatched = start(2, heath);
  eco_error error;
  assert_true(eco_world_add(t.world, PLAYER, 50, 50, NULL, &error));
  assert_true(eco_world_add(unwatched.world, PLAYER, 50, 50, NULL, &error));
  for (int step = 0; step < 5; step++, take_steps(unwatched, 1)) {
    const double *x = column_of(t, "hare", "x"), *y = column_of(t, "hare", "y");
    float sensed[30][128];
    assert_true(eco_model_species(t.model, HARE)->percept_count <= 128);
    for (int i = 0; i < 30; i++) {
      assert_true(eco_world_sense(t.world, HARE, hare(t, i), sensed[i], &error));
      int near = 0;
      for (int j = 0; j < 30; j++) near += j != i && hypot(x[j] - x[i], y[j] - y[i]) <= 15;
      assert_near(sensed[i][percept(t, "kin_near.count")], near, 0);
      assert_near(sensed[i][percept(t, "threat.distance")], fmin(10, hypot(x[i] - 50, y[i] - 50)),
                  1e-4);
    }
    take_steps(t, 1);
    for (int i = 0; i < 30; i++)
      assert_near(sensed[i][percept(t, "fear")], column_of(t, "hare", "fear")[i], 0);
  }
  assert_true(eco_world_hash(t.world) == eco_world_hash(unwatched.world));
  assert_int_equal(eco_model_find_percept(t.model, HARE, "threat.cuont", &error), -1);
  assert_non_null(strstr(error.message, "did you mean `threat.count`"));
}

static void go_east(void *calls, uint64_t id, const float *percepts, eco_action *action) {
  (void)id, (void)percepts;
  ++*(int *)calls;
  *action = (eco_action){RUN, true, 1, 0};
}

static void do_as_told(void *told, uint64_t id, const float *percepts, eco_action *action) {
  (void)id, (void)percepts;
  *action = *(const eco_action *)told;
}

TEST(a_callback_takes_over_agents_and_hands_them_back) {
  trial t = start(3, heath);
  eco_error error;
  int calls = 0;
  eco_action told = {.state = -1};
  const double *x = column_of(t, "hare", "x");
  assert_true(eco_world_claim(t.world, HARE, ECO_ANYONE, go_east, &calls, &error));
  assert_true(eco_world_claim(t.world, HARE, hare(t, 7), do_as_told, &told, &error));
  take_steps(t, 4);
  assert_int_equal(calls, 4 * 29);
  for (int i = 0; i < 30; i++) {
    assert_near(column_of(t, "hare", "x")[i], x[i] + (i == 7 ? 0 : 2), 1e-4);
    assert_near(column_of(t, "hare", "state")[i], i == 7 ? SIT : RUN, 0);
    assert_near(column_of(t, "hare", "runs")[i], i == 7 ? 0 : 1.5, 1e-6);
  }

  told.state = 9;
  assert_false(eco_world_step(t.world, &error));
  assert_true(error.status == ECO_BAD_INPUT && eco_world_about(t.world).steps == 4);
  assert_true(eco_world_remove(t.world, HARE, hare(t, 7), &error));
  assert_true(eco_world_claim(t.world, HARE, ECO_ANYONE, NULL, NULL, &error));
  take_steps(t, 2);
  assert_near(mean_of(column_of(t, "hare", "state"), 29), SIT, 0);
}

TEST(an_order_waits_for_its_agents_turn_even_in_a_snapshot) {
  trial t = start(
      1, "species:\n  quick: {count: 1}\n"
         "  hare: {count: 1, period: 2 s, think_every: 4 s, place: {point: [50, 50], speed: 0},\n"
         "    motion: {max_speed: 3}, brain: {start: sit, graph: {run: {end: true}, sit: {end: "
         "true}}}}");
  eco_error error;
  take_steps(t, 2);
  assert_false(eco_world_due(t.world, 1));
  assert_true(eco_world_choose(t.world, 1, hare(t, 0), RUN, &error) &&
              eco_world_lead(t.world, 1, hare(t, 0), 0, 1, &error));
  take_steps(t, 1);
  assert_true(eco_world_due(t.world, 1));

  eco_bytes saved = {0};
  assert_true(eco_world_save(t.world, eco_bytes_add, &saved, &error));
  trial again = {t.model, eco_world_restore(t.model, saved.data, saved.size, NULL, &error)};
  assert_non_null(again.world);
  take_steps(again, 1);
  assert_true(column_of(again, "hare", "y")[0] == 52 &&
              column_of(again, "hare", "state")[0] == SIT);
  take_steps(again, 2);
  assert_true(column_of(again, "hare", "state")[0] == RUN);
  take_steps(t, 3);
  assert_true(eco_world_hash(t.world) == eco_world_hash(again.world));
  eco_world_destroy(again.world);
  eco_bytes_free(&saved);
}

TEST(random_orders_replay_to_the_same_hash) {
  for (uint64_t seed = 1; seed <= 8; seed++) {
    seed_random(seed);
    trial t = start_with(model_of(heath), (eco_world_options){.seed = seed, .logged = true});
    eco_error error;
    int calls = 0, done = 0;
    for (int i = 0; i < 200; i++) { /* some are refused, and must not be logged */
      uint64_t id = (uint64_t)random_below(40);
      double x = random_between(0, 105), y = random_between(0, 105);
      switch (random_below(8)) {
      case 0: done += eco_world_move(t.world, random_below(2), id, x, y, &error); break;
      case 1: done += eco_world_remove(t.world, HARE, id, &error); break;
      case 2: done += eco_world_choose(t.world, HARE, id, random_below(3), &error); break;
      case 3: done += eco_world_add(t.world, random_below(2), x, y, NULL, &error); break;
      case 4: eco_world_claim(t.world, HARE, id, x < 60 ? go_east : NULL, &calls, &error); break;
      default: take_steps(t, 1);
      }
    }
    assert_true(done > 40 && calls > 40);
    eco_bytes log = {0};
    eco_replay_end end;
    assert_true(eco_world_save_replay(t.world, eco_bytes_add, &log, &error));
    trial again = {t.model, eco_world_replay(t.model, log.data, log.size, NULL, &end, &error)};
    assert_non_null(again.world);
    take_steps(again, (int)end.steps);
    assert_true(eco_world_hash(again.world) == eco_world_hash(t.world));
    eco_world_destroy(again.world);
    eco_bytes_free(&log);
  }
}

TEST(a_read_that_would_not_fit_is_refused) {
  trial t = start(1, "species: {hare: {count: 3}, fox: {count: 2}}");
  eco_error error;
  float x[2];
  int fox = eco_model_find_species(t.model, "fox", &error);
  assert_true(eco_world_read(t.world, fox, "x", x, 2, &error));
  assert_false(eco_world_read(t.world, HARE, "x", x, 2, &error));
  assert_false(eco_world_read_ids(t.world, HARE, (uint64_t[2]){0}, 2, &error));
  assert_non_null(strstr(error.message, "room for only 2"));
}

TEST(a_thought_is_foretold) {
  trial t = start(
      1,
      "species: {a: {count: 1, period: 2 s, think_every: 6 s, drives: {thoughts: thoughts + 1}},\n"
      "  b: {count: 1, motion: {speed: 1}}}");
  double thoughts = 0;
  for (int step = 0; step < 20; step++) {
    thoughts += eco_world_thinks(t.world, 0);
    take_steps(t, 1);
    assert_near(column_of(t, "a", "thoughts")[0], thoughts, 0);
  }
  assert_near(thoughts, 4, 0);
}

RUN_TESTS(CASE(a_thought_is_foretold), CASE(a_read_that_would_not_fit_is_refused),
          CASE(animals_notice_a_player_who_is_moved_among_them),
          CASE(percepts_match_brute_force_and_the_drives_that_follow),
          CASE(a_callback_takes_over_agents_and_hands_them_back),
          CASE(an_order_waits_for_its_agents_turn_even_in_a_snapshot),
          CASE(random_orders_replay_to_the_same_hash))
