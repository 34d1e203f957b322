/* Reads a table of sightings. */
#include "formats/counts.h"

#include "base/text.h"
#include "formats/headings.h"

typedef struct {
  eco_counts *counts;
  const char *name;
  eco_arena *arena;
  eco_error *error;
  eco_cell_list cells;
} reading;

static bool take_row(void *context, char *text, int line) {
  reading *r = context;
  eco_counts *c = r->counts;
  const char *separator = ";\t|, ";
  while (separator[1] && !strchr(text, *separator)) separator++;
  if (*text == '#') return true;
  if (!eco_cells_split(&r->cells, text, *separator, &r->arena->allocator, r->error)) return false;
  while (r->cells.count && !*r->cells.items[r->cells.count - 1]) r->cells.count--;
  double value;
  int first = r->cells.count && (!eco_cell_number(r->cells.items[0], &value) || isnan(value)),
      numbers = 0;
  for (int i = first; i < r->cells.count; i++)
    numbers += eco_cell_number(r->cells.items[i], &value) && value >= 0;
  bool whole = numbers && numbers == r->cells.count - first, is_title = first && !whole;
  if (!r->cells.count || (is_title && (!c->counts.count || !numbers)) ||
      eco_same_ignoring_case(r->cells.items[0], "total"))
    return true;
  if (c->up == 1 && c->across == 1 && numbers > 1)
    *c = (eco_counts){0}; /* a title such as "Table 7" */
  if (!whole || (c->across && numbers != c->across))
    return eco_reject(r->error, (eco_site){r->name, line, 1},
                      "a table of counts needs as many numbers in each row, and none below 0");
  c->across = numbers, c->up++;
  for (int i = first; i < r->cells.count && eco_cell_number(r->cells.items[i], &value); i++)
    c->total += ECO_APPEND(r->arena, c->counts, r->error, value) ? value : 0;
  return numbers > 1 || !first ||
         ECO_APPEND(r->arena, c->names, r->error,
                    eco_plain_words(eco_cell_text(r->cells.items[0], r->arena, r->error), r->arena,
                                    r->error));
}

bool eco_counts_read(eco_counts *counts, const char *name, const char *bytes, size_t size,
                     eco_arena *arena, eco_error *error) {
  *counts = (eco_counts){0};
  reading r = {counts, name, arena, .error = error};
  eco_line_reader lines = {name, &arena->allocator, take_row, .context = &r};
  bool read = eco_lines_feed(&lines, bytes, size, error) && eco_lines_finish(&lines, error);
  eco_buffer_free(&lines.text, &arena->allocator);
  eco_buffer_free(&r.cells.buffer, &arena->allocator);
  if (counts->names.count == counts->counts.count) counts->across = counts->up = 0;
  return read && (counts->total > 0 ||
                  eco_reject(error, (eco_site){name, 1, 1},
                             "this is neither tracks with a heading nor a table of counts"));
}
