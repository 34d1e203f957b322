/* Running moments of pairs, and the classical 95% intervals that follow from them. Values arrive
 * one at a time, and are not kept. */
#ifndef ECO_ANALYSIS_MOMENTS_H
#define ECO_ANALYSIS_MOMENTS_H

#include "ecotone/core.h"

/* The ends of the 95% interval are NaN where there are too few values, and may be infinite. */
typedef struct {
  double value, low, high;
  int64_t count;
} eco_estimate;

/* Means, and sums of products of deviations, of pairs (a, b). Start it at zero. */
typedef struct {
  int64_t count;
  double a, b, aa, bb, ab;
} eco_moments;

void eco_moments_add(eco_moments *moments, double a, double b);
double eco_moments_deviation(const eco_moments *moments); /* of a; NaN for fewer than two */

/* The mean of a, by Student's interval. */
eco_estimate eco_student(const eco_moments *moments);

/* The mean of a over the mean of b, by Fieller's interval. It is unbounded when b might be 0. */
eco_estimate eco_fieller(const eco_moments *moments);

/* Pearson's, by Fisher's interval. */
eco_estimate eco_correlation(const eco_moments *moments);

/* An estimate that has no interval, and with no values not even a value. */
eco_estimate eco_bare_estimate(double value, int64_t count);

#endif
