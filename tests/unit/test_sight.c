/* Sight against brute force, in seeded random worlds of every kind. */
#include "support.h"

#include "base/simd.h"

typedef struct {
  double width, height, range, inner, angle, close;
  bool torus, own_range, self, filtered, weighted, sees_a, sees_b;
  int nearest, push;
} setting;

typedef struct {
  int count;
  const double *x, *y, *vx, *vy, *heading, *size;
} herd;

typedef struct {
  double dx, dy, distance, weight, vx, vy, size;
  bool is_b;
} neighbour;

typedef struct {
  neighbour seen[2000];
  int count;
  bool doubtful; /* someone is so near a boundary that rounding may decide */
} view;

static const char *const pushes[] = {"inverse", "even", "offset"};

static setting random_setting(void) {
  setting s = {.width = pow(10, random_between(1, 3)), .torus = random_below(2)};
  s.height = s.width * pow(4, random_between(-1, 1));
  s.range = fmin(s.width, s.height) * pow(10, random_between(-1.7, 0.3));
  s.inner = random_below(4) ? 0 : s.range * random_between(0, 0.7);
  s.angle = random_below(2) ? 2 * M_PI : random_between(0.3, 6.2);
  s.close = s.range * random_between(0.1, 1.2);
  s.own_range = !random_below(3), s.self = !random_below(4);
  s.filtered = !random_below(4), s.weighted = !random_below(3);
  s.nearest = random_below(3) ? 0 : 1 + random_below(20);
  s.push = random_below(3);
  int who = random_below(3);
  s.sees_a = who != 1, s.sees_b = who != 0;
  return s;
}

/* Spread out; in a knot that makes crowded cells; or across the corner where the seams meet. */
static const char *random_place(const setting *s) {
  int kind = random_below(4);
  if (kind < 2) return "{speed: 'uniform(0.5, 1)'}";
  if (kind == 2 && s->torus) return text_of("{circle: %.17g, centre: [0, 0], speed: 1}", s->range);
  return text_of("{point: ['%.17g * if(chance(0.9), normal(0.5, 0.02), uniform(0, 1))',"
                 " '%.17g * if(chance(0.9), normal(0.5, 0.01), uniform(0, 1))'], speed: 1}",
                 s->width, s->height);
}

static const char *scenario_for(const setting *s, const char *place_a, const char *place_b,
                                int count_a, int count_b, const char *rest) {
  return text_of(
      "world: {size: [%.17g, %.17g], edges: %s, step: 0.5}\n"
      "species:\n"
      "  b: {count: %d, place: %s, traits: {size: 'uniform(0.2, 2)'}, motion: {max_speed: 1}}\n"
      "  a:\n"
      "    count: %d\n    place: %s\n    traits: {size: 'uniform(0.2, 2)'}\n"
      "    motion: {max_speed: 1e9}\n"
      "    senses:\n"
      "      s: {see: [%s%s], range: %.17g%s, inner_range: %.17g, angle: %.17g, nearest: %d, self: "
      "%s%s%s}\n"
      "    %s\n",
      s->width, s->height, s->torus ? "torus" : "open", count_b, place_b, count_a, place_a,
      s->sees_a ? "a, " : "", s->sees_b ? "b" : "", s->range, s->own_range ? " * size" : "",
      s->inner, s->angle, s->nearest, s->self ? "true" : "false",
      s->filtered ? ", where: other.size <= size" : "",
      s->weighted ? ", weight: other.size * size / (1 + distance)" : "", rest);
}

static herd herd_of(trial t, const char *name) {
  return (herd){count_of(t, name),         column_of(t, name, "x"),  column_of(t, name, "y"),
                column_of(t, name, "vx"),  column_of(t, name, "vy"), column_of(t, name, "heading"),
                column_of(t, name, "size")};
}

static double slack(const setting *s) { return 1e-6 * (s->width + s->height + s->range); }

static void consider(view *v, const setting *s, const herd *own, int i, const herd *other, int j) {
  neighbour n = {other->x[j] - own->x[i], other->y[j] - own->y[i], .vx = other->vx[j],
                 .vy = other->vy[j],      .size = other->size[j],  .is_b = other != own};
  if (s->torus) n.dx = remainder(n.dx, s->width), n.dy = remainder(n.dy, s->height);
  n.distance = hypot(n.dx, n.dy);
  n.weight = s->weighted ? n.size * own->size[i] / (1 + n.distance) : 1;
  double range = s->range * (s->own_range ? own->size[i] : 1), e = slack(s);
  double off = fabs(remainder(atan2(n.dy, n.dx) - own->heading[i], 2 * M_PI));
  bool itself = other == own && j == i;
  if (n.distance > range + e || (itself && !s->self)) return;
  v->doubtful |= n.distance > range - e || fabs(n.distance - s->close) < e ||
                 (s->inner > 0 && fabs(n.distance - s->inner) < e);
  v->doubtful |= s->torus && (fabs(n.dx) > s->width / 2 - e || fabs(n.dy) > s->height / 2 - e);
  v->doubtful |= !itself && (n.distance < 100 * e ||
                             (s->angle < 6.28 && fabs(off - s->angle / 2) < 1e-3 + e / n.distance));
  if (n.distance >= s->inner && (itself || off <= s->angle / 2) &&
      (!s->filtered || n.size <= own->size[i]))
    v->seen[v->count++] = n;
}

static int by_distance(const void *a, const void *b) {
  double left = ((const neighbour *)a)->distance, right = ((const neighbour *)b)->distance;
  return (left > right) - (left < right);
}

static void look(view *v, const setting *s, const herd *a, const herd *b, int i) {
  v->count = 0, v->doubtful = false;
  for (int j = 0; s->sees_a && j < a->count; j++) consider(v, s, a, i, a, j);
  for (int j = 0; s->sees_b && j < b->count; j++) consider(v, s, a, i, b, j);
  qsort(v->seen, (size_t)v->count, sizeof *v->seen, by_distance);
  if (!s->nearest || v->count <= s->nearest) return;
  v->doubtful |= v->seen[s->nearest].distance - v->seen[s->nearest - 1].distance < slack(s);
  v->count = s->nearest;
}

/* The sum of the three flocking rules, and the size of its terms. */
static void expected_steering(const view *v, const setting *s, double *x, double *y,
                              double *tolerance) {
  double total = 0, scale = 1;
  *x = *y = 0;
  for (int i = 0; i < v->count; i++) total += v->seen[i].weight;
  for (const neighbour *n = v->seen; n < v->seen + v->count; n++) {
    double push =
        n->distance >= s->close || n->distance == 0 ? 0 : n->weight / pow(n->distance, 2 - s->push);
    *x += (n->dx + 3 * n->vx) * n->weight / total - push * n->dx;
    *y += (n->dy + 3 * n->vy) * n->weight / total - push * n->dy;
    scale += push * (1 + n->distance / s->width);
  }
  *tolerance = 1e-5 + 4 * slack(s) * scale;
}

static void check_readings(const view *v, const setting *s, const double *const *readings, int i) {
  const neighbour *focus = NULL;
  double total = 0;
  for (const neighbour *n = v->seen; n < v->seen + v->count; n++) {
    total += n->weight;
    if (!focus || n->weight > focus->weight) focus = n;
  }
  assert_near(readings[0][i], v->count, 0);
  assert_near(readings[1][i], total, (1e-4 + slack(s)) * total);
  for (const neighbour *n = v->seen; n < v->seen + v->count; n++)
    if (n != focus && (s->weighted ? n->weight > focus->weight * (1 - 1e-5 - slack(s))
                                   : n->distance < focus->distance + slack(s)))
      return;
  assert_near(readings[3][i], focus ? focus->size : 0, 0);
  if (focus) assert_near(readings[2][i], focus->distance, slack(s));
}

static int check_world(uint64_t seed, int *agents) {
  static view v;
  seed_random(seed);
  setting s = random_setting();
  const char *place_a = random_place(&s), *place_b = random_place(&s);
  int count_a = (int)pow(600, random_between(0, 1)),
      count_b = (int)pow(1400, random_between(0, 1)) - 1, checked = 0;
  const char *steering =
      text_of("steer: [{cohere: s}, {align: s, weight: 3}, {separate: s, within: %.17g, push: %s}]",
              s.close, pushes[s.push]);
  const char *drives = "drives: {n: s.count, w: s.weight, d: s.distance, f: s.focus.size}";
  eco_model *steered = model_of(scenario_for(&s, place_a, place_b, count_a, count_b, steering));
  trial t = start_with(steered, (eco_world_options){.seed = seed});
  trial felt = after(1, seed, scenario_for(&s, place_a, place_b, count_a, count_b, drives));
  /* One that is asked for no sum or count need not look to the end of its range. */
  trial brief = after(1, seed,
                      scenario_for(&s, place_a, place_b, count_a, count_b,
                                   "drives: {any: s.count > 0, d: s.distance}"));
  const double *any = column_of(brief, "a", "any"), *distance = column_of(brief, "a", "d");
  herd a = herd_of(t, "a"), b = herd_of(t, "b");
  take_steps(t, 1);
  herd moved = herd_of(t, "a");
  const double *readings[] = {column_of(felt, "a", "n"), column_of(felt, "a", "w"),
                              column_of(felt, "a", "d"), column_of(felt, "a", "f")};
  for (int i = 0; i < a.count; i++) {
    assert_true(any[i] == (readings[0][i] > 0) && distance[i] == readings[2][i]);
    look(&v, &s, &a, &b, i);
    if (v.doubtful) continue;
    double x, y, tolerance;
    expected_steering(&v, &s, &x, &y, &tolerance);
    assert_near(2 * (moved.vx[i] - a.vx[i]), x, tolerance);
    assert_near(2 * (moved.vy[i] - a.vy[i]), y, tolerance);
    check_readings(&v, &s, readings, i);
    checked++;
  }
  for (int simd = 0; simd < ECO_SIMD_COUNT; simd++) {
    if (!eco_simd_supported((eco_simd)simd)) continue;
    trial other = start_with(
        steered, (eco_world_options){.seed = seed, .simd = eco_simd_name((eco_simd)simd)});
    take_steps(other, 1);
    assert_int_equal(eco_world_hash(other.world), eco_world_hash(t.world));
  }
  *agents += a.count;
  return checked;
}

TEST(every_kind_of_sight_matches_brute_force_at_every_width) {
  int agents = 0, checked = 0;
  for (uint64_t seed = 1; seed <= 500; seed++) {
    checked += check_world(seed, &agents);
    end_worlds(NULL);
  }
  assert_true(checked > 0.7 * agents); /* so doubt cannot excuse everything */
}

TEST(everyone_is_seen_once_however_long_the_range) {
  const double ranges[] = {54, 60, 100, 1e30};
  for (int i = 0; i < ECO_COUNT_OF(ranges); i++) {
    trial t = after(
        1, 1,
        text_of(
            "world: {size: [100, 40], edges: torus}\n"
            "species: {a: {count: 200, senses: {s: {see: a, range: %g}}, drives: {n: s.count}}}",
            ranges[i]));
    assert_near(mean_of(column_of(t, "a", "n"), 200), 199, 0);
  }
}

TEST(the_nearest_are_found_in_a_throng_at_any_range) {
  static const char text[] =
      "world: {size: [300, 100], edges: torus}\n"
      "species: {a: {count: 3000, senses: {one: {see: a, range: %g}, "
      "few: {see: a, range: %g, nearest: 3}}, drives: {d: one.distance, middle: few.centre.x}}}";
  trial near = after(1, 1, text_of(text, 25.0, 25.0)), far = after(1, 1, text_of(text, 1e5, 1e5));
  const double *distances[] = {column_of(near, "a", "d"), column_of(far, "a", "d")},
               *centres[] = {column_of(near, "a", "middle"), column_of(far, "a", "middle")};
  for (int i = 0; i < 3000; i++) {
    assert_near(distances[1][i], distances[0][i], 0);
    assert_near(centres[1][i], centres[0][i], 1e-4);
  }
}

TEST(one_exactly_half_the_world_away_is_seen_once) {
  trial t = after(1, 1,
                  "world: {size: [100, 40], edges: torus}\n"
                  "species: {a: {place: {list: [[0, 0], [50, 0], [0, 20]]}, senses: {s: {see: a, "
                  "range: 50}}, drives: {n: s.count}}}");
  const double *n = column_of(t, "a", "n");
  assert_true(n[0] == 2 && n[1] == 1 && n[2] == 1);
}

TEST(agents_on_one_point_see_each_other_and_part) {
  trial t =
      after(1, 1,
            "species: {a: {count: 40, place: {point: [50, 50], speed: 0}, motion: {max_speed: 1},\n"
            "  senses: {s: {see: a, range: 5, angle: 90 deg}}, drives: {n: s.count},\n"
            "  steer: [{separate: s}, {cohere: s, normalise: true}, {pursue: s, weight: 0}, {flee: "
            "s, weight: 0}]}}\n"
            "measures: {gap: nearest_distance(a)}");
  assert_near(mean_of(column_of(t, "a", "n"), 40), 39, 0);
  assert_true(measure_of(t, "gap") > 0.01);
}

/* Four neighbours stand at one distance, and two may be kept. */
TEST(ties_for_the_nearest_are_settled_evenly) {
  enum { STEPS = 4000 };
  trial t = start(1, "species:\n"
                     "  post: {traits: {mark: 0}, place: {list: [{at: [49, 50], with: {mark: 1}}, "
                     "{at: [51, 50], with: {mark: 2}},\n"
                     "                                           {at: [50, 49], with: {mark: 4}}, "
                     "{at: [50, 51], with: {mark: 8}}]}}\n"
                     "  a: {count: 1, place: {point: [50, 50]}, drives: {kept: two.weight, focus: "
                     "all.focus.mark},\n"
                     "      senses: {two: {see: post, range: 5, nearest: 2, weight: other.mark}, "
                     "all: {see: post, range: 5}}}");
  int kept[4] = {0}, focus[4] = {0};
  for (int step = 0; step < STEPS; step++) {
    take_steps(t, 1);
    unsigned marks = (unsigned)column_of(t, "a", "kept")[0];
    assert_int_equal(__builtin_popcount(marks), 2);
    for (int i = 0; i < 4; i++) kept[i] += (int)(marks >> i & 1);
    focus[__builtin_ctz((unsigned)column_of(t, "a", "focus")[0])]++;
  }
  for (int i = 0; i < 4; i++) {
    assert_near(kept[i], STEPS / 2.0, 130);
    assert_near(focus[i], STEPS / 4.0, 110);
  }
}

TEST(bearing_is_positive_to_the_left_and_species_can_be_told_apart) {
  trial t = after(1, 1,
                  "species:\n"
                  "  a: {place: {list: [{at: [50, 50], heading: 90 deg}]}, drives: {turn: "
                  "s.bearing, left: l.count, far: none.distance},\n"
                  "      senses: {s: {see: [b, c], range: 9, where: other.is_c}, l: {see: [b, c], "
                  "range: 9, where: bearing > 0}, none: {see: a, range: 7}}}\n"
                  "  b: {place: {list: [[51, 50]]}}\n"
                  "  c: {place: {list: [[47, 53]]}}");
  assert_near(column_of(t, "a", "turn")[0], M_PI / 4, 1e-6);
  assert_near(column_of(t, "a", "left")[0], 1, 0);
  assert_near(column_of(t, "a", "far")[0], 7, 0);
}

TEST(negative_weights_rank_and_sum) {
  trial t = after(1, 1,
                  "species:\n"
                  "  a: {place: {list: [{at: [50, 50], speed: 0}]}, motion: {max_speed: 1}, steer: "
                  "[{seek: s}],\n"
                  "      senses: {s: {see: b, range: 9, weight: -distance}, all: {see: b, range: "
                  "9}}, drives: {w: s.weight, c: all.centre.x}}\n"
                  "  b: {place: {list: [[50, 52], [55, 50]]}}");
  assert_near(column_of(t, "a", "w")[0], -7, 0);
  assert_near(column_of(t, "a", "vy")[0], 1 - exp(-1), 1e-6);
  assert_near(column_of(t, "a", "c")[0], 52.5, 0);
}

TEST(a_draw_in_a_sense_is_made_for_each_neighbour) {
  trial t = after(1, 1,
                  "species: {a: {count: 401, senses: {s: {see: a, range: 500, where: "
                  "chance(0.5)}}, drives: {n: s.count}}}");
  assert_near(mean_of(column_of(t, "a", "n"), 401), 200, 2);
  assert_near(deviation_of(column_of(t, "a", "n"), 401), 10, 1.5);
}

TEST(the_heading_of_one_that_stands_still_is_seen_among_movers) {
  trial t = after(1, 1,
                  "species:\n  b: {count: 1, place: {heading: 2}}\n"
                  "  a: {count: 1, motion: {speed: 1}, senses: {s: {see: [a, b], range: 500}}, "
                  "drives: {h: s.focus.heading}}");
  assert_near(column_of(t, "a", "h")[0], 2, 1e-6);
}

RUN_TESTS(CASE(negative_weights_rank_and_sum), CASE(a_draw_in_a_sense_is_made_for_each_neighbour),
          CASE(the_heading_of_one_that_stands_still_is_seen_among_movers),
          CASE(every_kind_of_sight_matches_brute_force_at_every_width),
          CASE(everyone_is_seen_once_however_long_the_range),
          CASE(the_nearest_are_found_in_a_throng_at_any_range),
          CASE(one_exactly_half_the_world_away_is_seen_once),
          CASE(agents_on_one_point_see_each_other_and_part),
          CASE(ties_for_the_nearest_are_settled_evenly),
          CASE(bearing_is_positive_to_the_left_and_species_can_be_told_apart))
