/* Finds steps that are far faster than the rest of their track. */
#include "base/maths.h"
#include "base/number.h"
#include "base/sort.h"
#include "import/track_rows.h"

/* These are ours. A jump is so many times the speed that 19 steps in 20 stay under, and a lone one
 * ends so many times nearer to where it began than it went. A step over a seam is so many times the
 * median. */
enum { JUMP = 50, LONE = 5, OVER_A_SEAM = 4 };

typedef struct {
  const eco_track *track;
  double scale_x, scale_y; /* on the globe, roughly and in kilometres */
} ruler;

static double gap(ruler by, eco_fix a, eco_fix b) {
  double east = (a.x - b.x) * by.scale_x, north = (a.y - b.y) * by.scale_y;
  return sqrt(east * east + north * north);
}

/* Some trackers put an animal at 0, 0 or at -1, -1 when they lose it. */
static bool is_stand_in(eco_fix fix) {
  return fabs(fix.x - fix.y) < 1e-3 && (fabs(fix.x) < 1e-3 || fabs(fix.x + 1) < 1e-3);
}

/* What this share of its moves stay under. */
static double usual_speed(ruler by, double share) {
  enum { MOST = 2000 };
  double speeds[MOST];
  int count = 0;
  for (int64_t i = 1; i < by.track->count && count < MOST; i += 1 + by.track->count / MOST) {
    eco_fix a = eco_track_at(by.track, i - 1), b = eco_track_at(by.track, i);
    if (b.time > a.time && gap(by, a, b) > 0 && !is_stand_in(a) && !is_stand_in(b))
      speeds[count++] = gap(by, a, b) / (b.time - a.time);
  }
  eco_sort_values(speeds, count);
  return count > 4 ? speeds[(int)fmin(share * count, count - 3)] : (double)INFINITY;
}

static bool is_faster(ruler by, eco_fix a, eco_fix b, double speed) {
  return b.time > a.time && gap(by, a, b) > speed * (b.time - a.time);
}

static eco_fix fix_after(const eco_track *track, int64_t index) {
  while (++index < track->count)
    if (!eco_is_missing(eco_track_at(track, index))) return eco_track_at(track, index);
  return (eco_fix){.x = (double)NAN};
}

/* A run's own tracks have no errors, so a jump across most of one is over the seam of a torus. */
static bool check_for_seams(const eco_track_reader *r, const eco_tracked *own, ruler by) {
  double speed = OVER_A_SEAM * usual_speed(by, 0.5), least = (double)INFINITY, most = 0,
         longest = 0;
  eco_fix last = {.x = (double)NAN}, fix;
  ECO_EACH_FIX(fix, by.track) {
    least = fmin(least, fmin(fix.x, fix.y)), most = fmax(most, fmax(fix.x, fix.y));
    if (is_faster(by, last, fix, speed)) longest = fmax(longest, gap(by, last, fix));
    last = fix;
  }
  return !(longest > 0.7 * most && least >= 0) ||
         eco_reject(r->error, r->table.heading.site,
                    "is the world a torus? `%.60s` leaps across it. Keep this file beside its "
                    "run.json, or give `--torus WIDTH,HEIGHT` or `--torus none`",
                    own->key);
}

/* A line alone does not find it in a wide table, or in HDF5. */
static const char *whose(eco_track_reader *r, const eco_tracked *own, eco_fix fix) {
  if (r->own.times.dated) return "";
  return eco_region_format(&r->region, r->error, " (%.60s%s%s %s)",
                           eco_cell_text(own->key, &r->region, r->error), *own->key ? ", " : "",
                           r->set->in_seconds ? "second" : "frame", ECO_SHOW(fix.time));
}

bool eco_track_find_jumps(eco_track_reader *r, const eco_tracked *own) {
  const eco_track *track = &own->track;
  bool globe = r->own.geographic;
  ruler by = {track, globe ? 111.2 * eco_cos(track->origin.y * ECO_PI / 180) : 1,
              globe ? 111.2 : 1};
  if (r->own.layout->native) return r->options.torus_known || check_for_seams(r, own, by);
  double speed = JUMP * usual_speed(by, 0.95);
  eco_fix last = {.x = (double)NAN}, fix;
  int warnings = 0;
  ECO_EACH_FIX(fix, track) {
    if (is_faster(by, last, fix, speed)) {
      eco_fix next = fix_after(track, at_);
      eco_site site = {r->table.lines.name, ((const int *)own->lines.data)[at_], 0};
      bool lone =
          is_faster(by, fix, next, speed) && gap(by, last, fix) > LONE * gap(by, last, next);
      if (lone || warnings++ < ECO_FAULTS_SHOWN)
        eco_tracks_note(r->set, r->error, site, true,
                        !lone ? "the track jumps about %s %s to this position%s; that is kept "
                                "unless --max-speed rules it out"
                        : r->options.keep_jumps
                            ? "this position is a jump, about %s %s from those on both sides of "
                              "it%s; it is kept"
                            : "this position is a jump, about %s %s from those on both sides of "
                              "it%s; it is left out unless you give --keep-jumps",
                        eco_number_text(gap(by, last, fix), 2).text, globe ? "km" : "units",
                        whose(r, own, fix));
      if (lone && !r->options.keep_jumps) eco_track_erase(track, at_);
      if (lone) continue;
    }
    last = fix;
  }
  return !eco_failed(r->error);
}
