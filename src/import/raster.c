/* Rasters. Both formats list their rows from the north. */
#include "import/raster.h"

#include <math.h>

#include "base/limits.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/text.h"
#include "import/encoding.h"

#define USUAL_NO_DATA (-9999.0)
#define METRES_IN_A_DEGREE 111195.0

typedef enum {
  NCOLS,
  NROWS,
  XLLCORNER,
  YLLCORNER,
  XLLCENTER,
  YLLCENTER,
  CELLSIZE,
  DX,
  DY,
  NODATA,
  HEADINGS
} heading;

typedef struct {
  const char *name, *text, *at;
  const char *word_start;
  char word[64];
  double header[HEADINGS];
  bool given[HEADINGS];
  eco_error *error;
} scanner;

static eco_site site_of(const scanner *s) {
  return eco_site_in(s->name, s->text, (size_t)(s->word_start - s->text));
}

/* Returns false at the end of the text. */
static bool next_word(scanner *s) {
  s->word_start = s->at += strspn(s->at, " \t\n;");
  size_t length = strcspn(s->at, " \t\n;"),
         kept = length < sizeof s->word ? length : sizeof s->word - 1;
  memcpy(s->word, s->at, kept);
  s->word[kept] = '\0';
  s->at += length;
  return length;
}

/* A decimal comma is as good as a point. */
static bool as_number(const scanner *s, double *value) {
  char word[sizeof s->word];
  memcpy(word, s->word, sizeof word);
  char *comma = strchr(word, ','), *digits = word + (*word == '-' || *word == '+');
  if (comma) *comma = '.';
  *value = (double)NAN;
  if (eco_same_ignoring_case(digits, "nan")) return true;
  size_t length = eco_number_scan(digits, value);
  if (*word == '-') *value = -*value;
  return length && !digits[length];
}

/* Leaves the first value as the current word. */
static bool read_header(scanner *s) {
  static const char *const names[HEADINGS] = {"ncols",     "nrows",       "xllcorner", "yllcorner",
                                              "xllcenter", "yllcenter",   "cellsize",  "dx",
                                              "dy",        "nodata_value"};
  double ignored;
  while (next_word(s) && !as_number(s, &ignored)) {
    eco_hint hint = eco_hint_for(s->word);
    int key = 0;
    for (; key < HEADINGS && !eco_same_ignoring_case(s->word, names[key]); key++)
      eco_hint_offer(&hint, names[key]);
    if (key == HEADINGS)
      return eco_reject(s->error, site_of(s), "`%s` is not a heading of an ESRI ASCII grid%s",
                        s->word, eco_hint_text(&hint));
    if (s->given[key]) return eco_reject(s->error, site_of(s), "`%s` is given twice", names[key]);
    if (!next_word(s) || !as_number(s, &s->header[key]) ||
        (key != NODATA && !isfinite(s->header[key])))
      return eco_reject(s->error, site_of(s), "`%s` needs a number", names[key]);
    if ((key <= NROWS || (key >= CELLSIZE && key <= DY)) && s->header[key] <= 0)
      return eco_reject(s->error, site_of(s), "`%s` must be above 0", names[key]);
    if (key <= NROWS && s->header[key] != floor(s->header[key]))
      return eco_reject(s->error, site_of(s), "`%s` must be a whole number", names[key]);
    s->given[key] = true;
  }
  const char *lacks = !s->given[NCOLS]                                         ? "ncols"
                      : !s->given[NROWS]                                       ? "nrows"
                      : !s->given[CELLSIZE] && !(s->given[DX] && s->given[DY]) ? "cellsize"
                                                                               : NULL;
  return !lacks || eco_reject(s->error, site_of(s), "the header ends without `%s`", lacks);
}

/* No survey has cells under 10 cm at a corner that could be a longitude and a latitude, other than
 * at the origin. */
static void place(eco_raster *r, const scanner *s) {
  r->grid.side = s->header[s->given[DX] ? DX : CELLSIZE];
  r->grid.side_north = s->header[s->given[DY] ? DY : CELLSIZE];
  r->grid.west =
      s->given[XLLCENTER] ? s->header[XLLCENTER] - r->grid.side / 2 : s->header[XLLCORNER];
  r->grid.south =
      s->given[YLLCENTER] ? s->header[YLLCENTER] - r->grid.side_north / 2 : s->header[YLLCORNER];
  double north = r->grid.south + r->grid.side_north * r->grid.rows;
  r->in_degrees = r->grid.side < 0.1 && fabs(r->grid.west) <= 360 && r->grid.south >= -90 &&
                  north <= 90 && (r->grid.west != 0 || r->grid.south != 0);
  if (!r->in_degrees) return;
  r->grid.side *= METRES_IN_A_DEGREE * eco_cos((r->grid.south + north) / 2 * ECO_PI / 180);
  r->grid.side_north *= METRES_IN_A_DEGREE;
}

static bool make_room(eco_raster *r, double columns, double rows, eco_region *region, eco_site site,
                      eco_error *error) {
  if (!(columns * rows >= 1 && columns * rows <= ECO_MAX_CELLS))
    return eco_reject(error, site, "this raster has %s cells, and the limit is %d",
                      ECO_SHOW(columns * rows), ECO_MAX_CELLS);
  r->grid.columns = (int)columns, r->grid.rows = (int)rows;
  return (r->values = ECO_NEW(region, float, r->grid.columns * r->grid.rows, error));
}

static void put(eco_raster *r, int number, double value) {
  r->values[(r->grid.rows - 1 - number / r->grid.columns) * r->grid.columns +
            number % r->grid.columns] = (float)value;
  r->missing += isnan(value) != 0;
  r->least = fmin(r->least, value), r->most = fmax(r->most, value);
  if (!isnan(value)) r->mean += (value - r->mean) / (number + 1 - r->missing);
}

static bool read_grid(eco_raster *r, scanner *s, eco_region *region) {
  if (!read_header(s) || !make_room(r, s->header[NCOLS], s->header[NROWS], region,
                                    (eco_site){s->name, 1, 1}, s->error))
    return false;
  place(r, s);
  double value;
  for (int i = 0, count = r->grid.columns * r->grid.rows; i < count; i++, next_word(s)) {
    if (!*s->word)
      return eco_reject(s->error, site_of(s),
                        "the file ends after %d of its %d x %d values; it may have been cut short",
                        i, r->grid.columns, r->grid.rows);
    if (!as_number(s, &value))
      return eco_reject(s->error, site_of(s), "`%s` is not a number (row %d, column %d)", s->word,
                        i / r->grid.columns + 1, i % r->grid.columns + 1);
    r->guessed_no_data |= !s->given[NODATA] && value == USUAL_NO_DATA;
    bool missing = s->given[NODATA]
                       ? fabs(value - s->header[NODATA]) <= 1e-6 * fabs(s->header[NODATA])
                       : value == USUAL_NO_DATA;
    if (!missing && fabs(value) > 1e30)
      return eco_reject(s->error, site_of(s),
                        "`%s` is too large; if it means no data, say so with `nodata_value`",
                        s->word);
    put(r, i, missing ? (double)NAN : value);
  }
  return !*s->word || !as_number(s, &value) || /* words may follow, as a footer */
         eco_reject(s->error, site_of(s),
                    "there are more than the %d x %d values that `ncols` and `nrows` promise",
                    r->grid.columns, r->grid.rows);
}

/* Fills in the width, the height and the value of white, and returns where the pixels begin. */
static size_t read_image_header(const char *bytes, size_t size, double *header) {
  size_t at = 2;
  for (int i = 0; i < 3; i++) {
    while (at < size && !eco_is_digit(bytes[at])) at++;
    for (; at < size && eco_is_digit(bytes[at]); at++)
      header[i] = header[i] * 10 + (bytes[at] - '0');
  }
  return at + 1;
}

bool eco_photo_find(eco_photo *photo, const char *bytes, size_t size) {
  double header[3] = {0};
  if (size < 2 || memcmp(bytes, "P5", 2) != 0) return false;
  size_t at = read_image_header(bytes, size, header);
  double pixels = header[0] * header[1];
  if (pixels < 1 || header[2] != 65535 || (double)at + 5 * pixels != (double)size) return false;
  *photo =
      (eco_photo){(int)header[0], (int)header[1], (const uint8_t *)bytes + at + 2 * (size_t)pixels};
  return true;
}

static bool read_image(eco_raster *r, eco_region *region, eco_site site, const char *bytes,
                       size_t size, eco_error *error) {
  double header[3] = {0};
  size_t at = read_image_header(bytes, size, header), width = header[2] > 255 ? 2 : 1;
  if (header[2] < 1 || ((double)at + header[0] * header[1] * (double)width != (double)size &&
                        !eco_photo_find(&(eco_photo){0}, bytes, size)))
    return eco_reject(error, site, "this image is cut short or damaged");
  if (!make_room(r, header[0], header[1], region, site, error)) return false;
  const unsigned char *pixel = (const unsigned char *)bytes + at;
  for (int i = 0; i < r->grid.columns * r->grid.rows; i++, pixel += width)
    put(r, i, (width == 2 ? pixel[0] << 8 | pixel[1] : pixel[0]) / header[2]);
  return true;
}

bool eco_raster_read(eco_raster *raster, eco_region *region, const char *name, const char *bytes,
                     size_t size, eco_error *error) {
  *raster = (eco_raster){.least = (double)NAN, .most = (double)NAN};
  if (size > 2 && memcmp(bytes, "P5", 2) == 0)
    return read_image(raster, region, (eco_site){.file = name}, bytes, size, error);
  eco_region scratch = eco_region_make(&region->allocator);
  const char *text = eco_decode_text(&scratch, name, bytes, size, error);
  bool read = text && read_grid(raster, &(scanner){name, text, text, .error = error}, region);
  eco_region_free(&scratch);
  return read && (!isnan(raster->least) || eco_reject(error, (eco_site){.file = name},
                                                      "every cell of this raster is no-data"));
}
