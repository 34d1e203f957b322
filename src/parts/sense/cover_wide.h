/* Whether an obstacle stands between a block of observers and what they look at. */
#ifndef ECO_PARTS_SENSE_COVER_WIDE_H
#define ECO_PARTS_SENSE_COVER_WIDE_H

#include "base/wide.h"

/* One end of a capsule, from the observer. */
typedef struct {
  wide x, y;
  wide outside; /* its squared distance less its squared radius */
} cover_end;

WIDE_INLINE cover_end see_end(wide x, wide y, float radius) {
  return (cover_end){x, y, x * x + y * y - radius * radius};
}

/* Whether the line to (dx, dy) goes in at one side of the disc and out at the other. So a body
 * hides neither itself, nor anything from one who stands in it. */
WIDE_INLINE wide_mask disc_hides(cover_end end, float radius, wide dx, wide dy, wide squared) {
  wide along = end.x * dx + end.y * dy, off = end.x * dy - end.y * dx, zero = wide_of(0);
  wide beyond_x = dx - end.x, beyond_y = dy - end.y;
  return wide_less(zero, end.outside) & wide_less(zero, along) & wide_less(along, squared) &
         wide_at_most(off * off, radius * radius * squared) &
         wide_less(wide_of(radius * radius), beyond_x * beyond_x + beyond_y * beyond_y);
}

WIDE_INLINE wide_mask line_hides(cover_end a, cover_end b, wide dx, wide dy) {
  wide zero = wide_of(0), along_x = b.x - a.x, along_y = b.y - a.y;
  wide near_side = along_y * a.x - along_x * a.y,
       far_side = along_y * (a.x - dx) - along_x * (a.y - dy);
  return wide_less(near_side * far_side, zero) &
         wide_at_most((a.x * dy - a.y * dx) * (b.x * dy - b.y * dx), zero);
}

#endif
