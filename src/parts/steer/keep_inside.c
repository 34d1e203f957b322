/* The steering rule `keep_inside`. */
#include "parts/steer/steer.h"
#include "space/shapes.h"

static eco_area read_area(const eco_steering *steering, const eco_reader *reader) {
  eco_reader shape;
  if (eco_given(reader, "keep_inside")->kind != ECO_NODE_MAP ||
      !eco_reader_enter(&shape, reader, "keep_inside"))
    return eco_whole_world(steering->plan);
  return ((const eco_shape_part *)shape.record.part)->area(steering->plan, &shape);
}

static eco_urge build(const eco_steering *steering, const eco_reader *reader) {
  eco_graph *g = steering->graph;
  eco_area area = read_area(steering, reader);
  eco_expr tenth = ex_times(g, ex_min(g, area.half.x, area.half.y), 0.2);
  eco_expr margin = eco_read_or(reader, "margin", ex_max(g, tenth, eco_number(g, 1e-6)));
  eco_vector overshoot =
      eco_area_overshoot(steering->plan, area, steering->species->position, margin);
  return (eco_urge){.vector = vec_scale(g, overshoot, ex_div(g, eco_number(g, -1), margin)),
                    .applies = vec_points(g, overshoot),
                    .feedback.stiffness = ex_div(g, ECO_TRUE, margin)};
}

static const char *const whole[] = {"world", NULL};

static const eco_key keys[] = {
    {"keep_inside", ECO_TEXT | ECO_RECORD, "The whole world, or an area.", .choices = whole,
     .table = &eco_area_table},
    {"margin", ECO_EXPRESSION,
     "How far from the edge the push begins. The default is a tenth of the area's narrower side.",
     .dimension = ECO_LENGTH, .range = ECO_ABOVE(0)},
    {0},
};

static const eco_statement keep_inside_account[] = {
    {ODD_PHRASE,
     "*keep inside* {keep_inside=world?the world|{keep_inside}}, with {margin?$m = {margin}$|$m$ "
     "a tenth of its narrower side}"},
    {ODD_STEERING | ODD_GENERAL,
     "*Keep inside* applies outside the area shrunk by the margin $m$. It gives the vector to "
     "the nearest point of that shrunken area, divided by $m$, and has the stiffness $q = 1/m$."},
    {ODD_ADAPTATION, "turns back from the edge of an area"},
    {0},
};

const eco_rule_part eco_keep_inside_part = {
    {.name = "keep_inside",
     .account = keep_inside_account,
     .doc = "Inwards from an area's edge. The push grows in a straight line, from 0 at the margin "
            "through 1 at the edge.",
     .source = "Jonsson and Ljungberg (2017), section 3.3",
     .keys = keys},
    build,
};
