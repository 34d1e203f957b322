/* Line charts, as inline SVG. */
#ifndef ECO_REPORT_CHART_H
#define ECO_REPORT_CHART_H

#include "report/page.h"

/* Maps values to the picture's units, with round numbers to mark. */
typedef struct {
  double least, most, tick;
  double from, to;
} eco_scale;

/* With `rounded`, the ends move out to the next marks. */
eco_scale eco_scale_over(double least, double most, bool rounded, double from, double to);
double eco_scale_at(const eco_scale *scale, double value);
int eco_scale_mark_count(const eco_scale *scale);
double eco_scale_mark(const eco_scale *scale, int number);

/* A coordinate, to a tenth of a unit. */
eco_digits eco_svg_number(double value);
#define ECO_SVG(value) (eco_svg_number(value).text)

typedef struct {
  const char *name, *colour;
  const double *time, *values; /* NaN leaves a gap */
  int count;
} eco_line;

typedef struct {
  const char *title, *note, *formula; /* the last two may be NULL */
  const eco_line *lines;
  int count;
} eco_chart;

void eco_chart_draw(eco_writer *out, const eco_chart *chart);

#endif
