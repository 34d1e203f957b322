/* Siting: which devices and treatments to use, and where, so that the fewest animals live in the
 * building.
 *
 * Schemes are proposed from the traffic before the devices are due, improved on one set of seeds,
 * and judged on another. */
#ifndef ECO_MODULES_PEST_CONTROL_HOST_SITING_H
#define ECO_MODULES_PEST_CONTROL_HOST_SITING_H

#include "analysis/intervals.h"
#include "base/warnings.h"
#include "modules/pest_control/devices.h"
#include "report/writer.h"
#include "sim/world.h"

typedef struct {
  int kind;
  eco_position at;
  double used; /* its mean catch, or bait eaten */
} eco_post;

typedef struct {
  eco_post all[ECO_MAX_DEVICES];
  int count;
} eco_scheme;

typedef struct {
  const eco_model *model;
  const eco_world *world;    /* at its start, for the values of settings */
  eco_world_options options; /* its seed is the first of the search; those that judge come after */
  const eco_jobs *jobs;
  ECO_LIST(int) kinds; /* that may be used */
  int count;           /* of the one kind; or 0, to spend the budget */
  double budget;
  int rounds, search_seeds, judge_seeds;
  double first_date; /* in seconds since 1970 */
  eco_region *region;
  void (*progress)(int round, double score, double best); /* or NULL */
  eco_warnings warnings;

  /* Results. A score is the mean number alive, from when the devices go down until the run ends. */
  double from, until;
  eco_scheme *scheme;
  int even_kind, even_count;                          /* what it is judged against */
  uint32_t *traffic;                                  /* by cell */
  eco_estimate proposed, even, untreated, difference; /* the last is proposed less even */
} eco_siting;

static inline const eco_device_kind *eco_kind_numbered(const eco_model *model, int kind) {
  return &eco_device_plan_of(&model->plan)->kinds.items[kind];
}

static inline double eco_siting_value(const eco_siting *s, eco_expr setting) {
  return eco_shared_value(&s->world->state, setting);
}

/* Refuses a scenario with no building, or whose floor may not be the real one. */
bool eco_check_floor(const eco_model *model, eco_error *error);

/* The number of the kind with this name, or -1 after an error. */
int eco_kind_named(const eco_model *model, const char *name, eco_site site, eco_error *error);

/* How often one is serviced before the run ends; and its price with all those services. */
int eco_siting_services(const eco_siting *s, int kind);
double eco_siting_price(const eco_siting *s, int kind);

bool eco_siting_find(eco_siting *siting, eco_error *error);

/* What the difference shows, as a sentence. */
const char *eco_siting_verdict(const eco_siting *siting);

/* ---- trials.c ---- */

typedef struct eco_trials eco_trials;

/* Runs every seed until the devices are due, and fills in the siting's traffic. End them even when
 * this fails. */
eco_trials *eco_trials_begin(eco_siting *s, eco_error *error);
void eco_trials_end(eco_trials *trials);

/* Runs the seeds of the search, or those that judge, on from there. It fills in each station's
 * `used`, and gives the scores by seed, until the next call; or NULL. */
const double *eco_trials_run(eco_trials *trials, eco_scheme *scheme, bool judging,
                             eco_error *error);

/* That of the latest run of the search. */
void eco_trials_traffic(const eco_trials *trials, uint32_t *traffic);

/* ---- site_plan.c and site_log.c ---- */

/* A treatment needs no visits, unless they have a price. */
bool eco_siting_is_serviced(const eco_siting *s, int kind);

void eco_siting_write_page(eco_writer *out, const eco_siting *s);
void eco_siting_write_table(eco_writer *out, const eco_siting *s);
void eco_siting_write_log(eco_writer *out, const eco_siting *s);
void eco_siting_write_paper_log(eco_writer *out, const eco_siting *s);

#endif
