/* Newton's method on the conditional likelihood, which is concave. */
#include "analysis/clogit.h"

#include <string.h>

#include "analysis/cholesky.h"
#include "analysis/distributions.h"
#include "base/maths.h"

enum { MOST_ROUNDS = 100 };

/* The log likelihood, its gradient, and the lower triangle of minus its Hessian. */
typedef struct {
  double value, score[ECO_MOST_TERMS], information[ECO_MOST_TERMS * ECO_MOST_TERMS];
} likelihood;

/* Terms are taken less those of the chosen row, which keeps the sums small. */
static double relative_row(const eco_choices *c, eco_stratum s, int row, const double *beta,
                           double *terms) {
  const float *own = s.rows + (size_t)row * (size_t)c->stride;
  for (int j = 0; j < c->terms; j++) terms[j] = (double)own[j] - (double)s.rows[j];
  return eco_dot(terms, beta, c->terms);
}

/* The moments are running ones, by West (1979), so no large square is taken from another. */
static void add_stratum(likelihood *l, const eco_choices *c, eco_stratum s, const double *beta) {
  int n = c->terms;
  double terms[ECO_MOST_TERMS], mean[ECO_MOST_TERMS] = {0},
                                squares[ECO_MOST_TERMS * ECO_MOST_TERMS], top = 0, total = 0;
  memset(squares, 0, (size_t)(n * n) * sizeof *squares);
  for (int row = 1; row < s.count; row++) top = fmax(top, relative_row(c, s, row, beta, terms));
  for (int row = 0; row < s.count; row++) {
    double weight = eco_exp(relative_row(c, s, row, beta, terms) - top);
    if (!(weight > 0)) continue;
    total += weight;
    double share = weight / total, spread = weight * (1 - share);
    for (int i = 0; i < n; i++) {
      terms[i] -= mean[i], mean[i] += share * terms[i];
      for (int j = 0; j <= i; j++) squares[i * n + j] += spread * terms[i] * terms[j];
    }
  }
  l->value -= top + eco_log(total);
  for (int i = 0; i < n; i++) {
    l->score[i] -= mean[i];
    for (int j = 0; j <= i; j++) l->information[i * n + j] += squares[i * n + j] / total;
  }
}

static void evaluate(likelihood *l, const eco_choices *c, int first, int end, const double *beta) {
  *l = (likelihood){0};
  for (int i = first; i < end; i++) add_stratum(l, c, c->strata[i], beta);
}

/* It spoils the likelihood, whose score becomes the step. */
static eco_cholesky newton_step(likelihood *l, int terms) {
  eco_cholesky factor = eco_cholesky_of(l->information, terms);
  eco_cholesky_solve(factor, l->score);
  return factor;
}

/* A step that makes things worse is halved. */
static bool climb(likelihood *l, const eco_choices *c, double *beta) {
  double best = -(double)INFINITY, step[ECO_MOST_TERMS] = {0};
  for (int round = 0; round < MOST_ROUNDS; round++) {
    evaluate(l, c, 0, c->count, beta);
    if (fabs(l->value - best) <= 1e-11 * (1 + fabs(l->value))) return true;
    if (!(l->value > best)) {
      for (int j = 0; j < c->terms; j++) beta[j] -= step[j] /= 2;
      continue;
    }
    best = l->value;
    newton_step(l, c->terms);
    for (int j = 0; j < c->terms; j++) beta[j] += step[j] = l->score[j];
  }
  return false;
}

/* Each cluster is left out in turn, by one Newton step from the whole fit. Returns how many. */
static int jackknife(const likelihood *whole, const eco_choices *c, const double *beta,
                     eco_moments *shifts) {
  int clusters = 0;
  likelihood rest;
  for (int first = 0, end = 0; first < c->count; first = end, clusters++) {
    while (end < c->count && c->strata[end].cluster == c->strata[first].cluster) end++;
    if (end - first == c->count) continue;
    evaluate(&rest, c, first, end, beta);
    for (int i = 0; i < c->terms; i++) rest.score[i] = whole->score[i] - rest.score[i];
    for (int i = 0; i < c->terms * c->terms; i++)
      rest.information[i] = whole->information[i] - rest.information[i];
    newton_step(&rest, c->terms);
    for (int i = 0; i < c->terms; i++) eco_moments_add(&shifts[i], rest.score[i], 0);
  }
  return clusters;
}

static eco_coefficient coefficient_of(eco_cholesky factor, int term, double value,
                                      const eco_moments *shifts, int clusters) {
  double column[ECO_MOST_TERMS] = {0};
  column[term] = 1;
  eco_cholesky_solve(factor, column);
  eco_coefficient own = {.se_within = sqrt(column[term]), .se_among = (double)NAN};
  if (eco_is_aliased(factor, term)) value = own.se_within = (double)NAN;
  double reach = ECO_NORMAL_POINT * own.se_within;
  if (clusters > 1 && !isnan(value)) {
    own.se_among = sqrt(shifts->aa * (clusters - 1) / clusters);
    reach = fmax(reach, eco_t_point(clusters - 1) * own.se_among);
  }
  own.se = fmax(own.se_within, own.se_among);
  own.estimate = (eco_estimate){value, value - reach, value + reach, clusters};
  return own;
}

bool eco_clogit_fit(eco_clogit *fit, eco_choices c, eco_error *error) {
  likelihood l;
  double beta[ECO_MOST_TERMS] = {0};
  eco_moments shifts[ECO_MOST_TERMS] = {0};
  if (!climb(&l, &c, beta))
    return eco_fail(error, ECO_RUN_FAILED, ECO_NOWHERE,
                    "the regression does not settle; try fewer terms");
  int clusters = jackknife(&l, &c, beta, shifts);
  *fit = (eco_clogit){.log_likelihood = l.value, .aic = -2 * l.value};
  eco_cholesky factor = newton_step(&l, c.terms);
  for (int j = 0; j < c.terms; j++) {
    fit->coefficients[j] = coefficient_of(factor, j, beta[j], &shifts[j], clusters);
    fit->coefficients[j].unbounded = fabs(l.score[j]) > 0.005 * fabs(beta[j]) &&
                                     fabs(beta[j]) > 1e-6 * fit->coefficients[j].se_within;
    fit->aic += 2 * !eco_is_aliased(factor, j);
  }
  return true;
}
