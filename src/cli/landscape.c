/* Makes a scenario of the maps on the command line. */
#include "cli/landscape.h"

#include <stdlib.h>

#include "base/text.h"
#include "host/maps.h"
#include "host/track_maps.h"
#include "host/yaml.h"

#define SOURCE "--layer"

typedef struct {
  eco_region *region;
  eco_error *error;
  const char *folder; /* that files are named from; or NULL */
} writing;

static const char *flow_text(const writing *w, const eco_node *node, bool is_file) {
  if (node->kind == ECO_NODE_NULL) return "null";
  if (node->kind == ECO_NODE_TEXT) {
    eco_path whole = eco_real_path(is_file && w->folder ? node->text : "");
    return eco_yaml_quoted(*whole.text ? eco_path_from(w->folder, whole.text).text : node->text,
                           w->region, w->error);
  }
  const char *text = "";
  for (const eco_entry *entry = node->entries; entry < node->entries + node->count; entry++)
    text = eco_region_format(
        w->region, w->error, "%s%s%s%s%s", text, *text ? ", " : "",
        entry->key ? flow_text(w, entry->key, false) : "", entry->key ? ": " : "",
        flow_text(w, entry->value, entry->key ? eco_same(entry->key->text, "file") : is_file));
  return eco_region_format(w->region, w->error, node->kind == ECO_NODE_MAP ? "{%s}" : "[%s]", text);
}

/* The `nth` layer as a mapping; or NULL after an error. */
static eco_document *read_layer(cli_call *call, int nth, const char **name, eco_error *error) {
  const char *value;
  if (!(*name = cli_name_and_value(call, "layer", nth, "forest=forest.tif", &value, error)))
    return NULL;
  if (*value != '{')
    value = eco_region_format(&call->region, error, "{file: %s}",
                              eco_yaml_quoted(value, &call->region, error));
  return eco_yaml_read(SOURCE, value, strlen(value), NULL, error);
}

const char *cli_layers_text(cli_call *call, const char *folder, eco_error *error) {
  const char *text = cli_value(call, "layer") ? "layers:\n" : "", *name;
  for (int i = 0; cli_nth(call, "layer", i) && !eco_failed(error); i++) {
    eco_document *layer = read_layer(call, i, &name, error);
    if (layer)
      text = eco_region_format(
          &call->region, error, "%s  %s: %s\n", text, name,
          flow_text(&(writing){&call->region, error, folder}, eco_document_root(layer), false));
    eco_document_destroy(layer);
  }
  return text;
}

const char *cli_frame_text(const cli_landscape *land, eco_region *region, eco_error *error) {
  eco_envelope e = land->extent;
  return eco_region_format(
      region, error, "%s%s%s  extent: [%s, %s, %s, %s]\n", *land->crs ? "  crs: " : "",
      *land->crs ? eco_yaml_quoted(land->crs, region, error) : "", *land->crs ? "\n" : "",
      ECO_SHOW(e.west), ECO_SHOW(e.south), ECO_SHOW(e.east), ECO_SHOW(e.north));
}

/* The system and the box of the first layer, where GDAL can tell them; or else "" and everywhere.
 * What is wrong with a map is said when it is loaded. */
static cli_landscape first_frame(cli_call *call, eco_error *error) {
  cli_landscape found = {.crs = "", .extent = {-1e9, 1e9, -1e9, 1e9}};
  const char *name;
  eco_document *layer = cli_value(call, "layer") ? read_layer(call, 0, &name, error) : NULL;
  const eco_node *root = layer ? eco_document_root(layer) : NULL,
                 *file = eco_node_find(root, "file");
  eco_bytes answer = {0};
  if (file && !eco_node_find(root, "crs") &&
      eco_map_answer(file->text, "\nwhat frame", eco_bytes_add, &answer, &(eco_error){0}) &&
      answer.size) {
    const eco_map_header *h = (const eco_map_header *)answer.data;
    found.crs =
        eco_region_format(&call->region, error, "%.*s", (int)h->text_bytes, (const char *)(h + 1));
    if (h->bands == ECO_FRAME_OF_A_RASTER)
      found.extent = (eco_envelope){h->west, h->west + h->side, h->south, h->south + h->side_north};
  }
  eco_bytes_free(&answer);
  eco_document_destroy(layer);
  return found;
}

/* Half as far again as the tracks on every side, as far as the map goes. */
static eco_envelope extent_round(const eco_tracks *set, eco_envelope map) {
  eco_envelope box = eco_tracks_box(set->tracks.items, set->tracks.count);
  double margin = fmax(fmax(box.east - box.west, box.north - box.south) / 2, 1);
  box = (eco_envelope){floor(box.west - margin), ceil(box.east + margin), floor(box.south - margin),
                       ceil(box.north + margin)};
  eco_envelope both = {fmax(box.west, map.west), fmin(box.east, map.east),
                       fmax(box.south, map.south), fmin(box.north, map.north)};
  return both.west < both.east && both.south < both.north ? both : box;
}

static bool is_located(const eco_tracks *set) { return set->geographic || set->crs; }

static bool check_system(const cli_call *call, const eco_tracks *set, eco_error *error) {
  return is_located(set) || cli_value(call, "crs") || set->native ||
         eco_reject(error, ECO_NOWHERE,
                    "in which coordinate system are the tracks? Give one such as "
                    "`--crs EPSG:3035`, or `--crs none` if they are in the maps' own");
}

static bool project(const cli_call *call, eco_tracks *set, const char *crs, eco_error *error) {
  if (!is_located(set) || (set->crs && (!*crs || eco_same(set->crs, crs)))) return true;
  if (!*crs)
    return eco_reject(error, ECO_NOWHERE,
                      "the tracks are in degrees, and the world has no `crs` to project them onto");
  if (cli_value(call, "zone") || cli_value(call, "arena"))
    return eco_reject(error, ECO_NOWHERE,
                      "these tracks are projected onto the map, so --zone and --arena would not "
                      "fit them; give polygons as a --layer");
  return eco_tracks_project_onto(set, crs, error);
}

bool cli_put_on_map(const cli_call *call, cli_observed *o, const eco_model *model,
                    eco_error *error) {
  const eco_map_frame *frame = &model->plan.layout->frame;
  eco_tracks *set = &o->set;
  if (!check_system(call, set, error) || !project(call, set, frame->crs, error)) return false;
  bool in_the_world = set->native && !cli_value(call, "crs") && !cli_value(call, "layer");
  eco_position corner =
      in_the_world ? (eco_position){0} : (eco_position){frame->west, frame->south};
  double outside = 0, all = 0;
  eco_fix fix;
  for (int i = 0; i < set->tracks.count; i++) ECO_EACH_FIX(fix, &set->tracks.items[i])
  all++, outside += fabs((fix.x - corner.x) / frame->width - 0.5) > 0.5 ||
                    fabs((fix.y - corner.y) / frame->height - 0.5) > 0.5;
  if (outside == all)
    return eco_reject(error, ECO_NOWHERE,
                      "no fix lies on the map, whose south-west corner is at %s, %s; check --crs",
                      ECO_SHOW(frame->west), ECO_SHOW(frame->south));
  if (outside > 0)
    eco_tracks_note(set, error, ECO_NOWHERE, true,
                    "%.0f fixes lie off the map, and count towards no habitat", outside);
  o->method.unwalled = !cli_value(call, "arena"), o->method.kernel = true,
  o->method.corner = corner;
  return eco_habitats_list(&o->method.habitats, &model->plan, &o->region, error);
}

static bool may_be_codes(const eco_layer *layer) {
  enum { MOST_CODES = 50 };
  float seen[MOST_CODES + 1];
  int count = 0;
  for (int cell = 0; layer->whole && cell < eco_grid_cells(&layer->grid) && count <= MOST_CODES;
       cell++) {
    int same = 0;
    while (same < count && seen[same] != layer->values[cell]) same++;
    if (same == count && !isnan(layer->values[cell])) seen[count++] = layer->values[cell];
  }
  return count > 2 && count <= MOST_CODES;
}

/* The mean of codes, or a slope along them, would mean nothing. */
static bool check_codes(cli_call *call, const eco_model *model, eco_error *error) {
  const char *name, *file;
  for (int i = 0;
       cli_nth(call, "layer", i) && (name = cli_name_and_value(call, "layer", i, "", &file, error));
       i++)
    for (int j = 0; *file != '{' && j < model->plan.layout->layers.count; j++) {
      const eco_layer *layer = model->plan.layout->layers.items[j];
      if (eco_same(layer->name, name) && !layer->classes.count && may_be_codes(layer))
        return eco_reject(
            error, (eco_site){.file = file},
            "this has only a few whole numbers; are they classes? Say which, as in "
            "--layer '%s={file: %.200s, classes: true}', or with `false` for a quantity",
            name, file);
    }
  return !eco_failed(error);
}

bool cli_landscape_open(cli_landscape *land, cli_call *call, cli_observed *o, bool needed,
                        eco_error *error) {
  *land = (cli_landscape){0};
  if (!needed && !cli_value(call, "layer")) return true;
  if (cli_value(call, "layer") && !check_system(call, &o->set, error)) return false;
  cli_landscape map = first_frame(call, error);
  land->crs = is_located(&o->set) ? eco_tracks_fit_crs(&o->set, map.crs, error) : map.crs;
  if (eco_failed(error) || !project(call, &o->set, land->crs, error)) return false;
  land->extent = extent_round(
      &o->set, eco_same(land->crs, map.crs) ? map.extent : (eco_envelope){-1e9, 1e9, -1e9, 1e9});
  const char *text = eco_region_format(&call->region, error, "%sworld:\n%sspecies: {animal: {}}\n",
                                       cli_layers_text(call, NULL, error),
                                       cli_frame_text(land, &call->region, error));
  if (!eco_failed(error))
    land->model = eco_model_load_text(SOURCE, text, strlen(text), NULL, error);
  if (eco_same(error->file, SOURCE)) error->line = error->column = 0;
  if (!land->model || !check_codes(call, land->model, error) ||
      !eco_inputs_add_model(&call->inputs, land->model, error))
    return false;
  if (cli_value(call, "layer")) return cli_put_on_map(call, o, land->model, error);
  o->method.corner = (eco_position){land->extent.west, land->extent.south};
  return true;
}
