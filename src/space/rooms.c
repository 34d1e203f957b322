/* What follows from a building's cells: its rooms, edges, fixtures and walls. */
#include "space/building.h"
#include "space/walls.h"

enum { MOST_ROOMS_NAMED = 8 };
#define LEAST_ROOM 1.0 /* square metres; a smaller hollow is part of a letter or a thick wall */

typedef struct {
  eco_plan *plan;
  eco_building *b;
  int *found; /* the cells of the latest patch */
  int count;
  uint8_t *seen;
} survey;

#define ONLY(fabric) (1U << (fabric))
#define INDOOR (ONLY(ECO_SEALED) - 1)
#define FURNISHING (INDOOR - ONLY(ECO_BARE_FLOOR))
#define PASSABLE (~(ONLY(ECO_SEALED) | ONLY(ECO_RACK) | ONLY(ECO_MASONRY)))

/* Lists the cells that are joined to `start` and whose fabric is among `fabrics`. */
static bool flood(survey *s, int start, uint32_t fabrics) {
  if (s->seen[start] || !(fabrics & ONLY(s->b->fabric[start]))) return false;
  s->found[0] = start, s->count = s->seen[start] = 1;
  for (int i = 0; i < s->count; i++)
    for (int way = 0; way < 4; way++) {
      int next = eco_cell_beside(&s->b->grid, s->found[i], (way == 0) - (way == 1),
                                 (way == 2) - (way == 3));
      if (next < 0 || s->seen[next] || !(fabrics & ONLY(s->b->fabric[next]))) continue;
      s->seen[next] = 1;
      s->found[s->count++] = next;
    }
  return true;
}

static void forget(const survey *s) { memset(s->seen, 0, (unsigned)s->b->cells); }

static bool holds(const survey *s, uint32_t fabrics) {
  for (int i = 0; i < s->count; i++)
    if (fabrics & ONLY(s->b->fabric[s->found[i]])) return true;
  return false;
}

static void seal(const survey *s) {
  for (int i = 0; i < s->count; i++) {
    uint8_t *fabric = &s->b->fabric[s->found[i]];
    if (*fabric < ECO_DOOR) s->b->cut_off[*fabric] = s->found[i] + 1;
    *fabric = ECO_SEALED;
  }
}

static int middle_of(const survey *s) {
  eco_position mean = {0};
  for (int i = 0; i < s->count; i++) {
    eco_position at = eco_cell_middle(&s->b->grid, s->found[i]);
    mean.x += at.x / s->count, mean.y += at.y / s->count;
  }
  int best = s->found[0];
  for (int i = 1; i < s->count; i++)
    if (eco_squared_gap(eco_cell_middle(&s->b->grid, s->found[i]), mean) <
        eco_squared_gap(eco_cell_middle(&s->b->grid, best), mean))
      best = s->found[i];
  return best;
}

static bool on_border(const eco_building *b, int cell) {
  return eco_cell_beside(&b->grid, cell, 1, 1) < 0 || eco_cell_beside(&b->grid, cell, -1, -1) < 0;
}

typedef struct {
  int west, east, south, north;
} extent;

static extent extent_of(const survey *s) {
  extent e = {s->b->grid.columns, 0, s->b->grid.rows, 0};
  for (int i = 0; i < s->count; i++) {
    int x = s->found[i] % s->b->grid.columns, y = s->found[i] / s->b->grid.columns;
    e = (extent){x < e.west ? x : e.west, x > e.east ? x : e.east, y < e.south ? y : e.south,
                 y > e.north ? y : e.north};
  }
  return e;
}

/* The latest patch is a drawing's margin if the rooms lie within it: either it has nothing in it
 * and goes round all the food, water and shelter, or it runs round the whole border, as one with a
 * legend does, and leaves most of those to other patches. An empty patch on the border counts too,
 * where some other floor is walled in. */
static bool is_margin(const survey *s, extent furnished, int furnishings, bool walled_in) {
  const eco_building *b = s->b;
  extent own = extent_of(s);
  int held = 0, border = 0;
  for (int i = 0; i < s->count; i++)
    held += b->fabric[s->found[i]] != ECO_BARE_FLOOR, border += on_border(b, s->found[i]);
  if (held) return border == 2 * (b->grid.columns + b->grid.rows - 2) && 2 * held < furnishings;
  return border ? walled_in
                : furnishings && own.west < furnished.west && own.east > furnished.east &&
                      own.south < furnished.south && own.north > furnished.north;
}

static void seal_outside(survey *s) {
  eco_building *b = s->b;
  bool walled_in = false;
  for (int cell = 0; cell < b->cells; cell++)
    if (on_border(b, cell)) flood(s, cell, INDOOR);
  s->count = 0;
  for (int cell = 0; cell < b->cells; cell++)
    if (ONLY(b->fabric[cell]) & FURNISHING)
      s->found[s->count++] = cell, walled_in |= !s->seen[cell];
  extent furnished = extent_of(s);
  int furnishings = s->count;
  forget(s);
  for (int cell = 0; cell < b->cells; cell++)
    if (flood(s, cell, INDOOR) && is_margin(s, furnished, furnishings, walled_in)) seal(s);
}

static void warn_of_doubts(const survey *s) {
  const eco_building *b = s->b;
  int edge = -1, door = -1;
  for (int cell = b->cells - 1; cell >= 0; cell--) {
    if (b->from_image && on_border(b, cell) && b->fabric[cell] == ECO_BARE_FLOOR) edge = cell;
    if (b->fabric[cell] == ECO_DOOR && b->doors.items[0] == ECO_ZERO) door = cell;
  }
  if (edge >= 0)
    eco_plan_warn(
        s->plan, b->site,
        "the floor reaches the edge of the drawing at %s. If that is outdoors, close each "
        "opening in the outer wall with a door or a gap, and crop off any legend",
        eco_point_text(&s->plan->graph, eco_cell_middle(&b->grid, edge)));
  if (door >= 0)
    eco_plan_warn(s->plan, b->site, "the door at %s is never open; say when it is, with `open`",
                  eco_point_text(&s->plan->graph, eco_cell_middle(&b->grid, door)));
}

/* A room is sealed if, with every door open, it is not joined to the largest. One that has a
 * shelter stays in use. */
static bool seal_rooms(survey *s) {
  eco_building *b = s->b;
  int largest = -1, most = 0, named = 0;
  forget(s);
  for (int cell = 0; cell < b->cells; cell++)
    if (flood(s, cell, PASSABLE) && s->count > most) largest = cell, most = s->count;
  if (largest < 0) return eco_reject(s->plan->graph.error, b->site, "this plan has no free floor");
  forget(s);
  flood(s, largest, PASSABLE);
  for (int cell = 0; cell < b->cells; cell++) {
    if (!flood(s, cell, PASSABLE)) continue;
    double area = s->count * b->grid.side * b->grid.side;
    if ((area >= LEAST_ROOM || holds(s, FURNISHING)) && named++ < MOST_ROOMS_NAMED)
      eco_plan_warn(s->plan, b->site,
                    "the room of %d square metres round %s is sealed off from the rest; give it a "
                    "door or an opening, or make `cell` smaller",
                    (int)ceil(area - 1e-6),
                    eco_point_text(&s->plan->graph, eco_cell_middle(&b->grid, middle_of(s))));
    if (!holds(s, ONLY(ECO_SHELTER))) seal(s);
  }
  return true;
}

static bool find_fixtures(survey *s) {
  eco_building *b = s->b;
  eco_graph *g = &s->plan->graph;
  const uint32_t kinds = FURNISHING | ONLY(ECO_GAP);
  forget(s);
  for (int cell = 0; cell < b->cells; cell++) {
    if (!flood(s, cell, kinds & ONLY(b->fabric[cell]))) continue;
    if (b->fixtures.count == ECO_MAX_FIXTURES)
      return eco_reject(g->error, b->site,
                        "a plan may have at most %d patches of food, water, shelter and gap, and "
                        "there is another at %s",
                        ECO_MAX_FIXTURES, eco_point_text(g, eco_cell_middle(&b->grid, cell)));
    if (!ECO_APPEND(g->region, b->fixtures, g->error, (eco_fixture){b->fabric[cell], middle_of(s)}))
      return false;
    extent e = extent_of(s);
    if (b->from_image && 2 * (e.east - e.west) > b->grid.columns &&
        2 * (e.north - e.south) > b->grid.rows)
      eco_plan_warn(
          s->plan, b->site,
          "by its colour, the large shape at %s is read as %s; draw walls in black or grey",
          eco_point_text(g, eco_cell_middle(&b->grid, cell)), eco_fabric_names[b->fabric[cell]]);
    for (int i = 0; i < s->count; i++) b->fixture[s->found[i]] = (uint8_t)b->fixtures.count;
  }
  return true;
}

static void find_edges(eco_building *b) {
  for (int cell = 0; cell < b->cells; cell++)
    for (int i = 0; i < 9 && eco_cell_is_free(b, cell, ECO_ALL_OPEN); i++) {
      int next = eco_cell_beside(&b->grid, cell, i % 3 - 1, i / 3 - 1);
      if (!eco_cell_is_free(b, next, 0)) b->beside[cell] |= ECO_BESIDE_EDGE;
      if (next < 0 || b->fabric[next] == ECO_MASONRY) b->beside[cell] |= ECO_BESIDE_MASONRY;
    }
}

/* What parts two cells: 0 for nothing, or else the fabric that does. */
static int barrier(const eco_building *b, int one, int other) {
  bool one_free = eco_cell_is_free(b, one, ECO_ALL_OPEN),
       other_free = eco_cell_is_free(b, other, ECO_ALL_OPEN);
  if (one_free != other_free) return ECO_MASONRY;
  int most = b->fabric[one] > b->fabric[other] ? b->fabric[one] : b->fabric[other];
  return most >= ECO_DOOR && b->fabric[one] != b->fabric[other] ? most : 0;
}

static eco_vector corner_at(const survey *s, bool upright, int line, int along) {
  eco_expr a = eco_number(&s->plan->graph, line * s->b->grid.side),
           b = eco_number(&s->plan->graph, along * s->b->grid.side);
  return upright ? (eco_vector){a, b} : (eco_vector){b, a};
}

/* So that species which steer meet the building too. */
static bool raise_walls(const survey *s, bool upright) {
  const eco_building *b = s->b;
  int lines = upright ? b->grid.columns : b->grid.rows,
      length = upright ? b->grid.rows : b->grid.columns, over = upright ? 1 : b->grid.columns,
      onward = upright ? b->grid.columns : 1;
  for (int line = 1; line < lines; line++)
    for (int along = 0, start = 0, run = 0; along <= length; along++) {
      int cell = line * over + along * onward,
          here = along < length ? barrier(b, cell - over, cell) : 0;
      if (here == run) continue;
      eco_expr stands =
          run >= ECO_DOOR ? ex_not(&s->plan->graph, b->doors.items[run - ECO_DOOR]) : ECO_TRUE;
      if (run && !eco_plan_add_wall(s->plan, (struct eco_wall){corner_at(s, upright, line, start),
                                                               corner_at(s, upright, line, along),
                                                               ECO_ZERO, stands, true, true}))
        return false;
      start = along, run = here;
    }
  return true;
}

bool eco_building_survey(eco_plan *plan, eco_building *building) {
  eco_error *error = plan->graph.error;
  eco_region scratch = eco_region_make(&plan->graph.region->allocator);
  survey s = {plan, building, ECO_NEW(&scratch, int, building->cells, error),
              .seen = ECO_NEW(&scratch, uint8_t, building->cells, error)};
  if (!eco_failed(error)) seal_outside(&s);
  bool done = !eco_failed(error) && seal_rooms(&s) && find_fixtures(&s) && raise_walls(&s, true) &&
              raise_walls(&s, false);
  if (done) warn_of_doubts(&s);
  eco_region_free(&scratch);
  find_edges(building);
  return done;
}
