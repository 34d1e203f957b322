/* Lines, cells and numbers, from text that comes a piece at a time. */
#ifndef ECO_IMPORT_LINES_H
#define ECO_IMPORT_LINES_H

#include "base/memory.h"

/* Fill in the first five. `take` may change its text, and returns false to stop. */
typedef struct {
  const char *name;
  eco_region *region;
  eco_error *error;
  bool (*take)(void *context, char *text, int line);
  void *context;

  eco_buffer text;
  size_t used;
  int line;
  bool after_return;
} eco_line_reader;

bool eco_lines_feed(void *reader, const char *text, size_t size); /* an eco_sink, for UTF-8 */
bool eco_lines_close(eco_line_reader *reader);                    /* even after an error */

#define ECO_NOT_TEXT "there is a byte here that is not text; save the file as plain UTF-8"

/* The line and column of a byte. */
eco_site eco_site_in(const char *name, const char *text, size_t offset);

typedef ECO_LIST(const char *) eco_cell_list;

/* Whether text is written with a `'` before it, so that a spreadsheet does not run it. Text that
 * only looks guarded gets one more, so that reading can always take one off. */
bool eco_cell_needs_guard(const char *text);

/* Cuts a line up where it lies, and takes the quotes and space off each cell. A separator of space
 * stands for any run of spaces and tabs. */
bool eco_cells_split(eco_cell_list *cells, char *line, char separator, eco_region *region,
                     eco_error *error);

/* It begins with `#`. But a spreadsheet's errors, such as #N/A and #DIV/0!, are cells. */
bool eco_line_is_comment(const char *line);

/* Whether the line ends inside a quoted cell. */
bool eco_line_is_open(const char *line, char separator);

static inline const char *eco_cell_at(const eco_cell_list *cells, int column) {
  return column >= 0 && column < cells->count ? cells->items[column] : "";
}

/* A copy with no control characters. */
const char *eco_cell_text(const char *cell, eco_region *region, eco_error *error);

/* The mark that a file's numbers have proved to be its decimal one, and the one that was taken for
 * that before any had. */
typedef struct {
  char proved, assumed;
} eco_decimal_mark;

/* Every spelling of a missing value gives NaN, and any other text false. 1,055 is a fraction unless
 * `mark`, which may be NULL, shows that it is not. */
bool eco_cell_number(const char *cell, eco_decimal_mark *mark, double *value);

#endif
