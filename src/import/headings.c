/* Takes the names of a tracking file's columns apart. */
#include "import/headings.h"

#include "base/limits.h"
#include "base/text.h"

#define UNITS "px|pixel|pixels|m|cm|mm|km|um|s|sec|ms|min|deg|degrees"

static bool is_among(const char *word, size_t length, const char *choices) {
  for (const char *at = choices; *at; at += strcspn(at, "|"), at += *at == '|')
    if (strcspn(at, "|") == length && !strncmp(at, word, length)) return true;
  return false;
}

bool eco_is_one_of(const char *words, const char *choices) {
  return is_among(words, strlen(words), choices);
}

bool eco_has_one_of(const char *words, const char *choices) {
  for (const char *at = words; *at; at += strcspn(at, " "), at += *at == ' ')
    if (is_among(at, strcspn(at, " "), choices)) return true;
  return false;
}

const char *eco_listed(const char *list, const char *name, eco_region *region, eco_error *error) {
  const char *quoted = eco_region_format(region, error, "`%.60s`", name);
  if (strstr(list, quoted) || strstr(list, "...")) return list;
  return eco_region_format(region, error, "%s%s%s", list, *list ? ", " : "",
                           strlen(list) > 600 ? "..." : quoted);
}

static double size_of(const char *unit, const char *const *names, const double *sizes, int count) {
  for (int i = 0; i < count; i++)
    if (eco_is_one_of(unit, names[i])) return sizes[i];
  return 0;
}

double eco_metres_in(const char *unit) {
  return size_of(unit,
                 (const char *[]){"m|metres|meters", "cm", "mm", "km", "um|µm|micron", "in|inch"},
                 (double[]){1, 0.01, 1e-3, 1e3, 1e-6, 0.0254}, 6);
}

double eco_seconds_in(const char *unit) {
  return size_of(unit,
                 (const char *[]){"s|sec|secs|second|seconds", "ms|msec|millis|milliseconds",
                                  "us|\u00b5s|\u03bcs|usec|micros|microseconds", "ns|nanoseconds",
                                  "min|mins|minutes", "h|hr|hrs|hour|hours", "d|day|days"},
                 (double[]){1, 1e-3, 1e-6, 1e-9, 60, 3600, 86400}, 7);
}

enum { OTHER, DIGIT, SMALL, CAPITAL };

static int class_of(char c) {
  return eco_is_digit(c)                              ? DIGIT
         : c >= 'A' && c <= 'Z'                       ? CAPITAL
         : (c >= 'a' && c <= 'z') || (uint8_t)c > 127 ? SMALL
                                                      : OTHER;
}

const char *eco_plain_words(const char *text, eco_region *region, eco_error *error) {
  char *words = ECO_NEW(region, char, 2 * strlen(text) + 1, error), *out = words;
  if (!words) return "";
  for (int before = OTHER; *text; before = class_of(*text++)) {
    int own = class_of(*text);
    if (own == OTHER) continue;
    if (out > words && own != before && !(before == CAPITAL && own == SMALL)) *out++ = ' ';
    *out++ = (char)(own == CAPITAL ? *text + 'a' - 'A' : *text);
  }
  return words;
}

static eco_coordinate axis_of(const char *word, bool *geographic) {
  bool longitude = eco_is_one_of(word, "lon|long|longitude|lng"),
       latitude = eco_is_one_of(word, "lat|latitude");
  *geographic |= longitude || latitude;
  if (longitude || eco_is_one_of(word, "x|xpos|posx|xcoord|xposition|positionx|xcenter|centerx|"
                                       "xcentre|centroidx|xcentroid|easting|utmx"))
    return ECO_ALONG_X;
  if (latitude || eco_is_one_of(word, "y|ypos|posy|ycoord|yposition|positiony|ycenter|centery|"
                                      "ycentre|centroidy|ycentroid|northing|utmy"))
    return ECO_ALONG_Y;
  return eco_is_one_of(word, "likelihood|score|confidence|conf|prob|probability") ? ECO_LIKELIHOOD
                                                                                  : ECO_NO_AXIS;
}

static const char *joined(const char *words, const char *word, eco_region *region,
                          eco_error *error) {
  return eco_region_format(region, error, "%s%s%s", words, *words ? " " : "", word);
}

static eco_heading_column describe(const char *name, eco_region *region, eco_error *error) {
  enum { MOST_WORDS = 12 };
  size_t plain = strcspn(name, "([");
  const char *unit = eco_plain_words(name + plain, region, error);
  bool has_unit = eco_is_one_of(unit, UNITS "|frames|frame|utc") || eco_metres_in(unit) > 0 ||
                  eco_seconds_in(unit) > 0 || strchr(name + plain, ':') ||
                  strchr(name + plain, '/') || strstr(name + plain, "°");
  eco_heading_column own = {name, "", "", "", "", has_unit ? unit : "", ECO_NO_AXIS, false};
  const char *at = eco_plain_words(
      has_unit ? eco_region_format(region, error, "%.*s", (int)plain, name) : name, region, error);
  bool derived = false;
  for (int count = 0; *at && count < MOST_WORDS;
       at += strcspn(at, " "), at += *at == ' ', count++) {
    const char *word = eco_region_format(region, error, "%.*s", (int)strcspn(at, " "), at);
    if (count && !at[strlen(word)] && eco_is_one_of(word, UNITS)) {
      own.unit = word;
      break;
    }
    own.words = joined(own.words, word, region, error);
    derived |= eco_is_one_of(word, "v|vel|velocity|speed|acc|accel|acceleration|mag|magnetic|gyro|"
                                   "error|err|delta|size|orientation|heading|voltage");
    eco_coordinate axis = own.axis ? ECO_NO_AXIS : axis_of(word, &own.geographic);
    if (axis)
      own.axis = axis;
    else if (!eco_is_one_of(
                 word, "pos|position|coord|coords|coordinate|location|loc|gps|decimal|dd|utm|wgs"))
      own.label = joined(own.label, word, region, error);
  }
  if (derived) own.axis = ECO_NO_AXIS;
  own.point = own.label;
  return own;
}

/* A spreadsheet that merges cells leaves all but the first of them blank. */
static const char *spanning(const eco_cell_list *row, int column, const char *before,
                            eco_region *region, eco_error *error) {
  return row && column && *eco_cell_at(row, column)
             ? eco_cell_text(eco_cell_at(row, column), region, error)
             : before;
}

bool eco_heading_read(eco_heading *heading, const eco_cell_list *cells, const eco_cell_list *parts,
                      const eco_cell_list *animals, eco_region *region, eco_error *error) {
  const char *part = "", *animal = "";
  heading->stacked = parts;
  for (int i = 0; i < cells->count; i++) {
    eco_heading_column own = describe(eco_cell_text(cells->items[i], region, error), region, error);
    if (parts) {
      own.point = part = spanning(parts, i, part, region, error);
      own.animal = animal = spanning(animals, i, animal, region, error);
      own.label = eco_plain_words(part, region, error);
    }
    if (!ECO_APPEND(region, heading->columns, error, own)) return false;
  }
  return !eco_failed(error);
}

bool eco_heading_take_units(eco_heading *heading, const eco_cell_list *cells, eco_region *region,
                            eco_error *error) {
  bool found = false;
  for (int i = 0; i < heading->columns.count; i++) {
    const char *unit =
        eco_plain_words(eco_cell_text(eco_cell_at(cells, i), region, error), region, error);
    if (eco_is_one_of(unit, UNITS "|frames|frame") || eco_metres_in(unit) > 0 ||
        eco_seconds_in(unit) > 0)
      found = true, heading->columns.items[i].unit = unit;
  }
  return found;
}

int eco_heading_find(const eco_heading *heading, const char *name, eco_region *region,
                     eco_error *error) {
  const char *words = eco_plain_words(name, region, error);
  int found = -1;
  for (int i = heading->columns.count - 1; i >= 0; i--) {
    const eco_heading_column *own = &heading->columns.items[i];
    if (eco_same(own->name, name)) return i;
    if (*words && (eco_same(own->words, words) || eco_same_ignoring_case(own->name, name)))
      found = i;
  }
  return found;
}

int eco_heading_find_words(const eco_heading *heading, const char *choices) {
  for (int i = 0; i < heading->columns.count; i++)
    if (eco_is_one_of(heading->columns.items[i].words, choices)) return i;
  return -1;
}

int eco_heading_find_given(const eco_heading *heading, const char *flag, const char *name,
                           eco_region *region, eco_error *error) {
  int column = eco_heading_find(heading, name, region, error);
  if (column >= 0) return column;
  const char *all = "";
  for (int i = 0; i < heading->columns.count; i++)
    all = eco_listed(all, heading->columns.items[i].name, region, error);
  eco_reject(error, heading->site, "there is no column `%.80s` for --%s; there are %s", name, flag,
             all);
  return -1;
}

bool eco_heading_has_positions(const eco_heading *heading, const eco_track_options *options,
                               eco_region *region, eco_error *error) {
  if (options->x && eco_heading_find(heading, options->x, region, error) >= 0) return true;
  bool along[ECO_LIKELIHOOD + 1] = {0};
  for (int i = 0; i < heading->columns.count; i++) along[heading->columns.items[i].axis] = true;
  return along[ECO_ALONG_X] && along[ECO_ALONG_Y];
}
