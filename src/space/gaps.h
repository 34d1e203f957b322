/* Gaps between walls, which a floor's tiles must be fine enough to show. */
#ifndef ECO_SPACE_GAPS_H
#define ECO_SPACE_GAPS_H

#include "space/obstacles.h"

typedef struct {
  double width;
  eco_position middle;
} eco_gap;

/* The narrowest that is over `least` and under `most` wide, from an end or a corner of a wall to
 * another wall or to the edge of a walled world. With none, its width is `most`. */
eco_gap eco_narrowest_gap(const eco_state *state, double least, double most);

#endif
