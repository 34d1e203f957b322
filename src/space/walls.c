/* Reads the scenario's walls. */
#include "space/walls.h"

#include "base/maths.h"
#include "space/outline.h"
#include "space/zones.h"

enum { RING_SIDES = 64 };

static const eco_statement wall_account[] = {
    {ODD_ENVIRONMENT,
     "- A wall {along?{round?forms the ellipse between the corners|runs through} "
     "{along}{closed?, and back to the start}}{round_zone?surrounds the zone "
     "{round_zone}}{follows?follows the line {follows}}{thickness?, and is {thickness} thick}. "
     "It blocks movement{opaque?, sight and actions}{when? while {when}}."},
    {0},
};

const eco_table eco_wall_table = {
    .name = "wall",
    .account = wall_account,
    .doc = "Straight stretches from point to point. Nobody who does not fly passes through one, at "
           "any speed.",
    .keys =
        (const eco_key[]){
            {"along", ECO_PAIR, "Two points or more; or with `round`, two opposite corners.",
             .holds = ECO_MANY, .reach = ECO_FROM_PARAMETERS, .dimension = ECO_LENGTH,
             .range = ECO_BETWEEN(-1e9, 1e9)},
            {"round_zone", ECO_TEXT,
             .doc = "Instead of `along`: a zone of polygons, such as lakes, which it keeps "
                    "everyone out of."},
            {"follows", ECO_TEXT, .doc = "Or one of the `lines`, such as a fence."},
            {"closed", ECO_FLAG, "The last point is joined to the first.", .default_text = "false"},
            {"round", ECO_FLAG,
             "It is the ellipse that fits between those corners, in 64 stretches.",
             .default_text = "false"},
            {"thickness", ECO_EXPRESSION, "How thick it is.", "0", .reach = ECO_FROM_PARAMETERS,
             .dimension = ECO_LENGTH, .range = ECO_BETWEEN(0, 1e9)},
            {"opaque", ECO_FLAG, "It blocks sight and acts. A fence does not.",
             .default_text = "true"},
            {"when", ECO_EXPRESSION, "It stands only while this holds, as a gate does.", "true",
             .reach = ECO_WORLD_WIDE, .condition = true},
            {0}},
};

bool eco_plan_add_wall(eco_plan *plan, struct eco_wall wall) {
  eco_graph *g = &plan->graph;
  if (eco_failed(g->error)) return false;
  plan->has_obstacles = true;
  plan->has_cover |= wall.opaque;
  plan->layout->walls_come_and_go |= eco_level_of(g, wall.stands) == ECO_SHARED;
  return ECO_APPEND(g->region, plan->layout->walls, g->error, wall);
}

static eco_vector read_corner(eco_plan *plan, const eco_reader *own, int index) {
  const eco_node *node = eco_node_item(eco_given(own, "along"), index);
  eco_vector corner = eco_read_pair_node(own, eco_record_key(&own->record, "along"), node);
  eco_require_inside(plan, corner, (eco_vector){0}, node->site);
  return corner;
}

static eco_vector point_on_ring(eco_graph *g, eco_vector from, eco_vector to, int number) {
  double angle = 2 * ECO_PI * (number % RING_SIDES) / RING_SIDES;
  return (eco_vector){ex_lerp(g, from.x, to.x, eco_number(g, (1 + eco_cos(angle)) / 2)),
                      ex_lerp(g, from.y, to.y, eco_number(g, (1 + eco_sin(angle)) / 2))};
}

static bool add_ring(eco_plan *plan, const eco_reader *own, struct eco_wall wall) {
  if (eco_node_item_count(eco_given(own, "along")) > 2)
    return eco_reject(plan->graph.error, eco_site_of(own, "along"),
                      "a round wall needs just two corners");
  eco_vector from = read_corner(plan, own, 0), to = read_corner(plan, own, 1);
  for (int i = 0; i < RING_SIDES; i++) {
    wall.from = point_on_ring(&plan->graph, from, to, i);
    wall.to = point_on_ring(&plan->graph, from, to, i + 1);
    if (!eco_plan_add_wall(plan, wall)) return false;
  }
  return true;
}

static const eco_outline *outline_named(eco_plan *plan, const eco_reader *own) {
  const eco_node *name = eco_given(own, "follows");
  for (int i = 0; name && i < plan->layout->lines.count; i++)
    if (eco_same(plan->layout->lines.items[i].name, name->text))
      return plan->layout->lines.items[i].outline;
  if (name)
    return eco_reject(plan->graph.error, name->site, "there is no `%.80s` under `lines`",
                      name->text),
           NULL;
  const struct eco_zone *zone = eco_zone_find(plan, eco_given(own, "round_zone"));
  if (zone && !zone->area.polygons)
    eco_reject(plan->graph.error, eco_site_of(own, "round_zone"),
               "this zone is no polygon; for a box or a circle, give the wall `along`");
  return zone ? zone->area.polygons : NULL;
}

static bool add_outline(eco_plan *plan, const eco_reader *own, struct eco_wall wall) {
  eco_graph *g = &plan->graph;
  const eco_outline *outline = outline_named(plan, own);
  if (!outline) return false;
  if (eco_given(own, "round_zone"))
    plan->layout->walled_in =
        ex_or(g, plan->layout->walled_in,
              ex_and(g, wall.stands, eco_outline_read(g, outline, eco_plan_here(plan)).inside));
  for (int i = 0; i < outline->segments.count; i++) {
    eco_segment s = outline->segments.items[i];
    wall.from = (eco_vector){eco_number(g, s.from.x), eco_number(g, s.from.y)};
    wall.to = (eco_vector){eco_number(g, s.to.x), eco_number(g, s.to.y)};
    if (eco_squared_gap(s.from, s.to) > 0 && !eco_plan_add_wall(plan, wall)) return false;
  }
  return true;
}

static bool read_wall(eco_plan *plan, const eco_reader *own) {
  eco_graph *g = &plan->graph;
  int corners = eco_node_item_count(eco_given(own, "along"));
  bool named = eco_given(own, "round_zone") || eco_given(own, "follows");
  if (!eco_record_either(&own->record, "along", "round_zone", g->error) ||
      !eco_record_either(&own->record, "along", "follows", g->error) ||
      !eco_record_either(&own->record, "round_zone", "follows", g->error))
    return false;
  if (corners < 2 && !named)
    return eco_reject(g->error, eco_site_of(own, "along"),
                      "a wall needs `along`, with two points or more, as in [[0, 5], [20, 5]]");
  struct eco_wall wall = {.opaque = eco_record_flag(&own->record, "opaque")};
  wall.thickness = eco_read(own, "thickness");
  wall.stands = eco_read(own, "when");
  if (named) return add_outline(plan, own, wall);
  if (eco_record_flag(&own->record, "round")) return add_ring(plan, own, wall);
  wall.to = read_corner(plan, own, 0);
  for (int i = 1; i < corners + eco_record_flag(&own->record, "closed"); i++) {
    wall.from = wall.to;
    wall.to = read_corner(plan, own, i % corners);
    if (!eco_plan_add_wall(plan, wall)) return false;
  }
  return !eco_failed(g->error);
}

bool eco_walls_build(eco_plan *plan, const eco_reader *scenario) {
  for (int i = 0; i < eco_node_item_count(eco_given(scenario, "walls")); i++) {
    eco_reader own;
    if (!eco_reader_open(&own, scenario, eco_node_item(eco_given(scenario, "walls"), i),
                         &eco_wall_table, "walls") ||
        !read_wall(plan, &own))
      return false;
  }
  return true;
}
