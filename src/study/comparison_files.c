/* A comparison as JSON, and a fit as a scenario. */
#include "host/json.h"
#include "study/comparison.h"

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
    double rounded;
    eco_number_scan(eco_number_text(fabs(f->value), 4).text, &rounded);
    bool exact = f->info->whole || copysign(rounded, f->value) < f->least ||
                 copysign(rounded, f->value) > f->most;
    eco_writef(out, "  \"%s\": %s%s%s", f->info->name,
               eco_number_text(f->value, exact ? 17 : 4).text, *f->info->unit ? " " : "",
               f->info->unit);
    if (!c->misfit)
      eco_writef(out, " # %s to %s%s%s", eco_number_text(f->low, 4).text,
                 eco_number_text(f->high, 4).text, *eco_fitted_caution(f) ? "; " : "",
                 eco_fitted_caution(f));
    eco_write(out, "\n");
  }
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
