/* Conditional logistic regression, where one of each set of alternatives was chosen. */
#ifndef ECO_ANALYSIS_CLOGIT_H
#define ECO_ANALYSIS_CLOGIT_H

#include "analysis/moments.h"
#include "base/memory.h"

enum { ECO_MOST_TERMS = 64 };

/* A row for each alternative, and the chosen one first. */
typedef struct {
  const float *rows;
  int count;
  int cluster; /* such as the animal. Those of one cluster come together. */
} eco_stratum;

typedef struct {
  const eco_stratum *strata;
  int count;
  int terms, stride; /* a row is `stride` floats, and begins with its terms */
} eco_choices;

typedef struct {
  eco_estimate estimate; /* NaN if the term adds nothing to those before it */
  double se;             /* the greater of these two: */
  double se_within;      /* from the likelihood, as if all choices were independent */
  double se_among;       /* by the jackknife over clusters; NaN with only one */
  bool unbounded;        /* the likelihood goes on rising with its size */
} eco_coefficient;

typedef struct {
  eco_coefficient coefficients[ECO_MOST_TERMS];
  double log_likelihood, aic;
} eco_clogit;

/* `covariance` has room for the terms squared, or is NULL. A normal distribution that has it gives
 * each coefficient its 95% interval. */
bool eco_clogit_fit(eco_clogit *fit, eco_choices choices, double *covariance, eco_error *error);

#endif
