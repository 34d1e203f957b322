/* Approximate Bayesian computation from a table of simulations.
 *
 * Summaries are ranked. Regressions over the whole table turn them into one guess for each
 * parameter, and the runs whose guesses are nearest to the data's are accepted. A regression among
 * those then moves each to where the data are. */
#ifndef ECO_ANALYSIS_ABC_H
#define ECO_ANALYSIS_ABC_H

#include "base/memory.h"

enum { ECO_FEWEST_ABC_RUNS = 50 };

/* Fill in the first five. Both tables go run by run; a summary may be NaN. */
typedef struct {
  int runs, parameters, summaries;
  const double *shares; /* each parameter, as a share of its range */
  const double *values;

  int used, accepted; /* summaries, and runs */
  int *columns;       /* of those that are used */
  double *sorted;     /* their values, column by column */
  double *ranks;      /* by run: 1, and then each that is used */
  double *slopes;     /* by parameter, over a row of `ranks` */
  double *guesses;    /* by run and parameter */
} eco_abc;

/* A summary is left out if `observed` lacks it, or if it never varies. */
bool eco_abc_prepare(eco_abc *abc, const double *observed, eco_region *region, eco_error *error);

/* Fills in `accepted` equally weighted draws of all the parameters, as shares. `without` is a run
 * to leave out, or -1. */
bool eco_abc_draw(const eco_abc *abc, const double *observed, int without, double *draws,
                  eco_error *error);

#endif
