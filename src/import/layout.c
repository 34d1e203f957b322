/* Decides which columns of a tracking file to use. */
#include "base/text.h"
#include "import/headings.h"

#define IDS                                                                                        \
  "id|animal|animal id|animalid|animal name|individual|individuals|individual "                    \
  "id|ind|indiv|track|track id|trackid|track name|subject|"                                        \
  "subject id|particle|identity|tag|tag "                                                          \
  "id|name|agent|object|trajectory|fish|mouse|rat|bird|bee|ant|fly"
/* A name or a number of one of these is not an animal's. */
#define NOT_ANIMALS                                                                                \
  "frame|sample|image|row|record|line|fix|event|point|step|sequence|seq|week|day|file|video|"      \
  "study|project|site|location|place|zone|area|region|habitat|species|common|scientific|taxon|"    \
  "sensor|sat|sats|satellite|satellites|state|behaviour|behavior|node|part"

typedef struct {
  eco_track_layout *layout;
  const eco_heading_column *columns;
  int count;
  const eco_heading *heading;
  const eco_track_options *options;
  eco_region *region;
  eco_error *error;
} choosing;

typedef ECO_LIST(eco_position_columns) pair_list;

static int find(const choosing *c, const char *choices) {
  return eco_heading_find_words(c->heading, choices);
}

static const char *listed(const choosing *c, const char *list, const char *name) {
  return eco_listed(list, name, c->region, c->error);
}

static int find_given(const choosing *c, const char *flag, const char *name) {
  return eco_heading_find_given(c->heading, flag, name, c->region, c->error);
}

/* For a name such as `N/S`, whose last letter looks like a unit. */
static int find_whole(const choosing *c, const char *choices) {
  for (int i = 0; i < c->count; i++)
    if (eco_is_one_of(eco_plain_words(c->columns[i].name, c->region, c->error), choices)) return i;
  return -1;
}

enum { A_USUAL_ID, ENDS_IN_ID, ENDS_IN_NAME, KINDS_OF_ID };

static bool is_id(const char *words, int kind) {
  const char *last = strrchr(words, ' ');
  if (kind == A_USUAL_ID) return eco_is_one_of(words, IDS);
  if (kind == ENDS_IN_NAME)
    return last && eco_is_one_of(last + 1, "name|no|nr|number") &&
           !eco_has_one_of(words, NOT_ANIMALS);
  return last && eco_same(last + 1, "id") &&
         !eco_is_one_of(words, "event id|frame id|row id|sample id|video id|point id|fix id|record "
                               "id|study id|sensor type id|object id");
}

/* Commas part several names, unless one column has the whole as its name. */
static void take_given_ids(const choosing *c, const char *given) {
  eco_track_layout *l = c->layout;
  for (const char *at = given; at && !eco_failed(c->error);) {
    int column = eco_heading_find(c->heading, at, c->region, c->error);
    bool whole = column >= 0 && strchr(c->columns[column].name, ',');
    size_t length = whole ? strlen(at) : strcspn(at, ",");
    if (l->id_count == ECO_MOST_ID_COLUMNS)
      eco_reject(c->error, ECO_NOWHERE, "--id takes at most %d columns", ECO_MOST_ID_COLUMNS);
    else
      l->ids[l->id_count++] =
          find_given(c, "id", eco_region_format(c->region, c->error, "%.*s", (int)length, at));
    at = at[length] ? at + length + 1 : NULL;
  }
}

static void choose_id(const choosing *c) {
  eco_track_layout *l = c->layout;
  const char *given = c->options->id, *choices = "";
  l->tag = -1;
  if (given) {
    if (!eco_same(given, "none")) take_given_ids(c, given);
    return;
  }
  int id = find(c, "individual local identifier"), tag = find(c, "tag local identifier");
  if (id >= 0)
    l->tag = tag;
  else
    id = tag;
  for (int kind = 0; kind < KINDS_OF_ID && id < 0; kind++) {
    int found = 0;
    for (int i = 0; i < c->count; i++)
      if (is_id(c->columns[i].words, kind))
        id = i, found++, choices = listed(c, choices, c->columns[i].name);
    if (found > 1)
      eco_reject(c->error, c->heading->site,
                 "which column tells the animals apart: %s? Name it with --id", choices);
  }
  l->ids[0] = id, l->id_count = id >= 0;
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
  return ends ? eco_region_format(c->region, c->error, "%.*s", (int)(whole - length - 1), label)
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
    (void)ECO_APPEND(c->region, c->layout->positions, c->error, pair);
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
  eco_track_layout *l = c->layout;
  bool stacked = c->heading->stacked, several = !l->id_count && !stacked;
  const char *choices = "", *first = c->columns[all->items[0].x].label;
  bool alike = true;
  for (int i = 0; i < all->count; i++) {
    choices = listed(c, choices, c->columns[all->items[i].x].point);
    alike &= eco_same(c->columns[all->items[i].x].label, first);
  }
  if (o->point && l->keypoint < 0 && (*first || !alike) &&
      !(several && are_numbered(c, all) && !strchr(first, ' '))) {
    const char *words = eco_plain_words(o->point, c->region, c->error);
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
    return ECO_APPEND(c->region, c->layout->positions, c->error, pair);
  }
  pair_list all = {0};
  bool scored = false;
  for (int i = 0; i < c->count; i++) scored |= c->columns[i].axis == ECO_LIKELIHOOD;
  for (int x = 0; x < c->count; x++) {
    int y = c->columns[x].axis == ECO_ALONG_X ? partner(c, x, ECO_ALONG_Y) : -1;
    if (y >= 0)
      (void)ECO_APPEND(c->region, all, c->error,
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
  const eco_track_layout *l = c->layout;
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
  eco_track_layout *l = c->layout;
  const eco_heading_column *x = &c->columns[l->positions.items[0].x],
                           *y = &c->columns[l->positions.items[0].y];
  const char *where = c->heading->stacked
                          ? eco_region_format(c->region, c->error, "the point `%.60s`", x->point)
                          : eco_region_format(c->region, c->error, "`%.60s` and `%.60s`%s", x->name,
                                              y->name, l->positions.count > 1 ? " and so on" : "");
  const char *when =
      l->time < 0 ? "no time, so each row is a frame"
      : c->heading->stacked
          ? "frames from the first column"
          : eco_region_format(c->region, c->error, "%s from `%.60s`%s",
                              l->in_frames ? "frames" : "times", c->columns[l->time].name,
                              l->hour >= 0 || l->day >= 0 ? " and so on" : "");
  const char *who = "";
  for (int i = 0; i < l->id_count; i++)
    who = eco_region_format(c->region, c->error, "%s%s `%.60s`", who, i ? " and" : "; animals from",
                            c->columns[l->ids[i]].name);
  l->summary = eco_region_format(c->region, c->error, "positions from %s; %s%s", where, when, who);
}

bool eco_layout_choose(eco_track_layout *l, const eco_heading *heading,
                       const eco_track_options *options, eco_region *region, eco_error *error) {
  choosing c = {l, heading->columns.items, heading->columns.count, heading, options, region, error};
  *l = (eco_track_layout){
      .species = find(&c, "species|individual taxon canonical name"),
      .visible = find(&c, "visible"),
      .keypoint = find(&c, "keypoint|keypoints|bodypart|bodyparts|body part|node|landmark")};
  l->native = c.count >= 6 && find(&c, "step") >= 0 && find(&c, "time") >= 0 && l->species >= 0 &&
              find(&c, "id") >= 0 && find(&c, "heading") >= 0;
  choose_id(&c);
  eco_layout_choose_time(l, heading, options, region, error);
  if (eco_failed(error) || !choose_positions(&c)) return false;
  const eco_heading_column *x = &c.columns[l->positions.items[0].x];
  l->geographic = x->geographic;
  l->length_unit = l->geographic || l->native || (!*x->unit && strstr(x->words, "easting")) ? "m"
                   : eco_metres_in(x->unit) > 0 ? x->unit
                                                : "";
  l->north_south =
      l->geographic ? find_whole(&c, "n s|ns|lat dir|lat hemisphere|latitude hemisphere") : -1;
  l->east_west =
      l->geographic ? find_whole(&c, "e w|ew|lon dir|lon hemisphere|longitude hemisphere") : -1;
  l->utm_zone =
      l->geographic
          ? -1
          : find(&c, eco_has_one_of(x->words, "easting|utm|utmx") ? "utm zone|zone" : "utm zone");
  l->format = format_of(&c);
  summarise(&c);
  return !eco_failed(error);
}
