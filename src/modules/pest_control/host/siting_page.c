/* A siting's table of positions, and its plan to print. */
#include "modules/pest_control/host/siting.h"
#include "report/page.h"

enum { PLAN_WIDTH = 900, PLAN_HEIGHT = 900, MARGIN = 30, HEATS = 12 };

static const char *name_of(const eco_siting *s) {
  return eco_device_plan_of(&s->model->plan)->kinds.items[s->kind].name;
}

static double rounded(double value) { return floor(value * 1000 + 0.5) / 1000; }

void eco_siting_write_table(eco_writer *out, const eco_siting *s) {
  eco_write(out, "number,device,x,y,used\n");
  for (int i = 0; i < s->count; i++)
    eco_writef(out, "%d,%s,%s,%s,%s\n", i + 1, name_of(s), ECO_SHOW(rounded(s->points[i].x)),
               ECO_SHOW(rounded(s->points[i].y)), ECO_SHOW(rounded(s->used[i])));
}

/* Below 0 for bare floor, by its traffic; otherwise its fabric. */
static int look_of(const eco_siting *s, int cell, double busiest) {
  int fabric = s->model->plan.layout->building->fabric[cell];
  return fabric ? (fabric < ECO_DOOR ? fabric : ECO_DOOR)
                : -(int)(HEATS * sqrt(s->traffic[cell] / busiest) + 0.3);
}

static void draw_floor(eco_writer *out, const eco_siting *s, double scale) {
  const eco_building *b = s->model->plan.layout->building;
  double busiest = 1;
  for (int cell = 0; cell < b->cells; cell++)
    if (!b->fabric[cell]) busiest = fmax(busiest, s->traffic[cell]);
  eco_writef(out, "<g transform=\"scale(%s)\" shape-rendering=\"crispEdges\">",
             ECO_SHOW(scale * b->grid.side));
  for (int first = 0, last = 0; first < b->cells; first = ++last) {
    int look = look_of(s, first, busiest);
    while ((last + 1) % b->grid.columns && look_of(s, last + 1, busiest) == look) last++;
    if (look)
      eco_writef(out, "<path d=\"M%d %dh%dv1H%dz\" style=\"fill:%s;opacity:%d%%\"/>",
                 first % b->grid.columns, b->grid.rows - 1 - first / b->grid.columns,
                 last - first + 1, first % b->grid.columns,
                 look < 0 ? "#e0531a" : eco_fabric_colours[look],
                 look < 0 ? -100 * look / HEATS : 100);
  }
  eco_write(out, "</g>");
}

static void draw_plan(eco_writer *out, const eco_siting *s) {
  const eco_building *b = s->model->plan.layout->building;
  double scale =
      fmin(1.0 * PLAN_WIDTH / b->grid.columns, 1.0 * PLAN_HEIGHT / b->grid.rows) / b->grid.side;
  int wide = (int)(scale * b->grid.side * b->grid.columns),
      tall = (int)(scale * b->grid.side * b->grid.rows), every = 1;
  eco_writef(out,
             "<svg viewBox=\"%d %d %d %d\" role=\"img\" aria-label=\"The plan\" font-size=\"12\" "
             "text-anchor=\"middle\" style=\"background:#fff;width:100%%;max-height:24cm\">",
             -MARGIN, -MARGIN, wide + 2 * MARGIN, tall + 2 * MARGIN);
  draw_floor(out, s, scale);
  for (int i = 0; every * scale < 50; i++) every *= i % 2 ? 2 : 5;
  for (int metres = 0; metres * scale <= fmax(wide, tall) + 1; metres += every) {
    int at = (int)(metres * scale);
    if (at <= wide + 1)
      eco_writef(out, "<text x=\"%d\" y=\"%d\" style=\"fill:#000\">%d m</text>", at, tall + 26,
                 metres);
    if (metres && at <= tall + 1)
      eco_writef(out, "<text x=\"-20\" y=\"%d\" style=\"fill:#000\">%d</text>", tall - at + 4,
                 metres);
  }
  for (int i = 0; i < s->count; i++)
    eco_writef(
        out,
        "<g transform=\"translate(%d %d)\"><circle r=\"10\" fill=\"#fff\" fill-opacity=\".85\" "
        "stroke=\"#000\"/><text y=\"4\" style=\"fill:#000;font-weight:700\">%d</text></g>",
        (int)(s->points[i].x * scale), tall - (int)(s->points[i].y * scale), i + 1);
  eco_write(out, "</svg><p>");
  eco_page_key(out, "#e0531a", "traffic before the devices");
  for (int fabric = ECO_FOOD; fabric <= ECO_DOOR; fabric++)
    if (fabric != ECO_SEALED)
      eco_page_key(out, eco_fabric_colours[fabric], eco_fabric_names[fabric]);
  eco_write(out, "</p>");
}

static void write_score(eco_writer *out, const char *label, eco_estimate score) {
  eco_writef(out, "<tr><td>%s</td><td>%s</td><td>%s to %s</td></tr>", label,
             eco_friendly(score.value).text, eco_friendly(score.low).text,
             eco_friendly(score.high).text);
}

void eco_siting_write_page(eco_writer *out, const eco_siting *s) {
  eco_page_begin(
      out, *s->model->info.title ? s->model->info.title : "A plan of devices",
      "This compares layouts under the scenario's assumptions. It is not validated in the "
      "field. Follow the law and each product's label, and keep devices from children, "
      "pets and food.",
      "");
  eco_writef(out, "<h2>Where to put %d of <code>%s</code></h2>", s->count, name_of(s));
  eco_page_warnings(out, s->warnings);
  draw_plan(out, s);
  eco_writef(
      out,
      "<h2>How it did</h2><p>%s These are the mean numbers alive over %s days, on %d seeds that "
      "the search did not use.</p><table><tr><th>Layout</th><th>Alive</th><th>95%% "
      "interval</th></tr>",
      eco_siting_verdict(s), eco_friendly(s->days).text, s->judge_seeds);
  write_score(out, "Without them", s->untreated);
  write_score(out, "Evenly along the walls", s->even);
  write_score(out, "As proposed", s->proposed);
  write_score(out, "Proposed less even, seed by seed", s->difference);
  eco_write(out,
            "</table><h2>Positions</h2><p>In metres from the bottom left corner of the "
            "drawing.</p><table><tr><th>Number</th><th>Across</th><th>Up</th><th>Mean catch, or "
            "bait eaten</th></tr>");
  for (int i = 0; i < s->count; i++)
    eco_writef(out, "<tr><td>%d</td><td>%s</td><td>%s</td><td>%s</td></tr>", i + 1,
               ECO_SHOW(rounded(s->points[i].x)), ECO_SHOW(rounded(s->points[i].y)),
               ECO_SHOW(floor(s->used[i] * 10 + 0.5) / 10));
  eco_write(out, "</table>");
  eco_page_end(out);
}
