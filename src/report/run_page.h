/* report.html for one run. */
#ifndef ECO_REPORT_RUN_PAGE_H
#define ECO_REPORT_RUN_PAGE_H

#include "base/warnings.h"
#include "report/history.h"
#include "report/writer.h"

typedef enum { ECO_FINISHED, ECO_INTERRUPTED, ECO_FAILED } eco_ending;

static inline const char *eco_ending_name(eco_ending ending) {
  return ending == ECO_FINISHED ? "finished" : ending == ECO_INTERRUPTED ? "interrupted" : "failed";
}

/* What is known of a run, beyond its world. */
typedef struct {
  const char *scenario, *seed; /* as the user gave them */
  const char *command;         /* that runs it again */
  const double *parameters;    /* as it began */
  const double *measures;      /* as it ended */
  double seconds;
  int threads;
  eco_ending ending;
  const eco_error *failure;
  eco_warnings warnings;
} eco_run_account;

void eco_run_page(eco_writer *out, const eco_history *history, const eco_world *world,
                  const eco_run_account *account);

#endif
