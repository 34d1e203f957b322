/* Estimates with 95% intervals. */
#include "stats/intervals.h"

#include <math.h>

#include "base/limits.h"
#include "base/maths.h"

#define NORMAL_POINT 1.959963984540054

/* Welford's update, which loses nothing to a large mean. */
void eco_moments_add(eco_moments *m, double a, double b) {
  double off_a = a - m->a, off_b = b - m->b, count = (double)++m->count;
  m->graded |= a != 0 && a != 1;
  m->a += off_a / count;
  m->b += off_b / count;
  m->aa += off_a * (a - m->a);
  m->bb += off_b * (b - m->b);
  m->ab += off_a * (b - m->b);
}

double eco_moments_deviation(const eco_moments *m) {
  return m->count > 1 ? sqrt(m->aa / (double)(m->count - 1)) : (double)NAN;
}

/* Beyond the table, the Cornish-Fisher series is good to five decimal places. */
double eco_t_point(int64_t freedom) {
  static const double table[] = {12.7062047, 4.3026527, 3.1824463, 2.7764451, 2.5705818, 2.4469119,
                                 2.3646243,  2.3060041, 2.2621572, 2.2281389, 2.2009852, 2.1788128};
  if (freedom < 1) return (double)NAN;
  if (freedom <= ECO_COUNT_OF(table)) return table[freedom - 1];
  double n = (double)freedom, z = NORMAL_POINT, s = z * z;
  double terms[] = {(s + 1) / 4, ((5 * s + 16) * s + 3) / 96,
                    (((3 * s + 19) * s + 17) * s - 15) / 384,
                    ((((79 * s + 776) * s + 1482) * s - 1920) * s - 945) / 92160};
  return z * (1 + (terms[0] + (terms[1] + (terms[2] + terms[3] / n) / n) / n) / n);
}

static eco_estimate unknown(const eco_moments *m, double value) {
  return (eco_estimate){m->count ? value : (double)NAN, (double)NAN, (double)NAN, m->count};
}

eco_estimate eco_mean(const eco_moments *m) {
  if (m->count < 2) return unknown(m, m->a);
  double half = eco_t_point(m->count - 1) * eco_moments_deviation(m) / sqrt((double)m->count);
  return (eco_estimate){m->a, m->a - half, m->a + half, m->count};
}

eco_estimate eco_mean_or_share(const eco_moments *m) {
  if (m->graded || m->count < 2) return eco_mean(m);
  double share = m->a, k = NORMAL_POINT * NORMAL_POINT / (double)m->count;
  double centre = (share + k / 2) / (1 + k),
         half = sqrt(k * share * (1 - share) + k * k / 4) / (1 + k);
  return (eco_estimate){share, share > 0 ? centre - half : 0, share < 1 ? centre + half : 1,
                        m->count};
}

/* The ratios r for which the mean of a - r b cannot be told from 0. */
eco_estimate eco_ratio(const eco_moments *m) {
  double value = m->b != 0 ? m->a / m->b : (double)NAN, n = (double)m->count;
  if (m->count < 2 || isnan(value)) return unknown(m, value);
  double t = eco_t_point(m->count - 1), k = t * t / (n * (n - 1));
  double square = m->b * m->b - k * m->bb;
  if (square <= 0) return (eco_estimate){value, -(double)INFINITY, (double)INFINITY, m->count};
  double lean = k * (m->ab - value * m->bb),
         rest = k * fmax(m->aa - 2 * value * m->ab + value * value * m->bb, 0);
  double root = sqrt(lean * lean + square * rest);
  return (eco_estimate){value, value - (lean + root) / square, value - (lean - root) / square,
                        m->count};
}

eco_estimate eco_correlation(const eco_moments *m) {
  double r =
      m->aa > 0 && m->bb > 0 ? fmax(-1, fmin(1, m->ab / sqrt(m->aa) / sqrt(m->bb))) : (double)NAN;
  if (m->count < 4) return unknown(m, r);
  double grown = eco_exp(2 * NORMAL_POINT / sqrt((double)m->count - 3)),
         w = (grown - 1) / (grown + 1);
  return (eco_estimate){r, (r - w) / (1 - r * w), (r + w) / (1 + r * w), m->count};
}

/* The interval is taken on the logarithm of the variance. Its width is at least that for normal
 * values, since a few values seldom show how heavy their tails are. */
eco_estimate eco_deviation(const eco_moments *squares) {
  double n = (double)squares->count;
  if (squares->count < 2) return unknown(squares, (double)NAN);
  double value = sqrt(squares->a * n / (n - 1));
  if (value == 0) return (eco_estimate){0, 0, 0, squares->count};
  double error = fmax(eco_moments_deviation(squares) / squares->a, sqrt(2)) / sqrt(n - 1);
  double factor = eco_exp(eco_t_point(squares->count - 1) * error / 2);
  return (eco_estimate){value, value / factor, value * factor, squares->count};
}

eco_estimate eco_estimate_mean(const double *values, size_t count) {
  eco_moments moments = {0};
  for (size_t i = 0; i < count; i++)
    if (!isnan(values[i])) eco_moments_add(&moments, values[i], 0);
  return eco_mean(&moments);
}
