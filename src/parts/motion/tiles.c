/* Motion from tile to tile. */
#include "parts/motion/tiles.h"

#include "parts/motion/motion.h"
#include "space/clearance.h"
#include "space/footholds.h"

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
  eco_expr columns = ex_add(g, ex_add(g, x_room.x, x_room.y), ECO_TRUE),
           rows = ex_add(g, ex_add(g, y_room.x, y_room.y), ECO_TRUE);
  eco_expr others = ex_sub(g, ex_mul(g, columns, rows), ECO_TRUE),
           own = ex_add(g, ex_mul(g, y_room.x, columns), x_room.x);
  eco_expr drawn = ex_floor(g, ex_mul(g, ex_uniform(g, stream), others));
  drawn = ex_min(g, ex_add(g, drawn, ex_at_most(g, own, drawn)), others);
  eco_expr row = ex_floor(g, ex_div(g, drawn, columns));
  return (eco_vector){ex_sub(g, ex_sub(g, drawn, ex_mul(g, row, columns)), x_room.x),
                      ex_sub(g, row, y_room.x)};
}

/* How many tiles it goes east and north, each -1, 0 or 1: the nearest of eight ways to `push`, or,
 * where that is nothing, any of them alike. It never steps through a wall. */
static eco_vector tile_step(eco_plan *plan, eco_vector position, eco_expr tile, eco_vector push,
                            uint64_t stream) {
  eco_graph *g = &plan->graph;
  eco_vector x_room = room_along(plan, g, position.x, tile, plan->size.x),
             y_room = room_along(plan, g, position.y, tile, plan->size.y);
  eco_vector way = vec_unit(g, push),
             wanted = {wanted_along(g, way.x, x_room), wanted_along(g, way.y, y_room)};
  return vec_if(g, vec_points(g, push), wanted, any_way(g, x_room, y_room, stream));
}

static void hop(eco_plan *plan, eco_species *species, eco_intent intent, const eco_reader *motion,
                eco_expr *next) {
  eco_graph *g = &plan->graph;
  eco_vector way = tile_step(plan, species->position, species->tile, intent.push, motion->stream);
  eco_vector stride = vec_scale(g, way, ex_if(g, intent.top_speed, species->tile, ECO_ZERO));
  if (eco_minds_terrain(species)) { /* it waits for a step that it can take */
    eco_vector signs = eco_terrain_deflect(plan, species, stride);
    stride = vec_if(g, ex_positive(g, ex_min(g, signs.x, signs.y)), stride, (eco_vector){0});
  }
  if (eco_meets_obstacles(plan, species))
    stride = vec_if(g, eco_is_barred(plan, species->position, stride, species->radius),
                    (eco_vector){0}, stride);
  eco_vector to = vec_add(g, species->position, stride);
  to = eco_tile_centre(plan, plan->edges == ECO_TORUS ? eco_plan_confine(plan, to) : to,
                       species->tile);
  eco_write_body(species, to, vec_scale(g, stride, ex_div(g, ECO_TRUE, species->dt)),
                 vec_unit_or(g, stride, species->facing), next);
}

static bool read_tile(eco_plan *plan, eco_species *species, const eco_reader *motion) {
  eco_graph *g = &plan->graph;
  species->tile = eco_read(motion, "tile");
  if (plan->edges != ECO_OPEN)
    eco_require(g,
                ex_and(g, ex_divides(g, species->tile, plan->size.x),
                       ex_divides(g, species->tile, plan->size.y)),
                eco_site_of(motion, "tile"),
                "the world's width and height must be whole numbers of tiles");
  return !eco_failed(g->error);
}

eco_expr eco_tile_speed(eco_plan *plan, eco_species *species, const eco_reader *motion) {
  (void)motion;
  return ex_div(&plan->graph, species->tile, species->dt);
}

const eco_motion_part eco_tile_motion = {read_tile, eco_tile_speed, .move = hop, .lead = hop};
