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

void eco_chart_survival(eco_writer *out, const eco_findings *f, eco_region *region) {
  const eco_design *design = &f->study->design;
  int64_t count = design->samples ? 1 : design->conditions;
  if (count > ECO_DRAWN_CONDITIONS || !eco_study_writes(f->study, "survival.csv")) return;
  curve *curves = ECO_NEW(region, curve, count, f->error);
  if (!curves) return;
  eco_write(out, "<h2>Time until</h2>\n<p class=\"note\">The share of runs that have not yet got "
                 "there (Kaplan-Meier). A band is its 95% interval. A curve ends where the last of "
                 "its runs does.</p>\n<div class=\"grid\">\n");
  for (int outcome = 0; outcome < f->study->outcomes.count; outcome++) {
    const eco_outcome *own = &f->study->outcomes.items[outcome];
    if (own->tally != ECO_TIME_UNTIL) continue;
    eco_line lines[ECO_DRAWN_CONDITIONS];
    for (int i = 0; i < count; i++) {
      curve *c = &curves[i];
      const eco_wait *waits;
      int64_t runs = eco_readings_waits(&f->readings, outcome, i, &waits);
      trace(c, waits, runs);
      c->label = eco_design_label(design, i);
      lines[i] = (eco_line){count > 1 ? c->label.text : NULL,
                            eco_palette_colour(i),
                            c->time,
                            c->share,
                            count <= MOST_BANDS ? c->low : NULL,
                            c->high,
                            c->count,
                            .dashed = i >= ECO_PALETTE_SIZE};
    }
    eco_chart_draw(out, &(eco_chart){own->name, own->doc, .spans = (double[]){0, 1}, .lines = lines,
                                     .count = (int)count});
  }
  eco_write(out, "</div>\n");
}
