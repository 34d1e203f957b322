/* Decides which columns of a tracking file tell the time. */
#include "base/text.h"
#include "import/headings.h"

#define CLOCKS                                                                                     \
  "time|t|seconds|sec|secs|elapsed|elapsed time|time elapsed|timestamp|time stamp|datetime|date "  \
  "time|date and time|acquisition time|gps time|fix time|minutes|milliseconds|position t"
#define DATES "date|gps date|fix date"
#define FRAMES                                                                                     \
  "frame|frames|frame idx|frame index|frame number|frame no|frame num|frame nr|frame "             \
  "id|step|sample|sample no|image number|slice|tick"
#define UNIVERSAL "utc|gmt"
#define LOCAL "local|lmt"
/* These end in a unit of time, or speak of time, and are no clocks. */
#define NOT_CLOCKS                                                                                 \
  "speed|velocity|v|duration|exposure|interval|lag|dt|delta|per|m|cm|mm|km|px|deg|rad|n|zone"

typedef struct {
  eco_track_layout *layout;
  const eco_heading *heading;
  const eco_heading_column *columns;
  int count;
  eco_region *region;
  eco_error *error;
} choosing;

typedef enum { UNSAID, IN_UTC, IN_LOCAL_TIME } time_zone;

static int find(const choosing *c, const char *choices) {
  return eco_heading_find_words(c->heading, choices);
}

static time_zone zone_of(const eco_heading_column *own) {
  return eco_has_one_of(own->words, UNIVERSAL) || eco_has_one_of(own->unit, UNIVERSAL) ? IN_UTC
         : eco_has_one_of(own->words, LOCAL) ? IN_LOCAL_TIME
                                             : UNSAID;
}

/* Whether a column's words are one of `choices`, but for its zone and its unit. */
static bool is_called(const choosing *c, int column, const char *choices) {
  const char *rest = "";
  for (const char *at = c->columns[column].words; *at; at += strcspn(at, " "), at += *at == ' ') {
    const char *word = eco_region_format(c->region, c->error, "%.*s", (int)strcspn(at, " "), at);
    if (!eco_is_one_of(word, UNIVERSAL "|" LOCAL) && !(*rest && eco_seconds_in(word) > 0))
      rest = eco_region_format(c->region, c->error, "%s%s%s", rest, *rest ? " " : "", word);
  }
  return eco_is_one_of(rest, choices);
}

/* Of one time in UTC and the same in local time, the former has no leaps in summer. */
static int find_clock(const choosing *c) {
  int time = find(c, "recording time");
  if (time < 0) time = find(c, "trial time");
  if (time < 0 && find(c, "location long") >= 0) time = find(c, "timestamp");
  if (time >= 0) return time;
  const char *choices = "";
  int found = 0, in_zone[IN_LOCAL_TIME + 1] = {0};
  for (int i = 0; i < c->count; i++) {
    if (i == c->layout->minute || i == c->layout->second ||
        !(is_called(c, i, CLOCKS) || eco_is_one_of(c->columns[i].words, UNIVERSAL)))
      continue;
    choices = eco_listed(choices, c->columns[i].name, c->region, c->error);
    if (!found++ || zone_of(&c->columns[i]) == IN_UTC) time = i;
    in_zone[zone_of(&c->columns[i])]++;
  }
  if (found > 1 && (in_zone[UNSAID] || in_zone[IN_UTC] != 1))
    eco_reject(c->error, c->heading->site,
               "which column is the time: %s? Name it with --time-column", choices);
  return time;
}

/* Before each row is taken for a frame: a column in a unit of time will do, and one that only
 * speaks of time is a doubt. */
static int find_unusual_clock(const choosing *c) {
  const char *choices = "";
  int time = -1, with_unit = 0;
  for (int i = 0; i < c->count; i++) {
    const eco_heading_column *own = &c->columns[i];
    if (own->axis || eco_has_one_of(own->words, NOT_CLOCKS)) continue;
    if (eco_seconds_in(own->unit) > 0) time = i, with_unit++;
    if (time == i || eco_has_one_of(own->words, "time|timestamp|datetime|date"))
      choices = eco_listed(choices, own->name, c->region, c->error);
  }
  if (*choices && with_unit != 1)
    eco_reject(c->error, c->heading->site,
               "is the time in %s? Name it with --time-column, or give `--time-column none` if "
               "each row is a frame",
               choices);
  return time;
}

/* A time goes with the date of its own zone. */
static int find_date(const choosing *c, int time) {
  time_zone zone = time < 0 ? IN_UTC : zone_of(&c->columns[time]);
  const char *choices = "";
  int date = -1, found = 0;
  for (int i = 0; i < c->count; i++) {
    if (!is_called(c, i, DATES)) continue;
    if (zone_of(&c->columns[i]) == zone) return i;
    if (!found++) date = i;
    choices = eco_listed(choices, c->columns[i].name, c->region, c->error);
  }
  if (time < 0 || !found || (found == 1 && (!zone || !zone_of(&c->columns[date])))) return date;
  if (!eco_has_one_of(c->columns[time].words, "date|datetime|timestamp|stamp"))
    eco_reject(c->error, c->heading->site,
               "`%.60s` may not be in the time zone of %s; name a time that is with --time-column, "
               "or head both alike",
               c->columns[time].name, choices);
  return -1;
}

static void find_parts(const choosing *c) {
  eco_track_layout *l = c->layout;
  l->year = find(c, "year|yr|yyyy"), l->month = find(c, "month|mon|mo"), l->day = find(c, "day|dd");
  if (l->year < 0 || l->month < 0 || l->day < 0) l->year = l->month = l->day = -1;
  l->hour = find(c, "hour|hours|hr|hh");
  l->minute = l->hour < 0 ? -1 : find(c, "minute|minutes|min|mins|mm");
  l->second = l->minute < 0 ? -1 : find(c, "second|seconds|sec|secs|ss");
}

/* With no clock and no frames: an hour and its parts, a date alone, or an unusual name. */
static int find_other_time(const choosing *c) {
  eco_track_layout *l = c->layout;
  int date = find_date(c, -1);
  if (date < 0) date = l->day;
  if (l->hour < 0) return date >= 0 ? date : find_unusual_clock(c);
  if (date < 0 && find(c, "day|dd|doy|yday|julian day") >= 0)
    eco_reject(c->error, c->heading->site,
               "there are hours and days, but no whole date; add columns `year`, `month` and "
               "`day`, or name one that counts on with --time-column");
  return l->hour;
}

static void choose_unit(const choosing *c, const eco_track_options *o) {
  eco_track_layout *l = c->layout;
  l->time_unit = "";
  if (l->in_frames) {
    l->seconds = o->fps > 0 ? 1 / o->fps : 0;
    return;
  }
  const eco_heading_column *own = &c->columns[l->time];
  const char *last = strrchr(own->words, ' ') ? strrchr(own->words, ' ') + 1 : own->words;
  l->time_unit = o->time_unit                    ? o->time_unit
                 : eco_seconds_in(own->unit) > 0 ? own->unit
                 : eco_seconds_in(last) > 0      ? last
                                                 : "";
  l->seconds = eco_seconds_in(l->time_unit) > 0 ? eco_seconds_in(l->time_unit) : 1;
}

void eco_layout_choose_time(eco_track_layout *l, const eco_heading *heading,
                            const eco_track_options *o, eco_region *region, eco_error *error) {
  choosing c = {l, heading, heading->columns.items, heading->columns.count, region, error};
  bool none = o->time && eco_same(o->time, "none"), framed = heading->stacked || o->frame || none;
  find_parts(&c);
  l->time = framed    ? -1
            : o->time ? eco_heading_find_given(heading, "time-column", o->time, region, error)
                      : find_clock(&c);
  bool other = !framed && l->time < 0 && find(&c, FRAMES) < 0;
  if (other) l->time = find_other_time(&c);
  l->date = l->time < 0 ? -1 : find_date(&c, l->time);
  if (!other || (l->minute < 0 && l->date < 0 && l->day < 0)) l->hour = l->minute = l->second = -1;
  if (l->date >= 0 || l->time < 0) l->year = l->month = l->day = -1;
  if (l->date == l->time) l->date = -1;
  l->in_frames = l->time < 0 || eco_is_one_of(c.columns[l->time].unit, "frame|frames") ||
                 eco_is_one_of(c.columns[l->time].words, FRAMES);
  if (l->time < 0 && !none)
    l->time = o->frame ? eco_heading_find_given(heading, "frame-column", o->frame, region, error)
              : heading->stacked ? 0
                                 : find(&c, FRAMES);
  choose_unit(&c, o);
}
