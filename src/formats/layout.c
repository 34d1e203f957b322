/* Decides which columns of a tracking file to use. */
#include "base/text.h"
#include "formats/headings.h"

#define CLOCKS                                                                                     \
  "time|t|seconds|sec|secs|elapsed|elapsed time|time elapsed|timestamp|time stamp|datetime|date "  \
  "time|utc|utc time|time utc|"                                                                    \
  "datetime utc|timestamp utc|date time utc|acquisition time|gps time|fix time|local time|time "   \
  "seconds|minutes|milliseconds|position t"
#define DATES "date|utc date|date utc|gps date|fix date|local date"
#define FRAMES                                                                                     \
  "frame|frames|frame idx|frame index|frame number|frame no|frame num|frame nr|frame "             \
  "id|step|sample|sample no|image number|slice|tick"
#define IDS                                                                                        \
  "id|animal|animal id|animalid|animal name|individual|individuals|individual "                    \
  "id|ind|indiv|track|track id|trackid|track name|subject|"                                        \
  "subject id|particle|identity|tag|tag "                                                          \
  "id|name|agent|object|trajectory|fish|mouse|rat|bird|bee|ant|fly"

typedef struct {
  eco_layout *layout;
  const eco_heading_column *columns;
  int count;
  const eco_heading *heading;
  const eco_track_options *options;
  eco_arena *arena;
  eco_error *error;
} choosing;

typedef ECO_LIST(eco_position_columns) pair_list;

static int find(const choosing *c, const char *choices) {
  for (int i = 0; i < c->count; i++)
    if (*c->columns[i].words && eco_is_one_of(c->columns[i].words, choices)) return i;
  return -1;
}

static const char *listed(const choosing *c, const char *list, const char *name) {
  const char *quoted = eco_arena_format(c->arena, c->error, "`%.60s`", name);
  if (strstr(list, quoted) || strstr(list, "...")) return list;
  return eco_arena_format(c->arena, c->error, "%s%s%s", list, *list ? ", " : "",
                          strlen(list) > 600 ? "..." : quoted);
}

static int find_given(const choosing *c, const char *flag, const char *name) {
  int column = eco_heading_find(c->heading, name, c->arena, c->error);
  const char *all = "";
  for (int i = 0; column < 0 && i < c->count; i++) all = listed(c, all, c->columns[i].name);
  if (column < 0)
    eco_reject(c->error, c->heading->site, "there is no column `%.80s` for --%s; there are %s",
               name, flag, all);
  return column;
}

static bool is_id(const choosing *c, int column, bool loosely) {
  const char *words = c->columns[column].words;
  size_t length = strlen(words);
  if (!loosely) return *words && eco_is_one_of(words, IDS);
  return length > 3 && eco_same(words + length - 3, " id") &&
         !eco_is_one_of(words, "event id|frame id|row id|sample id|video id|point id|fix id|record "
                               "id|study id|sensor type id|object id");
}

static void choose_id(const choosing *c) {
  eco_layout *l = c->layout;
  const char *given = c->options->id, *choices = "";
  l->id = !given                    ? find(c, "individual local identifier")
          : eco_same(given, "none") ? -1
                                    : find_given(c, "id", given);
  if (l->id < 0 && !given) l->id = find(c, "tag local identifier");
  for (int loosely = 0; loosely < 2 && l->id < 0 && !given; loosely++) {
    int found = 0;
    for (int i = 0; i < c->count; i++)
      if (is_id(c, i, loosely))
        l->id = i, found++, choices = listed(c, choices, c->columns[i].name);
    if (found > 1)
      eco_reject(c->error, c->heading->site,
                 "which column tells the animals apart: %s? Name it with --id", choices);
  }
}

static int find_clock(const choosing *c) {
  int time = find(c, "recording time");
  if (time < 0) time = find(c, "trial time");
  if (time < 0 && find(c, "location long") >= 0) time = find(c, "timestamp");
  if (time >= 0) return time;
  const char *choices = "";
  for (int i = 0; i < c->count; i++) {
    if (!*c->columns[i].words || !eco_is_one_of(c->columns[i].words, CLOCKS)) continue;
    choices = listed(c, choices, c->columns[i].name);
    time = time == -1 ? i : -2;
  }
  if (time == -2)
    eco_reject(c->error, c->heading->site,
               "which column is the time: %s? Name it with --time-column", choices);
  return time;
}

static void choose_time(const choosing *c) {
  eco_layout *l = c->layout;
  const eco_track_options *o = c->options;
  l->time = c->heading->stacked || o->frame ? -1
            : o->time                       ? find_given(c, "time-column", o->time)
                                            : find_clock(c);
  l->date = o->frame ? -1 : find(c, DATES);
  if (l->time < 0 && find(c, FRAMES) < 0) l->time = l->date;
  if (l->date == l->time || l->time < 0) l->date = -1;
  l->in_frames = l->time < 0 || eco_is_one_of(c->columns[l->time].unit, "frame|frames") ||
                 eco_is_one_of(c->columns[l->time].words, FRAMES);
  if (l->time < 0)
    l->time = o->frame              ? find_given(c, "frame-column", o->frame)
              : c->heading->stacked ? 0
                                    : find(c, FRAMES);
  if (l->in_frames) {
    l->seconds = o->fps > 0 ? 1 / o->fps : 0;
    return;
  }
  const char *words = c->columns[l->time].words, *last = strrchr(words, ' ');
  l->seconds = eco_seconds_in(c->columns[l->time].unit);
  if (l->seconds == 0) l->seconds = eco_seconds_in(last ? last + 1 : words);
  if (l->seconds == 0) l->seconds = 1;
}

/* The nearest, since a very wide table has its columns in pairs. */
static int partner(const choosing *c, int x, eco_coordinate axis) {
  const eco_heading_column *own = &c->columns[x];
  for (int step = 1; step < 2 * c->count && step < 20000; step++) {
    int i = step % 2 ? x + (step + 1) / 2 : x - step / 2;
    const eco_heading_column *other = i >= 0 && i < c->count ? &c->columns[i] : NULL;
    if (other && other->axis == axis && eco_same(other->label, own->label) &&
        eco_same(other->animal, own->animal) &&
        (axis == ECO_LIKELIHOOD ||
         (other->geographic == own->geographic && eco_same(other->unit, own->unit))))
      return i;
  }
  return -1;
}

/* What is left of a label when `words` is taken from one end; or NULL. */
static const char *without(const choosing *c, const char *label, const char *words) {
  size_t length = strlen(words), whole = strlen(label);
  if (eco_same(label, words)) return "";
  if (whole <= length + 1) return NULL;
  if (!strncmp(label, words, length) && label[length] == ' ' && eco_is_digit(label[length + 1]))
    return label + length + 1;
  bool ends = eco_same(label + whole - length, words) && label[whole - length - 1] == ' ';
  return ends ? eco_arena_format(c->arena, c->error, "%.*s", (int)(whole - length - 1), label)
              : NULL;
}

/* Keeps those with this label; or with `partly`, those that have it beside an animal's name. */
static bool keep(const choosing *c, const pair_list *all, const char *words, bool partly,
                 bool geographic_only) {
  for (int i = 0; i < all->count; i++) {
    eco_position_columns pair = all->items[i];
    const char *rest = without(c, c->columns[pair.x].label, words);
    if (!rest || (*rest && !partly) || (geographic_only && !c->columns[pair.x].geographic))
      continue;
    if (*rest) pair.animal = rest;
    (void)ECO_APPEND(c->arena, c->layout->positions, c->error, pair);
  }
  return c->layout->positions.count;
}

/* Whether labels differ only in a number, as x1 and x2 do. */
static bool are_numbered(const choosing *c, const pair_list *all) {
  const char *first = c->columns[all->items[0].x].label;
  size_t stem = strcspn(first, "0123456789");
  for (int i = 0; i < all->count; i++) {
    const char *label = c->columns[all->items[i].x].label;
    if (strncmp(label, first, stem) != 0 || !eco_is_digit(label[stem]) ||
        !eco_same(label + stem + strspn(label + stem, "0123456789"),
                  first + stem + strspn(first + stem, "0123456789")))
      return false;
  }
  return true;
}

static bool choose_among(const choosing *c, pair_list *all) {
  const eco_track_options *o = c->options;
  eco_layout *l = c->layout;
  bool stacked = c->heading->stacked, several = l->id < 0 && !stacked;
  const char *choices = "", *first = c->columns[all->items[0].x].label;
  bool alike = true;
  for (int i = 0; i < all->count; i++) {
    choices = listed(c, choices, c->columns[all->items[i].x].point);
    alike &= eco_same(c->columns[all->items[i].x].label, first);
  }
  if (o->point && l->keypoint < 0 && (*first || !alike) &&
      !(several && are_numbered(c, all) && !strchr(first, ' '))) {
    const char *words = eco_plain_words(o->point, c->arena, c->error);
    return keep(c, all, words, false, false) || (several && keep(c, all, words, true, false)) ||
           eco_reject(c->error, c->heading->site,
                      "there is no point `%.80s`; give --point one of %s", o->point, choices);
  }
  if (several && (o->wide || (all->count > 1 && are_numbered(c, all)))) {
    for (int i = 0; i < all->count; i++) all->items[i].animal = c->columns[all->items[i].x].label;
    l->positions.items = all->items, l->positions.count = l->positions.capacity = all->count;
    return true;
  }
  return keep(c, all, "", false, true) || keep(c, all, "", false, false) ||
         (alike && keep(c, all, first, false, false)) ||
         (find(c, "trial time|recording time") >= 0 && keep(c, all, "center", false, false)) ||
         eco_reject(c->error, c->heading->site,
                    "which point stands for the animal? Give --point one of %s%s", choices,
                    several ? "; or --wide, if each is an animal" : "");
}

static bool choose_positions(const choosing *c) {
  const eco_track_options *o = c->options;
  if (o->x) {
    eco_position_columns pair = {find_given(c, "x", o->x), find_given(c, "y", o->y), .animal = ""};
    if (eco_failed(c->error)) return false;
    pair.likelihood = partner(c, pair.x, ECO_LIKELIHOOD);
    return ECO_APPEND(c->arena, c->layout->positions, c->error, pair);
  }
  pair_list all = {0};
  bool scored = false;
  for (int i = 0; i < c->count; i++) scored |= c->columns[i].axis == ECO_LIKELIHOOD;
  for (int x = 0; x < c->count; x++) {
    int y = c->columns[x].axis == ECO_ALONG_X ? partner(c, x, ECO_ALONG_Y) : -1;
    if (y >= 0)
      (void)ECO_APPEND(c->arena, all, c->error,
                       (eco_position_columns){x, y, scored ? partner(c, x, ECO_LIKELIHOOD) : -1,
                                              c->columns[x].animal});
  }
  if (!all.count)
    return eco_reject(c->error, c->heading->site,
                      "which columns are the position? Name them with --x and --y");
  if (!choose_among(c, &all)) return false;
  const eco_position_columns *chosen = c->layout->positions.items;
  return c->layout->positions.count == 1 ||
         (*chosen[1].animal && !eco_same(chosen[0].animal, chosen[1].animal)) ||
         eco_reject(c->error, c->heading->site,
                    "is the position in `%.60s` or in `%.60s`? Name its columns with --x and --y",
                    c->columns[chosen[0].x].name, c->columns[chosen[1].x].name);
}

static const char *format_of(const choosing *c) {
  const eco_layout *l = c->layout;
  if (l->native) return "Ecotone's tracks.csv";
  if (c->heading->stacked) return "DeepLabCut";
  if (find(c, "instance score") >= 0) return "SLEAP";
  if (find(c, "trial time|recording time|sample no") >= 0) return "EthoVision";
  if (find(c, "location long") >= 0) return "Movebank";
  if (l->geographic) return "a table of longitudes and latitudes";
  if (l->positions.count == 1) return "a long table";
  return eco_same(l->positions.items[0].animal, "1") ? "a wide table, as idtracker.ai writes"
                                                     : "a wide table";
}

static void summarise(const choosing *c) {
  eco_layout *l = c->layout;
  const eco_heading_column *x = &c->columns[l->positions.items[0].x],
                           *y = &c->columns[l->positions.items[0].y];
  const char *where = c->heading->stacked
                          ? eco_arena_format(c->arena, c->error, "the point `%.60s`", x->point)
                          : eco_arena_format(c->arena, c->error, "`%.60s` and `%.60s`%s", x->name,
                                             y->name, l->positions.count > 1 ? " and so on" : "");
  const char *when =
      l->time < 0 ? "no time, so each row is a frame"
      : c->heading->stacked
          ? "frames from the first column"
          : eco_arena_format(c->arena, c->error, "%s from `%.60s`%s",
                             l->in_frames ? "frames" : "times", c->columns[l->time].name,
                             l->date >= 0 ? " with its date" : "");
  const char *who = l->id < 0 ? ""
                              : eco_arena_format(c->arena, c->error, "; animals from `%.60s`",
                                                 c->columns[l->id].name);
  l->summary = eco_arena_format(c->arena, c->error, "positions from %s; %s%s", where, when, who);
}

bool eco_layout_choose(eco_layout *l, const eco_heading *heading, const eco_track_options *options,
                       eco_arena *arena, eco_error *error) {
  choosing c = {l, heading->columns.items, heading->columns.count, heading, options, arena, error};
  *l = (eco_layout){.species = find(&c, "species|individual taxon canonical name"),
                    .visible = find(&c, "visible"),
                    .keypoint =
                        find(&c, "keypoint|keypoints|bodypart|bodyparts|body part|node|landmark")};
  l->native = c.count >= 6 && find(&c, "step") >= 0 && find(&c, "time") >= 0 && l->species >= 0 &&
              find(&c, "id") >= 0 && find(&c, "heading") >= 0;
  choose_id(&c);
  choose_time(&c);
  if (eco_failed(error) || !choose_positions(&c)) return false;
  const eco_heading_column *x = &c.columns[l->positions.items[0].x];
  l->geographic = x->geographic;
  l->length_unit = l->geographic || l->native || (!*x->unit && strstr(x->words, "easting")) ? "m"
                   : eco_metres_in(x->unit) > 0 ? x->unit
                                                : "";
  l->format = format_of(&c);
  summarise(&c);
  return !eco_failed(error);
}
