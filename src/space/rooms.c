/* What follows from a building's cells: its outside, sealed rooms, edges and fixtures. */
#include "space/building_survey.h"

enum { MOST_ROOMS_NAMED = 8 };

/* In square metres and in metres. A smaller or a narrower hollow is part of a letter or a thick
 * wall. */
#define LEAST_ROOM 1.0
#define NARROWEST_ROOM 0.5

#define ONLY(fabric) (1U << (fabric))
#define INDOOR (ONLY(ECO_SEALED) - 1)
#define FURNISHING (INDOOR - ONLY(ECO_BARE_FLOOR))
#define PASSABLE (~(ONLY(ECO_SEALED) | ONLY(ECO_RACK) | ONLY(ECO_MASONRY)))

static void spread(eco_survey *s, int next, uint32_t fabrics) {
  if (next < 0 || s->seen[next] || !(fabrics & ONLY(s->b->fabric[next]))) return;
  s->seen[next] = 1;
  s->found[s->count++] = next;
}

/* Lists the cells that are joined to `start` and whose fabric is among `fabrics`. Links count only
 * for all that is passable. */
static bool flood(eco_survey *s, int start, uint32_t fabrics) {
  const eco_building *b = s->b;
  if (s->seen[start] || !(fabrics & ONLY(b->fabric[start]))) return false;
  s->found[0] = start, s->count = s->seen[start] = 1;
  for (int i = 0; i < s->count; i++) {
    int cell = s->found[i];
    for (int way = 0; way < 4; way++) spread(s, eco_cell_next_to(b, cell, way), fabrics);
    for (int j = 0; fabrics == PASSABLE && b->beside[cell] & ECO_AT_A_LINK && j < b->links.count;
         j++)
      spread(s, eco_link_from(&b->links.items[j], cell), fabrics);
  }
  return true;
}

static void forget(const eco_survey *s) { memset(s->seen, 0, (unsigned)s->b->cells); }

static bool holds(const eco_survey *s, uint32_t fabrics) {
  for (int i = 0; i < s->count; i++)
    if (fabrics & ONLY(s->b->fabric[s->found[i]])) return true;
  return false;
}

static void seal(const eco_survey *s) {
  for (int i = 0; i < s->count; i++) {
    uint8_t *fabric = &s->b->fabric[s->found[i]];
    if (*fabric < ECO_DOOR) s->b->cut_off[*fabric] = s->found[i] + 1;
    *fabric = ECO_SEALED;
  }
}

static int middle_of(const eco_survey *s) {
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

typedef struct {
  int west, east, south, north;
} extent;

static extent extent_of(const eco_survey *s) {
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
static bool is_margin(const eco_survey *s, extent furnished, int furnishings, bool walled_in) {
  const eco_building *b = s->b;
  extent own = extent_of(s);
  int held = 0, border = 0;
  for (int i = 0; i < s->count; i++)
    held += b->fabric[s->found[i]] != ECO_BARE_FLOOR, border += eco_on_border(b, s->found[i]);
  if (held) return border == 2 * (b->grid.columns + b->grid.rows - 2) && 2 * held < furnishings;
  return border ? walled_in
                : furnishings && own.west < furnished.west && own.east > furnished.east &&
                      own.south < furnished.south && own.north > furnished.north;
}

static void seal_outside(eco_survey *s) {
  eco_building *b = s->b;
  bool walled_in = false;
  for (int cell = 0; cell < b->cells; cell++)
    if (eco_on_border(b, cell)) flood(s, cell, INDOOR);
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

static bool is_wide(const eco_survey *s) {
  int half = (int)(NARROWEST_ROOM / 2 / s->b->grid.side);
  for (int i = 0; i < s->count; i++) {
    bool clear = true;
    for (int way = 0; way < 8; way++)
      clear &= eco_cell_is_free(
          s->b,
          eco_cell_beside(&s->b->grid, s->found[i], half * eco_ways[way].x, half * eco_ways[way].y),
          ECO_ALL_OPEN);
    if (clear) return true;
  }
  return false;
}

/* A room is sealed if, with every door open, it is not joined to the largest. One that has a
 * shelter stays in use. */
static bool seal_rooms(eco_survey *s) {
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
    eco_graph *g = &s->plan->graph;
    if (((area >= LEAST_ROOM && is_wide(s)) || holds(s, FURNISHING)) && named++ < MOST_ROOMS_NAMED)
      eco_doubt(s, middle_of(s),
                eco_region_format(g->region, g->error, "the room of %d square metres round",
                                  (int)ceil(area - 1e-6)),
                " is sealed off from the rest; give it a door, an opening or stairs, make `cell` "
                "smaller, "
                "or fill it with a `wall`");
    if (!holds(s, ONLY(ECO_SHELTER))) seal(s);
  }
  return true;
}

static bool add_fixture(const eco_survey *s) {
  eco_building *b = s->b;
  eco_graph *g = &s->plan->graph;
  int cell = s->found[0];
  eco_fabric fabric = b->fabric[cell] < ECO_DOOR ? b->fabric[cell] : ECO_DOOR;
  if (b->fixtures.count == ECO_MAX_FIXTURES)
    return fabric == ECO_DOOR ||
           eco_reject(g->error, b->site,
                      "a plan may have at most %d patches of food, water, shelter and gap, and "
                      "there is another at %s",
                      ECO_MAX_FIXTURES, eco_point_text(g, eco_cell_middle(&b->grid, cell)));
  if (!ECO_APPEND(g->region, b->fixtures, g->error, (eco_fixture){fabric, middle_of(s), ECO_TRUE}))
    return false;
  extent e = extent_of(s);
  if (b->image && 2 * (e.east - e.west) > b->grid.columns && 2 * (e.north - e.south) > b->grid.rows)
    eco_doubt(s, cell, "by its colour, the large shape at",
              eco_region_format(g->region, g->error, " is read as %s; draw walls in black or grey",
                                eco_fabric_names[fabric]));
  for (int i = 0; i < s->count; i++) b->fixture[s->found[i]] = (uint8_t)b->fixtures.count;
  return true;
}

/* Snapshots know fixtures by number, and doors come last. */
static bool find_fixtures(eco_survey *s) {
  const uint32_t kinds[] = {FURNISHING | ONLY(ECO_GAP), ~(ONLY(ECO_DOOR) - 1)};
  forget(s);
  for (int i = 0; i < ECO_COUNT_OF(kinds); i++)
    for (int cell = 0; cell < s->b->cells; cell++)
      if (flood(s, cell, kinds[i] & ONLY(s->b->fabric[cell])) && !add_fixture(s)) return false;
  return true;
}

/* Whatever was drawn later may have covered an end. */
static bool check_links(const eco_survey *s) {
  eco_building *b = s->b;
  eco_graph *g = &s->plan->graph;
  for (const eco_link *link = b->links.items; link < ECO_END(b->links); link++)
    for (int end = 0; end < 2; end++) {
      b->beside[link->ends[end]] |= ECO_AT_A_LINK;
      if (!eco_cell_is_free(b, link->ends[end], 0))
        return eco_reject(g->error, link->site, "the end at %s is not on the floor of a room",
                          eco_point_text(g, eco_cell_middle(&b->grid, link->ends[end])));
    }
  return true;
}

/* The floor under a rack is all cover. */
static void find_edges(eco_building *b) {
  for (int cell = 0; cell < b->cells; cell++)
    if (b->fabric[cell] == ECO_RACK) b->beside[cell] = ECO_BESIDE_EDGE;
  for (int cell = 0; cell < b->cells; cell++)
    for (int i = 0; i < 9 && eco_cell_is_free(b, cell, ECO_ALL_OPEN); i++) {
      int next = eco_cell_beside(&b->grid, cell, i % 3 - 1, i / 3 - 1);
      if (!eco_cell_is_free(b, next, 0)) b->beside[cell] |= ECO_BESIDE_EDGE;
      if (next < 0 || b->fabric[next] == ECO_MASONRY) b->beside[cell] |= ECO_BESIDE_MASONRY;
    }
}

bool eco_building_survey(eco_plan *plan, eco_building *building) {
  eco_error *error = plan->graph.error;
  eco_region scratch = eco_region_make(&plan->graph.region->allocator);
  eco_survey s = {plan, building, ECO_NEW(&scratch, int, building->cells, error),
                  .seen = ECO_NEW(&scratch, uint8_t, building->cells, error)};
  if (!eco_failed(error)) seal_outside(&s);
  bool done = !eco_failed(error) && check_links(&s) && seal_rooms(&s) && find_fixtures(&s) &&
              eco_raise_walls(&s, true) && eco_raise_walls(&s, false);
  if (done) eco_find_doubts(&s);
  eco_region_free(&scratch);
  find_edges(building);
  return done;
}
