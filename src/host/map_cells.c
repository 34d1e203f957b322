/* Rasters: cut to the world, projected onto it, and read a strip at a time. */
#include <math.h>
#include <stdlib.h>

#include "base/number.h"
#include "host/maps.h"

enum { CELLS_IN_A_STRIP = 1 << 22 };

/* The terms of GDAL's geotransform. */
enum { LEFT, PER_COLUMN, SKEW_X, TOP, SKEW_Y, PER_ROW, TERMS };

bool eco_raster_box(eco_map_reading *r, eco_envelope *box) {
  double t[TERMS];
  if (eco_gdal.GDALGetGeoTransform(r->dataset, t))
    return eco_gdal_refuse(
        &r->job, "this raster does not say where it lies; georeference it, or save it as a "
                 "PNG to have it stretched over the world");
  *box = (eco_envelope){t[LEFT], t[LEFT], t[TOP], t[TOP]};
  for (int corner = 1; corner < 4; corner++) {
    double column = corner & 1 ? eco_gdal.GDALGetRasterXSize(r->dataset) : 0,
           row = corner & 2 ? eco_gdal.GDALGetRasterYSize(r->dataset) : 0,
           x = t[LEFT] + column * t[PER_COLUMN] + row * t[SKEW_X],
           y = t[TOP] + column * t[SKEW_Y] + row * t[PER_ROW];
    *box = (eco_envelope){fmin(box->west, x), fmax(box->east, x), fmin(box->south, y),
                          fmax(box->north, y)};
  }
  return eco_map_check_not_degrees(r, *box);
}

/* The raster's own cells, as far as they reach into the world. */
static bool crop(eco_map_reading *r, const double *t, eco_envelope box, eco_map_header *h) {
  double side = fabs(t[PER_COLUMN]), side_north = fabs(t[PER_ROW]),
         west = floor((fmax(r->world.west, box.west) - box.west) / side + 1e-6),
         south = floor((fmax(r->world.south, box.south) - box.south) / side_north + 1e-6);
  *h = (eco_map_header){
      .west = box.west + west * side,
      .south = box.south + south * side_north,
      .side = side,
      .side_north = side_north,
      .columns = ceil((fmin(r->world.east, box.east) - box.west) / side - 1e-6) - west,
      .rows = ceil((fmin(r->world.north, box.north) - box.south) / side_north - 1e-6) - south};
  return (h->columns >= 1 && h->rows >= 1) || eco_map_refuse_apart(r, box);
}

/* The shorter side of one of the raster's cells at the world's middle, in metres, to three digits.
 */
static double side_in_the_world(const eco_map_reading *r, const double *t, void *to_raster) {
  enum { STEP = 10 };
  eco_position at = eco_envelope_middle(r->world),
               points[] = {at, {at.x + STEP, at.y}, {at.x, at.y + STEP}};
  double most = 0, side = 0;
  for (int i = 0; i < 3; i++) {
    eco_crs_move(to_raster, &points[i]);
    most = fmax(most, hypot((points[i].x - points->x) / hypot(t[PER_COLUMN], t[SKEW_Y]),
                            (points[i].y - points->y) / hypot(t[PER_ROW], t[SKEW_X])));
  }
  eco_number_scan(eco_number_text(STEP / most, 3).text, &side);
  return side;
}

static bool overlaps(eco_envelope a, eco_envelope b) {
  return (a.west < b.east && a.east > b.west && a.south < b.north && a.north > b.south) ||
         a.west > a.east;
}

static bool lay_out(eco_map_reading *r, eco_map_header *header, bool *resampled) {
  double t[TERMS];
  eco_envelope box = ECO_NO_ENVELOPE, world = r->world;
  if (!eco_raster_box(r, &box)) return false;
  eco_gdal.GDALGetGeoTransform(r->dataset, t);
  void *to_raster = eco_crs_transformation(&r->job, r->world_crs, r->crs);
  *resampled = to_raster || t[SKEW_X] != 0 || t[SKEW_Y] != 0 || eco_map_asked(r, "cell", 0);
  if (eco_failed(r->job.error)) return false;
  if (!*resampled) return crop(r, t, box, header);
  if (to_raster && eco_gdal.OSRIsGeographic(r->crs) && box.east > 180.5) /* from 0 to 360 */
    box.west = fmin(box.west, -180);
  if (!eco_crs_move_box(to_raster, &world) || !overlaps(world, box))
    return eco_map_refuse_apart(r, box);
  return eco_map_cover_world(r, side_in_the_world(r, t, to_raster), header);
}

/* The band that is wanted, with any packing undone; or NULL after an error. */
static void *chosen_bands(eco_map_reading *r) {
  const char *band = eco_map_asked(r, "band", 0);
  int count = eco_gdal.GDALGetRasterCount(r->dataset);
  long number = band && !eco_same(band, "all") ? strtol(band, NULL, 10) : 1;
  if ((!band && count > 1) || number < 1 || number > count)
    return eco_gdal_refuse(&r->job,
                           "this raster has %d band%s; give the layer a `band` from 1 to %d, or "
                           "one that changes",
                           count, count > 1 ? "s" : "", count),
           NULL;
  eco_gdal_options words = {{"-of", "VRT"}, 2};
  if (band && !eco_same(band, "all"))
    eco_gdal_numbers(&r->job, &words, "-b", &(double){(double)number}, 1);
  if (r->crs) eco_gdal_option(&words, "-a_srs", eco_crs_text(&r->job, r->crs));
  void *first = eco_gdal.GDALGetRasterBand(r->dataset, (int)number);
  if (eco_gdal.GDALGetRasterScale(first, NULL) != 1 ||
      eco_gdal.GDALGetRasterOffset(first, NULL) != 0)
    eco_gdal_option(&words, "-unscale", NULL), eco_gdal_option(&words, "-ot", "Float64");
  void *options = eco_gdal_keep(&r->job, eco_gdal.GDALTranslateOptionsNew(words.words, NULL),
                                eco_gdal.GDALTranslateOptionsFree),
       *chosen = options ? eco_gdal.GDALTranslate("", r->dataset, options, NULL) : NULL;
  if (!chosen) eco_gdal_failed(&r->job, "this band cannot be read");
  return eco_gdal_keep(&r->job, chosen, eco_gdal.GDALClose);
}

/* Whole numbers may be codes, so they are blended only if the scenario says that they are not. */
static void *warped(eco_map_reading *r, void *source, eco_map_header h, bool resampled) {
  const char *asked = eco_map_asked(r, "blend", 0);
  bool blends = asked ? eco_same(asked, "yes")
                      : eco_gdal.GDALDataTypeIsFloating(
                            eco_gdal.GDALGetRasterDataType(eco_gdal.GDALGetRasterBand(source, 1)));
  eco_gdal_options words = {
      {"-of", "VRT", "-ot", "Float32", "-dstnodata", "nan", "-et", "0.01", "-ovr", "NONE"}, 10};
  eco_gdal_option(&words, "-r", blends && resampled ? "bilinear" : "near");
  if (r->crs && r->world_crs) eco_gdal_option(&words, "-t_srs", eco_map_asked(r, "onto", 0));
  eco_gdal_numbers(
      &r->job, &words, "-te",
      (double[]){h.west, h.south, h.west + h.columns * h.side, h.south + h.rows * h.side_north}, 4);
  eco_gdal_numbers(&r->job, &words, "-ts", (double[]){h.columns, h.rows}, 2);
  void *options = eco_gdal_keep(&r->job, eco_gdal.GDALWarpAppOptionsNew(words.words, NULL),
                                eco_gdal.GDALWarpAppOptionsFree),
       *result = options ? eco_gdal.GDALWarp("", NULL, 1, &source, options, NULL) : NULL;
  if (!result) eco_gdal_failed(&r->job, "this cannot be projected onto the world");
  return eco_gdal_keep(&r->job, result, eco_gdal.GDALClose);
}

static const char *class_names(eco_map_reading *r, void *raster) {
  char **names = eco_gdal.GDALGetRasterCategoryNames(eco_gdal.GDALGetRasterBand(raster, 1));
  const char *text = "";
  for (int code = 0; names && names[code] && code < ECO_MAX_CLASSES; code++)
    if (*names[code])
      text = eco_region_format(&r->job.region, r->job.error, "%s%d %.*s\n", text, code,
                               (int)fmin((double)strcspn(names[code], "\n"), ECO_MAX_NAME),
                               names[code]);
  return text;
}

bool eco_raster_give_cells(eco_map_reading *r) {
  eco_map_header header = {0};
  bool resampled = false;
  void *source = lay_out(r, &header, &resampled) ? chosen_bands(r) : NULL;
  if (!source) return false;
  header.bands = eco_gdal.GDALGetRasterCount(source);
  if (header.columns * header.rows * header.bands > ECO_MAX_LAYER_CELLS)
    return eco_gdal_refuse(&r->job,
                           "a layer may have at most %d cells, and this has %s; give it a larger "
                           "`cell`, or the world a smaller `extent`",
                           ECO_MAX_LAYER_CELLS,
                           ECO_SHOW(header.columns * header.rows * header.bands));
  void *raster = warped(r, source, header, resampled);
  return raster && eco_map_give_cells(r, header, raster, r->dataset, class_names(r, source));
}

/* Files often leave these marks undeclared, and no quantity is ever just one of them. */
static float or_no_data(float value) {
  return value == -9999 || value == -32768 || value == -32767 || value == -99999 ||
                 !(fabsf(value) < 1e30F)
             ? NAN
             : value;
}

/* GDAL would keep all that it has read, so its blocks are dropped after each strip. */
bool eco_map_give_cells(eco_map_reading *r, eco_map_header header, void *raster, void *source,
                        const char *text) {
  int columns = (int)header.columns, rows = (int)header.rows,
      tall = (int)fmin(fmax((double)CELLS_IN_A_STRIP / columns, 1), rows);
  memcpy(header.magic, ECO_MAP_MAGIC, sizeof header.magic);
  header.number_bytes = sizeof(float) * header.columns * header.rows * header.bands;
  header.text_bytes = (double)strlen(text);
  float *strip = ECO_NEW(&r->job.region, float, (size_t)columns *(size_t)tall, r->job.error);
  if (!strip || !eco_map_give(r, &header, sizeof header)) return false;
  for (int band = 1; band <= header.bands; band++)
    for (int end = rows; end > 0; end -= tall) {
      int count = end < tall ? end : tall;
      if (eco_gdal.GDALRasterIO(eco_gdal.GDALGetRasterBand(raster, band), GDAL_READ, 0, end - count,
                                columns, count, strip, columns, count, GDAL_FLOAT32, 0, 0))
        return eco_map_refuse_damaged(r);
      for (size_t i = 0; i < (size_t)count * (size_t)columns; i++) strip[i] = or_no_data(strip[i]);
      for (int row = count - 1; row >= 0; row--)
        if (!eco_map_give(r, strip + (size_t)row * (size_t)columns,
                          (size_t)columns * sizeof *strip))
          return false;
      if (tall < rows) eco_gdal.GDALFlushCache(raster), eco_gdal.GDALFlushCache(source);
    }
  return eco_map_give(r, text, strlen(text));
}
