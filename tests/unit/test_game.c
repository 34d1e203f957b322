/* A host's frames, calls and writes. */
#include "support.h"

static eco_error error;

static const char country[] =
    "world: {size: 200 m, step: 0.1 s}\nterrain: {cell: 4 m, height: x / 10}\n"
    "host: {walls: true, calls: {shot: 50 m}}\nsignals: {musk: {half_life: 10 s}}\n"
    "species:\n"
    "  tree: {body: {size: 1, solid: true}, count: 300}\n"
    "  player: {place: {list: [[20, 20]]}}\n"
    "  deer:\n"
    "    count: 600\n"
    "    traits: {pace: 2}\n"
    "    far: {from: player, beyond: 40 m, think_every: 1 s}\n"
    "    senses: {noise: {hear: shot}, nose: {smell: musk}, herd: {see: kin, range: 9 m}}\n"
    "    drives:\n"
    "      health: {start: 1, range: [0, 1]}\n"
    "      heard: {jump_to: heard + noise.meaning, when: noise.count}\n"
    "      hunger: {rate: 1 / 1 s}\n"
    "    brain:\n"
    "      start: graze\n"
    "      interrupts: [{flee: health < 0.5}]\n"
    "      graph: {graze: {pose: graze, timeout: 3 s, then: rest}, rest: {pose: rest, timeout: 100 "
    "s, then: graze},\n"
    "              flee: {log: true, until: health > 0.9, then: graze}}\n"
    "    steer: [{cohere: herd, weight: 0.1}]\n"
    "    motion: {speed: pace, noise: 20 deg}\n";

static trial logged(const char *yaml) {
  return start_with(model_of(yaml), (eco_world_options){.seed = 3, .logged = true});
}
static uint64_t id_of(trial t, const char *species, int number) {
  return (uint64_t)column_of(t, species, "id")[number];
}

static void assert_replays(trial t) {
  eco_pile *log = new_pile();
  eco_replay_end end;
  assert_true(eco_world_save_replay(t.world, eco_pile_add, log, &error));
  trial again = adopt(
      t.model, eco_world_replay(t.model, log->buffer.data, log->size, NULL, &end, &error), &error);
  take_steps(again, (int)(end.steps - eco_world_about(again.world).steps));
  assert_int_equal(eco_world_hash(again.world), eco_world_hash(t.world));
}

TEST(writes_are_held_in_range_and_a_held_interrupt_is_logged_once) {
  trial t = logged(country);
  int deer = species_of(t, "deer");
  uint64_t ids[] = {id_of(t, "deer", 7), id_of(t, "deer", 2)};
  assert_true(eco_world_write(t.world, deer, "health", ids, (double[]){0.25, -3}, 2, &error));
  assert_true(eco_world_write(t.world, deer, "heading", ids, (double[]){1, -2}, 2, &error));
  assert_true(eco_world_write(t.world, deer, "pace", ids, (double[]){0.5}, 1, &error));
  assert_true(column_of(t, "deer", "health")[7] == 0.25 && column_of(t, "deer", "health")[2] == 0);
  assert_near(column_of(t, "deer", "heading")[2], -2, 1e-6);
  assert_true(eco_world_advance(t.world, 5, &error));
  assert_near(column_of(t, "deer", "speed")[7], 0.5, 1e-5);
  size_t count;
  eco_world_events(t.world, &count);
  assert_int_equal(count, 2);
  static eco_figure figures[600];
  assert_true(eco_world_figures(t.world, deer, figures, 600, &error) &&
              eco_world_advance(t.world, 2, &error));
  assert_true(eco_world_figures(t.world, deer, figures, 600, &error));
  assert_true(figures[7].pose_time >= 2 && !strcmp(figures[7].pose, "stand"));
  assert_replays(t);
}

TEST(a_call_is_heard_once_by_all_in_range_near_or_far) {
  trial t = logged(country);
  uint64_t ids[600];
  double still[600] = {0};
  for (int i = 0; i < 600; i++) ids[i] = id_of(t, "deer", 0) + (uint64_t)i;
  assert_true(eco_world_write(t.world, species_of(t, "deer"), "pace", ids, still, 600, &error));
  take_steps(t, 23);
  assert_true(eco_world_call(t.world, "shot", (eco_position){50, 50}, 3, &error));
  take_steps(t, 25);
  const double *x = column_of(t, "deer", "x"), *y = column_of(t, "deer", "y"),
               *heard = column_of(t, "deer", "heard");
  for (int i = 0; i < 600; i++) assert_near(heard[i], hypot(x[i] - 50, y[i] - 50) <= 50 ? 3 : 0, 0);
  assert_replays(t);
}

TEST(a_hosts_call_joins_those_of_animals) {
  trial t = start(1, "host: {calls: {alarm: 30 m}}\nspecies:\n"
                     "  jay: {place: {list: [[60, 50]]}, calls: {alarm: {when: true, every: 1 s, "
                     "range: 30 m, meaning: 2}}}\n"
                     "  deer:\n    place: {list: [[50, 50]]}\n    senses: {cry: {hear: alarm, "
                     "where: meaning < 9}}\n"
                     "    drives: {count: {jump_to: cry.count, when: true}, meant: {jump_to: "
                     "cry.meaning, when: true}}");
  static const double cases[][4] = {{45, 5, 2, 5}, {30, 5, 2, 2}, {45, 10, 1, 2}, {10, 5, 1, 2}};
  take_steps(t, 2);
  for (int i = 0; i < 4; i++) {
    assert_true(
        eco_world_call(t.world, "alarm", (eco_position){cases[i][0], 50}, cases[i][1], &error));
    take_steps(t, 1);
    assert_near(column_of(t, "deer", "count")[0], cases[i][2], 0);
    assert_near(column_of(t, "deer", "meant")[0], cases[i][3], 0);
  }
}

TEST(a_smell_at_a_point_decays_from_then) {
  for (int grid = 0; grid < 2; grid++) {
    trial t = logged(
        text_of("signals: {musk: {half_life: 10 s, grid: %d}}\nmeasures: {all: musk.amount}\n"
                "species: {deer: {count: 1, senses: {nose: {smell: musk}}}}",
                grid));
    assert_true(eco_world_exude(t.world, "musk", (eco_position){50, 50}, 8, &error));
    take_steps(t, 10);
    assert_near(measure_of(t, "all"), 4, 1e-3);
    assert_replays(t);
  }
}

TEST(those_that_are_far_think_less_often_and_lose_no_time) {
  trial t = after(40, 1, country);
  const double *x = column_of(t, "deer", "x"), *y = column_of(t, "deer", "y"),
               *hunger = column_of(t, "deer", "hunger"), *doing = column_of(t, "deer", "state");
  int behind = 0, rest = eco_model_find_state(t.model, species_of(t, "deer"), "rest", &error);
  for (int i = 0; i < 600; i++) {
    assert_near(hunger[i], hypot(x[i] - 20, y[i] - 20) < 39 ? 4 : 3.55,
                hypot(x[i] - 20, y[i] - 20) < 39 ? 1e-5 : 0.451);
    assert_int_equal((int)doing[i], rest);
    behind += hunger[i] < 3.99;
  }
  assert_in_range(behind, 400, 560);
}

TEST(stays_that_are_shorter_than_a_far_thought_keep_their_share) {
  trial t = after(1400, 1,
                  "world: {step: 0.1 s}\nspecies:\n  player: {}\n  deer:\n    count: 200\n"
                  "    far: {from: player, beyond: 9 m, think_every: 2 s}\n    drives: {grazed: "
                  "{rate: state.graze / 1 s}}\n"
                  "    brain: {start: graze, graph: {graze: {timeout: 3.137 s, then: look}, look: "
                  "{timeout: 0.571 s, then: graze}}}");
  assert_near(mean_of(column_of(t, "deer", "grazed"), 200) / 140, 3.137 / 3.708, 0.01);
}

TEST(a_call_adds_the_same_to_a_drive_near_or_far_at_any_step) {
  static const double steps[] = {0.05, 0.125, 0.3, 1};
  for (int i = 0; i < 8; i++, end_worlds(NULL)) {
    double step = steps[i / 2];
    bool far = i % 2;
    trial t = after(
        7, 1,
        text_of("world: {step: %g s}\nhost: {calls: {shot: 500 m}}\nspecies:\n  player: {}\n"
                "  deer:\n    count: 50\n    senses: {bang: {hear: shot}}\n    drives: {fear: "
                "{rate: 0.3 * bang.count / dt}}\n"
                "    motion: {speed: 1 m/s}\n%s",
                step,
                far ? text_of("    far: {from: player, beyond: 9 m, think_every: %g s}", 8 * step)
                    : ""));
    assert_true(eco_world_call(t.world, "shot", (eco_position){50, 50}, 1, &error));
    take_steps(t, 20);
    for (int j = 0; j < 50; j++) assert_near(column_of(t, "deer", "fear")[j], 0.3, 1e-6);
  }
}

TEST(advancing_is_stepping_and_figures_lie_between_steps) {
  trial a = start(1, country), b = after(9, 1, country);
  int deer = species_of(a, "deer");
  static eco_figure figures[600];
  const double *x = column_of(b, "deer", "x");
  take_steps(b, 1);
  for (int frame = 0; frame < 41; frame++)
    assert_true(eco_world_advance(a.world, 0.025, &error) &&
                eco_world_figures(a.world, deer, figures, 600, &error));
  assert_int_equal(eco_world_hash(a.world), eco_world_hash(b.world));
  const double *next = column_of(b, "deer", "x"), *ids = column_of(b, "deer", "id");
  for (int i = 0; i < 600; i++) {
    assert_int_equal(figures[i].id, (uint64_t)ids[i]);
    assert_near(figures[i].x, 0.75 * x[i] + 0.25 * next[i], 1e-4);
    assert_near(figures[i].height, fmin(fmax(figures[i].x, 2), 198) / 10, 1e-4);
    assert_near(figures[i].pose_time, 1, 0.1);
  }
  static eco_figure reloaded[600];
  trial c = adopt(b.model, eco_world_reload(a.world, b.model, NULL, NULL, NULL, &error), &error);
  assert_true(eco_world_figures(c.world, deer, reloaded, 600, &error));
  for (int i = 0; i < 600; i++)
    assert_true(reloaded[i].x == figures[i].x && reloaded[i].pose_time == figures[i].pose_time);
}

TEST(the_clock_keeps_its_pace_with_the_last_deer_gone) {
  trial t = logged("world: {step: 0.1 s}\nspecies: {tree: {count: 3, period: 60 s}, deer: {count: "
                   "1, motion: {speed: 1}}}");
  assert_true(eco_world_remove(t.world, species_of(t, "deer"), id_of(t, "deer", 0), &error));
  assert_true(eco_world_advance(t.world, 2.55, &error));
  assert_near(eco_world_about(t.world).time, 2.5, 1e-9);
  assert_true(eco_world_add(t.world, species_of(t, "deer"), 50, 50, NULL, &error) &&
              eco_world_advance(t.world, 0.05, &error));
  assert_near(hypot(column_of(t, "deer", "x")[0] - 50, column_of(t, "deer", "y")[0] - 50), 0.1,
              1e-4);
  assert_replays(t);
}

static bool refuse_bytes(void *context, const char *bytes, size_t size) {
  return (void)context, (void)bytes, !size;
}

#define assert_refused(call, words)                                                                \
  do {                                                                                             \
    assert_false(call);                                                                            \
    if (!strstr(error.message, words)) fail_msg("%s: %s", #call, error.message);                   \
    assert_int_equal(eco_world_hash(w), hash);                                                     \
  } while (0)

TEST(bad_input_is_refused_and_changes_nothing) {
  trial t = logged(country);
  eco_world *w = t.world;
  take_steps(t, 3);
  int deer = species_of(t, "deer"), tree = species_of(t, "tree");
  uint64_t hash = eco_world_hash(w), good[] = {id_of(t, "deer", 0), id_of(t, "deer", 1)},
           bad[] = {good[0], 99999}, twice[] = {good[0], good[0]};
  const double nan = (double)NAN, zeros[2] = {0};
  eco_position here = {50, 50}, points[] = {{1, 1}, {nan, 1}}, off[] = {{1, 1}, {1, 201}};
  assert_refused(eco_world_write(w, deer, "helth", good, zeros, 2, &error), "health");
  assert_refused(eco_world_write(w, deer, "x", good, zeros, 2, &error), "no trait or drive");
  assert_refused(eco_world_write(w, deer, "state", good, zeros, 2, &error), "chosen");
  assert_refused(eco_world_write(w, deer, "health", bad, zeros, 2, &error),
                 "number 2 of 2: no living `deer` has the id 99999");
  assert_refused(eco_world_write(w, deer, "health", good, (double[]){0, nan}, 2, &error), "finite");
  assert_refused(eco_world_write(w, deer, "heading", good, (double[]){0, 1e300}, 2, &error),
                 "finite");
  assert_refused(eco_world_write(w, 9, "health", good, zeros, 2, &error), "species");
  assert_refused(eco_world_add_many(w, tree, points, 2, NULL, &error), "finite");
  assert_refused(eco_world_add_many(w, tree, off, 2, NULL, &error), "outside");
  assert_refused(eco_world_move_many(w, deer, good, points, 2, &error), "finite");
  assert_refused(eco_world_move_many(w, tree, good, off, 2, &error), "no living `tree`");
  assert_refused(eco_world_remove_many(w, deer, bad, 2, &error), "99999");
  assert_refused(eco_world_remove_many(w, deer, twice, 2, &error), "twice");
  assert_refused(eco_world_call(w, "shoot", here, 1, &error), "shot");
  assert_refused(eco_world_call(w, "shot", points[1], 1, &error), "finite");
  assert_refused(eco_world_call(w, "shot", here, nan, &error), "finite");
  assert_refused(eco_world_exude(w, "shot", here, 1, &error), "signals");
  assert_refused(eco_world_exude(w, "musk", here, -1, &error), "amount");
  assert_refused(eco_world_exude(w, "musk", off[1], 1, &error), "outside");
  assert_refused(eco_world_set_wall(w, -1, NULL, &error), "number");
  assert_refused(eco_world_set_wall(w, 0, &(eco_wall_info){.to_y = nan, .standing = true}, &error),
                 "finite");
  assert_refused(
      eco_world_set_wall(w, 0, &(eco_wall_info){.thickness = -1, .standing = true}, &error),
      "thickness");
  assert_refused(eco_world_set_heights(w, 49, 0, (eco_cells){2, 1, 0, (float[]){1, 1}}, &error),
                 "does not fit");
  assert_refused(eco_world_set_heights(w, 0, 0, (eco_cells){2, 1, 0, (float[]){1, NAN}}, &error),
                 "column 1");
  assert_refused(eco_world_park(w, here, points[1], eco_pile_add, new_pile(), &error), "finite");
  assert_refused(eco_world_park(w, here, off[0], eco_pile_add, new_pile(), &error),
                 "south and west");
  assert_refused(eco_world_park(w, off[0], here, refuse_bytes, NULL, &error), "written");
  assert_refused(eco_world_unpark(w, "not a parcel at all", 19, &error), "parcel");
  assert_refused(eco_world_advance(w, nan, &error), "advance");
  assert_refused(eco_world_advance(w, -1, &error), "advance");
  assert_refused(eco_world_figures(w, deer, &(eco_figure){0}, 1, &error), "room");
  assert_refused(eco_world_draw_mind(w, deer, 99999, NULL, NULL, &error), "99999");
  assert_refused(eco_world_reload(w, model_of("species: {deer: {}}"), NULL, NULL, NULL, &error),
                 "`step`");
  assert_int_equal(eco_world_logged(w), 0);
  trial untouched = logged(country);
  take_steps(t, 10), take_steps(untouched, 13);
  assert_int_equal(eco_world_hash(w), eco_world_hash(untouched.world));
}

static void *counted(void *context, size_t size) { return ++*(int *)context, malloc(size); }
static void freed(void *context, void *block) { (void)context, free(block); }

TEST(a_warm_frame_allocates_nothing) {
  int allocations = 0;
  eco_model *model = eco_model_load_text("s", country, strlen(country),
                                         &(eco_allocator){counted, freed, &allocations}, &error);
  trial t = {model, eco_world_create(model, NULL, &error)};
  int deer = species_of(t, "deer"), tree = species_of(t, "tree");
  uint64_t one = id_of(t, "deer", 0), rock = id_of(t, "tree", 0);
  static eco_figure figures[600];
  for (int frame = 0; frame < 900; frame++) {
    double swing = 100 + 30 * sin(frame / 20.0);
    if (frame == 300) allocations = 0;
    assert_true(eco_world_move(t.world, tree, rock, swing, 80, &error) &&
                eco_world_write(t.world, deer, "pace", &one, (double[]){1}, 1, &error) &&
                eco_world_set_wall(t.world, 0,
                                   &(eco_wall_info){swing, 120, swing, 130, 0.2, true, true},
                                   &error) &&
                eco_world_call(t.world, "shot", (eco_position){swing, 9}, 1, &error) &&
                eco_world_advance(t.world, 1.0 / 60, &error) &&
                eco_world_figures(t.world, deer, figures, 600, &error));
  }
  assert_int_equal(allocations, 0);
  eco_world_destroy(t.world), eco_model_destroy(model);
}

TEST(ground_from_memory_keeps_its_bits_and_is_stored_once) {
  enum { SIDE = 200 };
  static float heights[SIDE * SIDE], cover[4] = {1, 2, 3, 4};
  static const char text[] = "like: herd\nterrain: {file: heights}\nlayers: {cover: {file: cover}}",
                    herd[] =
                        "species: {deer: {place: {list: [[150, 50]]}, traits: {under: cover}}}";
  seed_random(1);
  for (int i = 0; i < SIDE * SIDE; i++) heights[i] = (float)random_between(-50, 900);
  eco_memory_file files[] = {{"s", text, .size = sizeof text - 1},
                             {"herd", herd, .size = sizeof herd - 1},
                             {"heights", .grid = {SIDE, SIDE, 1, heights}},
                             {"cover", .grid = {2, 2, 100, cover}}};
  eco_model *model = eco_model_load_memory(files, 4, NULL, &error);
  if (!model) fail_msg("%s", error.message);
  trial t = {model, eco_world_create(model, NULL, &error)};
  assert_memory_equal(eco_world_heights(t.world).levels, heights, sizeof heights);
  assert_near(column_of(t, "deer", "under")[0], 2, 0);
  eco_pile *saved = new_pile();
  assert_true(eco_world_set_heights(t.world, 5, 7, (eco_cells){2, 2, 0, cover}, &error) &&
              eco_world_save(t.world, eco_pile_add, saved, &error));
  assert_in_range(saved->size, sizeof heights, sizeof heights + 4000);
  eco_world *copy = eco_world_restore(model, saved->buffer.data, saved->size, NULL, &error);
  assert_int_equal(eco_world_hash(copy), eco_world_hash(t.world));
  assert_true(eco_world_heights(copy).levels[8 * SIDE + 6] == 4);
  eco_world_destroy(copy), eco_world_destroy(t.world), eco_model_destroy(model);
}

RUN_TESTS(CASE(writes_are_held_in_range_and_a_held_interrupt_is_logged_once),
          CASE(a_call_is_heard_once_by_all_in_range_near_or_far),
          CASE(a_hosts_call_joins_those_of_animals), CASE(a_smell_at_a_point_decays_from_then),
          CASE(those_that_are_far_think_less_often_and_lose_no_time),
          CASE(stays_that_are_shorter_than_a_far_thought_keep_their_share),
          CASE(a_call_adds_the_same_to_a_drive_near_or_far_at_any_step),
          CASE(advancing_is_stepping_and_figures_lie_between_steps),
          CASE(the_clock_keeps_its_pace_with_the_last_deer_gone),
          CASE(bad_input_is_refused_and_changes_nothing), CASE(a_warm_frame_allocates_nothing),
          CASE(ground_from_memory_keeps_its_bits_and_is_stored_once))
