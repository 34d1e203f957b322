/* 95% intervals for an outcome over seeds. The method follows from what the outcome could be, and
 * allows for what few seeds may not have shown. docs/studies.md states each one. */
#ifndef ECO_ANALYSIS_INTERVALS_H
#define ECO_ANALYSIS_INTERVALS_H

#include "analysis/moments.h"

/* The values that an outcome can take. */
typedef struct {
  double least, most; /* either may be infinite */
  double step;        /* 1 for whole numbers; 0 where they are continuous */
  bool certain;       /* no seed can change it */
  bool events;        /* it counts events, so where none were seen, they are taken to come singly */
  bool estimated; /* the values are pseudo-values, which may lie outside what their mean cannot */
} eco_support;

static inline bool eco_is_yes_or_no(eco_support support) {
  return support.least == 0 && support.most == 1 && support.step == 1;
}

/* One outcome over some seeds. Start it at zero. */
typedef struct {
  eco_moments moments; /* of `a` alone */
  double least, most;
  int64_t at_least, at_most; /* how many have those very values */
} eco_values;

void eco_values_add(eco_values *values, double value);

/* One outcome in two conditions, seed by seed. Start it at zero. */
typedef struct {
  eco_values in, against, difference;
  int64_t higher, lower; /* the seeds in which `in` was; the rest are ties */
} eco_paired;

void eco_paired_add(eco_paired *paired, double in, double against);

eco_estimate eco_mean(const eco_values *values, eco_support support);
eco_estimate eco_mean_difference(const eco_paired *paired, eco_support support);
eco_estimate eco_mean_ratio(const eco_paired *paired, eco_support support);

/* The standard deviation between seeds, or with `relative` that over the mean. Each seed gives one
 * of `values`, and one of `squares`: its squared deviation from the mean. */
eco_estimate eco_spread(const eco_values *values, const eco_values *squares, eco_support support,
                        bool relative);

/* Clopper and Pearson's interval for a share. `trials` need not be whole. */
eco_estimate eco_share(double share, double trials);

#endif
