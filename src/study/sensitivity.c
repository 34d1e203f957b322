/* Which parameters an outcome depends on, for the designs that sample. A condition's value is its
 * mean over the replicates, and the intervals are over the samples. Where the samples share their
 * seeds, what those seeds have in common is added by a jackknife. */
#include "analysis/distributions.h"
#include "study/findings.h"

enum { MOST_GROUPS = 10, NO_GROUP = -1 }; /* of seeds, which the jackknife leaves out in turn */

typedef struct {
  eco_findings *findings;
  const eco_study *study;
  int groups, left_out;
} pass;

typedef struct {
  double of[ECO_MAX_OUTCOMES];
} means;

/* Two sets of moments for each factor and outcome. */
typedef struct {
  eco_moments first, second;
} sums;

static means means_of(const pass *f, int64_t condition) {
  const eco_study *study = f->study;
  means result = {0}, counts = {0};
  eco_run_value values[ECO_MAX_OUTCOMES];
  for (int64_t replicate = 0; replicate < study->replicates; replicate++) {
    if (replicate % f->groups == f->left_out) continue;
    eco_readings_get(&f->findings->readings, eco_study_run(study, condition, replicate), true,
                     values);
    for (int i = 0; i < study->outcomes.count; i++)
      if (!isnan(values[i].value)) result.of[i] += values[i].value, counts.of[i]++;
  }
  for (int i = 0; i < study->outcomes.count; i++) result.of[i] /= counts.of[i];
  return result;
}

static void add_if_known(eco_moments *moments, double a, double b) {
  if (!isnan(a + b)) eco_moments_add(moments, a, b);
}

static void gather_correlations(const pass *f, sums *all) {
  const eco_design *design = &f->study->design;
  for (int64_t sample = 0; sample < design->samples; sample++) {
    means y = means_of(f, sample);
    sums *own = all;
    for (int factor = 0; factor < design->factors.count; factor++)
      for (int i = 0; i < f->study->outcomes.count; i++, own++)
        add_if_known(&own->first, eco_design_value(design, sample, factor), y.of[i]);
  }
}

static void gather_morris(const pass *f, sums *all) {
  const eco_design *design = &f->study->design;
  for (int64_t trajectory = 0; trajectory < design->samples; trajectory++) {
    sums *own = all;
    for (int factor = 0; factor < design->factors.count; factor++) {
      double share;
      int64_t moved = eco_morris_move(design, trajectory, factor, &share);
      means after = means_of(f, moved), before = means_of(f, moved - 1);
      for (int i = 0; i < f->study->outcomes.count; i++, own++) {
        double effect = share != 0 ? (after.of[i] - before.of[i]) / share : (double)NAN;
        add_if_known(&own->first, fabs(effect), 0);
        add_if_known(&own->second, effect, 0);
      }
    }
  }
}

/* With M the outcome of A with one factor from B: B (M - A) has the mean of that factor's own share
 * of the variance, and (M - A)^2 / 2 that of its total share. Centring first keeps a large mean
 * from swamping them. */
static void gather_sobol(const pass *f, sums *all) {
  const eco_design *design = &f->study->design;
  int outcomes = f->study->outcomes.count;
  int64_t length = design->factors.count + ECO_SOBOL_MIXED;
  eco_moments centres[ECO_MAX_OUTCOMES] = {0};
  for (int64_t first = 0; first < design->conditions; first += length) {
    means a = means_of(f, first + ECO_SOBOL_A), b = means_of(f, first + ECO_SOBOL_B);
    for (int i = 0; i < outcomes; i++) add_if_known(&centres[i], (a.of[i] + b.of[i]) / 2, 0);
  }
  for (int64_t first = 0; first < design->conditions; first += length) {
    means a = means_of(f, first + ECO_SOBOL_A), b = means_of(f, first + ECO_SOBOL_B);
    sums *own = all;
    for (int factor = 0; factor < design->factors.count; factor++) {
      means mixed = means_of(f, first + ECO_SOBOL_MIXED + factor);
      for (int i = 0; i < outcomes; i++, own++) {
        double off_a = a.of[i] - centres[i].a, off_b = b.of[i] - centres[i].a,
               change = mixed.of[i] - a.of[i];
        double variance = (off_a * off_a + off_b * off_b) / 2;
        add_if_known(&own->first, off_b * change, variance);
        add_if_known(&own->second, change * change / 2, variance);
      }
    }
  }
}

enum { MOST_INDICES = 3 };

static const char *const index_names[][MOST_INDICES] = {[ECO_LATIN_HYPERCUBE] = {"correlation"},
                                                        [ECO_MORRIS] = {"mu_star", "mu", "sigma"},
                                                        [ECO_SOBOL] = {"first_order", "total"}};

static eco_estimate within(eco_estimate e, double least, double most) {
  if (isnan(e.low)) return e;
  return (eco_estimate){fmin(fmax(e.value, least), most), fmin(fmax(e.low, least), most),
                        fmin(fmax(e.high, least), most), e.count};
}

static eco_estimate index_of(eco_design_kind kind, int index, const sums *own) {
  const eco_moments *moments = index ? &own->second : &own->first;
  if (kind == ECO_LATIN_HYPERCUBE) return eco_correlation(moments);
  if (kind == ECO_SOBOL) return eco_fieller(moments);
  return index < 2 ? eco_student(moments)
                   : eco_bare_estimate(eco_moments_deviation(moments), moments->count);
}

static eco_estimate as_possible(eco_design_kind kind, int index, eco_estimate e) {
  if (kind == ECO_MORRIS) return within(e, index == 1 ? -(double)INFINITY : 0, (double)INFINITY);
  return within(e, kind == ECO_SOBOL ? 0 : -1, 1);
}

static void gather(const pass *f, sums *all) {
  const eco_design *design = &f->study->design;
  memset(all, 0, (size_t)(design->factors.count * f->study->outcomes.count) * sizeof *all);
  (design->kind == ECO_SOBOL    ? gather_sobol
   : design->kind == ECO_MORRIS ? gather_morris
                                : gather_correlations)(f, all);
}

static const sums *sums_for(const eco_study *study, const sums *all, const eco_sensitivity *own) {
  return &all[own->factor * study->outcomes.count + own->finding.outcome];
}

static int number_of(eco_design_kind kind, const eco_sensitivity *own) {
  int index = 0;
  while (index_names[kind][index] != own->index) index++;
  return index;
}

/* One seed alone cannot show how much it matters, so then there is no interval. */
static void allow_for_shared_seeds(pass f, sums *all) {
  eco_findings *findings = f.findings;
  eco_design_kind kind = f.study->design.kind;
  eco_sensitivity *found = findings->sensitivities.items;
  int count = findings->sensitivities.count;
  eco_moments *without = ECO_NEW(&findings->region, eco_moments, count + 1, findings->error);
  for (f.left_out = 0; without && f.groups > 1 && f.left_out < f.groups; f.left_out++) {
    gather(&f, all);
    for (int i = 0; i < count; i++)
      add_if_known(
          &without[i],
          index_of(kind, number_of(kind, &found[i]), sums_for(f.study, all, &found[i])).value, 0);
  }
  for (int i = 0; without && i < count; i++) {
    eco_estimate *e = &found[i].finding.estimate;
    if (f.study->outcomes.items[found[i].finding.outcome].support.certain) continue;
    double groups = (double)without[i].count, t = eco_t_point(groups - 1);
    double square = t * t * without[i].aa * (groups - 1) / groups;
    e->low = e->value - sqrt((e->value - e->low) * (e->value - e->low) + square);
    e->high = e->value + sqrt((e->high - e->value) * (e->high - e->value) + square);
  }
}

void eco_find_sensitivities(eco_findings *findings) {
  const eco_study *study = findings->study;
  const eco_design *design = &study->design;
  if (!design->samples) return;
  sums *all = ECO_NEW(&findings->region, sums, design->factors.count * study->outcomes.count,
                      findings->error);
  if (!all) return;
  double horizons[ECO_MAX_OUTCOMES];
  eco_readings_restrict(&findings->readings, &(eco_selection){.condition = -1}, NULL, horizons);
  pass f = {findings, study, study->replicates < MOST_GROUPS ? (int)study->replicates : MOST_GROUPS,
            NO_GROUP};
  gather(&f, all);
  for (int outcome = 0; outcome < study->outcomes.count; outcome++)
    for (int factor = 0; factor < design->factors.count; factor++)
      for (int index = 0; index < MOST_INDICES && index_names[design->kind][index]; index++) {
        eco_sensitivity own = {factor,
                               index_names[design->kind][index],
                               {.outcome = outcome,
                                .has_unit = design->kind == ECO_MORRIS,
                                .gaps = findings->readings.surveys[outcome].gaps,
                                .horizon = horizons[outcome]}};
        own.finding.estimate = index_of(design->kind, index, sums_for(study, all, &own));
        (void)ECO_APPEND(&findings->region, findings->sensitivities, findings->error, own);
      }
  if (eco_study_pairs_seeds(study)) allow_for_shared_seeds(f, all);
  for (int i = 0; i < findings->sensitivities.count; i++) {
    eco_sensitivity *own = &findings->sensitivities.items[i];
    own->finding.estimate =
        as_possible(design->kind, number_of(design->kind, own), own->finding.estimate);
  }
}
