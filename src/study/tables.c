/* A study's CSV files, and the command that repeats one of its rows. */
#include "report/tables.h"

#include <inttypes.h>

#include "host/process.h"
#include "study/findings.h"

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

static void parameter_headings(eco_writer *out, const eco_study *study) {
  for (int i = 0; i < study->columns.count; i++) text_field(out, study->headings[i]);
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
    if (study->outcomes.items[i].kind == ECO_TIME_UNTIL)
      text_field(out, !ok ? "" : isnan(result->outcomes[i]) ? "0" : "1");
  }
  eco_write_field(out, result ? (double)result->steps : (double)NAN);
  eco_write_field(out, result ? result->time : (double)NAN);
  text_field(out, result ? result->error : "");
  eco_write(out, "\n");
}

static void write_runs(eco_writer *out, const eco_findings *f) {
  const eco_study *study = f->study;
  eco_write(out, "run,condition,seed,status,hash");
  parameter_headings(out, study);
  for (int i = 0; i < study->outcomes.count; i++) {
    text_field(out, study->outcomes.items[i].name);
    if (study->outcomes.items[i].kind == ECO_TIME_UNTIL)
      eco_writef(out, ",%s_reached", study->outcomes.items[i].name);
  }
  eco_write(out, ",steps,time,error\n");
  eco_result result;
  for (int64_t run = 0; run < eco_study_runs(study) && !out->failed; run++)
    write_run(out, study, run, eco_store_get(f->store, run, &result) ? &result : NULL);
}

static void write_summary(eco_writer *out, const eco_findings *f) {
  const eco_study *study = f->study;
  eco_write(out, "condition");
  parameter_headings(out, study);
  eco_write(out, ",outcome,mean,low,high,runs,sd,missing,censored\n");
  eco_cell cells[ECO_MAX_OUTCOMES];
  for (int64_t condition = 0; condition < study->design.conditions && !out->failed; condition++) {
    eco_find_cells(f, condition, cells);
    for (int i = 0; i < study->outcomes.count; i++) {
      eco_write_csv(out, eco_design_label(&study->design, condition).text);
      parameter_fields(out, study, condition);
      text_field(out, study->outcomes.items[i].name);
      estimate_fields(out, eco_mean_or_share(&cells[i].moments));
      eco_write_field(out, eco_moments_deviation(&cells[i].moments));
      eco_writef(out, ",%" PRId64 ",%" PRId64 "\n", study->replicates - cells[i].moments.count,
                 cells[i].censored);
    }
  }
}

static void write_claims(eco_writer *out, const eco_findings *f) {
  eco_write(out, "claim,verdict,published,estimate,low,high,seeds,statistic,expected\n");
  for (int i = 0; i < f->judgements.count; i++) {
    const eco_judgement *judgement = &f->judgements.items[i];
    eco_write_csv(out, f->study->claims.items[i].text);
    text_field(out, eco_verdict_names[judgement->verdict]);
    text_field(out, f->study->claims.items[i].published);
    estimate_fields(out, judgement->estimate);
    text_field(out, judgement->statistic);
    text_field(out, judgement->expected);
    eco_write(out, "\n");
  }
}

static void write_effects(eco_writer *out, const eco_findings *f) {
  eco_write(out, "outcome,in,against,difference,low,high,seeds\n");
  for (int i = 0; i < f->effects.count; i++) {
    const eco_effect *effect = &f->effects.items[i];
    eco_write(out, f->study->outcomes.items[effect->outcome].name);
    text_field(out, effect->in);
    text_field(out, effect->against);
    estimate_fields(out, effect->difference);
    eco_write(out, "\n");
  }
}

static void write_sensitivities(eco_writer *out, const eco_findings *f) {
  eco_write(out, "outcome,parameter,index,estimate,low,high,samples\n");
  for (int i = 0; i < f->sensitivities.count; i++) {
    const eco_sensitivity *own = &f->sensitivities.items[i];
    eco_write(out, f->study->outcomes.items[own->outcome].name);
    text_field(out, eco_study_column_name(f->study, own->factor));
    text_field(out, own->index);
    estimate_fields(out, own->estimate);
    eco_write(out, "\n");
  }
}

bool eco_findings_write(eco_findings *findings, const char *folder, eco_error *error) {
  static const struct {
    const char *name;
    void (*write)(eco_writer *, const eco_findings *);
  } files[] = {{"runs.csv", write_runs},
               {"summary.csv", write_summary},
               {"claims.csv", write_claims},
               {"effects.csv", write_effects},
               {"sensitivity.csv", write_sensitivities},
               {"report.html", eco_findings_page}};
  eco_output *outputs = ECO_NEW(&findings->arena, eco_output, ECO_COUNT_OF(files), error);
  int opened = 0;
  for (int i = 0; i < ECO_COUNT_OF(files) && !eco_failed(error); i++) {
    if (files[i].write == (findings->study->design.samples ? write_effects : write_sensitivities) ||
        (findings->study->sampler && files[i].write != write_runs))
      continue;
    eco_path path = eco_path_of("%s/%s", folder, files[i].name);
    if (eco_output_open(&outputs[opened], path.text, true, error))
      files[i].write(&outputs[opened++].writer, findings);
    eco_store_check(findings->store, error);
  }
  return eco_outputs_finish(outputs, opened, error);
}

static const char *with_setting(const eco_study *study, const char *line, eco_setting setting,
                                eco_arena *arena, eco_error *error) {
  const char *word = eco_arena_format(arena, error, "%s=%s",
                                      eco_model_parameter(study->model, setting.parameter)->name,
                                      eco_double_text(setting.value).text);
  return eco_arena_format(arena, error, "%s --set %s", line, eco_shell_word(arena, word, error));
}

const char *eco_rerun_command(const eco_study *study, const eco_result *result, eco_arena *arena,
                              eco_error *error) {
  const eco_design *design = &study->design;
  eco_digits seed = eco_study_seed_text(study, result->run);
  const char *line = eco_arena_format(arena, error, "ecotone run %s --seed %s",
                                      eco_shell_word(arena, study->scenario, error), seed.text);
  for (int i = 0; i < study->settings.count; i++)
    line = with_setting(study, line, study->settings.items[i], arena, error);
  if (study->branches)
    line = eco_arena_format(arena, error,
                            "%s --time %s --no-files --save burn-in.snapshot --force && ecotone "
                            "run --load burn-in.snapshot",
                            line, eco_double_text(study->burn_in).text);
  eco_setting varied[ECO_MAX_FACTORS];
  for (int i = 0, count = eco_design_settings(design, result->run % design->conditions, varied);
       i < count; i++)
    line = with_setting(study, line, varied[i], arena, error);
  return eco_arena_format(arena, error, "%s --steps %" PRId64, line,
                          result->steps - result->first_step);
}
