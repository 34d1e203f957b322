/* Reads tables of text. */
#include "import/sheet.h"

#include <math.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "import/encoding.h"

typedef struct {
  eco_region *region;
  eco_error *error;
  const char *at, *line;
  eco_site site;
  char separator;
} cursor;

typedef ECO_LIST(eco_sheet_cell) cells;

static bool is_padding(const cursor *c, char character) {
  return character == ' ' || (character == '\t' && c->separator != '\t');
}
static bool ends_cell(const cursor *c) {
  return !*c->at || *c->at == '\n' || *c->at == c->separator ||
         (c->separator == ' ' && *c->at == '\t');
}

static void advance(cursor *c) {
  if (*c->at++ == '\n') c->site.line++, c->line = c->at;
}

static bool read_cell(cursor *c, eco_sheet_cell *cell) {
  cell->site = c->site, cell->site.column = (int)(c->at - c->line) + 1;
  bool quoted = *c->at == '"';
  const char *first = c->at += quoted;
  while (quoted ? *c->at && (*c->at != '"' || c->at[1] == '"') : !ends_cell(c))
    c->at += quoted && *c->at == '"', advance(c);
  if (quoted && !*c->at) return eco_reject(c->error, cell->site, "this quote is never closed");
  const char *last = c->at;
  while (!ends_cell(c)) c->at++;
  while (last > first && (last[-1] == ' ' || last[-1] == '\t')) last--;
  char *text = ECO_NEW(c->region, char, last - first + 1, c->error);
  for (cell->text = text; text && first < last; first++)
    *text++ = *first, first += quoted && *first == '"';
  return text;
}

/* A spreadsheet's errors, such as #N/A and #DIV/0!, are cells. */
static bool is_comment(const char *line) {
  if (*line != '#') return false;
  size_t word = strspn(line + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
  return strncmp(line, "#N/A", 4) != 0 &&
         !(word && (line[1 + word] == '!' || line[1 + word] == '?'));
}

/* Appends a row, without the blank cells at its end, and moves past it. */
static bool read_row(cursor *c, cells *row) {
  int filled = row->count;
  if (is_comment(c->at)) c->at += strcspn(c->at, "\n");
  for (bool more = true; more; more = *c->at && *c->at != '\n' && c->at++) {
    eco_sheet_cell cell = {.text = ""};
    while (is_padding(c, *c->at)) c->at++;
    if (!read_cell(c, &cell) || !ECO_APPEND(c->region, *row, c->error, cell)) return false;
    if (*cell.text) filled = row->count;
  }
  row->count = filled;
  if (*c->at) advance(c);
  return true;
}

static char folded(char c) {
  if (c >= 'A' && c <= 'Z') return (char)(c - 'A' + 'a');
  return (char)((c >= 'a' && c <= 'z') || eco_is_digit(c) ? c : 0);
}

/* It compares as far as any of `stops`. */
static bool is_among(const char *text, const char *stops, eco_headings names) {
  for (const char *name = names; *name; name += strspn(name, " ")) {
    const char *end = name + strcspn(name, " "), *at = text;
    for (; *at && !strchr(stops, *at); at++) {
      while (name < end && !folded(*name)) name++;
      if (folded(*at) && (name == end || *name++ != folded(*at))) break;
    }
    if (name == end && (!*at || strchr(stops, *at))) return true;
    name = end;
  }
  return false;
}

int eco_sheet_column(const eco_sheet *sheet, eco_headings names) {
  for (int i = 0; i < sheet->columns; i++)
    if (is_among(sheet->cells[i].text, "([", names)) return i;
  return -1;
}

bool eco_sheet_has_unit(const eco_sheet *sheet, int column, eco_headings units) {
  const char *bracket = strpbrk(sheet->cells[column].text, "([");
  return bracket && is_among(bracket + 1, ")]", units);
}

/* Spaces are tried last, since a title has them too. */
static bool find_heading(cursor *c, eco_headings clue, cells *heading) {
  enum { MOST_TITLE_ROWS = 100 };
  for (const char *separators = ",;\t|"; separators; separators = *separators == ' ' ? NULL : " ") {
    cursor line = *c;
    for (int row = 0; row < MOST_TITLE_ROWS && *line.at; row++) {
      for (const char *separator = separators; *separator; separator++) {
        cursor attempt = line;
        eco_error ignored = {0};
        attempt.separator = *separator, attempt.error = &ignored, heading->count = 0;
        bool read = read_row(&attempt, heading);
        if (ignored.status == ECO_NO_MEMORY) return eco_out_of_memory(c->error);
        if (read && heading->count > 1 &&
            eco_sheet_column(&(eco_sheet){heading->count, .cells = heading->items}, clue) >= 0)
          return attempt.error = c->error, *c = attempt, true;
      }
      line.at += strcspn(line.at, "\n");
      if (*line.at) advance(&line);
    }
  }
  return eco_reject(c->error, c->site,
                    "this table needs a heading of two columns or more, one of them `%.*s`",
                    (int)strcspn(clue, " "), clue);
}

bool eco_sheet_read(eco_sheet *sheet, eco_region *region, const char *name, const char *bytes,
                    size_t size, eco_headings clue, eco_error *error) {
  const char *text = eco_decode_text(region, name, bytes, size, error);
  cursor c = {region, error, text, text, .site = {name, 1, 1}};
  cells all = {0};
  if (!text || !find_heading(&c, clue, &all)) return false;
  *sheet = (eco_sheet){.columns = all.count};
  while (*c.at) {
    int first = all.count, end = first + sheet->columns;
    if (end > 10 * ECO_MAX_VALUES)
      return eco_reject(error, c.site, "a table may have at most %d cells", 10 * ECO_MAX_VALUES);
    if (!read_row(&c, &all)) return false;
    if (all.count > end)
      return eco_reject(error, all.items[end].site,
                        "this row has more cells than the heading's %d; put quotes round a cell "
                        "that has a `%c` in it",
                        sheet->columns, c.separator);
    while (all.count > first && all.count < end)
      if (!ECO_APPEND(region, all, error, (eco_sheet_cell){"", all.items[first].site}))
        return false;
    sheet->rows += all.count > first;
  }
  sheet->cells = all.items;
  return sheet->rows ||
         eco_reject(error, all.items ? all.items[0].site : ECO_NOWHERE, "this table has no rows");
}

bool eco_sheet_number(eco_sheet_cell cell, double *value, eco_error *error) {
  const char *text = cell.text;
  char plain[64];
  *value = (double)NAN;
  if (!text[strspn(text, "-?.")] || is_among(text, "", "na nan null none missing")) return true;
  bool negative = *text == '-' || !strncmp(text, "\u2212", 3);
  text += *text == '-' || *text == '+' ? 1 : negative ? 3 : 0;
  size_t length = strlen(text);
  for (size_t i = 0; i <= length && length < sizeof plain; i++)
    plain[i] = (char)(text[i] == ',' ? '.' : text[i]);
  if (!length || length >= sizeof plain || eco_number_scan(plain, value) != length ||
      !isfinite(*value))
    return eco_reject(error, cell.site, "`%.60s` is not a number", cell.text);
  if (negative) *value = -*value;
  return true;
}
