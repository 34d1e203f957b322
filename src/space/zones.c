/* Zones. */
#include "space/zones.h"

#include <math.h>

#include "space/outline.h"

const struct eco_zone *eco_zone_find(const eco_plan *plan, const eco_node *name) {
  eco_hint hint = eco_hint_for(name->text);
  for (int i = 0; i < plan->layout->zones.count; i++) {
    if (eco_same(plan->layout->zones.items[i].name, name->text))
      return &plan->layout->zones.items[i];
    eco_hint_offer(&hint, plan->layout->zones.items[i].name);
  }
  eco_reject(plan->graph.error, name->site, "there is no zone `%.80s`%s", name->text,
             hint.count ? eco_hint_text(&hint) : "; the scenario has none under `zones`");
  return NULL;
}

bool eco_zone_holds(const struct eco_zone *zone, const eco_state *state, eco_position at) {
  eco_area area = zone->area;
  if (area.polygons) return eco_outline_holds(area.polygons, at);
  double east =
             (at.x - eco_shared_value(state, area.centre.x)) / eco_shared_value(state, area.half.x),
         north =
             (at.y - eco_shared_value(state, area.centre.y)) / eco_shared_value(state, area.half.y);
  return area.round ? east * east + north * north <= 1 : fmax(fabs(east), fabs(north)) <= 1;
}

static eco_area named_area(eco_plan *plan, const eco_reader *reader) {
  const struct eco_zone *zone = eco_zone_find(plan, eco_given(reader, "zone"));
  return zone ? zone->area : eco_whole_world(plan);
}

static const eco_statement zone_account[] = {
    {ODD_PHRASE, "the zone {zone}"},
    {0},
};

const eco_shape_part eco_zone_part = {
    {.name = "zone",
     .account = zone_account,
     .doc = "One of the scenario's `zones`. Agents are placed in it at random.",
     .keys = (const eco_key[]){{"zone", ECO_TEXT, .doc = "Its name."}, {0}}},
    .area = named_area,
};
