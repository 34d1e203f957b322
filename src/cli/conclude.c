/* The end of `study` and of `merge`. */
#include "cli/conclude.h"

#include <inttypes.h>

#include "cli/command.h"
#include "cli/terminal.h"
#include "report/plots.h"
#include "study/comparison.h"
#include "study/findings.h"

enum { MOST_LINES = 96 };

static void print_estimate(eco_estimate estimate) {
  printf("%s", isnan(estimate.value) ? "no value" : eco_brief(estimate.value).text);
  if (!isnan(estimate.low)) printf(" (%s)", eco_interval_text(estimate).text);
}

static void print_claims(const eco_findings *f) {
  for (int i = 0; i < f->judgements.count; i++) {
    const eco_judgement *judgement = &f->judgements.items[i];
    printf("  %-8s", eco_verdict_names[judgement->verdict]);
    cli_print(f->study->claims.items[i].text);
    printf("\n          ");
    print_estimate(judgement->estimate);
    printf("; expected %s\n", judgement->expected);
  }
}

static void print_means(const eco_findings *f) {
  const eco_study *study = f->study;
  if (study->design.samples) return;
  if (study->design.conditions * study->outcomes.count > MOST_LINES) {
    printf("  There are too many means to print; summary.csv has them.\n");
    return;
  }
  for (int64_t condition = 0; condition < study->design.conditions; condition++) {
    eco_cell cells[ECO_MAX_OUTCOMES];
    eco_find_cells(f, condition, cells);
    printf("  ");
    cli_print(eco_design_label(&study->design, condition).text);
    for (int i = 0; i < study->outcomes.count; i++) {
      printf("\n    %-22s %s", study->outcomes.items[i].name, cells[i].censored ? "at least " : "");
      print_estimate(eco_mean_or_share(&cells[i].moments));
    }
    printf("\n");
  }
}

static void print_clear_differences(const eco_findings *f) {
  const char *shown = NULL;
  for (int i = 0; f->effects.count <= MOST_LINES && i < f->effects.count; i++) {
    const eco_effect *effect = &f->effects.items[i];
    if (!(effect->difference.low > 0 || effect->difference.high < 0)) continue;
    if (!shown) printf("\nDifferences whose interval excludes 0\n");
    if (effect->in != shown) {
      printf("  "), cli_print(effect->in);
      printf(" less "), cli_print(effect->against);
      printf("\n");
    }
    shown = effect->in;
    printf("    %-22s ", f->study->outcomes.items[effect->outcome].name);
    print_estimate(effect->difference);
    printf("\n");
  }
}

static void print_sensitivities(const eco_findings *f) {
  for (int i = 0, lines = 0; i < f->sensitivities.count; i++) {
    const eco_sensitivity *own = &f->sensitivities.items[i];
    if (isnan(own->estimate.value)) continue;
    if (lines++ == MOST_LINES) {
      printf("  sensitivity.csv has the rest.\n");
      return;
    }
    printf("  %-18s %-18s %-12s ", f->study->outcomes.items[own->outcome].name,
           eco_study_column_name(f->study, own->factor), own->index);
    print_estimate(own->estimate);
    printf("\n");
  }
}

static void print_trouble(const eco_findings *f, const char *folder) {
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
            " runs are missing; `ecotone study %s` does them, here or with --slurm\n",
            f->missing, eco_study_runs(f->study), folder);
}

static void print_check(const eco_check *check, const char *heading, bool whole) {
  if (!check->matches.count) return;
  printf("\n%s: %d of %d measures lie within the middle 95%% of simulations\n", heading,
         check->within, check->matches.count);
  for (const eco_match *m = check->matches.items; m < check->matches.items + check->matches.count;
       m++)
    if (whole || !m->within)
      printf("  %-8s %-20s %10s   simulated %s (%s)\n", m->within ? "" : "outside", m->name,
             eco_brief(m->observed).text, eco_brief(m->median).text,
             eco_interval_text((eco_estimate){.low = m->low, .high = m->high}).text);
}

static void print_comparison(const eco_comparison *c, const char *folder) {
  cli_print(c->study->title);
  printf(": %s runs%s\n", eco_friendly(c->runs).text,
         c->fitted.count ? ", with 90% intervals\n" : "");
  for (int i = 0; i < c->fitted.count; i++) {
    const eco_fitted *f = &c->fitted.items[i];
    printf("  %-20s %s%s%s (%s)%s%s\n", f->info->name, eco_brief(f->value).text,
           *f->info->unit ? " " : "", f->info->unit,
           eco_interval_text((eco_estimate){.low = f->low, .high = f->high}).text,
           *eco_fitted_caution(f) ? ": " : "", eco_fitted_caution(f));
  }
  print_check(&c->checks[0], c->fitted.count ? "Fitted" : "Observed", !c->fitted.count);
  print_check(&c->checks[1], "Held out", false);
  if (!isnan(c->count_error))
    printf("\nThe mean simulated count is out by %s on average.\n", eco_brief(c->count_error).text);
  if (c->fitted.count) printf("\nScenario: %s/fitted.yaml", folder);
  printf("\nReport: %s/report.html\n", folder);
}

static void conclude_tracks(const cli_call *call, eco_findings *findings, const char *folder,
                            eco_error *error) {
  eco_comparison comparison;
  eco_bytes json = {0};
  int64_t jobs = 0;
  if (!findings->ok || !cli_whole(call, "jobs", 1, ECO_MAX_THREADS, &jobs, error) ||
      !eco_comparison_make(&comparison, findings, (int)jobs, error) ||
      !eco_comparison_write(&comparison, folder, error))
    return;
  if (!cli_value(call, "json"))
    print_comparison(&comparison, folder);
  else if (eco_file_read(eco_path_of("%s/comparison.json", folder).text, SIZE_MAX / 2, &json,
                         error))
    fwrite(json.data, 1, json.size, stdout);
  eco_bytes_free(&json);
}

static void print_findings(const eco_findings *findings, const char *folder) {
  cli_print(findings->study->title);
  printf(": %s runs, with 95%% intervals\n\n", eco_friendly((double)findings->ok).text);
  if (findings->study->claims.count) {
    print_claims(findings);
  } else {
    print_means(findings);
    print_clear_differences(findings);
  }
  print_sensitivities(findings);
  printf("\nReport: %s/report.html\n", folder);
}

int cli_conclude(const cli_call *call, const eco_study *study, eco_store *store, const char *folder,
                 eco_error *error) {
  eco_findings findings;
  if (eco_findings_make(&findings, study, store, error) &&
      eco_findings_write(&findings, folder, error)) {
    if (study->sampler)
      conclude_tracks(call, &findings, folder, error);
    else
      print_findings(&findings, folder);
    fflush(stdout);
    print_trouble(&findings, folder);
  }
  eco_arena_free(&findings.arena);
  return findings.failed || findings.missing ? EXIT_FAILED : 0;
}
