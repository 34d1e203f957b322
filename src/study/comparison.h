/* What a study of tracks shows: each observed measure among the simulated ones, and for a fit, the
 * parameters. */
#ifndef ECO_STUDY_COMPARISON_H
#define ECO_STUDY_COMPARISON_H

#include "study/check.h"
#include "study/findings.h"
#include "study/sampler.h"

enum { ECO_POSTERIOR_BINS = 20 };

typedef struct {
  const eco_parameter_info *info;
  double least, most;      /* of its prior */
  double value, low, high; /* the median, and the 90% interval */
  double
      coverage; /* how often such an interval holds the truth, where runs stand in for the data */
  bool pinned;  /* the interval is under half of the prior */
  bool at_edge, by_ratio;
  double bins[ECO_POSTERIOR_BINS];
} eco_fitted;

typedef struct {
  const eco_study *study;
  eco_region *region;
  eco_warnings warnings;
  int runs, accepted, rehearsals;
  const double
      *draws; /* from the fit: for each that is accepted, each parameter's share of its range */
  ECO_LIST(eco_fitted) fitted;
  eco_check checks[2]; /* of the animals that are fitted, and of those held out */
  const char *misfit;  /* the measures that no value in range comes near, where the model does not
                          fit; or NULL */
  double count_error;  /* for a table of counts: the mean absolute error of the simulations' mean */
} eco_comparison;

bool eco_comparison_make(eco_comparison *comparison, eco_findings *findings, eco_error *error);

/* A fit is checked by more runs, at the values that it found. Give these to a runner, with a keeper
 * for the digest; and then finish the checks. A comparison has none. */
eco_extra_runs eco_comparison_check_runs(const eco_comparison *comparison, uint64_t *digest);
bool eco_comparison_finish_checks(eco_comparison *comparison, eco_store *store, eco_error *error);

/* Drafts comparison.json, report.html and, for a fit, fitted.yaml. */
bool eco_comparison_write(const eco_comparison *comparison, eco_folder *folder, eco_error *error);

/* The scenario is named as a file in `folder` would name it. */
void eco_comparison_json(eco_writer *out, const eco_comparison *c, const char *folder);
void eco_comparison_page(eco_writer *out, const eco_comparison *comparison);

#define ECO_MISFIT "The model does not fit: no values in range come near the data's "

/* Why a fitted value should be doubted; or "". */
const char *eco_fitted_caution(const eco_fitted *fitted);

#endif
