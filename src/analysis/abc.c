/* Approximate Bayesian computation. */
#include "analysis/abc.h"

#include <math.h>
#include <string.h>

#include "analysis/cholesky.h"
#include "base/maths.h"
#include "base/sort.h"

#define RIDGE 1e-4 /* for each row; summaries are often nearly the same thing */

/* Least squares by the normal equations. */
static eco_cholesky factorise(const double *rows, int count, int width, eco_region *region,
                              eco_error *error) {
  double *products = ECO_NEW(region, double, width *width, error);
  if (!products) return (eco_cholesky){0};
  for (int i = 0; i < width; i++)
    for (int j = 0; j <= i; j++) {
      double sum = i == j ? RIDGE * count * (i ? 1 : 1e-6) : 0;
      for (const double *row = rows; row < rows + (size_t)count * (size_t)width; row += width)
        sum += row[i] * row[j];
      products[i * width + j] = sum;
    }
  return eco_cholesky_of(products, width);
}

static void fit(eco_cholesky r, const double *rows, int count, const double *targets, int stride,
                double *slopes) {
  memset(slopes, 0, (size_t)r.width * sizeof *slopes);
  for (int row = 0; row < count; row++)
    for (int i = 0; i < r.width; i++)
      slopes[i] += rows[row * r.width + i] * targets[(size_t)row * (size_t)stride];
  eco_cholesky_solve(r, slopes);
}

static double lowest_if_nan(double value) { return isnan(value) ? -(double)INFINITY : value; }

static int count_below(const double *sorted, int count, double value, bool or_equal) {
  int low = 0;
  while (low < count) {
    int middle = (low + count) / 2;
    if (sorted[middle] < value || (or_equal && sorted[middle] == value))
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

/* Ranks go from -1/2 to 1/2, so data beyond every run are not extrapolated to. */
static void rank_row(const eco_abc *abc, const double *values, double *row) {
  row[0] = 1;
  for (int i = 0; i < abc->used; i++) {
    const double *sorted = abc->sorted + (size_t)i * (size_t)abc->runs;
    double value = lowest_if_nan(values[abc->columns[i]]);
    row[i + 1] = (count_below(sorted, abc->runs, value, false) +
                  count_below(sorted, abc->runs, value, true)) /
                     (2.0 * abc->runs) -
                 0.5;
  }
}

bool eco_abc_prepare(eco_abc *abc, const double *observed, eco_region *region, eco_error *error) {
  size_t runs = (size_t)abc->runs, summaries = (size_t)abc->summaries,
         parameters = (size_t)abc->parameters;
  abc->accepted = (int)fmin(abc->runs / 2.0, fmax(200, 4 * sqrt(abc->runs)));
  abc->columns = ECO_NEW(region, int, summaries, error);
  abc->sorted = ECO_NEW(region, double, runs *summaries, error);
  abc->ranks = ECO_NEW(region, double, runs *(summaries + 1), error);
  abc->slopes = ECO_NEW(region, double, parameters *(summaries + 1), error);
  abc->guesses = ECO_NEW(region, double, runs *parameters, error);
  if (eco_failed(error)) return false;
  for (size_t i = 0; i < summaries; i++) {
    double *sorted = abc->sorted + (size_t)abc->used * runs;
    for (size_t run = 0; run < runs; run++)
      sorted[run] = lowest_if_nan(abc->values[run * summaries + i]);
    eco_sort_values(sorted, abc->runs);
    if (!isnan(observed[i]) && sorted[0] < sorted[runs - 1]) abc->columns[abc->used++] = (int)i;
  }
  size_t width = (size_t)abc->used + 1;
  for (size_t run = 0; run < runs; run++)
    rank_row(abc, abc->values + run * summaries, abc->ranks + run * width);
  eco_cholesky whole = factorise(abc->ranks, abc->runs, (int)width, region, error);
  for (size_t p = 0; whole.factor && p < parameters; p++) {
    fit(whole, abc->ranks, abc->runs, abc->shares + p, abc->parameters, abc->slopes + p * width);
    for (size_t run = 0; run < runs; run++)
      abc->guesses[run * parameters + p] =
          eco_dot(abc->slopes + p * width, abc->ranks + run * width, (int)width);
  }
  return whole.factor;
}

/* Fills in the nearest runs first. */
static void sort_by_distance(const eco_abc *abc, const double *guess, int without,
                             eco_keyed_row *order) {
  for (int run = 0; run < abc->runs; run++) {
    float squared = run == without ? INFINITY : 0;
    for (int p = 0; p < abc->parameters; p++) {
      double gap = abc->guesses[run * abc->parameters + p] - guess[p];
      squared += (float)(gap * gap);
    }
    order[run].row = (uint32_t)run;
    memcpy(&order[run].key, &squared,
           sizeof squared); /* such floats are in the order of their bits */
  }
  eco_sort_rows(order, order + abc->runs, abc->runs);
}

static double log_odds(const eco_abc *abc, double share) {
  share = fmin(fmax(share, 0.5 / abc->runs), 1 - 0.5 / abc->runs);
  return eco_log(share / (1 - share));
}

/* Each residual is the one that the run would have had if it were left out of the regression. Where
 * over one in 50 would be moved out of range, they are moved as log odds instead. */
static void adjust(const eco_abc *abc, const double *rows, int width, double *draws,
                   eco_region *region, eco_error *error) {
  eco_cholesky local = factorise(rows, abc->accepted, width, region, error);
  double *slopes = ECO_NEW(region, double, width, error),
         *kept = ECO_NEW(region, double, abc->accepted, error),
         *moved = ECO_NEW(region, double, abc->accepted, error);
  if (eco_failed(error)) return;
  for (int i = 0; i < abc->accepted; i++) {
    eco_cholesky_forwards(
        local, memcpy(slopes, rows + (size_t)i * (size_t)width, (size_t)width * sizeof *slopes));
    kept[i] = fmax(1 - eco_dot(slopes, slopes, width), 0.2);
  }
  for (int p = 0; p < abc->parameters; p++)
    for (bool as_odds = false, done = false; !done; as_odds = true) {
      int strays = 0;
      for (int i = 0; i < abc->accepted; i++)
        moved[i] = as_odds ? log_odds(abc, draws[i * abc->parameters + p])
                           : draws[i * abc->parameters + p];
      fit(local, rows, abc->accepted, moved, 1, slopes);
      for (int i = 0; i < abc->accepted; i++) {
        moved[i] = slopes[0] +
                   (moved[i] - eco_dot(slopes, rows + (size_t)i * (size_t)width, width)) / kept[i];
        if (as_odds) moved[i] = 1 / (1 + eco_exp(-moved[i]));
        strays += moved[i] < 0 || moved[i] > 1;
      }
      done = 50 * strays <= abc->accepted;
      for (int i = 0; done && i < abc->accepted; i++)
        draws[i * abc->parameters + p] = fmin(fmax(moved[i], 0), 1);
    }
}

/* The second regression is on the summaries if there are runs enough, and otherwise on the guesses.
 */
bool eco_abc_draw(const eco_abc *abc, const double *observed, int without, double *draws,
                  eco_error *error) {
  eco_region region = eco_region_make(NULL);
  int ranked = abc->used + 1, parameters = abc->parameters;
  bool by_summaries = 6 * abc->used <= abc->accepted;
  int width = by_summaries ? ranked : parameters + 1;
  double *own = ECO_NEW(&region, double, ranked + parameters, error),
         *rows = ECO_NEW(&region, double, abc->accepted *width, error);
  eco_keyed_row *order = ECO_NEW(&region, eco_keyed_row, 2 * abc->runs, error);
  if (own && rows && order) {
    double *guess = own + ranked;
    rank_row(abc, observed, own);
    for (int p = 0; p < parameters; p++)
      guess[p] = eco_dot(abc->slopes + (size_t)p * (size_t)ranked, own, ranked);
    sort_by_distance(abc, guess, without, order);
    for (int i = 0; i < abc->accepted; i++) {
      int run = (int)order[i].row;
      for (int j = 0; j < width; j++)
        rows[i * width + j] = !j ? 1
                              : by_summaries
                                  ? abc->ranks[run * ranked + j] - own[j]
                                  : abc->guesses[run * parameters + j - 1] - guess[j - 1];
      for (int p = 0; p < parameters; p++)
        draws[i * parameters + p] = abc->shares[run * parameters + p];
    }
    adjust(abc, rows, width, draws, &region, error);
  }
  eco_region_free(&region);
  return !eco_failed(error);
}
