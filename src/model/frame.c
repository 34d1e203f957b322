/* Where a world lies on the map. */
#include "import/headings.h"
#include "import/map.h"
#include "model/maps.h"

bool eco_plain_grid_read(eco_raster *raster, eco_plan *plan, const eco_node *file,
                         const eco_record *record) {
  eco_data *data = plan->fetch(plan->fetch_context, file, "grid");
  if (!data || !eco_raster_read(raster, data, plan->graph.error)) return false;
  return !eco_grid_may_be_in_degrees(&raster->grid) || eco_node_find(record->node, "crs") ||
         eco_reject(
             plan->graph.error, file->site,
             "is this grid in degrees? Give it `crs: EPSG:4326` if so, and `crs: none` if it "
             "is in the world's metres; or put its .prj beside it");
}

typedef struct {
  const eco_node *file, *owner;
} source;

static bool is_image(const eco_node *file) {
  const char *dot = strrchr(file->text, '.');
  return dot && (eco_same_ignoring_case(dot, ".png") || eco_same_ignoring_case(dot, ".pgm"));
}

/* A record may be just its file's name. */
static source source_of(const eco_node *owner) {
  const eco_node *files =
                     owner && owner->kind == ECO_NODE_MAP ? eco_node_find(owner, "file") : owner,
                 *file = eco_node_item_count(files) ? eco_node_item(files, 0) : NULL;
  return file && file->kind == ECO_NODE_TEXT && !is_image(file) ? (source){file, owner}
                                                                : (source){0};
}

static source first_map(const eco_reader *scenario) {
  static const char *const keys[] = {"layers", "zones", "lines"};
  for (int i = 0; i < ECO_COUNT_OF(keys); i++) {
    const eco_node *all = eco_given(scenario, keys[i]);
    for (int j = 0; j < eco_node_count(all); j++)
      if (source_of(all->entries[j].value).file) return source_of(all->entries[j].value);
  }
  return (source){0};
}

static bool read_extent(eco_map_frame *frame, const eco_reader *world) {
  const eco_node *extent = eco_given(world, "extent");
  eco_quantity edges[4] = {0};
  if (!extent) return true;
  for (int i = 0; extent->count == 4 && i < 4; i++)
    if (!eco_quantity_read(extent->entries[i].value->text, &edges[i],
                           extent->entries[i].value->site, world->graph->error))
      return false;
  *frame = (eco_map_frame){true,
                           edges[0].value,
                           edges[1].value,
                           edges[2].value - edges[0].value,
                           edges[3].value - edges[1].value,
                           frame->crs};
  return (frame->width > 0 && frame->height > 0 &&
          fabs(frame->west) + fabs(frame->south) + frame->width + frame->height < 1e9) ||
         eco_reject(world->graph->error, extent->site,
                    "`extent` must be [west, south, east, north], in the metres of the `crs`");
}

/* Returns false, with no error, for a file that is plain. */
static bool take_from_map(eco_plan *plan, source first) {
  eco_map_frame *frame = &plan->layout->frame;
  eco_map map;
  if (!eco_map_fetch(&map, plan, first.file, &(eco_record){.node = first.owner}, "frame", "") ||
      !map.text)
    return false;
  *frame =
      (eco_map_frame){true,          frame->west + map.grid.west, frame->south + map.grid.south,
                      map.grid.side, map.grid.side_north,         map.text};
  return true;
}

static bool take_from_grid(eco_plan *plan, source first) {
  eco_map_frame *frame = &plan->layout->frame;
  eco_raster r;
  if (frame->width > 0) return true;
  if (!eco_plain_grid_read(&r, plan, first.file, &(eco_record){.node = first.owner})) return false;
  *frame = (eco_map_frame){true,
                           r.grid.west,
                           r.grid.south,
                           r.grid.side * r.grid.columns,
                           r.grid.side_north * r.grid.rows,
                           frame->crs};
  return true;
}

/* A plain grid that is the only map is the terrain alone, and is stretched over the world. */
bool eco_frame_build(eco_model *model, const eco_reader *scenario, const eco_reader *world) {
  eco_plan *plan = &model->plan;
  eco_error *error = plan->graph.error;
  eco_map_frame *frame = &plan->layout->frame;
  frame->crs = eco_record_text(&world->record, "crs");
  if (eco_is_one_of(frame->crs, "epsg 4326|4326|wgs 84"))
    return eco_reject(
        error, eco_site_of(world, "crs"),
        "a world is in metres, and not in degrees. Leave `crs` out, and its maps will "
        "be projected; or name a system in metres");
  if (!eco_record_either(&world->record, "size", "extent", error) || !read_extent(frame, world))
    return false;
  const eco_node *ground = eco_given(scenario, "terrain");
  source terrain = source_of(eco_node_find(ground, "file") ? ground : NULL),
         other = first_map(scenario);
  bool asked = *frame->crs || frame->placed || other.file || eco_node_find(ground, "crs");
  if (!terrain.file && !other.file)
    return !asked || frame->placed ||
           eco_reject(error, eco_site_of(world, "crs"), "with no map, a `crs` needs an `extent`");
  if (!asked && eco_is_plain_map_name(terrain.file->text)) return true;
  source first = terrain.file ? terrain : other;
  if (!take_from_map(plan, first) && asked && !eco_failed(error)) take_from_grid(plan, first);
  return !eco_failed(error);
}
