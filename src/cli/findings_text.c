/* What a study found, on the terminal. */
#include "cli/findings_text.h"

#include "cli/terminal.h"
#include "report/plots.h"
#include "study/draws.h"
#include "study/outlook_wording.h"

enum { MOST_LINES = 96 };

static void print_gaps(const eco_findings *f, const eco_finding *found) {
  eco_remark gaps = eco_finding_gaps(f, found);
  printf("%s%s\n", *gaps.text ? "; " : "", gaps.text);
}

static void print_finding(const eco_findings *f, const eco_finding *found) {
  printf("%s", eco_finding_text(f, found).text);
  print_gaps(f, found);
}

static void print_claims(const eco_findings *f) {
  for (int i = 0; i < f->judgements.count; i++) {
    const eco_judgement *judgement = &f->judgements.items[i];
    printf("  %-8s", eco_verdict_names[judgement->verdict]);
    cli_print(f->study->claims.items[i].text);
    printf("\n          %s; expected %s", eco_finding_text(f, &judgement->finding).text,
           judgement->expected);
    print_gaps(f, &judgement->finding);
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
    eco_finding means[ECO_MAX_OUTCOMES];
    eco_find_means(f, condition, means);
    printf("  "), cli_print(eco_design_label(&study->design, condition).text), printf("\n");
    for (int i = 0; i < study->outcomes.count; i++)
      printf("    %-22s ", study->outcomes.items[i].name), print_finding(f, &means[i]);
  }
}

static void print_clear_differences(const eco_findings *f) {
  const char *shown = NULL;
  for (int i = 0; f->effects.count <= MOST_LINES && i < f->effects.count; i++) {
    const eco_effect *effect = &f->effects.items[i];
    if (!(effect->difference.estimate.low > 0 || effect->difference.estimate.high < 0)) continue;
    if (!shown) printf("\nDifferences whose interval excludes 0\n");
    if (effect->in != shown) {
      printf("  "), cli_print(effect->in);
      printf(" less "), cli_print(effect->against);
      printf("\n");
    }
    shown = effect->in;
    printf("    %-22s ", f->study->outcomes.items[effect->difference.outcome].name);
    print_finding(f, &effect->difference);
  }
}

static void print_sensitivities(const eco_findings *f) {
  for (int i = 0, lines = 0; i < f->sensitivities.count; i++) {
    const eco_sensitivity *own = &f->sensitivities.items[i];
    if (isnan(own->finding.estimate.value) && !*eco_finding_gaps(f, &own->finding).text) continue;
    if (lines++ == MOST_LINES) {
      printf("  sensitivity.csv has the rest.\n");
      return;
    }
    printf("  %-18s %-18s %-12s ", f->study->outcomes.items[own->finding.outcome].name,
           eco_study_column_name(f->study, own->factor), own->index);
    print_finding(f, &own->finding);
  }
  if (f->sensitivities.count && eco_study_pairs_seeds(f->study) && f->study->replicates == 1)
    printf("  " ECO_ONE_SEED_NOTE "\n");
}

static void print_outlook(const eco_findings *f, const eco_outlook *o) {
  eco_remark gaps = eco_outlook_gaps(f, o);
  printf("  "), cli_print(o->label.text), printf("%s%s\n", *gaps.text ? ": " : "", gaps.text);
  for (int i = 0; i < o->milestone_count; i++) {
    const eco_milestone *own = &o->milestones[i];
    eco_remark extinct = {"no value"};
    if (!isnan(own->extinct.value))
      snprintf(extinct.text, sizeof extinct.text, "%5s (%.80s)",
               eco_percent_text(own->extinct.value).text,
               eco_percent_interval_text(own->extinct).text);
    printf("    by %-11s extinct %-22s alive %s (%s)\n", eco_milestone_name(o, i).text,
           extinct.text, eco_friendly(own->alive[ECO_MEDIAN]).text, eco_alive_range_text(own).text);
  }
  if (o->diversity_kept.count)
    printf("    diversity kept %s (%s), in %s surviving run%s\n",
           eco_percent_text(o->diversity_kept.value).text,
           eco_percent_interval_text(o->diversity_kept).text,
           eco_friendly((double)o->diversity_kept.count).text,
           o->diversity_kept.count == 1 ? "" : "s");
}

static void print_viability(const eco_findings *f) {
  const eco_study *study = f->study;
  eco_region region = eco_region_make(NULL);
  eco_outlook *outlook = eco_outlook_create(f, &region);
  printf("\nViability of %s\n  ", study->model->plan.species[study->viability->species].name);
  cli_print(eco_extinction_meaning(f, &region));
  printf("\n  Alive is the median of all runs, with their middle 90%%.\n");
  for (int i = 0; outlook && i < eco_outlook_count(study) && i < ECO_DRAWN_CONDITIONS; i++) {
    eco_outlook_find(outlook, f, i);
    print_outlook(f, outlook);
  }
  if (eco_outlook_count(study) > ECO_DRAWN_CONDITIONS) printf("  viability.csv has the rest.\n");
  eco_region_free(&region);
}

static void print_coverage(const eco_findings *f) {
  eco_region region = eco_region_make(NULL);
  printf("\n%s\n", eco_coverage_text(f->study, &region, f->error));
  eco_region_free(&region);
}

static void print_check(const eco_check *check, const char *heading, bool whole) {
  if (!check->matches.count) return;
  printf("\n%s: %d of %d measures lie within the middle 95%% of simulations\n", heading,
         check->within, check->matches.count);
  for (const eco_match *m = check->matches.items; m < ECO_END(check->matches); m++)
    if (whole || !m->within)
      printf("  %-8s %-20s %10s   simulated %s (%s)\n", m->within ? "" : "outside", m->name,
             eco_brief(m->observed).text, eco_brief(m->median).text,
             eco_interval_text((eco_estimate){.low = m->low, .high = m->high}).text);
}

void cli_print_comparison(const eco_comparison *c, const char *folder) {
  cli_print(c->study->title);
  printf(": %s runs%s\n", eco_friendly(c->runs).text,
         c->fitted.count && !c->misfit ? ", with 90% intervals\n" : "");
  if (c->misfit) printf("\n" ECO_MISFIT "%s.\n\nThe nearest values are\n", c->misfit);
  for (int i = 0; c->misfit && i < c->fitted.count; i++) {
    const eco_fitted *f = &c->fitted.items[i];
    printf("  %-20s %s %s%s\n", f->info->name, eco_brief(f->value).text, f->info->unit,
           f->at_edge ? " (at an end of its range)" : "");
  }
  for (int i = 0; !c->misfit && i < c->fitted.count; i++) {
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

void cli_print_findings(const eco_findings *findings, const char *folder) {
  cli_print(findings->study->title);
  printf(": %s runs, with 95%% intervals\n\n", eco_friendly((double)findings->ok).text);
  if (findings->study->claims.count) {
    print_claims(findings);
  } else {
    print_means(findings);
    print_clear_differences(findings);
  }
  print_sensitivities(findings);
  if (findings->study->viability) print_viability(findings);
  print_coverage(findings);
  printf("\nReport: %s/report.html\n", folder);
}
