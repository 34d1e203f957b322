/* Reads the scenario's zones. */
#include "import/map.h"
#include "parts/environment/features.h"

bool eco_claim_ground_name(eco_plan *plan, const eco_node *name) {
  static const char *const keys[] = {"species", "fields", "zones", "lines", "layers"};
  for (int i = 0; i < ECO_COUNT_OF(keys); i++) {
    const eco_entry *other = eco_node_entry(eco_node_find(plan->scenario, keys[i]), name->text);
    if (other && other->key != name)
      return eco_reject(plan->graph.error, name->site,
                        "`%s` is already one of the `%s`; choose another name", name->text,
                        keys[i]);
  }
  return eco_plan_claim_name(plan, NULL, name->text, name->site);
}

const eco_outline *eco_read_outline(const eco_reader *reader, const char *key,
                                    eco_chain_kind kind) {
  eco_graph *g = reader->graph;
  const eco_node *list = eco_given(reader, key);
  int count = eco_node_item_count(list), fewest = kind == ECO_OPEN_LINE ? 2 : 3;
  if (count < fewest)
    return eco_reject(g->error, list->site, "this needs %d points or more", fewest), NULL;
  eco_outline *outline = ECO_NEW(g->region, eco_outline, 1, g->error);
  eco_position *points = ECO_NEW(g->region, eco_position, count, g->error);
  for (int i = 0; i < count && !eco_failed(g->error); i++) {
    const eco_node *node = eco_node_item(list, i);
    eco_vector point = eco_read_pair_node(reader, eco_record_key(&reader->record, key), node);
    if (eco_level_of(g, point.x) != ECO_CONSTANT || eco_level_of(g, point.y) != ECO_CONSTANT)
      eco_reject(g->error, node->site, "a point of `%s` may use only numbers", key);
    points[i] = (eco_position){eco_constant_of(g, point.x), eco_constant_of(g, point.y)};
  }
  return !eco_failed(g->error) &&
                 eco_outline_add(outline, points, count, kind, g->region, g->error) &&
                 eco_outline_finish(outline, g->region, g->error)
             ? outline
             : NULL;
}

static eco_area area_of(eco_plan *plan, const eco_outline *polygons) {
  if (!polygons) return eco_whole_world(plan);
  eco_graph *g = &plan->graph;
  eco_envelope box = polygons->boxes[1];
  return (eco_area){
      {eco_number(g, (box.west + box.east) / 2), eco_number(g, (box.south + box.north) / 2)},
      {eco_number(g, (box.east - box.west) / 2), eco_number(g, (box.north - box.south) / 2)},
      .polygons = polygons};
}

static eco_area polygon_area(eco_plan *plan, const eco_reader *reader) {
  return area_of(plan, eco_read_outline(reader, "polygon", ECO_OUTER_RING));
}

static const eco_statement polygon_account[] = {
    {ODD_PHRASE, "the polygon with the corners {polygon}"},
    {0},
};

static const eco_shape_part polygon_part = {
    {.name = "polygon",
     .account = polygon_account,
     .doc = "The ground inside some corners.",
     .keys = (const eco_key[]){{"polygon", ECO_PAIR, "Its corners, in order.", .holds = ECO_MANY,
                                .dimension = ECO_LENGTH, .range = ECO_BETWEEN(-1e9, 1e9)},
                               {0}}},
    .area = polygon_area,
};

static eco_area file_area(eco_plan *plan, const eco_reader *reader) {
  return area_of(plan, eco_map_fetch_outline(plan, &reader->record, true));
}

static const eco_statement polygons_of_a_map_account[] = {
    {ODD_PHRASE, "the polygons in {file}" ODD_MAP_FILE},
    {0},
};

static const eco_shape_part file_part = {
    {.name = "polygons of a map",
     .account = polygons_of_a_map_account,
     .doc = "All the polygons of a map, as one zone.",
     .keys =
         (const eco_key[]){
             {"file", ECO_TEXT,
              .doc = "A shapefile, a GeoPackage, GeoJSON, or any other that GDAL reads."},
             ECO_MAP_KEYS,
             {0}}},
    .area = file_area,
};

static const eco_statement named_zone_account[] = {
    {ODD_ENVIRONMENT, "- The zone *{@name}* is {@part}."},
    {ODD_TERMS, "{@name}.inside\tWhether the place is in that zone, or on its edge.\n"
                "{@name}.distance\tThe distance to that zone, or 0 inside it.\n"
                "{@name}.x, {@name}.y\tThe centre of that zone."},
    {0},
};

const eco_table eco_zone_table = {
    .name = "named zone",
    .account = named_zone_account,
    .doc = "An area that expressions, `place` and `keep_inside` know by name. It may move with "
           "`time`.",
    .keys =
        (const eco_key[]){
            ECO_COVER_KEY(
                "What its ground looks like, where it lies at the start. It then has no outline."),
            {0}},
    .parts = (const eco_table *const[]){&eco_box_part.table, &eco_circle_part.table,
                                        &polygon_part.table, &file_part.table, NULL},
};

const eco_builtin eco_zone_names[] = {
    {"ZONE.inside", "Whether this is in the zone, or on its edge."},
    {"ZONE.distance", "How far it is to the zone; 0 inside."},
    {"ZONE.x", "The zone's centre, or that of the box round its polygons; `ZONE.y` likewise."},
    {0},
};

static bool is_shared(const eco_graph *g, eco_vector vector) {
  return eco_level_of(g, vector.x) <= ECO_SHARED && eco_level_of(g, vector.y) <= ECO_SHARED;
}

static void define_names(eco_plan *plan, const char *name, eco_area area) {
  eco_graph *g = &plan->graph;
  eco_expr inside, distance;
  if (area.polygons) {
    inside = eco_outline_read(g, area.polygons, eco_plan_here(plan)).inside;
    distance = ex_if(g, inside, ECO_ZERO, eco_distance_to_outline(plan, area.polygons));
  } else {
    distance = vec_length(g, eco_area_overshoot(plan, area, eco_plan_here(plan), ECO_ZERO));
    inside = ex_at_most(g, distance, ECO_ZERO);
  }
  eco_scope_define(g, &plan->land, name, "inside", inside, ECO_PLAIN);
  eco_scope_define(g, &plan->land, name, "distance", distance, ECO_LENGTH);
  eco_scope_define(g, &plan->scope, name, "x", area.centre.x, ECO_LENGTH);
  eco_scope_define(g, &plan->scope, name, "y", area.centre.y, ECO_LENGTH);
}

static bool build_zone(eco_plan *plan, const eco_reader *scenario, eco_entry entry) {
  eco_graph *g = &plan->graph;
  const char *name = entry.key->text;
  eco_reader own;
  if (!eco_claim_ground_name(plan, entry.key) ||
      !eco_reader_open(&own, scenario, entry.value, &eco_zone_table, name))
    return false;
  eco_area area = ((const eco_shape_part *)own.record.part)->area(plan, &own);
  if (eco_failed(g->error)) return false;
  if (!is_shared(g, area.centre) || !is_shared(g, area.half))
    return eco_reject(g->error, entry.value->site,
                      "a zone is the same for all, so it cannot use a random draw");
  define_names(plan, name, area);
  return ECO_APPEND(g->region, plan->layout->zones, g->error,
                    (struct eco_zone){name, area, eco_cover_given(&own.record)});
}

bool eco_zones_build(eco_plan *plan, const eco_reader *scenario) {
  const eco_node *all = eco_given(scenario, "zones");
  for (int i = 0; i < eco_node_count(all); i++)
    if (!build_zone(plan, scenario, all->entries[i])) return false;
  return !eco_failed(plan->graph.error);
}
