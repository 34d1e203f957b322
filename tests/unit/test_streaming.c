/* Parking, and reloading. */
#include "host/shipped.h"
#include "support.h"

static eco_error error;

static eco_pile *park(trial t, double west, double east) {
  eco_pile *parcel = new_pile();
  if (!eco_world_park(t.world, (eco_position){west, -1e9}, (eco_position){east, 1e9}, eco_pile_add,
                      parcel, &error))
    fail_msg("%s", error.message);
  return parcel;
}

static void unpark(trial t, const eco_pile *parcel) {
  if (!eco_world_unpark(t.world, parcel->buffer.data, parcel->size, &error))
    fail_msg("%s", error.message);
}

static void note(void *pile, const char *message) {
  eco_pile_add(pile, message, strlen(message)), eco_pile_add(pile, "\n", 1);
}

static trial reload(trial t, eco_model *edited, const char **dropped) {
  eco_pile *said = new_pile();
  trial next = adopt(
      edited,
      eco_world_reload(t.world, edited, &(eco_world_options){.logged = true}, note, said, &error),
      &error);
  eco_pile_add(said, "", 1), *dropped = said->buffer.data;
  return next;
}

static trial restored(trial t) {
  eco_pile *saved = new_pile();
  assert_true(eco_world_save(t.world, eco_pile_add, saved, &error));
  return adopt(t.model, eco_world_restore(t.model, saved->buffer.data, saved->size, NULL, &error),
               &error);
}

static void assert_same(trial a, trial b, const char *what) {
  if (eco_world_hash(a.world) != eco_world_hash(b.world)) fail_msg("the hashes of %s differ", what);
}

TEST(every_shipped_scenario_is_the_same_when_reloaded_or_parked_and_brought_back) {
  int tried = 0;
  for (const eco_shipped_file *file = eco_shipped_files; file->path; file++, end_worlds(NULL)) {
    const char *own, *dropped;
    int length = eco_shipped_name(file, "scenarios", &own);
    if (!length || !strstr(own, ".yaml") || strchr(own, '/')) continue;
    const char *name = text_of("%.*s", length, own), *text = text_of("like: %s", name);
    trial t = after(12, 1, text), next = reload(t, model_of(text), &dropped);
    assert_string_equal(dropped, "");
    assert_same(t, next, name);
    take_steps(t, 4), take_steps(next, 4);
    assert_same(t, next, name);
    double width = eco_world_about(t.world).width;
    unpark(t, park(t, 0.3 * width, 0.7 * width));
    assert_same(t, next, name);
    eco_pile *parcel = park(t, 0.45 * width, width);
    take_steps(t, 4);
    t = restored(t), unpark(t, parcel), take_steps(t, 4);
    next = reload(t, model_of(text_of("%s\nhost: {walls: true}\nmeasures: {one_more: 1}", text)),
                  &dropped);
    take_steps(next, 4), tried++;
  }
  assert_true(tried > 15);
}

static const char pairs[] =
    "species:\n  fox:\n    place: {list: [[45, 50], [55, 50], [10, 10]]}\n"
    "    senses:\n      near: {see: kin, range: 20 m}\n      friend: {link: near, when: time < 3 "
    "s}\n      mate: {link: near, mutual: true, when: time < 3 s}\n"
    "      known: {remember: time < 3 s, of: near, individuals: true}\n      home: {territory: "
    "time < 3 s, needs: 100, cell: 5 m}\n"
    "    drives:\n      friends: {jump_to: friend.count + mate.count + known.count + home.count, "
    "when: true}\n"
    "      grief: {jump_to: 1, when: friend.lost or mate.lost}\n";

TEST(links_memories_and_territories_outlast_a_long_absence) {
  trial t = start_with(model_of(pairs), (eco_world_options){.logged = true}),
        unbroken = start_with(t.model, (eco_world_options){0});
  take_steps(t, 5);
  eco_pile *parcel = park(t, 50, 100), *log = new_pile();
  assert_int_equal(count_of(t, "fox"), 2);
  take_steps(t, 20), unpark(t, parcel), take_steps(t, 2), take_steps(unbroken, 27);
  for (int i = 0; i < 2; i++)
    assert_true(column_of(t, "fox", "friends")[i] == 4 && column_of(t, "fox", "grief")[i] == 0);
  assert_same(t, unbroken, "the foxes");
  park(t, 50, 100);
  assert_false(eco_world_unpark(t.world, parcel->buffer.data, parcel->size, &error));
  assert_non_null(strstr(error.message, "back already"));
  eco_replay_end end;
  assert_true(eco_world_save_replay(t.world, eco_pile_add, log, &error));
  trial again = adopt(
      t.model, eco_world_replay(t.model, log->buffer.data, log->size, NULL, &end, &error), &error);
  take_steps(again, 27);
  assert_same(t, again, "the replay");
}

TEST(an_edit_keeps_what_has_a_meaning_and_says_what_it_drops) {
  trial t = after(10, 1,
                  "params: {pace: 1, rain: 0, gone: 0}\nterrain: {height: 0 m}\nfields: {grass: "
                  "{cell: 10 m, level: 1}, moss: {cell: 10 m, level: 1}}\nspecies:\n"
                  "  fly: {count: 4}\n  deer:\n    count: 6\n    traits: {bold: 'uniform(0, 1)'}\n "
                  "   drives: {hunger: {rate: 1}, itch: {rate: 1}}\n"
                  "    brain: {start: walk, graph: {walk: {until: x < 50 m, then: stay}, stay: "
                  "{}}}\n    motion: {speed: pace * 0}");
  for (int i = 0; i < 3; i++) assert_true(eco_world_set(t.world, (eco_setting){i, 2}, &error));
  assert_true(eco_world_set_heights(t.world, 0, 0, (eco_cells){1, 1, 0, (float[]){0.5F}}, &error));
  const double *bold = column_of(t, "deer", "bold"), *x = column_of(t, "deer", "x");
  eco_pile *parcel = park(t, x[0], x[0] + 1e-3), *log = new_pile();
  const char *dropped;
  trial next =
      reload(t,
             model_of("params: {rain: 0, pace: 3}\nterrain: {height: 0 m}\nfields: {grass: {cell: "
                      "5 m, level: 1}, moss: {cell: 10 m, level: 1}}\nspecies:\n"
                      "  wolf: {count: 2}\n  deer:\n    count: 60\n    traits: {bold: 7, wit: bold "
                      "+ 1}\n    drives: {hunger: {rate: 1}}\n"
                      "    brain: {start: amble, graph: {amble: {until: false, then: stay}, stay: "
                      "{}}}\n    motion: {speed: pace * 0}"),
             &dropped);
  static const char *const named[] = {
      "`fly`, of which 4", "`itch` of `deer`",         "`pace`", "`gone`",
      "`grass`",           "of `deer` were in is gone"};
  for (int i = 0; i < 6; i++)
    if (!strstr(dropped, named[i])) fail_msg("%s is not in %s", named[i], dropped);
  assert_true(!strstr(dropped, "rain") && !strstr(dropped, "moss") && !strstr(dropped, "terrain"));
  assert_true(eco_world_parameter(next.world, 0) == 2 && eco_world_parameter(next.world, 1) == 3 &&
              eco_world_heights(next.world).levels[0] == 0.5F);
  unpark(next, parcel), take_steps(next, 2);
  assert_true(count_of(next, "deer") == 6 && count_of(next, "wolf") == 2 &&
              column_of(next, "wolf", "id")[0] == 10);
  for (int i = 0; i < 6; i++) {
    assert_near(column_of(next, "deer", "wit")[i], bold[i] + 1, 1e-6);
    assert_near(column_of(next, "deer", "hunger")[i], 12, 1e-6);
    assert_int_equal((int)column_of(next, "deer", "state")[i],
                     eco_model_find_state(next.model, species_of(next, "deer"),
                                          x[i] < 50 ? "stay" : "amble", &error));
  }
  eco_replay_end end;
  assert_true(eco_world_save_replay(next.world, eco_pile_add, log, &error));
  trial again =
      adopt(next.model,
            eco_world_replay(next.model, log->buffer.data, log->size, NULL, &end, &error), &error);
  take_steps(again, 2);
  assert_same(next, again, "the replay");
}

static const char *family(const char *young) {
  return text_of("species:\n  deer:\n    count: 20\n    traits: {z: 'uniform(1, 2)'}\n"
                 "    senses: {near: {see: kin, range: 200 m}}\n"
                 "    life: {sexes: true, breeds: {mate: near, gestation: 20 s, when: time < 3 s, "
                 "young: {z: %s}}}\n",
                 young);
}

TEST(a_pregnancy_goes_on_through_an_edit_that_asks_about_the_father) {
  const char *dropped;
  trial t = after(5, 1, family("0")), next = reload(t, model_of(family("father.z")), &dropped);
  assert_non_null(strstr(dropped, "the fathers' `z`"));
  take_steps(t, 25), take_steps(next, 25);
  assert_true(count_of(t, "deer") > 20 && count_of(next, "deer") == count_of(t, "deer"));
  for (int i = 20; i < count_of(next, "deer"); i++)
    assert_true(column_of(next, "deer", "z")[i] >= 1);
}

/* Full sibs are mated in turn, so inbreeding follows Wright's series. */
TEST(kinships_outlast_a_long_absence) {
  trial t = after(
      0, 1,
      "species:\n  deer:\n    count: 2\n"
      "    drives: {lived: {rate: 1}}\n    senses: {near: {see: kin, range: 200 m}}\n"
      "    life:\n      sexes: true\n      inbreeding: true\n      dies: {age: lived > 3.5}\n"
      "      breeds: {mate: near, when: lived == 3, litter: 2, young: {female: 'mod(id, 2)'}}\n");
  static const double series[] = {0, 0.25, 0.375, 0.5};
  take_steps(t, 1);
  for (int generation = 0; generation < 4; generation++) {
    take_steps(t, 3);
    assert_int_equal(count_of(t, "deer"), 2);
    assert_near(column_of(t, "deer", "inbreeding")[0], series[generation], 1e-6);
    eco_pile *parcel = park(t, -1, 101);
    take_steps(t, 3), unpark(t, parcel);
  }
}

RUN_TESTS(CASE(a_pregnancy_goes_on_through_an_edit_that_asks_about_the_father),
          CASE(kinships_outlast_a_long_absence),
          CASE(every_shipped_scenario_is_the_same_when_reloaded_or_parked_and_brought_back),
          CASE(links_memories_and_territories_outlast_a_long_absence),
          CASE(an_edit_keeps_what_has_a_meaning_and_says_what_it_drops))
