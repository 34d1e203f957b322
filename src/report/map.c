/* Maps of a run. */
#include "report/map.h"

#include <math.h>

#include "base/text.h"
#include "model/model.h"
#include "parts/environment/features.h"
#include "parts/motion/motion.h"
#include "report/chart.h"
#include "report/layer_picture.h"
#include "sim/world.h"
#include <stdio.h>

enum {
  SIDE = 1000,
  MARGIN = 12,
  MOMENTS = 6,
  TAIL = 5,        /* pictures */
  INK = 24 * SIDE, /* the length of track that each species may draw */
  MOST_TRACKS = 150,
  MOST_LAYERS = 12
};

typedef struct {
  eco_writer *out;
  const eco_history *history;
  const eco_world *world;
  double west, north, width, height; /* in metres */
  double scale;
  bool torus;
} map;

static const eco_sighting *sightings_of(const eco_picture *picture) {
  return picture->sightings.data;
}

/* An open world is drawn as far as its agents went. */
static map frame(eco_writer *out, const eco_history *history, const eco_world *world) {
  eco_world_info about = eco_world_about(world);
  double west = 0, south = 0, east = about.width, north = about.height;
  for (const eco_picture *picture = history->film;
       picture < history->film + history->pictures.count; picture++)
    for (int i = 0; i < picture->count; i++) {
      double x = (double)sightings_of(picture)[i].x, y = (double)sightings_of(picture)[i].y;
      west = fmin(west, x), east = fmax(east, x), south = fmin(south, y), north = fmax(north, y);
    }
  return (map){out,
               history,
               world,
               west,
               north,
               east - west,
               north - south,
               SIDE / fmax(east - west, north - south),
               eco_same(about.edges, "torus")};
}

static void go_to(const map *m, const char *command, float x, float y) {
  eco_writef(m->out, "%s%d %d", command, (int)(((double)x - m->west) * m->scale + 0.5),
             (int)((m->north - (double)y) * m->scale + 0.5));
}

/* As they stand at the end of the run. */
static void draw_walls(const map *m) {
  eco_wall_info wall;
  for (int i = 0; eco_world_wall(m->world, i, &wall); i++) {
    if (!wall.standing) continue;
    eco_writef(m->out, "<path class=\"wall\" stroke=\"#4a4038\" stroke-width=\"%s\"%s d=\"",
               ECO_SVG(fmax(wall.thickness * m->scale, 3)),
               wall.opaque ? "" : " stroke-dasharray=\"2 8\"");
    go_to(m, "M", (float)wall.x, (float)wall.y);
    go_to(m, "L", (float)wall.to_x, (float)wall.to_y);
    eco_write(m->out, "\"/>\n");
  }
}

enum { MOST_STROKES = 20000, MOST_KEYS = 12 };

typedef struct {
  const map *map;
  int strokes, key_count;
  eco_stroke keys[MOST_KEYS]; /* one of each label */
} overlaying;

static const char *colour_of(const eco_stroke *stroke) {
  return stroke->colour ? stroke->colour
                        : eco_palette_colour((int)(stroke->owner % ECO_PALETTE_SIZE));
}

static void draw_stroke(void *context, const eco_stroke *stroke) {
  overlaying *s = context;
  const map *m = s->map;
  int key = 0;
  while (key < s->key_count && !eco_same(s->keys[key].label, stroke->label)) key++;
  if (key == s->key_count && key < MOST_KEYS) s->keys[s->key_count++] = *stroke;
  if (s->strokes++ >= MOST_STROKES) return;
  double x = (stroke->x - m->west) * m->scale, y = (m->north - stroke->y) * m->scale,
         to_x = (stroke->to_x - m->west) * m->scale, to_y = (m->north - stroke->to_y) * m->scale;
  if (stroke->shape == ECO_BOX)
    eco_writef(m->out,
               "<path d=\"M%s %sH%sV%sH%sz\" shape-rendering=\"crispEdges\" style=\"fill:%s\"",
               ECO_SVG(x), ECO_SVG(y), ECO_SVG(to_x), ECO_SVG(to_y), ECO_SVG(x), colour_of(stroke));
  else if (stroke->shape == ECO_LINE)
    eco_writef(m->out, "<path d=\"M%s %sL%s %s\" stroke=\"%s\" stroke-width=\"%s\"", ECO_SVG(x),
               ECO_SVG(y), ECO_SVG(to_x), ECO_SVG(to_y), colour_of(stroke),
               ECO_SVG(2.5 * stroke->size));
  else
    eco_writef(m->out,
               "<circle cx=\"%s\" cy=\"%s\" r=\"%s\" fill=\"%s\" stroke=\"%s\" stroke-width=\"7\"",
               ECO_SVG(x), ECO_SVG(y), ECO_SVG(fmax(stroke->size * m->scale, 6)),
               stroke->shape == ECO_DOT ? colour_of(stroke) : "none", colour_of(stroke));
  eco_writef(m->out, " opacity=\"%s\"/>\n", ECO_SVG(1 - 0.9 * stroke->faded));
}

/* Every map shows these. */
static bool is_backdrop(const char *overlay) {
  return eco_same(overlay, "obstructions") || eco_same(overlay, ECO_OUTLINES_OVERLAY);
}

static eco_view view_of(const map *m) {
  return (eco_view){m->west, m->north, m->width, m->height, m->scale};
}

static void draw_overlay(overlaying *s, int index) {
  eco_world_overlay(s->map->world, index, ECO_ANYONE, draw_stroke, s);
}

static void open_frame(const map *m, const char *label, int footer) {
  double width = m->width * m->scale, height = m->height * m->scale;
  eco_writef(m->out, "<svg class=\"map\" viewBox=\"%d %d %s %s\" role=\"img\" aria-label=\"%s\">\n",
             -MARGIN, -MARGIN, ECO_SVG(fmax(width, footer ? SIDE / 3.0 : 0) + 2 * MARGIN),
             ECO_SVG(height + 2 * MARGIN + footer), label);
  eco_writef(m->out,
             "<rect width=\"%s\" height=\"%s\" fill=\"#f8faf3\" stroke=\"#9aa1a6\" "
             "stroke-width=\"2\"%s/>\n",
             ECO_SVG(width), ECO_SVG(height), m->torus ? " stroke-dasharray=\"10 8\"" : "");
}

static void open_svg(const map *m, const char *label, int footer) {
  bool layered = m->history->model->plan.layout->layers.count;
  open_frame(m, label, footer);
  if (layered) eco_write(m->out, "<use href=\"#layer-0\"/>\n");
  eco_relief(m->out, m->world, view_of(m), layered);
  for (int i = 0; eco_model_overlay(m->history->model, i); i++)
    if (is_backdrop(eco_model_overlay(m->history->model, i)))
      draw_overlay(&(overlaying){.map = m}, i);
  draw_walls(m);
}

static const eco_sighting *find(const eco_picture *picture, const eco_sighting *agent) {
  const eco_sighting *all = sightings_of(picture);
  for (int low = 0, high = picture->count; low < high;) {
    const eco_sighting *middle = &all[(low + high) / 2];
    if (middle->id == agent->id) return middle;
    if (middle->species == agent->species ? middle->id < agent->id
                                          : middle->species < agent->species)
      low = (int)(middle - all) + 1;
    else
      high = (int)(middle - all);
  }
  return NULL;
}

/* Draws one agent's way through a stretch of pictures, broken at a seam. Returns its length. */
static double draw_way(const map *m, const eco_sighting *agent, int first, int last) {
  const eco_sighting *before = NULL;
  double length = 0;
  /* Where a way winds, a line between two pictures would go through the walls. */
  const eco_motion_part *motion = m->history->model->plan.species[agent->species].motion;
  bool winds = motion && motion->winds;
  for (int i = first; i <= last; i++) {
    const eco_sighting *now = find(&m->history->film[i], agent);
    if (now) {
      double dx = before ? fabs((double)(now->x - before->x)) : 0,
             dy = before ? fabs((double)(now->y - before->y)) : 0;
      bool joined = before && !winds && !(m->torus && (dx > m->width / 2 || dy > m->height / 2));
      if (!joined || dx + dy > 0) go_to(m, joined ? "L" : "M", now->x, now->y);
      if (joined) length += sqrt(dx * dx + dy * dy) * m->scale;
    }
    before = now;
  }
  return length;
}

static void open_path(const map *m, int species, double width, const char *opacity) {
  eco_writef(m->out, "<path stroke=\"%s\" stroke-width=\"%s\" opacity=\"%s\" d=\"",
             eco_model_species(m->history->model, species)->colour, ECO_SVG(width), opacity);
}

typedef struct {
  const eco_sighting *first;
  int count;
} members;

static members members_of(const eco_picture *picture, int species) {
  members found = {0};
  for (int i = picture->count - 1; i >= 0; i--)
    if (sightings_of(picture)[i].species == species)
      found = (members){sightings_of(picture) + i, found.count + 1};
  return found;
}

static void draw_dots(const map *m, members agents, double size) {
  open_path(m, agents.first->species, size, "0.9");
  for (int i = 0; i < agents.count; i++) {
    go_to(m, "M", agents.first[i].x, agents.first[i].y);
    eco_write(m->out, "h0");
  }
  eco_write(m->out, "\"/>\n");
  for (int i = 0; i < agents.count; i++) { /* obstacles that are larger than a dot are to scale */
    if ((double)agents.first[i].size * m->scale <= size) continue;
    open_path(m, agents.first->species, (double)agents.first[i].size * m->scale, "0.9");
    go_to(m, "M", agents.first[i].x, agents.first[i].y);
    eco_write(m->out, "h0\"/>\n");
  }
}

/* Takes its agents from the picture in which the species is at its most numerous. */
static void draw_tracks(const map *m, int species) {
  const eco_history *history = m->history;
  members agents = {0};
  for (int i = 0; i < history->pictures.count; i++) {
    members here = members_of(&history->film[i], species);
    if (here.count > agents.count) agents = here;
  }
  double ink = 0;
  int drawn = 0;
  for (; drawn < agents.count && drawn < MOST_TRACKS && ink < INK; drawn++) {
    open_path(m, species, 1.8, "0.55");
    ink += draw_way(m, &agents.first[drawn], 0, history->pictures.count - 1);
    eco_write(m->out, "\"/>\n");
  }
  for (int i = 0; i < (ink > 0 ? drawn : agents.count); i++) {
    const eco_sighting *end = find(&history->film[history->pictures.count - 1], &agents.first[i]);
    if (end)
      draw_dots(m, (members){end, 1}, eco_model_species(history->model, species)->solid ? 6 : 9);
  }
}

static void draw_acts(const map *m) {
  eco_write(m->out, "<path stroke=\"#22282b\" stroke-width=\"2.5\" d=\"");
  for (int i = 0; i < m->history->events.count; i++) {
    go_to(m, "M", m->history->kept_events[i].x, m->history->kept_events[i].y);
    eco_write(m->out, "m-5-5l10 10m0-10l-10 10");
  }
  eco_write(m->out, "\"/>\n");
}

static void write_legend(eco_writer *out, const eco_model *model) {
  for (int i = 0; eco_model_species(model, i); i++)
    eco_page_key(out, eco_model_species(model, i)->colour, eco_model_species(model, i)->name);
}

static int overlay_named(const eco_model *model, const char *name) {
  int index = model->plan.overlays.count - 1;
  while (index >= 0 && !eco_same(eco_model_overlay(model, index), name)) index--;
  return index;
}

static void draw_observed(const map *m, int overlay) {
  eco_write(m->out, "<figure><figcaption><p class=\"note\">What the real animals did.</p>");
  eco_page_key(m->out, "#b3261e", "real");
  eco_write(m->out, "</figcaption>\n");
  open_svg(m, "Map of real tracks", 30);
  draw_overlay(&(overlaying){.map = m}, overlay);
  eco_scale_bar_draw(m->out, view_of(m));
  eco_write(m->out, "</svg></figure>\n");
}

void eco_map_layers(eco_writer *out, const eco_history *history, const eco_world *world) {
  const eco_layout *layout = history->model->plan.layout;
  map m = frame(out, history, world);
  if (!layout->layers.count) return;
  eco_write(out, "<h2>Layers</h2>\n<p class=\"note\">As they are at the end. The first lies under "
                 "every map.</p>\n<div class=\"grid small\">\n");
  for (int i = 0; i < layout->layers.count && i < MOST_LAYERS; i++) {
    const eco_layer *layer = layout->layers.items[i];
    char id[32];
    snprintf(id, sizeof id, "layer-%d", i);
    eco_page_text(out, "<figure><figcaption><b>", layer->name, "</b> ");
    eco_page_text(out, "<span class=\"note\">", layer->doc, "</span></figcaption>\n");
    open_frame(&m, layer->name, 30);
    eco_layer_draw(out, layer, eco_layer_band(layer, &world->state), view_of(&m), id);
    eco_scale_bar_draw(out, view_of(&m));
    eco_write(out, "</svg><p>");
    eco_layer_legend(out, layer);
    eco_write(out, "</p></figure>\n");
  }
  eco_write(out, "</div>\n");
}

void eco_map_tracks(eco_writer *out, const eco_history *history, const eco_world *world) {
  map m = frame(out, history, world);
  int observed = overlay_named(history->model, ECO_OBSERVED_OVERLAY);
  if (observed >= 0) eco_write(out, "<div class=\"grid\">\n");
  eco_write(out, "<figure><figcaption><p class=\"note\">The whole tracks of a few agents. A dot is "
                 "where one ended.");
  if (history->events.count)
    eco_write(out, " A cross is where one agent acted on another, as in a kill.");
  if (history->events.stride > 1)
    eco_writef(out, " One such act in %s is shown.",
               eco_friendly((double)history->events.stride).text);
  if (eco_world_wall(world, 0, &(eco_wall_info){0}))
    eco_write(out, " In every map, walls and gates are as at the end.");
  if (m.torus) eco_write(out, " Opposite edges are joined.");
  eco_write(out, "</p>");
  write_legend(out, history->model);
  eco_write(out, "</figcaption>\n");
  open_svg(&m, "Map of tracks", 30);
  for (int i = 0; eco_model_species(history->model, i); i++) draw_tracks(&m, i);
  draw_acts(&m);
  eco_scale_bar_draw(out, view_of(&m));
  eco_write(out, "</svg></figure>\n");
  if (observed >= 0) draw_observed(&m, observed), eco_write(out, "</div>\n");
}

static void draw_moment(const map *m, int number, eco_time_unit unit) {
  const eco_picture *picture = &m->history->film[number];
  eco_writef(m->out, "<figure><figcaption><b>%s</b> <span class=\"note\">",
             eco_friendly_time(picture->time, unit).text);
  if (picture->count < picture->alive) eco_writef(m->out, "showing %d of ", picture->count);
  eco_writef(m->out, "%s alive</span></figcaption>\n", eco_friendly((double)picture->alive).text);
  open_svg(m, "Map of one moment", 0);
  for (int species = 0; eco_model_species(m->history->model, species); species++) {
    members agents = members_of(picture, species);
    if (!agents.count) continue;
    double size = eco_model_species(m->history->model, species)->solid ? 7
                  : agents.count > 200                                 ? 10
                  : agents.count > 12                                  ? 13
                                                                       : 21;
    open_path(m, species, size / 3, "0.35");
    for (int i = 0; i < agents.count; i++)
      draw_way(m, &agents.first[i], number > TAIL ? number - TAIL : 0, number);
    eco_write(m->out, "\"/>\n");
    draw_dots(m, agents, size);
  }
  eco_write(m->out, "</svg></figure>\n");
}

void eco_map_moments(eco_writer *out, const eco_history *history, const eco_world *world) {
  map m = frame(out, history, world);
  int last = history->pictures.count - 1, gaps = last < MOMENTS - 1 ? last : MOMENTS - 1;
  eco_write(out, "<p><span class=\"key note\">A tail shows where each has just been.</span>");
  write_legend(out, history->model);
  eco_write(out, "</p>\n<div class=\"grid small\">\n");
  for (int i = 0; i <= gaps; i++)
    draw_moment(&m, gaps ? last * i / gaps : 0, eco_time_unit_for(history->film[last].time));
  eco_write(out, "</div>\n");
}

void eco_map_overlays(eco_writer *out, const eco_history *history, const eco_world *world) {
  map m = frame(out, history, world);
  const char *name;
  int drawn = 0;
  for (int i = 0; (name = eco_model_overlay(history->model, i)); i++) {
    overlaying s = {.map = &m};
    if (is_backdrop(name) || eco_same(name, ECO_OBSERVED_OVERLAY)) continue;
    if (!drawn++) eco_write(out, "<h2>At the end</h2>\n<div class=\"grid small\">\n");
    eco_page_text(out, "<figure><figcaption><b>", name, "</b></figcaption>\n");
    open_svg(&m, name, 0);
    draw_overlay(&s, i);
    eco_write(out, "</svg><p>");
    bool owned = false;
    for (int key = 0; key < s.key_count; key++) {
      owned |= !s.keys[key].colour;
      if (s.keys[key].colour) eco_page_key(out, s.keys[key].colour, s.keys[key].label);
    }
    eco_writef(out, "<span class=\"note\">%s%s</span></p></figure>\n",
               owned       ? "Each owner has a colour."
               : s.strokes ? ""
                           : "There is none.",
               s.strokes > MOST_STROKES ? " Only some are shown." : "");
  }
  if (drawn) eco_write(out, "</div>\n");
}
