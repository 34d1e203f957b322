/* Drawings: where each lies, and at what scale. The host reads an SVG or a DXF as it does a map. */
#include "parts/environment/drawings.h"

#include "base/number.h"
#include "base/text.h"
#include "import/map.h"
#include "parts/environment/building.h"

/* In metres. A DXF ends at its outermost line, which a building's last cell might miss. */
#define DXF_MARGIN 1.0

#define LENGTH(name, doc)                                                                          \
  {                                                                                                \
    name, ECO_EXPRESSION, doc, .reach = ECO_FROM_PARAMETERS, .dimension = ECO_LENGTH,              \
                               .range = ECO_ABOVE(0)                                               \
  }

static const eco_statement drawing_account[] = {
    {ODD_SUPPLEMENT, "the scale and position of the drawings"},
    {0},
};

const eco_table eco_drawing_table = {
    .name = "drawing",
    .account = drawing_account,
    .doc = "A picture of your own, such as a floor plan. The lab shows it to trace over, and "
           "`ecotone place` prints its plan on it. It needs one of `width`, `scale` and `apart`. "
           "With no `size`, the world is as large as its drawings.",
    .keys =
        (const eco_key[]){
            {"file", ECO_TEXT, "A PNG, an SVG or a DXF.", .required = true},
            LENGTH("width", "The width of the whole drawing, margins and all."),
            LENGTH("scale", "What one pixel stands for, or one unit of a DXF."),
            LENGTH("apart", "The true distance between the two points of `between`."),
            {"between", ECO_PAIR,
             "Two points, in pixels or a DXF's units, such as the ends of its scale bar.",
             .holds = ECO_MANY, .reach = ECO_FROM_PARAMETERS, .dimension = ECO_PLAIN},
            {"at", ECO_PAIR,
             "Where its south-west corner lies. The default is east of the drawing before.",
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_LENGTH, .range = ECO_AT_LEAST(0)},
            {0}},
};

static double big_endian(const char *at) {
  double value = 0;
  for (int i = 0; i < 4; i++) value = 256 * value + (unsigned char)at[i];
  return value;
}

static bool keep_picture(eco_drawing *drawing, eco_plan *plan, const char *media_type) {
  eco_data *data = plan->fetch(plan->fetch_context, drawing->file, ECO_AS_SAVED);
  if (!data) return false;
  drawing->media_type = media_type, drawing->bytes = data->bytes.data, drawing->length = data->size;
  return data->size <= ECO_MAX_DRAWING_BYTES ||
         eco_reject(plan->graph.error, drawing->file->site, "a drawing may have at most %d MB",
                    ECO_MAX_DRAWING_BYTES >> 20);
}

static bool read_png(eco_drawing *drawing, eco_plan *plan) {
  if (!keep_picture(drawing, plan, "image/png")) return false;
  if (drawing->length > 24 && !memcmp(drawing->bytes, "\x89PNG", 4))
    drawing->size =
        (eco_position){big_endian(drawing->bytes + 16), big_endian(drawing->bytes + 20)};
  return drawing->size.x * drawing->size.y > 0 ||
         eco_reject(plan->graph.error, drawing->file->site, "`%.200s` is not a PNG",
                    drawing->file->text);
}

/* Asks in the drawing's own units, whatever map the world lies on. */
static bool ask(eco_map *map, eco_plan *plan, const eco_drawing *drawing, const char *what,
                const char *more) {
  eco_map_frame frame = plan->layout->frame;
  plan->layout->frame = (eco_map_frame){.crs = ""};
  const char *lines =
      eco_region_format(plan->graph.region, plan->graph.error, "\ncrs none%s", more);
  bool answered = lines && eco_map_fetch(map, plan, drawing->file, &(eco_record){0}, what, lines);
  plan->layout->frame = frame;
  return answered &&
         (map->bands || eco_reject(plan->graph.error, drawing->file->site,
                                   "`%.200s` cannot be read as a drawing", drawing->file->text));
}

static const char *extent_line(eco_graph *g, eco_position corner, eco_position size) {
  return eco_region_format(g->region, g->error, "\nextent %s %s %s %s",
                           eco_double_text(corner.x).text, eco_double_text(corner.y).text,
                           eco_double_text(size.x).text, eco_double_text(size.y).text);
}

static bool read_frame(eco_drawing *drawing, eco_plan *plan) {
  eco_map map;
  if (!ask(&map, plan, drawing, "frame", "")) return false;
  drawing->origin = (eco_position){map.grid.west, map.grid.south};
  drawing->size = (eco_position){map.grid.side, map.grid.side_north};
  return drawing->has_layers = true;
}

static bool read_lines(eco_drawing *drawing, eco_plan *plan) {
  eco_map map;
  if (ask(&map, plan, drawing, "shapes", extent_line(&plan->graph, drawing->origin, drawing->size)))
    drawing->lines = eco_map_outline(&plan->graph, &map, (eco_position){0}, false);
  return drawing->lines || eco_reject(plan->graph.error, drawing->file->site,
                                      "`%.200s` has no lines", drawing->file->text);
}

/* Leaves its size in its own units. */
static bool read_file(eco_drawing *drawing, eco_plan *plan) {
  const char *dot = strrchr(drawing->file->text, '.'), *ending = dot ? dot : "";
  if (eco_same_ignoring_case(ending, ".png")) return read_png(drawing, plan);
  if (eco_same_ignoring_case(ending, ".svg"))
    return keep_picture(drawing, plan, "image/svg+xml") && read_frame(drawing, plan);
  if (eco_same_ignoring_case(ending, ".dxf"))
    return read_frame(drawing, plan) && read_lines(drawing, plan);
  return eco_reject(plan->graph.error, drawing->file->site,
                    "a drawing is a PNG, an SVG or a DXF; save `%.200s` as one of those",
                    drawing->file->text);
}

static double read_unit(const eco_reader *own, double width) {
  eco_graph *g = own->graph;
  const eco_node *between = eco_given(own, "between");
  const char *key = eco_given(own, "width") ? "width" : eco_given(own, "scale") ? "scale" : "apart";
  if (!!eco_given(own, "width") + !!eco_given(own, "scale") + !!eco_given(own, "apart") != 1 ||
      eco_node_item_count(between) != (eco_given(own, "apart") ? 2 : 0))
    return eco_reject(
        g->error, own->record.site,
        "a drawing needs just one of `width`, `scale`, and `apart` with two points `between`");
  double length = eco_building_number(g, eco_read(own, key), eco_site_of(own, key));
  if (!between) return eco_given(own, "width") ? length / width : length;
  double span =
      sqrt(eco_squared_gap(eco_building_point(own, "between", eco_node_item(between, 0)),
                           eco_building_point(own, "between", eco_node_item(between, 1))));
  return span > 0 ? length / span
                  : eco_reject(g->error, between->site, "these two points are the same");
}

bool eco_drawings_build(eco_plan *plan, const eco_reader *scenario, eco_position *reach) {
  eco_graph *g = &plan->graph;
  eco_position next = *reach = (eco_position){0};
  for (int i = 0; i < eco_node_item_count(eco_given(scenario, "drawings")); i++) {
    eco_reader own;
    if (!eco_reader_enter_item(&own, scenario, "drawings", i)) return false;
    eco_drawing d = {.file = eco_given(&own, "file")};
    if (!read_file(&d, plan)) return false;
    d.unit = read_unit(&own, d.size.x);
    d.corner = eco_given(&own, "at") ? eco_building_point(&own, "at", eco_given(&own, "at")) : next;
    if (eco_failed(g->error)) return false;
    double margin = d.lines ? DXF_MARGIN : 0;
    d.origin = (eco_position){d.origin.x - margin / d.unit, d.origin.y - margin / d.unit};
    d.size = (eco_position){d.size.x * d.unit + 2 * margin, d.size.y * d.unit + 2 * margin};
    next = (eco_position){d.corner.x + d.size.x, d.corner.y};
    *reach = (eco_position){fmax(reach->x, next.x), fmax(reach->y, d.corner.y + d.size.y)};
    if (!ECO_APPEND(g->region, plan->layout->drawings, g->error, d)) return false;
  }
  return true;
}

const float *eco_drawing_layer(eco_plan *plan, const eco_drawing *drawing, const eco_node *name,
                               const eco_grid *grid) {
  eco_graph *g = &plan->graph;
  double unit = drawing->unit, side = grid->side / unit;
  eco_position corner = {drawing->origin.x - drawing->corner.x / unit,
                         drawing->origin.y - drawing->corner.y / unit};
  const char *more = eco_region_format(
      g->region, g->error, "%s\ncell %s\nwhere Layer\nis %.*s",
      extent_line(g, corner, (eco_position){grid->columns * side, grid->rows * side}),
      eco_double_text(side).text, (int)strcspn(name->text, "\n"), name->text);
  eco_map map;
  if (eco_failed(g->error) || !ask(&map, plan, drawing, "cells", more)) return NULL;
  if (map.grid.columns == grid->columns && map.grid.rows == grid->rows) return map.numbers;
  return eco_reject(g->error, name->site, "this layer cannot be laid on the building's cells"),
         NULL;
}
