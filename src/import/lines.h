/* A table that is too large to hold: bytes go in a piece at a time, and lines and cells come out.
 */
#ifndef ECO_IMPORT_LINES_H
#define ECO_IMPORT_LINES_H

#include "base/memory.h"

/* `text` may be changed. Returns false to stop. */
typedef bool eco_line_taker(void *context, char *text, int line);

/* Fill in the first four, and start the rest at zero. UTF-16 and UTF-32 become UTF-8; single bytes
 * are left as they are, for eco_cell_text. */
typedef struct {
  const char *name;
  const eco_allocator *allocator;
  eco_line_taker *take;
  void *context;

  eco_buffer text;
  size_t used;
  int line;
  int width, filled; /* bytes in a code unit; and how many of them `unit` has */
  bool big_endian, after_return;
  uint32_t unit, surrogate;
} eco_line_reader;

/* The first piece must have four bytes, if the file has. */
bool eco_lines_feed(eco_line_reader *reader, const char *bytes, size_t size, eco_error *error);
bool eco_lines_finish(eco_line_reader *reader, eco_error *error);

typedef struct {
  eco_buffer buffer;
  const char **items;
  int count;
} eco_cell_list;

/* Cuts a line up where it lies, and takes the quotes and space off each cell. A separator of space
 * stands for any run of spaces and tabs. */
bool eco_cells_split(eco_cell_list *cells, char *line, char separator,
                     const eco_allocator *allocator, eco_error *error);

/* Whether the line ends inside a quoted cell. */
bool eco_line_is_open(const char *line, char separator);

static inline const char *eco_cell_at(const eco_cell_list *cells, int column) {
  return column >= 0 && column < cells->count ? cells->items[column] : "";
}

/* A copy in UTF-8, with no control characters. */
const char *eco_cell_text(const char *cell, eco_region *region, eco_error *error);

/* With a decimal point or comma. Every spelling of a missing value gives NaN. Returns false for any
 * other text. */
bool eco_cell_number(const char *cell, double *value);

#endif
