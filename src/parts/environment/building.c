/* Reads the scenario's building. */
#include "parts/environment/building.h"

#include "base/number.h"
#include "import/floor_drawing.h"

#define FEATURE(key, text, ...)                                                                    \
  &(const eco_table) {                                                                             \
    .name = "building " key, .doc = text, .keys = (const eco_key[]) {                              \
      {key,                                                                                        \
       ECO_PAIR,                                                                                   \
       "Two opposite corners of a box; or more, for several boxes.",                               \
       .holds = ECO_MANY,                                                                          \
       .reach = ECO_FROM_PARAMETERS,                                                               \
       .dimension = ECO_LENGTH},                                                                   \
          __VA_ARGS__                                                                              \
    }                                                                                              \
  }

static const eco_table feature_table = {
    .name = "building feature",
    .doc = "Boxes that are drawn over what came before, in plain numbers. One with no width is a "
           "cell wide.",
    .parts = (const eco_table *const[]){
        FEATURE("wall", "It is solid.", {0}),
        FEATURE("rack", "It is solid, and `along_walls` passes it by.", {0}),
        FEATURE("door", "It is solid while it is shut.",
                {"open", ECO_EXPRESSION, "When it is open. The default is the building's `open`.",
                 .reach = ECO_WORLD_WIDE, .condition = true},
                {0}),
        FEATURE("gap", "A way in and out of the building.", {0}),
        FEATURE("floor", "Bare floor, which makes a hole in an inner wall.", {0}),
        FEATURE("food", "It never runs out.", {0}), FEATURE("water", "It never runs out.", {0}),
        FEATURE("shelter", "A place for nests.", {0}), NULL}};

const eco_table eco_building_table = {
    .name = "building",
    .doc = "A floor plan, from a drawing, a map of characters, shapes, or a drawing with shapes "
           "over it. North is at the top, and (0, 0) is the bottom left corner.",
    .keys =
        (const eco_key[]){
            {"image", ECO_TEXT,
             .doc = "A PNG. Black or grey is wall, orange or brown is rack, purple is door, red is "
                    "gap, green is food, blue is water and yellow is shelter."},
            {"map", ECO_TEXT,
             .doc = "Characters: `#` wall, `R` rack, `D` door, `G` gap, `F` food, `W` water, `S` "
                    "shelter, and `.` or a space for floor. Begin it with `map: |`."},
            {"scale", ECO_EXPRESSION, "The side of one pixel or character.",
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_LENGTH, .range = ECO_ABOVE(0)},
            {"width", ECO_EXPRESSION, "Or the width of the whole drawing, margins and all.",
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_LENGTH, .range = ECO_ABOVE(0)},
            {"shapes", ECO_RECORD, "Features, in order.", .holds = ECO_MANY,
             .table = &feature_table},
            {"open", ECO_EXPRESSION, "When its doors are open.", "false", .reach = ECO_WORLD_WIDE,
             .condition = true},
            {"cell", ECO_EXPRESSION,
             "The plan is read on a grid of these. A cell with any wall in it is wall, so an "
             "opening needs to be two cells wide to be sure of staying open.",
             "0.2 m", .reach = ECO_FROM_PARAMETERS, .dimension = ECO_LENGTH, .range = ECO_ABOVE(0)},
            {0}},
};

double eco_building_number(eco_graph *g, eco_expr value, eco_site site) {
  if (eco_failed(g->error)) return 1;
  if (eco_level_of(g, value) == ECO_CONSTANT) return eco_constant_of(g, value);
  return eco_reject(g->error, site,
                    "the sizes and positions of a building and of devices must be plain numbers, "
                    "with no parameter"),
         1;
}

typedef struct {
  int first, last;
} cell_span;

static cell_span span_of(const eco_building *b, double from, double to, int count) {
  double first = fmin(floor(fmin(from, to) / b->grid.side + 1e-6), count - 1),
         last = fmin(ceil(fmax(from, to) / b->grid.side - 1e-6) - 1, count - 1);
  return (cell_span){(int)fmax(first, 0), (int)fmax(fmax(first, last), 0)};
}

static void paint(eco_building *b, eco_position from, eco_position to, int fabric, bool over) {
  cell_span east = span_of(b, from.x, to.x, b->grid.columns),
            north = span_of(b, from.y, to.y, b->grid.rows);
  for (int y = north.first; y <= north.last; y++)
    for (int x = east.first; x <= east.last; x++)
      if (over || b->fabric[y * b->grid.columns + x] < fabric)
        b->fabric[y * b->grid.columns + x] = (uint8_t)fabric;
}

static void paint_drawing(eco_building *b, const eco_floor_drawing *drawing, eco_position size) {
  double wide = size.x / drawing->columns, tall = size.y / drawing->rows;
  const uint8_t *fabric = drawing->fabric;
  for (int y = drawing->rows - 1; y >= 0; y--)
    for (int x = 0; x < drawing->columns; x++, fabric++)
      if (*fabric)
        paint(b, (eco_position){x * wide, y * tall}, (eco_position){(x + 1) * wide, (y + 1) * tall},
              *fabric, false);
}

static int door_with(eco_building *b, eco_graph *g, eco_expr open, eco_site site) {
  for (int i = 0; i < b->doors.count; i++)
    if (b->doors.items[i] == open) return ECO_DOOR + i;
  if (b->doors.count == ECO_MAX_DOOR_SCHEDULES)
    return eco_reject(g->error, site, "doors may have at most %d different schedules",
                      ECO_MAX_DOOR_SCHEDULES);
  return ECO_APPEND(g->region, b->doors, g->error, open) ? ECO_DOOR + b->doors.count - 1 : 0;
}

static int fabric_named(const char *name) {
  int fabric = 0;
  while (!eco_same(eco_fabric_names[fabric], name)) fabric++;
  return fabric;
}

static bool paint_feature(eco_building *b, const eco_reader *own, eco_position size) {
  eco_graph *g = own->graph;
  const eco_key *key = own->record.part->keys;
  const eco_node *corners = eco_given(own, key->name);
  int fabric = fabric_named(key->name), count = eco_node_item_count(corners);
  if (fabric == ECO_DOOR)
    fabric = door_with(b, g, eco_read_or(own, "open", b->doors.items[0]), own->record.site);
  if (!count || count % 2)
    return eco_reject(g->error, own->record.site,
                      "each box needs two corners, as in [[0, 0], [4, 1]]");
  eco_position ends[2];
  for (int i = 0; i < count && !eco_failed(g->error); i++) {
    const eco_node *node = eco_node_item(corners, i);
    eco_vector corner = eco_read_pair_node(own, key, node);
    eco_position at = ends[i % 2] = (eco_position){eco_building_number(g, corner.x, node->site),
                                                   eco_building_number(g, corner.y, node->site)};
    if (!(at.x >= 0 && at.y >= 0 && at.x <= size.x + 1e-6 && at.y <= size.y + 1e-6))
      return eco_reject(g->error, node->site, "this is outside the plan, which ends at %s",
                        eco_point_text(g, size));
    if (i % 2) paint(b, ends[0], ends[1], fabric, true);
  }
  return !eco_failed(g->error);
}

static bool read_drawing(eco_floor_drawing *drawing, eco_plan *plan, const eco_reader *own,
                         bool sized) {
  eco_graph *g = &plan->graph;
  const eco_node *image = eco_given(own, "image"), *map = eco_given(own, "map");
  const char *measure = eco_given(own, "scale") ? "scale" : "width";
  if (!eco_record_either(&own->record, "image", "map", g->error) ||
      !eco_record_either(&own->record, "scale", "width", g->error))
    return false;
  if (!image && !map) return true;
  if (sized == (eco_given(own, measure) != NULL))
    return eco_reject(g->error, eco_site_of(own, measure),
                      "a drawing needs just one of `scale`, `width` and the world's `size`");
  if (!(image ? eco_floor_drawing_of_image(drawing, plan, image)
              : eco_floor_drawing_of_text(drawing, g, map)))
    return false;
  if (sized) return true;
  double scale = eco_building_number(g, eco_read(own, measure), eco_site_of(own, measure)) /
                 (eco_given(own, "scale") ? 1 : drawing->columns);
  plan->size =
      (eco_vector){eco_number(g, scale * drawing->columns), eco_number(g, scale * drawing->rows)};
  return !eco_failed(g->error);
}

bool eco_building_draw(eco_plan *plan, const eco_reader *scenario, bool sized) {
  eco_graph *g = &plan->graph;
  eco_reader own;
  eco_floor_drawing drawing = {0};
  if (!eco_given(scenario, "building")) return true;
  eco_building *b = ECO_NEW(g->region, eco_building, 1, g->error);
  if (!b || !eco_reader_enter(&own, scenario, "building") ||
      !read_drawing(&drawing, plan, &own, sized))
    return false;
  b->site = own.record.site, b->from_image = eco_given(&own, "image");
  if (plan->edges != ECO_WALL)
    return eco_reject(g->error, b->site, "a building needs a world whose `edges` are `wall`");
  eco_position size = {eco_building_number(g, plan->size.x, b->site),
                       eco_building_number(g, plan->size.y, b->site)};
  double side = eco_building_number(g, eco_read(&own, "cell"), eco_site_of(&own, "cell"));
  double columns = fmax(floor(size.x / side + 1e-6), 1),
         rows = fmax(floor(size.y / side + 1e-6), 1);
  if (!(columns * rows <= ECO_MAX_FLOOR_CELLS))
    return eco_reject(g->error, eco_site_of(&own, "cell"),
                      "a plan of %s has more than %d cells; check its scale, or make `cell` larger",
                      eco_point_text(g, size), ECO_MAX_FLOOR_CELLS);
  b->grid = eco_grid_of((int)columns, (int)rows, side, side);
  b->cells = eco_grid_cells(&b->grid);
  b->fabric = ECO_NEW(g->region, uint8_t, 3 * b->cells, g->error);
  if (!b->fabric) return false;
  b->beside = b->fabric + b->cells, b->fixture = b->beside + b->cells;
  if (drawing.fabric) paint_drawing(b, &drawing, size);
  plan->layout->building = b;
  return !eco_failed(g->error);
}

bool eco_building_furnish(eco_plan *plan, const eco_reader *scenario) {
  eco_graph *g = &plan->graph;
  eco_building *b = plan->layout->building;
  eco_reader own, feature;
  if (!b) return true;
  eco_position size = {eco_constant_of(g, plan->size.x), eco_constant_of(g, plan->size.y)};
  if (!eco_reader_enter(&own, scenario, "building") ||
      !door_with(b, g, eco_read(&own, "open"), b->site))
    return false;
  for (int i = 0; i < eco_node_item_count(eco_given(&own, "shapes")); i++)
    if (!eco_reader_enter_item(&feature, &own, "shapes", i) || !paint_feature(b, &feature, size))
      return false;
  eco_plan_add_overlay(plan, "floor plan", eco_building_draw_plan, b);
  return eco_building_survey(plan, b);
}

bool eco_building_needed(const eco_plan *plan, const eco_reader *reader) {
  return plan->layout->building || eco_reject(plan->graph.error, reader->record.site,
                                              "this needs the scenario to have a `building`");
}

static eco_spot fixture_spot(eco_plan *plan, const eco_reader *reader, eco_expr count) {
  (void)count;
  eco_graph *g = &plan->graph;
  eco_spot spot = {.heading = ECO_ABSENT};
  if (!eco_building_needed(plan, reader)) return spot;
  const eco_building *b = plan->layout->building;
  const char *name = eco_record_text(&reader->record, "at_a");
  eco_expr draw = ex_uniform(g, eco_substream(reader->stream, name));
  int fabric = fabric_named(name), found = eco_fixture_count(b, (eco_fabric)fabric),
      lost = b->cut_off[fabric] - 1;
  if (!found && lost >= 0)
    eco_reject(g->error, b->site,
               "the %s at %s is sealed off, or does not reach the floor, and the plan has no other",
               name, eco_point_text(g, eco_cell_middle(&b->grid, lost)));
  else if (!found)
    eco_reject(g->error, b->site, "this plan has no %s, and agents are placed at one", name);
  for (int i = 0, passed = 0; i < b->fixtures.count; i++) {
    if ((int)b->fixtures.items[i].fabric != fabric) continue;
    eco_position at = eco_cell_middle(&b->grid, b->fixtures.items[i].cell);
    spot.position = vec_if(g, ex_less(g, draw, eco_number(g, (double)passed++ / found)),
                           spot.position, (eco_vector){eco_number(g, at.x), eco_number(g, at.y)});
  }
  return spot;
}

const eco_shape_part eco_fixture_part = {
    {.name = "fixture",
     .doc = "Each agent is placed at one of the building's features, chosen at random.",
     .keys = (const eco_key[]){{"at_a", ECO_TEXT, "Which kind.",
                                .choices =
                                    (const char *const[]){"shelter", "gap", "food", "water", NULL}},
                               {0}}},
    .spot = fixture_spot,
};
