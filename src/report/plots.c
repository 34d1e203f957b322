/* Plots of estimates. */
#include "report/plots.h"

#include <math.h>
#include <stdio.h>

enum { WIDTH = 520, EDGE = 24, ROW = 40, NOTE = 15, HEAT_LEFT = 74, HEAT_HEIGHT = 220 };

eco_digits eco_brief(double value) {
  return fabs(value) < 999.5 ? eco_number_text(value, 3) : eco_friendly(value);
}

eco_interval_words eco_interval_text(eco_estimate estimate) {
  eco_interval_words words = {"–"};
  if (!isnan(estimate.low))
    snprintf(words.text, sizeof words.text, "%s to %s", eco_brief(estimate.low).text,
             eco_brief(estimate.high).text);
  return words;
}

static eco_scale scale_for(const eco_interval_plot *plot) {
  double least = plot->from_zero ? 0 : (double)NAN, most = least;
  for (int i = 0; i < plot->count; i++) {
    eco_estimate e = plot->rows[i].estimate;
    least = fmin(least, isfinite(e.low) ? e.low : e.value);
    most = fmax(most, isfinite(e.high) ? e.high : e.value);
  }
  return eco_scale_over(least, most, true, EDGE, WIDTH - EDGE);
}

static int height_of(const eco_plot_row *row) { return ROW + (row->note && *row->note ? NOTE : 0); }

static void draw_row(eco_writer *out, const eco_interval_plot *plot, const eco_scale *x,
                     const eco_plot_row *row, int top) {
  eco_estimate e = row->estimate;
  int y = top + 28;
  if (height_of(row) > ROW) {
    eco_writef(out, "<text x=\"0\" y=\"%d\" class=\"label\" style=\"font-size:11px;fill:#a33d00\">",
               y + NOTE + 4);
    eco_page_text(out, "", row->note, "</text>");
  }
  eco_writef(out, "<text x=\"0\" y=\"%d\" class=\"label\">", y - 12);
  eco_write_html(out, row->label);
  eco_writef(out,
             "</text><text x=\"%d\" y=\"%d\" text-anchor=\"end\" class=\"label\"><tspan "
             "font-weight=\"bold\">%s</tspan>",
             WIDTH, y - 12, eco_brief(e.value).text);
  if (!isnan(e.low)) eco_writef(out, " (%s)", eco_interval_text(e).text);
  eco_write(out, "</text>\n");
  if (isnan(e.value)) return;
  double at = eco_scale_at(x, e.value);
  if (plot->bars)
    eco_writef(out,
               "<path d=\"M%s %dH%s\" stroke=\"%s\" stroke-width=\"14\" "
               "style=\"stroke-linecap:butt\" opacity=\".8\"/>",
               ECO_SVG(eco_scale_at(x, 0)), y, ECO_SVG(at), row->colour);
  if (!isnan(e.low))
    eco_writef(out, "<path d=\"M%s %dH%s\" stroke=\"%s\" stroke-width=\"%s\"/>",
               ECO_SVG(eco_scale_at(x, fmax(e.low, x->least))), y,
               ECO_SVG(eco_scale_at(x, fmin(e.high, x->most))),
               plot->bars ? "#22282b" : row->colour, plot->bars ? "1.5" : "3");
  if (!plot->bars)
    eco_writef(out, "<circle cx=\"%s\" cy=\"%d\" r=\"5.5\" fill=\"%s\"/>\n", ECO_SVG(at), y,
               row->colour);
}

void eco_plot_intervals(eco_writer *out, const eco_interval_plot *plot) {
  eco_scale x = scale_for(plot);
  int bottom = 2;
  for (int i = 0; i < plot->count; i++) bottom += height_of(&plot->rows[i]);
  eco_figure_begin(out, plot->title, plot->note, NULL);
  eco_figure_picture(out, plot->title, WIDTH, bottom + 22);
  for (int i = 0; i < eco_scale_mark_count(&x); i++) {
    double value = eco_scale_mark(&x, i), at = eco_scale_at(&x, value);
    eco_writef(out,
               "<path d=\"M%s 20V%d\" stroke=\"%s\"/><text x=\"%s\" y=\"%d\" "
               "text-anchor=\"middle\">%s</text>\n",
               ECO_SVG(at), bottom, value == 0 && plot->from_zero ? "#59636a" : "#eceae2",
               ECO_SVG(at), bottom + 16, eco_number_text(value, 8).text);
  }
  for (int i = 0, top = 0; i < plot->count; top += height_of(&plot->rows[i++]))
    draw_row(out, plot, &x, &plot->rows[i], top);
  eco_figure_end(out);
}

/* From pale to dark blue, so that it reads in grey and with any colour vision. */
static void draw_square(eco_writer *out, double x, double y, double width, double height,
                        double value, double share) {
  eco_writef(out,
             "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" fill=\"rgb(%d,%d,%d)\" "
             "stroke=\"#fff\" stroke-width=\".5\"><title>%s</title></rect>",
             ECO_SVG(x), ECO_SVG(y), ECO_SVG(width), ECO_SVG(height), (int)(236 - 228 * share),
             (int)(243 - 175 * share), (int)(248 - 120 * share), eco_brief(value).text);
  if (width >= 44 && height >= 18)
    eco_writef(out, "<text x=\"%s\" y=\"%s\" text-anchor=\"middle\" style=\"fill:%s\">%s</text>\n",
               ECO_SVG(x + width / 2), ECO_SVG(y + height / 2 + 4),
               share > 0.55 ? "#fff" : "#22282b", eco_brief(value).text);
}

static void draw_heat_axes(eco_writer *out, const eco_heat_map *map, double width, double height) {
  for (int i = 0; i < map->x.count; i += 1 + (int)(44 / width))
    eco_writef(out, "<text x=\"%s\" y=\"%d\" text-anchor=\"middle\">%s</text>",
               ECO_SVG(HEAT_LEFT + (i + 0.5) * width), HEAT_HEIGHT + 17,
               eco_brief(map->x.values[i]).text);
  for (int i = 0; i < map->y.count; i += 1 + (int)(16 / height))
    eco_writef(out, "<text x=\"%d\" y=\"%s\" text-anchor=\"end\">%s</text>", HEAT_LEFT - 7,
               ECO_SVG(HEAT_HEIGHT - (i + 0.5) * height + 4), eco_brief(map->y.values[i]).text);
  eco_writef(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">", (HEAT_LEFT + WIDTH) / 2,
             HEAT_HEIGHT + 37);
  eco_write_html(out, map->x.name);
  eco_writef(out, "</text><text transform=\"translate(12 %d) rotate(-90)\" text-anchor=\"middle\">",
             HEAT_HEIGHT / 2);
  eco_page_text(out, "", map->y.name, "</text>\n");
}

void eco_plot_heat(eco_writer *out, const eco_heat_map *map) {
  int columns = map->x.count, size = columns * map->y.count;
  double least = (double)NAN, most = least, width = (double)(WIDTH - HEAT_LEFT) / columns,
         height = (double)HEAT_HEIGHT / map->y.count;
  for (int i = 0; i < size; i++)
    least = fmin(least, map->values[i]), most = fmax(most, map->values[i]);
  char note[1024];
  snprintf(note, sizeof note, "From %s (pale) to %s (dark). %s", eco_brief(least).text,
           eco_brief(most).text, map->note);
  eco_figure_begin(out, map->title, note, NULL);
  eco_figure_picture(out, map->title, WIDTH, HEAT_HEIGHT + 44);
  for (int i = 0; i < size; i++) {
    int row = i / columns;
    if (isnan(map->values[i])) continue;
    double share = (map->values[i] - least) / (most - least);
    draw_square(out, HEAT_LEFT + i % columns * width, HEAT_HEIGHT - (row + 1) * height, width,
                height, map->values[i], share > 0 ? share : 0);
  }
  draw_heat_axes(out, map, width, height);
  eco_figure_end(out);
}

void eco_histogram_draw(eco_writer *out, const char *title, const char *note, const char *along,
                        const double *bins, int count, double least, double most) {
  double at[64], shares[64], ground[64] = {0}, total = 0;
  for (int i = 0; i < count; i++) total += bins[i];
  if (!(total > 0 && most > least)) return;
  for (int i = 0; i < 2 * count; i++) {
    int edge = (i + 1) / 2;
    at[i] = least + (most - least) * edge / count, shares[i] = bins[i / 2] / total;
  }
  eco_chart_draw(out, &(eco_chart){title, note, .along = along, .spans = (double[]){0, 0},
                                   .lines = &(eco_line){NULL, ECO_INK, at, shares, ground, shares,
                                                        .count = 2 * count},
                                   .count = 1});
}
