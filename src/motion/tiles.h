/* Motion from tile to tile. */
#ifndef ECO_MOTION_TILES_H
#define ECO_MOTION_TILES_H

#include "world/plan.h"

/* The centre of the tile that `position` is in. */
eco_vector eco_tile_centre(eco_plan *plan, eco_vector position, eco_expr tile);

/* How many tiles it goes east and north, each -1, 0 or 1: the nearest of eight ways to `push`, or,
 * where that is nothing, any of them alike. It never steps through a wall. */
eco_vector eco_tile_step(eco_plan *plan, eco_vector position, eco_expr tile, eco_vector push,
                         uint64_t stream);

#endif
