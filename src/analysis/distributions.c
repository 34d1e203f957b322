/* Quantiles, by Newton's method on the incomplete gamma and beta functions. The series and the
 * continued fractions are those of the NIST Digital Library of Mathematical Functions, chapter 8.
 */
#include "analysis/distributions.h"

#include <math.h>
#include <stdbool.h>

#include "base/maths.h"

#define PRECISION 1e-13
#define NEARLY_NORMAL                                                                              \
  2e4 /* past this shape, a correction for skew is good to 1e-5 of the spread                      \
       */
enum { MOST_TERMS = 2000, MOST_TRIES = 200 };

/* By its series, after stepping up. It falls as x rises. */
static double log_less_digamma(double x) {
  double sum = eco_log(x);
  while (x < 16) sum += 1 / x++;
  double r = 1 / (x * x);
  return sum - eco_log(x) + 0.5 / x + r * (1 / 12.0 - r * (1 / 120.0 - r * (1 / 252.0 - r / 240)));
}

double eco_gamma_shape(double mean, double mean_log) {
  double low = 1e-3, high = 1e6, wanted = eco_log(mean) - mean_log;
  for (int i = 0; i < 60; i++) {
    double middle = sqrt(low * high);
    *(log_less_digamma(middle) > wanted ? &low : &high) = middle;
  }
  return low;
}

/* Lentz's method for b0 + a1 / (b1 + a2 / (b2 + ...)). */
typedef struct {
  double value, c, d;
} fraction;

static fraction fraction_from(double b0) { return (fraction){b0, b0, 0}; }

/* Returns whether the term still changed it. */
static bool add_term(fraction *f, double a, double b) {
  f->d = 1 / (b + a * f->d + 1e-300);
  f->c = b + a / f->c + 1e-300;
  f->value *= f->c * f->d;
  return fabs(f->c * f->d - 1) > PRECISION;
}

/* The distribution function at a point, and its slope against the variable that is solved for. */
typedef struct {
  double below, slope;
} level;

typedef struct {
  double a, b, log_scale;
} shapes;

static level gamma_at(shapes s, double log_x) {
  double x = eco_exp(log_x), slope = eco_exp(s.a * log_x - x - s.log_scale);
  if (x < s.a + 1) {
    double term = 1 / s.a, sum = term;
    for (int i = 1; i < MOST_TERMS && term > sum * PRECISION; i++) sum += term *= x / (s.a + i);
    return (level){slope * sum, slope};
  }
  fraction f = fraction_from(x + 1 - s.a);
  for (int i = 1; i < MOST_TERMS && add_term(&f, -i * (i - s.a), x + 2 * i + 1 - s.a);) i++;
  return (level){1 - slope / f.value, slope};
}

static double beta_fraction(double a, double b, double x) {
  fraction f = fraction_from(1);
  for (int m = 0; m < MOST_TERMS; m++) {
    double odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)),
           even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2));
    bool changing = add_term(&f, odd, 1);
    if (!add_term(&f, even, 1) && !changing) break;
  }
  return a * f.value;
}

static level beta_at(shapes s, double log_odds) {
  double x = 1 / (1 + eco_exp(-log_odds)), y = 1 / (1 + eco_exp(log_odds));
  double slope = eco_exp(s.a * eco_log(x) + s.b * eco_log(y) - s.log_scale);
  return (level){x < (s.a + 1) / (s.a + s.b + 2) ? slope / beta_fraction(s.a, s.b, x)
                                                 : 1 - slope / beta_fraction(s.b, s.a, y),
                 slope};
}

/* A step that leaves what is known of the root is replaced by halving. */
static double solve(level (*at)(shapes, double), shapes s, double below, double guess) {
  double least = -700, most = 700, x = fmin(fmax(guess, -600), 600);
  for (int i = 0; i < MOST_TRIES; i++) {
    level here = at(s, x);
    *(here.below < below ? &least : &most) = x;
    double step = fmin(fmax((below - here.below) / here.slope, -fabs(x) - 2), fabs(x) + 2);
    if (fabs(step) < 1e-9) return x + step;
    x = x + step > least && x + step < most ? x + step : (least + most) / 2;
  }
  return x;
}

static double normal_point(double below) {
  return below < 0.5 ? -ECO_NORMAL_POINT : ECO_NORMAL_POINT;
}

/* Cornish and Fisher's first correction. */
static double nearly_normal(double below, double mean, double deviation, double skew) {
  double z = normal_point(below);
  return mean + deviation * (z + skew * (z * z - 1) / 6);
}

double eco_gamma_quantile(double below, double shape) {
  if (shape > NEARLY_NORMAL) return nearly_normal(below, shape, sqrt(shape), 2 / sqrt(shape));
  return eco_exp(solve(gamma_at, (shapes){shape, 0, eco_log_gamma(shape)}, below,
                       eco_log(shape) + normal_point(below) / sqrt(shape + 1)));
}

double eco_beta_quantile(double below, double a, double b) {
  double sum = a + b;
  if (a > b) return 1 - eco_beta_quantile(1 - below, b, a);
  if (a > NEARLY_NORMAL)
    return nearly_normal(below, a / sum, sqrt(a * b / (sum + 1)) / sum,
                         2 * (b - a) * sqrt((sum + 1) / (a * b)) / (sum + 2));
  if (b > 1e9) return eco_gamma_quantile(below, a) / sum;
  shapes s = {a, b, eco_log_gamma(a) + eco_log_gamma(b) - eco_log_gamma(sum)};
  double guess = eco_log(a / b) + normal_point(below) * sqrt(1 / (a + 1) + 1 / (b + 1));
  return 1 / (1 + eco_exp(-solve(beta_at, s, below, guess)));
}

/* Past 30, the Cornish-Fisher series is good to seven decimal places. */
double eco_t_point(double freedom) {
  if (!(freedom >= 1)) return (double)NAN;
  if (freedom <= 30)
    return sqrt(freedom * (1 / eco_beta_quantile(2 * ECO_TAIL, freedom / 2, 0.5) - 1));
  double n = freedom, z = ECO_NORMAL_POINT, s = z * z;
  double terms[] = {(s + 1) / 4, ((5 * s + 16) * s + 3) / 96,
                    (((3 * s + 19) * s + 17) * s - 15) / 384,
                    ((((79 * s + 776) * s + 1482) * s - 1920) * s - 945) / 92160};
  return z * (1 + (terms[0] + (terms[1] + (terms[2] + terms[3] / n) / n) / n) / n);
}
