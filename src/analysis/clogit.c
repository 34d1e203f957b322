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

/* How far the coefficients move as each cluster is left out: the mean, and sums of products. */
typedef struct {
  int clusters;
  double mean[ECO_MOST_TERMS], products[ECO_MOST_TERMS][ECO_MOST_TERMS];
} shifts;

static void add_shift(shifts *all, const double *shift, int terms) {
  double off[ECO_MOST_TERMS], count = ++all->clusters;
  for (int i = 0; i < terms; i++) {
    off[i] = shift[i] - all->mean[i], all->mean[i] += off[i] / count;
    for (int j = 0; j <= i; j++) all->products[i][j] += off[i] * off[j] * (count - 1) / count;
  }
}

/* The jackknife's covariance of two terms, of which `j` is not the later. */
static double among(const shifts *all, int i, int j) {
  return all->products[i][j] * (all->clusters - 1) / all->clusters;
}

/* Each cluster is left out in turn, by one Newton step from the whole fit. */
static void jackknife(const likelihood *whole, const eco_choices *c, const double *beta,
                      shifts *all) {
  likelihood rest;
  for (int first = 0, end = 0; first < c->count; first = end) {
    while (end < c->count && c->strata[end].cluster == c->strata[first].cluster) end++;
    if (end - first == c->count) {
      all->clusters = 1;
      return;
    }
    evaluate(&rest, c, first, end, beta);
    for (int i = 0; i < c->terms; i++) rest.score[i] = whole->score[i] - rest.score[i];
    for (int i = 0; i < c->terms * c->terms; i++)
      rest.information[i] = whole->information[i] - rest.information[i];
    newton_step(&rest, c->terms);
    add_shift(all, rest.score, c->terms);
  }
}

static eco_coefficient coefficient_of(eco_cholesky factor, int term, double value,
                                      const shifts *all) {
  int clusters = all->clusters;
  double column[ECO_MOST_TERMS] = {0};
  column[term] = 1;
  eco_cholesky_solve(factor, column);
  eco_coefficient own = {.se_within = sqrt(column[term]), .se_among = (double)NAN};
  if (eco_is_aliased(factor, term)) value = own.se_within = (double)NAN;
  double reach = ECO_NORMAL_POINT * own.se_within;
  if (clusters > 1 && !isnan(value)) {
    own.se_among = sqrt(among(all, term, term));
    reach = fmax(reach, eco_t_point(clusters - 1) * own.se_among);
  }
  own.se = fmax(own.se_within, own.se_among);
  own.estimate = (eco_estimate){value, value - reach, value + reach, clusters};
  return own;
}

/* The jackknife's covariance, widened as Student's t widens the normal. A term whose variance is
 * greater by the likelihood has the rest added, with the likelihood's correlations. */
static void find_covariance(eco_cholesky factor, const shifts *all, double *covariance) {
  int n = factor.width;
  double t = all->clusters > 1 ? eco_t_point(all->clusters - 1) / ECO_NORMAL_POINT : 0,
         rest[ECO_MOST_TERMS];
  for (int i = 0; i < n; i++) {
    double within[ECO_MOST_TERMS] = {0};
    within[i] = 1;
    eco_cholesky_solve(factor, within);
    rest[i] = within[i] > 0 ? sqrt(fmax(1 - t * t * among(all, i, i) / within[i], 0)) : 0;
    for (int j = 0; j <= i; j++)
      covariance[i * n + j] = covariance[j * n + i] =
          t * t * among(all, i, j) + rest[i] * rest[j] * within[j];
  }
}

bool eco_clogit_fit(eco_clogit *fit, eco_choices c, double *covariance, eco_error *error) {
  likelihood l;
  double beta[ECO_MOST_TERMS] = {0};
  shifts all = {0};
  if (!climb(&l, &c, beta))
    return eco_fail(error, ECO_RUN_FAILED, ECO_NOWHERE,
                    "the regression does not settle; try fewer terms");
  jackknife(&l, &c, beta, &all);
  *fit = (eco_clogit){.log_likelihood = l.value, .aic = -2 * l.value};
  eco_cholesky factor = newton_step(&l, c.terms);
  for (int j = 0; j < c.terms; j++) {
    fit->coefficients[j] = coefficient_of(factor, j, beta[j], &all);
    fit->coefficients[j].unbounded = fabs(l.score[j]) > 0.005 * fabs(beta[j]) &&
                                     fabs(beta[j]) > 1e-6 * fit->coefficients[j].se_within;
    fit->aic += 2 * !eco_is_aliased(factor, j);
  }
  if (covariance) find_covariance(factor, &all, covariance);
  return true;
}
