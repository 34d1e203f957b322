/* Which parameters an outcome depends on, for the designs that sample. A condition's value is its
 * mean over the seeds, and the intervals are over the samples. */
#include "study/findings.h"

typedef struct {
  double of[ECO_MAX_OUTCOMES];
} means;

/* Two sets of moments for each factor and outcome. */
typedef struct {
  eco_moments first, second;
} sums;

static means means_of(const eco_findings *f, int64_t condition) {
  eco_cell cells[ECO_MAX_OUTCOMES];
  means result;
  eco_find_cells(f, condition, cells);
  for (int i = 0; i < f->study->outcomes.count; i++)
    result.of[i] = eco_mean(&cells[i].moments).value;
  return result;
}

static void add_if_known(eco_moments *moments, double a, double b) {
  if (!isnan(a + b)) eco_moments_add(moments, a, b);
}

static void gather_correlations(const eco_findings *f, sums *all) {
  const eco_design *design = &f->study->design;
  for (int64_t sample = 0; sample < design->samples; sample++) {
    means y = means_of(f, sample);
    sums *own = all;
    for (int factor = 0; factor < design->factors.count; factor++)
      for (int i = 0; i < f->study->outcomes.count; i++, own++)
        add_if_known(&own->first, eco_design_value(design, sample, factor), y.of[i]);
  }
}

static void gather_morris(const eco_findings *f, sums *all) {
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
static void gather_sobol(const eco_findings *f, sums *all) {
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

static void add(eco_findings *f, int outcome, int factor, const char *index,
                eco_estimate estimate) {
  (void)ECO_APPEND(&f->arena, f->sensitivities, f->error,
                   (eco_sensitivity){outcome, factor, index, estimate});
}

static void add_indices(eco_findings *f, int outcome, int factor, const sums *own) {
  eco_design_kind kind = f->study->design.kind;
  if (kind == ECO_LATIN_HYPERCUBE)
    add(f, outcome, factor, "correlation", eco_correlation(&own->first));
  if (kind == ECO_SOBOL) {
    add(f, outcome, factor, "first_order", eco_ratio(&own->first));
    add(f, outcome, factor, "total", eco_ratio(&own->second));
  }
  if (kind == ECO_MORRIS) {
    add(f, outcome, factor, "mu_star", eco_mean(&own->first));
    add(f, outcome, factor, "mu", eco_mean(&own->second));
    add(f, outcome, factor, "sigma",
        (eco_estimate){eco_moments_deviation(&own->second), (double)NAN, (double)NAN,
                       own->second.count});
  }
}

void eco_find_sensitivities(eco_findings *findings) {
  const eco_design *design = &findings->study->design;
  int outcomes = findings->study->outcomes.count;
  sums *all = design->samples ? ECO_NEW(&findings->arena, sums, design->factors.count * outcomes,
                                        findings->error)
                              : NULL;
  if (!all) return;
  (design->kind == ECO_SOBOL    ? gather_sobol
   : design->kind == ECO_MORRIS ? gather_morris
                                : gather_correlations)(findings, all);
  for (int outcome = 0; outcome < outcomes; outcome++)
    for (int factor = 0; factor < design->factors.count; factor++)
      add_indices(findings, outcome, factor, &all[factor * outcomes + outcome]);
}
