/* A strip: up to a batch of points that follow each other in a sorted species, and so lie near each
 * other. They share one search for what is about them, which costs more than what is done with
 * each thing found. That is then shown only to those groups of them whose boxes it reaches. */
#ifndef ECO_SPACE_STRIP_WIDE_H
#define ECO_SPACE_STRIP_WIDE_H

#include "base/wide.h"
#include "expr/program.h"
#include "space/index.h"

enum { GROUP = 16, GROUPS = ECO_BATCH / GROUP };

typedef struct {
  WIDE_ALIGNED float west[GROUPS], east[GROUPS], south[GROUPS], north[GROUPS];
} group_boxes;

/* Boxes the points from `first` up to `end`, each with its `reach` if there is one, and returns the
 * box that holds them all. The arrays are those of the whole batch. */
WIDE_INLINE eco_bounds box_groups(group_boxes *boxes, const float *x, const float *y,
                                  const float *reach, int first, int end) {
  const wide none = wide_of(INFINITY);
  for (int g = 0; g < GROUPS; g += LANES) {
    wide_store(boxes->west + g, none), wide_store(boxes->east + g, -none);
    wide_store(boxes->south + g, none), wide_store(boxes->north + g, -none);
  }
  eco_bounds all = {INFINITY, -INFINITY, INFINITY, -INFINITY};
  for (int g = first / GROUP; g * GROUP < end; g++) {
    wide west = none, east = -none, south = none, north = -none;
    for (int i = g * GROUP; i < (g + 1) * GROUP && i < end; i += LANES) {
      wide_mask in = wide_first_lanes(end - i) & wide_not(wide_first_lanes(first - i));
      wide more = reach ? wide_load(reach + i) : wide_of(0);
      west = wide_pick(in, wide_min(wide_load(x + i) - more, west), west);
      east = wide_pick(in, wide_max(wide_load(x + i) + more, east), east);
      south = wide_pick(in, wide_min(wide_load(y + i) - more, south), south);
      north = wide_pick(in, wide_max(wide_load(y + i) + more, north), north);
    }
    eco_bounds own = {wide_least(west), wide_most(east), wide_least(south), wide_most(north)};
    boxes->west[g] = own.west, boxes->east[g] = own.east;
    boxes->south[g] = own.south, boxes->north[g] = own.north;
    all = eco_bounds_union(all, own);
  }
  return all;
}

/* How far a coordinate lies outside each of a vector of boxes. */
WIDE_INLINE wide gap_to(float at, const float *least, const float *most) {
  return wide_max(wide_max(wide_load(least) - at, at - wide_load(most)), wide_of(0));
}

/* Where to part a strip whose box is too empty: at its longest step from one point to the next,
 * which is the end of a row if it has one; but so that neither part is left with nearly all. */
WIDE_INLINE int place_to_part(const float *x, int first, int end) {
  int least = (end - first) / 8, from = first + 1 + least, best = (first + end) / 2;
  float longest = 0;
  for (int i = from; i < end - least; i += LANES) {
    wide steps = wide_pick(wide_first_lanes(end - least - i),
                           wide_abs(wide_load(x + i) - wide_load(x + i - 1)), wide_of(0));
    if (!wide_any(wide_less(wide_of(2 * longest), steps))) continue;
    longest = wide_most(wide_pick(wide_less(wide_of(0), steps), steps, wide_of(0)));
    best = i + __builtin_ctz(wide_lanes_of(wide_equal(steps, wide_of(longest))));
  }
  return best;
}

#endif
