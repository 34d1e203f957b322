/* GDAL writes each file in memory, and it goes from there to a draft. */
#include "output/gis.h"

#include "host/crs.h"
#include "sim/world.h"
#include "space/field.h"
#include "space/layers.h"

typedef struct {
  eco_gdal_job job;
  eco_folder *folder;
  const eco_map_frame *frame;
  void *crs;           /* or NULL */
  const char *scratch; /* a file in GDAL's memory */
} writing;

typedef struct {
  const char *kind, *name;
  eco_grid grid;
  const float *levels;   /* from the south-west; or NULL */
  const int64_t *counts; /* from the north-west */
} raster;

/* Layers come first, and then fields. An occupancy that is no grid has no name. */
static bool nth_raster(const eco_world *world, int number, raster *r) {
  int fields = world->model->info.field_count;
  eco_occupancy o;
  const eco_layout *layout = world->model->plan.layout;
  if (number < layout->layers.count) {
    const eco_layer *own = layout->layers.items[number];
    size_t band = (size_t)eco_layer_band(own, &world->state);
    *r = (raster){"layer", own->name, own->grid,
                  .levels = own->values + band * (size_t)eco_grid_cells(&own->grid)};
    return true;
  }
  number -= layout->layers.count;
  if (number < fields) {
    eco_cells cells = eco_world_field(world, number);
    *r = (raster){"field", eco_model_field(world->model, number)->name,
                  eco_grid_of(cells.across, cells.up, cells.cell, cells.cell),
                  .levels = cells.levels};
    return true;
  }
  if (!eco_world_occupancy(world, number - fields, &o)) return false;
  eco_world_info about = eco_world_about(world);
  *r = (raster){0};
  if (o.columns)
    *r = (raster){"occupancy", o.name,
                  eco_grid_over((eco_position){0}, (eco_position){about.width, about.height},
                                o.columns, o.count / o.columns),
                  .counts = o.counts};
  return true;
}

static const char *file_name(eco_folder *folder, const raster *r, eco_error *error) {
  return eco_folder_keep_name(folder, eco_path_of("%s-%s.tif", r->kind, r->name).text, error);
}

static bool begin(writing *w, eco_folder *folder, const eco_model *model, eco_error *error) {
  *w = (writing){.folder = folder, .frame = &model->plan.layout->frame};
  if (!w->frame->placed)
    return eco_reject(error, ECO_NOWHERE,
                      "--gis needs a world that lies on a map; give it a `crs` and an `extent`");
  if (!eco_gdal_begin(&w->job, NULL, error)) return false;
  w->crs = *w->frame->crs ? eco_crs_named(&w->job, w->frame->crs) : NULL;
  w->scratch = eco_region_format(&w->job.region, error, "/vsimem/ecotone-%p", (void *)w);
  return true;
}

bool eco_gis_reserve(eco_folder *folder, const eco_model *model, const eco_world *world,
                     eco_error *error) {
  writing w;
  raster r;
  if (!begin(&w, folder, model, error) || !eco_gdal_end(&w.job)) return false;
  for (int i = 0; nth_raster(world, i, &r); i++)
    if (r.name && !eco_folder_reserve(folder, file_name(folder, &r, error), error)) return false;
  return eco_folder_reserve(folder, ECO_GEOPACKAGE, error);
}

/* It takes the file out of GDAL's memory. */
static bool draft(writing *w, const char *name) {
  uint64_t size = 0;
  char *bytes = eco_gdal.VSIGetMemFileBuffer(w->scratch, &size, true);
  eco_writer *out = bytes ? eco_folder_draft(w->folder, name, w->job.error) : NULL;
  if (out) eco_write_bytes(out, bytes, (size_t)size);
  eco_gdal.VSIFree(bytes);
  return out || eco_gdal_failed(&w->job, "a map cannot be written");
}

static float value_at(const raster *r, int column, int down) {
  if (r->counts) return (float)r->counts[down * r->grid.columns + column];
  ECO_ASSERT(r->levels);
  return r->levels[(r->grid.rows - 1 - down) * r->grid.columns + column];
}

static bool write_raster(writing *w, const raster *r) {
  const eco_grid *g = &r->grid;
  float *row = ECO_NEW(&w->job.region, float, g->columns, w->job.error);
  void *file = row ? eco_gdal.GDALCreate(eco_gdal.GDALGetDriverByName("GTiff"), w->scratch,
                                         g->columns, g->rows, 1, GDAL_FLOAT32,
                                         (const char *[]){"COMPRESS=DEFLATE", NULL})
                   : NULL;
  if (!file) return eco_gdal_failed(&w->job, "a GeoTIFF cannot be made");
  eco_gdal.GDALSetGeoTransform(
      file, (double[]){w->frame->west + g->west, g->side, 0,
                       w->frame->south + g->south + g->rows * g->side_north, 0, -g->side_north});
  if (w->crs) eco_gdal.GDALSetSpatialRef(file, w->crs);
  eco_gdal.GDALSetRasterNoDataValue(eco_gdal.GDALGetRasterBand(file, 1), (double)NAN);
  for (int down = 0; down < g->rows; down++) {
    for (int i = 0; i < g->columns; i++) row[i] = value_at(r, i, down);
    if (eco_gdal.GDALRasterIO(eco_gdal.GDALGetRasterBand(file, 1), GDAL_WRITE, 0, down, g->columns,
                              1, row, g->columns, 1, GDAL_FLOAT32, 0, 0))
      eco_gdal_failed(&w->job, "a GeoTIFF cannot be written");
  }
  eco_gdal.GDALClose(file);
  return draft(w, file_name(w->folder, r, w->job.error));
}

/* Adds the folder's table of that name to the package as points, and makes the package if need be.
 */
static void *add_table(writing *w, void *package, const char *name) {
  static const char *const reading[] = {"X_POSSIBLE_NAMES=map_x",   "Y_POSSIBLE_NAMES=map_y",
                                        "AUTODETECT_TYPE=YES",      "AUTODETECT_SIZE_LIMIT=0",
                                        "EMPTY_STRING_AS_NULL=YES", NULL};
  eco_path path = eco_folder_written(w->folder, eco_path_of("%s.csv", name).text, w->job.error);
  void *table = eco_gdal_keep(
      &w->job,
      eco_gdal.GDALOpenEx(eco_path_of("CSV:%s", path.text).text, GDAL_VECTOR, NULL, reading, NULL),
      eco_gdal.GDALClose);
  eco_gdal_options words = {{"-f", "GPKG", "-nln", name, "-nlt", "POINT"}, 6};
  if (w->crs) eco_gdal_option(&words, "-a_srs", w->frame->crs);
  void *options = eco_gdal_keep(&w->job, eco_gdal.GDALVectorTranslateOptionsNew(words.words, NULL),
                                eco_gdal.GDALVectorTranslateOptionsFree),
       *made = table && options ? eco_gdal.GDALVectorTranslate(package ? NULL : w->scratch, package,
                                                               1, &table, options, NULL)
                                : NULL;
  if (!made) eco_gdal_failed(&w->job, "the GeoPackage cannot be written");
  return package ? package : made;
}

bool eco_gis_write(eco_folder *folder, const eco_model *model, const eco_world *world, bool tracks,
                   eco_error *error) {
  writing w;
  raster r;
  if (!begin(&w, folder, model, error)) return false;
  void *package = add_table(&w, tracks ? add_table(&w, NULL, "tracks") : NULL, "events");
  if (package) eco_gdal.GDALClose(package), draft(&w, ECO_GEOPACKAGE);
  for (int i = 0; !eco_failed(error) && nth_raster(world, i, &r); i++)
    if (r.name) write_raster(&w, &r);
  return eco_gdal_end(&w.job);
}
