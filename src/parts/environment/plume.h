/* A signal on a grid. In a step, each cell passes shares of its level to its four neighbours, so
 * what one loses another gains. */
#ifndef ECO_PARTS_ENVIRONMENT_PLUME_H
#define ECO_PARTS_ENVIRONMENT_PLUME_H

#include "base/simd.h"

enum { ECO_EAST, ECO_NORTH, ECO_WEST, ECO_SOUTH, ECO_SIDES };

typedef struct {
  float stays, passes[ECO_SIDES]; /* with what breaks down taken out */
} eco_stencil;

/* Steps `count` cells that have nothing in their way. `from` has a cell to spare on every side. */
typedef void eco_spread_kernel(const eco_stencil *stencil, const float *from, float *to,
                               int columns, int count);
ECO_DECLARE_KERNEL(eco_spread_kernel, eco_spread)

/* Less than this is none: some processors are a hundred times slower on the tiniest numbers. */
#define ECO_TRACE 1e-30F

#endif
