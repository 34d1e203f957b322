/* Asks for maps, and checks the answers, which may come from a damaged snapshot. */
#include "import/map.h"

#include <math.h>

#include "base/number.h"

bool eco_is_decoded_map(const eco_data *data) {
  return data->size >= sizeof(eco_map_header) &&
         !memcmp(data->bytes.data, ECO_MAP_MAGIC, strlen(ECO_MAP_MAGIC));
}

bool eco_is_plain_map_name(const char *name) {
  static const char *const endings[] = {".asc", ".png", ".pgm", ".txt", ".gz"};
  const char *dot = strrchr(name, '.');
  for (int i = 0; dot && i < ECO_COUNT_OF(endings); i++)
    if (eco_same_ignoring_case(dot, endings[i])) return true;
  return !dot;
}

bool eco_map_add_bytes(void *context, const char *bytes, size_t size) {
  eco_data *data = context;
  if (!eco_data_add_bytes(data, bytes, size)) return false;
  if (data->size != sizeof(eco_map_header) || !eco_is_decoded_map(data)) return true;
  const eco_map_header *header = data->bytes.data;
  double rest = fmin(fmax(header->number_bytes + header->text_bytes, 0), 4.0 * ECO_MAX_LAYER_CELLS);
  return eco_buffer_reserve(&data->bytes, &data->region->allocator, data->size + (size_t)rest + 1,
                            1, &(eco_error){0});
}

static const char *with_line(eco_graph *g, const char *request, const char *key,
                             const eco_node *value) {
  if (value && strchr(value->text, '\n'))
    eco_reject(g->error, value->site, "this must be on one line");
  return value ? eco_region_format(g->region, g->error, "%s\n%s %s", request, key, value->text)
               : request;
}

static const char *request_for(eco_plan *plan, const eco_record *record, const char *what,
                               const char *more) {
  eco_graph *g = &plan->graph;
  const eco_map_frame *frame = &plan->layout->frame;
  const eco_node *where = eco_node_find(record->node, "where");
  const char *text = eco_region_format(g->region, g->error, "\nwhat %s%s", what, more);
  if (*frame->crs) text = with_line(g, text, "onto", &(eco_node){.text = frame->crs});
  if (frame->width > 0)
    text =
        eco_region_format(g->region, g->error, "%s\nextent %s %s %s %s", text,
                          eco_double_text(frame->west).text, eco_double_text(frame->south).text,
                          eco_double_text(frame->width).text, eco_double_text(frame->height).text);
  text = with_line(g, text, "crs", eco_node_find(record->node, "crs"));
  text = with_line(g, text, "part", eco_node_find(record->node, "part"));
  text = with_line(g, text, "attribute", eco_node_find(record->node, "attribute"));
  for (int i = 0; i < eco_node_count(where); i++)
    text = with_line(g, with_line(g, text, "where", where->entries[i].key), "is",
                     where->entries[i].value);
  return text;
}

static bool is_sound(const eco_map_header *h, size_t size) {
  return h->columns >= 1 && h->rows >= 1 && h->bands >= 1 &&
         h->columns * h->rows * h->bands <= ECO_MAX_LAYER_CELLS && h->side > 1e-9 &&
         h->side_north > 1e-9 && fabs(h->west) + fabs(h->south) + h->side + h->side_north < 1e12 &&
         h->number_bytes >= 0 && h->text_bytes >= 0 &&
         (double)sizeof *h + h->number_bytes + h->text_bytes == (double)size;
}

bool eco_map_fetch(eco_map *map, eco_plan *plan, const eco_node *file, const eco_record *record,
                   const char *what, const char *more) {
  eco_error *error = plan->graph.error;
  *map = (eco_map){0};
  const char *request = request_for(plan, record, what, more);
  eco_data *data = eco_failed(error) ? NULL : plan->fetch(plan->fetch_context, file, request);
  if (!data) return false;
  if (!eco_is_decoded_map(data)) return data->size = 0, true;
  const eco_map_header *h = data->bytes.data;
  if (!is_sound(h, data->size)) return eco_data_refuse(data, error);
  *map =
      (eco_map){eco_grid_of((int)h->columns, (int)h->rows, h->side, h->side_north), (int)h->bands,
                h + 1, (size_t)h->number_bytes, (const char *)(h + 1) + (size_t)h->number_bytes};
  map->grid.west = h->west - plan->layout->frame.west;
  map->grid.south = h->south - plan->layout->frame.south;
  return !eco_same(what, "cells") ||
         map->size == sizeof(float) * (size_t)map->bands * (size_t)eco_grid_cells(&map->grid) ||
         eco_data_refuse(data, error);
}

static bool add_chains(eco_outline *outline, eco_graph *g, const eco_map *map, eco_position origin,
                       bool polygons) {
  const double *at = map->numbers, *end = at + map->size / sizeof *at;
  eco_buffer room = {0};
  while (end - at >= 4 && at[0] >= 0 && at[0] < ECO_CHAIN_KINDS && at[1] >= 1 &&
         2 + 2 * at[1] <= (double)(end - at)) {
    eco_chain_kind kind = (eco_chain_kind)at[0];
    int count = (int)at[1];
    eco_position *points =
        eco_buffer_reserve(&room, &g->region->allocator, (size_t)count, sizeof *points, g->error);
    at += 2;
    for (int i = 0; points && i < count; i++, at += 2)
      points[i] = (eco_position){fmin(fmax(at[0] - origin.x, -1e9), 1e9),
                                 fmin(fmax(at[1] - origin.y, -1e9), 1e9)};
    if (!points || ((!polygons || kind != ECO_OPEN_LINE) &&
                    !eco_outline_add(outline, points, count, kind, g->region, g->error)))
      break;
  }
  eco_buffer_free(&room, &g->region->allocator);
  return !eco_failed(g->error);
}

const eco_outline *eco_map_outline(eco_graph *g, const eco_map *map, eco_position origin,
                                   bool polygons) {
  eco_outline *outline = ECO_NEW(g->region, eco_outline, 1, g->error);
  return outline && map->numbers && add_chains(outline, g, map, origin, polygons) &&
                 outline->segments.count && eco_outline_finish(outline, g->region, g->error)
             ? outline
             : NULL;
}

const eco_outline *eco_map_fetch_outline(eco_plan *plan, const eco_record *record, bool polygons) {
  const eco_node *file = eco_record_get(record, "file");
  eco_position origin = {plan->layout->frame.west, plan->layout->frame.south};
  eco_map map;
  if (!eco_map_fetch(&map, plan, file, record, "shapes", "")) return NULL;
  const eco_outline *outline = eco_map_outline(&plan->graph, &map, origin, polygons);
  if (!outline)
    eco_reject(plan->graph.error, file->site, "`%.200s` has no %s", file->text,
               polygons ? "polygons; lines go under `lines`, and a raster under `layers`"
                        : "lines, polygons or points; a raster goes under `layers`");
  return outline;
}
