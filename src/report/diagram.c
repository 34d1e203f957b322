/* Lays out a brain, and draws it as SVG. */
#include "report/diagram.h"

#include <math.h>
#include <string.h>

#include "base/maths.h"
#include "report/page.h"
#include "sim/inspect.h"

enum {
  BOX_HEIGHT = 28,
  LETTER = 8,
  GAP = 26,
  LAYER = 96,
  MARGIN = 50,
  LEAST_WIDTH = 620,
  MOST_TIDIED = 30
};

typedef struct {
  double x, y;
} point;

typedef struct {
  const char *name;
  point at;
  bool is_activity;
} box;

typedef struct {
  int from, to; /* boxes */
  bool dashed;
} arrow;

typedef struct {
  eco_writer *out;
  const eco_species_info *species;
  const eco_mind_info *mind;
  box *boxes;
  const arrow *links;
  int count, link_count;
  point size;
} diagram;

static double width_of(const box *b) { return (double)strlen(b->name) * LETTER + 22; }

static point toward(point from, point to, double share) {
  return (point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static double apart(point a, point b) {
  return fmax(sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)), 1);
}

/* Where a line from the middle of the box to `aim` leaves it. */
static point rim(const box *b, point aim) {
  double across = fabs(aim.x - b->at.x) / (width_of(b) / 2 + 3),
         up = fabs(aim.y - b->at.y) / (BOX_HEIGHT / 2.0 + 3);
  return toward(b->at, aim, 1 / fmax(fmax(across, up), 1));
}

static void write_point(eco_writer *out, const char *before, point p) {
  eco_writef(out, "%s%d %d", before, (int)p.x, (int)p.y);
}

static point along(const point curve[4], double share) {
  point inner = toward(curve[1], curve[2], share);
  return toward(toward(toward(curve[0], curve[1], share), inner, share),
                toward(inner, toward(curve[2], curve[3], share), share), share);
}

/* A cubic curve with a head on it; and a number, unless that is 0. */
static void draw_arrow(eco_writer *out, const point curve[4], int number, bool dashed) {
  write_point(out, "<path d=\"M", curve[0]);
  for (int i = 1; i < 4; i++) write_point(out, i == 1 ? "C" : " ", curve[i]);
  eco_writef(out, "\" stroke=\"#59636a\"%s/>", dashed ? " stroke-dasharray=\"5 4\"" : "");
  point tip = curve[3], back = toward(tip, curve[2], 10 / apart(tip, curve[2])),
        side = {(back.y - tip.y) * 0.4, (tip.x - back.x) * 0.4};
  write_point(out, "<polygon fill=\"#59636a\" points=\"", tip);
  write_point(out, " ", (point){back.x + side.x, back.y + side.y});
  write_point(out, " ", (point){back.x - side.x, back.y - side.y});
  eco_write(out, "\"/>");
  point middle = along(curve, 0.4); /* arrows that cross half way keep their numbers apart */
  if (number)
    eco_writef(out, "<text class=\"label\" x=\"%d\" y=\"%d\" text-anchor=\"middle\">%d</text>",
               (int)middle.x, (int)middle.y + 4, number);
  eco_write(out, "\n");
}

/* It bows to its left by `bow`, so that the ways there and back lie apart. */
static void join(const diagram *d, const box *from, const box *to, double bow, int number,
                 bool dashed) {
  point middle = toward(from->at, to->at, 0.5);
  double share = bow / apart(from->at, to->at);
  point aim = {middle.x + (to->at.y - from->at.y) * share,
               middle.y - (to->at.x - from->at.x) * share},
        start = rim(from, aim), end = rim(to, aim);
  draw_arrow(d->out, (point[]){start, toward(start, aim, 2.0 / 3), toward(end, aim, 2.0 / 3), end},
             number, dashed);
}

static void loop(const diagram *d, const box *b, double reach, int number, bool dashed) {
  double outwards = b->at.y <= d->size.y / 2 ? -1 : 1,
         edge = b->at.y + outwards * (BOX_HEIGHT / 2.0 + 2), far = edge + outwards * reach;
  draw_arrow(
      d->out,
      (point[]){
          {b->at.x - 10, edge}, {b->at.x - 30, far}, {b->at.x + 30, far}, {b->at.x + 10, edge}},
      number, dashed);
}

static double widest_box(const diagram *d) {
  double widest = 0;
  for (int i = 0; i < d->count; i++) widest = fmax(widest, width_of(&d->boxes[i]));
  return widest;
}

/* One more box stands for any state, where a way leads from that. */
static void lay_out_ring(diagram *d) {
  int states = d->count = d->species->state_count;
  for (int i = 0; i < states; i++) d->boxes[i] = (box){d->species->states[i], .is_activity = true};
  d->boxes[states] = (box){.name = "any state"};
  for (int i = 0; i < d->link_count; i++)
    if (d->links[i].from == states) d->count = states + 1;
  double radius = fmax(90, 20 * d->count);
  d->size = (point){fmax(3.4 * radius + widest_box(d) + MARGIN, LEAST_WIDTH),
                    2 * (radius + MARGIN + GAP)};
  for (int i = 0; i < d->count; i++) {
    double angle = 2 * ECO_PI * i / d->count;
    d->boxes[i].at = (point){d->size.x / 2 - 1.7 * radius * eco_cos(angle),
                             d->size.y / 2 - radius * eco_sin(angle)};
  }
}

/* A node lies one layer below the lowest that it draws from, and all activities lie at the bottom.
 */
static void lay_out_layers(diagram *d) {
  const eco_node_info *nodes = d->mind->nodes;
  double lowest = MARGIN;
  d->count = d->mind->node_count;
  for (int i = 0; i < d->count; i++) {
    box *own = &d->boxes[i];
    *own = (box){nodes[i].name, {0, MARGIN}, nodes[i].state >= 0};
    for (int j = 0; j < nodes[i].above_count; j++)
      own->at.y = fmax(own->at.y, d->boxes[nodes[i].above[j]].at.y + LAYER);
    lowest = fmax(lowest, own->at.y);
  }
  d->size = (point){LEAST_WIDTH, lowest + MARGIN};
  for (int i = 0; i < d->count; i++)
    if (d->boxes[i].is_activity) d->boxes[i].at.y = lowest;
  for (int i = 0; i < d->count; i++) {
    int before = 0, abreast = 0;
    for (int j = 0; j < d->count; j++)
      if (d->boxes[j].at.y == d->boxes[i].at.y) abreast++, before += j < i;
    d->boxes[i].at.x = (before + 0.5) / abreast; /* a share of the width, until that is known */
    d->size.x = fmax(d->size.x, abreast * (widest_box(d) + GAP));
  }
  for (int i = 0; i < d->count; i++) d->boxes[i].at.x *= d->size.x;
}

/* The arrows' length, and a fine for each box that one passes behind. */
static double clutter(const diagram *d) {
  double total = 0;
  for (int i = 0; i < d->link_count; i++) {
    point from = d->boxes[d->links[i].from].at, to = d->boxes[d->links[i].to].at;
    total += apart(from, to);
    for (int j = 0; from.y != to.y && j < d->count; j++) {
      double share = (d->boxes[j].at.y - from.y) / (to.y - from.y);
      if (share > 0 && share < 1 &&
          fabs(toward(from, to, share).x - d->boxes[j].at.x) <
              width_of(&d->boxes[j]) / 2 + GAP / 2.0)
        total += LEAST_WIDTH;
    }
  }
  return total;
}

static void swap_places(box *a, box *b) {
  point at = a->at;
  a->at = b->at, b->at = at;
}

/* Swaps two boxes for as long as that helps. In layers, each keeps to its own. */
static void tidy(diagram *d) {
  double least = clutter(d);
  for (bool helped = d->count <= MOST_TIDIED; helped;) {
    helped = false;
    for (int i = 0; i < d->count; i++)
      for (int j = 0; j < i; j++) {
        if (d->mind->node_count && d->boxes[i].at.y != d->boxes[j].at.y) continue;
        swap_places(&d->boxes[i], &d->boxes[j]);
        double now = clutter(d);
        if (now < least - 1)
          least = now, helped = true;
        else
          swap_places(&d->boxes[i], &d->boxes[j]);
      }
  }
}

static void draw_links(const diagram *d) {
  for (int i = 0; i < d->link_count; i++) {
    arrow own = d->links[i];
    int alike = 0, opposed = 0, number = d->mind->node_count ? 0 : i + 1;
    for (int j = 0; j < d->link_count; j++) {
      alike += j < i && d->links[j].from == own.from && d->links[j].to == own.to;
      opposed |= d->links[j].from == own.to && d->links[j].to == own.from;
    }
    if (own.from == own.to)
      loop(d, &d->boxes[own.to], 44 + 18 * alike, number, own.dashed);
    else
      join(d, &d->boxes[own.from], &d->boxes[own.to], 22 * opposed + 34 * alike, number,
           own.dashed);
  }
}

/* A brain has either nodes or transitions. */
static bool find_links(diagram *d, eco_region *region, eco_error *error) {
  ECO_LIST(arrow) links = {0};
  for (int i = 0; i < d->mind->node_count; i++)
    for (int j = 0; j < d->mind->nodes[i].above_count; j++)
      (void)ECO_APPEND(region, links, error, (arrow){d->mind->nodes[i].above[j], i, false});
  for (int i = 0; i < d->mind->transition_count; i++) {
    eco_transition_info way = d->mind->transitions[i];
    (void)ECO_APPEND(region, links, error,
                     (arrow){way.from < 0 ? d->species->state_count : way.from, way.to, way.drawn});
  }
  d->links = links.items, d->link_count = links.count;
  return !eco_failed(error);
}

static void draw_box(const diagram *d, const box *b) {
  eco_writef(d->out,
             "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"%d\" fill=\"#fff\" "
             "stroke=\"%s\" stroke-width=\"2\"/>",
             (int)(b->at.x - width_of(b) / 2), (int)b->at.y - BOX_HEIGHT / 2, (int)width_of(b),
             BOX_HEIGHT, b->is_activity ? BOX_HEIGHT / 2 : 2,
             b->is_activity ? d->species->colour : "#b8bcbe");
  eco_writef(d->out, "<text class=\"label\" x=\"%d\" y=\"%d\" text-anchor=\"middle\"", (int)b->at.x,
             (int)b->at.y + 4);
  eco_page_text(d->out, ">", b->name, "</text>\n");
}

static void write_legend(const diagram *d) {
  if (d->mind->node_count)
    eco_write(d->out, "<p class=\"note\">Preferences flow down the arrows. The rounded boxes are "
                      "the activities that compete.</p>\n");
  if (!d->mind->transition_count) return;
  eco_write(d->out, "<p class=\"note\">A solid arrow is taken when its condition holds. Of the "
                    "dashed ones whose condition holds, or whose state has timed out, one is drawn "
                    "by chance.</p>\n<ol class=\"note\">\n");
  for (int i = 0; i < d->mind->transition_count; i++) {
    const eco_transition_info *way = &d->mind->transitions[i];
    eco_page_text(d->out, "<li>", d->boxes[d->links[i].from].name, " → ");
    eco_write_html(d->out, d->boxes[way->to].name);
    if (*way->when) eco_page_text(d->out, ": <code>", way->when, "</code>");
    eco_write(d->out, *way->when ? "</li>\n" : ": at its time-out</li>\n");
  }
  eco_write(d->out, "</ol>\n");
}

void eco_diagram_draw(eco_writer *out, const eco_model *model, int species, eco_region *region,
                      eco_error *error) {
  diagram d = {out, eco_model_species(model, species), .mind = eco_model_mind(model, species)};
  d.boxes = ECO_NEW(region, box, d.species->state_count + d.mind->node_count + 1, error);
  if (!d.boxes || !find_links(&d, region, error)) return;
  (d.mind->node_count ? lay_out_layers : lay_out_ring)(&d);
  tidy(&d);
  eco_writef(out,
             "<figure><svg role=\"img\" aria-label=\"The brain of %s\" viewBox=\"0 0 %d %d\" "
             "style=\"max-width:%dpx\">\n",
             d.species->name, (int)d.size.x, (int)d.size.y, (int)d.size.x);
  draw_links(&d);
  for (int i = 0; i < d.count; i++) draw_box(&d, &d.boxes[i]);
  eco_write(out, "</svg>\n");
  write_legend(&d);
  eco_write(out, "</figure>\n");
}
