/* An animal walks to its furthest points, so it leaves fixes all the way there. A tracker's mistake
 * lies beyond an empty band. */
#include "analysis/arena_box.h"

#include <string.h>

/* These are ours. At most one fix in so many is a stray, on each side. The band is wider than one
 * part in so many of the longer side of the rest. */
enum { FIXES_FOR_A_STRAY = 200, MOST_STRAYS = 255, BANDS = 10 };

enum { WEST, EAST, SOUTH, NORTH, SIDES };

/* How far out the furthest fixes are on one side, furthest first. */
typedef struct {
  double out[MOST_STRAYS + 1];
  int count;
} furthest;

static void offer(furthest *side, double out) {
  if (side->count > MOST_STRAYS && out <= side->out[MOST_STRAYS]) return;
  int kept = side->count > MOST_STRAYS ? MOST_STRAYS : side->count++, at = 0;
  while (at < kept && side->out[at] >= out) at++;
  memmove(side->out + at + 1, side->out + at, (size_t)(kept - at) * sizeof out);
  side->out[at] = out;
}

/* Goes outwards from a fix that is sound, and stops at an empty band. */
static double wall_of(const furthest *side, int sound, double core) {
  int at = sound;
  while (at &&
         BANDS * (side->out[at - 1] - side->out[at]) <= core + side->out[at] - side->out[sound])
    at--;
  return side->out[at];
}

eco_envelope eco_arena_box(const eco_track *tracks, int count) {
  furthest sides[SIDES] = {0};
  int64_t fixes = 0;
  eco_fix fix;
  for (int i = 0; i < count; i++) ECO_EACH_FIX(fix, &tracks[i]) {
      offer(&sides[WEST], -fix.x), offer(&sides[EAST], fix.x);
      offer(&sides[SOUTH], -fix.y), offer(&sides[NORTH], fix.y);
      fixes++;
    }
  int sound = (int)fmin((double)fixes / FIXES_FOR_A_STRAY, MOST_STRAYS);
  double core = fmax(sides[WEST].out[sound] + sides[EAST].out[sound],
                     sides[SOUTH].out[sound] + sides[NORTH].out[sound]);
  if (!(core > 0)) return eco_tracks_box(tracks, count);
  return (eco_envelope){-wall_of(&sides[WEST], sound, core), wall_of(&sides[EAST], sound, core),
                        -wall_of(&sides[SOUTH], sound, core), wall_of(&sides[NORTH], sound, core)};
}
