/* A comparison as JSON, and a fit as a scenario. */
#include "host/json.h"
#include "study/comparison.h"
#include "study/uncertainty_text.h"
#include "study/wording.h"

void eco_comparison_json(eco_writer *out, const eco_comparison *c, const char *folder) {
  json_t *parameters = json_array();
  for (int i = 0; i < c->fitted.count; i++) {
    const eco_fitted *f = &c->fitted.items[i];
    json_array_append_new(parameters,
                          json_pack("{ss sf so so s[ff] sb sb sf}", "name", f->info->name, "value",
                                    f->value, "low", c->misfit ? json_null() : json_real(f->low),
                                    "high", c->misfit ? json_null() : json_real(f->high), "prior",
                                    f->least, f->most, "pinned", f->pinned, "at_edge", f->at_edge,
                                    "coverage", f->coverage));
  }
  eco_json_write(out,
                 json_pack("{ss so si ss? so so so so so}", "version", eco_version(), "scenario",
                           eco_json_text(eco_path_from(folder, c->study->scenario).text), "runs",
                           c->runs, "does_not_fit", c->misfit, "parameters", parameters, "measures",
                           eco_check_json(&c->checks[0]), "held_out", eco_check_json(&c->checks[1]),
                           "count_error", eco_json_number(c->count_error), "warnings",
                           eco_json_warnings(c->warnings)));
}

/* To four figures, unless that would take it out of its range. */
static eco_remark value_text(const eco_fitted *f, double value) {
  double rounded;
  eco_number_scan(eco_number_text(fabs(value), 4).text, &rounded);
  bool exact =
      f->info->whole || copysign(rounded, value) < f->least || copysign(rounded, value) > f->most;
  eco_remark text = {""};
  eco_remark_add(&text, "", "%s%s%s", eco_number_text(value, exact ? 17 : 4).text,
                 *f->info->unit ? " " : "", f->info->unit);
  return text;
}

/* The accepted runs come nearest first, so those that are written are taken evenly from them all.
 */
static void write_uncertainty(eco_writer *out, const eco_comparison *c) {
  int count = c->accepted < ECO_WRITTEN_DRAWS ? c->accepted : ECO_WRITTEN_DRAWS;
  eco_write(out, ECO_UNCERTAINTY_HEADING);
  for (int p = 0; p < c->fitted.count; p++) {
    const eco_fitted *f = &c->fitted.items[p];
    eco_uncertainty_begin(out, "", f->info->name, value_text(f, f->value).text);
    for (int i = 0; i < count; i++) {
      double share = c->draws[(int64_t)i * c->accepted / count * c->fitted.count + p],
             value = eco_factor_value_at(&c->study->design.factors.items[p], share);
      eco_uncertainty_draw(out, i, count, value_text(f, value).text);
    }
  }
}

/* A JSON string is a YAML one too. */
static void write_scenario(eco_writer *out, const eco_comparison *c, const char *folder) {
  const eco_study *study = c->study;
  eco_write(out, "# Written by `ecotone fit`. ");
  if (c->misfit)
    eco_write(out, ECO_MISFIT), eco_write(out, c->misfit),
        eco_write(out, ". These are only the nearest.\n");
  else
    eco_write(out, "Each fitted value is a median, beside its 90% interval.\n");
  for (int i = 0; i < c->warnings.count; i++)
    eco_write(out, "# Warning: "), eco_json_write(out, eco_json_text(c->warnings.items[i]));
  eco_write(out, "format: 1\nlike: ");
  eco_json_write(out, eco_json_text(eco_path_from(folder, study->scenario).text));
  eco_write(out, "params:\n");
  for (int i = 0; i < study->settings.count; i++)
    eco_writef(out, "  \"%s\": %s\n",
               eco_model_parameter(study->model, study->settings.items[i].parameter)->name,
               eco_double_text(study->settings.items[i].value).text);
  for (int i = 0; i < c->fitted.count; i++) {
    const eco_fitted *f = &c->fitted.items[i];
    eco_writef(out, "  \"%s\": %s", f->info->name, value_text(f, f->value).text);
    if (!c->misfit)
      eco_writef(out, " # %s to %s%s%s", eco_number_text(f->low, 4).text,
                 eco_number_text(f->high, 4).text, *eco_fitted_caution(f) ? "; " : "",
                 eco_fitted_caution(f));
    eco_write(out, "\n");
  }
  if (!c->misfit) write_uncertainty(out, c);
}

bool eco_comparison_write(const eco_comparison *c, eco_folder *folder, eco_error *error) {
  eco_writer *out = eco_folder_draft(folder, "comparison.json", error);
  if (out) eco_comparison_json(out, c, eco_folder_path(folder));
  out = c->fitted.count ? eco_folder_draft(folder, "fitted.yaml", error) : NULL;
  if (out) write_scenario(out, c, eco_folder_path(folder));
  out = eco_folder_draft(folder, "report.html", error);
  if (out) eco_comparison_page(out, c);
  return !eco_failed(error);
}
