/* Walls and solid bodies, against plain geometry in seeded random worlds. */
#include "support.h"

#include "base/simd.h"

enum { WALLS = 5, ROCKS = 25, WALKERS = 150 };

typedef struct {
  double x, y;
} point;

typedef struct {
  point from, to;
  double radius;
} obstacle;

typedef struct {
  obstacle all[WALLS + ROCKS];
  double side;
  bool torus;
} ground;

static double turn(point a, point b, point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static double point_to_line(point p, point a, point b) {
  double dx = b.x - a.x, dy = b.y - a.y, length = dx * dx + dy * dy;
  double along = length > 0 ? fmax(0, fmin(1, ((p.x - a.x) * dx + (p.y - a.y) * dy) / length)) : 0;
  return hypot(a.x + along * dx - p.x, a.y + along * dy - p.y);
}

/* Negative when the way goes into the obstacle. A crossing counts by how far both ends are past. */
static double gap_to(const obstacle *o, point p, point q) {
  double gap = fmin(fmin(point_to_line(p, o->from, o->to), point_to_line(q, o->from, o->to)),
                    fmin(point_to_line(o->from, p, q), point_to_line(o->to, p, q)));
  bool crosses = turn(p, q, o->from) * turn(p, q, o->to) < 0 &&
                 turn(o->from, o->to, p) * turn(o->from, o->to, q) < 0;
  return (crosses ? -gap : gap) - o->radius;
}

static double least_gap(const ground *g, point p, point q) {
  double gap = (double)INFINITY;
  int laps = g->torus;
  for (int east = -laps; east <= laps; east++)
    for (int north = -laps; north <= laps; north++)
      for (int i = 0; i < WALLS + ROCKS; i++)
        gap = fmin(gap, gap_to(&g->all[i], (point){p.x + east * g->side, p.y + north * g->side},
                               (point){q.x + east * g->side, q.y + north * g->side}));
  return gap;
}

static point shorter_way(const ground *g, point from, point to) {
  if (!g->torus) return to;
  return (point){from.x + remainder(to.x - from.x, g->side),
                 from.y + remainder(to.y - from.y, g->side)};
}

static double random_spot(const ground *g) { return (double)(float)random_between(0, g->side); }

/* Returns the start of a scenario, to which species are still to be added. */
static const char *random_ground(ground *g) {
  *g = (ground){.side = round(pow(10, random_between(1, 3))), .torus = random_below(2)};
  const char *walls = "", *rocks = "";
  for (obstacle *o = g->all; o < g->all + WALLS; o++) {
    o->from.x = random_spot(g), o->from.y = random_spot(g), o->to.x = random_spot(g),
    o->to.y = random_spot(g);
    o->radius = random_below(2) * random_between(0, g->side / 100);
    walls = text_of("%s{along: [[%.17g, %.17g], [%.17g, %.17g]], thickness: %.17g},", walls,
                    o->from.x, o->from.y, o->to.x, o->to.y, 2 * o->radius);
  }
  for (obstacle *o = g->all + WALLS; o < g->all + WALLS + ROCKS; o++) {
    o->from.x = random_spot(g), o->from.y = random_spot(g), o->to = o->from;
    o->radius = g->side * pow(10, random_between(-3, -1.3));
    rocks = text_of("%s{at: [%.17g, %.17g], with: {girth: %.17g}},", rocks, o->from.x, o->from.y,
                    2 * o->radius);
  }
  return text_of(
      "world: {size: %g, edges: %s}\nwalls: [%s]\nspecies:\n"
      "  rock: {body: {size: girth, solid: true}, traits: {girth: 1}, place: {list: [%s]}}\n",
      g->side, g->torus ? "torus" : "wall", walls, rocks);
}

static const point *places_of(trial t, const char *species, point *places) {
  const double *x = column_of(t, species, "x"), *y = column_of(t, species, "y");
  for (int i = 0; i < count_of(t, species); i++) places[i] = (point){x[i], y[i]};
  return places;
}

/* Returns how many strides went into an obstacle, and adds up how far all went. */
static int trespasses(uint64_t seed, bool flies, double *travelled) {
  ground g;
  seed_random(seed);
  const char *begun = random_ground(&g);
  double stride = g.side * pow(10, random_between(-2.5, -0.35));
  trial t = start(seed, text_of("%s  a: {count: %d, flies: %s, motion: {speed: %g, noise: 40 deg}}",
                                begun, WALKERS, flies ? "true" : "false", stride));
  point before[WALKERS], now[WALKERS];
  int count = 0;
  for (int step = 0; step < 8; step++) {
    places_of(t, "a", before);
    take_steps(t, 1);
    places_of(t, "a", now);
    for (int i = 0; i < WALKERS; i++) {
      point end = shorter_way(&g, before[i], now[i]);
      count += least_gap(&g, before[i], end) < -1e-6 * g.side;
      *travelled += hypot(end.x - before[i].x, end.y - before[i].y) / stride / (8 * WALKERS);
    }
  }
  end_worlds(NULL);
  return count;
}

TEST(nobody_who_walks_passes_through_an_obstacle_at_any_speed) {
  double walked = 0, flown = 0;
  int flown_through = 0;
  for (uint64_t seed = 1; seed <= 30; seed++) assert_int_equal(trespasses(seed, false, &walked), 0);
  for (uint64_t seed = 1; seed <= 5; seed++) flown_through += trespasses(seed, true, &flown);
  assert_true(flown_through > 100);
  assert_true(walked > 0.85 * 30); /* so standing still will not do */
}

TEST(blocked_sight_matches_brute_force_at_every_width) {
  int checked = 0, hidden = 0;
  for (uint64_t seed = 1; seed <= 16; seed++, end_worlds(NULL)) {
    ground g;
    seed_random(seed);
    const char *begun = random_ground(&g);
    double range = g.side * random_between(0.05, 0.3);
    eco_model *model = model_of(text_of("%s  a: {count: %d, senses: {eye: {see: a, range: %.17g}, "
                                        "ear: {see: a, range: %.17g, through: true}},\n"
                                        "      drives: {seen: eye.count, heard: ear.count}}",
                                        begun, WALKERS, range, range));
    trial t = start_with(model, (eco_world_options){.seed = seed});
    take_steps(t, 1);
    point at[WALKERS] = {0};
    places_of(t, "a", at);
    const double *seen = column_of(t, "a", "seen"), *heard = column_of(t, "a", "heard");
    for (int i = 0; i < WALKERS; i++) {
      int near = 0, open = 0;
      bool doubtful = false;
      for (int j = 0; j < WALKERS; j++) {
        point other = shorter_way(&g, at[i], at[j]);
        double beyond = hypot(other.x - at[i].x, other.y - at[i].y) - range;
        double gap = beyond > 0 || i == j ? 1e9 : least_gap(&g, at[i], other);
        doubtful |= fmin(fabs(beyond), fabs(gap)) < 1e-5 * g.side;
        near += beyond <= 0 && i != j, open += gap > 0 && gap < 1e9;
      }
      if (doubtful) continue;
      assert_near(heard[i], near, 0);
      assert_near(seen[i], open, 0);
      checked++, hidden += near - open;
    }
    for (int simd = 0; simd < ECO_SIMD_COUNT; simd++) {
      if (!eco_simd_supported((eco_simd)simd)) continue;
      trial other = start_with(
          model, (eco_world_options){.seed = seed, .simd = eco_simd_name((eco_simd)simd)});
      take_steps(other, 1);
      assert_int_equal(eco_world_hash(other.world), eco_world_hash(t.world));
    }
  }
  assert_true(checked > 0.9 * 16 * WALKERS && hidden > 1000);
}

TEST(a_pen_holds_until_its_gate_opens) {
  const char *motions[] = {"{speed: 3, noise: 30 deg}", "{speed: 70, noise: 30 deg}",
                           "{tile: 2 m}"};
  for (int i = 0; i < ECO_COUNT_OF(motions); i++) {
    trial t = after(200, 1,
                    text_of("params: {open: false}\nzones: {pen: {box: 20}}\nmeasures: {penned: "
                            "'count(a, pen.inside)'}\n"
                            "walls: [{along: [[40, 40], [60, 40], [60, 60], [40, 60]]}, {along: "
                            "[[40, 60], [40, 40]], when: not open}]\n"
                            "species: {a: {count: 100, place: {box: 18}, motion: %s}}",
                            motions[i]));
    assert_near(measure_of(t, "penned"), 100, 0);
    eco_error error;
    assert_true(eco_world_set(t.world, (eco_setting){0, 1}, &error));
    take_steps(t, 200);
    assert_true(measure_of(t, "penned") < 60);
  }
}

TEST(a_wall_stops_a_bite_and_a_fence_does_not) {
  for (int opaque = 0; opaque < 2; opaque++) {
    trial t = after(3, 1,
                    text_of("walls: [{along: [[50, 0], [50, 100]], opaque: %s}]\n"
                            "species: {a: {place: {list: [[49, 50]]}, acts: [{kill: b, within: "
                            "3}]}, b: {place: {list: [[51, 50]]}}}",
                            opaque ? "true" : "false"));
    assert_int_equal(count_of(t, "b"), opaque);
  }
}

static const char walker[] =
    "  a: {place: {list: [{at: [10, 50], heading: 0}]}, body: {size: 1}, motion: {speed: 1},\n"
    "      drives: {closest: {start: 99, follow: 'min(closest, hypot(x - 50, y - 50))'}},\n"
    "      steer: [{seek: [95, 50]}%s]}\nworld: {step: 0.25}";

TEST(one_that_walks_straight_at_a_tree_gets_round_it_and_avoid_keeps_it_clear) {
  const char *rules[] = {"", ", {avoid: 6 m, weight: 2}"};
  for (int i = 0; i < 2; i++) {
    char own[400];
    snprintf(own, sizeof own, walker, rules[i]);
    trial t = after(
        360, 1,
        text_of("species:\n  tree: {place: {list: [[50, 50]]}, body: {size: 6, solid: true}}\n%s",
                own));
    assert_true(column_of(t, "a", "x")[0] > 80);
    assert_near(column_of(t, "a", "closest")[0], i ? 7.5 : 3.55, i ? 2 : 0.05);
  }
}

TEST(avoid_leads_round_the_end_of_a_wall) {
  trial t = after(600, 1,
                  "world: {step: 0.1}\nwalls: [{along: [[50, 45], [50, 55]]}]\nmeasures: {past: "
                  "'count(a, x > 60)'}\n"
                  "species: {a: {count: 21, place: {line: [20, 45], to: [20, 55], heading: 0}, "
                  "steer: [{seek: [80, 50]}, {avoid: 3, weight: 5}], motion: {max_speed: 2}}}");
  assert_near(measure_of(t, "past"), 21, 0);
}

TEST(the_young_of_one_that_keeps_to_tiles_stay_on_its_side_of_a_wall) {
  trial t = after(
      6, 1,
      "walls: [{along: [[30, 0], [60, 100]]}]\nmeasures: {beyond: 'count(a, x > 30 + 0.3 * y)'}\n"
      "species: {a: {count: 100, place: {box: [20, 100], corner: [0, 0]}, motion: {tile: 5}, life: "
      "{breeds: {when: true, scatter: 30}}}}");
  assert_near(measure_of(t, "beyond"), 0, 0);
}

TEST(a_carcass_is_in_the_way_until_it_rots) {
  for (int lasts = 20; lasts <= 200; lasts *= 10) {
    char own[400];
    snprintf(own, sizeof own, walker, "");
    trial t = after(
        360, 1,
        text_of("species:\n  b: {place: {list: [[50, 50]]}, life: {dies: {fate: true}, remains: "
                "{species: carcass}}}\n"
                "  carcass: {body: {size: 4, solid: true}, life: {dies: {decay: age > %d}}}\n%s",
                lasts, own));
    assert_near(column_of(t, "a", "closest")[0], lasts > 40 ? 2.55 : 0, 0.13);
  }
}

TEST(nobody_is_placed_or_born_in_an_obstacle) {
  trial t = after(4, 1,
                  "walls: [{along: [[70, 0], [70, 100]]}]\nmeasures: {inside: 'count(a, hypot(x - "
                  "40, y - 50) < 25)', beyond: 'count(a, x > 70)'}\n"
                  "species:\n  rock: {place: {list: [[40, 50]]}, body: {size: 50, solid: true}}\n"
                  "  a: {count: 200, place: {box: [69, 100], corner: [0, 0]}, motion: {max_speed: "
                  "0}, life: {breeds: "
                  "{when: true, scatter: 20 m}}}");
  assert_int_equal(count_of(t, "a"), 3200);
  assert_true(measure_of(t, "inside") == 0 && measure_of(t, "beyond") == 0);
}

TEST(stages_follow_age_and_change_size_and_colour) {
  trial t = start(1, "species: {a: {count: 1, body: {size: 2 m}, colour: '#000001', drives: "
                     "{grown: stage.adult},\n"
                     "  life: {stages: {old: {from: 8, size: 0.9, colour: '#000002'}, adult: 4, "
                     "calf: {size: 0.5 + age / 8}}}}}");
  const eco_species_info *info = eco_model_species(t.model, 0);
  for (int age = 0; age < 10; age++, take_steps(t, 1)) {
    const eco_stage_info *stage = &info->stages[(int)column_of(t, "a", "stage")[0]];
    assert_string_equal(stage->name, age < 4 ? "calf" : age < 8 ? "adult" : "old");
    assert_string_equal(stage->colour, age < 8 ? "#000001" : "#000002");
    assert_near(column_of(t, "a", "body.size")[0],
                age < 4   ? 1 + age / 4.0
                : age < 8 ? 2
                          : 1.8,
                1e-6);
    assert_near(column_of(t, "a", "grown")[0], age > 4 && age <= 8, 0);
  }
}

RUN_TESTS(CASE(nobody_who_walks_passes_through_an_obstacle_at_any_speed),
          CASE(blocked_sight_matches_brute_force_at_every_width),
          CASE(a_pen_holds_until_its_gate_opens), CASE(a_wall_stops_a_bite_and_a_fence_does_not),
          CASE(one_that_walks_straight_at_a_tree_gets_round_it_and_avoid_keeps_it_clear),
          CASE(avoid_leads_round_the_end_of_a_wall),
          CASE(the_young_of_one_that_keeps_to_tiles_stay_on_its_side_of_a_wall),
          CASE(a_carcass_is_in_the_way_until_it_rots),
          CASE(nobody_is_placed_or_born_in_an_obstacle),
          CASE(stages_follow_age_and_change_size_and_colour))
