/* The usual case of a grid's step. */
#include "base/wide.h"
#include "parts/environment/plume.h"

void ECO_WIDE(eco_spread)(const eco_stencil *stencil, const float *from, float *to, int columns,
                          int count) {
  eco_stencil s = *stencil;
  for (int i = 0; i < count; i += LANES) {
    wide level = wide_load(from + i) * s.stays + wide_load(from + i + 1) * s.passes[ECO_WEST] +
                 wide_load(from + i + columns) * s.passes[ECO_SOUTH] +
                 wide_load(from + i - 1) * s.passes[ECO_EAST] +
                 wide_load(from + i - columns) * s.passes[ECO_NORTH];
    wide_store(to + i, wide_pick(wide_less(level, wide_of(ECO_TRACE)), wide_of(0), level));
  }
}
