/* What a study's runs show. Each figure is a pass over the store, so memory does not grow with the
 * number of runs. */
#ifndef ECO_STUDY_FINDINGS_H
#define ECO_STUDY_FINDINGS_H

#include "stats/intervals.h"
#include "study/store.h"

/* One outcome in one condition. */
typedef struct {
  eco_moments moments;
  int64_t censored; /* runs that never reached a `time_until` */
} eco_cell;

typedef struct {
  int outcome;
  const char *in, *against;
  eco_estimate difference;
} eco_effect;

typedef struct {
  int outcome, factor;
  const char *index; /* such as "total" */
  eco_estimate estimate;
} eco_sensitivity;

typedef enum { ECO_HOLDS, ECO_FAILS, ECO_UNCLEAR } eco_verdict;

typedef struct {
  eco_estimate estimate;
  eco_verdict verdict;
  const char *statistic, *expected; /* in words */
} eco_judgement;

typedef struct {
  const eco_study *study;
  eco_store *store;
  eco_arena arena;
  eco_error *error;
  int64_t ok, failed, missing;
  ECO_LIST(eco_effect) effects;
  ECO_LIST(eco_sensitivity) sensitivities;
  ECO_LIST(eco_judgement) judgements; /* by claim */
} eco_findings;

extern const char *const eco_verdict_names[];

/* Free the arena afterwards, even when this fails. */
bool eco_findings_make(eco_findings *findings, const eco_study *study, eco_store *store,
                       eco_error *error);
void eco_find_sensitivities(eco_findings *findings);

/* Fills in a cell for each outcome. */
void eco_find_cells(const eco_findings *findings, int64_t condition, eco_cell *cells);

/* Writes the tables and the report; or for a study of tracks, only the runs. Each file appears
 * whole or not at all. */
bool eco_findings_write(eco_findings *findings, const char *folder, eco_error *error);
void eco_findings_page(eco_writer *out, const eco_findings *findings);

/* The commands that repeat one run by itself, on one line. */
const char *eco_rerun_command(const eco_study *study, const eco_result *result, eco_arena *arena,
                              eco_error *error);

#endif
