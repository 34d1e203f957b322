/* Maps of tracks. */
#include "report/track_map.h"

#include <stdio.h>

#include "model/model.h"
#include "report/chart.h"
#include "report/layer_picture.h"

enum { SIDE = 1000, MOST_LAYERS = 8, MOST_TRACKS = 24, MOST_POINTS = 4000 };

typedef struct {
  eco_writer *out;
  eco_view view; /* in the layers' coordinates */
  eco_position corner;
} map;

static void draw_tracks(const map *m, const eco_tracks *set, const char *colour) {
  for (int animal = 0; animal < set->tracks.count && animal < MOST_TRACKS; animal++) {
    const eco_track *track = &set->tracks.items[animal];
    eco_writef(m->out, "<path stroke=\"%s\" stroke-width=\"1.6\" opacity=\".7\" d=\"",
               set->tracks.count > 1 ? eco_palette_colour(animal) : colour);
    char command = 'M';
    for (int64_t i = 0; i < track->count; i += 1 + track->count / MOST_POINTS) {
      eco_fix fix = eco_track_at(track, i);
      if (eco_is_missing(fix)) continue;
      eco_writef(m->out, "%c%s %s", command,
                 ECO_SVG((fix.x - m->corner.x - m->view.west) * m->view.scale),
                 ECO_SVG((m->view.north - fix.y + m->corner.y) * m->view.scale));
      command = 'L';
    }
    eco_write(m->out, "\"/>\n");
  }
}

static void draw_figure(const map *m, const eco_layer *layer, const char *title,
                        const eco_tracks *set, const char *colour, int number) {
  char id[32];
  snprintf(id, sizeof id, "map-%d", number);
  eco_page_text(m->out, "<figure><figcaption><b>", title, "</b> ");
  if (layer)
    eco_page_text(m->out, "<span class=\"key\">", layer->name, "</span>"),
        eco_layer_legend(m->out, layer);
  eco_writef(m->out,
             "</figcaption>\n<svg class=\"map\" viewBox=\"-4 -4 %s %s\" role=\"img\" "
             "aria-label=\"Map of tracks\">\n",
             ECO_SVG(fmax(m->view.width * m->view.scale, SIDE / 3.0) + 8),
             ECO_SVG(m->view.height * m->view.scale + 48));
  if (layer) eco_layer_draw(m->out, layer, 0, m->view, id);
  draw_tracks(m, set, colour);
  eco_scale_bar_draw(m->out, m->view);
  eco_write(m->out, "</svg></figure>\n");
}

void eco_track_maps(eco_writer *out, const eco_track_method *method, const eco_tracks *real,
                    const char *title, const eco_tracks *simulated) {
  eco_envelope box = eco_tracks_box(real->tracks.items, real->tracks.count);
  if (simulated)
    box =
        eco_envelopes_joined(box, eco_tracks_box(simulated->tracks.items, simulated->tracks.count));
  double margin = fmax(fmax(box.east - box.west, box.north - box.south) / 20, 1e-6),
         width = box.east - box.west + 2 * margin, height = box.north - box.south + 2 * margin;
  map m = {out,
           {box.west - margin - method->corner.x, box.north + margin - method->corner.y, width,
            height, SIDE / fmax(width, height)},
           method->corner};
  const eco_habitats *all = &method->habitats;
  for (int i = 0, drawn = 0; (i < all->count || (!i && simulated)) && drawn < MOST_LAYERS; i++) {
    const eco_layer *layer = all->count ? all->items[i].layer : NULL;
    if (i && layer == all->items[i - 1].layer) continue;
    draw_figure(&m, layer, title, real, "#b3261e", ++drawn);
    if (!i && simulated) draw_figure(&m, layer, "Simulated", simulated, "#0072b2", 0);
  }
}
