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

#define ECO_INK "#3d5a6c"

/* A figure is a caption, to which a legend may be added, and then a picture. */
void eco_figure_begin(eco_writer *out, const char *title, const char *note, const char *formula);
void eco_figure_picture(eco_writer *out, const char *title, int width, int height);
void eco_figure_end(eco_writer *out);

typedef struct {
  const char *name, *colour;
  const double *time, *values; /* NaN leaves a gap */
  const double *low, *high;    /* a band, or NULL */
  int count;
  bool faint, dashed;
} eco_line;

/* All but the title and the lines may be NULL. */
typedef struct {
  const char *title, *note, *formula;
  const char *along;   /* what the horizontal axis is, when it is not time */
  const double *spans; /* two values that the vertical axis must take in */
  const eco_line *lines;
  int count;
} eco_chart;

void eco_chart_draw(eco_writer *out, const eco_chart *chart);

#endif
