/* Says what is wrong with a tracking file's rows, and whether they make sense as a whole. */
#include "base/maths.h"
#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"
#include "import/track_rows.h"

#define SPIKE_FACTOR 50 /* over the speed that 19 steps in 20 stay under; ours */

static const struct {
  const char *one, *many;
} faults[ECO_FAULTS] = {
    [ECO_NO_POSITION] = {"is no position, so the sample is missing", "samples have no position"},
    [ECO_NOT_A_NUMBER] = {"is not a number, so the sample is missing", "positions are not numbers"},
    [ECO_OFF_THE_GLOBE] = {"is not a true longitude or latitude, so the sample is missing",
                           "positions are not on the globe"},
    [ECO_NOT_A_TIME] = {"is not a time, so the row is dropped", "rows are dropped for their time"},
    [ECO_NO_ID] = {"is no id, so the row is dropped", "rows are dropped for having no id"},
    [ECO_WRONG_LENGTH] = {"begins a row whose cells do not match the heading, so it is dropped",
                          "rows are dropped for their length"},
    [ECO_TIME_AGAIN] = {"is this animal's time twice; both are kept", "times are repeated"},
    [ECO_TIME_BACK] = {"is earlier than this animal's row before; the rows are sorted",
                       "rows are out of order"},
};

void eco_rows_fault(eco_track_reader *r, eco_track_fault kind, const char *text) {
  if (++r->faults[kind] > ECO_FAULTS_SHOWN) return;
  eco_tracks_note(r->set, r->error, eco_rows_site(r, r->line), true,
                  *text ? "`%.60s` %s" : "%sa blank %s", eco_cell_text(text, &r->region, r->error),
                  faults[kind].one);
}

static double brisk_speed(const eco_track *track) {
  enum { MOST = 2000 };
  double speeds[MOST];
  int count = 0;
  for (int64_t i = 1; i < track->count && count < MOST; i += 1 + track->count / MOST) {
    eco_fix a = eco_track_at(track, i - 1), b = eco_track_at(track, i);
    if (b.time > a.time && eco_squared_gap(a, b) > 0)
      speeds[count++] = sqrt(eco_squared_gap(a, b)) / (b.time - a.time);
  }
  eco_sort_values(speeds, count);
  return count > 4 ? speeds[(int)fmin(0.95 * count, count - 3)] : (double)INFINITY;
}

/* On the globe, roughly and in kilometres. */
static double reach_of(const eco_spike *spike, bool geographic) {
  double east = (spike->at.x - spike->next.x) *
                (geographic ? eco_cos(spike->next.y * ECO_PI / 180) : 1),
         north = spike->at.y - spike->next.y;
  return sqrt(east * east + north * north) * (geographic ? 111.2 : 1);
}

static bool is_jump(const eco_track_reader *r, const eco_spike *step) {
  return step->speed > 0 &&
         step->speed > SPIKE_FACTOR * brisk_speed(&r->set->tracks.items[step->track]);
}

static bool has_spike(const eco_track_reader *r, const eco_spike *step) {
  for (const eco_spike *spike = r->spikes; spike < r->spikes + ECO_MOST_SPIKES; spike++)
    if (spike->track == step->track &&
        (spike->at.time == step->at.time || spike->at.time == step->next.time) && is_jump(r, spike))
      return true;
  return false;
}

static void report_jumps(eco_track_reader *r) {
  for (const eco_spike *spike = r->spikes; spike < r->spikes + ECO_MOST_SPIKES; spike++)
    if (is_jump(r, spike))
      eco_tracks_note(r->set, r->error, eco_rows_site(r, spike->line), true,
                      "this position is a jump, about %s %s from those on both sides of it; it is "
                      "kept unless --max-speed rules it out",
                      eco_number_text(reach_of(spike, r->layout.geographic), 2).text,
                      r->layout.geographic ? "km" : "units");
  for (int i = 0, shown = 0; i < r->tracked.count && shown < ECO_FAULTS_SHOWN; i++) {
    const eco_spike *step = &r->tracked.items[i].fastest;
    if (!is_jump(r, step) || has_spike(r, step)) continue;
    eco_tracks_note(r->set, r->error, eco_rows_site(r, step->line), true,
                    "the track jumps about %s %s to this position; that is kept unless --max-speed "
                    "rules it out",
                    eco_number_text(reach_of(step, r->layout.geographic), 2).text,
                    r->layout.geographic ? "km" : "units");
    shown++;
  }
  if (r->stand_in_steps.length * r->steps.count > 10 * r->steps.length * r->stand_in_steps.count)
    eco_tracks_note(
        r->set, r->error, eco_rows_site(r, r->stand_in_line), true,
        "the track jumps to 0, 0 or -1, -1, as some trackers do when they lose an animal; such "
        "positions are kept unless you blank them or --max-speed rules them out");
}

static void report_faults(eco_track_reader *r) {
  eco_site file = eco_rows_site(r, 0);
  if (r->row_names)
    eco_tracks_note(r->set, r->error, file, true,
                    "each row has one more cell than the heading, so its first is taken for a row "
                    "name, as R writes; if it is not, complete the heading");
  if (r->by_tag)
    eco_tracks_note(r->set, r->error, file, true,
                    "%s rows name no individual, so each of their tags counts as an animal",
                    eco_integer_text(r->by_tag).text);
  for (int kind = 0; kind < ECO_FAULTS; kind++)
    if (r->faults[kind] > ECO_FAULTS_SHOWN)
      eco_tracks_note(r->set, r->error, file, true, "in all, %s %s",
                      eco_integer_text(r->faults[kind]).text, faults[kind].many);
  if (r->unlikely)
    eco_tracks_note(r->set, r->error, file, false,
                    "%s samples are under --min-likelihood, and count as missing",
                    eco_integer_text(r->unlikely).text);
  if (r->invisible)
    eco_tracks_note(r->set, r->error, file, !r->options.visible_only,
                    "%s rows are marked as not visible; %s", eco_integer_text(r->invisible).text,
                    r->options.visible_only ? "they count as missing"
                                            : "they are kept unless you add --visible-only");
}

static bool check_points(eco_track_reader *r) {
  if (r->layout.keypoint < 0 ||
      (r->options.point ? r->rows || !r->points.count : r->points.count < 2))
    return true;
  const char *all = "";
  for (int i = 0; i < r->points.count; i++)
    all = eco_region_format(&r->region, r->error, "%s%s`%.20s`", all, i ? ", " : "",
                            eco_cell_text(r->points.items[i], &r->region, r->error));
  return eco_reject(r->error, r->heading.site,
                    "which point stands for the animal? Give --point one of %s", all);
}

static bool check_sense(eco_track_reader *r) {
  eco_site site = r->heading.site;
  bool any = false;
  for (int i = 0; i < r->tracked.count; i++) any |= !eco_is_missing(r->tracked.items[i].last);
  if (!r->rows)
    return eco_reject(r->error, site,
                      r->options.species ? "no row is of the species that --species names"
                                         : "there are no rows under this heading");
  if (20 * r->faults[ECO_WRONG_LENGTH] > r->rows)
    return eco_reject(
        r->error, site,
        "%s rows do not match the heading's %d cells; if numbers have decimal commas, quote them "
        "or part the cells with `;`, and otherwise give every column a name",
        eco_integer_text(r->faults[ECO_WRONG_LENGTH]).text, r->heading.columns.count);
  if (2 * r->faults[ECO_NO_ID] > r->rows && !r->options.id)
    return eco_reject(r->error, site,
                      "most rows have no `%.60s`; name it with --id to drop them, or give `--id "
                      "none` if there is one animal",
                      r->heading.columns.items[r->layout.ids[0]].name);
  if (2 * r->faults[ECO_NOT_A_TIME] > r->rows && r->layout.date >= 0)
    return eco_reject(
        r->error, site,
        "most of `%.60s` and `%.60s` cannot be read as dates and times; write them as 2026-06-21 "
        "and 14:30:00, or name another column with --time-column or --frame-column",
        r->heading.columns.items[r->layout.date].name,
        r->heading.columns.items[r->layout.time].name);
  if (2 * r->faults[ECO_NOT_A_TIME] > r->rows)
    return eco_reject(r->error, site,
                      "most of the column `%.60s` cannot be read as times; name another with "
                      "--time-column or --frame-column",
                      r->heading.columns.items[r->layout.time].name);
  if (!any && !r->unlikely)
    return eco_reject(r->error, site, "no row has a position in the columns that were chosen: %s",
                      r->layout.summary);
  if (r->rows > 9 && r->tracked.count == r->rows && r->layout.id_count && !r->options.id &&
      !r->layout.native)
    return eco_reject(r->error, site,
                      "every row has its own `%.60s`; name the animals' column with --id, or give "
                      "`--id none` if there is one animal",
                      r->heading.columns.items[r->layout.ids[0]].name);
  return true;
}

/* Those that are not in use, and had changed when a time came again. */
static const char *telling_columns(eco_track_reader *r) {
  const eco_track_layout *l = &r->layout;
  const char *all = "";
  for (int i = 0; i < r->heading.columns.count && i < ECO_MOST_COMPARED_COLUMNS; i++) {
    const eco_heading_column *own = &r->heading.columns.items[i];
    bool used =
        own->axis || i == l->time || i == l->positions.items[0].x || i == l->positions.items[0].y;
    for (int j = 0; j < l->id_count; j++) used |= i == l->ids[j];
    if (!used && *own->name && r->telling >> i & 1)
      all = eco_listed(all, own->name, &r->region, r->error);
  }
  return all;
}

/* Animals or trials in blocks repeat their times only once they are sorted. A row that is a mere
 * copy, as where two downloads overlap, does no harm. */
static bool sort_and_check_repeats(eco_track_reader *r) {
  int64_t elsewhere = 0, samples = 0;
  for (int i = 0; r->faults[ECO_TIME_BACK] && i < r->tracked.count; i++) {
    eco_track *track = &r->set->tracks.items[r->tracked.items[i].track];
    if (!eco_track_sort(track, r->set->region, r->error)) return false;
    samples += track->count;
    for (int64_t j = 1; j < track->count; j++)
      elsewhere += eco_track_time(track, j - 1) == eco_track_time(track, j) &&
                   eco_squared_gap(eco_track_at(track, j - 1), eco_track_at(track, j)) > 0;
  }
  int64_t in_blocks = elsewhere - r->faults[ECO_TIME_AGAIN] * r->layout.positions.count;
  if (!(in_blocks > 1 && 100 * in_blocks > samples) &&
      !(r->rows > 9 && 5 * r->faults[ECO_TIME_AGAIN] > 2 * r->rows))
    return true;
  const char *columns = telling_columns(r);
  return eco_reject(r->error, r->heading.site,
                    "one animal has several rows for the same times; name what tells animals apart "
                    "with --id, as in `--id animal,trial`, or a finer time with --time-column%s%s",
                    *columns ? ". Such rows differ in " : "", columns);
}

eco_track_outcome eco_rows_finish(eco_track_reader *r) {
  if (r->ordered_line && !r->options.dates && r->day_proved == r->month_proved)
    return eco_reject(r->error, eco_rows_site(r, r->ordered_line),
                      "do these dates begin with the day or the month? Give `--dates dmy` or "
                      "`--dates mdy`"),
           ECO_TRACKS_FAILED;
  if (!r->options.dates && r->month_proved)
    return eco_reject(r->error, eco_rows_site(r, r->ordered_line),
                      "these dates begin with the month; give `--dates mdy`"),
           ECO_TRACKS_MONTH_FIRST;
  if (!check_points(r) || !check_sense(r) || !sort_and_check_repeats(r) ||
      !eco_rows_settle_times(r))
    return ECO_TRACKS_FAILED;
  r->set->dated = r->dated && (r->set->dated || !r->first_track);
  report_jumps(r);
  report_faults(r);
  return eco_failed(r->error) ? ECO_TRACKS_FAILED : ECO_TRACKS_READ;
}
