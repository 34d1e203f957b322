/* Opens a map, and finds the world's frame from it. */
#include "host/maps.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "base/number.h"
#include "host/files.h"

const char *eco_map_asked(eco_map_reading *r, const char *key, int nth) {
  size_t length = strlen(key);
  for (const char *at = r->request; (at = strchr(at, '\n'));) {
    at++;
    if (!strncmp(at, key, length) && at[length] == ' ' && !nth--)
      return eco_region_format(&r->job.region, r->job.error, "%.*s",
                               (int)strcspn(at + length + 1, "\n"), at + length + 1);
  }
  return NULL;
}

static bool read_numbers(const char *text, double *values, int count) {
  for (int i = 0; text && i < count; i++) {
    bool negative = *text == '-';
    text += negative + eco_number_scan(text + negative, &values[i]);
    text += *text == ' ', values[i] *= negative ? -1 : 1;
  }
  return text;
}

bool eco_map_read_extent(eco_map_reading *r) {
  double extent[4] = {0};
  bool given = read_numbers(eco_map_asked(r, "extent", 0), extent, 4);
  r->world = (eco_envelope){extent[0], extent[0] + extent[2], extent[1], extent[1] + extent[3]};
  return given;
}

bool eco_map_give(const eco_map_reading *r, const void *bytes, size_t size) {
  return !eco_failed(r->job.error) &&
         (!size || r->sink(r->context, bytes, size) || eco_out_of_memory(r->job.error));
}

static bool has_sidecar(const char *path, const char *extension) {
  return eco_is_file(
      eco_path_of("%s/%s.%s", eco_path_folder(path).text, eco_path_stem(path).text, extension)
          .text);
}

/* The core reads a grid or an image itself, unless something gives it a coordinate system. */
static bool is_plain(const char *path, const char *request) {
  if (has_sidecar(path, "prj") || has_sidecar(path, "pgw") || has_sidecar(path, "wld") ||
      (strstr(request, "\ncrs ") && !strstr(request, "\ncrs none")))
    return false;
  char start[16] = "";
  FILE *file = eco_is_plain_map_name(path) ? NULL : eco_open_stream(path, ECO_TO_READ);
  if (file) (void)!fread(start, 1, sizeof start - 1, file), fclose(file);
  if (eco_is_plain_map_name(path) || !strncmp(start, "\x89PNG", 4) || !strncmp(start, "P5", 2))
    return true;
  for (char *at = start; *at; at++) *at = (char)tolower((unsigned char)*at);
  return strstr(start, "ncols") || strstr(start, "nrows");
}

static void *open_dataset(eco_gdal_job *job, const char *name) {
  return eco_gdal_keep(
      job, eco_gdal.GDALOpenEx(name, GDAL_RASTER | GDAL_VECTOR | GDAL_VERBOSE, NULL, NULL, NULL),
      eco_gdal.GDALClose);
}

/* The layers of features come first, and then any rasters that have names of their own. */
static bool choose_part(eco_map_reading *r) {
  const char *wanted = eco_map_asked(r, "part", 0), *raster = NULL;
  eco_hint hint = eco_hint_for(wanted ? wanted : "");
  int parts = 0;
  bool whole = eco_gdal.GDALGetRasterCount(r->dataset) > 0;
  for (int i = 0; i < eco_gdal.GDALDatasetGetLayerCount(r->dataset); i++, parts++) {
    void *layer = eco_gdal.GDALDatasetGetLayer(r->dataset, i);
    eco_hint_offer(&hint, eco_gdal.OGR_L_GetName(layer));
    if (wanted ? eco_same(wanted, eco_gdal.OGR_L_GetName(layer)) : !whole) r->layer = layer;
  }
  for (char **line = eco_gdal.GDALGetMetadata(r->dataset, "SUBDATASETS"); line && *line; line++) {
    const char *name = strstr(*line, "_NAME="), *last = strrchr(*line, ':');
    if (!name || !last) continue;
    eco_hint_offer(&hint, last + 1), parts++;
    if (wanted ? eco_same(wanted, last + 1) : !whole) raster = name + strlen("_NAME=");
  }
  if (wanted ? !r->layer && !raster && !whole : !whole && parts != 1)
    return eco_gdal_refuse(&r->job, "say which `part` of this file is meant%s",
                           eco_hint_text(&hint));
  if (raster) r->layer = NULL, r->dataset = open_dataset(&r->job, raster);
  return r->dataset || eco_gdal_failed(&r->job, "this part cannot be read");
}

/* NetCDF's conventions leave a system out where the axes are longitude and latitude. */
static void *own_crs(eco_map_reading *r) {
  const char *given = eco_map_asked(r, "crs", 0);
  if (given) return eco_same(given, "none") ? NULL : eco_crs_named(&r->job, given);
  void *crs =
      r->layer ? eco_gdal.OGR_L_GetSpatialRef(r->layer) : eco_gdal.GDALGetSpatialRef(r->dataset);
  for (char **line = eco_gdal.GDALGetMetadata(r->dataset, NULL); !crs && line && *line; line++)
    if (strstr(*line, "#units=degrees_east")) return eco_crs_named(&r->job, "EPSG:4326");
  return eco_crs_copy(&r->job, crs);
}

bool eco_map_check_not_degrees(const eco_map_reading *r, eco_envelope box) {
  bool on_the_globe = box.west >= -180.5 && box.east <= 360.5 && box.south >= -90.5 &&
                      box.north <= 90.5 && (box.west != 0 || box.south != 0);
  return r->crs || !on_the_globe || strstr(r->request, "\ncrs ") ||
         eco_gdal_refuse(&r->job,
                         "this names no coordinate system, and could be in degrees. Give it "
                         "`crs: EPSG:4326` if so, and `crs: none` if it is in the world's metres");
}

static const char *box_text(eco_map_reading *r, eco_envelope box) {
  return eco_region_format(&r->job.region, r->job.error, "[%s, %s, %s, %s]",
                           eco_number_text(box.west, 7).text, eco_number_text(box.south, 7).text,
                           eco_number_text(box.east, 7).text, eco_number_text(box.north, 7).text);
}

bool eco_map_refuse_apart(eco_map_reading *r, eco_envelope box) {
  eco_envelope moved = box;
  bool placed = eco_crs_move_box(eco_crs_transformation(&r->job, r->crs, r->world_crs), &moved);
  return eco_gdal_refuse(
      &r->job,
      "this map does not overlap the world. It lies at %s in %s system, and the world at %s",
      box_text(r, placed ? moved : box), placed ? "the world's" : "its own", box_text(r, r->world));
}

bool eco_map_refuse_damaged(const eco_map_reading *r) {
  return eco_gdal_failed(
      &r->job, "this map is damaged or cut short, or names a source that is no local file");
}

bool eco_map_cover_world(eco_map_reading *r, double side, eco_map_header *header) {
  read_numbers(eco_map_asked(r, "cell", 0), &side, 1);
  *header = (eco_map_header){.west = r->world.west,
                             .south = r->world.south,
                             .side = side,
                             .side_north = side,
                             .columns = ceil((r->world.east - r->world.west) / side * (1 - 1e-9)),
                             .rows = ceil((r->world.north - r->world.south) / side * (1 - 1e-9)),
                             .bands = 1};
  return header->columns * header->rows <= ECO_MAX_LAYER_CELLS ||
         eco_gdal_refuse(&r->job,
                         "a layer may have at most %d cells; give it a larger `cell`, or the world "
                         "a smaller `extent`",
                         ECO_MAX_LAYER_CELLS);
}

static bool give_frame(eco_map_reading *r, bool has_extent) {
  eco_gdal_job *job = &r->job;
  eco_envelope box;
  const char *text = eco_map_asked(r, "onto", 0);
  if (!(r->layer ? eco_features_box(r, &box) : eco_raster_box(r, &box))) return false;
  if (!text && r->crs) {
    bool serves = eco_crs_is_to_scale(job, r->crs, eco_envelope_middle(box));
    if (has_extent && !serves)
      return eco_gdal_refuse(
          job, "this map is not in true metres, so the world's `extent` needs a `crs` that is");
    text =
        serves ? eco_crs_text(job, r->crs) : eco_crs_about(job, r->crs, eco_envelope_middle(box));
    r->world_crs = serves ? r->crs : eco_crs_named(job, text);
  }
  if (has_extent) box = r->world;
  if (!has_extent && !eco_crs_move_box(eco_crs_transformation(job, r->crs, r->world_crs), &box))
    return eco_gdal_refuse(job,
                           "this map reaches beyond the world's `crs`; give the world an `extent`");
  if (r->world_crs && !eco_crs_is_to_scale(job, r->world_crs, eco_envelope_middle(box)))
    return eco_gdal_refuse(job, "the world's `crs` is not in true metres here. Leave it out, or "
                                "name a local one, such as a zone of UTM");
  if (!(box.east > box.west && box.north > box.south))
    return eco_gdal_refuse(job, "this map has no area, so give the world an `extent`");
  if (!text) text = "";
  eco_map_header header = {ECO_MAP_MAGIC,
                           box.west,
                           box.south,
                           box.east - box.west,
                           box.north - box.south,
                           1,
                           1,
                           r->layer ? ECO_FRAME_OF_FEATURES : ECO_FRAME_OF_A_RASTER,
                           0,
                           (double)strlen(text)};
  return eco_map_give(r, &header, sizeof header) && eco_map_give(r, text, strlen(text));
}

static bool answer(eco_map_reading *r) {
  const char *what = eco_map_asked(r, "what", 0), *onto = eco_map_asked(r, "onto", 0);
  bool has_extent = eco_map_read_extent(r);
  if (!(r->dataset = open_dataset(&r->job, r->path)))
    return eco_gdal_failed(&r->job, "this cannot be read as a map");
  if (!choose_part(r)) return false;
  eco_gdal.CPLErrorReset();
  if (r->layer) eco_gdal.OGR_L_ResetReading(r->layer); /* a VRT opens its source only now */
  if (eco_gdal.CPLGetLastErrorType() >= GDAL_FAILURE) return eco_map_refuse_damaged(r);
  r->crs = own_crs(r), r->world_crs = onto ? eco_crs_named(&r->job, onto) : NULL;
  if (eco_failed(r->job.error) || !what) return false;
  if (!r->layer && (eco_map_asked(r, "where", 0) || eco_map_asked(r, "attribute", 0)))
    return eco_gdal_refuse(&r->job,
                           "`where` and `attribute` are for features, and this is a raster");
  if (eco_same(what, "frame")) return give_frame(r, has_extent);
  if (!has_extent)
    return eco_gdal_refuse(&r->job,
                           "the world lies nowhere on the map; give it a `crs` and an `extent`");
  if (r->crs && !r->world_crs &&
      !eco_crs_is_to_scale(&r->job, r->crs, eco_envelope_middle(r->world)))
    return eco_gdal_refuse(&r->job, "this map must be projected, and the world has no system to "
                                    "project it onto; give the world a `crs`");
  if (eco_same(what, "shapes")) return !r->layer || eco_features_give_shapes(r);
  return r->layer ? eco_features_give_cells(r) : eco_raster_give_cells(r);
}

static void do_job(void *context) {
  eco_map_reading *r = context;
  if (eco_gdal_begin(&r->job, r->job.file, r->job.error)) answer(r), eco_gdal_end(&r->job);
}

/* GDAL is given a path that is there and begins as one, so it cannot take it for an address. */
bool eco_map_answer(const char *path, const char *request, eco_sink *sink, void *context,
                    eco_error *error) {
  eco_path whole = eco_real_path(path);
  if (!*whole.text) return eco_file_failed(error, ECO_BAD_INPUT, "read", path);
  if (is_plain(path, request)) return true;
  const char *dot = strrchr(path, '.');
  eco_path name = dot && eco_same_ignoring_case(dot, ".zip") ? eco_path_of("/vsizip/%s", whole.text)
                                                             : eco_path_unmistakable(path);
  eco_map_reading r = {.job = {.error = error, .file = path},
                       .path = name.text,
                       .request = request,
                       .sink = sink,
                       .context = context};
  return eco_gdal_sealed(do_job, &r, error);
}
