/* How much of an outcome's spread comes from parameters that are drawn, and how much from chance.
 * Replicates share a draw two by two: the two differ only by chance, and pairs by both. */
#ifndef ECO_ANALYSIS_DRAW_SPREAD_H
#define ECO_ANALYSIS_DRAW_SPREAD_H

#include "analysis/intervals.h"

/* An outcome in two conditions, `a` and `b`. Start it at zero. */
typedef struct {
  eco_moments means, half_gaps; /* of each pair */
  int64_t awaited;              /* the replicate that completes a pair; or 0 */
  double a, b;                  /* of its partner */
} eco_draw_spread;

static inline int64_t eco_first_of_draw(int64_t replicate) { return replicate - replicate % 2; }

/* Give the replicates that have values, in order. For one condition, `b` is 0. */
void eco_draw_spread_add(eco_draw_spread *spread, int64_t replicate, double a, double b);

/* Each widens an interval that covers only chance, so that it holds what the true parameters would
 * give. With fewer than two whole pairs, there is no interval. */
eco_estimate eco_drawn_mean(const eco_draw_spread *spread, eco_estimate mean, eco_support support);
eco_estimate eco_drawn_difference(const eco_draw_spread *spread, eco_estimate difference,
                                  eco_support support);
eco_estimate eco_drawn_ratio(const eco_draw_spread *spread, eco_estimate ratio);

#endif
