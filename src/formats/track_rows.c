/* Reads a tracking file's rows, and says what is wrong with any. */
#include "formats/track_rows.h"

#include <stdio.h>

#include "base/maths.h"
#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"

enum { SHOWN = 5 };     /* faults of one kind */
#define SPIKE_FACTOR 50 /* over the speed that 19 steps in 20 stay under; ours */
#define LARGEST 1e15

static const struct {
  const char *one, *many;
} faults[ECO_FAULTS] = {
    [ECO_NO_POSITION] = {"is no position, so the sample is missing", "samples have no position"},
    [ECO_NOT_A_NUMBER] = {"is not a number, so the sample is missing", "positions are not numbers"},
    [ECO_OFF_THE_GLOBE] = {"is not a true longitude or latitude, so the sample is missing",
                           "positions are not on the globe"},
    [ECO_NOT_A_TIME] = {"is not a time, so the row is dropped", "rows are dropped for their time"},
    [ECO_NO_ID] = {"is no id, so the row is dropped", "rows are dropped for having no id"},
    [ECO_TIME_AGAIN] = {"is this animal's time twice; both are kept", "times are repeated"},
    [ECO_TIME_BACK] = {"is earlier than this animal's row before; the rows are sorted",
                       "rows are out of order"},
};

static const char *cell(const eco_track_reader *r, int column) {
  return eco_cell_at(&r->cells, column);
}
static eco_site site_of(const eco_track_reader *r, int line) {
  return (eco_site){r->name, line, 0};
}

static void fault(eco_track_reader *r, eco_track_fault kind, const char *text) {
  if (++r->faults[kind] > SHOWN) return;
  eco_tracks_note(r->set, r->error, site_of(r, r->line), true,
                  *text ? "`%.60s` %s" : "%sa blank %s", eco_cell_text(text, &r->arena, r->error),
                  faults[kind].one);
}

/* A time of day with no date goes on past midnight. */
static bool read_moment(eco_track_reader *r, const char *text, double *time) {
  char both[128];
  eco_moment moment;
  eco_date_order order = r->options.dates ? r->options.dates : ECO_DAY_FIRST;
  bool read = eco_moment_read(text, order, &moment);
  if (r->layout.date >= 0 && !moment.dated && !moment.proves) {
    snprintf(both, sizeof both, "%.60s %.60s", cell(r, r->layout.date), text);
    read = *text && eco_moment_read(both, order, &moment);
  }
  r->day_proved |= moment.proves == ECO_DAY_FIRST,
      r->month_proved |= moment.proves == ECO_MONTH_FIRST;
  if (moment.ordered && !r->ordered_line) r->ordered_line = r->line;
  if (!read || (r->tracked.count && moment.dated != r->dated)) return false;
  if (!moment.dated && r->last_clock > 0.9 * ECO_DAY && r->last_clock <= ECO_DAY &&
      moment.seconds < 0.1 * ECO_DAY)
    r->days_on++;
  r->dated = moment.dated, r->last_clock = moment.seconds;
  *time = moment.seconds + r->days_on * ECO_DAY;
  return true;
}

/* DeepLabCut's labelled frames are known by their images' names. */
static bool read_time(eco_track_reader *r, double *time) {
  const eco_layout *l = &r->layout;
  bool numeric = l->time >= 0 && eco_cell_number(cell(r, l->time), time);
  if (l->time < 0 || (r->heading.stacked && strstr(cell(r, 0), "labeled")))
    *time = (double)r->rows - 1, numeric = true;
  if (!numeric) return !l->in_frames && read_moment(r, cell(r, l->time), time);
  if (!(fabs(*time) < LARGEST) || r->dated) return false;
  bool milliseconds =
      l->seconds == 1 && !l->in_frames && *time > 1e11; /* since 1970, for no seconds are so many */
  *time *= milliseconds ? 1e-3 : l->seconds > 0 ? l->seconds : 1;
  return true;
}

static int group_for(eco_track_reader *r) {
  eco_tracks *set = r->set;
  const char *species = eco_cell_text(cell(r, r->layout.species), &r->arena, r->error),
             *file = r->dated && r->apart ? "" : r->stem;
  const char *name = *species && (!*file || !r->apart)
                         ? species
                         : eco_arena_format(&r->arena, r->error, "%s%s%s", *file ? file : "all",
                                            *species ? "/" : "", species);
  for (int i = set->groups.count - 1; i >= 0; i--)
    if (eco_same(set->groups.items[i], name)) return i;
  (void)ECO_APPEND(set->arena, set->groups, r->error,
                   eco_arena_format(set->arena, r->error, "%s", name));
  return set->groups.count - 1;
}

static int track_for(eco_track_reader *r, const char *key) {
  eco_tracks *set = r->set;
  bool wide = r->layout.positions.count > 1, shared = r->dated && *key && !wide;
  const char *id = eco_cell_text(key, set->arena, r->error);
  if (!*id || (r->apart && !shared))
    id = eco_arena_format(set->arena, r->error, "%s%s%s", r->stem, *id ? "/" : "", id);
  for (int i = 0; shared && set->dated && i < r->first_track; i++)
    if (eco_same(set->tracks.items[i].id, id)) return i;
  eco_chain *times = wide && r->tracked.count ? set->tracks.items[r->first_track].times : NULL;
  if (eco_tracks_add_one(set, id, group_for(r), times, r->error)) return set->tracks.count - 1;
  eco_error_locate(r->error, site_of(r, r->line));
  return -1;
}

static int *slot_for(const eco_track_reader *r, const char *key) {
  for (uint64_t hash = eco_text_hash(key);; hash++) {
    int *slot = &r->table[hash & (uint64_t)(r->table_size - 1)];
    if (!*slot || eco_same(r->tracked.items[*slot - 1].key, key)) return slot;
  }
}

static eco_tracked *add_tracked(eco_track_reader *r, const char *key) {
  eco_fix none = {.x = (double)NAN};
  eco_tracked own = {eco_arena_format(&r->arena, r->error, "%s", key), track_for(r, key),
                     .before = none, .last = none};
  return !eco_failed(r->error) && ECO_APPEND(&r->arena, r->tracked, r->error, own)
             ? &r->tracked.items[r->tracked.count - 1]
             : NULL;
}

static eco_tracked *tracked_as(eco_track_reader *r, const char *key) {
  if (2 * r->tracked.count >= r->table_size) {
    r->table_size = r->table_size ? 4 * r->table_size : 16;
    r->table = ECO_NEW(&r->arena, int, r->table_size, r->error);
    if (!r->table) return NULL;
    for (int i = 0; i < r->tracked.count; i++) *slot_for(r, r->tracked.items[i].key) = i + 1;
  }
  int *slot = slot_for(r, key);
  if (!*slot && add_tracked(r, key)) *slot = r->tracked.count;
  return *slot ? &r->tracked.items[*slot - 1] : NULL;
}

/* Once a file has had a number such as 1,054.9, its 1,055 is not a fraction. */
static bool read_coordinate(eco_track_reader *r, const char *text, double *value) {
  const char *mark = text;
  while (*mark && *mark != '.' && *mark != ',') mark++;
  if (!eco_cell_number(text, value)) return false;
  if (!*mark || !mark[1] || !mark[2] || !mark[3]) return true;
  if (mark[4] == '.' || mark[4] == ',') r->thousands = *mark;
  if (!mark[4] && *mark == r->thousands) *value *= 1000;
  return true;
}

static eco_fix read_position(eco_track_reader *r, const eco_position_columns *at, double time) {
  eco_fix fix = {.time = time}, missing = {time, (double)NAN, (double)NAN};
  double likelihood = (double)NAN;
  const int columns[] = {at->x, at->y};
  double *values[] = {&fix.x, &fix.y};
  for (int i = 0; i < 2; i++) {
    const char *text = cell(r, columns[i]);
    if (!read_coordinate(r, text, values[i]) || fabs(*values[i]) > LARGEST)
      return fault(r, ECO_NOT_A_NUMBER, text), missing;
    if (isnan(*values[i]) || *values[i] == -9999) return fault(r, ECO_NO_POSITION, text), missing;
  }
  if (at->likelihood >= 0) eco_cell_number(cell(r, at->likelihood), &likelihood);
  if (fix.x == 0 && fix.y == 0 && (likelihood <= 0 || r->layout.geographic))
    return fault(r, ECO_NO_POSITION, "0, 0"), missing;
  if (r->layout.geographic && (fabs(fix.x) > 360 || fabs(fix.y) > 90))
    return fault(r, ECO_OFF_THE_GLOBE, cell(r, fabs(fix.y) > 90 ? at->y : at->x)), missing;
  if (r->options.min_likelihood > 0 && likelihood < r->options.min_likelihood)
    return r->unlikely++, missing;
  bool invisible =
      r->layout.visible >= 0 && eco_is_one_of(cell(r, r->layout.visible), "false|FALSE|False");
  r->invisible += invisible;
  return invisible && r->options.visible_only ? missing : fix;
}

static double squared_gap(eco_fix a, eco_fix b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/* Only the fastest few are kept, since no sample remembers its line. */
static void watch_for_spike(eco_track_reader *r, const eco_tracked *own, eco_fix next) {
  double reach = fmin(squared_gap(own->before, own->last), squared_gap(own->last, next)),
         span = (next.time - own->before.time) / 2;
  if (!(reach > 25 * squared_gap(own->before, next)) || span <= 0) return;
  eco_spike *least = r->spikes;
  for (int i = 1; i < ECO_MOST_SPIKES; i++)
    if (r->spikes[i].speed < least->speed) least = &r->spikes[i];
  if (sqrt(reach) / span > least->speed)
    *least = (eco_spike){own->track, own->line, own->last, next, sqrt(reach) / span};
}

static bool add_sample(eco_track_reader *r, eco_tracked *own, const eco_position_columns *at,
                       double time) {
  if (r->layout.time < 0)
    time = (double)own->rows * (r->layout.seconds > 0 ? r->layout.seconds : 1);
  if (own->rows++ && time <= own->latest && at == r->layout.positions.items)
    fault(r, time == own->latest ? ECO_TIME_AGAIN : ECO_TIME_BACK, cell(r, r->layout.time));
  own->latest = time;
  eco_fix fix = read_position(r, at, time);
  eco_track *track = &r->set->tracks.items[own->track];
  if (!eco_is_missing(fix)) {
    double near = !eco_is_missing(own->last)         ? own->last.x
                  : r->set->tracks.items[0].anchored ? r->set->tracks.items[0].origin.x
                                                     : fix.x;
    if (r->layout.geographic)
      fix.x -= 360 * floor((fix.x - near) / 360 + 0.5); /* over the date line */
    watch_for_spike(r, own, fix);
    own->before = own->last, own->last = fix, own->line = r->line;
  }
  return eco_track_extend(track, fix, r->set->arena, r->error);
}

static bool is_wanted_point(eco_track_reader *r) {
  const char *name = cell(r, r->layout.keypoint);
  int known = 0;
  while (known < r->points.count && !eco_same(r->points.items[known], name)) known++;
  if (known == r->points.count && known < 40)
    (void)ECO_APPEND(&r->arena, r->points, r->error,
                     eco_arena_format(&r->arena, r->error, "%s", name));
  return r->options.point ? eco_same_ignoring_case(name, r->options.point) : !known;
}

/* Files that were joined repeat their heading. */
bool eco_rows_take(eco_track_reader *r) {
  const eco_layout *l = &r->layout;
  if (eco_same(cell(r, l->positions.items[0].x),
               r->heading.columns.items[l->positions.items[0].x].name) ||
      (r->options.species && !eco_same_ignoring_case(cell(r, l->species), r->options.species)) ||
      (l->keypoint >= 0 && !is_wanted_point(r)))
    return !eco_failed(r->error);
  double time;
  r->rows++;
  if (!read_time(r, &time))
    return fault(r, ECO_NOT_A_TIME, cell(r, l->time)), !eco_failed(r->error);
  if (l->id >= r->cells.count) return fault(r, ECO_NO_ID, ""), !eco_failed(r->error);
  for (int i = 0; i < l->positions.count; i++) {
    const eco_position_columns *at = &l->positions.items[i];
    eco_tracked *own = l->id >= 0             ? tracked_as(r, cell(r, l->id))
                       : i < r->tracked.count ? &r->tracked.items[i]
                                              : add_tracked(r, at->animal);
    if (!own || !add_sample(r, own, at, time)) return false;
  }
  return !eco_failed(r->error);
}

static double brisk_speed(const eco_track *track) {
  enum { MOST = 2000 };
  double speeds[MOST];
  int count = 0;
  for (int64_t i = 1; i < track->count && count < MOST; i += 1 + track->count / MOST) {
    eco_fix a = eco_track_at(track, i - 1), b = eco_track_at(track, i);
    if (b.time > a.time && squared_gap(a, b) > 0)
      speeds[count++] = sqrt(squared_gap(a, b)) / (b.time - a.time);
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

static void report_faults(eco_track_reader *r) {
  eco_site file = site_of(r, 0);
  for (const eco_spike *spike = r->spikes; spike < r->spikes + ECO_MOST_SPIKES; spike++)
    if (spike->speed > 0 &&
        spike->speed > SPIKE_FACTOR * brisk_speed(&r->set->tracks.items[spike->track]))
      eco_tracks_note(r->set, r->error, site_of(r, spike->line), true,
                      "this position is a jump, about %s %s from those on both sides of it; it is "
                      "kept unless --max-speed rules it out",
                      eco_number_text(reach_of(spike, r->layout.geographic), 2).text,
                      r->layout.geographic ? "km" : "units");
  for (int kind = 0; kind < ECO_FAULTS; kind++)
    if (r->faults[kind] > SHOWN)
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
    all = eco_arena_format(&r->arena, r->error, "%s%s`%.20s`", all, i ? ", " : "",
                           eco_cell_text(r->points.items[i], &r->arena, r->error));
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
  if (2 * r->faults[ECO_NOT_A_TIME] > r->rows)
    return eco_reject(r->error, site,
                      "most of the column `%.60s` cannot be read as times; name another with "
                      "--time-column or --frame-column",
                      r->heading.columns.items[r->layout.time].name);
  if (!any && !r->unlikely)
    return eco_reject(r->error, site, "no row has a position in the columns that were chosen: %s",
                      r->layout.summary);
  if (r->rows > 9 && 5 * r->faults[ECO_TIME_AGAIN] > 2 * r->rows)
    return eco_reject(r->error, site,
                      "one animal has several rows for most times; name the column that tells "
                      "animals apart with --id, or a finer time with --time-column");
  if (r->rows > 9 && r->tracked.count == r->rows && r->layout.id >= 0 && !r->options.id &&
      !r->layout.native)
    return eco_reject(r->error, site,
                      "every row has its own `%.60s`; name the animals' column with --id, or give "
                      "`--id none` if there is one animal",
                      r->heading.columns.items[r->layout.id].name);
  return true;
}

eco_track_outcome eco_rows_finish(eco_track_reader *r) {
  if (r->ordered_line && !r->options.dates && r->day_proved == r->month_proved)
    return eco_reject(r->error, site_of(r, r->ordered_line),
                      "do these dates begin with the day or the month? Give `--dates dmy` or "
                      "`--dates mdy`"),
           ECO_TRACKS_FAILED;
  if (!r->options.dates && r->month_proved)
    return eco_reject(r->error, site_of(r, r->ordered_line),
                      "these dates begin with the month; give `--dates mdy`"),
           ECO_TRACKS_MONTH_FIRST;
  if (!check_points(r) || !check_sense(r)) return ECO_TRACKS_FAILED;
  r->set->dated = r->dated && (r->set->dated || !r->first_track);
  report_faults(r);
  return eco_failed(r->error) ? ECO_TRACKS_FAILED : ECO_TRACKS_READ;
}
