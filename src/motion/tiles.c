/* Motion from tile to tile. */
#include "motion/tiles.h"

#define SINE_OF_HALF_AN_OCTANT 0.3826834323650898

static eco_expr centre_along(const eco_plan *plan, eco_graph *g, eco_expr at, eco_expr tile,
                             eco_expr size) {
  eco_expr centre =
      ex_mul(g, ex_add(g, ex_floor(g, ex_div(g, at, tile)), eco_number(g, 0.5)), tile);
  return plan->edges == ECO_WALL ? ex_min(g, centre, ex_sub(g, size, ex_times(g, tile, 0.5)))
                                 : centre;
}

eco_vector eco_tile_centre(eco_plan *plan, eco_vector position, eco_expr tile) {
  eco_graph *g = &plan->graph;
  return (eco_vector){centre_along(plan, g, position.x, tile, plan->size.x),
                      centre_along(plan, g, position.y, tile, plan->size.y)};
}

/* Whether there is a tile on the low side, and on the high. */
static eco_vector room_along(const eco_plan *plan, eco_graph *g, eco_expr at, eco_expr tile,
                             eco_expr size) {
  if (plan->edges != ECO_WALL) return (eco_vector){ECO_TRUE, ECO_TRUE};
  return (eco_vector){ex_less(g, tile, at), ex_less(g, at, ex_sub(g, size, tile))};
}

static eco_expr wanted_along(eco_graph *g, eco_expr way, eco_vector room) {
  eco_expr enough = eco_number(g, SINE_OF_HALF_AN_OCTANT);
  return ex_sub(g, ex_and(g, room.y, ex_less(g, enough, way)),
                ex_and(g, room.x, ex_less(g, way, ex_negate(g, enough))));
}

/* The tiles within reach make a block of up to three by three. This numbers them row by row, and
 * draws any but the agent's own. */
static eco_vector any_way(eco_graph *g, eco_vector x_room, eco_vector y_room, uint64_t stream) {
  eco_expr across = ex_add(g, ex_add(g, x_room.x, x_room.y), ECO_TRUE),
           up = ex_add(g, ex_add(g, y_room.x, y_room.y), ECO_TRUE);
  eco_expr others = ex_sub(g, ex_mul(g, across, up), ECO_TRUE),
           own = ex_add(g, ex_mul(g, y_room.x, across), x_room.x);
  eco_expr drawn = ex_floor(g, ex_mul(g, ex_uniform(g, stream), others));
  drawn = ex_min(g, ex_add(g, drawn, ex_at_most(g, own, drawn)), others);
  eco_expr row = ex_floor(g, ex_div(g, drawn, across));
  return (eco_vector){ex_sub(g, ex_sub(g, drawn, ex_mul(g, row, across)), x_room.x),
                      ex_sub(g, row, y_room.x)};
}

eco_vector eco_tile_step(eco_plan *plan, eco_vector position, eco_expr tile, eco_vector push,
                         uint64_t stream) {
  eco_graph *g = &plan->graph;
  eco_vector x_room = room_along(plan, g, position.x, tile, plan->size.x),
             y_room = room_along(plan, g, position.y, tile, plan->size.y);
  eco_vector way = vec_unit(g, push),
             wanted = {wanted_along(g, way.x, x_room), wanted_along(g, way.y, y_room)};
  return vec_if(g, vec_points(g, push), wanted, any_way(g, x_room, y_room, stream));
}
