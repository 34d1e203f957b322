/* Estimates with 95% intervals, from values that arrive one at a time and are not kept. */
#ifndef ECO_STATS_INTERVALS_H
#define ECO_STATS_INTERVALS_H

#include "base/view.h"

/* Running means, and sums of products of deviations, of pairs (a, b). Start it at zero. */
typedef struct {
  int64_t count;
  double a, b, aa, bb, ab;
  bool graded; /* some a was neither 0 nor 1 */
} eco_moments;

void eco_moments_add(eco_moments *moments, double a, double b);
double eco_moments_deviation(const eco_moments *moments); /* of a; NaN for fewer than two */

/* The point of Student's t that leaves 2.5% above it. */
double eco_t_point(int64_t freedom);

eco_estimate eco_mean(const eco_moments *moments); /* of a */

/* The same, but where every a is 0 or 1 the interval is Wilson's, which has width when all agree.
 */
eco_estimate eco_mean_or_share(const eco_moments *moments);

/* The mean of a over the mean of b, by Fieller's interval. It is unbounded when b might be 0. */
eco_estimate eco_ratio(const eco_moments *moments);

/* Pearson's, by Fisher's interval. */
eco_estimate eco_correlation(const eco_moments *moments);

/* A standard deviation, where each a is a squared deviation from the mean of the values. */
eco_estimate eco_deviation(const eco_moments *squares);

#endif
