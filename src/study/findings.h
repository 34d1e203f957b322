/* What a study's runs show. Each figure is a pass over the store, so memory does not grow with the
 * number of runs, but for a study of times. */
#ifndef ECO_STUDY_FINDINGS_H
#define ECO_STUDY_FINDINGS_H

#include "output/folder.h"
#include "study/readings.h"

/* An estimate, with all that must be shown wherever it is. */
typedef struct {
  eco_estimate estimate;
  int outcome;
  bool has_unit; /* the outcome's; a ratio or a correlation has none */
  bool by_seed;  /* each seed gave one value, and so counts only if all its runs have one */
  eco_gaps gaps;
  double horizon;   /* that a time is restricted to; or infinity */
  double deviation; /* between seeds, where the estimate is one condition's mean */
} eco_finding;

typedef struct {
  const char *in, *against;
  eco_finding difference;
} eco_effect;

typedef struct {
  int factor;
  const char *index; /* such as "total" */
  eco_finding finding;
} eco_sensitivity;

typedef enum { ECO_HOLDS, ECO_FAILS, ECO_UNCLEAR } eco_verdict;

typedef struct {
  eco_finding finding;
  eco_verdict verdict;
  const char *statistic, *expected; /* in words */
} eco_judgement;

typedef struct {
  const eco_study *study;
  eco_store *store;
  eco_region region;
  eco_error *error;
  eco_readings readings;
  eco_warnings warnings;
  int64_t ok, failed, missing;
  ECO_LIST(eco_effect) effects;
  ECO_LIST(eco_sensitivity) sensitivities;
  ECO_LIST(eco_judgement) judgements; /* by claim */
} eco_findings;

extern const char *const eco_verdict_names[];

/* Free the region afterwards, even when this fails. */
bool eco_findings_make(eco_findings *findings, const eco_study *study, eco_store *store,
                       eco_error *error);
void eco_find_sensitivities(eco_findings *findings);

void eco_judge_claims(eco_findings *findings);

/* Fills in the mean of each outcome in one condition. */
void eco_find_means(const eco_findings *findings, int64_t condition, eco_finding *means);

/* Fills in, for each outcome, the mean in `in`; or its difference from, or ratio to, that in
 * `against`. */
void eco_find_comparison(const eco_findings *findings, const eco_selection *in,
                         const eco_selection *against, bool ratio, eco_finding *found);

/* Whether a study of this kind has the file among its results. */
bool eco_study_writes(const eco_study *study, const char *name);

/* Drafts the tables and the report; or for a study of tracks, only the runs. */
bool eco_findings_write(const eco_findings *findings, eco_folder *folder, eco_error *error);
void eco_findings_page(eco_writer *out, const eco_findings *findings);

/* The commands that repeat one run by itself, on one line. */
const char *eco_rerun_command(const eco_study *study, const eco_result *result, eco_region *region,
                              eco_error *error);

#endif
