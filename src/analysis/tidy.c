/* Removing jumps, smoothing and resampling. */
#include "analysis/movement.h"
#include "base/number.h"

eco_fix eco_track_between(const eco_track *track, double time, double widest, double *east,
                          double *north) {
  eco_fix missing = {time, (double)NAN, (double)NAN};
  double slack = 1e-6 * widest;
  int64_t after = eco_track_find(track, time - slack), before = after - 1;
  *east = *north = 0;
  while (after < track->count && eco_is_missing(eco_track_at(track, after)) &&
         eco_track_time(track, after) - time < widest)
    after++;
  while (before >= 0 && eco_is_missing(eco_track_at(track, before)) &&
         time - eco_track_time(track, before) < widest)
    before--;
  eco_fix a = before < 0 ? missing : eco_track_at(track, before),
          b = after == track->count ? missing : eco_track_at(track, after);
  bool joined = !eco_is_missing(a) && !eco_is_missing(b) && b.time - a.time <= widest;
  if (joined) *east = b.x - a.x, *north = b.y - a.y;
  if (!eco_is_missing(b) && b.time <= time + slack) return (eco_fix){time, b.x, b.y};
  double share = (time - a.time) / (b.time - a.time);
  return joined ? (eco_fix){time, a.x + share * *east, a.y + share * *north} : missing;
}

static bool too_fast(const eco_tracks *set, eco_fix a, eco_fix b, double most, double interval) {
  return eco_tracks_distance(set, a, b) >
         most * (b.time != a.time ? fabs(b.time - a.time) : interval);
}

/* The start of the stretch that has most moves and no jump. A tracker that has lost its animal
 * stands still. */
static int64_t soundest_fix(const eco_tracks *set, const eco_track *track, double most,
                            double interval) {
  int64_t best = 0, start = 0;
  double most_moves = -1, moves = 0;
  eco_fix last = {.x = (double)NAN}, fix;
  ECO_EACH_FIX(fix, track) {
    if (eco_is_missing(last) || too_fast(set, last, fix, most, interval))
      start = at_, moves = 0;
    else
      moves += fix.x != last.x || fix.y != last.y ? 1 : 1e-3;
    if (moves > most_moves) best = start, most_moves = moves;
    last = fix;
  }
  return best;
}

/* Going both ways from a sound fix, one goes if it could not be reached from the last that was
 * kept. */
static int64_t remove_jumps(eco_tracks *set, const eco_track *track, double most, int *warnings,
                            eco_error *error) {
  enum { MOST_WARNINGS = 5 };
  double interval = eco_track_interval(track);
  int64_t anchor = soundest_fix(set, track, most, interval), removed = 0, seen = 1;
  for (int way = -1; way <= 1 && track->count; way += 2) {
    eco_fix kept = eco_track_at(track, anchor);
    for (int64_t i = anchor + way; i >= 0 && i < track->count; i += way) {
      eco_fix fix = eco_track_at(track, i);
      if (eco_is_missing(fix)) continue;
      seen++;
      if (too_fast(set, kept, fix, most, interval))
        eco_track_erase(track, i), removed++;
      else
        kept = fix;
    }
  }
  if (10 * removed > seen && ++*warnings <= MOST_WARNINGS)
    eco_tracks_note(
        set, error, ECO_NOWHERE, true,
        "--max-speed removes %.0f%% of the positions of `%.80s`; check its size and its unit",
        100 * (double)removed / (double)seen, track->id);
  return removed;
}

static void add_to(eco_fix *sum, int64_t *count, eco_fix fix, const eco_track *track, int sign) {
  if (eco_is_missing(fix)) return;
  sum->x += sign * (fix.x - track->origin.x), sum->y += sign * (fix.y - track->origin.y);
  *count += sign;
}

/* The mean of the positions within half the window of each. */
static bool smooth(eco_track *track, double window, eco_region *region, eco_error *error) {
  eco_track made = {track->id, track->group, ECO_NEW(region, eco_chain, 1, error),
                    .origin = {0, 0, 1, 1}};
  eco_fix sum = {0};
  double half = window / 2 * (1 + 1e-6);
  for (int64_t i = 0, from = 0, to = 0, count = 0; i < track->count && !eco_failed(error); i++) {
    eco_fix fix = eco_track_at(track, i);
    while (to < track->count && eco_track_time(track, to) <= fix.time + half)
      add_to(&sum, &count, eco_track_at(track, to++), track, 1);
    while (eco_track_time(track, from) < fix.time - half)
      add_to(&sum, &count, eco_track_at(track, from++), track, -1);
    if (!eco_is_missing(fix))
      fix.x = track->origin.x + sum.x / (double)count,
      fix.y = track->origin.y + sum.y / (double)count;
    eco_track_extend(&made, fix, region, error);
  }
  *track = made;
  return !eco_failed(error);
}

static bool resample(eco_track *track, double every, eco_region *region, eco_error *error) {
  if (!track->count) return true;
  double first = eco_track_time(track, 0),
         steps = floor((eco_track_time(track, track->count - 1) - first) / every + 1e-6),
         widest = 1.5 * fmax(every, eco_track_interval(track)), east, north;
  if (steps > 100 * (double)track->count + 1e4)
    return eco_reject(error, ECO_NOWHERE,
                      "resampling `%.80s` so finely would make %s samples of its %s", track->id,
                      ECO_SHOW(steps), eco_integer_text(track->count).text);
  eco_track made = {track->id, track->group, ECO_NEW(region, eco_chain, 1, error),
                    .origin = {0, 0, 1, 1}};
  for (int64_t i = 0; i <= (int64_t)steps && !eco_failed(error); i++)
    eco_track_extend(&made,
                     eco_track_between(track, first + (double)i * every, widest, &east, &north),
                     region, error);
  *track = made;
  return !eco_failed(error);
}

/* The next fix to keep after `last`; or the count. */
static int64_t next_pick(const eco_track *track, int64_t last, double every) {
  double from = eco_track_time(track, last);
  int64_t next = last + 1;
  while (next < track->count && eco_track_time(track, next) - from < every / 2) next++;
  if (next == track->count) return next;
  double due = from + every * floor((eco_track_time(track, next) - from) / every + 0.5);
  while (next + 1 < track->count &&
         fabs(eco_track_time(track, next + 1) - due) < fabs(eco_track_time(track, next) - due))
    next++;
  return next;
}

bool eco_track_pick(eco_track *track, double every, eco_region *region, eco_error *error) {
  int64_t unbroken = 0;
  while (unbroken + 1 < track->count && next_pick(track, unbroken, every) == unbroken + 1)
    unbroken++;
  if (unbroken + 1 >= track->count) return true;
  eco_track made = {track->id, track->group, ECO_NEW(region, eco_chain, 1, error),
                    .origin = {0, 0, 1, 1}};
  for (int64_t i = 0; i < track->count && !eco_failed(error); i = next_pick(track, i, every))
    eco_track_extend(&made, eco_track_at(track, i), region, error);
  *track = made;
  return !eco_failed(error);
}

bool eco_tracks_tidy(eco_tracks *set, const eco_track_method *method, eco_error *error) {
  int64_t removed = 0;
  for (int warnings = 0, i = 0; i < set->tracks.count; i++) {
    eco_track *track = &set->tracks.items[i];
    if (method->max_speed > 0)
      removed += remove_jumps(set, track, method->max_speed, &warnings, error);
    if ((method->smooth > 0 && !smooth(track, method->smooth, set->region, error)) ||
        (method->resample > 0 &&
         !(method->picks ? eco_track_pick : resample)(track, method->resample, set->region, error)))
      return false;
  }
  if (method->max_speed > 0)
    eco_tracks_note(set, error, ECO_NOWHERE, false,
                    "%s positions are over --max-speed, and count as missing",
                    eco_integer_text(removed).text);
  return !eco_failed(error);
}
