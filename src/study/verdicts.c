/* Verdicts on claims. */
#include "study/findings.h"
#include "study/wording.h"

const char *const eco_verdict_names[] = {
    [ECO_HOLDS] = "holds", [ECO_FAILS] = "fails", [ECO_UNCLEAR] = "unclear"};

/* Pools the selected conditions. Each seed gives its mean squared deviation from their means. */
static eco_finding spread_of(eco_findings *f, const eco_claim_spec *claim) {
  const eco_study *study = f->study;
  int outcome = claim->outcome;
  typedef struct {
    int64_t condition;
    double mean;
  } centre;
  ECO_LIST(centre) centres = {0};
  eco_finding means[ECO_MAX_OUTCOMES];
  for (int64_t at = -1; (at = eco_next_selected(&claim->in, &study->design, at)) >= 0;) {
    eco_find_means(f, at, means);
    (void)ECO_APPEND(&f->region, centres, f->error, (centre){at, means[outcome].estimate.value});
  }
  eco_find_comparison(f, &claim->in, NULL, false, means);
  eco_finding found = means[outcome];
  eco_support support = eco_readings_support(&f->readings, outcome, found.horizon);
  eco_values averages = {0}, squares = {0};
  eco_run_value values[ECO_MAX_OUTCOMES];
  for (int64_t replicate = 0; replicate < study->replicates; replicate++) {
    double square = 0, sum = 0;
    for (const centre *c = centres.items; c < ECO_END(centres); c++) {
      eco_readings_get(&f->readings, eco_study_run(study, c->condition, replicate), false, values);
      square += (values[outcome].value - c->mean) * (values[outcome].value - c->mean);
      sum += values[outcome].value;
    }
    if (isnan(sum)) continue;
    eco_values_add(&averages, sum / centres.count),
        eco_values_add(&squares, square / centres.count);
  }
  found.has_unit = claim->statistic == ECO_OF_SPREAD;
  found.estimate = (support.estimated && found.gaps.censored) || found.gaps.cut_short
                       ? eco_bare_estimate((double)NAN, 0)
                       : eco_spread(&averages, &squares, support, !found.has_unit);
  return found;
}

/* Runs that end at the horizon say nothing of a mark that lies beyond it. */
static bool is_beyond_horizon(const eco_claim_spec *claim, const eco_finding *found) {
  return found->has_unit && found->gaps.censored &&
         ((isfinite(claim->least) && fabs(claim->least) >= found->horizon) ||
          (isfinite(claim->most) && fabs(claim->most) >= found->horizon));
}

/* Where most runs never got there, the figure is mostly the horizon. Longer runs could only take it
 * further from "no time" or "no difference", and by any amount. */
static eco_estimate allowing_for_longer_runs(const eco_claim_spec *claim,
                                             const eco_finding *found) {
  eco_estimate e = found->estimate;
  double none = claim->statistic == ECO_OF_RATIO;
  if (2 * found->gaps.censored <= found->gaps.runs || isnan(e.low)) return e;
  if (claim->compares && e.low <= none)
    e.low = claim->statistic == ECO_OF_RATIO ? 0 : -(double)INFINITY;
  if (!claim->compares || e.high >= none) e.high = (double)INFINITY;
  return e;
}

static eco_verdict verdict_on(const eco_claim_spec *claim, const eco_finding *found) {
  eco_estimate e = allowing_for_longer_runs(claim, found);
  if (is_beyond_horizon(claim, found))
    return e.high < claim->least && claim->least < found->horizon ? ECO_FAILS : ECO_UNCLEAR;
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
    return eco_region_format(&f->region, f->error, "%s %s in %s", kinds[claim->statistic], outcome,
                             claim->in.text);
  return eco_region_format(&f->region, f->error, "%s in %s, %s %s", outcome, claim->in.text,
                           claim->statistic == ECO_OF_RATIO ? "over" : "less", claim->against.text);
}

static const char *describe_expectation(eco_findings *f, const eco_claim_spec *claim,
                                        const eco_finding *found) {
  eco_shown_unit unit = eco_unit_shown(f, found);
  eco_digits least = eco_number_text(claim->least / unit.size, 6),
             most = eco_number_text(claim->most / unit.size, 6);
  if (isinf(claim->least))
    return eco_region_format(&f->region, f->error, "%s %s%s", claim->strict ? "below" : "at most",
                             most.text, unit.suffix);
  if (isinf(claim->most))
    return eco_region_format(&f->region, f->error, "%s %s%s", claim->strict ? "above" : "at least",
                             least.text, unit.suffix);
  return eco_region_format(&f->region, f->error, "from %s to %s%s", least.text, most.text,
                           unit.suffix);
}

static eco_finding find(eco_findings *f, const eco_claim_spec *claim) {
  if (claim->statistic >= ECO_OF_SPREAD) return spread_of(f, claim);
  eco_finding found[ECO_MAX_OUTCOMES];
  eco_find_comparison(f, &claim->in, claim->compares ? &claim->against : NULL,
                      claim->statistic == ECO_OF_RATIO, found);
  return found[claim->outcome];
}

void eco_judge_claims(eco_findings *f) {
  for (int i = 0; i < f->study->claims.count; i++) {
    const eco_claim_spec *claim = &f->study->claims.items[i];
    eco_finding found = find(f, claim);
    eco_judgement judgement = {found, verdict_on(claim, &found), describe_statistic(f, claim),
                               describe_expectation(f, claim, &found)};
    (void)ECO_APPEND(&f->region, f->judgements, f->error, judgement);
  }
}
