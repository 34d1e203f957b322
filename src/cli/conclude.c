/* The end of `study` and of `merge`. */
#include "cli/conclude.h"

#include <inttypes.h>

#include "cli/findings_text.h"
#include "cli/runs.h"
#include "cli/terminal.h"
#include "host/process.h"

typedef struct {
  cli_call *call;
  eco_study_folder *folder;
  eco_findings findings;
  eco_comparison comparison;
  bool compared, interrupted;
  eco_error unfitted; /* why there is no comparison, though there are runs */
  eco_folder *target;
} ending;

static bool check_fit(ending *e, eco_error *error) {
  eco_runner runner;
  uint64_t digest;
  eco_extra_runs checks = eco_comparison_check_runs(&e->comparison, &digest);
  if (!checks.count) return true;
  if (!cli_runner_options(e->call, &runner, error) ||
      !eco_store_keep_checks(e->folder->store, digest, &runner.keeper, error))
    return false;
  runner.study = e->folder->study, runner.extra = &checks;
  bool checked = cli_do_runs(&runner, checks.count, error);
  e->interrupted = runner.interrupted;
  return checked;
}

static bool compare(ending *e, eco_error *error) {
  if (!e->folder->study->sampler || !e->findings.ok) return true;
  e->compared = eco_comparison_make(&e->comparison, &e->findings, &e->unfitted);
  if (!e->compared) return true;
  if (!check_fit(e, error) ||
      !eco_comparison_finish_checks(&e->comparison, e->folder->store, error))
    return false;
  for (int i = e->findings.warnings.count; i < e->comparison.warnings.count; i++)
    fprintf(stderr, "ecotone: warning: %s\n", e->comparison.warnings.items[i]);
  return true;
}

/* Results that are not whole stay in the replacement's folder, beside the earlier ones. */
static bool write_results(ending *e, eco_error *error) {
  eco_study_folder *folder = e->folder;
  bool whole = e->findings.ok && !e->findings.missing && !eco_failed(&e->unfitted),
       replaces = whole && folder->working != folder->home;
  e->target = replaces ? folder->home : folder->working;
  if (!eco_findings_write(&e->findings, e->target, error) ||
      (e->compared && !eco_comparison_write(&e->comparison, e->target, error)))
    return false;
  return replaces ? eco_study_folder_replace(folder, error)
                  : (whole ? eco_folder_commit : eco_folder_add)(e->target, error);
}

static void write_json(eco_writer *out, const void *subject) {
  const ending *e = subject;
  eco_comparison_json(out, &e->comparison, eco_folder_path(e->target));
}

static void print_results(const ending *e) {
  if (!e->folder->study->sampler)
    cli_print_findings(&e->findings, eco_folder_path(e->target));
  else if (e->compared && cli_value(e->call, "json"))
    cli_print_of(write_json, e);
  else if (e->compared)
    cli_print_comparison(&e->comparison, eco_folder_path(e->target));
  fflush(stdout);
}

static void print_trouble(const ending *e) {
  const eco_findings *f = &e->findings;
  const char *folder = eco_folder_path(e->target);
  bool held_back = e->target != e->folder->home;
  eco_result result;
  for (int64_t run = 0; f->failed && run < eco_study_runs(f->study); run++) {
    if (!eco_store_get(f->store, run, &result) || !result.failed) continue;
    fprintf(stderr,
            "ecotone: error: %" PRId64 " of %" PRId64
            " runs failed; runs.csv says why. The first was run %" PRId64 ": %s\n",
            f->failed, eco_study_runs(f->study), run, result.error);
    break;
  }
  if (f->missing)
    fprintf(stderr,
            "ecotone: error: %" PRId64 " of %" PRId64
            " runs are missing; `ecotone study %s%s%s%s` does them, here or with --slurm\n",
            f->missing, eco_study_runs(f->study), folder, held_back ? " --out " : "",
            held_back ? e->folder->path : "", held_back ? " --force" : "");
  if (held_back)
    fprintf(stderr, "ecotone: error: the earlier results in `%s` are kept, and these are in `%s`\n",
            e->folder->path, folder);
}

int cli_conclude(cli_call *call, eco_study_folder *folder, eco_error *error) {
  ending e = {.call = call, .folder = folder};
  if (eco_findings_make(&e.findings, folder->study, folder->store, error) && compare(&e, error) &&
      write_results(&e, error)) {
    print_results(&e);
    print_trouble(&e);
    *error = e.unfitted;
  }
  eco_region_free(&e.findings.region);
  if (e.interrupted) return EXIT_SIGNAL + eco_caught_signal();
  return e.findings.failed || e.findings.missing ? EXIT_FAILED : 0;
}
