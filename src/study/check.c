/* Checks, and how they are shown. */
#include "study/check.h"

#include "base/sort.h"
#include "report/plots.h"
#include "report/track_page.h"

void eco_check_add(eco_check *check, const char *name, double observed, double *simulated, int runs,
                   eco_region *region, eco_error *error) {
  int count = 0;
  double sum = 0;
  for (int run = 0; run < runs; run++)
    if (isfinite(simulated[run])) sum += simulated[count++] = simulated[run];
  eco_sort_values(simulated, count);
  eco_match own = {name,
                   observed,
                   sum / count,
                   eco_quantile(simulated, count, 0.025),
                   eco_quantile(simulated, count, 0.5),
                   eco_quantile(simulated, count, 0.975),
                   false};
  own.within =
      observed >= own.low - 1e-9 * fabs(own.low) && observed <= own.high + 1e-9 * fabs(own.high);
  if (!isnan(observed) && ECO_APPEND(region, check->matches, error, own))
    check->within += own.within;
}

json_t *eco_check_json(const eco_check *check) {
  json_t *all = json_array();
  for (int i = 0; i < check->matches.count; i++) {
    const eco_match *m = &check->matches.items[i];
    json_array_append_new(all, json_pack("{ss so so so so so sb}", "name", m->name, "observed",
                                         eco_json_number(m->observed), "mean",
                                         eco_json_number(m->mean), "low", eco_json_number(m->low),
                                         "median", eco_json_number(m->median), "high",
                                         eco_json_number(m->high), "within", m->within));
  }
  return all;
}

/* The band is the simulations' middle 95%, and the dot is what was observed. */
static void draw_spread(eco_writer *out, const eco_match *m) {
  enum { WIDTH = 240 };
  if (isnan(m->low)) return;
  double least = fmin(m->low, m->observed),
         span = fmax(fmax(m->high, m->observed) - least, 1e-300) / (WIDTH - 16);
  eco_writef(out,
             "<svg viewBox=\"0 0 %d 16\" style=\"width:%dpx;margin:4px 0 0\" "
             "aria-hidden=\"true\"><path d=\"M%s 8H%s\" stroke=\"#b9cfdd\" stroke-width=\"12\"/>"
             "<path d=\"M%s 2v12\" stroke=\"" ECO_INK
             "\"/><circle cx=\"%s\" cy=\"8\" r=\"4.5\" fill=\"%s\"/></svg>",
             WIDTH, WIDTH, ECO_SVG(8 + (m->low - least) / span),
             ECO_SVG(8 + (m->high - least) / span), ECO_SVG(8 + (m->median - least) / span),
             ECO_SVG(8 + (m->observed - least) / span), m->within ? "#22282b" : "#d55e00");
}

void eco_check_write(eco_writer *out, const eco_check *check, const char *heading,
                     const char *note) {
  if (!check->matches.count) return;
  eco_page_text(out, "<h2>", heading, "</h2>\n");
  eco_page_text(out, "<p class=\"note\">", note, " ");
  eco_writef(out,
             "%d of %d lie within the middle 95%% of the simulations. If the model were true, "
             "about one in twenty would not.</p>\n",
             check->within, check->matches.count);
  eco_write(out, "<div class=\"card\"><table>\n<tr><th>Measure</th><th "
                 "class=\"number\">Observed</th><th class=\"number\">Simulated</th><th "
                 "class=\"number\">Middle 95%</th><th></th><th></th></tr>\n");
  for (const eco_match *m = check->matches.items; m < ECO_END(check->matches); m++) {
    eco_page_text(out, "<tr><td>", m->name, " ");
    eco_page_text(out, "<span class=\"note\">", eco_measure_unit_named(m->name).text,
                  "</span></td>");
    eco_writef(
        out,
        "<td class=\"number\">%s</td><td class=\"number\">%s</td><td class=\"number\">%s</td><td>",
        eco_brief(m->observed).text, eco_brief(m->median).text,
        eco_interval_text((eco_estimate){.low = m->low, .high = m->high}).text);
    draw_spread(out, m);
    eco_writef(out, "</td><td><span class=\"tag %s\">%s</span></td></tr>\n",
               m->within ? "good" : "bad", m->within ? "within" : "outside");
  }
  eco_write(out, "</table></div>\n");
}
