/* What moves pushes animals aside. */
#ifndef ECO_SPACE_PUSHING_H
#define ECO_SPACE_PUSHING_H

#include "space/obstacles.h"

/* The obstacles all go from their old places to their new at once, each end in a straight line.
 * They must be out of their layers. Nobody is pushed through another obstacle, into water or over
 * an edge; so one that has nowhere to go is passed over. */
void eco_push_aside(eco_state *state, const eco_shift *shifts, int count);

#endif
