/* Reads the time of each row of a tracking file. */
#include <stdio.h>

#include "base/number.h"
#include "base/text.h"
#include "import/track_rows.h"

#define DIGITS "0123456789"
#define LARGEST 1e15

typedef struct {
  char text[160];
} spelling;

static const char *time_name(const eco_track_reader *r) {
  return r->heading.columns.items[r->layout.time].name;
}

static bool has_date(const eco_track_layout *l) { return l->date >= 0 || l->day >= 0; }

/* Parts 20200501, 202005011000 or 20200501T100000, and leaves anything else as it is. */
static spelling unpacked(const char *text) {
  spelling own;
  size_t digits = strspn(text, DIGITS);
  if ((digits != 8 && digits != 12 && digits != 14) ||
      (strncmp(text, "19", 2) != 0 && strncmp(text, "20", 2) != 0))
    return snprintf(own.text, sizeof own.text, "%.60s", text), own;
  const char *clock = text + 8 + (text[8] == 'T' || text[8] == ' ' || text[8] == '_');
  size_t used =
      (size_t)snprintf(own.text, sizeof own.text, "%.4s-%.2s-%.2s ", text, text + 4, text + 6);
  digits = strspn(clock, DIGITS);
  if (digits == 4 || digits == 6)
    snprintf(own.text + used, sizeof own.text - used, "%.2s:%.2s%s%.40s", clock, clock + 2,
             digits == 6 ? ":" : "", clock + 4);
  else
    snprintf(own.text + used, sizeof own.text - used, "%.40s", clock);
  return own;
}

static spelling date_of_row(const eco_track_reader *r) {
  const eco_track_layout *l = &r->layout;
  if (l->day < 0) return unpacked(eco_rows_cell(r, l->date));
  spelling own;
  snprintf(own.text, sizeof own.text, "%s%.8s-%.12s-%.8s",
           strlen(eco_rows_cell(r, l->year)) == 2 ? (*eco_rows_cell(r, l->year) < '7' ? "20" : "19")
                                                  : "",
           eco_rows_cell(r, l->year), eco_rows_cell(r, l->month), eco_rows_cell(r, l->day));
  return own;
}

/* A spreadsheet drops the zeros from the front of 0600. */
static spelling clock_of_row(const eco_track_reader *r) {
  const eco_track_layout *l = &r->layout;
  const char *text = eco_rows_cell(r, l->time);
  int digits = (int)strspn(text, DIGITS), width = r->form == ECO_HHMM ? 4 : 6;
  spelling own = {""};
  if (l->hour >= 0) {
    snprintf(own.text, sizeof own.text, "%.8s:%.8s:%.20s", text,
             l->minute < 0 ? "0" : eco_rows_cell(r, l->minute),
             l->second < 0 ? "0" : eco_rows_cell(r, l->second));
  } else if (r->form != ECO_HHMM && r->form != ECO_HHMMSS) {
    own = unpacked(text);
  } else if (digits && digits <= width) {
    char full[32];
    snprintf(full, sizeof full, "%.*s%.20s", width - digits, "000000", text);
    snprintf(own.text, sizeof own.text, "%.2s:%.2s:%s%s", full, full + 2, width == 4 ? "00" : "",
             full + 4);
  }
  return own;
}

static void count_decimals(eco_track_reader *r, const char *text) {
  int decimals = 0, digits = 0;
  for (bool after_mark = false; *text; text++) {
    digits = eco_is_digit(*text) ? digits + 1 : 0;
    if (!digits) after_mark = *text == '.' || *text == ',';
    if (after_mark || *text == ':') decimals = digits;
  }
  if (decimals > r->decimals) r->decimals = decimals;
}

/* A time of day with no date goes on past midnight. */
static bool read_moment(eco_track_reader *r, double *time) {
  const eco_track_layout *l = &r->layout;
  char both[128];
  eco_moment moment;
  eco_date_order order = r->options.dates ? r->options.dates : ECO_DAY_FIRST;
  spelling clock = l->time == l->day ? date_of_row(r) : clock_of_row(r);
  bool read = eco_moment_read(clock.text, order, &moment);
  if (has_date(l) && !moment.dated && !moment.proves) {
    snprintf(both, sizeof both, "%.60s %.60s", date_of_row(r).text, clock.text);
    read = *clock.text && eco_moment_read(both, order, &moment);
  }
  r->day_proved |= moment.proves == ECO_DAY_FIRST;
  r->month_proved |= moment.proves == ECO_MONTH_FIRST;
  if (moment.ordered && !r->ordered_line) r->ordered_line = r->line;
  if (!read || (r->tracked.count && moment.dated != r->dated)) return false;
  if (!moment.dated && r->last_clock > 0.9 * ECO_DAY && r->last_clock <= ECO_DAY &&
      moment.seconds < 0.1 * ECO_DAY)
    r->days_on++;
  r->dated = moment.dated, r->last_clock = moment.seconds;
  *time = moment.seconds + r->days_on * ECO_DAY;
  count_decimals(r, clock.text);
  return true;
}

/* A spreadsheet counts days from 1900; these are 1970 to 2100. */
static bool could_be_serial_day(double value) { return value >= 25569 && value < 73051; }

static eco_time_form choose_form(eco_track_reader *r, const char *text, double value) {
  eco_track_layout *l = &r->layout;
  if (l->in_frames || l->native) return ECO_COUNTED;
  if (eco_is_one_of(l->time_unit, ECO_CLOCK_FORMS))
    return eco_same(l->time_unit, "hhmm") ? ECO_HHMM : ECO_HHMMSS;
  if (*l->time_unit) return ECO_COUNTED;
  size_t digits = strspn(text, DIGITS);
  bool of_dates = eco_has_one_of(r->heading.columns.items[l->time].words, "date|datetime"),
       padded = *text == '0' && (digits == 6 || (digits == 4 && !text[4]));
  eco_moment moment;
  if ((digits > 8 || (digits == 8 && (of_dates || l->geographic))) &&
      eco_moment_read(unpacked(text).text, ECO_DAY_FIRST, &moment))
    return ECO_PACKED_DATE;
  if (padded && has_date(l)) return digits == 4 ? ECO_HHMM : ECO_HHMMSS;
  if (padded || (has_date(l) && digits >= 3 && digits <= 6))
    eco_reject(r->error, eco_rows_site(r, r->line),
               "is `%.20s` in `%.60s` a time of day or a count? Give --time-unit hhmm, hhmmss, s "
               "or another unit",
               text, time_name(r));
  if (of_dates && could_be_serial_day(value))
    l->seconds = ECO_DAY, r->unit_reason = "days, as a spreadsheet counts dates";
  else if (of_dates && value < 1e8)
    eco_reject(r->error, eco_rows_site(r, r->line),
               "`%.20s` in `%.60s` is not a date that can be read one way only; write it as "
               "2026-06-21, or give --time-unit if it is a count",
               text, time_name(r));
  else if (value > 1e11) /* since 1970, for no seconds are so many */
    l->seconds = value > 1e17   ? 1e-9
                 : value > 1e14 ? 1e-6
                                : 1e-3,
    r->unit_reason = value > 1e17   ? "ns since 1970"
                     : value > 1e14 ? "us since 1970"
                                    : "ms since 1970";
  return ECO_COUNTED;
}

/* DeepLabCut's labelled frames are known by their images' names. */
bool eco_rows_time(eco_track_reader *r, double *time) {
  const eco_track_layout *l = &r->layout;
  const char *text = eco_rows_cell(r, l->time);
  if (l->time < 0 || (r->heading.stacked && strstr(eco_rows_cell(r, 0), "labeled")))
    return *time = (double)(r->rows - 1) * (l->seconds > 0 ? l->seconds : 1), true;
  if (l->hour >= 0 || l->time == l->day || !eco_cell_number(text, time))
    return !l->in_frames && read_moment(r, time);
  if (isnan(*time) || (r->dated && !r->form)) return false;
  if (!r->form) r->form = choose_form(r, text, *time);
  if (r->form != ECO_COUNTED) return read_moment(r, time);
  if (!l->in_frames) count_decimals(r, text);
  *time *= l->seconds > 0 ? l->seconds : 1;
  return fabs(*time) < LARGEST && !r->dated && !eco_failed(r->error);
}

bool eco_rows_check_date(eco_track_reader *r, eco_tracked *own, double time) {
  const eco_track_layout *l = &r->layout;
  if (r->form != ECO_COUNTED || l->in_frames || !has_date(l)) return true;
  uint64_t before = own->date;
  own->date = eco_text_hash(date_of_row(r).text);
  bool counts_on = (*l->time_unit || time > 1e8) && time > own->latest;
  return !own->rows || own->date == before || counts_on ||
         eco_reject(r->error, eco_rows_site(r, r->line),
                    "the date changes here, and `%.60s` is a bare number. If it is a time of day, "
                    "give --time-unit hhmm or hhmmss; if it counts on, give its unit; if each date "
                    "is a trial, add that column to --id",
                    time_name(r));
}

static const char *reading_of(eco_track_reader *r) {
  const eco_track_layout *l = &r->layout;
  if (r->form == ECO_COUNTED)
    return *l->time_unit    ? l->time_unit
           : r->unit_reason ? r->unit_reason
                            : "seconds, since no --time-unit is given";
  if (r->dated && l->date >= 0)
    return eco_region_format(&r->region, r->error, "times of day on the dates in `%.60s`",
                             r->heading.columns.items[l->date].name);
  return r->dated ? "dates" : "times of day";
}

bool eco_rows_settle_times(eco_track_reader *r) {
  const eco_track_layout *l = &r->layout;
  if (l->in_frames || l->native || !r->tracked.count) return true;
  double quantum = r->form == ECO_COUNTED ? l->seconds : 1;
  for (int i = 0; i < r->decimals && i < 30; i++) quantum /= 10;
  const eco_track *longest = &r->set->tracks.items[r->tracked.items[0].track];
  bool rounded = false;
  for (int i = 0; i < r->tracked.count; i++) {
    const eco_track *track = &r->set->tracks.items[r->tracked.items[i].track];
    if (!i || track->times != longest->times) rounded |= eco_track_unround(track, quantum);
    if (track->count > longest->count) longest = track;
  }
  double interval = eco_track_interval(longest);
  if (r->form == ECO_COUNTED && !*l->time_unit && !r->unit_reason && interval > 0 && interval < 1 &&
      could_be_serial_day(eco_track_time(longest, 0)))
    return eco_reject(r->error, r->heading.site,
                      "does `%.60s` count seconds, or days as a spreadsheet does? Give "
                      "`--time-unit s` or `--time-unit days`",
                      time_name(r));
  eco_tracks_note(r->set, r->error, eco_rows_site(r, 0), false,
                  "times are read as %s; the usual interval is %s s%s", reading_of(r),
                  eco_number_text(interval, 5).text,
                  rounded ? ", and times that were rounded are put back on that interval" : "");
  return !eco_failed(r->error);
}
