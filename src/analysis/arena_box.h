/* The box that tracks show their arena to be. */
#ifndef ECO_ANALYSIS_ARENA_BOX_H
#define ECO_ANALYSIS_ARENA_BOX_H

#include "import/tracks.h"

/* The box round the fixes, but for a few strays that lie well apart from all the rest. */
eco_envelope eco_arena_box(const eco_track *tracks, int count);

static inline bool eco_is_stray(eco_envelope box, eco_fix fix) {
  return fix.x < box.west || fix.x > box.east || fix.y < box.south || fix.y > box.north;
}

#endif
