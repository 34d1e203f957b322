/* Ground types, scent and routes, against brute force. */
#include "parts/memory/map_route.h"
#include "sim/world.h"
#include "support.h"

enum { SIDE = 60, BOXES = 4 };

typedef struct {
  int west, south, east, north;
} box;

static trial among_boxes(box *boxes) {
  const char *list = "";
  for (box *b = boxes; b < boxes + BOXES; b++) {
    b->west = random_below(SIDE - 10), b->south = random_below(SIDE - 10);
    b->east = b->west + 1 + random_below(18), b->north = b->south + 1 + random_below(18);
    list = text_of("%s{box: [%d, %d], corner: [%d, %d]}, ", list, b->east - b->west,
                   b->north - b->south, b->west, b->south);
  }
  return start(1, text_of("{world: {size: %d}, arena: {tile: 1, margin: 2, tunnel: 7, "
                          "obstructions: [%s]}, species: {a: {count: 0}}}",
                          SIDE, list));
}

static bool is_within(const box *boxes, int x, int y, int margin) {
  bool within = x < margin || y < margin || x >= SIDE - margin || y >= SIDE - margin;
  for (const box *b = boxes; b < boxes + BOXES; b++)
    within |= x >= b->west - margin && x < b->east + margin && y >= b->south - margin &&
              y < b->north + margin;
  return within;
}

static int free_width(const box *boxes, int x, int y, int east, int north) {
  int width = 1;
  for (int side = -1; side <= 1; side += 2)
    for (int i = side; !is_within(boxes, x + i * east, y + i * north, 2); i += side) width++;
  return width;
}

TEST(ground_types_follow_from_the_geometry) {
  seed_random(1);
  int choices = 0;
  for (int round = 0; round < 30; round++, end_worlds(NULL)) {
    box boxes[BOXES];
    const eco_floor *f = among_boxes(boxes).world->state.floor;
    for (int i = 0; i < SIDE * SIDE; i++) {
      int x = i % SIDE, y = i / SIDE, barred = 0;
      for (int way = 0; way < 8; way++)
        barred += is_within(boxes, x + eco_ways[way].x, y + eco_ways[way].y, 2);
      eco_ground_type found = eco_type_of(f, (eco_tile){x, y}),
                      expected = barred ? ECO_BY_WALL : ECO_OPEN_GROUND;
      if (is_within(boxes, x, y, 2))
        expected = is_within(boxes, x, y, 0) ? ECO_SOLID : ECO_NO_GO;
      else if (free_width(boxes, x, y, 1, 0) <= 3 || free_width(boxes, x, y, 0, 1) <= 3)
        expected = ECO_TUNNEL;
      else if (found == ECO_CHOICE_POINT && barred)
        expected = found, choices++;
      assert_int_equal(found, expected);
    }
  }
  assert_true(choices > 200);
}

static int count_choices(const char *arena) {
  const eco_floor *f =
      start(1, text_of("{world: {size: 1}, arena: %s, species: {a: {count: 0}}}", arena))
          .world->state.floor;
  int count = 0;
  for (int i = 0; i < 100 * 100; i++)
    count += eco_type_of(f, (eco_tile){i % 100, i / 100}) == ECO_CHOICE_POINT;
  return count;
}

TEST(corners_are_choice_points_and_curves_are_not) {
  assert_int_equal(count_choices("{outline: {circle: 0.48}, obstructions: {circle: 0.2}}"), 0);
  assert_int_equal(
      count_choices("{obstructions: {polygon: [[0.3, 0.3], [0.7, 0.35], [0.45, 0.7]]}}"), 4 + 3);
  assert_int_equal(count_choices("{map: \".....\\n.##..\\n.#...\\n.....\\n.....\"}"), 4 + 6);
}

static eco_tile any_free_tile(const eco_floor *f) {
  for (;;) {
    eco_tile t = {random_below(SIDE), random_below(SIDE)};
    if (eco_is_free(f, t)) return t;
  }
}

static double length_of(const eco_tile *route, int from, int count) {
  double length = 0;
  for (int i = from + 1; i < count; i++)
    length += hypot(route[i].x - route[i - 1].x, route[i].y - route[i - 1].y);
  return length;
}

/* Floyd and Warshall's method gives the distances. */
TEST(routes_are_clear_and_found_whenever_there_is_one) {
  enum { POINTS = 9 };
  int longer = 0, lost = 0;
  seed_random(2);
  for (int round = 0; round < 200; round++, end_worlds(NULL)) {
    box boxes[BOXES];
    const eco_floor *f = among_boxes(boxes).world->state.floor;
    eco_tile points[POINTS], route[POINTS + 2];
    uint8_t lines[POINTS * POINTS];
    double far[POINTS][POINTS];
    for (int i = 0; i < POINTS; i++) points[i] = any_free_tile(f);
    for (int i = 0; i < POINTS * POINTS; i++) {
      eco_tile ends[] = {points[i / POINTS], points[i % POINTS]};
      assert_int_equal(eco_line_is_clear(f, ends[0], ends[1]),
                       eco_line_is_clear(f, ends[1], ends[0]));
      far[i / POINTS][i % POINTS] =
          eco_line_is_clear(f, ends[0], ends[1]) ? length_of(ends, 0, 2) : (double)INFINITY;
    }
    for (int k = 0; k < POINTS; k++)
      for (int i = 0; i < POINTS * POINTS; i++)
        far[i / POINTS][i % POINTS] =
            fmin(far[i / POINTS][i % POINTS], far[i / POINTS][k] + far[k][i % POINTS]);

    for (int shortest = 0; shortest < 2; shortest++) {
      eco_flow_field search = {0};
      eco_allocator allocator = eco_region_make(NULL).allocator;
      int count =
          eco_route_find(&(eco_atlas){f, points, POINTS, 0, shortest, lines, &search, &allocator},
                         points[1], route, &(eco_error){0});
      eco_flow_free(&search, &allocator);
      lost += !count;
      if (!isfinite(far[1][0])) continue;
      assert_true(count > 2 && eco_same_tile(route[0], points[1]) &&
                  eco_same_tile(route[count - 1], points[0]));
      for (int leg = 1; leg < count; leg++)
        for (int step = 0; step <= eco_line_steps(route[leg - 1], route[leg]); step++) {
          eco_tile t = eco_line_tile(route[leg - 1], route[leg], step);
          assert_false(is_within(boxes, t.x, t.y, 2));
        }
      if (shortest)
        assert_true(length_of(route, 0, count) <= far[1][0] + 0.01);
      else
        longer += length_of(route, 0, count) > far[1][0] + 1;
    }
  }
  assert_true(longer > 5 && lost > 0);
}

TEST(scent_has_an_owner_and_fades_steadily) {
  enum { MICE = 6, TILES = 12 };
  trial t =
      start(3, "{world: {size: 12}, arena: {tile: 1, margin: 1}, species: {a: {count: 6, traits: "
               "{rank: 'uniform(20, 60)'}, senses: {marks: {scent: rank, fades: 0.5}}, "
               "drives: {mine: marks.own, theirs: marks.others}, motion: {run: {even: 1}}}}}");
  double marks[MICE][TILES * TILES] = {0}, mine[MICE] = {0}, theirs[MICE] = {0};
  for (int step = 0; step < 600; step++) {
    take_steps(t, 1);
    const double *x = column_of(t, "a", "x"), *y = column_of(t, "a", "y"),
                 *rank = column_of(t, "a", "rank"), *own = column_of(t, "a", "mine"),
                 *others = column_of(t, "a", "theirs");
    for (int i = 0; i < MICE; i++) {
      assert_near(own[i], fmax(mine[i] - 0.5, 0), 1e-3);
      assert_near(others[i], fmax(theirs[i] - 0.5, 0), 1e-3);
      for (int tile = 0; tile < TILES * TILES; tile++) marks[i][tile] -= 0.5;
      marks[i][(int)y[i] * TILES + (int)x[i]] = rank[i];
    }
    for (int i = 0; i < MICE; i++) {
      mine[i] = rank[i], theirs[i] = 0;
      for (int j = 0; j < MICE; j++)
        if (j != i) theirs[i] = fmax(theirs[i], marks[j][(int)y[i] * TILES + (int)x[i]]);
    }
  }
}

/* By a wall, two of five free tiles are wall tiles. */
TEST(ways_are_drawn_from_the_weighted_mean_of_desires) {
  enum { MICE = 20000 };
  trial t = after(
      5, 4,
      "{world: {size: 40}, arena: {tile: 1}, species: {a: {count: 20000, place: {point: [20.5, "
      "3.5], speed: 0}, steer: {walls: 0.8, weight: 0.5}, motion: {run: {even: 0.25}}}}}");
  const double *y = column_of(t, "a", "y");
  int along = 0;
  for (int i = 0; i < MICE; i++) along += y[i] < 4;
  assert_near(along / (double)MICE, (0.5 * 0.8 + 0.25 * 0.4) / 0.75, 0.012);
}

TEST(a_free_mover_takes_a_desire_as_a_vector) {
  trial t = after(40, 5,
                  "{world: {size: 60}, arena: {tile: 1}, species: {a: {count: 50, steer: {towards: "
                  "[15, 15], weight: 5}, motion: {speed: 2}}}}");
  assert_near(mean_of(column_of(t, "a", "x"), 50), 15, 2);
}

TEST(an_event_is_logged_each_time_its_condition_comes_to_hold) {
  trial t = after(20, 1,
                  "{species: {a: {count: 3, events: {tick: 'mod(time, 10) >= 4'}}}, measures: {n: "
                  "events.tick}}");
  assert_near(measure_of(t, "n"), 6, 0);
}

TEST(a_map_with_a_scale_gives_the_world_its_size) {
  trial t = start(1, "arena: {map: \".....\\n.##..\\n.....\", map_cell: 10 cm}\nspecies: {a: {}}");
  assert_near(eco_world_about(t.world).width, 0.5, 1e-6);
  assert_near(eco_world_about(t.world).height, 0.3, 1e-6);
}

RUN_TESTS(CASE(a_map_with_a_scale_gives_the_world_its_size),
          CASE(ground_types_follow_from_the_geometry),
          CASE(corners_are_choice_points_and_curves_are_not),
          CASE(routes_are_clear_and_found_whenever_there_is_one),
          CASE(scent_has_an_owner_and_fades_steadily),
          CASE(ways_are_drawn_from_the_weighted_mean_of_desires),
          CASE(a_free_mover_takes_a_desire_as_a_vector),
          CASE(an_event_is_logged_each_time_its_condition_comes_to_hold))
