/* The report of a comparison or a fit. */
#include "base/maths.h"
#include "report/heat.h"
#include "report/plots.h"
#include "report/track_page.h"
#include "study/comparison.h"

static void draw_counts(eco_writer *out, const eco_comparison *c) {
  const eco_track_method *m = &c->study->sampler->method;
  const eco_check *check = c->checks;
  double values[2][ECO_MAX_OUTCOMES], hottest = 0;
  if (check->matches.count != m->columns * m->rows ||
      strncmp(check->matches.items[0].name, "cell_", 5) != 0)
    return;
  for (int i = 0; i < check->matches.count; i++) {
    values[0][i] = check->matches.items[i].observed,
    values[1][i] = floor(10 * check->matches.items[i].mean + 0.5) / 10;
    hottest = fmax(hottest, fmax(values[0][i], values[1][i]));
  }
  eco_write(out, "<h2>Sightings</h2>\n<div class=\"grid\">\n");
  for (int i = 0; i < 2; i++)
    eco_heat_grid_draw(out, &(eco_heat_grid){i ? "Simulated, on average" : "Observed", values[i],
                                             m->columns, m->rows, m->columns, m->rows, hottest});
  eco_write(out, "</div>\n");
}

static void draw_fitted(eco_writer *out, const eco_comparison *c, const eco_fitted *f) {
  char note[512];
  snprintf(note, sizeof note,
           "%s %s (90%%: %s)%s%s. Such intervals held the truth in %.0f of %d rehearsals.",
           eco_brief(f->value).text, f->info->unit,
           eco_interval_text((eco_estimate){.low = f->low, .high = f->high}).text,
           *eco_fitted_caution(f) ? "; " : "", eco_fitted_caution(f), f->coverage * c->rehearsals,
           c->rehearsals);
  char axis[128];
  snprintf(axis, sizeof axis, "%s%s", f->by_ratio ? "log10 of " : "",
           *f->info->unit ? f->info->unit : f->info->name);
  eco_histogram_draw(out, f->info->name, note, axis, f->bins, ECO_POSTERIOR_BINS,
                     f->by_ratio ? eco_log(f->least) / eco_log(10) : f->least,
                     f->by_ratio ? eco_log(f->most) / eco_log(10) : f->most);
}

void eco_comparison_page(eco_writer *out, const eco_comparison *c) {
  const eco_sampler *sampler = c->study->sampler;
  eco_page_begin(out, c->study->title, sampler->about, "");
  if (c->misfit) eco_page_text(out, "<h2>" ECO_MISFIT, c->misfit, ".</h2>\n");
  eco_page_warnings(out, c->warnings);
  eco_write(out, "<div class=\"tiles\">\n");
  eco_page_tile(out, eco_friendly(c->runs).text, "simulations", "each sampled as the data were");
  if (c->fitted.count)
    eco_page_tile(out, eco_friendly(c->accepted).text, "accepted", "the nearest to the data");
  if (!isnan(c->count_error))
    eco_page_tile(out, eco_brief(c->count_error).text, "mean absolute error",
                  "of the mean simulated count");
  eco_write(out, "</div>\n");
  if (c->fitted.count && !c->misfit) {
    eco_write(out, "<h2>Parameters</h2>\n<p class=\"note\">The share of belief across each range, "
                   "which was even before. In a rehearsal, a simulation with known "
                   "values stands in for the data. <code>fitted.yaml</code> has the "
                   "medians.</p>\n<div class=\"grid\">\n");
    for (int i = 0; i < c->fitted.count; i++) draw_fitted(out, c, &c->fitted.items[i]);
    eco_write(out, "</div>\n");
  }
  eco_check_write(out, &c->checks[1], "Held out", sampler->held_about);
  if (sampler->sightings > 0) draw_counts(out, c);
  eco_check_write(
      out, &c->checks[0], c->fitted.count ? "The data that were fitted" : "Observed and simulated",
      c->fitted.count ? "These simulations are new, at values drawn from the fit." : "");
  eco_page_end(out);
}
