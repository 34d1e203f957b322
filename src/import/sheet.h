/* A table that a scenario names, held whole: a placement, a layout of devices, or stories. */
#ifndef ECO_IMPORT_SHEET_H
#define ECO_IMPORT_SHEET_H

#include "import/data.h"
#include "import/headings.h"
#include "schema/keys.h"

/* The keys with which a scenario answers questions about a table. */
#define ECO_COLUMN_KEYS(roles)                                                                     \
  {"columns", ECO_SETTINGS, .doc = "The heading of the column for any of " roles "; or `none`."},  \
  {                                                                                                \
    "units", ECO_SETTINGS, .doc = "The unit of any of those, in place of the file's own."          \
  }

/* What a record gives for a role under one of those keys; or NULL. */
const char *eco_column_setting(const eco_record *record, const char *key, const char *role);

/* Refuses any under those keys but `roles`, which bars part. */
bool eco_column_settings_check(const eco_record *record, const char *roles, eco_error *error);

typedef struct {
  const char *text;
  eco_site site;
} eco_sheet_cell;

typedef struct {
  eco_data *data;
  eco_heading heading;
  int rows;
  eco_sheet_cell *cells; /* row by row */
  eco_decimal_mark mark;
} eco_sheet;

/* The heading is a line with one of the names of `clue`, or with the column called `given`. */
bool eco_sheet_read(eco_sheet *sheet, eco_data *data, const char *clue, const char *given,
                    eco_region *region, eco_error *error);

/* The row -1 is the heading. */
static inline eco_sheet_cell eco_sheet_at(const eco_sheet *sheet, int row, int column) {
  return sheet->cells[(ptrdiff_t)row * sheet->heading.columns.count + column];
}

/* It refuses a cell with none. */
bool eco_sheet_number(eco_sheet *sheet, int row, int column, double *value);

/* Call it once its columns are taken. */
void eco_sheet_give_account(const eco_sheet *sheet);

/* A table of positions, with a column `kind` that may say what stands at each. */
typedef struct {
  eco_sheet sheet;
  int axes[2], kind;
  double metres[2];
} eco_position_sheet;

/* `record` has the key `table`, and ECO_COLUMN_KEYS. */
bool eco_position_sheet_read(eco_position_sheet *positions, eco_data *data,
                             const eco_record *record, const char *kind, eco_error *error);

#endif
