/* A building's `shapes`: boxes, slanting walls, and links between storeys. */
#include "parts/environment/building_plan.h"

#define POINTS(key, text)                                                                          \
  { key, ECO_PAIR, text, .holds = ECO_MANY, .reach = ECO_FROM_PARAMETERS, .dimension = ECO_LENGTH }
#define PART(title, text, ...)                                                                     \
  &(const eco_table) {                                                                             \
    .name = "building " title, .doc = text, .keys = (const eco_key[]) { __VA_ARGS__ }              \
  }
#define FEATURE(key, text, ...)                                                                    \
  PART(key, text, POINTS(key, "Two opposite corners of a box; or more, for several boxes."),       \
       __VA_ARGS__)
#define LINK(key, text, usual)                                                                     \
  PART(key, text " Only those that live `indoors` use it.",                                        \
       POINTS(key, "Its two ends, each on the floor."),                                            \
       {"length", ECO_EXPRESSION, "How far it is from one to the other.", usual,                   \
        .reach = ECO_FROM_PARAMETERS, .dimension = ECO_LENGTH, .range = ECO_BETWEEN(0.01, 1000)},  \
       {0})

const eco_table eco_building_feature_table = {
    .name = "building feature",
    .doc = "Each is drawn over what came before, in plain numbers. A box with no width is a cell "
           "wide.",
    .parts = (const eco_table *const[]){
        FEATURE("wall", "It is solid.", {0}),
        PART("wall line", "A thin wall at any angle.",
             POINTS("wall_line", "Its corners, in order."), {0}),
        FEATURE("rack",
                "It is solid, except to those that run `under_racks`. `along_walls` passes it by.",
                {0}),
        FEATURE("door", "It is solid while it is shut.",
                {"open", ECO_EXPRESSION, "When it is open. The default is the building's `open`.",
                 .reach = ECO_WORLD_WIDE, .condition = true},
                {0}),
        FEATURE("gap", "A way in and out of the building.", {0}),
        FEATURE("floor", "Bare floor, which makes a hole in an inner wall.", {0}),
        FEATURE("food", "The scenario's `premises` say how much there is.", {0}),
        FEATURE("water", "It never runs out.", {0}), FEATURE("shelter", "A place for nests.", {0}),
        LINK("stairs", "A flight between two storeys, which are drawn side by side.", "6 m"),
        LINK("riser", "A shaft for pipes or cables, between two storeys.", "3 m"),
        LINK("void", "A way through a hollow wall, floor or ceiling.", "3 m"), NULL}};

typedef struct {
  int first, last;
} cell_span;

static cell_span span_of(const eco_grid *grid, double from, double to, int count) {
  double first = fmin(floor(fmin(from, to) / grid->side + 1e-6), count - 1),
         last = fmin(ceil(fmax(from, to) / grid->side - 1e-6) - 1, count - 1);
  return (cell_span){(int)fmax(first, 0), (int)fmax(fmax(first, last), 0)};
}

void eco_paint_box(const eco_grid *grid, uint8_t *cells, eco_position from, eco_position to,
                   int fabric, bool over) {
  cell_span east = span_of(grid, from.x, to.x, grid->columns),
            north = span_of(grid, from.y, to.y, grid->rows);
  for (int y = north.first; y <= north.last; y++)
    for (int x = east.first; x <= east.last; x++)
      if (over || cells[y * grid->columns + x] < fabric)
        cells[y * grid->columns + x] = (uint8_t)fabric;
}

int eco_door_with(eco_building *b, eco_graph *g, eco_expr open, eco_site site) {
  for (int i = 0; i < b->doors.count; i++)
    if (b->doors.items[i] == open) return ECO_DOOR + i;
  if (b->doors.count == ECO_MAX_DOOR_SCHEDULES)
    return eco_reject(g->error, site, "doors may have at most %d different schedules",
                      ECO_MAX_DOOR_SCHEDULES);
  return ECO_APPEND(g->region, b->doors, g->error, open) ? ECO_DOOR + b->doors.count - 1 : 0;
}

eco_fabric eco_fabric_named(const char *name) {
  int fabric = 0;
  while (!eco_same(eco_fabric_names[fabric], name)) fabric++;
  return (eco_fabric)fabric;
}

static bool add_link(eco_plan *plan, const eco_reader *own, const eco_position *ends) {
  eco_graph *g = &plan->graph;
  eco_building *b = plan->layout->building;
  eco_link link = {own->record.part->keys->name, .site = own->record.site,
                   .length =
                       eco_building_number(g, eco_read(own, "length"), eco_site_of(own, "length"))};
  for (int end = 0; end < 2; end++)
    link.ends[end] = eco_grid_cell(&b->grid, eco_grid_nearest(&b->grid, ends[end]));
  return b->links.count < ECO_MAX_LINKS
             ? ECO_APPEND(g->region, b->links, g->error, link)
             : eco_reject(g->error, link.site,
                          "a building may have at most %d stairs, risers and voids", ECO_MAX_LINKS);
}

static void paint_line(eco_building *b, const eco_position *ends) {
  int pieces = 1 + (int)(4 * sqrt(eco_squared_gap(ends[0], ends[1])) / b->grid.side);
  for (int i = 0; i <= pieces; i++) {
    eco_position at = eco_part_way(ends[0], ends[1], (double)i / pieces);
    eco_paint_box(&b->grid, b->fabric, at, at, ECO_MASONRY, true);
  }
}

static bool paint_feature(eco_plan *plan, const eco_reader *own) {
  eco_graph *g = &plan->graph;
  eco_building *b = plan->layout->building;
  eco_position size = {eco_constant_of(g, plan->size.x), eco_constant_of(g, plan->size.y)};
  const char *key = own->record.part->keys->name;
  const eco_node *corners = eco_given(own, key);
  bool line = eco_same(key, "wall_line"), link = eco_record_key(&own->record, "length");
  int fabric = line || link ? 0 : (int)eco_fabric_named(key), count = eco_node_item_count(corners);
  if (fabric == ECO_DOOR)
    fabric = eco_door_with(b, g, eco_read_or(own, "open", b->doors.items[0]), own->record.site);
  if (count < 2 || (count % 2 && !line))
    return eco_reject(g->error, own->record.site, "%s, as in [[0, 0], [4, 1]]",
                      line || link ? "this needs two ends" : "each box needs two corners");
  eco_position ends[2] = {0};
  for (int i = 0; i < count && !eco_failed(g->error); i++) {
    const eco_node *node = eco_node_item(corners, i);
    eco_position at = ends[i % 2] = eco_building_point(own, key, node);
    if (!(at.x >= 0 && at.y >= 0 && at.x <= size.x + 1e-6 && at.y <= size.y + 1e-6))
      return eco_reject(g->error, node->site, "this is outside the plan, which ends at %s",
                        eco_point_text(g, size));
    if (line && i) paint_line(b, ends);
    if (link && i % 2) add_link(plan, own, ends);
    if (!line && !link && i % 2) eco_paint_box(&b->grid, b->fabric, ends[0], ends[1], fabric, true);
  }
  return !eco_failed(g->error);
}

bool eco_building_paint_shapes(eco_plan *plan, const eco_reader *own) {
  eco_reader feature;
  for (int i = 0; i < eco_node_item_count(eco_given(own, "shapes")); i++)
    if (!eco_reader_enter_item(&feature, own, "shapes", i) || !paint_feature(plan, &feature))
      return false;
  return true;
}

/* Each is one cell by a wall, with no other shelter within the spacing. */
bool eco_building_add_harbourage(eco_plan *plan, const eco_reader *own) {
  eco_graph *g = &plan->graph;
  eco_building *b = plan->layout->building;
  if (!eco_given(own, "harbourage")) return true;
  eco_site site = eco_site_of(own, "harbourage");
  double apart = eco_building_number(g, eco_read(own, "harbourage"), site);
  for (int cell = 0; cell < b->cells && !eco_failed(g->error); cell++) {
    bool wanted = eco_is_by_masonry(b, cell) && !(b->beside[cell] & ECO_AT_A_LINK);
    for (const eco_fixture *other = b->fixtures.items; wanted && other < ECO_END(b->fixtures);
         other++)
      wanted = other->fabric != ECO_SHELTER ||
               eco_squared_gap(eco_cell_middle(&b->grid, cell),
                               eco_cell_middle(&b->grid, other->cell)) >= apart * apart;
    if (!wanted) continue;
    if (b->fixtures.count == ECO_MAX_FIXTURES)
      return eco_reject(g->error, site,
                        "this makes over %d shelters and other features; make it larger",
                        ECO_MAX_FIXTURES);
    (void)ECO_APPEND(g->region, b->fixtures, g->error, (eco_fixture){ECO_SHELTER, cell, ECO_TRUE});
    b->fabric[cell] = ECO_SHELTER, b->fixture[cell] = (uint8_t)b->fixtures.count;
  }
  return !eco_failed(g->error);
}
