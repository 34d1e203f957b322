/* Layers, lines and polygons as JSON. src/engine/types.ts has the same shapes. Cells and segments
 * stay where they are, and the page is given their addresses. */
#include "model/model.h"
#include "reply.h"
#include "report/layer_picture.h"
#include "sim/world.h"
#include "space/outline.h"
#include "space/zones.h"

static void describe_class(const eco_layer *layer, int number) {
  eco_class own = layer->classes.items[number];
  OBJECT(NULL) {
    json_text("name", own.name ? own.name : ""), NUMBER(own, code);
    json_text("colour", eco_class_colour(layer, number));
  }
}

static void describe_layer(const eco_layer *layer) {
  eco_grid grid = layer->grid;
  OBJECT(NULL) {
    TEXT(*layer, name), TEXT(*layer, doc), TEXT(*layer, colour);
    json_text("unit", eco_dimension_unit(layer->dimension));
    NUMBER(*layer, least), NUMBER(*layer, most);
    json_flag("gaps", layer->missing || !layer->covers);
    LIST("classes") for (int i = 0; i < layer->classes.count; i++) describe_class(layer, i);
    NUMBER(grid, west), NUMBER(grid, south), NUMBER(grid, side), NUMBER(grid, side_north);
    NUMBER(grid, columns), NUMBER(grid, rows);
  }
}

void LAB_EXPORT(lab_describe_layers)(const eco_model *model) {
  const eco_layout *layout = model->plan.layout;
  reply_clear();
  LIST(NULL) for (int i = 0; i < layout->layers.count; i++) describe_layer(layout->layers.items[i]);
}

/* Those of the band that the world is at. */
const float *LAB_EXPORT(lab_layer_cells)(const eco_world *world, int index) {
  const eco_layer *layer = world->model->plan.layout->layers.items[index];
  return layer->values +
         (size_t)eco_layer_band(layer, &world->state) * (size_t)eco_grid_cells(&layer->grid);
}

/* A zone has no colour. */
static void describe_outline(const char *name, const char *colour, const eco_outline *outline) {
  OBJECT(NULL) {
    json_text("name", name), json_text("colour", colour);
    json_number("address", (uintptr_t)outline->segments.items), NUMBER(outline->segments, count);
  }
}

void LAB_EXPORT(lab_describe_outlines)(const eco_model *model) {
  const eco_layout *layout = model->plan.layout;
  reply_clear();
  LIST(NULL) {
    for (int i = 0; i < layout->zones.count; i++) {
      const struct eco_zone *zone = &layout->zones.items[i];
      if (zone->area.polygons) describe_outline(zone->name, "", zone->area.polygons);
    }
    for (int i = 0; i < layout->lines.count; i++) {
      const eco_line_feature *line = &layout->lines.items[i];
      describe_outline(line->name, line->colour, line->outline);
    }
  }
}
