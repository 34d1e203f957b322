/* A study's pictures over time: each condition's mean with its band, and the seeds one by one. */
#include "report/plots.h"
#include "study/charts.h"

enum { SEEDS_SHOWN = 30, MOST_BANDS = 8, POINTS = ECO_SERIES_POINTS };

/* One series in one condition. */
typedef struct {
  double time[POINTS], mean[POINTS], low[POINTS], high[POINTS];
  double seeds[SEEDS_SHOWN][POINTS];
  int seed_count;
  int64_t runs, fewest; /* the latter: those with a value, at the time when they are fewest */
  eco_label label;
} course;

static void gather(course *c, const eco_findings *f, int series, int64_t condition) {
  eco_values values[POINTS] = {0};
  eco_moments times[POINTS] = {0};
  eco_result result;
  c->seed_count = 0;
  c->label = eco_design_label(&f->study->design, condition);
  for (int64_t replicate = 0; replicate < f->study->replicates && replicate < ECO_DRAWN_REPLICATES;
       replicate++) {
    if (!eco_store_get(f->store, eco_study_run(f->study, condition, replicate), &result) ||
        !result.series_size)
      continue;
    for (int i = 0; i < POINTS; i++) {
      double value = (double)result.series[(series + 1) * POINTS + i];
      if (!isfinite(value)) value = (double)NAN;
      eco_moments_add(&times[i], (double)result.series[i], 0);
      if (!isnan(value)) eco_values_add(&values[i], value);
      if (c->seed_count < SEEDS_SHOWN) c->seeds[c->seed_count][i] = value;
    }
    c->seed_count += c->seed_count < SEEDS_SHOWN;
  }
  c->fewest = c->runs =
      f->study->replicates < ECO_DRAWN_REPLICATES ? f->study->replicates : ECO_DRAWN_REPLICATES;
  for (int i = 0; i < POINTS; i++) {
    eco_estimate estimate = eco_mean(&values[i], f->study->series.items[series].support);
    if (estimate.count < c->fewest) c->fewest = estimate.count;
    if (values[i].least == values[i].most) estimate.low = estimate.high = (double)NAN;
    c->time[i] = times[i].a, c->mean[i] = estimate.value, c->low[i] = estimate.low,
    c->high[i] = estimate.high;
  }
}

static void gather_all(course *courses, const eco_findings *f, int series) {
  for (int i = 0; i < f->study->design.conditions; i++) gather(&courses[i], f, series, i);
}

static bool ever_changes(const course *courses, int count) {
  for (const course *c = courses; c < courses + count; c++)
    for (int i = 1; i < POINTS; i++)
      if (!isnan(c->mean[i]) && c->mean[i] != c->mean[0]) return true;
  return false;
}

static eco_line mean_line(const course *c, int condition) {
  return (eco_line){.colour = eco_palette_colour(condition),
                    .time = c->time,
                    .values = c->mean,
                    .count = c->seed_count ? POINTS : 0,
                    .dashed = condition >= ECO_PALETTE_SIZE};
}

static void draw_means(eco_writer *out, const char *title, const course *courses, int count) {
  eco_line lines[ECO_DRAWN_CONDITIONS];
  int64_t fewest = courses->runs;
  for (int i = 0; i < count; i++) {
    if (courses[i].fewest < fewest) fewest = courses[i].fewest;
    lines[i] = mean_line(&courses[i], i);
    lines[i].name = count > 1 ? courses[i].label.text : NULL;
    if (count <= MOST_BANDS) lines[i].low = courses[i].low, lines[i].high = courses[i].high;
  }
  char note[128] = "";
  if (fewest < courses->runs)
    snprintf(note, sizeof note, "At times, as few as %d of a condition's %d runs have a value.",
             (int)fewest, (int)courses->runs);
  eco_chart_draw(out, &(eco_chart){title, note, .lines = lines, .count = count});
}

/* All the panels share one scale. */
static void draw_seeds(eco_writer *out, const char *title, const course *courses, int count) {
  double ends[2] = {(double)NAN, (double)NAN};
  for (const course *c = courses; c < courses + count; c++)
    for (int i = 0; i < c->seed_count * POINTS; i++) {
      double value = c->seeds[i / POINTS][i % POINTS];
      ends[0] = fmin(ends[0], value), ends[1] = fmax(ends[1], value);
    }
  eco_page_text(out, "<h2>The spread between seeds: ", title, "</h2>\n");
  eco_writef(out,
             "<p class=\"note\">A thin line is one seed, up to %d of them. The thick one is the "
             "mean.</p>\n<div class=\"grid\">\n",
             SEEDS_SHOWN);
  for (int i = 0; i < count; i++) {
    eco_line lines[SEEDS_SHOWN + 1];
    for (int seed = 0; seed <= courses[i].seed_count; seed++) {
      lines[seed] = mean_line(&courses[i], i);
      if (seed < courses[i].seed_count)
        lines[seed].values = courses[i].seeds[seed], lines[seed].faint = true;
    }
    eco_chart_draw(out, &(eco_chart){.title = courses[i].label.text,
                                     .lines = lines,
                                     .count = courses[i].seed_count + 1,
                                     .spans = ends});
  }
  eco_write(out, "</div>\n");
}

void eco_chart_series(eco_writer *out, const eco_findings *f, eco_region *region) {
  const eco_study *study = f->study;
  if (study->design.conditions > ECO_DRAWN_CONDITIONS) return;
  int count = (int)study->design.conditions, first = -1;
  course *courses = ECO_NEW(region, course, count, f->error);
  for (int series = 0; courses && series < study->series.count; series++) {
    gather_all(courses, f, series);
    if (!study->series_chosen && !ever_changes(courses, count)) continue;
    if (first < 0) {
      first = series;
      eco_writef(out,
                 "<h2>Over time</h2>\n<p class=\"note\">The mean of up to %d seeds. The band is "
                 "its 95%% interval, where they differ.%s</p>\n<div class=\"grid\">\n",
                 ECO_DRAWN_REPLICATES,
                 study->stops ? " A run that stop_when has ended keeps its last value." : "");
    }
    draw_means(out, study->series.items[series].name, courses, count);
  }
  if (first < 0) return;
  eco_write(out, "</div>\n");
  gather_all(courses, f, first);
  if (study->replicates > 1) draw_seeds(out, study->series.items[first].name, courses, count);
}
