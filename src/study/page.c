/* A study's report.html: claims first, then effects, then what happened over time. */
#include <inttypes.h>

#include "report/plots.h"
#include "study/charts.h"
#include "study/draws.h"
#include "study/wording.h"

static void write_tiles(eco_writer *out, const eco_findings *f) {
  const eco_study *study = f->study;
  if (f->failed || f->missing)
    eco_writef(out,
               "<p class=\"bad\">Of %" PRId64 " runs, %" PRId64 " failed and %" PRId64
               " are missing. A seed that lacks a run is "
               "left out of each comparison that needs it, which can bias the rest.</p>\n",
               eco_study_runs(study), f->failed, f->missing);
  eco_write(out, "<div class=\"tiles\">\n");
  for (int verdict = ECO_HOLDS; verdict <= ECO_UNCLEAR; verdict++) {
    static const char *const labels[][2] = {{"claim holds", "claims hold"},
                                            {"claim fails", "claims fail"},
                                            {"claim is unclear", "claims are unclear"}};
    int count = 0;
    for (int i = 0; i < f->judgements.count; i++)
      count += f->judgements.items[i].verdict == (eco_verdict)verdict;
    if (count) eco_page_tile(out, eco_friendly(count).text, labels[verdict][count > 1], "");
  }
  eco_page_tile(out, eco_friendly((double)study->design.conditions).text,
                study->design.conditions == 1 ? "condition" : "conditions", "");
  eco_page_tile(out, eco_friendly((double)study->replicates).text,
                study->replicates == 1 ? "seed" : "seeds", "in each");
  eco_page_tile(out, eco_friendly((double)f->ok).text, "runs", "finished");
  eco_write(out, "</div>\n");
}

static void write_claims(eco_writer *out, const eco_findings *f) {
  static const char *const classes[] = {
      [ECO_HOLDS] = "good", [ECO_FAILS] = "bad", [ECO_UNCLEAR] = ""};
  if (!f->judgements.count) return;
  eco_write(out,
            "<h2>Claims</h2>\n<p class=\"note\">A claim holds when its whole 95% interval is as "
            "expected, and fails when none of it is.</p>\n"
            "<div class=\"card\"><table>\n<tr><th>Verdict</th><th>Claim</th><th>Published</th><th "
            "class=\"number\">Expected</th>"
            "<th class=\"number\">Found</th><th class=\"number\">95% interval</th></tr>\n");
  for (int i = 0; i < f->judgements.count; i++) {
    const eco_judgement *judgement = &f->judgements.items[i];
    const eco_claim_spec *claim = &f->study->claims.items[i];
    eco_writef(out, "<tr><td><b class=\"tag %s\">%s</b></td>", classes[judgement->verdict],
               eco_verdict_names[judgement->verdict]);
    eco_page_text(out, "<td>", claim->text, "<br>");
    eco_page_text(out, "<span class=\"note\">", judgement->statistic, "");
    const eco_finding *found = &judgement->finding;
    eco_estimate shown = eco_estimate_shown(f, found);
    eco_remark gaps = eco_finding_gaps(f, found);
    eco_writef(out, "; %" PRId64 " seeds%s%s</span></td>", shown.count, *gaps.text ? "; " : "",
               gaps.text);
    eco_page_text(out, "<td>", claim->published, "</td>");
    eco_writef(out,
               "<td class=\"number\">%s</td><td class=\"number\"><b>%s</b>%s</td><td "
               "class=\"number\">%s</td></tr>\n",
               judgement->expected, eco_brief(shown.value).text, eco_unit_shown(f, found).suffix,
               eco_interval_text(shown).text);
  }
  eco_write(out, "</table></div>\n");
}

static void write_failures(eco_writer *out, const eco_findings *f) {
  enum { SHOWN = 10 };
  if (!f->failed) return;
  eco_write(out, "<h2>Failed runs</h2>\n<div "
                 "class=\"card\"><table>\n<tr><th>Run</th><th>Condition</th><th>Why</th></tr>\n");
  eco_result result;
  for (int64_t run = 0, shown = 0; shown < SHOWN && run < eco_study_runs(f->study); run++) {
    if (!eco_store_get(f->store, run, &result) || !result.failed) continue;
    eco_writef(out, "<tr><td>%" PRId64 "</td>", run);
    eco_page_text(out, "<td>",
                  eco_design_label(&f->study->design, run % f->study->design.conditions).text,
                  "</td>");
    eco_page_text(out, "<td>", result.error, "</td></tr>\n");
    shown++;
  }
  eco_writef(out, "</table>%s</div>\n",
             f->failed > SHOWN ? "<p class=\"note\">runs.csv has the rest.</p>" : "");
}

static void write_values(eco_writer *out, const eco_design *design, const eco_factor *factor) {
  enum { SHOWN = 12 };
  for (int i = 0; i < factor->values.count && i < SHOWN; i++)
    eco_writef(out, "%s%s",
               !i                ? ""
               : design->samples ? " to "
                                 : ", ",
               eco_parameter_write(factor->declared, factor->values.items[i], 10).text);
  if (factor->values.count > SHOWN) eco_write(out, ", …");
}

static void write_parameters(eco_writer *out, const eco_study *study) {
  if (!study->model->parameters.count) return;
  eco_write(out, "<div class=\"card\"><table>\n<tr><th>Parameter</th><th "
                 "class=\"number\">Value</th><th>Meaning</th></tr>\n");
  for (int i = 0; i < study->model->parameters.count; i++) {
    const eco_parameter *own = &study->model->parameters.items[i];
    const eco_parameter_info *info = &own->info;
    int column = 0;
    while (column < study->columns.count && study->columns.items[column] != i) column++;
    bool varied = column < study->design.factors.count, set = column < study->columns.count;
    eco_page_text(out, "<tr><td><code>", info->name, "</code></td><td style=\"text-align:right\">");
    if (varied)
      write_values(out, &study->design, &study->design.factors.items[column]);
    else
      eco_write(
          out,
          eco_parameter_write(own, set ? eco_study_value(study, 0, column) : info->value, 6).text);
    eco_page_text(out, "&nbsp;", own->written_unit, "</td>");
    eco_page_text(out, "<td>", info->doc,
                  info->ours ? " <span class=\"tag\">not from the source</span>" : "");
    eco_writef(out, "%s</td></tr>\n",
               varied ? " <span class=\"tag good\">varied</span>"
               : set  ? " <span class=\"tag good\">set</span>"
                      : "");
  }
  eco_write(out, "</table></div>\n");
}

static void write_method(eco_writer *out, const eco_findings *f, eco_region *region) {
  eco_result result;
  eco_write(out, "<h2>Method</h2>\n");
  if (eco_store_get(f->store, 0, &result)) {
    eco_writef(
        out,
        "<div class=\"card\"><p>%s Any row of <code>runs.csv</code> can be run alone. This is "
        "the first:</p>",
        eco_study_pairs_seeds(f->study)
            ? "Every condition is run with the same seeds, and differences are taken seed by seed."
        : eco_study_runs_per_seed(f->study) > 1 ? "Each sample has seeds of its own."
                                                : "Each run has a seed of its own.");
    eco_page_text(out, "<pre><code>", eco_rerun_command(f->study, &result, region, f->error),
                  "</code></pre></div>\n");
  }
  write_parameters(out, f->study);
}

void eco_findings_page(eco_writer *out, const eco_findings *findings) {
  const eco_study *study = findings->study;
  eco_region region = eco_region_make(NULL);
  eco_page_begin(out, study->title, study->doc, study->source);
  eco_page_warnings(out, findings->warnings);
  write_tiles(out, findings);
  eco_page_text(out, "<p class=\"note\">", eco_coverage_text(study, &region, findings->error),
                study->drawn.count ? " The bands of curves over time cover only chance.</p>\n"
                                   : "</p>\n");
  write_claims(out, findings);
  eco_chart_viability(out, findings, &region);
  eco_chart_effects(out, findings, &region);
  eco_chart_survival(out, findings, &region);
  eco_chart_series(out, findings, &region);
  eco_chart_heat(out, findings, &region);
  eco_chart_sensitivities(out, findings, &region);
  write_failures(out, findings);
  write_method(out, findings, &region);
  eco_page_end(out);
  eco_region_free(&region);
}
