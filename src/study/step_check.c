/* Checking the step. */
#include "study/step_check.h"

#include "report/tables.h"
#include "study/readings.h"

/* A change of less than this share is rounding, however sure. */
#define NEGLIGIBLE 1e-3

/* It is compiled from the documents that the model holds, so it does not matter where they are now.
 */
static eco_model *finer_model(const eco_model *model, int division, eco_error *error) {
  static const eco_archive_kind kind = {"ECOSTEP\n", "scenario", 1};
  eco_bytes bytes = {0};
  eco_archive_writer writer;
  eco_archive archive;
  eco_archive_begin(&writer, &kind, eco_bytes_add, &bytes);
  eco_library_store(&model->library, &writer);
  eco_loader loader = eco_stored_loader(&(eco_stored_library){&archive, NULL});
  eco_model *finer = eco_archive_end(&writer, error) &&
                             eco_archive_open(&archive, &kind, bytes.data, bytes.size, error)
                         ? eco_model_compile_finer("", &loader, NULL, division, error)
                         : NULL;
  eco_bytes_free(&bytes);
  return finer;
}

eco_study *eco_study_finer(const eco_study *study, int division, eco_error *error) {
  eco_study *finer = eco_study_create(error);
  if (!finer) return NULL;
  finer->root = study->root, finer->file = study->file, finer->stored = study->stored;
  finer->model = finer_model(study->model, division, error);
  if (!finer->model || !eco_study_read(finer, error)) return eco_study_destroy(finer), NULL;
  if (finer->steps > 0) finer->steps *= division;
  return finer;
}

static bool has(void *context, int64_t run) { return (void)context, (void)run, false; }
static bool commit(void *context, eco_error *error) { return (void)context, (void)error, true; }

static bool put(void *context, const eco_result *result, eco_error *error) {
  eco_step_runs *runs = context;
  const eco_study *study = runs->study;
  (void)error;
  for (int i = 0; i < study->outcomes.count; i++)
    runs->values[result->run * study->outcomes.count + i] =
        result->failed ? (double)NAN : eco_run_value_of(study, result, i, false).value;
  if (result->failed && !*runs->first_failure)
    memcpy(runs->first_failure, result->error, sizeof result->error);
  return true;
}

bool eco_step_runs_keep(eco_step_runs *runs, const eco_study *study, eco_region *region,
                        eco_keeper *keeper, eco_error *error) {
  *runs = (eco_step_runs){
      study,
      .values = ECO_NEW(region, double, eco_study_runs(study) * study->outcomes.count + 1, error)};
  *keeper = (eco_keeper){runs, 0, has, put, commit};
  return runs->values;
}

static bool is_clear(eco_estimate change) { return change.low > 0 || change.high < 0; }

static eco_step_finding find(const eco_step_check *check, int64_t condition, int outcome) {
  const eco_study *study = check->runs[0].study;
  eco_support support = study->outcomes.items[outcome].support;
  eco_step_finding found = {condition, .outcome = outcome};
  support.certain &= condition >= 0;
  for (int i = 0; i < ECO_STEPS_CHECKED; i++) {
    eco_paired paired = {0};
    for (int64_t run = condition < 0 ? 0 : condition; run < eco_study_runs(study);
         run += condition < 0 ? 1 : study->design.conditions) {
      int64_t at = run * study->outcomes.count + outcome;
      double whole = check->runs[0].values[at], own = check->runs[i].values[at];
      if (!isnan(own - whole)) eco_paired_add(&paired, own, whole);
    }
    found.means[i] = eco_mean(&paired.in, support);
    found.changes[i] = eco_mean_difference(&paired, support);
  }
  /* What depends on the step goes on moving as the step shrinks. Asking for that spares most of the
   * false alarms of a second look. */
  eco_estimate half = found.changes[1], quarter = found.changes[2];
  found.moves = (is_clear(quarter) || (is_clear(half) && quarter.value / half.value >= 1)) &&
                fabs(quarter.value) > NEGLIGIBLE * fabs(found.means[0].value);
  return found;
}

bool eco_step_check_find(eco_step_check *check, eco_region *region, eco_error *error) {
  const eco_study *study = check->runs[0].study;
  bool pooled = study->design.samples;
  for (int64_t condition = 0; condition < (pooled ? 1 : study->design.conditions); condition++)
    for (int i = 0; i < study->outcomes.count; i++)
      if (!ECO_APPEND(region, check->findings, error, find(check, pooled ? -1 : condition, i)))
        return false;
  return true;
}

void eco_step_check_write(eco_writer *out, const eco_step_check *check) {
  const eco_study *study = check->runs[0].study;
  eco_write(out, ECO_STEP_CHECK_HEADING);
  for (int f = 0; f < check->findings.count; f++)
    for (int i = 0; i < ECO_STEPS_CHECKED; i++) {
      const eco_step_finding *found = &check->findings.items[f];
      eco_estimate change =
          i ? found->changes[i] : eco_bare_estimate((double)NAN, found->means[0].count);
      eco_write_csv(out, found->condition < 0
                             ? "all"
                             : eco_design_label(&study->design, found->condition).text);
      eco_writef(out, ",%s", study->outcomes.items[found->outcome].name);
      const double fields[] = {1.0 / (1 << i), found->means[i].value, change.value,
                               change.low,     change.high,           (double)change.count};
      for (int j = 0; j < ECO_COUNT_OF(fields); j++) eco_write_field(out, fields[j]);
      eco_write(out, found->moves ? ",yes\n" : ",no\n");
    }
}
