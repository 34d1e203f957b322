/* Heat maps. */
#include "report/heat.h"

#include <math.h>
#include <stdio.h>

#include "report/chart.h"
#include "report/page.h"
#include "sim/inspect.h"

enum { SIDE = 400, MOST_NUMBERED = 12, MOST_DRAWN = 40000 };

static double value_of(const eco_occupancy *o, bool observed, int i) {
  return observed ? o->observed[i] : (double)o->counts[i];
}

static double total_of(const eco_occupancy *o, bool observed) {
  double total = 0;
  for (int i = 0; i < o->count; i++) total += value_of(o, observed, i);
  return total;
}

/* Both maps are coloured by share of the total, on one scale. */
static double greatest_share(const eco_occupancy *o) {
  double most = 0;
  for (int observed = 0; observed <= (o->observed != NULL); observed++) {
    double total = total_of(o, observed);
    for (int i = 0; total > 0 && i < o->count; i++)
      most = fmax(most, value_of(o, observed, i) / total);
  }
  return most;
}

/* From pale yellow through orange to dark purple, so that it reads without its hues. */
eco_digits eco_heat_colour(double heat) {
  static const double stops[][3] = {{255, 250, 214}, {251, 155, 75}, {207, 62, 99}, {74, 20, 110}};
  int stop = heat < 1 ? (int)(3 * heat) : 2;
  unsigned mixed = 0;
  for (int c = 0; c < 3; c++)
    mixed = mixed << 8 |
            (unsigned)(stops[stop][c] + (stops[stop + 1][c] - stops[stop][c]) * (3 * heat - stop));
  eco_digits colour;
  snprintf(colour.text, sizeof colour.text, "#%06x", mixed);
  return colour;
}

/* The values are the grid's, or else `counts`. */
static void draw_cells(eco_writer *out, const eco_heat_grid *g, const int64_t *counts) {
  double scale = SIDE / fmax(g->width, g->height), wide = fmax(g->width * scale, SIDE / 10.0),
         tall = fmax(g->height * scale, SIDE / 10.0), width = wide / g->columns,
         height = tall / g->rows;
  eco_page_text(out, "<figure><figcaption><b>", g->title, "</b></figcaption>\n");
  eco_writef(out,
             "<svg viewBox=\"0 0 %s %s\" style=\"max-width:%spx\" role=\"img\" aria-label=\"Heat "
             "map\" text-anchor=\"middle\" "
             "shape-rendering=\"crispEdges\">\n",
             ECO_SVG(wide), ECO_SVG(tall), ECO_SVG(wide));
  for (int i = 0; i < g->columns * g->rows; i++) {
    int row = i / g->columns;
    double value = counts ? (double)counts[i] : g->values[i],
           heat = g->hottest > 0 && value > 0 ? fmin(value / g->hottest, 1) : 0,
           x = i % g->columns * width, y = row * height;
    eco_writef(out, "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" fill=\"", ECO_SVG(x),
               ECO_SVG(y), ECO_SVG(width + 0.1), ECO_SVG(height + 0.1));
    eco_write(out, eco_heat_colour(heat).text);
    eco_write(out, "\"/>");
    if (g->columns <= MOST_NUMBERED && g->rows <= MOST_NUMBERED && width > 30 && height > 14)
      eco_writef(out, "<text x=\"%s\" y=\"%s\" style=\"fill:%s\">%s</text>", ECO_SVG(x + width / 2),
                 ECO_SVG(y + height / 2 + 4), heat > 0.55 ? "#fff" : "#22282b",
                 eco_friendly(value).text);
  }
  eco_write(out, "\n</svg></figure>\n");
}

void eco_heat_grid_draw(eco_writer *out, const eco_heat_grid *grid) { draw_cells(out, grid, NULL); }

static void draw_grid(eco_writer *out, const eco_world *world, const eco_occupancy *o,
                      bool observed) {
  eco_world_info about = eco_world_about(world);
  if (observed ? !o->observed : !o->counts) return;
  draw_cells(out,
             &(eco_heat_grid){observed ? "Observed" : "Simulated", o->observed, o->columns,
                              o->count / o->columns, about.width, about.height,
                              greatest_share(o) * total_of(o, observed)},
             observed ? NULL : o->counts);
}

static void write_places(eco_writer *out, const eco_occupancy *o) {
  double most = greatest_share(o),
         totals[] = {total_of(o, false), o->observed ? total_of(o, true) : 0};
  eco_writef(
      out,
      "<div class=\"card\"><table>\n<tr><th>Place</th><th class=\"number\">Simulated</th>%s</tr>\n",
      o->observed ? "<th class=\"number\">Observed</th>" : "");
  for (int i = 0; i < o->count; i++) {
    eco_page_text(out, "<tr><td>", o->places[i], "</td>");
    for (int observed = 0; observed <= (o->observed != NULL); observed++) {
      double value = value_of(o, observed, i),
             heat = value > 0 ? fmin(value / totals[observed] / most, 1) : 0;
      eco_write(out, "<td class=\"number\" style=\"background:");
      eco_write(out, eco_heat_colour(heat).text);
      eco_writef(out, "%s\">%s</td>", heat > 0.55 ? ";color:#fff" : "", eco_friendly(value).text);
    }
    eco_write(out, "</tr>\n");
  }
  eco_write(out, "</table></div>\n");
}

void eco_heat_maps(eco_writer *out, const eco_world *world) {
  eco_occupancy o;
  for (int i = 0; eco_world_occupancy(world, i, &o); i++) {
    eco_page_text(out, "<h2>Occupancy: ", o.name, "</h2>\n");
    eco_page_text(out, "<p class=\"note\">", o.doc, "");
    if (!isnan(o.error))
      eco_writef(out, " In this one run, the mean absolute error is %s.",
                 eco_friendly(o.error).text);
    eco_writef(out, " %s</p>\n<div class=\"grid\">\n",
               o.count > MOST_DRAWN ? "It is too fine to draw; see occupancy.csv."
                                    : "Darker is more often.");
    if (!o.columns) write_places(out, &o);
    for (int observed = 0; o.columns && o.count <= MOST_DRAWN && observed <= (o.observed != NULL);
         observed++)
      draw_grid(out, world, &o, observed);
    eco_write(out, "</div>\n");
  }
}
