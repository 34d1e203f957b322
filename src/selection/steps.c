/* Finds the steps in real tracks. */
#include "analysis/distributions.h"
#include "base/maths.h"
#include "base/number.h"
#include "selection/selection.h"

enum { FEWEST_STEPS = 20 };

/* That of the longest track, to a round number of its unit where that changes little. */
static eco_cadence cadence_of(const eco_tracks *set) {
  const eco_track *longest = set->tracks.items;
  for (int i = 1; i < set->tracks.count; i++)
    if (set->tracks.items[i].count > longest->count) longest = &set->tracks.items[i];
  eco_cadence cadence = eco_track_cadence(longest);
  double minutes = 60 * floor(cadence.interval / 60 + 0.5);
  if (fabs(minutes - cadence.interval) < 0.005 * cadence.interval) cadence.interval = minutes;
  return cadence;
}

typedef struct {
  eco_cadence cadence;
  eco_moments lengths; /* and their logarithms */
  int64_t still;
} tally;

static void add_steps_of(eco_selection *s, int animal, tally *all, eco_error *error) {
  const eco_track *track = &s->set->tracks.items[animal];
  eco_fix fix, last = {.x = (double)NAN};
  eco_moments place = {0};
  double heading = (double)NAN;
  int before = s->steps.count;
  ECO_EACH_FIX(fix, track) {
    eco_real_step step = {animal, last, fix, heading};
    double length = sqrt(eco_squared_step(last, fix));
    bool regular = !eco_is_missing(last) && eco_is_regular(all->cadence, fix.time - last.time);
    heading = regular && length > 0 ? eco_atan2(fix.y - last.y, fix.x - last.x) : (double)NAN;
    all->still += regular && length == 0;
    if (!isnan(heading)) eco_moments_add(&all->lengths, length, eco_log(length));
    if (!isnan(heading + step.heading)) (void)ECO_APPEND(s->set->region, s->steps, error, step);
    eco_moments_add(&place, fix.x, fix.y);
    last = fix;
  }
  s->homes[animal] = (eco_position){place.a, place.b};
  if (2 * (int64_t)(s->steps.count - before) < place.count - 2)
    eco_tracks_note(s->set, error, ECO_NOWHERE, true,
                    "only %d of the %s fixes of `%.80s` end a step that can be used, since steps "
                    "must take %s s; "
                    "--resample chooses another interval",
                    s->steps.count - before, eco_integer_text(place.count).text, track->id,
                    ECO_SHOW(all->cadence.interval));
}

bool eco_selection_find_steps(eco_selection *s, eco_error *error) {
  tally all = {.cadence = cadence_of(s->set)};
  if (!(s->homes = ECO_NEW(s->set->region, eco_position, s->set->tracks.count, error)))
    return false;
  for (int i = 0; i < s->set->tracks.count; i++) add_steps_of(s, i, &all, error);
  if (all.still)
    eco_tracks_note(
        s->set, error, ECO_NOWHERE, 20 * all.still > all.lengths.count,
        "%s steps have no length, and so no direction; they are left out, and the model "
        "never stands still",
        eco_integer_text(all.still).text);
  if (s->steps.count < FEWEST_STEPS)
    return eco_reject(
        error, ECO_NOWHERE,
        "a fit needs at least %d steps that follow another at the usual interval, and there are %d",
        FEWEST_STEPS, s->steps.count);
  s->interval = all.cadence.interval, s->regular_steps = all.lengths.count;
  s->mean_length = all.lengths.a;
  s->shape = eco_gamma_shape(all.lengths.a, all.lengths.b), s->scale = all.lengths.a / s->shape;
  return !eco_failed(error);
}

const char *eco_selection_lengths(const eco_selection *s, eco_error *error) {
  return eco_region_format(s->set->region, error, "gamma(%s, %s m)",
                           eco_number_text(s->shape, 6).text, eco_number_text(s->scale, 6).text);
}
