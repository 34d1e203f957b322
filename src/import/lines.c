/* Lines and cells from a stream of bytes. */
#include "import/lines.h"

#include <math.h>

#include "base/limits.h"
#include "base/text.h"
#include "import/encoding.h"

static bool add(eco_line_reader *r, const char *bytes, size_t size, eco_error *error) {
  if (r->used + size > ECO_MAX_TRACK_LINE)
    return eco_reject(error, (eco_site){r->name, r->line + 1, 1},
                      "this line is longer than the limit of %d bytes", ECO_MAX_TRACK_LINE);
  char *text = eco_buffer_reserve(&r->text, r->allocator, r->used + size + 1, 1, error);
  if (!text) return false;
  memcpy(text + r->used, bytes, size);
  text[r->used += size] = 0;
  return true;
}

static bool end_line(eco_line_reader *r, eco_error *error) {
  if (r->line == INT32_MAX - 1)
    return eco_reject(error, (eco_site){.file = r->name}, "the file has too many lines");
  char *text = r->text.data;
  while (!strncmp(text, "\xef\xbb\xbf", 3)) text += 3;
  r->used = 0;
  return r->take(r->context, text, ++r->line);
}

static bool feed_text(eco_line_reader *r, const char *at, const char *end, eco_error *error) {
  while (at < end) {
    const char *first = at;
    while (at < end && ((uint8_t)*at > '\r' || (*at != '\n' && *at != '\r' && *at))) at++;
    if (!add(r, first, (size_t)(at - first), error)) return false;
    r->after_return &= at == first;
    if (at == end) break;
    if (!*at)
      return eco_reject(error, (eco_site){r->name, r->line + 1, (int)r->used + 1},
                        "there is a byte here that is not text; export the tracks as CSV");
    bool ends = *at == '\r' || !r->after_return;
    r->after_return = *at++ == '\r';
    if (ends && !end_line(r, error)) return false;
  }
  return true;
}

static bool feed_unit(eco_line_reader *r, uint32_t code, eco_error *error) {
  if (code >> 10 == 0x36) return r->surrogate = code, true;
  if (code >> 10 == 0x37) code = 0x10000 + ((r->surrogate & 0x3ff) << 10) + (code & 0x3ff);
  char text[4];
  return feed_text(r, text, text + eco_utf8_write(text, code > 0x10ffff ? '?' : code), error);
}

static const char *binary_kind(const char *bytes, size_t size) {
  static const char *const kinds[][2] = {{"PK\3\4", "a spreadsheet or a ZIP file"},
                                         {"\x89HDF", "an HDF5 file"},
                                         {"\x93NUM", "a NumPy file"},
                                         {"\xd0\xcf\x11\xe0", "a spreadsheet"},
                                         {"\x1f\x8b\x08", "compressed"}};
  for (int i = 0; size >= 4 && i < ECO_COUNT_OF(kinds); i++)
    if (!memcmp(bytes, kinds[i][0], strlen(kinds[i][0]))) return kinds[i][1];
  return NULL;
}

bool eco_lines_feed(eco_line_reader *r, const char *bytes, size_t size, eco_error *error) {
  if (!r->width && binary_kind(bytes, size))
    return eco_reject(error, (eco_site){.file = r->name},
                      "this is %s; export or unpack the tracks as CSV", binary_kind(bytes, size));
  if (!r->width) r->width = eco_unit_width(bytes, size, &r->big_endian);
  if (r->width == 1) return feed_text(r, bytes, bytes + size, error);
  for (size_t i = 0; i < size; i++) {
    uint32_t byte = (uint8_t)bytes[i];
    r->unit = r->big_endian ? r->unit << 8 | byte : r->unit | byte << 8 * r->filled;
    if (++r->filled < r->width) continue;
    if (!feed_unit(r, r->unit, error)) return false;
    r->unit = 0, r->filled = 0;
  }
  return true;
}

bool eco_lines_finish(eco_line_reader *r, eco_error *error) {
  if (r->used && ((char *)r->text.data)[r->used - 1] == 0x1a)
    ((char *)r->text.data)[--r->used] = 0; /* DOS's end of file */
  return !r->used || end_line(r, error);
}

static bool is_padding(char c, char separator) {
  return c == ' ' || (c == '\t' && separator != '\t');
}
static bool ends_cell(char c, char separator) {
  return !c || c == separator || (separator == ' ' && c == '\t');
}

bool eco_cells_split(eco_cell_list *cells, char *line, char separator,
                     const eco_allocator *allocator, eco_error *error) {
  cells->count = 0;
  for (char *at = line; at;) {
    while (is_padding(*at, separator)) at++;
    char *cell = at, *end = at;
    if (*at == '"')
      for (at++; *at && (*at != '"' || *++at == '"');) *end++ = *at++;
    bool quoted = at != cell;
    while (!ends_cell(*at, separator)) at++;
    if (!quoted) end = at;
    at = *at ? at + 1 : NULL;
    while (end > cell && is_padding(end[-1], 0)) end--;
    *end = 0;
    cells->items = eco_buffer_reserve(&cells->buffer, allocator, (size_t)cells->count + 1,
                                      sizeof *cells->items, error);
    if (!cells->items) return false;
    cells->items[cells->count++] = cell;
  }
  return true;
}

bool eco_line_is_open(const char *line, char separator) {
  for (const char *at = line; (at = strchr(at, '"')); at++) {
    if (at > line && at[-1] != separator) continue;
    do at = strchr(at + 1, '"');
    while (at && at[1] == '"' && at++);
    if (!at) return true;
  }
  return false;
}

const char *eco_cell_text(const char *cell, eco_region *region, eco_error *error) {
  eco_error trouble = {0};
  char *text = eco_decode_text(region, "", cell, strlen(cell), &trouble);
  if (!text && (text = ECO_NEW(region, char, strlen(cell) + 1, error)))
    memcpy(text, cell, strlen(cell) + 1);
  if (text) eco_text_make_printable(text);
  return text ? text : "";
}

static bool means_missing(const char *cell) {
  static const char *const words[] = {
      "na",      "nan", "-nan", "n/a", "#n/a",    "<na>",  "n.a.",    "null", "none",   "nil",
      "missing", "inf", "-inf", "nat", "#value!", "#num!", "#div/0!", "\\n",  "\u2013", "\u2014"};
  for (int i = 0; i < ECO_COUNT_OF(words); i++)
    if (eco_same_ignoring_case(cell, words[i])) return true;
  return !cell[strspn(cell, "-?.*")];
}

static double power_of_ten(int exponent) {
  static const double exact[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9, 1e10,
                                 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20};
  return exponent <= 20 ? exact[exponent] : 1e20 * power_of_ten(exponent - 20);
}

static int read_exponent(const char **at) {
  const char *digit = *at + 1 + ((*at)[1] == '-' || (*at)[1] == '+');
  int size = 0, sign = (*at)[1] == '-' ? -1 : 1;
  for (; eco_is_digit(*digit); *at = ++digit) size = size < 1000 ? 10 * size + *digit - '0' : size;
  return sign * size;
}

/* The length of a space or an apostrophe that stands before three digits; or 0. */
static size_t grouping_at(const char *at) {
  size_t length = *at == ' ' || *at == '\''   ? 1
                  : !strncmp(at, "\u00a0", 2) ? 2
                  : !strncmp(at, "\u202f", 3) ? 3
                                              : 0;
  return length && strspn(at + length, "0123456789") == 3 ? length : 0;
}

/* It may be an ulp out, and is ten times as quick as the C library. Of a point and a comma, the
 * first marks thousands. */
bool eco_cell_number(const char *cell, double *value) {
  bool negative = *cell == '-' || (*cell == '\xe2' && !strncmp(cell, "\u2212", 3));
  const char *at = cell + (*cell == '-' || *cell == '+' ? 1 : negative ? 3 : 0);
  uint64_t digits = 0;
  int exponent = 0, count = 0, decimals = 0;
  for (char mark = 0, thousands = 0;; at++) {
    if (eco_is_digit(*at)) {
      if (digits < UINT64_MAX / 100)
        digits = 10 * digits + (uint64_t)(*at - '0');
      else
        exponent++;
      count++, decimals += mark != 0;
    } else if ((*at == '.' || *at == ',') &&
               (!mark || (decimals == 3 && !thousands && *at != mark))) {
      thousands = mark, mark = *at, decimals = 0;
    } else if (*at && count && !mark && grouping_at(at)) {
      at += grouping_at(at) - 1;
    } else {
      break;
    }
  }
  exponent -= decimals;
  if (*at == 'e' || *at == 'E') exponent += read_exponent(&at);
  *value = (double)NAN;
  if (*at || !count || exponent > 100) return means_missing(cell);
  *value = exponent < -300 ? 0
           : exponent < 0  ? (double)digits / power_of_ten(-exponent)
                           : (double)digits * power_of_ten(exponent);
  if (negative) *value = -*value;
  return true;
}
