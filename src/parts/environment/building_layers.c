/* A building's floor, from the layers of its drawings. */
#include "parts/environment/building_plan.h"
#include "parts/environment/drawings.h"
#include "space/building_survey.h"

/* In metres. */
#define WIDEST_DOOR 3.0
#define SHORTEST_JAMB 0.5

#define LAYER(name, doc)                                                                           \
  { name, ECO_TEXT, doc, .holds = ECO_MANY }

/* Each is painted over those before it. */
const eco_table eco_building_layers_table = {
    .name = "building layers",
    .doc = "Which layers of every SVG or DXF among the `drawings` hold each feature. Other layers, "
           "such as lettering, are only shown.",
    .keys =
        (const eco_key[]){
            LAYER("rack", "Racks and furniture. An outline is filled, as for the next three."),
            LAYER("food", "Food."),
            LAYER("water", "Water."),
            LAYER("shelter", "Shelters."),
            LAYER("wall", "Walls, as single lines, double lines or filled."),
            LAYER("door", "Doors. A leaf and its swing stand for the opening in the wall that they "
                          "touch both ends of."),
            LAYER("gap", "Gaps to the outside."),
            {0}},
};

/* Sets `outside` for the cells that the border reaches without crossing ink. */
static void find_outside(const eco_building *b, const float *ink, uint8_t *outside, int *waiting) {
  int count = 0;
  for (int cell = 0; cell < b->cells; cell++)
    if ((outside[cell] = eco_on_border(b, cell) && !(ink[cell] > 0))) waiting[count++] = cell;
  while (count) {
    int cell = waiting[--count];
    for (int way = 0; way < 4; way++) {
      int next = eco_cell_next_to(b, cell, way);
      if (next >= 0 && !outside[next] && !(ink[next] > 0))
        outside[next] = true, waiting[count++] = next;
    }
  }
}

static bool is_inked_round(const eco_building *b, const float *ink, int cell) {
  bool inked = false;
  for (int i = 0; i < 9; i++) {
    int near = eco_cell_beside(&b->grid, cell, i % 3 - 1, i / 3 - 1);
    inked |= near >= 0 && ink[near] > 0;
  }
  return inked;
}

/* How many cells in a row, from this one on, are wall; or are not. It counts no further than
 * `most`. */
static int run_from(const eco_building *b, int cell, eco_tile way, bool wall, int most) {
  int count = 0;
  for (; cell >= 0 && count < most && (b->fabric[cell] == ECO_MASONRY) == wall; count++)
    cell = eco_cell_beside(&b->grid, cell, way.x, way.y);
  return count;
}

/* The width, in cells, of a doorway that begins at this cell; or 0. A wall runs on from a doorway,
 * as it does not from a corridor's side. */
static int doorway_from(const eco_building *b, const float *ink, int cell, eco_tile way) {
  int widest = (int)(WIDEST_DOOR / b->grid.side), jamb = 1 + (int)(SHORTEST_JAMB / b->grid.side),
      before = run_from(b, eco_cell_beside(&b->grid, cell, -way.x, -way.y),
                        (eco_tile){-way.x, -way.y}, true, jamb);
  if (!before || !is_inked_round(b, ink, cell)) return 0;
  int width = run_from(b, cell, way, false, widest),
      after = run_from(b, eco_cell_beside(&b->grid, cell, width * way.x, width * way.y), way, true,
                       jamb);
  return width && after && (before == jamb || after == jamb) &&
                 is_inked_round(b, ink, cell + (width - 1) * eco_grid_cell(&b->grid, way))
             ? width
             : 0;
}

/* Ink that is joined to no doorway, as in a slanting wall, is itself the door. */
static void paint_doors(eco_building *b, const float *ink, uint8_t *spent, int *waiting) {
  int count = 0;
  for (int cell = 0; cell < b->cells; cell++)
    for (int way = 0; way <= 2; way += 2)
      for (int i = doorway_from(b, ink, cell, eco_ways[way]); i--;) {
        int own = cell + i * eco_grid_cell(&b->grid, eco_ways[way]);
        if (!spent[own]) b->fabric[own] = ECO_DOOR, spent[own] = true, waiting[count++] = own;
      }
  while (count) {
    int cell = waiting[--count];
    for (int way = 0; way < 8; way++) {
      int next = eco_cell_beside(&b->grid, cell, eco_ways[way].x, eco_ways[way].y);
      if (next >= 0 && !spent[next] && ink[next] > 0) spent[next] = true, waiting[count++] = next;
    }
  }
  for (int cell = 0; cell < b->cells; cell++)
    if (ink[cell] > 0 && !spent[cell] && b->fabric[cell] != ECO_MASONRY) b->fabric[cell] = ECO_DOOR;
}

static bool paint_layer(eco_plan *plan, const eco_drawing *drawing, const eco_node *name,
                        eco_fabric fabric) {
  eco_building *b = plan->layout->building;
  eco_error *error = plan->graph.error;
  eco_region scratch = eco_region_make(&plan->graph.region->allocator);
  const float *ink = eco_drawing_layer(plan, drawing, name, &b->grid);
  uint8_t *outside = ECO_NEW(&scratch, uint8_t, b->cells, error);
  int *waiting = ECO_NEW(&scratch, int, b->cells, error);
  if (ink && outside && waiting && fabric == ECO_DOOR) {
    paint_doors(b, ink, outside, waiting);
  } else if (ink && outside && waiting) {
    find_outside(b, ink, outside, waiting);
    for (int cell = 0; cell < b->cells; cell++)
      if (fabric < ECO_MASONRY ? !outside[cell] : ink[cell] > 0) b->fabric[cell] = (uint8_t)fabric;
  }
  eco_region_free(&scratch);
  return !eco_failed(error);
}

bool eco_building_paint_layers(eco_plan *plan, const eco_reader *own) {
  const eco_layout *layout = plan->layout;
  eco_reader layers;
  if (!eco_given(own, "layers")) return true;
  if (!eco_reader_enter(&layers, own, "layers")) return false;
  bool any = false;
  for (const eco_drawing *drawing = layout->drawings.items; drawing < ECO_END(layout->drawings);
       drawing++)
    for (const eco_key *key = eco_building_layers_table.keys; drawing->has_layers && key->name;
         key++)
      for (int i = 0; i < eco_node_item_count(eco_given(&layers, key->name)); i++, any = true)
        if (!paint_layer(plan, drawing, eco_node_item(eco_given(&layers, key->name), i),
                         eco_fabric_named(key->name)))
          return false;
  return any || eco_reject(plan->graph.error, layers.record.site,
                           "`layers` needs an SVG or a DXF among the `drawings`");
}
