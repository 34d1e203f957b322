/* Zones. */
#include "space/zones.h"

const eco_table eco_zone_table = {
    .name = "named zone",
    .doc = "An area that expressions, `place` and `keep_inside` know by name. It may move with "
           "`time`.",
    .parts = (const eco_table *const[]){&eco_box_part.table, &eco_circle_part.table, NULL},
};

const eco_builtin eco_zone_names[] = {
    {"ZONE.inside", "Whether this is in the zone, or on its edge."},
    {"ZONE.distance", "How far it is to the zone; 0 inside."},
    {"ZONE.x", "The zone's centre; `ZONE.y` likewise."},
    {0},
};

static eco_area named_area(eco_plan *plan, const eco_reader *reader) {
  const eco_node *name = eco_given(reader, "zone");
  eco_hint hint = eco_hint_for(name->text);
  for (int i = 0; i < plan->layout->zones.count; i++) {
    if (eco_same(plan->layout->zones.items[i].name, name->text))
      return plan->layout->zones.items[i].area;
    eco_hint_offer(&hint, plan->layout->zones.items[i].name);
  }
  eco_reject(plan->graph.error, name->site, "there is no zone `%.80s`%s", name->text,
             hint.count ? eco_hint_text(&hint) : "; the scenario has none under `zones`");
  return eco_whole_world(plan);
}

const eco_shape_part eco_zone_part = {
    {.name = "zone",
     .doc = "One of the scenario's `zones`. Agents are placed in it at random.",
     .keys = (const eco_key[]){{"zone", ECO_TEXT, .doc = "Its name."}, {0}}},
    .area = named_area,
};

static bool is_shared(const eco_graph *g, eco_vector vector) {
  return eco_level_of(g, vector.x) <= ECO_SHARED && eco_level_of(g, vector.y) <= ECO_SHARED;
}

static void define_names(eco_plan *plan, const char *name, eco_area area) {
  eco_graph *g = &plan->graph;
  eco_vector here = {eco_column_value(g, ECO_X), eco_column_value(g, ECO_Y)};
  eco_expr distance = vec_length(g, eco_area_overshoot(plan, area, here, ECO_ZERO));
  eco_scope_define(g, &plan->land, name, "inside", ex_at_most(g, distance, ECO_ZERO), ECO_PLAIN);
  eco_scope_define(g, &plan->land, name, "distance", distance, ECO_LENGTH);
  eco_scope_define(g, &plan->scope, name, "x", area.centre.x, ECO_LENGTH);
  eco_scope_define(g, &plan->scope, name, "y", area.centre.y, ECO_LENGTH);
}

static bool build_zone(eco_plan *plan, const eco_reader *scenario, eco_entry entry) {
  eco_graph *g = &plan->graph;
  const char *name = entry.key->text;
  if (eco_node_entry(eco_given(scenario, "species"), name) ||
      eco_node_entry(eco_given(scenario, "fields"), name))
    return eco_reject(g->error, entry.key->site,
                      "`%s` is already a species or a field; choose another name", name);
  eco_reader own;
  if (!eco_plan_claim_name(plan, NULL, name, entry.key->site) ||
      !eco_reader_open(&own, scenario, entry.value, &eco_zone_table, name))
    return false;
  eco_area area = ((const eco_shape_part *)own.record.part)->area(plan, &own);
  if (eco_failed(g->error)) return false;
  if (!is_shared(g, area.centre) || !is_shared(g, area.half))
    return eco_reject(g->error, entry.value->site,
                      "a zone is the same for all, so it cannot use a random draw");
  define_names(plan, name, area);
  return ECO_APPEND(g->region, plan->layout->zones, g->error, (struct eco_zone){name, area});
}

bool eco_zones_build(eco_plan *plan, const eco_reader *scenario) {
  const eco_node *all = eco_given(scenario, "zones");
  for (int i = 0; i < eco_node_count(all); i++)
    if (!build_zone(plan, scenario, all->entries[i])) return false;
  return !eco_failed(plan->graph.error);
}
