/* What obstacles mean to a body that stands or moves among them. One that overlaps an obstacle
 * already, as when a carcass appears under it, may go any way but further in. */
#ifndef ECO_SPACE_CLEARANCE_H
#define ECO_SPACE_CLEARANCE_H

#include "space/obstacles.h"
#include "state/plan.h"

/* Whether the obstacle touches the line between two points; and whether any that is opaque does. */
bool eco_capsule_parts(const eco_capsule *capsule, double x, double y, double to_x, double to_y);
bool eco_cover_parts(const eco_state *state, double x, double y, double to_x, double to_y);

/* Whether cover hides one point from another, as in sight: nothing hides from one who stands in it.
 */
bool eco_cover_hides(const eco_state *state, eco_position from, eco_position to);

/* Whether the line touches any obstacle at all. */
bool eco_obstacle_parts(const eco_state *state, eco_position from, eco_position to);

/* Whether a point is inside an obstacle. */
eco_expr eco_is_covered(eco_plan *plan, eco_vector at);

/* Whether a body of this radius would touch an obstacle on its way. */
eco_expr eco_is_barred(eco_plan *plan, eco_vector from, eco_vector stride, eco_expr radius);

/* The stride, turned as little as will clear all obstacles, and shortened if no turn will. It is
 * turned neither over the world's edge, nor onto ground that the species cannot cross. */
eco_vector eco_clear_stride(eco_plan *plan, const eco_species *species, eco_vector stride);

/* The same for one body, outside any formula; and whether the stride needs no turn. */
eco_position eco_open_stride(const eco_state *state, const eco_species *species, eco_position from,
                             eco_position stride, double radius);
bool eco_is_open_stride(const eco_state *state, const eco_species *species, eco_position from,
                        eco_position stride, double radius);

typedef struct {
  eco_expr gap;    /* between the two bodies; `range` when there is no obstacle that near */
  eco_vector away; /* a unit vector, or zero */
} eco_nearest_obstacle;

eco_nearest_obstacle eco_find_obstacle(eco_plan *plan, const eco_species *species, eco_expr range);

#endif
