/* What a study of tracks shows: each observed measure among the simulated ones, and for a fit, the
 * parameters. */
#ifndef ECO_STUDY_COMPARISON_H
#define ECO_STUDY_COMPARISON_H

#include "study/findings.h"
#include "study/sampler.h"

/* An observed measure, and the middle 95% of simulations. */
typedef struct {
  const char *name;
  double observed, mean, low, median, high;
  bool within;
} eco_match;

typedef struct {
  ECO_LIST(eco_match) matches;
  int within;
} eco_check;

enum { ECO_POSTERIOR_BINS = 20 };

typedef struct {
  const eco_parameter_info *info;
  double least, most;      /* of its prior */
  double value, low, high; /* the median, and the 90% interval */
  double
      coverage; /* how often such an interval holds the truth, where runs stand in for the data */
  bool pinned;  /* the interval is under half of the prior */
  bool at_edge;
  double bins[ECO_POSTERIOR_BINS];
} eco_fitted;

typedef struct {
  const eco_study *study;
  eco_arena *arena;
  int runs, accepted, rehearsals;
  ECO_LIST(eco_fitted) fitted;
  eco_check checks[2]; /* of the animals that are fitted, and of those held out */
  double count_error;  /* for a table of counts: the mean absolute error of the simulations' mean */
} eco_comparison;

/* A fit runs the scenario some more, on `jobs` threads, to check the values that it found. */
bool eco_comparison_make(eco_comparison *comparison, eco_findings *findings, int jobs,
                         eco_error *error);

/* Writes comparison.json, report.html and, for a fit, fitted.yaml. */
bool eco_comparison_write(const eco_comparison *comparison, const char *folder, eco_error *error);
void eco_comparison_page(eco_writer *out, const eco_comparison *comparison);

/* Why a fitted value should be doubted; or "". */
const char *eco_fitted_caution(const eco_fitted *fitted);

#endif
