/* A study's pictures of outcomes: means, effects, heat maps and sensitivities. */
#include "study/charts.h"

#include "report/plots.h"
#include "study/wording.h"

enum { MOST_ROWS = 48, MOST_HEAT_LEVELS = 40 };

static const char *title_of(const eco_findings *f, const char *before, const eco_finding *found,
                            eco_region *region) {
  eco_shown_unit unit = eco_unit_shown(f, found);
  return eco_region_format(region, f->error, "%s%s%s%s", before,
                           f->study->outcomes.items[found->outcome].name,
                           *unit.suffix ? ", in" : "", unit.suffix);
}

/* For a picture that has no room to say what each of its figures lacks. */
static const char *note_on(const eco_findings *f, const char *doc, const eco_finding *pooled,
                           eco_region *region) {
  eco_remark gaps = eco_finding_gaps(f, pooled);
  return eco_region_format(region, f->error,
                           *gaps.text ? "%s Over all the conditions: %s." : "%s%s", doc, gaps.text);
}

static eco_plot_row row_of(const eco_findings *f, const char *label, const char *colour,
                           const eco_finding *found, eco_region *region) {
  return (eco_plot_row){eco_region_format(region, f->error, "%s", label), colour,
                        eco_estimate_shown(f, found),
                        eco_region_format(region, f->error, "%s", eco_finding_gaps(f, found).text)};
}

static void draw_means(eco_writer *out, const eco_findings *f, int outcome,
                       const eco_finding *cells, eco_region *region) {
  const eco_study *study = f->study;
  eco_plot_row rows[MOST_ROWS];
  int count = (int)study->design.conditions;
  for (int i = 0; i < count; i++)
    rows[i] = row_of(f, eco_design_label(&study->design, i).text,
                     count <= ECO_DRAWN_CONDITIONS ? eco_palette_colour(i) : ECO_INK,
                     &cells[i * study->outcomes.count + outcome], region);
  eco_plot_intervals(out, &(eco_interval_plot){title_of(f, "", &cells[outcome], region),
                                               study->outcomes.items[outcome].doc, rows, count,
                                               false, false});
}

static void draw_differences(eco_writer *out, const eco_findings *f, int outcome,
                             eco_region *region) {
  eco_plot_row rows[MOST_ROWS];
  int count = 0;
  for (int i = 0; i < f->effects.count && count < MOST_ROWS; i++) {
    const eco_effect *effect = &f->effects.items[i];
    if (effect->difference.outcome != outcome) continue;
    const char *value = f->study->design.kind == ECO_GRID ? strchr(effect->against, '=') : NULL;
    rows[count++] = row_of(f,
                           eco_region_format(region, f->error, "%s against %s", effect->in,
                                             value ? value + 1 : effect->against),
                           ECO_INK, &effect->difference, region);
  }
  const char *title =
      title_of(f, "Change in ", &(eco_finding){.outcome = outcome, .has_unit = true}, region);
  bool averaged = f->study->design.kind == ECO_GRID && f->study->design.factors.count > 1;
  if (count)
    eco_plot_intervals(
        out, &(eco_interval_plot){title,
                                  averaged ? "Seed by seed, and averaged over the other parameters."
                                           : "Seed by seed.",
                                  rows, count, true, false});
}

/* Its levels, in the unit that the scenario writes it in. */
static eco_heat_axis axis_of(const eco_findings *f, const eco_factor *factor, eco_region *region) {
  const eco_parameter *own = factor->declared;
  double *levels = ECO_NEW(region, double, factor->values.count, f->error);
  for (int i = 0; levels && i < factor->values.count; i++)
    levels[i] = factor->values.items[i] / own->written_scale;
  return (eco_heat_axis){*own->written_unit ? eco_region_format(region, f->error, "%s (%s)",
                                                                own->info.name, own->written_unit)
                                            : own->info.name,
                         levels, factor->values.count};
}

/* One parameter with too many values for a row each is drawn as a curve. */
static void draw_response(eco_writer *out, const eco_findings *f, int outcome,
                          const eco_finding *cells, eco_region *region) {
  const eco_study *study = f->study;
  const eco_factor *factor = study->design.factors.items;
  size_t count = (size_t)factor->values.count;
  double *mean = ECO_NEW(region, double, 4 * count, f->error);
  eco_heat_axis axis = axis_of(f, factor, region);
  if (eco_failed(f->error)) return;
  double *low = mean + count, *high = low + count, *along = high + count;
  eco_finding pooled = {0};
  for (size_t i = 0; i < count; i++) {
    const eco_finding *cell = &cells[i * (size_t)study->outcomes.count + (size_t)outcome];
    size_t place = 0; /* the values may have been listed in any order */
    for (size_t j = 0; j < count; j++)
      place += factor->values.items[j] < factor->values.items[i] ||
               (j < i && factor->values.items[j] == factor->values.items[i]);
    eco_estimate estimate = eco_estimate_shown(f, cell);
    along[place] = axis.values[i], mean[place] = estimate.value, low[place] = estimate.low,
    high[place] = estimate.high;
    eco_finding_pool_gaps(&pooled, cell);
  }
  eco_line line = {.colour = ECO_INK,
                   .time = along,
                   .values = mean,
                   .low = low,
                   .high = high,
                   .count = (int)count};
  const eco_outcome *own = &study->outcomes.items[outcome];
  eco_chart_draw(out, &(eco_chart){.title = title_of(f, "", &pooled, region),
                                   .note = note_on(f, own->doc, &pooled, region),
                                   .along = axis.name,
                                   .lines = &line,
                                   .count = 1});
}

void eco_chart_effects(eco_writer *out, const eco_findings *f, eco_region *region) {
  const eco_design *design = &f->study->design;
  int outcomes = f->study->outcomes.count;
  bool curve = design->kind == ECO_GRID && design->factors.count == 1 && design->conditions > 8 &&
               design->conditions <= 2000;
  bool rows = !curve && !design->samples &&
              design->conditions <= (design->kind == ECO_GRID ? ECO_DRAWN_CONDITIONS : MOST_ROWS);
  int64_t conditions = curve || rows ? design->conditions : 0;
  eco_finding *cells = ECO_NEW(region, eco_finding, conditions * outcomes, f->error);
  if (!cells || (!conditions && !f->effects.count)) return;
  for (int64_t i = 0; i < conditions; i++) eco_find_means(f, i, &cells[i * outcomes]);
  eco_write(out, "<h2>Effects</h2>\n<p class=\"note\">Means over the seeds, with 95% intervals. A "
                 "change is clear when its interval misses 0.</p>\n<div class=\"grid\">\n");
  for (int i = 0; i < outcomes; i++) {
    if (conditions) (curve ? draw_response : draw_means)(out, f, i, cells, region);
    draw_differences(out, f, i, region);
  }
  eco_write(out, "</div>\n");
}

static int level_of(const eco_design *design, int64_t condition, int factor) {
  int level = 0;
  while (design->factors.items[factor].values.items[level] !=
         eco_design_value(design, condition, factor))
    level++;
  return level;
}

/* Shows the first two parameters that have more than one value. */
void eco_chart_heat(eco_writer *out, const eco_findings *f, eco_region *region) {
  const eco_design *design = &f->study->design;
  int chosen[2] = {0}, varied = 0, outcomes = f->study->outcomes.count;
  for (int i = 0; design->kind == ECO_GRID && i < design->factors.count; i++)
    if (design->factors.items[i].values.count > 1 && varied++ < 2) chosen[varied - 1] = i;
  if (varied < 2) return;
  const eco_factor *x = &design->factors.items[chosen[0]], *y = &design->factors.items[chosen[1]];
  if (x->values.count > MOST_HEAT_LEVELS || y->values.count > MOST_HEAT_LEVELS) return;
  int size = x->values.count * y->values.count;
  eco_moments *squares = ECO_NEW(region, eco_moments, size * outcomes, f->error);
  eco_finding pooled[ECO_MAX_OUTCOMES] = {0};
  eco_heat_axis across = axis_of(f, x, region), up = axis_of(f, y, region);
  if (eco_failed(f->error)) return;
  for (int64_t condition = 0; condition < design->conditions; condition++) {
    eco_finding cells[ECO_MAX_OUTCOMES];
    eco_find_means(f, condition, cells);
    int square = level_of(design, condition, chosen[1]) * x->values.count +
                 level_of(design, condition, chosen[0]);
    for (int i = 0; i < outcomes; i++) {
      eco_finding_pool_gaps(&pooled[i], &cells[i]);
      if (cells[i].estimate.count)
        eco_moments_add(&squares[i * size + square], eco_estimate_shown(f, &cells[i]).value, 0);
    }
  }
  eco_writef(out,
             "<h2>Two parameters together</h2>\n<p class=\"note\">Means over the "
             "seeds%s.</p>\n<div class=\"grid\">\n",
             varied > 2 ? " and the other parameters" : "");
  for (int i = 0; i < outcomes; i++) {
    double values[MOST_HEAT_LEVELS * MOST_HEAT_LEVELS];
    for (int square = 0; square < size; square++)
      values[square] =
          squares[i * size + square].count ? squares[i * size + square].a : (double)NAN;
    eco_plot_heat(out, &(eco_heat_map){title_of(f, "", &pooled[i], region), across, up, values,
                                       note_on(f, "", &pooled[i], region)});
  }
  eco_write(out, "</div>\n");
}

void eco_chart_sensitivities(eco_writer *out, const eco_findings *f, eco_region *region) {
  static const char *const notes[] = {
      [ECO_LATIN_HYPERCUBE] =
          "Each parameter's correlation with the outcome. It shows only trends that go one way.",
      [ECO_MORRIS] = "How much the outcome changes over each parameter's whole range, whichever "
                     "way (mu_star).",
      [ECO_SOBOL] = "The share of the outcome's variance that each parameter explains: alone "
                    "(first_order), and with all its interactions (total)."};
  eco_plot_row *rows = ECO_NEW(region, eco_plot_row, f->sensitivities.count, f->error);
  if (!rows || !f->sensitivities.count) return;
  bool one_seed = eco_study_pairs_seeds(f->study) && f->study->replicates == 1;
  eco_writef(out, "<h2>Sensitivity</h2>\n<p class=\"note\">%s %s</p>\n<div class=\"grid\">\n",
             notes[f->study->design.kind],
             one_seed ? ECO_ONE_SEED_NOTE : "The lines are 95% intervals.");
  for (int outcome = 0; outcome < f->study->outcomes.count; outcome++) {
    int count = 0;
    eco_finding any = {0};
    for (int i = 0; i < f->sensitivities.count; i++) {
      const eco_sensitivity *own = &f->sensitivities.items[i];
      if (own->finding.outcome != outcome) continue;
      any = own->finding;
      if (isnan(any.estimate.value) || eco_same(own->index, "mu") || eco_same(own->index, "sigma"))
        continue;
      const char *name = eco_study_column_name(f->study, own->factor);
      if (f->study->design.kind == ECO_SOBOL)
        name = eco_region_format(region, f->error, "%s, %s", name, own->index);
      rows[count++] = (eco_plot_row){name, eco_palette_colour(eco_same(own->index, "total")),
                                     .estimate = eco_estimate_shown(f, &any)};
    }
    const char *doc =
        count ? f->study->outcomes.items[outcome].doc : "It did not vary, or had no value.";
    eco_plot_intervals(out, &(eco_interval_plot){title_of(f, "", &any, region),
                                                 note_on(f, doc, &any, region), rows, count, true,
                                                 true});
  }
  eco_write(out, "</div>\n");
}
