/* Maps of storeys, over the user's own drawings. */
#include "modules/pest_control/host/site_map.h"

#include <stdio.h>

#include "host/load.h"
#include "model/model.h"
#include "report/backdrop.h"

enum { WIDTH = 900, TALLEST = 760, FOOT = 34, HEATS = 12 };
#define MARGIN 1.0 /* metres round a storey */
#define TRAFFIC_COLOUR "#e0531a"

eco_digits eco_rounded(double value, double step) {
  return eco_number_text(floor(value / step + 0.5) * step, 8);
}

/* The engine keeps only the pixels of a painted plan, so its file is read again. */
static void write_painted_plan(eco_writer *out, const eco_plan *plan) {
  const eco_node *image = plan->layout->building->image;
  eco_bytes file = {0};
  if (image && eco_file_read(eco_path_beside(image->site.file, image->text).text,
                             ECO_MAX_DRAWING_BYTES, &file, &(eco_error){0}))
    eco_write_drawing(out, &(eco_drawing){.size = {eco_constant_of(&plan->graph, plan->size.x),
                                                   eco_constant_of(&plan->graph, plan->size.y)},
                                          .media_type = "image/png",
                                          .bytes = file.data,
                                          .length = file.size});
  eco_bytes_free(&file);
}

void eco_site_page_begin(eco_writer *out, const eco_model *model, const char *kind) {
  const eco_layout *layout = model->plan.layout;
  eco_page_begin(out, *model->info.title ? model->info.title : kind, "", "");
  eco_write(out,
            "<style>@page{margin:14mm}.log td,.log th{border:1px solid #777;padding:6px "
            "4px;font-size:.8rem}"
            ".log{margin-top:14px}.log+.log{break-inside:avoid}.log td{padding:3px "
            "4px;height:1.6em}.log .idle{background:#ddd}"
            "@media "
            "print{html{font-size:13px}body{font-size:1rem;print-color-adjust:exact}main{padding:0}"
            "section{break-before:page}section "
            "h2:first-child{margin-top:0}h2,h3{break-after:avoid}tr{break-inside:avoid}"
            ".card{break-inside:auto;overflow:visible;border:0;padding:0}th,td{padding:3px 10px "
            "3px 0}}</style>"
            "<svg style=\"position:absolute;width:0;height:0\" aria-hidden=\"true\"><defs><g "
            "id=\"drawings\">");
  write_painted_plan(out, &model->plan);
  for (int i = 0; i < layout->drawings.count; i++)
    eco_write_drawing(out, &layout->drawings.items[i]);
  eco_write(out, "</g></defs></svg>\n");
}

typedef struct {
  eco_position least, most;
} box;

static box box_of(const eco_building *b, const eco_place_names *names, int number) {
  box own = {{(double)INFINITY, (double)INFINITY}, {0, 0}};
  double half = b->grid.side / 2;
  for (int cell = 0; cell < b->cells; cell++) {
    if (names->of_cell[cell] != number || b->fabric[cell] >= ECO_GAP) continue;
    eco_position at = eco_cell_middle(&b->grid, cell);
    own = (box){{fmin(own.least.x, at.x - half), fmin(own.least.y, at.y - half)},
                {fmax(own.most.x, at.x + half), fmax(own.most.y, at.y + half)}};
  }
  return own;
}

/* A door or a gap is part of its wall. */
static bool is_floor(const eco_building *b, int cell) {
  return cell >= 0 && b->fabric[cell] < ECO_MASONRY && b->fabric[cell] != ECO_SEALED;
}

/* What is in a wall is measured from the floor in front of it. */
static eco_position floor_before(const eco_building *b, eco_position at) {
  enum { THICKEST_WALL = 20 }; /* cells */
  static const int ways[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
  if (is_floor(b, eco_grid_cell_at(&b->grid, at))) return at;
  for (int cells = 1; cells <= THICKEST_WALL; cells++)
    for (int i = 0; i < ECO_COUNT_OF(ways); i++) {
      eco_position out = {at.x + ways[i][0] * cells * b->grid.side,
                          at.y + ways[i][1] * cells * b->grid.side};
      if (is_floor(b, eco_grid_cell_at(&b->grid, out))) return out;
    }
  return at;
}

static double to_wall(const eco_building *b, eco_position at, int east, int north) {
  int cell = eco_grid_cell_at(&b->grid, at);
  for (int next; is_floor(b, next = eco_cell_beside(&b->grid, cell, east, north));) cell = next;
  eco_position last = eco_cell_middle(&b->grid, cell);
  return (last.x - at.x) * east + (last.y - at.y) * north + b->grid.side / 2;
}

eco_whereabouts eco_whereabouts_of(const eco_building *b, eco_position at) {
  static const char *const sides[2][2] = {{"west", "east"}, {"south", "north"}};
  int cell = eco_grid_cell_at(&b->grid, at);
  box storey = box_of(b, &b->storeys, b->storeys.of_cell[cell]);
  eco_whereabouts w = {eco_name_at(&b->storeys, cell), eco_name_at(&b->rooms, cell),
                       .within = {at.x - storey.least.x, at.y - storey.least.y}};
  char texts[2][60];
  double least[2];
  eco_position from = floor_before(b, at);
  bool inside[] = {from.x != at.x, from.y != at.y};
  for (int axis = 0; axis < 2; axis++) {
    double before = to_wall(b, from, -!axis, -axis), after = to_wall(b, from, !axis, axis);
    const char *side = sides[axis][after < before];
    if ((least[axis] = fmin(before, after)) < b->grid.side)
      snprintf(texts[axis], sizeof *texts, "%s the %s wall", inside[axis] ? "in" : "against", side);
    else
      snprintf(texts[axis], sizeof *texts, "%s m from the %s wall",
               eco_rounded(least[axis], 0.1).text, side);
  }
  snprintf(w.walls, sizeof w.walls, "%s, %s", texts[least[1] < least[0]],
           texts[least[1] >= least[0]]);
  return w;
}

void eco_write_whereabouts(eco_writer *out, const eco_building *b, eco_position at) {
  eco_whereabouts w = eco_whereabouts_of(b, at);
  eco_page_text(out, "<td>", *w.room ? w.room : "–", "</td>");
  eco_page_text(out, "<td>", w.walls, "</td>");
}

/* Below 0 for floor, by its traffic; otherwise its fabric. */
static int look_of(const eco_building *b, const uint32_t *traffic, int cell, double busiest) {
  int fabric = b->fabric[cell];
  if (fabric) return fabric == ECO_SEALED ? 0 : fabric < ECO_DOOR ? fabric : ECO_DOOR;
  return traffic ? -(int)(HEATS * sqrt(traffic[cell] / busiest) + 0.3) : 0;
}

static void draw_floor(eco_writer *out, const eco_building *b, const uint32_t *traffic,
                       bool over_a_drawing) {
  double busiest = 1;
  for (int cell = 0; traffic && cell < b->cells; cell++)
    if (!b->fabric[cell]) busiest = fmax(busiest, traffic[cell]);
  eco_writef(out, "<g transform=\"scale(%s)\" shape-rendering=\"crispEdges\">",
             ECO_SHOW(b->grid.side));
  for (int first = 0, last = 0; first < b->cells; first = ++last) {
    int look = look_of(b, traffic, first, busiest);
    while ((last + 1) % b->grid.columns && look_of(b, traffic, last + 1, busiest) == look) last++;
    if (look)
      eco_writef(out, "<path d=\"M%d %dh%dv1H%dz\" style=\"fill:%s;opacity:%d%%\"/>",
                 first % b->grid.columns, -1 - first / b->grid.columns, last - first + 1,
                 first % b->grid.columns, look < 0 ? TRAFFIC_COLOUR : eco_fabric_colours[look],
                 look < 0         ? -80 * look / HEATS
                 : over_a_drawing ? 35
                                  : 100);
  }
  eco_write(out, "</g>");
}

typedef struct {
  box shown;
  double scale;
} view;

static void begin_at(eco_writer *out, view v, eco_position at) {
  eco_writef(out, "<g transform=\"translate(%d %d)\">",
             (int)((at.x - v.shown.least.x) * v.scale + 0.5),
             (int)((v.shown.most.y - at.y) * v.scale + 0.5));
}

static void draw_label(eco_writer *out, view v, eco_position at, const char *text) {
  begin_at(out, v, at);
  eco_page_text(out, "<text class=\"label\" y=\"4\">", text, "</text></g>");
}

static void draw_names(eco_writer *out, const eco_building *b, view v, int storey, bool rooms) {
  for (int room = 1; rooms && room <= b->rooms.names.count; room++) {
    box own = box_of(b, &b->rooms, room);
    eco_position middle = eco_part_way(own.least, own.most, 0.5);
    if (middle.x > v.shown.least.x && middle.x < v.shown.most.x && middle.y > v.shown.least.y &&
        middle.y < v.shown.most.y)
      draw_label(out, v, middle, b->rooms.names.items[room - 1]);
  }
  for (const eco_link *link = b->links.items; link < ECO_END(b->links); link++)
    for (int end = 0; end < 2; end++)
      if (b->storeys.of_cell[link->ends[end]] == storey)
        begin_at(out, v, eco_cell_middle(&b->grid, link->ends[end])),
            eco_write(out, "<circle r=\"7\" fill=\"" ECO_LINK_COLOUR "\"/></g>");
}

static void draw_marker(eco_writer *out, view v, eco_marker m) {
  begin_at(out, v, m.at);
  eco_writef(
      out,
      "<rect x=\"-11\" y=\"-11\" width=\"22\" height=\"22\" rx=\"%d\" fill=\"#fff\" stroke=\"%s\" "
      "stroke-width=\"3\"/><text y=\"5\" style=\"fill:#000;font-weight:700\">%d</text></g>",
      m.square ? 0 : 11, m.colour, m.number);
}

static void draw_scale_bar(eco_writer *out, double scale, int top) {
  int metres = 1;
  for (int i = 0; metres * scale < 90; i++) metres *= i % 2 ? 2 : 5;
  eco_writef(
      out,
      "<path d=\"M12 %dv8h%dv-8\" stroke=\"#000\" stroke-width=\"2\"/><text x=\"%d\" y=\"%d\" "
      "text-anchor=\"start\" style=\"fill:#000\">%d m. North is taken to be the top of the "
      "drawing.</text>",
      top + 12, (int)(metres * scale), (int)(metres * scale) + 22, top + 22, metres);
}

void eco_write_storey(eco_writer *out, const eco_layout *layout, int storey,
                      const uint32_t *traffic, const eco_marker *markers, int count) {
  const eco_building *b = layout->building;
  box own = box_of(b, &b->storeys, storey);
  view v = {.shown = {{own.least.x - MARGIN, own.least.y - MARGIN},
                      {own.most.x + MARGIN, own.most.y + MARGIN}}};
  eco_position size = {v.shown.most.x - v.shown.least.x, v.shown.most.y - v.shown.least.y};
  v.scale = fmin(WIDTH / size.x, TALLEST / size.y);
  int wide = (int)(v.scale * size.x), tall = (int)(v.scale * size.y);
  bool lettered = false;
  for (int i = 0; i < layout->drawings.count; i++) lettered |= !layout->drawings.items[i].lines;
  eco_writef(out,
             "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"The plan\" "
             "text-anchor=\"middle\" style=\"background:#fff\">"
             "<svg width=\"%d\" height=\"%d\" viewBox=\"%s %s %s %s\" "
             "style=\"width:%dpx;height:%dpx\"><use href=\"#drawings\"/>",
             WIDTH, tall + FOOT, wide, tall, ECO_SHOW(v.shown.least.x), ECO_SHOW(-v.shown.most.y),
             ECO_SHOW(size.x), ECO_SHOW(size.y), wide, tall);
  draw_floor(out, b, traffic, b->drawn);
  eco_write(out, "</svg>");
  draw_names(out, b, v, storey, !lettered);
  for (int i = 0; i < count; i++)
    if (eco_storey_at(b, markers[i].at) == storey) draw_marker(out, v, markers[i]);
  draw_scale_bar(out, v.scale, tall);
  eco_write(out, "</svg><p>");
  if (traffic) eco_page_key(out, TRAFFIC_COLOUR, "traffic beforehand");
  for (int fabric = ECO_FOOD; fabric <= ECO_DOOR; fabric++)
    if (fabric != ECO_SEALED)
      eco_page_key(out, eco_fabric_colours[fabric], eco_fabric_names[fabric]);
  if (b->links.count) eco_page_key(out, ECO_LINK_COLOUR, "stairs, riser or void");
  eco_write(out, "</p>");
}
