/* Rasters. Both formats list their rows from the north. */
#include "import/raster.h"

#include <math.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "import/lines.h"

#define SPACES " \t\r\n;\x1a"

/* Its data's numbers. The bytes are its values. */
enum { COLUMNS, ROWS, WEST, SOUTH, SIDE, SIDE_NORTH, NUMBERS };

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
  eco_data *data;
  const char *text, *at, *word_start;
  char word[64];
  double header[HEADINGS];
  bool given[HEADINGS];
  eco_error *error;
} scanner;

static eco_site site_of(const scanner *s) {
  return eco_site_in(s->data->name, s->text, (size_t)(s->word_start - s->text));
}

/* Returns false at the end of the text. */
static bool next_word(scanner *s) {
  s->word_start = s->at += strspn(s->at, SPACES);
  size_t length = strcspn(s->at, SPACES),
         kept = length < sizeof s->word ? length : sizeof s->word - 1;
  memcpy(s->word, s->at, kept);
  s->word[kept] = '\0';
  s->at += length;
  return length;
}

static bool as_number(const scanner *s, double *value) {
  return eco_cell_number(s->word, NULL, value);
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

static float *make_room(eco_data *data, const double *numbers, eco_site site, eco_error *error) {
  double cells = numbers[COLUMNS] * numbers[ROWS];
  if (!(cells >= 1 && cells <= ECO_MAX_CELLS))
    return eco_reject(error, site, "this raster has %s cells, and the limit is %d", ECO_SHOW(cells),
                      ECO_MAX_CELLS),
           NULL;
  data->size = (size_t)cells * sizeof(float);
  return eco_data_add_numbers(data, numbers, NUMBERS, error)
             ? eco_buffer_reserve(&data->bytes, &data->region->allocator, data->size + 1, 1, error)
             : NULL;
}

static int from_the_south(int cell, int columns, int rows) {
  return (rows - 1 - cell / columns) * columns + cell % columns;
}

/* No ground is as deep as any of these but -9999. */
static bool is_usual_no_data(const scanner *s, double value) {
  return (value == -9999 && !s->given[NODATA]) ||
         (!s->data->first_release &&
          (value == -32768 || value == -32767 || value == -99999 || value < -1e30));
}

static bool read_grid(scanner *s, double *undeclared) {
  if (!read_header(s)) return false;
  const double *h = s->header;
  double side = h[s->given[DX] ? DX : CELLSIZE], side_north = h[s->given[DY] ? DY : CELLSIZE],
         value;
  float *values = make_room(
      s->data,
      (double[]){h[NCOLS], h[NROWS], s->given[XLLCENTER] ? h[XLLCENTER] - side / 2 : h[XLLCORNER],
                 s->given[YLLCENTER] ? h[YLLCENTER] - side_north / 2 : h[YLLCORNER], side,
                 side_north},
      (eco_site){s->data->name, 1, 1}, s->error);
  if (!values) return false;
  int columns = (int)h[NCOLS], rows = (int)h[NROWS];
  for (int i = 0; i < columns * rows; i++, next_word(s)) {
    if (!*s->word)
      return eco_reject(s->error, site_of(s),
                        "the file ends after %d of its %d x %d values; it may have been cut short",
                        i, columns, rows);
    if (!as_number(s, &value))
      return eco_reject(s->error, site_of(s), "`%s` is not a number (row %d, column %d)", s->word,
                        i / columns + 1, i % columns + 1);
    if (s->given[NODATA] && fabs(value - h[NODATA]) <= 1e-6 * fabs(h[NODATA])) value = (double)NAN;
    if (is_usual_no_data(s, value)) *undeclared = value, value = (double)NAN;
    if (fabs(value) > 1e30)
      return eco_reject(s->error, site_of(s),
                        "`%s` is too large; if it means no data, say so with `nodata_value`",
                        s->word);
    values[from_the_south(i, columns, rows)] = (float)value;
  }
  return !*s->word || !as_number(s, &value) || isnan(value) || /* words may follow, as a footer */
         eco_reject(s->error, site_of(s),
                    "there are more than the %d x %d values that `ncols` and `nrows` promise",
                    columns, rows);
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

static bool read_image(eco_data *data, const char *bytes, size_t size, eco_error *error) {
  double header[3] = {0};
  size_t at = read_image_header(bytes, size, header), width = header[2] > 255 ? 2 : 1;
  eco_site site = {.file = data->name};
  if (header[2] < 1 || ((double)at + header[0] * header[1] * (double)width != (double)size &&
                        !eco_photo_find(&(eco_photo){0}, bytes, size)))
    return eco_reject(error, site, "this image is cut short or damaged");
  float *values = make_room(data, (double[NUMBERS]){header[0], header[1]}, site, error);
  const unsigned char *pixel = (const unsigned char *)bytes + at;
  for (int i = 0; values && i < header[0] * header[1]; i++, pixel += width)
    values[from_the_south(i, (int)header[0], (int)header[1])] =
        (float)((width == 2 ? pixel[0] << 8 | pixel[1] : pixel[0]) / header[2]);
  return values;
}

static bool read_file(eco_data *data, double *undeclared, eco_error *error) {
  size_t size = data->size;
  eco_buffer bytes = eco_data_take_bytes(data);
  const char *text = bytes.data;
  if (!strncmp(text, "P5", 2))
    read_image(data, text, size, error);
  else if (strlen(text) < size)
    eco_reject(error, eco_site_in(data->name, text, size), ECO_NOT_TEXT);
  else
    read_grid(&(scanner){data, text, text + (strncmp(text, "\ufeff", 3) ? 0 : 3), .error = error},
              undeclared);
  eco_buffer_free(&bytes, &data->region->allocator);
  return !eco_failed(error);
}

bool eco_raster_read(eco_raster *r, eco_data *data, eco_error *error) {
  *r = (eco_raster){.least = (double)NAN, .most = (double)NAN};
  if (!data->numbers.count && !read_file(data, &r->undeclared, error)) return false;
  const double *n = data->numbers.items;
  if (data->numbers.count != NUMBERS ||
      !(n[COLUMNS] >= 1 && n[ROWS] >= 1 && n[SIDE] >= 0 && n[SIDE_NORTH] >= 0) ||
      floor(n[COLUMNS]) * floor(n[ROWS]) * sizeof(float) != (double)data->size ||
      data->size > sizeof(float) * ECO_MAX_CELLS)
    return eco_data_refuse(data, error);
  r->grid = (eco_grid){.columns = (int)n[COLUMNS],
                       .rows = (int)n[ROWS],
                       .west = n[WEST],
                       .south = n[SOUTH],
                       .side = n[SIDE],
                       .side_north = n[SIDE_NORTH]};
  r->values = data->bytes.data;
  for (int i = 0; i < r->grid.columns * r->grid.rows; i++) {
    double value = (double)r->values[i];
    r->missing += isnan(value) != 0;
    r->least = fmin(r->least, value), r->most = fmax(r->most, value);
    if (!isnan(value)) r->mean += (value - r->mean) / (i + 1 - r->missing);
  }
  return !isnan(r->least) ||
         eco_reject(error, (eco_site){.file = data->name}, "every cell of this raster is no-data");
}

bool eco_grid_may_be_in_degrees(const eco_grid *grid) {
  return fabs(grid->west) <= 360 && grid->south >= -90 &&
         grid->south + grid->side_north * grid->rows <= 90 &&
         (grid->west != 0 || grid->south != 0) &&
         (grid->side < 1 || (grid->side == 1 && fmax(fabs(grid->west), fabs(grid->south)) >= 2));
}

void eco_raster_scale(eco_raster *r, eco_data *data, double east, double north) {
  data->numbers.items[SIDE] = r->grid.side *= east;
  data->numbers.items[SIDE_NORTH] = r->grid.side_north *= north;
}
