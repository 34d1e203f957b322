/* The report on a step-selection fit. */
#include "base/maths.h"
#include "report/plots.h"
#include "report/track_map.h"
#include "report/track_page.h"
#include "selection/selection.h"

enum { MOST_SHOWN = 24 };

static void write_tiles(eco_writer *out, const eco_selection *s) {
  eco_time_unit unit = eco_time_unit_for(10 * s->interval);
  eco_write(out, "<div class=\"tiles\">\n");
  eco_page_tile(out, eco_friendly(s->set->tracks.count).text,
                s->set->tracks.count == 1 ? "animal" : "animals", "");
  eco_page_tile(out, eco_friendly(s->steps.count).text, "steps with a turn", "");
  eco_page_tile(out, eco_friendly_time(s->interval, unit).text, "for each step", "");
  eco_page_tile(out, eco_friendly(s->controls).text, "controls for each", "");
  eco_page_tile(out, eco_friendly(s->fit.aic).text, "AIC",
                "Lower is better, among fits with the same seed and controls.");
  eco_write(out, "</div>\n");
}

static void write_coefficients(eco_writer *out, const eco_selection *s) {
  eco_write(out, "<h2>Coefficients</h2>\n<p class=\"note\">Of two steps that differ only by 1 in a "
                 "term, the odds "
                 "are how much likelier the higher is to be taken.");
  if (s->alone) eco_write(out, " The errors allow for differences among the animals.");
  eco_write(out,
            "</p>\n<div class=\"card\"><table>\n<tr><th>Term</th><th "
            "class=\"number\">Estimate</th><th class=\"number\">Standard error</th>"
            "<th class=\"number\">95% interval</th><th class=\"number\">Odds</th><th></th></tr>\n");
  for (int i = 0; i < s->terms.count; i++) {
    const eco_coefficient *own = &s->fit.coefficients[i];
    eco_page_text(out, "<tr><td>", s->terms.items[i].name, "");
    eco_page_text(out, "<div class=\"note\"><code>", s->terms.items[i].formula,
                  "</code></div></td>");
    eco_writef(out,
               "<td class=\"number\">%s</td><td class=\"number\">%s</td><td "
               "class=\"number\">%s</td><td class=\"number\">%s</td><td>%s</td></tr>\n",
               eco_brief(own->estimate.value).text, eco_brief(own->se).text,
               eco_interval_text(own->estimate).text,
               eco_friendly(eco_exp(own->estimate.value)).text,
               own->unbounded           ? "has no bound"
               : own->estimate.low > 0  ? "clearly above 0"
               : own->estimate.high < 0 ? "clearly below 0"
                                        : "");
  }
  double shape, scale;
  eco_selection_free_lengths(s, &shape, &scale);
  eco_writef(out,
             "</table></div>\n<p class=\"note\">The real steps' lengths have a mean of %s m, and "
             "fit a gamma "
             "distribution of shape %s and scale %s m. Controls are drawn from that, and turn any "
             "way alike.",
             eco_friendly(s->mean_length).text, eco_brief(s->shape).text,
             eco_friendly(s->scale).text);
  if (!isnan(shape))
    eco_writef(out, " With nothing to select, the shape would be %s and the scale %s m.",
               eco_brief(shape).text, eco_friendly(scale).text);
  eco_write(out, "</p>\n");
}

static void plot_animals(eco_writer *out, const eco_selection *s, int term) {
  eco_plot_row rows[MOST_SHOWN + 1] = {
      {"together", ECO_INK, .estimate = s->fit.coefficients[term].estimate}};
  int count = 1;
  for (int i = 0; i < s->set->tracks.count && count <= MOST_SHOWN; i++) {
    const eco_coefficient *own = &s->alone[i].coefficients[term];
    if (!isnan(s->alone[i].aic + own->estimate.value) && !own->unbounded)
      rows[count++] = (eco_plot_row){s->set->tracks.items[i].id, eco_palette_colour(i),
                                     .estimate = own->estimate};
  }
  if (count > 1)
    eco_plot_intervals(
        out, &(eco_interval_plot){s->terms.items[term].name, "", rows, count, .from_zero = true});
}

void eco_selection_page(eco_writer *out, const eco_selection *s) {
  eco_page_begin(out, "Step selection",
                 "What sets the steps that were taken apart from those that might have been.", "");
  write_tiles(out, s);
  write_coefficients(out, s);
  eco_check_write(
      out, &s->check, "Checked by simulation",
      "The fitted model ran from each first fix, and was sampled when the real animal was.");
  eco_write(out, "<h2>Tracks</h2>\n<div class=\"grid\">\n");
  eco_track_maps(out, &s->method, s->set, "Real", s->runs ? &s->simulated : NULL);
  eco_write(out, s->alone ? "</div>\n<h2>Each animal alone</h2>\n<div class=\"grid\">\n" : "");
  for (int i = 0; s->alone && i < s->terms.count; i++) plot_animals(out, s, i);
  eco_write(out, "</div>\n");
  eco_track_notes_write(out, s->set);
  eco_page_end(out);
}
