/* Means, paired effects, and verdicts on claims. */
#include "study/findings.h"

enum { MOST_LEVELS = 24, MOST_CONDITIONS = 100000 }; /* for which effects are taken */

const char *const eco_verdict_names[] = {
    [ECO_HOLDS] = "holds", [ECO_FAILS] = "fails", [ECO_UNCLEAR] = "unclear"};

void eco_find_cells(const eco_findings *findings, int64_t condition, eco_cell *cells) {
  const eco_study *study = findings->study;
  eco_result result;
  memset(cells, 0, (size_t)study->outcomes.count * sizeof *cells);
  for (int64_t replicate = 0; replicate < study->replicates; replicate++) {
    if (!eco_store_get(findings->store, eco_study_run(study, condition, replicate), &result))
      continue;
    for (int i = 0; i < study->outcomes.count; i++) {
      double value = eco_result_value(study, &result, i);
      if (isnan(value)) continue;
      eco_moments_add(&cells[i].moments, value, 0);
      cells[i].censored += isnan(result.outcomes[i]) != 0;
    }
  }
}

/* Each outcome's mean over the selected conditions, for one seed. It is NaN if any of them lacks a
 * value, since a mean of the rest would not be comparable. `censored` is only ever set. */
static void average(const eco_findings *f, const eco_selection *selection, int64_t replicate,
                    double *means, bool *censored) {
  const eco_study *study = f->study;
  eco_result result;
  double count = 0;
  memset(means, 0, (size_t)study->outcomes.count * sizeof *means);
  for (int64_t condition = 0; condition < study->design.conditions; condition++) {
    if (!eco_selects(selection, &study->design, condition)) continue;
    bool found = eco_store_get(f->store, eco_study_run(study, condition, replicate), &result);
    for (int i = 0; i < study->outcomes.count; i++) {
      double value = found ? eco_result_value(study, &result, i) : (double)NAN;
      means[i] += value;
      censored[i] |= !isnan(value) && isnan(result.outcomes[i]);
    }
    count++;
  }
  for (int i = 0; i < study->outcomes.count; i++) means[i] /= count;
}

/* For each outcome, the ratio or the difference, seed by seed. `against` may be NULL. A time that
 * was never reached might be any amount longer, so the interval is left open on that side. */
static void compare(const eco_findings *f, const eco_selection *in, const eco_selection *against,
                    bool ratio, eco_estimate *estimates) {
  int outcomes = f->study->outcomes.count;
  double a[ECO_MAX_OUTCOMES], b[ECO_MAX_OUTCOMES] = {0};
  bool open_above[ECO_MAX_OUTCOMES] = {0}, open_below[ECO_MAX_OUTCOMES] = {0};
  eco_moments moments[ECO_MAX_OUTCOMES] = {0};
  for (int64_t replicate = 0; replicate < f->study->replicates; replicate++) {
    average(f, in, replicate, a, open_above);
    if (against) average(f, against, replicate, b, open_below);
    for (int i = 0; i < outcomes; i++)
      if (!isnan(a[i] - b[i])) eco_moments_add(&moments[i], ratio ? a[i] : a[i] - b[i], b[i]);
  }
  for (int i = 0; i < outcomes; i++) {
    estimates[i] = (ratio ? eco_ratio : against ? eco_mean : eco_mean_or_share)(&moments[i]);
    if (isnan(estimates[i].low)) continue;
    if (open_above[i]) estimates[i].high = (double)INFINITY;
    if (open_below[i]) estimates[i].low = -(double)INFINITY;
  }
}

static void add_effects(eco_findings *f, const eco_selection *in, const eco_selection *against) {
  eco_estimate estimates[ECO_MAX_OUTCOMES];
  int outcomes = f->study->outcomes.count;
  compare(f, in, against, false, estimates);
  for (int i = 0; i < outcomes; i++)
    (void)ECO_APPEND(&f->arena, f->effects, f->error,
                     (eco_effect){i, in->text, against->text, estimates[i]});
}

static eco_selection at_level(eco_findings *f, int factor, int level) {
  const eco_factor *own = &f->study->design.factors.items[factor];
  double value = own->values.items[level];
  eco_selection selection = {.condition = -1,
                             .text = eco_arena_format(&f->arena, f->error, "%s=%s", own->info->name,
                                                      eco_factor_label(own, value).text)};
  (void)ECO_APPEND(&f->arena, selection.values, f->error, (eco_setting){factor, value});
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

/* Pools the selected conditions. Each seed gives its mean squared deviation from their means. */
static eco_estimate spread_of(eco_findings *f, const eco_claim_spec *claim) {
  const eco_study *study = f->study;
  typedef struct {
    int64_t condition;
    double mean;
  } centre;
  ECO_LIST(centre) centres = {0};
  eco_cell cells[ECO_MAX_OUTCOMES];
  for (int64_t condition = 0; condition < study->design.conditions; condition++) {
    if (!eco_selects(&claim->in, &study->design, condition)) continue;
    eco_find_cells(f, condition, cells);
    if (cells[claim->outcome].censored)
      return (eco_estimate){(double)NAN, (double)NAN, (double)NAN, 0};
    (void)ECO_APPEND(&f->arena, centres, f->error,
                     (centre){condition, cells[claim->outcome].moments.a});
  }
  eco_moments squares = {0};
  eco_result result;
  for (int64_t replicate = 0; replicate < study->replicates; replicate++) {
    double square = 0, sum = 0;
    for (int i = 0; i < centres.count; i++) {
      bool found = eco_store_get(
          f->store, eco_study_run(study, centres.items[i].condition, replicate), &result);
      double value = found ? eco_result_value(study, &result, claim->outcome) : (double)NAN;
      square += (value - centres.items[i].mean) * (value - centres.items[i].mean);
      sum += value;
    }
    if (!isnan(sum)) eco_moments_add(&squares, square / centres.count, sum / centres.count);
  }
  eco_estimate spread = eco_deviation(&squares);
  double scale = claim->statistic == ECO_OF_SPREAD ? 1
                 : squares.b != 0                  ? 1 / fabs(squares.b)
                                                   : (double)NAN;
  return (eco_estimate){spread.value * scale, spread.low * scale, spread.high * scale,
                        spread.count};
}

static eco_verdict verdict_on(const eco_claim_spec *claim, eco_estimate e) {
  bool within = e.low >= claim->least && e.high <= claim->most,
       outside = e.high < claim->least || e.low > claim->most;
  if (claim->strict) { /* one end of what is expected is infinite, and the other is not itself
                          expected */
    bool above = isinf(claim->most);
    within = above ? e.low > claim->least : e.high < claim->most;
    outside = above ? e.high <= claim->least : e.low >= claim->most;
  }
  return within ? ECO_HOLDS : outside ? ECO_FAILS : ECO_UNCLEAR;
}

static const char *describe_statistic(eco_findings *f, const eco_claim_spec *claim) {
  static const char *const kinds[] = {"mean", "mean", "spread between seeds of",
                                      "relative spread between seeds of"};
  const char *outcome = f->study->outcomes.items[claim->outcome].name;
  if (!claim->compares)
    return eco_arena_format(&f->arena, f->error, "%s %s in %s", kinds[claim->statistic], outcome,
                            claim->in.text);
  return eco_arena_format(&f->arena, f->error, "%s in %s, %s %s", outcome, claim->in.text,
                          claim->statistic == ECO_OF_RATIO ? "over" : "less", claim->against.text);
}

static const char *describe_expectation(eco_findings *f, const eco_claim_spec *claim) {
  if (isinf(claim->least))
    return eco_arena_format(&f->arena, f->error, "%s %s", claim->strict ? "below" : "at most",
                            ECO_SHOW(claim->most));
  if (isinf(claim->most))
    return eco_arena_format(&f->arena, f->error, "%s %s", claim->strict ? "above" : "at least",
                            ECO_SHOW(claim->least));
  return eco_arena_format(&f->arena, f->error, "from %s to %s", ECO_SHOW(claim->least),
                          ECO_SHOW(claim->most));
}

static void judge(eco_findings *f, const eco_claim_spec *claim) {
  eco_judgement judgement = {.statistic = describe_statistic(f, claim),
                             .expected = describe_expectation(f, claim)};
  bool ratio = claim->statistic == ECO_OF_RATIO;
  if (claim->statistic >= ECO_OF_SPREAD) {
    judgement.estimate = spread_of(f, claim);
  } else {
    eco_estimate estimates[ECO_MAX_OUTCOMES];
    compare(f, &claim->in, claim->compares ? &claim->against : NULL, ratio, estimates);
    judgement.estimate = estimates[claim->outcome];
  }
  judgement.verdict = verdict_on(claim, judgement.estimate);
  (void)ECO_APPEND(&f->arena, f->judgements, f->error, judgement);
}

bool eco_findings_make(eco_findings *findings, const eco_study *study, eco_store *store,
                       eco_error *error) {
  *findings = (eco_findings){study, store, eco_arena_make(NULL), .error = error};
  eco_store_count(store, &findings->ok, &findings->failed, error);
  findings->missing = eco_study_runs(study) - findings->ok - findings->failed;
  find_effects(findings);
  eco_find_sensitivities(findings);
  for (int i = 0; i < study->claims.count; i++) judge(findings, &study->claims.items[i]);
  return eco_store_check(store, error);
}
