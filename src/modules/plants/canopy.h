/* The canopy: which plant stands over each point of a lattice. */
#ifndef ECO_MODULES_PLANTS_CANOPY_H
#define ECO_MODULES_PLANTS_CANOPY_H

#include "space/grid.h"
#include "state/overlay.h"

typedef struct {
  eco_grid grid;    /* the points are the middles of its cells */
  uint8_t *species; /* plus one, or 0 for bare ground; west to east, then south to north */
  float *radii;     /* of the widest there, which is the one that counts */
} eco_canopy;

/* Fills both arrays. `wanted` is by species, and NULL means every plant. */
void eco_canopy_survey(const eco_canopy *canopy, const eco_state *state, const bool *wanted);

eco_overlay_painter eco_canopy_overlay;

#endif
