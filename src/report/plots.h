/* Plots of estimates, as inline SVG: rows of intervals, and heat maps. */
#ifndef ECO_REPORT_PLOTS_H
#define ECO_REPORT_PLOTS_H

#include "analysis/moments.h"
#include "report/chart.h"

/* Three significant digits, or all of a larger whole number. */
eco_digits eco_brief(double value);

typedef struct {
  char text[72];
} eco_interval_words;

/* "1.2 to 3.4", or a dash when there is no interval. */
eco_interval_words eco_interval_text(eco_estimate estimate);

typedef struct {
  const char *label, *colour;
  eco_estimate estimate;
  const char *note; /* under the row; or NULL */
} eco_plot_row;

typedef struct {
  const char *title, *note;
  const eco_plot_row *rows;
  int count;
  bool from_zero, bars;
} eco_interval_plot;

void eco_plot_intervals(eco_writer *out, const eco_interval_plot *plot);

/* At most 32 bins, which lie evenly from `least` to `most`. It shows each one's share. */
void eco_histogram_draw(eco_writer *out, const char *title, const char *note, const char *along,
                        const double *bins, int count, double least, double most);

typedef struct {
  const char *name;
  const double *values;
  int count;
} eco_heat_axis;

typedef struct {
  const char *title;
  eco_heat_axis x, y;
  const double *values; /* row by row, from the bottom; NaN for none */
  const char *note;
} eco_heat_map;

void eco_plot_heat(eco_writer *out, const eco_heat_map *map);

#endif
