/* A cell's chance is a square that grows and darkens with it, so the layer shows round it. */
#include "report/chance_map.h"

#include <stdio.h>

#include "report/chart.h"
#include "report/heat.h"

enum { SIDE = 1000, FOOTER = 48, LEAST_WIDTH = 600 };

static void draw_layer(eco_writer *out, eco_chance_maps *maps, const eco_chance_map *map,
                       eco_view view) {
  bool drawn = maps->layers_drawn && map->width == maps->last.width &&
               map->height == maps->last.height && map->band == maps->last.band;
  char id[32];
  maps->layers_drawn += !drawn;
  maps->last = *map;
  snprintf(id, sizeof id, "under-chances-%d", maps->layers_drawn);
  if (drawn)
    eco_writef(out, "<use href=\"#%s\"/>\n", id);
  else
    eco_layer_draw(out, maps->layer, eco_cell_along(map->band, maps->layer->bands), view, id);
}

static void draw_squares(eco_writer *out, const eco_chance_map *map, eco_view view, double top) {
  double width = view.width * view.scale / map->columns,
         height = view.height * view.scale / map->rows;
  eco_writef(out, "<g stroke=\"#4a4038\" stroke-width=\"%s\">\n", ECO_SVG(fmin(width / 30, 1.5)));
  for (int row = 0; row < map->rows; row++)
    for (int column = 0; column < map->columns; column++) {
      double heat = fmin(map->chances[row * map->columns + column] / top, 1);
      if (!(heat > 0)) continue;
      double size = 0.2 + 0.65 * sqrt(heat);
      eco_writef(out, "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" fill=\"%s\"/>",
                 ECO_SVG((column + (1 - size) / 2) * width),
                 ECO_SVG((row + (1 - size) / 2) * height), ECO_SVG(size * width),
                 ECO_SVG(size * height), eco_heat_colour(heat).text);
    }
  eco_write(out, "\n</g>\n");
}

static void write_legend(eco_writer *out, const eco_scale *scale, const eco_layer *layer) {
  eco_write(out, "<div><span class=\"key note\">chance</span>");
  for (int i = 1; i < eco_scale_mark_count(scale); i++) {
    double chance = eco_scale_mark(scale, i);
    char name[48];
    snprintf(name, sizeof name, "%s%%", eco_friendly(100 * chance).text);
    eco_page_key(out, eco_heat_colour(fmin(chance / scale->most, 1)).text, name);
  }
  eco_write(out, "</div>");
  if (!layer) return;
  eco_page_text(out, "<div><span class=\"key note\">", layer->name, "</span>");
  eco_layer_legend(out, layer);
  eco_write(out, "</div>");
}

void eco_chance_map_draw(eco_writer *out, eco_chance_maps *maps, const eco_chance_map *map) {
  eco_view view = {0, map->height, map->width, map->height, SIDE / fmax(map->width, map->height)};
  eco_scale scale = eco_scale_over(0, maps->most, true, 0, 1);
  double width = view.width * view.scale, height = view.height * view.scale,
         room = fmax(width, LEAST_WIDTH);
  eco_figure_begin(out, map->title, NULL, NULL);
  write_legend(out, &scale, maps->layer);
  eco_writef(out,
             "</figcaption>\n<svg class=\"map\" viewBox=\"-4 -4 %s %s\" role=\"img\" "
             "aria-label=\"Map of chances\">\n",
             ECO_SVG(room + 8), ECO_SVG(height + FOOTER));
  eco_writef(out,
             "<rect width=\"%s\" height=\"%s\" fill=\"#f8faf3\" stroke=\"#9aa1a6\" "
             "stroke-width=\"2\"/>\n",
             ECO_SVG(width), ECO_SVG(height));
  if (maps->layer) draw_layer(out, maps, map, view);
  draw_squares(out, map, view, scale.most);
  eco_scale_bar_draw(out, view);
  eco_writef(out, "<text x=\"%s\" y=\"%s\" text-anchor=\"end\">↑ north</text>\n", ECO_SVG(room),
             ECO_SVG(height + 35));
  eco_figure_end(out);
}
