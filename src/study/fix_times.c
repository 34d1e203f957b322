/* Matches the times of fixes to a model's steps. */
#include "study/fix_times.h"

#include "analysis/movement.h"
#include "base/number.h"

#define NEAR_ENOUGH 0.05 /* of a step; so one gap in twenty, at most, is a step out */
#define MANY_STEPS 10.0  /* in a gap of so many, one more or less hardly matters */

static double nearest(double value) { return floor(value + 0.5); }

eco_fix_clock eco_fix_clock_at(eco_fix_clock clock, double time) {
  double steps = clock.steps + nearest((time - clock.time) / clock.step),
         behind = time / clock.step - steps;
  if (fabs(behind) > 1 - 1e-6) steps += behind > 0 ? 1 : -1;
  return (eco_fix_clock){clock.step, time, fmax(steps, clock.steps)};
}

/* The fewest gaps that add up to whole steps. */
static double stride_for(double interval, double step) {
  for (int whole = 1;; whole++) {
    double stride = fmax(nearest(whole * step / interval), 1), steps = stride * interval / step;
    if (steps >= MANY_STEPS || (steps > 0.5 && fabs(steps - nearest(steps)) <= NEAR_ENOUGH))
      return stride;
  }
}

/* Fixes are counted from their group's beginning, so animals that were seen together still are. */
static bool thin(eco_track *track, double began, double interval, double stride, eco_region *region,
                 eco_error *error) {
  eco_track kept = {track->id, track->group, ECO_NEW(region, eco_chain, 1, error),
                    .origin = {0, 0, 1, 1}};
  eco_fix_clock sample = {.step = interval};
  for (int64_t i = 0; i < track->count && !eco_failed(error); i++) {
    sample = eco_fix_clock_at(sample, eco_track_time(track, i) - began);
    if (fmod(sample.steps, stride) == 0)
      eco_track_extend(&kept, eco_track_at(track, i), region, error);
  }
  if (kept.count > 1) *track = kept;
  return !eco_failed(error);
}

bool eco_tracks_thin_to_steps(eco_tracks *set, double step, eco_error *error) {
  double *began = ECO_NEW(set->region, double, set->groups.count + 1, error);
  for (int i = 0; began && i < set->groups.count; i++) began[i] = eco_tracks_beginning(set, i);
  bool said = false;
  int64_t crowded = 0;
  for (int i = 0; i < set->tracks.count && !eco_failed(error); i++) {
    eco_track *track = &set->tracks.items[i];
    double interval = eco_track_interval(track),
           stride = interval > 0 ? stride_for(interval, step) : 1;
    if (stride > 1) thin(track, began[track->group], interval, stride, set->region, error);
    crowded += track->count;
    if (eco_failed(error) || !eco_track_pick(track, step, set->region, error)) return false;
    crowded -= track->count;
    if (stride == 1 || said) continue;
    said = true;
    eco_tracks_note(
        set, error, ECO_NOWHERE, true,
        "fixes are %s s apart and the scenario's step is %s s, so only one fix in %s is "
        "used; a step that divides the gap would use them all",
        eco_number_text(interval, 4).text, eco_number_text(step, 4).text, ECO_SHOW(stride));
  }
  if (crowded)
    eco_tracks_note(
        set, error, ECO_NOWHERE, true,
        "%s fixes come less than the scenario's step of %s s after another, and are left out",
        eco_integer_text(crowded).text, eco_number_text(step, 4).text);
  return !eco_failed(error);
}
