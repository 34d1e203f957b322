/* Means, and paired effects. */
#include "study/findings.h"

#include "analysis/draw_spread.h"

enum { MOST_LEVELS = 24, MOST_CONDITIONS = 100000 }; /* for which effects are taken */

/* What is independent of the rest: a seed; or in a design whose samples have their own, a sample.
 */
static bool goes_by_sample(const eco_study *study, const eco_selection *selection) {
  return study->design.samples && selection->condition < 0 && !eco_study_pairs_seeds(study);
}

/* The selected runs of one seed or sample, in turn from -1; and then -1. */
static int64_t next_run(const eco_study *study, const eco_selection *selection, int64_t unit,
                        int64_t after) {
  const eco_design *design = &study->design;
  if (!goes_by_sample(study, selection)) {
    int64_t condition =
        eco_next_selected(selection, design, after < 0 ? -1 : after % design->conditions);
    return condition < 0 ? -1 : eco_study_run(study, condition, unit);
  }
  int64_t size = design->conditions / design->samples,
          run = after < 0 ? unit * size
                          : after + 1 + ((after + 1) % size ? 0 : design->conditions - size);
  return run < eco_study_runs(study) ? run : -1;
}

/* Each outcome's mean over those runs. It is NaN if any of them lacks a value, since a mean of the
 * rest would not be comparable. Returns how many there are. */
static int64_t average(const eco_findings *f, const eco_selection *selection, int64_t unit,
                       double *means, eco_finding *found) {
  const eco_study *study = f->study;
  eco_run_value values[ECO_MAX_OUTCOMES];
  int64_t count = 0;
  memset(means, 0, (size_t)study->outcomes.count * sizeof *means);
  for (int64_t run = -1; (run = next_run(study, selection, unit, run)) >= 0; count++) {
    eco_readings_get(&f->readings, run, true, values);
    for (int i = 0; i < study->outcomes.count; i++)
      means[i] += values[i].value, eco_gaps_add(&found[i].gaps, values[i]);
  }
  for (int i = 0; i < study->outcomes.count; i++) means[i] /= (double)count;
  return count;
}

static bool run_alike(const eco_design *design, const eco_selection *a, const eco_selection *b) {
  bool alike = design->kind == ECO_CONDITIONS && a->condition >= 0 && b->condition >= 0;
  for (int i = 0; alike && i < design->factors.count; i++) {
    const eco_factor *own = &design->factors.items[i];
    alike = own->values.items[a->condition] == own->values.items[b->condition];
  }
  return alike;
}

/* The runs that were cut short are no fair sample to leave out, so nothing is known beyond what is
 * possible. */
static void allow_for_cut_windows(eco_finding *found, eco_support support, bool compares) {
  eco_estimate *e = &found->estimate;
  if (!found->gaps.cut_short || isnan(e->value)) return;
  e->low = compares ? -(double)INFINITY : support.least;
  e->high = compares ? (double)INFINITY : support.most;
}

static eco_estimate allowing_for_draws(const eco_draw_spread *spread, eco_estimate e,
                                       eco_support support, bool compares, bool ratio) {
  if (!compares) return eco_drawn_mean(spread, e, support);
  return ratio ? eco_drawn_ratio(spread, e) : eco_drawn_difference(spread, e, support);
}

void eco_find_comparison(const eco_findings *f, const eco_selection *in,
                         const eco_selection *against, bool ratio, eco_finding *found) {
  const eco_study *study = f->study;
  double a[ECO_MAX_OUTCOMES], b[ECO_MAX_OUTCOMES], horizons[ECO_MAX_OUTCOMES];
  eco_paired pairs[ECO_MAX_OUTCOMES];
  eco_draw_spread spreads[ECO_MAX_OUTCOMES];
  int64_t conditions = 1;
  eco_readings_restrict(&f->readings, in, against, horizons);
  for (int i = 0; i < study->outcomes.count; i++)
    b[i] = 0, pairs[i] = (eco_paired){0}, spreads[i] = (eco_draw_spread){0},
    found[i] =
        (eco_finding){.outcome = i, .has_unit = !ratio, .by_seed = true, .horizon = horizons[i]};
  int64_t units = goes_by_sample(study, in) ? study->design.samples : study->replicates;
  for (int64_t unit = 0; unit < units; unit++) {
    conditions = average(f, in, unit, a, found);
    int64_t others = against ? average(f, against, unit, b, found) : 0;
    conditions = others > conditions ? others : conditions;
    for (int i = 0; i < study->outcomes.count; i++)
      if (!isnan(a[i] - b[i]))
        eco_paired_add(&pairs[i], a[i], b[i]), eco_draw_spread_add(&spreads[i], unit, a[i], b[i]);
  }
  bool twins = against && eco_study_pairs_seeds(study) && run_alike(&study->design, in, against);
  for (int i = 0; i < study->outcomes.count; i++) {
    eco_support support = eco_readings_support(&f->readings, i, horizons[i]);
    support.step /= (double)conditions;
    support.certain |= twins;
    found[i].estimate = !against
                            ? eco_mean(&pairs[i].in, support)
                            : (ratio ? eco_mean_ratio : eco_mean_difference)(&pairs[i], support);
    if (study->drawn.count)
      found[i].estimate =
          allowing_for_draws(&spreads[i], found[i].estimate, support, against, ratio);
    found[i].deviation =
        support.estimated ? (double)NAN : eco_moments_deviation(&pairs[i].in.moments);
    allow_for_cut_windows(&found[i], support, against);
  }
}

void eco_find_means(const eco_findings *findings, int64_t condition, eco_finding *means) {
  eco_find_comparison(findings, &(eco_selection){.condition = condition}, NULL, false, means);
}

static void add_effects(eco_findings *f, const eco_selection *in, const eco_selection *against) {
  eco_finding found[ECO_MAX_OUTCOMES];
  eco_find_comparison(f, in, against, false, found);
  for (int i = 0; i < f->study->outcomes.count; i++)
    (void)ECO_APPEND(&f->region, f->effects, f->error,
                     (eco_effect){in->text, against->text, found[i]});
}

static eco_selection at_level(eco_findings *f, int factor, int level) {
  const eco_factor *own = &f->study->design.factors.items[factor];
  double value = own->values.items[level];
  eco_selection selection = {.condition = -1,
                             .text =
                                 eco_region_format(&f->region, f->error, "%s=%s", own->info->name,
                                                   eco_factor_label(own, value).text)};
  (void)ECO_APPEND(&f->region, selection.values, f->error, (eco_setting){factor, value});
  return selection;
}

static void find_effects(eco_findings *f) {
  const eco_design *design = &f->study->design;
  for (int i = 1; i < design->names.count; i++)
    add_effects(f, &(eco_selection){.condition = i, .text = design->names.items[i]},
                &(eco_selection){.text = design->names.items[0]});
  if (design->kind != ECO_GRID || design->conditions > MOST_CONDITIONS) return;
  for (int factor = 0; factor < design->factors.count; factor++) {
    int levels = design->factors.items[factor].values.count;
    for (int level = 1; level < levels && levels <= MOST_LEVELS; level++) {
      eco_selection in = at_level(f, factor, level), against = at_level(f, factor, 0);
      add_effects(f, &in, &against);
    }
  }
}

bool eco_findings_make(eco_findings *findings, const eco_study *study, eco_store *store,
                       eco_error *error) {
  *findings = (eco_findings){study, store, eco_region_make(NULL), .error = error};
  eco_store_count(store, &findings->ok, &findings->failed, error);
  findings->missing = eco_study_runs(study) - findings->ok - findings->failed;
  findings->warnings = eco_study_warnings(study, &findings->region, error);
  if (!eco_readings_open(&findings->readings, study, store, &findings->region, error)) return false;
  if (study->sampler) return true;
  find_effects(findings);
  eco_find_sensitivities(findings);
  eco_judge_claims(findings);
  return eco_store_check(store, error);
}
