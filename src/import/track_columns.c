/* Chooses the columns of a tracking file. */
#include "base/text.h"
#include "import/track_rows.h"

#define IDS                                                                                        \
  "id|animal|animal id|animal name|individual|individuals|individual id|ind|indiv|track|track id|" \
  "track name|subject|subject id|particle|identity|tag|tag id|name|agent|object|trajectory|fish|"  \
  "mouse|rat|bird|bee|ant|fly"
/* A name or a number of one of these is not an animal's. */
#define NOT_ANIMALS                                                                                \
  "frame|sample|image|row|record|line|fix|event|point|position|step|sequence|seq|week|day|file|"   \
  "video|study|project|site|location|place|zone|area|region|habitat|species|common|scientific|"    \
  "taxon|sensor|sat|sats|satellite|satellites|state|behaviour|behavior|node|part|score|voltage"
#define DERIVED                                                                                    \
  "v|vel|velocity|speed|acc|accel|acceleration|mag|magnetic|gyro|error|err|delta|size|"            \
  "orientation|heading|voltage|ecef"

typedef enum { NO_AXIS, ALONG_X, ALONG_Y, LIKELIHOOD } axis;

typedef struct {
  axis axis;
  bool geographic;
  const char *point, *animal, *unit; /* the first is the name, less what only says the axis */
} coordinate;

static axis axis_of(const char *word) {
  if (eco_is_one_of(word, "x|xpos|posx|xcoord|xposition|positionx|xcenter|centerx|xcentre|"
                          "centroidx|xcentroid|easting|utmx|lon|long|longitude|lng"))
    return ALONG_X;
  if (eco_is_one_of(word, "y|ypos|posy|ycoord|yposition|positiony|ycenter|centery|ycentre|"
                          "centroidy|ycentroid|northing|utmy|lat|latitude"))
    return ALONG_Y;
  return eco_is_one_of(word, "likelihood|score|confidence|conf|prob|probability") ? LIKELIHOOD
                                                                                  : NO_AXIS;
}

/* Of several words that could give the axis, as in `lat_left.x`, the last does. A name that ends
 * in `.x` is a body point's, whatever else it says. */
static coordinate describe(const eco_heading *h, const eco_heading_column *own) {
  coordinate c = {.point = "", .animal = "", .unit = own->unit};
  const char *dot = strrchr(own->name, '.'), *words = own->words;
  bool dotted = dot && eco_is_one_of(dot, "x|y|score");
  if (*c.unit && !eco_column_unit_named(c.unit, ECO_OF_ANY_KIND) && !axis_of(c.unit))
    words = eco_plain_words(own->name, h->region, h->error), c.unit = "";
  eco_cell_list all = {0};
  eco_cells_split(&all, (char *)eco_cell_text(words, h->region, h->error), ' ', h->region,
                  h->error);
  if (all.count > 1 && (eco_column_unit_named(all.items[all.count - 1], ECO_OF_LENGTH) ||
                        eco_column_unit_named(all.items[all.count - 1], ECO_OF_ANGLE)))
    c.unit = all.items[--all.count];
  int chosen = all.count, first = all.count > 2 && eco_same(all.items[0], "inst") ? 2 : 0;
  while (--chosen >= 0 && !(c.axis = axis_of(all.items[chosen]))) continue;
  if (!c.axis || (!dotted && eco_has_one_of(words, DERIVED))) return (coordinate){0};
  c.geographic = eco_is_one_of(all.items[chosen], "lon|long|longitude|lng|lat|latitude") ||
                 eco_column_unit_named(c.unit, ECO_OF_ANGLE);
  if (first) c.animal = eco_region_format(h->region, h->error, "inst %s", all.items[1]);
  for (int i = first; i < all.count && i < 12; i++)
    if (i != chosen &&
        !eco_is_one_of(all.items[i],
                       "pos|position|coord|coords|coordinate|location|loc|gps|decimal|dd|utm|wgs"))
      c.point = eco_region_format(h->region, h->error, "%s%s%s", c.point, *c.point ? " " : "",
                                  all.items[i]);
  return c;
}

bool eco_track_heading_fits(void *reader, const eco_heading *h) {
  const char *x = ((const eco_track_reader *)reader)->options.x;
  bool along[LIKELIHOOD + 1] = {0};
  ECO_EACH_COLUMN(own, h) along[describe(h, own).axis] = true;
  return (along[ALONG_X] && along[ALONG_Y]) || (x && eco_heading_find_given(h, x) >= 0);
}

/* DeepLabCut names the animal and the point in rows above. A spreadsheet that merges cells leaves
 * all but the first of them blank. */
static coordinate *describe_all(eco_track_reader *r) {
  eco_heading *h = &r->table.heading;
  eco_cell_list points = eco_table_title(&r->table, "bodyparts", 0),
                animals = eco_table_title(&r->table, "individuals", 0);
  coordinate *all = ECO_NEW(h->region, coordinate, h->columns.count, h->error);
  const char *point = "", *animal = "";
  for (int i = 0; all && i < h->columns.count; i++) {
    all[i] = describe(h, &h->columns.items[i]);
    if (!points.count || !i) continue;
    if (*eco_cell_at(&points, i)) point = eco_cell_text(points.items[i], h->region, h->error);
    if (*eco_cell_at(&animals, i)) animal = animals.items[i];
    all[i].point = point, all[i].animal = animal;
    h->columns.items[i].name = eco_region_format(
        h->region, h->error, "%s%s%s %s", eco_cell_text(animal, h->region, h->error),
        *animal ? " " : "", point, h->columns.items[i].name);
  }
  return all;
}

/* The nearest, since a very wide table has its columns in pairs. */
static int partner(const coordinate *all, int count, int x, axis wanted) {
  for (int step = 1; all[x].axis && step < 2 * count && step < 2000; step++) {
    int i = step % 2 ? x + (step + 1) / 2 : x - step / 2;
    if (i >= 0 && i < count && all[i].axis == wanted && eco_same(all[i].point, all[x].point) &&
        eco_same(all[i].animal, all[x].animal) &&
        (wanted == LIKELIHOOD ||
         (all[i].geographic == all[x].geographic && eco_same(all[i].unit, all[x].unit))))
      return i;
  }
  return -1;
}

typedef ECO_LIST(eco_position_columns) pair_list;

/* Keeps the pairs of this point; with `partly`, those too that have an animal's name beside it. */
static bool keep(eco_track_reader *r, const pair_list *all, const char *point, bool partly,
                 bool geographic_only) {
  size_t length = strlen(point = eco_plain_words(point, &r->region, r->error));
  for (int i = 0; i < all->count; i++) {
    eco_position_columns pair = all->items[i];
    const char *own = eco_plain_words(pair.point, &r->region, r->error);
    size_t rest = strlen(own) > length + 1 ? strlen(own) - length - 1 : 0;
    if (partly && rest && own[rest] == ' ' && eco_same(own + rest + 1, point))
      pair.animal = eco_region_format(&r->region, r->error, "%.*s", (int)rest, own);
    else if (partly && rest && !strncmp(own, point, length) && own[length] == ' ' &&
             eco_is_digit(own[length + 1]))
      pair.animal = own + length + 1;
    else if (!eco_same(own, point) || (geographic_only && !pair.geographic))
      continue;
    (void)ECO_APPEND(&r->region, r->own.positions, r->error, pair);
  }
  return r->own.positions.count;
}

/* Whether their names differ only in a number, as x1 and x2 do. */
static bool are_numbered(const pair_list *all) {
  const char *first = all->items[0].point;
  size_t stem = strcspn(first, "0123456789");
  for (int i = 0; i < all->count; i++) {
    const char *own = all->items[i].point;
    if (strncmp(own, first, stem) != 0 || !eco_is_digit(own[stem]) ||
        !eco_same(own + stem + strspn(own + stem, "0123456789"),
                  first + stem + strspn(first + stem, "0123456789")))
      return false;
  }
  return all->count > 1;
}

static bool choose_among(eco_track_reader *r, pair_list *all, bool may_be_animals) {
  const eco_heading *h = &r->table.heading;
  const char *choices = "", *first = all->items[0].point, *point = r->options.point;
  bool alike = true, numbered = may_be_animals && are_numbered(all);
  for (int i = 0; i < all->count; i++)
    choices = eco_listed(h, choices, all->items[i].point),
    alike &= eco_same(all->items[i].point, first);
  if (point && r->own.keypoint < 0 && (*first || !alike) && !(numbered && !strchr(first, ' ')))
    return keep(r, all, point, false, false) ||
           (may_be_animals && keep(r, all, point, true, false)) ||
           eco_reject(r->error, h->site, "there is no point `%.80s`; give --point one of %s", point,
                      choices);
  if (numbered || (may_be_animals && r->options.wide)) {
    for (int i = 0; i < all->count; i++)
      all->items[i].animal = all->items[i].point, all->items[i].point = "";
    return keep(r, all, "", false, false);
  }
  return keep(r, all, "", false, true) || keep(r, all, "", false, false) ||
         (alike && keep(r, all, first, false, false)) ||
         (r->own.layout->point && keep(r, all, r->own.layout->point, false, false)) ||
         eco_reject(r->error, h->site,
                    "which point stands for the animal? Give --point one of %s%s", choices,
                    may_be_animals ? "; or --wide, if each is an animal" : "");
}

static bool choose_positions(eco_track_reader *r, const coordinate *all, bool stacked) {
  eco_heading *h = &r->table.heading;
  pair_list pairs = {0};
  int count = h->columns.count;
  if (r->options.x || r->own.layout->native) {
    bool mapped = r->options.on_a_map && eco_heading_find_given(h, "map_x") >= 0;
    const char *x_name = r->options.x ? r->options.x
                         : mapped     ? "map_x"
                                      : "x",
               *y_name = r->options.x ? r->options.y
                         : mapped     ? "map_y"
                                      : "y";
    int x = eco_heading_take(h, (eco_role){"x", .given = x_name}),
        y = eco_heading_take(h, (eco_role){"y", .given = y_name});
    return x < 0 || y < 0
               ? eco_reject(r->error, h->site, "--x and --y must name columns")
               : ECO_APPEND(&r->region, r->own.positions, r->error,
                            (eco_position_columns){x, y, partner(all, count, x, LIKELIHOOD), -1, "",
                                                   "", all[x].geographic});
  }
  for (int x = 0; x < count; x++) {
    int y = all[x].axis == ALONG_X ? partner(all, count, x, ALONG_Y) : -1;
    if (y >= 0)
      (void)ECO_APPEND(&r->region, pairs, r->error,
                       (eco_position_columns){x, y, partner(all, count, x, LIKELIHOOD), -1,
                                              all[x].point, all[x].animal, all[x].geographic});
  }
  if (!pairs.count)
    return eco_reject(r->error, h->site,
                      "which columns are the position? Name them with --x and --y");
  if (!choose_among(r, &pairs, !r->own.id_count && !stacked && !*pairs.items[0].animal))
    return false;
  const eco_position_columns *chosen = r->own.positions.items;
  return r->own.positions.count == 1 ||
         (*chosen[1].animal && !eco_same(chosen[0].animal, chosen[1].animal)) ||
         eco_reject(r->error, h->site,
                    "is the position in `%.60s` or in `%.60s`? Name its columns with --x and --y",
                    h->columns.items[chosen[0].x].name, h->columns.items[chosen[1].x].name);
}

/* The names of the columns that end in one of these words, and could be an animal's. */
static const char *ids_ending_in(const eco_heading *h, const char *endings) {
  const char *names = NULL;
  ECO_EACH_COLUMN(own, h) {
    const char *last = strrchr(own->words, ' ');
    if (last && eco_is_one_of(last, endings) && !eco_has_one_of(own->words, NOT_ANIMALS) &&
        (!names || strlen(names) < 400))
      names = eco_region_format(h->region, h->error, "%s%s%s", names ? names : "", names ? "|" : "",
                                own->words);
  }
  return names;
}

/* Commas part several names, unless one column has the whole as its name. */
static void choose_ids(eco_track_reader *r) {
  eco_heading *h = &r->table.heading;
  eco_track_table *t = &r->own;
  for (const char *at = r->options.id; at && !eco_same(at, "none");) {
    int whole = eco_heading_find_given(h, at);
    size_t length =
        whole >= 0 && strchr(h->columns.items[whole].name, ',') ? strlen(at) : strcspn(at, ",");
    if (t->id_count == ECO_MOST_ID_COLUMNS)
      return (void)eco_reject(r->error, ECO_NOWHERE, "--id takes at most %d columns",
                              ECO_MOST_ID_COLUMNS);
    t->ids[t->id_count++] = eco_heading_take(
        h,
        (eco_role){"id", .given = eco_region_format(h->region, h->error, "%.*s", (int)length, at)});
    at = at[length] ? at + length + 1 : NULL;
  }
  if (r->options.id) return;
  int id = eco_heading_take(h, (eco_role){"id", .known = t->layout->id});
  t->tag = eco_heading_take(h, (eco_role){"tag", .known = t->layout->tag});
  const char *plain[] = {IDS, ids_ending_in(h, "id"), ids_ending_in(h, "name|no|nr|number")};
  for (int i = 0; i < (t->tag < 0 ? 3 : 1) && id < 0; i++)
    id = eco_heading_take(h, (eco_role){"id", .plain = plain[i]});
  t->ids[0] = id, t->id_count = id >= 0 || t->tag >= 0;
}

static int take(eco_track_reader *r, bool wanted, const char *role, const char *names) {
  return eco_heading_take(&r->table.heading, (eco_role){role, .known = wanted ? names : NULL});
}

/* SLEAP's slots, `inst0` and so on, hold whichever animal their `track` names. */
static void take_positions(eco_track_reader *r, const coordinate *all) {
  eco_track_table *t = &r->own;
  eco_heading_column *columns = r->table.heading.columns.items;
  const eco_position_columns *first = t->positions.items;
  const eco_column_unit *unit = eco_column_unit_named(
      all[first->x].axis ? all[first->x].unit : columns[first->x].unit, ECO_OF_LENGTH);
  if (unit && *columns[first->y].unit &&
      unit != eco_column_unit_named(columns[first->y].unit, ECO_OF_LENGTH))
    eco_reject(r->error, r->table.heading.site, "`%.60s` and `%.60s` are not in the same unit",
               columns[first->x].name, columns[first->y].name);
  t->geographic = r->options.crs == ECO_IN_DEGREES || first->geographic;
  bool projected = eco_has_one_of(columns[first->x].words, "easting|utm|utmx");
  t->length_unit = unit ? (unit->factor > 0 ? unit->name : "")
                   : t->geographic || t->layout->native || projected ? "m"
                                                                     : "";
  for (eco_position_columns *at = t->positions.items; at < ECO_END(t->positions); at++) {
    columns[at->x].role = t->geographic ? "longitude" : "x",
    columns[at->y].role = t->geographic ? "latitude" : "y";
    columns[at->x].unit = columns[at->y].unit = t->geographic ? "degrees" : t->length_unit;
    if (at->likelihood >= 0) columns[at->likelihood].role = "likelihood";
    if (!strncmp(at->animal, "inst ", 5))
      at->id = take(r, true, "id", eco_region_format(&r->region, r->error, "%s track", at->animal));
  }
  t->north_south =
      take(r, t->geographic, "hemisphere", "n s|lat dir|lat hemisphere|latitude hemisphere");
  t->east_west =
      take(r, t->geographic, "hemisphere", "e w|lon dir|lon hemisphere|longitude hemisphere");
  t->utm_zone = take(r, !t->geographic, "UTM zone", projected ? "utm zone|zone" : "utm zone");
}

/* Our own file has columns of units where those are not metres and seconds. DeepLabCut's frames are
 * in its first column, unless that names the images that a person labelled. */
static eco_time_options time_options(eco_track_reader *r, bool stacked) {
  eco_time_options o = r->options.times;
  o.known = eco_heading_find(&r->table.heading, r->own.layout->time, ECO_OF_TIME) < 0
                ? NULL
                : r->own.layout->time;
  if (stacked && eco_is_digit(*eco_table_cell(&r->table, 0)))
    o.frame = r->table.heading.columns.items[0].name;
  else if (stacked)
    o.column = "none";
  if (!r->own.layout->native) return o;
  if (!o.date) o.date = "none"; /* `time` counts from the start */
  int length = take(r, true, "unit", "length unit"), time = take(r, true, "unit", "time unit");
  const eco_column_unit *unit =
      eco_column_unit_named(eco_table_cell(&r->table, length), ECO_OF_LENGTH);
  if (length >= 0) r->own.length_unit = unit && unit->factor > 0 ? unit->name : "";
  if (!o.unit) o.unit = eco_is_one_of(eco_table_cell(&r->table, time), "frames") ? "frames" : "s";
  return o;
}

bool eco_track_columns_choose(eco_track_reader *r) {
  eco_heading *h = &r->table.heading;
  eco_track_table *t = &r->own;
  *t = (eco_track_table){eco_track_layout_of(h), .tag = -1};
  h->by_flags = true;
  bool stacked = eco_table_title(&r->table, "bodyparts", 0).count;
  const coordinate *all = describe_all(r);
  for (int i = 0; i < ECO_MOST_ROW_RULES; i++)
    t->rules[i] = eco_heading_find(h, t->layout->rules[i].column, ECO_UNITLESS);
  t->sensor = take(r, true, "sensor", t->layout->sensor),
  t->corrected = eco_heading_find(h, t->layout->corrected, ECO_UNITLESS);
  for (int i = 0; i < ECO_MOST_ROW_RULES; i++)
    if (t->rules[i] >= 0 && t->rules[i] != t->sensor) h->columns.items[t->rules[i]].role = "status";
  t->species = take(r, true, "species", "species|individual taxon canonical name");
  t->keypoint =
      take(r, true, "point", "keypoint|keypoints|body part|body parts|node|node name|landmark");
  choose_ids(r);
  if (!all || eco_failed(r->error) || !choose_positions(r, all, stacked)) return false;
  take_positions(r, all);
  if (!eco_times_choose(&t->times, &r->table, time_options(r, stacked))) return false;
  for (int i = 0; i < h->columns.count && i < ECO_MOST_COMPARED_COLUMNS && !r->options.id; i++) {
    const char *words = h->columns.items[i].words;
    bool like_an_id =
        eco_has_one_of(words, IDS "|uid|who|ptt|imei|ring|band|sheep|goat|cow|deer|wolf|fox") ||
        eco_contains_one_of(words,
                            "collar|animal|indiv|device|deploy|subject|serial|transmitter|tagid");
    if (like_an_id && !h->columns.items[i].role && !all[i].axis &&
        !eco_has_one_of(words, NOT_ANIMALS))
      t->like_ids |= (uint64_t)1 << i;
  }
  return true;
}
