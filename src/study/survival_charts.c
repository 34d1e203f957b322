/* Kaplan and Meier's curves: the share of runs that have not yet got there. */
#include "report/plots.h"
#include "study/charts.h"

enum { MOST_STAIRS = 200, POINTS = 2 * MOST_STAIRS + 6, MOST_BANDS = 4 };

typedef struct {
  double time[POINTS], share[POINTS], low[POINTS], high[POINTS];
  int count;
  eco_label label;
} curve;

static void add_point(curve *c, double time, eco_estimate share) {
  c->time[c->count] = time, c->share[c->count] = share.value;
  c->low[c->count] = share.low, c->high[c->count] = share.high;
  c->count++;
}

/* Of more stairs than a picture can show, every so many are drawn, and the last. */
static void trace(curve *c, const eco_wait *waits, int64_t count) {
  eco_estimate level = eco_share(1, (double)count);
  int64_t stride = count / MOST_STAIRS + 1, drawn = 0;
  c->count = 0;
  if (count) add_point(c, 0, level);
  for (eco_survival_step step = {0}; eco_survival_next(waits, count, &step);) {
    if (step.next - drawn < stride && step.next < count) continue;
    add_point(c, step.time, level);
    add_point(c, step.time, level = step.waiting);
    drawn = step.next;
  }
}

static void turn_over(curve *c) {
  for (int i = 0; i < c->count; i++) {
    double low = c->low[i];
    c->share[i] = 1 - c->share[i], c->low[i] = 1 - c->high[i], c->high[i] = 1 - low;
  }
}

static int64_t curve_count(const eco_design *design) {
  return design->samples ? 1 : design->conditions;
}

/* `chart` has its words. With `rising`, it shows the share that have got there. */
static void draw_curves(eco_writer *out, const eco_findings *f, int outcome, eco_chart chart,
                        bool rising, curve *curves) {
  int count = (int)curve_count(&f->study->design);
  eco_line lines[ECO_DRAWN_CONDITIONS];
  for (int i = 0; i < count; i++) {
    curve *c = &curves[i];
    const eco_wait *waits;
    int64_t runs = eco_readings_waits(&f->readings, outcome, i, &waits);
    trace(c, waits, runs);
    if (rising) turn_over(c);
    c->label = eco_design_label(&f->study->design, i);
    lines[i] = (eco_line){count > 1 ? c->label.text : NULL,
                          eco_palette_colour(i),
                          c->time,
                          c->share,
                          count <= MOST_BANDS ? c->low : NULL,
                          c->high,
                          c->count,
                          .dashed = i >= ECO_PALETTE_SIZE};
  }
  chart.spans = (const double[]){0, 1}, chart.lines = lines, chart.count = count;
  eco_chart_draw(out, &chart);
}

void eco_chart_reached(eco_writer *out, const eco_findings *f, int outcome, const char *title,
                       const char *note, eco_region *region) {
  curve *curves = ECO_NEW(region, curve, curve_count(&f->study->design), f->error);
  if (curves) draw_curves(out, f, outcome, (eco_chart){title, .note = note}, true, curves);
}

/* The time to extinction has its curve in the section on viability. */
void eco_chart_survival(eco_writer *out, const eco_findings *f, eco_region *region) {
  int64_t count = curve_count(&f->study->design);
  curve *curves = NULL;
  for (int outcome = 0; count <= ECO_DRAWN_CONDITIONS && outcome < f->study->outcomes.count;
       outcome++) {
    const eco_outcome *own = &f->study->outcomes.items[outcome];
    if (own->tally != ECO_TIME_UNTIL || own->of_viability) continue;
    if (!curves) {
      curves = ECO_NEW(region, curve, count, f->error);
      if (!curves) return;
      eco_write(out,
                "<h2>Time until</h2>\n<p class=\"note\">The share of runs that have not yet got "
                "there (Kaplan-Meier). A band is its 95% interval. A curve ends where the last of "
                "its runs does.</p>\n<div class=\"grid\">\n");
    }
    draw_curves(out, f, outcome, (eco_chart){own->name, .note = own->doc}, false, curves);
  }
  if (curves) eco_write(out, "</div>\n");
}
