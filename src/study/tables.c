/* A study's CSV files, and the command that repeats one of its rows. */
#include "report/tables.h"

#include <inttypes.h>

#include "host/process.h"
#include "study/draws.h"
#include "study/outlook.h"

static void text_field(eco_writer *out, const char *text) {
  eco_write(out, ",");
  eco_write_csv(out, text);
}

static void estimate_fields(eco_writer *out, eco_estimate estimate) {
  eco_write_field(out, estimate.value);
  eco_write_field(out, estimate.low);
  eco_write_field(out, estimate.high);
  eco_writef(out, ",%" PRId64, estimate.count);
}

/* Every row that has a figure ends with these. */
#define CAVEAT_HEADINGS "missing,censored,cut_short,restricted_to,kind,unit\n"

static void caveat_fields(eco_writer *out, const eco_findings *f, const eco_finding *found) {
  const eco_outcome *outcome = &f->study->outcomes.items[found->outcome];
  eco_gaps gaps = found->gaps;
  eco_writef(out, ",%" PRId64 ",%" PRId64 ",%" PRId64, gaps.missing, gaps.censored,
             gaps.stopped + gaps.cut_short);
  eco_write_field(out, isfinite(found->horizon) ? found->horizon : (double)NAN);
  eco_writef(out, ",%s,%s\n", eco_outcome_kind_names[outcome->kind],
             found->has_unit ? eco_dimension_unit(outcome->dimension) : "");
}

static void parameter_headings(eco_writer *out, const eco_study *study) {
  for (int i = 0; i < study->columns.count; i++) text_field(out, study->headings[i]);
}

/* A parameter keeps its heading, since programs read it, so here it is our column that gives way.
 */
static void caveat_headings_beside(eco_writer *out, const eco_study *study) {
  for (const char *at = CAVEAT_HEADINGS; *at; at += strcspn(at, ",\n") + 1) {
    int length = (int)strcspn(at, ",\n");
    bool taken = false;
    for (int i = 0; i < study->columns.count; i++)
      taken |= strncmp(study->headings[i], at, (size_t)length) == 0 && !study->headings[i][length];
    eco_writef(out, "%s%.*s", taken ? "outcome_" : "", length + 1, at);
  }
}

/* In full, so that --set gives back the very same run. */
static void parameter_fields(eco_writer *out, const eco_study *study, int64_t condition) {
  for (int i = 0; i < study->columns.count; i++)
    text_field(out, eco_double_text(eco_study_value(study, condition, i)).text);
}

static void write_run(eco_writer *out, const eco_study *study, int64_t run,
                      const eco_result *result) {
  int64_t condition = run % study->design.conditions;
  bool ok = result && !result->failed;
  eco_write(out, eco_integer_text(run).text);
  text_field(out, eco_design_label(&study->design, condition).text);
  eco_writef(out, ",%s,%s,", eco_study_seed_text(study, run).text,
             ok       ? "ok"
             : result ? "failed"
                      : "missing");
  if (ok) eco_writef(out, "%016" PRIx64, result->hash);
  parameter_fields(out, study, condition);
  for (int i = 0; i < study->outcomes.count; i++) {
    eco_write_field(out, ok ? result->outcomes[i] : (double)NAN);
    if (study->outcomes.items[i].tally == ECO_TIME_UNTIL)
      text_field(out, !ok || isnan(eco_run_value_of(study, result, i, false).value) ? ""
                      : isnan(result->outcomes[i])                                  ? "0"
                                                                                    : "1");
  }
  eco_write_field(out, result ? (double)result->steps : (double)NAN);
  eco_write_field(out, result ? result->time : (double)NAN);
  text_field(out, result ? result->error : "");
  for (int i = 0; i < study->drawn.count; i++) {
    double value = eco_drawn_value(study, run, i);
    text_field(out, isnan(value) ? "" : eco_double_text(value).text);
  }
  eco_write(out, "\n");
}

static void write_runs(eco_writer *out, const eco_findings *f) {
  const eco_study *study = f->study;
  eco_write(out, "run,condition,seed,status,hash");
  parameter_headings(out, study);
  for (int i = 0; i < study->outcomes.count; i++) {
    text_field(out, study->outcomes.items[i].name);
    if (study->outcomes.items[i].tally == ECO_TIME_UNTIL)
      eco_writef(out, ",%s_reached", study->outcomes.items[i].name);
  }
  eco_write(out, ",steps,time,error");
  for (int i = 0; i < study->drawn.count; i++)
    eco_writef(out, ",drawn_%s", eco_model_parameter(study->model, study->drawn.items[i])->name);
  eco_write(out, "\n");
  eco_result result;
  for (int64_t run = 0; run < eco_study_runs(study) && !out->failed; run++)
    write_run(out, study, run, eco_store_get(f->store, run, &result) ? &result : NULL);
}

static void write_summary(eco_writer *out, const eco_findings *f) {
  const eco_study *study = f->study;
  eco_write(out, "condition");
  parameter_headings(out, study);
  eco_write(out, ",outcome,mean,low,high,runs,sd,");
  caveat_headings_beside(out, study);
  eco_finding means[ECO_MAX_OUTCOMES];
  for (int64_t condition = 0; condition < study->design.conditions && !out->failed; condition++) {
    eco_find_means(f, condition, means);
    for (int i = 0; i < study->outcomes.count; i++) {
      eco_write_csv(out, eco_design_label(&study->design, condition).text);
      parameter_fields(out, study, condition);
      text_field(out, study->outcomes.items[i].name);
      estimate_fields(out, means[i].estimate);
      eco_write_field(out, means[i].deviation);
      caveat_fields(out, f, &means[i]);
    }
  }
}

static void write_claims(eco_writer *out, const eco_findings *f) {
  eco_write(out,
            "claim,verdict,published,estimate,low,high,seeds,statistic,expected," CAVEAT_HEADINGS);
  for (int i = 0; i < f->judgements.count; i++) {
    const eco_judgement *judgement = &f->judgements.items[i];
    eco_write_csv(out, f->study->claims.items[i].text);
    text_field(out, eco_verdict_names[judgement->verdict]);
    text_field(out, f->study->claims.items[i].published);
    estimate_fields(out, judgement->finding.estimate);
    text_field(out, judgement->statistic);
    text_field(out, judgement->expected);
    caveat_fields(out, f, &judgement->finding);
  }
}

static void write_effects(eco_writer *out, const eco_findings *f) {
  eco_write(out, "outcome,in,against,difference,low,high,seeds," CAVEAT_HEADINGS);
  for (int i = 0; i < f->effects.count; i++) {
    const eco_effect *effect = &f->effects.items[i];
    eco_write(out, f->study->outcomes.items[effect->difference.outcome].name);
    text_field(out, effect->in);
    text_field(out, effect->against);
    estimate_fields(out, effect->difference.estimate);
    caveat_fields(out, f, &effect->difference);
  }
}

static void write_sensitivities(eco_writer *out, const eco_findings *f) {
  eco_write(out, "outcome,parameter,index,estimate,low,high,samples," CAVEAT_HEADINGS);
  for (int i = 0; i < f->sensitivities.count; i++) {
    const eco_sensitivity *own = &f->sensitivities.items[i];
    eco_write(out, f->study->outcomes.items[own->finding.outcome].name);
    text_field(out, eco_study_column_name(f->study, own->factor));
    text_field(out, own->index);
    estimate_fields(out, own->finding.estimate);
    caveat_fields(out, f, &own->finding);
  }
}

static void write_curve(eco_writer *out, const eco_findings *f, int outcome, int64_t condition) {
  const eco_design *design = &f->study->design;
  const eco_wait *waits;
  int64_t count = eco_readings_waits(&f->readings, outcome, condition, &waits);
  for (eco_survival_step step = {0}; eco_survival_next(waits, count, &step);) {
    eco_write(out, f->study->outcomes.items[outcome].name);
    text_field(out, design->samples ? "all" : eco_design_label(design, condition).text);
    const double fields[] = {
        step.time,          (double)step.at_risk, (double)step.reached, (double)step.censored,
        step.waiting.value, step.waiting.low,     step.waiting.high};
    for (int i = 0; i < ECO_COUNT_OF(fields); i++) eco_write_field(out, fields[i]);
    eco_write(out, "\n");
  }
}

static void write_survival(eco_writer *out, const eco_findings *f) {
  const eco_design *design = &f->study->design;
  eco_write(out, "outcome,condition,time,at_risk,reached,censored,waiting,low,high\n");
  for (int i = 0; i < f->study->outcomes.count; i++)
    for (int64_t condition = 0; condition < (design->samples ? 1 : design->conditions); condition++)
      if (f->study->outcomes.items[i].tally == ECO_TIME_UNTIL) write_curve(out, f, i, condition);
}

bool eco_study_writes(const eco_study *study, const char *name) {
  if (eco_same(name, "runs.csv") || eco_same(name, "report.html")) return true;
  if (study->sampler)
    return eco_same(name, "comparison.json") ||
           (eco_same(name, "fitted.yaml") && study->design.factors.count);
  if (eco_same(name, "viability.csv") || eco_same(name, "viability_map.csv"))
    return study->viability;
  for (int i = 0; i < study->outcomes.count && eco_same(name, "survival.csv"); i++)
    if (study->outcomes.items[i].tally == ECO_TIME_UNTIL) return true;
  return eco_same(name, "summary.csv") || eco_same(name, "claims.csv") ||
         eco_same(name, study->design.samples ? "sensitivity.csv" : "effects.csv");
}

bool eco_findings_write(const eco_findings *findings, eco_folder *folder, eco_error *error) {
  static const struct {
    const char *name;
    void (*write)(eco_writer *, const eco_findings *);
  } files[] = {{"runs.csv", write_runs},
               {"summary.csv", write_summary},
               {"claims.csv", write_claims},
               {"effects.csv", write_effects},
               {"sensitivity.csv", write_sensitivities},
               {"survival.csv", write_survival},
               {"viability.csv", eco_outlooks_write},
               {"viability_map.csv", eco_outlook_maps_write},
               {"report.html", eco_findings_page}};
  for (int i = 0; i < (findings->study->sampler ? 1 : ECO_COUNT_OF(files)); i++) {
    eco_writer *out = eco_study_writes(findings->study, files[i].name)
                          ? eco_folder_draft(folder, files[i].name, error)
                          : NULL;
    if (out) files[i].write(out, findings);
  }
  return eco_store_check(findings->store, error);
}

static const char *with_setting(const eco_study *study, const char *line, eco_setting setting,
                                eco_region *region, eco_error *error) {
  const eco_parameter *parameter = &study->model->parameters.items[setting.parameter];
  const char *word = eco_region_format(region, error, "%s=%s%s", parameter->info.name,
                                       eco_double_text(setting.value).text,
                                       parameter->written_scale == 1 ? "" : parameter->info.unit);
  return eco_region_format(region, error, "%s --set %s", line, eco_shell_word(region, word, error));
}

const char *eco_rerun_command(const eco_study *study, const eco_result *result, eco_region *region,
                              eco_error *error) {
  const eco_design *design = &study->design;
  eco_digits seed = eco_study_seed_text(study, result->run);
  const char *line = eco_region_format(region, error, "ecotone run %s --seed %s",
                                       eco_shell_word(region, study->scenario, error), seed.text);
  eco_setting starting[2 * ECO_MAX_FACTORS];
  for (int i = 0, count = eco_starting_settings(study, result->run, starting); i < count; i++)
    line = with_setting(study, line, starting[i], region, error);
  if (study->branches)
    line = eco_region_format(region, error,
                             "%s --time %s --no-files --save burn-in.snapshot --force && ecotone "
                             "run --load burn-in.snapshot",
                             line, eco_double_text(study->burn_in).text);
  eco_setting varied[ECO_MAX_FACTORS];
  for (int i = 0, count = eco_design_settings(design, result->run % design->conditions, varied);
       i < count; i++)
    line = with_setting(study, line, varied[i], region, error);
  return eco_region_format(region, error, "%s --steps %" PRId64, line,
                           result->steps - result->first_step);
}
