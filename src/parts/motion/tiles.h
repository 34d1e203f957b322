/* Motion from tile to tile. */
#ifndef ECO_PARTS_MOTION_TILES_H
#define ECO_PARTS_MOTION_TILES_H

#include "state/plan.h"

/* The centre of the tile that `position` is in. */
eco_vector eco_tile_centre(eco_plan *plan, eco_vector position, eco_expr tile);

/* The `top_speed` of a motion that goes a tile a step. */
eco_expr eco_tile_speed(eco_plan *plan, eco_species *species, const eco_reader *motion);

#endif
