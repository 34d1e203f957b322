/* Birth, death, remains, fields and tiles, against ledgers and closed forms. */
#include "support.h"

static double total_of(trial t, const char *kind) {
  for (int i = 0; eco_model_event_kind(t.model, i); i++)
    if (strcmp(eco_model_event_kind(t.model, i), kind) == 0)
      return (double)eco_world_event_total(t.world, i);
  return 0;
}

/* Energy comes only from grass, and leaves only by living; the dead leave theirs in a carcass. */
TEST(heads_and_energy_balance) {
  trial t = start(
      1,
      "world: {size: 40}\nfields: {grass: {cell: 1, level: {start: 3, rate: 0.25}}}\nspecies:\n"
      "  carcass: {drives: {meat: {start: 0}}}\n"
      "  sheep:\n    count: 2500\n    motion: {tile: 1}\n    drives: {energy: {start: 4, rate: "
      "-1}}\n"
      "    acts: [{graze: grass, when: grass.level >= 1, leaves: 0.5, then: {energy: energy + "
      "grass.level - 0.5}}]\n"
      "    life:\n      dies: {hunger: energy < 0, old_age: age >= 15}\n      remains: {species: "
      "carcass, with: {meat: parent.energy}}\n"
      "      breeds: {when: energy > 6, litter: 2, young: {energy: 2}, then: {energy: energy - "
      "4}}\n"
      "  wolf:\n    count: 60\n    motion: {tile: 1}\n    drives: {energy: {start: 0, rate: -1}}\n"
      "    acts:\n    - {kill: sheep, within: 0.5, rate: 0.5}\n"
      "    - {affect: carcass, within: 1, when: target.meat >= 1, does: {meat: target.meat - 1}, "
      "then: {energy: energy + 1}, event: bite}\n"
      "measures: {e: 'total(grass, level) + total(sheep, energy) + total(wolf, energy) + "
      "total(carcass, meat)'}");
  double first = measure_of(t, "e"), carcass_steps = 0;
  for (int step = 1; step <= 40; step++) {
    take_steps(t, 1);
    double walked = (double)eco_world_about(t.world).agent_steps;
    assert_near(measure_of(t, "e"), first + 400.0 * step - (walked - carcass_steps), 1e-3);
    carcass_steps += count_of(t, "carcass");
    assert_near(count_of(t, "sheep"),
                2500 + total_of(t, "birth") - total_of(t, "death") - total_of(t, "kill"), 0);
    assert_near(count_of(t, "carcass"), total_of(t, "death") + total_of(t, "kill"), 0);
  }
  assert_true(total_of(t, "birth") > 100 && total_of(t, "kill") > 20 && total_of(t, "bite") > 20);
}

TEST(equal_rivals_have_even_odds_for_a_cell) {
  const char *grazer = "{count: 4000, place: {point: [index + 0.5, 0.5]}, drives: {fed: {start: "
                       "0}}, acts: [{graze: grass, then: {fed: grass.level}}]}";
  trial t = after(1, 1,
                  text_of("world: {size: [4000, 1]}\nfields: {grass: {cell: 1, level: {start: "
                          "1}}}\nspecies: {a: %s, b: %s}",
                          grazer, grazer));
  const double *a = column_of(t, "a", "fed"), *b = column_of(t, "b", "fed");
  for (int i = 0; i < 4000; i++) assert_near(a[i] + b[i], 1, 0);
  assert_near(mean_of(a, 4000), 0.5, 0.03);
}

TEST(a_field_lies_with_north_up_and_no_cell_off) {
  trial t = after(1, 1,
                  "world: {size: [10, 5]}\nfields: {f: {cell: 2, level: {start: x + 100 * y}}}\n"
                  "species: {a: {place: {list: [[0, 0], [1.99, 2], [10, 5]]}, drives: {under: "
                  "f.level}}}\nmeasures: {n: count(f)}");
  const double *under = column_of(t, "a", "under");
  assert_true(under[0] == 101 && under[1] == 301 && under[2] == 509);
  assert_near(measure_of(t, "n"), 15, 0);
  assert_non_null(
      strstr(failure_of("fields: {f: {cell: 1 mm, level: 1}}\nspecies: {a: {}}", 0).message,
             "at most 16000000 cells"));
}

TEST(traits_are_inherited_with_mutation_or_drawn_afresh) {
  enum { COUNT = 10000 };
  trial t = after(1, 1,
                  "species: {a: {count: 10000, place: {point: [50, 50]}, traits: {size: 'normal(5, "
                  "1)', mass: 2 * size, luck: 'uniform(0, 1)'},\n"
                  "  life: {age: 7, breeds: {scatter: 2, young: {size: 'parent.size + normal(0, "
                  "0.1)'}}}}}\nmeasures: {age: 'mean(a, age)'}");
  const double *size = column_of(t, "a", "size"), *mass = column_of(t, "a", "mass"),
               *random_state = column_of(t, "a", "luck");
  size_t count;
  const eco_event *births = eco_world_events(t.world, &count);
  static double mutations[COUNT], differences[COUNT];
  assert_int_equal(count, COUNT);
  for (int i = 0; i < COUNT; i++) {
    mutations[i] = size[births[i].id] - size[births[i].other_id];
    differences[i] = random_state[births[i].id] - random_state[births[i].other_id];
    assert_near(mass[births[i].id], 2 * size[births[i].id], 0);
  }
  assert_near(deviation_of(mutations, COUNT), 0.1, 0.004);
  assert_near(deviation_of(differences, COUNT), sqrt(1.0 / 6), 0.015);
  assert_near(deviation_of(column_of(t, "a", "x") + COUNT, COUNT), 1, 0.03);
  assert_near(measure_of(t, "age"), (8 + 0) / 2.0, 0);
}

TEST(every_death_has_a_cause_and_age_stays_exact) {
  trial t = start(1, "world: {step: 1 ms}\nspecies: {a: {life: {dies: {old_age: age >= 2 "
                     "ms}}}}\ntimeline: [{at: 1 year, release: a, count: 1}]");
  take_steps(t, 3);
  assert_int_equal(count_of(t, "a"), 1);
  take_steps(t, 1);
  size_t count;
  const eco_event *death = eco_world_events(t.world, &count);
  assert_int_equal(count, 1);
  assert_string_equal(death->detail, "old_age");
  assert_int_equal(eco_world_census(t.world, 0).deaths, 1);
}

TEST(a_tile_step_is_to_any_neighbour_alike_or_the_way_it_steers) {
  enum { COUNT = 24000 };
  const struct {
    const char *rest;
    int ways;
  } cases[] = {{"place: {point: [1.2, 1.9]}", 8},
               {"place: {point: [0, 1]}", 5},
               {"place: {point: [3, 3]}", 3},
               {"place: {point: [1, 1]}, steer: [{seek: [90, 60]}]", 1}};
  for (int c = 0; c < ECO_COUNT_OF(cases); c++) {
    trial t = after(1, 1,
                    text_of("world: {size: 3}\nspecies: {a: {count: %d, motion: {tile: 1}, %s}}",
                            COUNT, cases[c].rest));
    const double *x = column_of(t, "a", "x"), *y = column_of(t, "a", "y"),
                 *speed = column_of(t, "a", "speed");
    int tiles[9] = {0}, used = 0;
    for (int i = 0; i < COUNT; i++) {
      assert_true(fmod(x[i], 1) == 0.5 && x[i] < 3 && y[i] < 3 && speed[i] >= 1 && speed[i] < 1.42);
      tiles[(int)x[i] + 3 * (int)y[i]]++;
    }
    for (int i = 0; i < 9; i++)
      if (tiles[i] && ++used) assert_near(tiles[i], (double)COUNT / cases[c].ways, 270);
    assert_int_equal(used, cases[c].ways);
    if (cases[c].ways == 1) assert_int_equal(tiles[8], COUNT);
  }
}

RUN_TESTS(CASE(heads_and_energy_balance), CASE(equal_rivals_have_even_odds_for_a_cell),
          CASE(a_field_lies_with_north_up_and_no_cell_off),
          CASE(traits_are_inherited_with_mutation_or_drawn_afresh),
          CASE(every_death_has_a_cause_and_age_stays_exact),
          CASE(a_tile_step_is_to_any_neighbour_alike_or_the_way_it_steers))
