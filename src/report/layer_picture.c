/* A layer is sampled on a grid, and drawn as one path of east-west runs for each tint. */
#include "report/layer_picture.h"

#include <stdio.h>
#include <stdlib.h>

#include "report/chart.h"

enum { SAMPLES = 250 /* along the longer side */, SHADES = 8, TINTS = 12, MOST_KEYS = 24 };

static const char *const class_colours[TINTS] = {"#e9e2c4", "#8fbc8b", "#a6cee3", "#e3b778",
                                                 "#c7b3d6", "#f2a9a4", "#c5dd92", "#bdbdbd",
                                                 "#f5e27d", "#7fb8b0", "#d9a5c3", "#b59a7b"};

static int first_of_its_name(const eco_layer *layer, int number) {
  const eco_class *all = layer->classes.items;
  int first = 0;
  while (all[number].name && !(all[first].name && eco_same(all[first].name, all[number].name)))
    first++;
  return all[number].name ? first : number;
}

const char *eco_class_colour(const eco_layer *layer, int number) {
  return class_colours[first_of_its_name(layer, number) % TINTS];
}

/* Or -1, for no data. */
static int tint_of(const eco_layer *layer, float value) {
  if (isnan(value)) return -1;
  for (int i = 0; i < layer->classes.count; i++)
    if (layer->classes.items[i].code == value) return first_of_its_name(layer, i) % TINTS;
  return eco_cell_along(SHADES * ((double)value - layer->least) / (layer->most - layer->least),
                        SHADES);
}

static eco_digits colour_of(const eco_layer *layer, int tint) {
  static const int palest[] = {0xf3, 0xef, 0xdc};
  long own = strtol(layer->colour + 1, NULL, 16), mixed = 0;
  for (int i = 0; i < 3; i++)
    mixed =
        mixed << 8 | (palest[i] + ((own >> (16 - 8 * i) & 255) - palest[i]) * tint / (SHADES - 1));
  eco_digits colour;
  if (layer->classes.count)
    snprintf(colour.text, sizeof colour.text, "%s", class_colours[tint]);
  else
    snprintf(colour.text, sizeof colour.text, "#%06lx", mixed);
  return colour;
}

void eco_layer_draw(eco_writer *out, const eco_layer *layer, int band, eco_view view,
                    const char *id) {
  double side = fmax(view.width, view.height) / SAMPLES;
  int columns = eco_cell_along(view.width / side - 0.5, SAMPLES) + 1,
      rows = eco_cell_along(view.height / side - 0.5, SAMPLES) + 1;
  signed char tints[SAMPLES][SAMPLES];
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++) {
      eco_position at = {view.west + view.width * (column + 0.5) / columns,
                         view.north - view.height * (row + 0.5) / rows};
      tints[row][column] = (signed char)(eco_grid_cell_at(&layer->grid, at) < 0
                                             ? -1
                                             : tint_of(layer, eco_layer_at(layer, band, at)));
    }
  eco_writef(out, "<g id=\"%s\" class=\"relief\" transform=\"scale(%s %s)\">\n", id,
             eco_number_text(view.width * view.scale / columns, 6).text,
             eco_number_text(view.height * view.scale / rows, 6).text);
  for (int tint = 0; tint < (layer->classes.count ? TINTS : SHADES); tint++) {
    eco_writef(out, "<path stroke=\"%s\" d=\"", colour_of(layer, tint).text);
    for (int row = 0; row < rows; row++)
      for (int column = 0; column < columns; column++) {
        int first = column;
        while (column < columns && tints[row][column] == tint) column++;
        if (column > first) eco_writef(out, "M%d %d.5H%d", first, row, column);
      }
    eco_write(out, "\"/>\n");
  }
  eco_write(out, "</g>\n");
}

void eco_layer_legend(eco_writer *out, const eco_layer *layer) {
  for (int i = 0; i < layer->classes.count && i < MOST_KEYS; i++) {
    const eco_class *own = &layer->classes.items[i];
    if (first_of_its_name(layer, i) == i)
      eco_page_key(out, eco_class_colour(layer, i),
                   own->name ? own->name : eco_friendly((double)own->code).text);
  }
  if (layer->classes.count) return;
  eco_page_key(out, colour_of(layer, 0).text, eco_friendly(layer->least).text);
  eco_page_key(out, colour_of(layer, SHADES - 1).text, eco_friendly(layer->most).text);
}

void eco_scale_bar_draw(eco_writer *out, eco_view view) {
  double metres = eco_scale_over(0, fmax(view.width, view.height) / 2, false, 0, 1).tick,
         y = view.height * view.scale + 28;
  eco_writef(out,
             "<path stroke=\"#59636a\" stroke-width=\"3\" d=\"M0 %sh%s\"/><text x=\"%s\" "
             "y=\"%s\">%s %s</text>\n",
             ECO_SVG(y), ECO_SVG(metres * view.scale), ECO_SVG(metres * view.scale + 12),
             ECO_SVG(y + 7), eco_friendly(metres < 1000 ? metres : metres / 1000).text,
             metres < 1000 ? "m" : "km");
}
