/* What moves pushes animals aside; and cliffs turn them back. */
#include "support.h"

static eco_error error;

static double off_wall(double x, double y, eco_wall_info w, double *side) {
  double dx = w.to_x - w.x, dy = w.to_y - w.y,
         along = fmin(fmax(((x - w.x) * dx + (y - w.y) * dy) / (dx * dx + dy * dy), 0), 1);
  *side = dx * (y - w.y) - dy * (x - w.x);
  return hypot(x - w.x - along * dx, y - w.y - along * dy);
}

static const char *herd(double size, const char *edges, const char *more) {
  return text_of(
      "world: {size: 100 m, step: 0.2 s, edges: %s}\n%s\nspecies:\n"
      "  rock: {traits: {girth: 'uniform(1, 6)'}, body: {size: girth, solid: true}, count: 14}\n"
      "  deer: {body: {size: %g}, count: 150, place: {box: [30, 60]}, motion: {speed: 1 m/s, "
      "noise: 40 deg}}\n",
      edges, more, size);
}

/* One that was placed against a rock may go on touching it. */
static void assert_nobody_in_a_rock(trial t, bool torus) {
  const double *x = column_of(t, "deer", "x"), *y = column_of(t, "deer", "y"),
               *rx = column_of(t, "rock", "x"), *ry = column_of(t, "rock", "y"),
               *size = column_of(t, "rock", "body.size");
  for (int i = 0; i < count_of(t, "deer"); i++)
    for (int j = 0; j < count_of(t, "rock"); j++) {
      double dx = fabs(x[i] - rx[j]), dy = fabs(y[i] - ry[j]);
      if (torus) dx = fmin(dx, 100 - dx), dy = fmin(dy, 100 - dy);
      if (hypot(dx, dy) < size[j] / 2 - 1e-4)
        fail_msg("deer %d is %g inside rock %d", i, size[j] / 2 - hypot(dx, dy), j);
    }
}

TEST(solids_that_are_moved_through_a_herd_leave_nobody_inside) {
  for (uint64_t seed = 1; seed <= 12; seed++, end_worlds(NULL)) {
    bool torus = seed % 3 == 0;
    trial t = start(seed, herd(seed % 2 ? 1.2 : 0.01, torus ? "torus" : "wall", ""));
    int rock = species_of(t, "rock");
    seed_random(seed);
    for (int round = 0; round < 30; round++) {
      uint64_t ids[3];
      eco_position to[3];
      int count = 1 + random_below(3), first = random_below(11);
      for (int i = 0; i < count; i++)
        ids[i] = (uint64_t)column_of(t, "rock", "id")[first + i],
        to[i] = (eco_position){random_between(0, 100), random_between(0, 100)};
      assert_true(eco_world_move_many(t.world, rock, ids, to, (size_t)count, &error));
      assert_nobody_in_a_rock(t, torus);
      take_steps(t, 2);
      assert_nobody_in_a_rock(t, torus);
    }
  }
}

TEST(a_solid_carries_what_is_dead_ahead_of_it) {
  trial t = start(1, "species:\n  rock: {body: {size: 4, solid: true}, place: {list: [[10, 50]]}}\n"
                     "  deer: {body: {size: 1}, place: {list: [[30, 50], [30, 51], [30, 60]]}, "
                     "motion: {speed: 0}}");
  assert_true(eco_world_move(t.world, species_of(t, "rock"),
                             (uint64_t)column_of(t, "rock", "id")[0], 60, 50, &error));
  const double *x = column_of(t, "deer", "x"), *y = column_of(t, "deer", "y");
  assert_near(x[0], 62.5, 0.01);
  assert_near(y[1], 52.5, 0.1);
  assert_true(x[1] < 35 && x[2] == 30 && y[2] == 60);
}

TEST(a_wall_that_sweeps_and_turns_leaves_nobody_inside_it_or_beyond_it) {
  for (uint64_t seed = 1; seed <= 12; seed++, end_worlds(NULL)) {
    trial t = start(seed, herd(seed % 2 ? 1.2 : 0.01, "wall", "host: {walls: true}"));
    seed_random(seed);
    double thickness = seed % 3 ? random_between(0, 2) : 0, side;
    for (int metres = 5; metres < 80; metres += random_below(25)) {
      double x = metres;
      eco_wall_info wall = {
          x + random_between(0, 5), -5, x + random_between(0, 5), 105, thickness, true, true};
      assert_true(eco_world_set_wall(t.world, 3, &wall, &error));
      take_steps(t, random_below(3));
      const double *dx = column_of(t, "deer", "x"), *dy = column_of(t, "deer", "y");
      for (int i = 0; i < 150; i++)
        if (off_wall(dx[i], dy[i], wall, &side) < thickness / 2 || side > 0)
          fail_msg("seed %d: deer %d is at %g, %g, and the wall at %g", (int)seed, i, dx[i], dy[i],
                   x);
      assert_nobody_in_a_rock(t, false);
    }
  }
}

TEST(those_that_keep_to_tiles_stay_ahead_of_a_wall_too) {
  static const char *const motions[] = {"{tile: 1 m}", "{run: {}}"};
  seed_random(1);
  for (int m = 0; m < 2; m++) {
    trial t = start(1, text_of("world: {size: 60 m, tile: 1 m}\nhost: {walls: true}\n"
                               "species: {deer: {count: 60, place: {box: [20, 50]}, motion: %s}}",
                               motions[m]));
    for (int move = 0; move < 40; move++) {
      double x = 10 + move + random_between(0, 1);
      assert_true(
          eco_world_set_wall(t.world, 0, &(eco_wall_info){x, -5, x, 65, 0, true, true}, &error));
      take_steps(t, 1);
      for (int i = 0; i < 60; i++) assert_true(column_of(t, "deer", "x")[i] > x);
    }
  }
}

TEST(nobody_is_pushed_into_water) {
  trial t = start(1, "world: {step: 0.2 s}\nterrain: {cell: 1 m, height: (70 m - x) / 10, water: 0 "
                     "m}\nhost: {walls: true}\n"
                     "species: {deer: {count: 100, place: {box: [30, 60]}, motion: {speed: 1 m/s, "
                     "noise: 40 deg}}}");
  for (int move = 0; move < 53; move++) {
    double x = 5 + 1.7 * move;
    assert_true(eco_world_set_wall(t.world, 0,
                                   &(eco_wall_info){x, 0, x, 100, 0.2, .standing = true}, &error));
    const double *at = column_of(t, "deer", "x");
    for (int i = 0; i < 100; i++)
      if (at[i] > 70.5 || (x < 68 && at[i] < x))
        fail_msg("one is at %g, with the wall at %g", at[i], x);
    take_steps(t, 1);
  }
}

TEST(a_pen_that_a_parameter_moves_takes_its_animals_along) {
  trial t = start(
      1,
      "params: {east: 20}\nworld: {step: 0.5 s}\ntimeline: [{at: 2 s, set: {east: 45}}]\n"
      "walls: [{along: [[east - 8, 42], [east + 8, 58]], round: true}]\n"
      "species: {deer: {count: 30, place: {circle: 6, centre: [20, 50]}, motion: {speed: 1 m/s}}}");
  for (int east = 45; east < 80; east += 30) {
    take_steps(t, 10);
    for (int i = 0; i < 30; i++)
      assert_true(hypot(column_of(t, "deer", "x")[i] - east, column_of(t, "deer", "y")[i] - 50) <
                  8);
    assert_true(eco_world_set(t.world, (eco_setting){0, 75}, &error));
  }
}

/* The restored world files its obstacles afresh, and the other has had them put in one by one. */
TEST(obstacles_that_were_changed_one_by_one_act_as_if_filed_afresh) {
  trial t = start(2, herd(1, "wall", "host: {walls: true}"));
  int rock = species_of(t, "rock");
  seed_random(5);
  for (int i = 0; i < 600; i++) {
    double x = random_between(0, 100), y = random_between(0, 100);
    uint64_t id = (uint64_t)column_of(t, "rock", "id")[random_below(count_of(t, "rock"))];
    eco_wall_info wall = {x, y, x + 4, y - 3, 0.2, true, random_below(3)};
    if (i % 4 == 0) eco_world_add(t.world, rock, x, y, NULL, &error);
    if (i % 4 == 1) assert_true(eco_world_move(t.world, rock, id, x, y, &error));
    if (i % 8 == 2) assert_true(eco_world_remove(t.world, rock, id, &error));
    if (i % 4 == 3) assert_true(eco_world_set_wall(t.world, random_below(20), &wall, &error));
  }
  eco_pile *saved = new_pile();
  assert_true(eco_world_save(t.world, eco_pile_add, saved, &error));
  trial copy = adopt(
      t.model, eco_world_restore(t.model, saved->buffer.data, saved->size, NULL, &error), &error);
  take_steps(t, 100), take_steps(copy, 100);
  assert_int_equal(eco_world_hash(t.world), eco_world_hash(copy.world));
}

static double furthest_east(const char *more, const char *motion) {
  trial t = after(
      150, 1,
      text_of(
          "world: {size: 100 m, step: 0.2 s}\nterrain: {cell: 2 m, height: 'if(x > 50 m, 50 m, 0 "
          "m)'}\n"
          "species: {deer: {count: 40, place: {box: [10, 80], centre: [40, 50]}, %s motion: %s}}",
          more, motion));
  double most = 0;
  for (int i = 0; i < 40; i++) most = fmax(most, column_of(t, "deer", "x")[i]);
  return most;
}

TEST(nobody_climbs_a_cliff_unless_it_can) {
  static const char *const motions[] = {"{speed: 8 m/s}", "{tile: 1 m}", "{steps: {length: 3 m}}"};
  for (int i = 0; i < 3; i++) {
    assert_true(furthest_east("", motions[i]) <= 49.5);
    assert_true(furthest_east("swims: true,", motions[i]) <= 49.5);
    assert_true(furthest_east("steepest: 89 deg,", motions[i]) > 52);
    assert_true(furthest_east("flies: true,", motions[i]) > 52);
  }
}

TEST(a_route_goes_round_a_cliff_that_the_host_has_raised) {
  trial t = start(1, "world: {size: 100 m, step: 0.2 s}\nterrain: {cell: 2 m, height: 0 m}\n"
                     "species: {deer: {place: {list: [[20, 20]]}, steer: [{route: [80, 20]}], "
                     "motion: {max_speed: 4 m/s, response: 0}}}");
  float ridge[2 * 35];
  for (int i = 0; i < 2 * 35; i++) ridge[i] = 30;
  assert_true(eco_world_set_heights(t.world, 24, 0, (eco_cells){2, 35, .levels = ridge}, &error));
  assert_near(eco_world_ground(t.world, 50, 20).height, 30, 0);
  double north = 0;
  for (int i = 0; i < 250; i++) take_steps(t, 1), north = fmax(north, column_of(t, "deer", "y")[0]);
  assert_true(north > 70);
  assert_near(column_of(t, "deer", "x")[0], 80, 1.5);
}

RUN_TESTS(CASE(solids_that_are_moved_through_a_herd_leave_nobody_inside),
          CASE(a_solid_carries_what_is_dead_ahead_of_it),
          CASE(a_wall_that_sweeps_and_turns_leaves_nobody_inside_it_or_beyond_it),
          CASE(those_that_keep_to_tiles_stay_ahead_of_a_wall_too),
          CASE(nobody_is_pushed_into_water),
          CASE(a_pen_that_a_parameter_moves_takes_its_animals_along),
          CASE(obstacles_that_were_changed_one_by_one_act_as_if_filed_afresh),
          CASE(nobody_climbs_a_cliff_unless_it_can),
          CASE(a_route_goes_round_a_cliff_that_the_host_has_raised))
