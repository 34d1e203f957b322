/* ecotone study --check-step */
#include "cli/step_check.h"

#include <inttypes.h>

#include "cli/runs.h"
#include "cli/terminal.h"
#include "host/process.h"
#include "report/plots.h"
#include "study/step_check.h"

static const eco_result_file files[] = {
    {"step_check.csv", ECO_BEGINS(ECO_STEP_CHECK_HEADING), ECO_TELLTALE}, {0}};
static const eco_result_set results = {"study --check-step", .files = files};
static const char *const shares[] = {"at the step", "at a half", "at a quarter"};

static void print_finding(const eco_study *study, const eco_step_finding *found) {
  const eco_outcome *outcome = &study->outcomes.items[found->outcome];
  const char *unit = eco_dimension_unit(outcome->dimension);
  printf("  %s", outcome->name);
  if (found->condition >= 0 && study->design.conditions > 1)
    printf(", in "), cli_print(eco_design_label(&study->design, found->condition).text);
  printf("\n");
  for (int i = 0; i < ECO_STEPS_CHECKED; i++) {
    eco_estimate change = found->changes[i];
    printf("    %-13s %s%s%s", shares[i], eco_brief(found->means[i].value).text, *unit ? " " : "",
           unit);
    if (i)
      printf(", a change of %s (%s)", eco_brief(change.value).text, eco_interval_text(change).text);
    if (i && found->means[0].value != 0)
      printf(", or %+.1f%%", 100 * change.value / fabs(found->means[0].value));
    printf("\n");
  }
}

static void print_findings(const eco_step_check *check, const char *folder) {
  const eco_study *study = check->runs[0].study;
  int moving = 0, judged = 0, count = check->findings.count;
  for (int i = 0; i < count; i++)
    moving += check->findings.items[i].moves,
        judged += !isnan(check->findings.items[i].changes[1].low);
  printf("%" PRId64
         " runs each at the step, at a half of it and at a quarter, on the same seeds.\n",
         eco_study_runs(study));
  if (moving)
    printf("%d of %d outcomes move%s clearly with the step:\n", moving, count,
           moving == 1 ? "s" : "");
  else if (judged)
    printf("No outcome moves clearly with the step.\n");
  for (int i = 0; i < count; i++)
    if (check->findings.items[i].moves) print_finding(study, &check->findings.items[i]);
  if (judged < count) printf("%d had too few values to judge; add --replicates.\n", count - judged);
  printf("%s Every figure is in %s/%s\n",
         moving ? "About one in fifteen will seem to move by chance; other seeds will tell."
                : "More replicates would show smaller changes.",
         folder, files[0].name);
}

static int run_all(cli_call *call, const eco_study *const *studies, eco_folder *folder,
                   eco_error *error) {
  eco_step_check check = {0};
  for (int i = 0; i < ECO_STEPS_CHECKED; i++) {
    eco_runner runner;
    if (!cli_runner_options(call, &runner, error) ||
        !eco_step_runs_keep(&check.runs[i], studies[i], &call->region, &runner.keeper, error))
      return 0;
    runner.study = studies[i], runner.keeps_nothing = true;
    if (!cli_do_runs(&runner, eco_study_runs(studies[i]), error))
      return runner.interrupted ? EXIT_SIGNAL + eco_caught_signal() : 0;
    if (runner.failed)
      return eco_fail(error, ECO_RUN_FAILED, ECO_NOWHERE,
                      "%" PRId64 " runs failed %s; one said: %.400s", runner.failed, shares[i],
                      check.runs[i].first_failure);
  }
  eco_writer *out = eco_step_check_find(&check, &call->region, error)
                        ? eco_folder_draft(folder, files[0].name, error)
                        : NULL;
  if (out) eco_step_check_write(out, &check);
  if (eco_folder_commit(folder, error)) print_findings(&check, eco_folder_path(folder));
  return 0;
}

int cli_check_step(cli_call *call, const eco_study *study, eco_error *error) {
  static const char *const others[] = {"shard", "slurm", "show-run", "tasks", "tasks-at-once"};
  for (int i = 0; i < ECO_COUNT_OF(others); i++)
    if (!cli_either(call, "check-step", others[i], error)) return 0;
  if (cli_nth(call, NULL, 1))
    return eco_reject(error, ECO_NOWHERE,
                      "`study` did not expect `%.200s`; see `ecotone study --help`",
                      cli_nth(call, NULL, 1));
  eco_study *half = eco_study_finer(study, 2, error),
            *quarter = half ? eco_study_finer(study, 4, error) : NULL;
  const char *name = eco_region_format(&call->region, error, "%s-step-check",
                                       eco_path_stem(cli_value(call, NULL)).text);
  eco_folder *folder = eco_failed(error) ? NULL : cli_open_folder(call, &results, name, error);
  int status = folder && eco_folder_reserve(folder, files[0].name, error)
                   ? run_all(call, (const eco_study *[]){study, half, quarter}, folder, error)
                   : 0;
  eco_folder_close(folder);
  eco_study_destroy(half), eco_study_destroy(quarter);
  return status;
}
