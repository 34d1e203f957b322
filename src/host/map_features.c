/* Features: chosen by their attributes, projected onto the world, and given as shapes or as cells.
 */
#include <math.h>
#include <stdlib.h>

#include "host/files.h"
#include "host/maps.h"
#include "import/lines.h"

enum { USUAL_CELLS_ALONG = 1000, PIECES_ALONG = 100, MOST_CONDITIONS = 16 };

typedef struct {
  void *geometry;
  const char *word; /* its attribute, where that is a text */
  double value;
} feature;

typedef ECO_LIST(feature) feature_list;

/* Or -1 after an error. */
static int find_field(eco_map_reading *r, const char *name, bool *numeric) {
  void *fields = eco_gdal.OGR_L_GetLayerDefn(r->layer);
  eco_hint hint = eco_hint_for(name);
  for (int i = 0; i < eco_gdal.OGR_FD_GetFieldCount(fields); i++) {
    void *field = eco_gdal.OGR_FD_GetFieldDefn(fields, i);
    int type = eco_gdal.OGR_Fld_GetType(field);
    *numeric = type == GDAL_WHOLE_FIELD || type == GDAL_REAL_FIELD || type == GDAL_LONG_FIELD;
    if (eco_same(eco_gdal.OGR_Fld_GetNameRef(field), name)) return i;
    eco_hint_offer(&hint, eco_gdal.OGR_Fld_GetNameRef(field));
  }
  return eco_gdal_refuse(&r->job, "its features have no attribute `%.80s`%s", name,
                         eco_hint_text(&hint)),
         -1;
}

typedef struct {
  int field;
  bool numeric, met;
  const char *text;
  double number;
  eco_hint seen;
} condition;

static bool meets(eco_map_reading *r, void *own, condition *all, int count) {
  bool taken = true;
  for (condition *c = all; c < all + count; c++) {
    const char *text = eco_gdal.OGR_F_GetFieldAsString(own, c->field);
    bool same =
        eco_same(text, c->text) ||
        (c->numeric && *text && eco_gdal.OGR_F_GetFieldAsDouble(own, c->field) == c->number);
    if (!same && !c->met && !c->seen.cut && !strstr(c->seen.names, text))
      eco_hint_offer(&c->seen, eco_cell_text(text, &r->job.region, r->job.error));
    c->met |= same, taken &= same;
  }
  return taken;
}

static int read_conditions(eco_map_reading *r, condition *all) {
  int count = 0;
  if (eco_map_asked(r, "where", MOST_CONDITIONS))
    eco_gdal_refuse(&r->job, "`where` may name at most %d attributes", MOST_CONDITIONS);
  for (const char *name; count < MOST_CONDITIONS && (name = eco_map_asked(r, "where", count));
       count++) {
    condition *c = &all[count];
    *c = (condition){.text = eco_map_asked(r, "is", count)};
    c->field = find_field(r, name, &c->numeric), c->seen = eco_hint_for(c->text);
    if (!eco_cell_number(c->text, NULL, &c->number)) c->number = (double)NAN;
  }
  return count;
}

typedef bool feature_visitor(eco_map_reading *r, void *own, eco_envelope box, void *context);

/* Visits those that are asked for and have a shape, and finds the box round them. */
static bool each_feature(eco_map_reading *r, feature_visitor *visit, void *context,
                         eco_envelope *all) {
  condition conditions[MOST_CONDITIONS];
  int count = read_conditions(r, conditions);
  *all = ECO_NO_ENVELOPE;
  eco_gdal.OGR_L_ResetReading(r->layer);
  eco_gdal.CPLErrorReset();
  for (void *own; !eco_failed(r->job.error) && (own = eco_gdal.OGR_L_GetNextFeature(r->layer));
       eco_gdal.OGR_F_Destroy(own)) {
    void *geometry = eco_gdal.OGR_F_GetGeometryRef(own);
    eco_envelope box;
    if (eco_gdal.CPLGetLastErrorType() >= GDAL_FAILURE) eco_map_refuse_damaged(r);
    if (!geometry || eco_gdal.OGR_G_IsEmpty(geometry) || !meets(r, own, conditions, count))
      continue;
    eco_gdal.OGR_G_GetEnvelope(geometry, &box);
    *all = eco_envelopes_joined(*all, box);
    if (visit) visit(r, own, box, context);
  }
  if (eco_gdal.CPLGetLastErrorType() >= GDAL_FAILURE) eco_map_refuse_damaged(r);
  for (int i = 0; i < count; i++)
    if (!conditions[i].met)
      eco_gdal_refuse(&r->job, "no feature has `%.80s` for its `%.80s`%s", conditions[i].text,
                      eco_map_asked(r, "where", i), eco_hint_text(&conditions[i].seen));
  if (all->west > all->east)
    eco_gdal_refuse(&r->job, count ? "no feature has all of those attributes"
                                   : "this has no features with a shape");
  return !eco_failed(r->job.error) && eco_map_check_not_degrees(r, *all);
}

bool eco_features_box(eco_map_reading *r, eco_envelope *box) {
  return each_feature(r, NULL, NULL, box);
}

typedef struct {
  feature_list features;
  void *to_world;
  eco_envelope near; /* in the file's system */
  int attribute;
  bool numeric, any_inside;
} gathering;

static bool touch(eco_envelope a, eco_envelope b) {
  return a.west <= b.east && a.east >= b.west && a.south <= b.north && a.north >= b.south;
}

/* A line that is straight in one system is curved in another, so a long one is cut up first. */
static bool gather_one(eco_map_reading *r, void *own, eco_envelope box, void *context) {
  gathering *g = context;
  if (!touch(box, g->near) ||
      (g->attribute >= 0 && !eco_gdal.OGR_F_IsFieldSetAndNotNull(own, g->attribute)))
    return true;
  feature kept = {
      eco_gdal_keep(&r->job,
                    eco_gdal.OGR_G_GetLinearGeometry(eco_gdal.OGR_F_GetGeometryRef(own), 0, NULL),
                    eco_gdal.OGR_G_DestroyGeometry),
      .value = 1};
  if (!kept.geometry) return eco_gdal_failed(&r->job, "a feature cannot be read");
  if (g->to_world) {
    eco_gdal.OGR_G_Segmentize(
        kept.geometry, fmax(g->near.north - g->near.south, box.east - box.west) / PIECES_ALONG);
    if (eco_gdal.OGR_G_Transform(kept.geometry, g->to_world))
      return eco_gdal_failed(&r->job, "a feature cannot be projected onto the world");
  }
  eco_gdal.OGR_G_GetEnvelope(kept.geometry, &box);
  g->any_inside |= touch(box, r->world);
  if (g->attribute >= 0 && g->numeric)
    kept.value = eco_gdal.OGR_F_GetFieldAsDouble(own, g->attribute);
  if (g->attribute >= 0 && !g->numeric)
    kept.word = eco_cell_text(eco_gdal.OGR_F_GetFieldAsString(own, g->attribute), &r->job.region,
                              r->job.error);
  return ECO_APPEND(&r->job.region, g->features, r->job.error, kept);
}

/* What lies a little outside the world is kept, since it may be the nearest to a place inside. */
static bool gather(eco_map_reading *r, feature_list *features) {
  const char *attribute = eco_map_asked(r, "attribute", 0);
  double margin = fmax(r->world.east - r->world.west, r->world.north - r->world.south) / 2;
  gathering g = {.to_world = eco_crs_transformation(&r->job, r->crs, r->world_crs),
                 .near = {r->world.west - margin, r->world.east + margin, r->world.south - margin,
                          r->world.north + margin}};
  eco_envelope all;
  g.attribute = attribute ? find_field(r, attribute, &g.numeric) : -1;
  if (!eco_crs_move_box(eco_crs_transformation(&r->job, r->world_crs, r->crs), &g.near) ||
      g.near.west > g.near.east)
    g.near = (eco_envelope){-1e9, 1e9, -1e9, 1e9};
  if (!each_feature(r, gather_one, &g, &all)) return false;
  *features = g.features;
  return g.any_inside || eco_map_refuse_apart(r, all);
}

/* ---- As shapes ---- */

static bool is_polygon(void *geometry) {
  return eco_same(eco_gdal.OGR_G_GetGeometryName(geometry), "POLYGON");
}

static bool add_chain(eco_map_reading *r, eco_bytes *out, void *chain, eco_chain_kind kind) {
  int count = eco_gdal.OGR_G_GetPointCount(chain);
  if (kind != ECO_OPEN_LINE) count--; /* a ring repeats its first point */
  bool added = count < 1 || eco_bytes_add(out, (char *)(double[]){kind, count}, 2 * sizeof(double));
  for (int i = 0; added && i < count; i++)
    added = eco_bytes_add(
        out, (char *)(double[]){eco_gdal.OGR_G_GetX(chain, i), eco_gdal.OGR_G_GetY(chain, i)},
        2 * sizeof(double));
  if (!added) return eco_out_of_memory(r->job.error);
  return out->size <= 2 * sizeof(double) * ECO_MAX_CORNERS ||
         eco_gdal_refuse(
             &r->job,
             "the features may have at most %d points; simplify them, or choose some with `where`",
             ECO_MAX_CORNERS);
}

/* Polygons go to `polygons` instead, unless that is NULL. */
static bool add_shape(eco_map_reading *r, eco_bytes *out, void *geometry, void *polygons) {
  int parts = eco_gdal.OGR_G_GetGeometryCount(geometry);
  if (polygons && is_polygon(geometry))
    return !eco_gdal.OGR_G_AddGeometry(polygons, geometry) || eco_out_of_memory(r->job.error);
  for (int i = 0; i < parts; i++) {
    void *part = eco_gdal.OGR_G_GetGeometryRef(geometry, i);
    if (!(is_polygon(geometry) ? add_chain(r, out, part, i ? ECO_HOLE : ECO_OUTER_RING)
                               : add_shape(r, out, part, polygons)))
      return false;
  }
  return parts || eco_gdal.OGR_G_IsEmpty(geometry) || add_chain(r, out, geometry, ECO_OPEN_LINE);
}

/* Polygons are merged, so that a border between two is no edge. Those that cross themselves cannot
 * be, and stay as they are. */
bool eco_features_give_shapes(eco_map_reading *r) {
  feature_list all;
  eco_bytes out = {0};
  void *polygons = eco_gdal_keep(&r->job, eco_gdal.OGR_G_CreateGeometry(GDAL_MULTIPOLYGON),
                                 eco_gdal.OGR_G_DestroyGeometry);
  if (!polygons || !gather(r, &all)) return false;
  for (int i = 0; i < all.count && add_shape(r, &out, all.items[i].geometry, polygons);) i++;
  void *merged = eco_gdal.OGR_G_GetGeometryCount(polygons) > 1
                     ? eco_gdal_keep(&r->job, eco_gdal.OGR_G_UnionCascaded(polygons),
                                     eco_gdal.OGR_G_DestroyGeometry)
                     : NULL;
  add_shape(r, &out, merged ? merged : polygons, NULL);
  eco_map_header header = {ECO_MAP_MAGIC, 0, 0, 1, 1, 1, 1, 1, (double)out.size, 0};
  bool given = eco_map_give(r, &header, sizeof header) && eco_map_give(r, out.data, out.size);
  eco_bytes_free(&out);
  return given;
}

/* ---- As cells ---- */

static int by_word(const void *a, const void *b) {
  return strcmp((*(feature *const *)a)->word, (*(feature *const *)b)->word);
}

/* Codes are often stored as text, and so is a quantity that has a gap such as `n/a`. */
static bool take_as_numbers(feature_list all) {
  for (int i = 0; i < all.count; i++)
    if (!eco_cell_number(all.items[i].word, NULL, &all.items[i].value)) return false;
  return true;
}

/* Numbers the words from 1, in order, and returns the lines that name them. */
static const char *number_words(eco_map_reading *r, feature_list all) {
  feature **sorted = ECO_NEW(&r->job.region, feature *, all.count, r->job.error);
  const char *text = "";
  if (!sorted || !all.items->word || take_as_numbers(all)) return text;
  for (int i = 0; i < all.count; i++) sorted[i] = &all.items[i];
  qsort(sorted, (size_t)all.count, sizeof(feature *), by_word);
  for (int i = 0, code = 0; i < all.count; i++) {
    bool is_new = !i || by_word(&sorted[i - 1], &sorted[i]);
    sorted[i]->value = code += is_new;
    if (!is_new) continue;
    if (code > ECO_MAX_CLASSES)
      return eco_gdal_refuse(&r->job, "a layer may have at most %d classes", ECO_MAX_CLASSES), "";
    text =
        eco_region_format(&r->job.region, r->job.error, "%s%d %s\n", text, code, sorted[i]->word);
  }
  return text;
}

/* A polygon has the cells whose middles it holds, and a line every cell that it touches. */
bool eco_features_give_cells(eco_map_reading *r) {
  feature_list all;
  eco_map_header h;
  double longer = fmax(r->world.east - r->world.west, r->world.north - r->world.south);
  if (!gather(r, &all) || !eco_map_cover_world(r, longer / USUAL_CELLS_ALONG, &h)) return false;
  const char *names = number_words(r, all);
  void *raster =
      eco_gdal_keep(&r->job,
                    eco_gdal.GDALCreate(eco_gdal.GDALGetDriverByName("MEM"), "", (int)h.columns,
                                        (int)h.rows, 1, GDAL_FLOAT32, NULL),
                    eco_gdal.GDALClose);
  void **shapes = ECO_NEW(&r->job.region, void *, all.count, r->job.error);
  double *values = ECO_NEW(&r->job.region, double, all.count, r->job.error);
  if (!raster || !shapes || !values) return eco_out_of_memory(r->job.error);
  eco_gdal.GDALSetGeoTransform(
      raster, (double[]){h.west, h.side, 0, h.south + h.rows * h.side, 0, -h.side});
  eco_gdal.GDALFillRaster(eco_gdal.GDALGetRasterBand(raster, 1),
                          eco_map_asked(r, "attribute", 0) ? (double)NAN : 0, 0);
  for (int thin = 0; thin < 2; thin++) {
    int count = 0;
    for (int i = 0; i < all.count; i++)
      if ((eco_gdal.OGR_G_GetDimension(all.items[i].geometry) < 2) == thin)
        shapes[count] = all.items[i].geometry, values[count++] = all.items[i].value;
    if (count && eco_gdal.GDALRasterizeGeometries(
                     raster, 1, &(int){1}, count, shapes, NULL, NULL, values,
                     (const char *[]){thin ? "ALL_TOUCHED=TRUE" : NULL, NULL}, NULL, NULL))
      return eco_gdal_failed(&r->job, "these features cannot be drawn on cells");
  }
  return eco_map_give_cells(r, h, raster, raster, names);
}
