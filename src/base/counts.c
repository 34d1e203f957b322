/* The draw is spent on the likeliest count, and then on those either side of it in turn. */
#include "base/counts.h"

#include <math.h>

#include "base/maths.h"
#include "base/random.h"

#define NEARLY_NORMAL 1e5 /* a variance */
#define NEGLIGIBLE 1e-12

/* The chance of k + 1 over that of k is (lead - slope k) / (k + 1). */
typedef struct {
  double mode, chance, lead, slope;
} counts;

static double search(counts c, double share) {
  double low = c.mode, high = c.mode, below = c.chance, above = c.chance;
  for (share -= c.chance; share > 0 && below + above > NEGLIGIBLE;) {
    above *= fmax(c.lead - c.slope * high, 0) / (high + 1), high++;
    if ((share -= above) <= 0) return high;
    below = low > 0 ? below * low / (c.lead - c.slope * (low - 1)) : 0, low--;
    if ((share -= below) <= 0) return low;
  }
  return c.mode;
}

static double nearly_normal(double mean, double variance, double share) {
  double way = 2 * ECO_PI * eco_random_share((uint64_t)(share * 0x1p52));
  return floor(mean + sqrt(-2 * variance * eco_log(share)) * eco_cos(way) + 0.5);
}

double eco_poisson(double mean, double share) {
  if (!(mean > 0 && mean < 1e30)) return mean == 0 ? 0 : (double)NAN;
  if (mean > NEARLY_NORMAL) return nearly_normal(mean, mean, share);
  double mode = floor(mean);
  return search(
      (counts){mode, eco_exp(mode * eco_log(mean) - mean - eco_log_gamma(mode + 1)), mean, 0},
      share);
}

double eco_binomial(double trials, double chance, double share) {
  double n = floor(trials + 0.5), p = chance;
  if (!(n >= 0 && n < 1e30) || isnan(p)) return (double)NAN;
  if (p > 0.5) return n - eco_binomial(n, 1 - p, share);
  if (p <= 0 || n == 0) return 0;
  if (n * p * (1 - p) > NEARLY_NORMAL) return nearly_normal(n * p, n * p * (1 - p), share);
  if (n > 1e9) return eco_poisson(n * p, share);
  double mode = floor((n + 1) * p), odds = p / (1 - p),
         ways = mode > 0
                    ? eco_log_gamma(n + 1) - eco_log_gamma(mode + 1) - eco_log_gamma(n - mode + 1)
                    : 0;
  return search(
      (counts){mode, eco_exp(ways + mode * eco_log(odds) + n * eco_log(1 - p)), n * odds, odds},
      share);
}
