/* A study: a scenario, a design, seeds, what to take from each run, and what is claimed of it. */
#ifndef ECO_STUDY_STUDY_H
#define ECO_STUDY_STUDY_H

#include "analysis/intervals.h"
#include "base/number.h"
#include "base/warnings.h"
#include "model/extents.h"
#include "study/design.h"

enum {
  ECO_MAX_OUTCOMES = 200,
  ECO_MAX_SERIES = 24,
  ECO_SERIES_POINTS = 101,
  /* Series are kept only for what a chart can show. */
  ECO_DRAWN_CONDITIONS = 16,
  ECO_DRAWN_REPLICATES = 200
};

typedef enum {
  ECO_FINAL,
  ECO_MEAN,
  ECO_LEAST,
  ECO_MOST,
  ECO_EVENTS,
  ECO_BURSTINESS,
  ECO_TIME_UNTIL,
  ECO_REBOUND
} eco_tally_kind;

/* What sort of number an outcome is. */
typedef enum { ECO_YES_OR_NO, ECO_A_COUNT, ECO_A_TIME, ECO_A_QUANTITY } eco_outcome_kind;

extern const char *const eco_outcome_kind_names[];

typedef struct {
  const char *name, *doc;
  eco_site site;
  eco_tally_kind tally;
  eco_query query;
  double from, to, every;
  double fall; /* above 0 where a time is until the value has fallen by this share */
  int event_kind, species, other_species; /* -1 for any */
  const char *detail;                     /* or NULL */
  bool of_viability; /* its value comes from viability_watch.c, and not from its query */

  /* These follow from its definition. */
  eco_outcome_kind kind;
  eco_dimension dimension;
  eco_support support;
} eco_outcome;

/* Whether it is taken over a window whose end is given, and not wherever the run ends. */
static inline bool eco_has_own_end(const eco_outcome *outcome) { return isfinite(outcome->to); }

typedef struct {
  const char *name;
  eco_query query;
  eco_support support;
} eco_series;

/* Some of the conditions: the one with a name, or those in which factors have given values. */
typedef struct {
  int64_t condition;            /* or -1 */
  ECO_LIST(eco_setting) values; /* each `parameter` is a factor's number */
  const char *text;
} eco_selection;

typedef enum { ECO_OF_MEAN, ECO_OF_RATIO, ECO_OF_SPREAD, ECO_OF_RELATIVE_SPREAD } eco_statistic;

typedef struct {
  const char *text, *published;
  int outcome;
  eco_statistic statistic;
  eco_selection in, against;
  bool compares;
  double least, most; /* what is expected */
  bool strict;        /* the ends themselves are not */
} eco_claim_spec;

typedef struct {
  eco_region region;
  eco_document *document; /* or NULL */
  const eco_node *root;
  const char *file, *title, *doc, *source, *scenario;
  const char *version; /* of the Ecotone whose runs these are */
  bool scenario_is_shipped;
  bool stored; /* it comes from a plan, and so must open whatever is now refused */
  ECO_LIST(eco_error) warnings;
  eco_model *model;

  ECO_LIST(eco_setting) settings; /* for every run */
  ECO_LIST(int) drawn;            /* the parameters that come from their `draws` */
  eco_design design;
  ECO_LIST(const char *) seeds; /* when they are listed */
  uint64_t first_seed;
  int64_t replicates;
  enum { ECO_SEEDS_AS_SUITS_THE_DESIGN, ECO_SEEDS_PAIRED, ECO_SEEDS_APART } seeding;

  int64_t steps; /* or -1 */
  double time;   /* or -1, for the scenario's duration */
  double burn_in;
  bool branches, stops;
  eco_query stop;
  ECO_LIST(eco_outcome) outcomes;
  ECO_LIST(eco_series) series;
  bool series_chosen;
  ECO_LIST(eco_claim_spec) claims;
  struct eco_sampler *sampler;     /* or NULL */
  struct eco_viability *viability; /* or NULL */

  /* The parameters that have a column: the factors, and then the other settings. */
  ECO_LIST(int) columns;
  const char *headings[2 * ECO_MAX_FACTORS]; /* their names, told apart from the fixed columns */
  eco_extent *parameters;                    /* what each is set to, over all the conditions */
  uint64_t digest; /* of all but the scenario that can change a run's result */
} eco_study;

extern const eco_table eco_study_table, eco_outcome_table, eco_claim_table;

eco_study *eco_study_create(eco_error *error);
void eco_study_destroy(eco_study *study);

/* Reads `study->root`. It loads the scenario, unless `study->model` is there already. */
bool eco_study_read(eco_study *study, eco_error *error);
bool eco_outcomes_read(eco_study *study, const eco_record *record, eco_error *error);
void eco_outcomes_classify(eco_study *study);
bool eco_study_check_settings(eco_study *study, const eco_record *record, eco_error *error);
bool eco_claims_read(eco_study *study, const eco_record *record, eco_error *error);

/* Runs go through every condition with one seed, and then with the next. So a study that is cut
 * short is balanced, and more replicates only add runs at the end. */
static inline int64_t eco_study_runs(const eco_study *study) {
  return study->replicates * study->design.conditions;
}
static inline int64_t eco_study_run(const eco_study *study, int64_t condition, int64_t replicate) {
  return replicate * study->design.conditions + condition;
}

/* That version gave every sample the same seed, and ended each window where its run stopped. */
static inline bool eco_study_ran_on_0_1(const eco_study *study) {
  return eco_same(study->version, "0.1.0");
}

/* How many runs in a row share a seed. It is all the conditions when seeds are paired. */
int64_t eco_study_runs_per_seed(const eco_study *study);

static inline bool eco_study_pairs_seeds(const eco_study *study) {
  return eco_study_runs_per_seed(study) == study->design.conditions;
}

/* Its warnings, its scenario's and its data's. */
eco_warnings eco_study_warnings(const eco_study *study, eco_region *region, eco_error *error);

uint64_t eco_study_seed(const eco_study *study, int64_t run);
eco_digits eco_study_seed_text(const eco_study *study, int64_t run);

/* The value of one of `columns`. */
double eco_study_value(const eco_study *study, int64_t condition, int column);
const char *eco_study_column_name(const eco_study *study, int column);

bool eco_selects(const eco_selection *selection, const eco_design *design, int64_t condition);

/* The first selected condition after `after`; or -1. */
int64_t eco_next_selected(const eco_selection *selection, const eco_design *design, int64_t after);

#endif
