/* Shapes on the ground. */
#include "space/shapes.h"

#include "base/maths.h"
#include "space/outline.h"

#define CENTRE_KEY                                                                                 \
  { "centre", ECO_PAIR, "Its centre. The default is the world's.", .dimension = ECO_LENGTH }

static const eco_vector nothing = {ECO_ZERO, ECO_ZERO};

eco_area eco_whole_world(eco_plan *plan) {
  eco_vector half = vec_scale(&plan->graph, plan->size, eco_number(&plan->graph, 0.5));
  return (eco_area){half, .half = half};
}

static eco_vector read_centre(eco_plan *plan, const eco_reader *reader) {
  return eco_read_pair(reader, "centre", eco_whole_world(plan).centre);
}

void eco_require_inside(eco_plan *plan, eco_vector centre, eco_vector half, eco_site site) {
  if (plan->edges != ECO_WALL) return;
  eco_graph *g = &plan->graph;
  eco_area world = eco_whole_world(plan);
  eco_vector off = vec_sub(g, centre, world.centre);
  eco_vector room = vec_sub(g, vec_scale(g, world.half, eco_number(g, 1 + 1e-9)), half);
  eco_expr fits =
      ex_and(g, ex_at_most(g, ex_abs(g, off.x), room.x), ex_at_most(g, ex_abs(g, off.y), room.y));
  eco_require(g, fits, site,
              "this reaches outside the world's walls; positions run from [0, 0] in the south-west "
              "to the world's size");
}

static eco_area box_area(eco_plan *plan, const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  eco_vector half = vec_scale(g, eco_read_pair(reader, "box", nothing), eco_number(g, 0.5));
  eco_record_either(&reader->record, "centre", "corner", g->error);
  if (!eco_given(reader, "corner")) return (eco_area){read_centre(plan, reader), .half = half};
  return (eco_area){vec_add(g, eco_read_pair(reader, "corner", nothing), half), .half = half};
}

static const eco_statement box_account[] = {
    {ODD_PHRASE,
     "a {box:list?rectangle of width and height|square of side} {box}, {corner?with its "
     "south-west corner at {corner}|centred {centre?at {centre}|in the world}}"},
    {0},
};

const eco_shape_part eco_box_part = {
    {.name = "box",
     .account = box_account,
     .doc = "A rectangle. Agents are placed in it at random.",
     .keys = (const eco_key[]){{"box", ECO_PAIR | ECO_EXPRESSION,
                                "Its width and height, or one length for a square.",
                                .dimension = ECO_LENGTH, .range = ECO_AT_LEAST(0)},
                               CENTRE_KEY,
                               {"corner", ECO_PAIR, "Its south-west corner, instead of its centre.",
                                .dimension = ECO_LENGTH},
                               {0}}},
    .area = box_area,
};

static eco_area circle_area(eco_plan *plan, const eco_reader *reader) {
  eco_expr radius = eco_read(reader, "circle");
  return (eco_area){read_centre(plan, reader), {radius, radius}, .round = true};
}

static const eco_statement circle_account[] = {
    {ODD_PHRASE, "a disc of radius {circle}, centred {centre?at {centre}|in the world}"},
    {0},
};

const eco_shape_part eco_circle_part = {
    {.name = "circle",
     .account = circle_account,
     .doc = "A disc. Agents are placed in it at random.",
     .keys = (const eco_key[]){{"circle", ECO_EXPRESSION, "Its radius.", .dimension = ECO_LENGTH,
                                .range = ECO_AT_LEAST(0)},
                               CENTRE_KEY,
                               {0}}},
    .area = circle_area,
};

static eco_spot ring_spot(eco_plan *plan, const eco_reader *reader, eco_expr count) {
  eco_graph *g = &plan->graph;
  eco_expr radius = eco_read(reader, "ring");
  eco_vector centre = read_centre(plan, reader);
  eco_require_inside(plan, centre, (eco_vector){radius, radius}, reader->record.site);
  eco_expr angle = ex_times(g, ex_div(g, eco_leaf(g, ECO_OP_ORDINAL, 0), count), 2 * ECO_PI);
  return (eco_spot){.position = vec_add(g, centre, vec_scale(g, vec_at_angle(g, angle), radius)),
                    .heading = angle};
}

static const eco_statement ring_account[] = {
    {ODD_PHRASE,
     "evenly round a circle of radius {ring}, centred {centre?at {centre}|in the world}, "
     "anticlockwise from the east and facing outwards"},
    {0},
};

const eco_shape_part eco_ring_part = {
    {.name = "ring",
     .account = ring_account,
     .doc = "Agents stand evenly round a circle, anticlockwise from the east, and face outwards.",
     .keys = (const eco_key[]){{"ring", ECO_EXPRESSION, "Its radius.", .dimension = ECO_LENGTH,
                                .range = ECO_AT_LEAST(0)},
                               CENTRE_KEY,
                               {0}}},
    .spot = ring_spot,
};

static eco_vector read_point(eco_plan *plan, const eco_reader *reader, const char *name) {
  eco_vector point = eco_read_pair(reader, name, nothing);
  eco_require_inside(plan, point, nothing, eco_site_of(reader, name));
  return point;
}

static eco_spot line_spot(eco_plan *plan, const eco_reader *reader, eco_expr count) {
  eco_graph *g = &plan->graph;
  eco_vector from = read_point(plan, reader, "line"), to = read_point(plan, reader, "to");
  eco_expr gaps = ex_max(g, ex_sub(g, count, ECO_TRUE), ECO_TRUE);
  eco_expr share = ex_div(g, eco_leaf(g, ECO_OP_ORDINAL, 0), gaps);
  return (eco_spot){.position = vec_add(g, from, vec_scale(g, vec_sub(g, to, from), share)),
                    .heading = ECO_ABSENT};
}

static const eco_statement line_account[] = {
    {ODD_PHRASE, "evenly along the line from {line} to {to}"},
    {0},
};

const eco_shape_part eco_line_part = {
    {.name = "line",
     .account = line_account,
     .doc = "Agents stand evenly along a line, from end to end.",
     .keys = (const eco_key[]){{"line", ECO_PAIR, "One end.", .dimension = ECO_LENGTH},
                               {"to", ECO_PAIR, "The other end.", .required = true,
                                .dimension = ECO_LENGTH},
                               {0}}},
    .spot = line_spot,
};

static eco_spot point_spot(eco_plan *plan, const eco_reader *reader, eco_expr count) {
  (void)count;
  return (eco_spot){.position = read_point(plan, reader, "point"), .heading = ECO_ABSENT};
}

static const eco_statement point_account[] = {
    {ODD_PHRASE, "at {point}"},
    {0},
};

const eco_shape_part eco_point_part = {
    {.name = "point",
     .account = point_account,
     .doc = "Each agent stands where two expressions say. With draws they make a cloud, and with "
            "`index` any pattern. If those carry one outside the walls, it stands at the wall.",
     .keys = (const eco_key[]){{"point", ECO_PAIR, "The position.", .dimension = ECO_LENGTH}, {0}}},
    .spot = point_spot,
};

static const eco_statement area_account[] = {
    {ODD_PHRASE, "{@part}"},
    {0},
};

const eco_table eco_area_table = {
    .name = "area",
    .account = area_account,
    .doc = "A piece of ground.",
    .parts = (const eco_table *const[]){&eco_box_part.table, &eco_circle_part.table,
                                        &eco_zone_part.table, NULL},
};

eco_vector eco_anywhere_in(eco_graph *g, eco_area area, uint64_t stream) {
  if (area.polygons) return eco_outline_anywhere(g, area.polygons, stream);
  eco_expr u = ex_uniform(g, eco_substream(stream, "x")),
           v = ex_uniform(g, eco_substream(stream, "y"));
  if (area.round) {
    eco_vector way = vec_at_angle(g, ex_times(g, v, 2 * ECO_PI));
    /* No wider than the widest world, or the young of young could land at infinity. */
    eco_expr radius = eco_guarded(g, (eco_guard){area.half.x, "radius", g->site,
                                                 ECO_BETWEEN(0, 1e9), .dimension = ECO_LENGTH});
    return vec_add(g, area.centre, vec_scale(g, way, ex_mul(g, radius, ex_sqrt(g, u))));
  }
  eco_vector low = vec_sub(g, area.centre, area.half), high = vec_add(g, area.centre, area.half);
  return (eco_vector){ex_lerp(g, low.x, high.x, u), ex_lerp(g, low.y, high.y, v)};
}

eco_expr eco_is_outside(eco_plan *plan, eco_vector at) {
  eco_graph *g = &plan->graph;
  eco_vector room = vec_sub(g, plan->size, at);
  return ex_less(g, ex_min(g, ex_min(g, at.x, at.y), ex_min(g, room.x, room.y)), ECO_ZERO);
}

eco_spot eco_shape_spot(eco_plan *plan, const eco_reader *reader, eco_expr count) {
  const eco_shape_part *part = (const eco_shape_part *)reader->record.part;
  if (part && part->spot) return part->spot(plan, reader, count);
  eco_area area = part ? part->area(plan, reader) : eco_whole_world(plan);
  if (part && !area.polygons) eco_require_inside(plan, area.centre, area.half, reader->record.site);
  eco_spot spot = {eco_anywhere_in(&plan->graph, area, reader->stream), .heading = ECO_ABSENT};
  if (area.polygons && plan->edges != ECO_OPEN) spot.outside = eco_is_outside(plan, spot.position);
  return spot;
}

static eco_expr beyond(eco_graph *g, eco_expr offset, eco_expr half, eco_expr inset) {
  eco_expr room = ex_max(g, ex_sub(g, half, inset), ECO_ZERO);
  return ex_sub(g, offset, ex_clamp(g, offset, ex_negate(g, room), room));
}

eco_vector eco_area_overshoot(eco_plan *plan, eco_area area, eco_vector position, eco_expr inset) {
  eco_graph *g = &plan->graph;
  if (area.polygons) {
    eco_outline_reading edge = eco_outline_read(g, area.polygons, position);
    eco_expr out = ex_if(g, edge.inside, ex_max(g, ex_sub(g, inset, edge.distance), ECO_ZERO),
                         ex_negate(g, ex_add(g, edge.distance, inset)));
    return vec_scale(g, vec_unit(g, edge.nearest), out);
  }
  eco_vector offset = eco_plan_offset(plan, area.centre, position);
  if (area.round)
    return vec_scale(g, vec_unit(g, offset), beyond(g, vec_length(g, offset), area.half.x, inset));
  return (eco_vector){beyond(g, offset.x, area.half.x, inset),
                      beyond(g, offset.y, area.half.y, inset)};
}
