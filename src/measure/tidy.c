/* Removing jumps, smoothing and resampling. */
#include "base/number.h"
#include "base/sort.h"
#include "measure/movement.h"

double eco_track_interval(const eco_track *track) {
  enum { MOST = 1001 };
  double gaps[MOST];
  int count = 0;
  for (int64_t i = 1; i < track->count && count < MOST; i += 1 + track->count / MOST) {
    gaps[count] = eco_track_time(track, i) - eco_track_time(track, i - 1);
    count += gaps[count] > 0;
  }
  eco_sort_values(gaps, count);
  return count ? gaps[(count - 1) / 2] : 0;
}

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
  return eco_tracks_distance(set, a, b) > most * (b.time > a.time ? b.time - a.time : interval);
}

/* A fix goes if it could not be reached from the last that was kept. The first goes if it is the
 * odd one of three. */
static int64_t remove_jumps(const eco_tracks *set, const eco_track *track, double most) {
  double interval = eco_track_interval(track);
  int64_t first[3], found = 0, removed = 0;
  for (int64_t i = 0; i < track->count && found < 3; i++)
    if (!eco_is_missing(eco_track_at(track, i))) first[found++] = i;
  if (found == 3 &&
      too_fast(set, eco_track_at(track, first[0]), eco_track_at(track, first[1]), most, interval) &&
      !too_fast(set, eco_track_at(track, first[1]), eco_track_at(track, first[2]), most, interval))
    eco_track_erase(track, first[0]), removed++;
  eco_fix kept = {.x = (double)NAN}, fix;
  ECO_EACH_FIX(fix, track) {
    if (!eco_is_missing(kept) && too_fast(set, kept, fix, most, interval))
      eco_track_erase(track, at_), removed++;
    else
      kept = fix;
  }
  return removed;
}

static void add_to(eco_fix *sum, int64_t *count, eco_fix fix, const eco_track *track, int sign) {
  if (eco_is_missing(fix)) return;
  sum->x += sign * (fix.x - track->origin.x), sum->y += sign * (fix.y - track->origin.y);
  *count += sign;
}

/* The mean of the positions within half the window of each. */
static bool smooth(eco_track *track, double window, eco_arena *arena, eco_error *error) {
  eco_track made = {track->id, track->group, ECO_NEW(arena, eco_chain, 1, error),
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
    eco_track_extend(&made, fix, arena, error);
  }
  *track = made;
  return !eco_failed(error);
}

static bool resample(eco_track *track, double every, eco_arena *arena, eco_error *error) {
  if (!track->count) return true;
  double first = eco_track_time(track, 0),
         steps = floor((eco_track_time(track, track->count - 1) - first) / every + 1e-6),
         widest = 1.5 * fmax(every, eco_track_interval(track)), east, north;
  if (steps > 100 * (double)track->count + 1e4)
    return eco_reject(error, ECO_NOWHERE,
                      "resampling `%.80s` so finely would make %s samples of its %s", track->id,
                      ECO_SHOW(steps), eco_integer_text(track->count).text);
  eco_track made = {track->id, track->group, ECO_NEW(arena, eco_chain, 1, error),
                    .origin = {0, 0, 1, 1}};
  for (int64_t i = 0; i <= (int64_t)steps && !eco_failed(error); i++)
    eco_track_extend(&made,
                     eco_track_between(track, first + (double)i * every, widest, &east, &north),
                     arena, error);
  *track = made;
  return !eco_failed(error);
}

bool eco_tracks_tidy(eco_tracks *set, const eco_track_method *method, eco_error *error) {
  int64_t removed = 0;
  for (int i = 0; i < set->tracks.count; i++) {
    eco_track *track = &set->tracks.items[i];
    if (method->max_speed > 0) removed += remove_jumps(set, track, method->max_speed);
    if ((method->smooth > 0 && !smooth(track, method->smooth, set->arena, error)) ||
        (method->resample > 0 && !resample(track, method->resample, set->arena, error)))
      return false;
  }
  if (method->max_speed > 0)
    eco_tracks_note(set, error, ECO_NOWHERE, false,
                    "%s positions are over --max-speed, and count as missing",
                    eco_integer_text(removed).text);
  return !eco_failed(error);
}
