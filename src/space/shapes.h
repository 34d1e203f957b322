/* Shapes on the ground, in which agents are placed or kept. */
#ifndef ECO_SPACE_SHAPES_H
#define ECO_SPACE_SHAPES_H

#include "space/layout.h"

/* A circle has the same half-size both ways. Polygons have the box round them. */
typedef struct {
  eco_vector centre, half;
  bool round;
  const struct eco_outline *polygons; /* or NULL */
} eco_area;

typedef struct {
  eco_vector position;
  eco_expr heading; /* ECO_ABSENT, unless the shape has a way for agents to face */
  eco_expr outside; /* whether it was drawn beyond the world, as it may be from polygons */
} eco_spot;

typedef struct {
  eco_table table;
  eco_area (*area)(eco_plan *plan, const eco_reader *reader); /* for one that encloses ground */
  eco_spot (*spot)(eco_plan *plan, const eco_reader *reader, eco_expr count); /* for the rest */
} eco_shape_part;

extern const eco_shape_part eco_box_part, eco_circle_part, eco_ring_part, eco_line_part,
    eco_point_part, eco_zone_part;
extern const eco_table eco_area_table;

eco_area eco_whole_world(eco_plan *plan);

eco_vector eco_anywhere_in(eco_graph *g, eco_area area, uint64_t stream);

/* Where one of `count` agents stands, in the record's shape or anywhere when it has none. */
eco_spot eco_shape_spot(eco_plan *plan, const eco_reader *reader, eco_expr count);

/* From the nearest point that is at least `inset` inside the area, to `position`. */
eco_vector eco_area_overshoot(eco_plan *plan, eco_area area, eco_vector position, eco_expr inset);

/* In a walled world, refuses a box about `centre` that reaches outside. */
void eco_require_inside(eco_plan *plan, eco_vector centre, eco_vector half, eco_site site);

/* Whether a point lies beyond the world's box. */
eco_expr eco_is_outside(eco_plan *plan, eco_vector at);

#endif
