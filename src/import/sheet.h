/* Tables of text, as people and spreadsheets save them. */
#ifndef ECO_IMPORT_SHEET_H
#define ECO_IMPORT_SHEET_H

#include "base/memory.h"

typedef struct {
  const char *text; /* without its quotes, or the space round it */
  eco_site site;
} eco_sheet_cell;

typedef struct {
  int columns, rows;     /* the heading is not counted */
  eco_sheet_cell *cells; /* the heading, and then each row; short rows are filled with "" */
} eco_sheet;

/* Names for one column, separated by spaces. Case, and whatever is not a letter or a digit, make no
 * difference; nor does a unit in brackets at the end. */
typedef const char *eco_headings;

/* The heading is the first row that has one of `clue`, so titles above it are passed over. So are
 * blank rows and those that begin with #. Cells may be separated by commas, semicolons, tabs, bars
 * or spaces. */
bool eco_sheet_read(eco_sheet *sheet, eco_region *region, const char *name, const char *bytes,
                    size_t size, eco_headings clue, eco_error *error);

int eco_sheet_column(const eco_sheet *sheet, eco_headings names); /* or -1 */

/* Row -1 is the heading. */
static inline eco_sheet_cell eco_sheet_at(const eco_sheet *sheet, int row, int column) {
  return sheet->cells[(size_t)(row + 1) * (size_t)sheet->columns + (size_t)column];
}

/* Whether the column's heading ends in one of these units, in brackets. */
bool eco_sheet_has_unit(const eco_sheet *sheet, int column, eco_headings units);

/* The metres in a unit of a column of lengths. */
static inline double eco_sheet_metres(const eco_sheet *sheet, int column) {
  return eco_sheet_has_unit(sheet, column, "cm")               ? 0.01
         : eco_sheet_has_unit(sheet, column, "mm")             ? 0.001
         : eco_sheet_has_unit(sheet, column, "ft feet foot")   ? 0.3048
         : eco_sheet_has_unit(sheet, column, "in inch inches") ? 0.0254
                                                               : 1;
}

/* With a decimal point or comma. A blank, NA and their like give NaN. */
bool eco_sheet_number(eco_sheet_cell cell, double *value, eco_error *error);

#endif
