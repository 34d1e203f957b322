/* Line charts. */
#include "report/chart.h"

#include <math.h>
#include <stdio.h>

#include "base/maths.h"

enum { WIDTH = 520, HEIGHT = 250, LEFT = 58, RIGHT = 500, TOP = 12, BOTTOM = 206, MARKS = 5 };

eco_scale eco_scale_over(double least, double most, bool rounded, double from, double to) {
  if (!(least <= most)) least = 0, most = 1;
  least = fmax(least, -1e300), most = fmin(most, 1e300);
  if (most - least <= fmax(fabs(most) * 1e-9, 1e-300)) most = least + fmax(fabs(least) / 10, 1);
  double rough = (most - least) / MARKS, power = eco_pow(10, floor(eco_log(rough) / eco_log(10)));
  double tick = power * (rough > 5.01 * power   ? 10
                         : rough > 2.01 * power ? 5
                         : rough > 1.01 * power ? 2
                                                : 1);
  if (rounded) least = floor(least / tick + 1e-6) * tick, most = ceil(most / tick - 1e-6) * tick;
  return (eco_scale){least, most, tick, from, to};
}

double eco_scale_at(const eco_scale *scale, double value) {
  return scale->from +
         (value - scale->least) / (scale->most - scale->least) * (scale->to - scale->from);
}

double eco_scale_mark(const eco_scale *scale, int number) {
  return (ceil(scale->least / scale->tick - 1e-6) + number) * scale->tick;
}

int eco_scale_mark_count(const eco_scale *scale) {
  return (int)((scale->most - eco_scale_mark(scale, 0)) / scale->tick + 1e-6) + 1;
}

eco_digits eco_svg_number(double value) {
  return eco_float_text((float)(floor(value * 10 + 0.5) / 10));
}

/* The axis starts at 0 unless that would flatten the lines. */
static void find_scales(const eco_chart *chart, eco_time_unit *unit, eco_scale *x, eco_scale *y) {
  double first = (double)INFINITY, last = -first, least = chart->spans ? chart->spans[0] : first,
         most = chart->spans ? chart->spans[1] : last;
  for (const eco_line *line = chart->lines; line < chart->lines + chart->count; line++)
    for (int i = 0; i < line->count; i++) {
      first = fmin(first, line->time[i]), last = fmax(last, line->time[i]);
      least = fmin(least, line->values[i]), most = fmax(most, line->values[i]);
      if (line->low) least = fmin(least, line->low[i]), most = fmax(most, line->high[i]);
    }
  if (least > 0 && (least < 0.7 * most || most - least < 1e-4 * most)) least = 0;
  *unit = chart->along ? (eco_time_unit){"", 1} : eco_time_unit_for(last);
  *x = eco_scale_over(first / unit->seconds, last / unit->seconds, false, LEFT, RIGHT);
  *y = eco_scale_over(least, most, true, BOTTOM, TOP);
}

static void draw_axes(eco_writer *out, const eco_scale *x, const eco_scale *y, const char *along) {
  for (int i = 0; i < eco_scale_mark_count(y); i++) {
    double value = eco_scale_mark(y, i), at = eco_scale_at(y, value);
    eco_writef(out,
               "<path d=\"M%d %sH%d\" stroke=\"%s\"/><text x=\"%d\" y=\"%s\" "
               "text-anchor=\"end\">%s</text>\n",
               LEFT, ECO_SVG(at), RIGHT, i ? "#eceae2" : "#9aa1a6", LEFT - 7, ECO_SVG(at + 4),
               eco_number_text(value, 8).text);
  }
  for (int i = 0; i < eco_scale_mark_count(x); i++) {
    double value = eco_scale_mark(x, i), at = eco_scale_at(x, value);
    eco_writef(out,
               "<path d=\"M%s %dv4\" stroke=\"#9aa1a6\"/><text x=\"%s\" y=\"%d\" "
               "text-anchor=\"middle\">%s</text>\n",
               ECO_SVG(at), BOTTOM, ECO_SVG(at), BOTTOM + 19, eco_number_text(value, 8).text);
  }
  eco_writef(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">", (LEFT + RIGHT) / 2,
             HEIGHT - 5);
  eco_page_text(out, "", along, "</text>\n");
}

/* Goes along the top of each unbroken stretch, and back along its bottom. */
static void draw_band(eco_writer *out, const eco_line *line, const eco_scale *x, const eco_scale *y,
                      double seconds) {
  eco_page_text(out, "<path opacity=\".18\" style=\"fill:", line->colour, "\" d=\"");
  for (int first = 0, end = 0; first < line->count; first = ++end) {
    while (end < line->count && !isnan(line->low[end])) end++;
    for (int k = 0; k < 2 * (end - first); k++) {
      bool top = first + k < end;
      int i = top ? first + k : 2 * end - first - 1 - k;
      eco_writef(out, "%s%s %s", k ? "L" : "M", ECO_SVG(eco_scale_at(x, line->time[i] / seconds)),
                 ECO_SVG(eco_scale_at(y, top ? line->high[i] : line->low[i])));
    }
  }
  eco_write(out, "\"/>\n");
}

/* Each stretch begins with a stroke of no length, so that a lone point still shows. */
static void draw_line(eco_writer *out, const eco_line *line, const eco_scale *x, const eco_scale *y,
                      double seconds) {
  eco_writef(out, "<path %s%s", line->faint ? "opacity=\".4\"" : "stroke-width=\"2.2\"",
             line->dashed ? " stroke-dasharray=\"6 5\"" : "");
  eco_page_text(out, " stroke=\"", line->colour, "\" d=\"");
  for (int i = 0; i < line->count; i++) {
    if (isnan(line->values[i])) continue;
    bool begins = !i || isnan(line->values[i - 1]);
    eco_writef(out, "%s%s %s%s", begins ? "M" : "L",
               ECO_SVG(eco_scale_at(x, line->time[i] / seconds)),
               ECO_SVG(eco_scale_at(y, line->values[i])), begins ? "h0" : "");
  }
  eco_write(out, "\"/>\n");
}

void eco_figure_begin(eco_writer *out, const char *title, const char *note, const char *formula) {
  eco_page_text(out, "<figure><figcaption><h3>", title, "</h3>");
  if (note && *note) eco_page_text(out, "<div class=\"note\">", note, "</div>");
  if (formula) eco_page_text(out, "<code class=\"note\">", formula, "</code>");
}

void eco_figure_picture(eco_writer *out, const char *title, int width, int height) {
  eco_writef(out, "</figcaption>\n<svg viewBox=\"0 0 %d %d\" role=\"img\" ", width, height);
  eco_page_text(out, "aria-label=\"", title, "\">\n");
}

void eco_figure_end(eco_writer *out) { eco_write(out, "</svg></figure>\n"); }

void eco_chart_draw(eco_writer *out, const eco_chart *chart) {
  eco_time_unit unit;
  eco_scale x, y;
  char time[32];
  find_scales(chart, &unit, &x, &y);
  snprintf(time, sizeof time, "time (%s)", unit.name);
  eco_figure_begin(out, chart->title, chart->note, chart->formula);
  for (int i = 0; i < chart->count; i++)
    if (chart->lines[i].name) {
      eco_page_key(out, chart->lines[i].colour, chart->lines[i].name);
      if (chart->lines[i].dashed)
        eco_write(out, "<span class=\"key note\" style=\"margin-left:-10px\">(dashed)</span>");
    }
  eco_figure_picture(out, chart->title, WIDTH, HEIGHT);
  draw_axes(out, &x, &y, chart->along ? chart->along : time);
  for (int i = 0; i < chart->count; i++)
    if (chart->lines[i].low) draw_band(out, &chart->lines[i], &x, &y, unit.seconds);
  for (int i = 0; i < chart->count; i++) draw_line(out, &chart->lines[i], &x, &y, unit.seconds);
  eco_figure_end(out);
}
