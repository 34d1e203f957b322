/* Running moments, and the classical intervals. */
#include "analysis/moments.h"

#include <math.h>

#include "analysis/distributions.h"
#include "base/maths.h"

/* Welford's update, which loses nothing to a large mean. */
void eco_moments_add(eco_moments *m, double a, double b) {
  double off_a = a - m->a, off_b = b - m->b, count = (double)++m->count;
  m->a += off_a / count;
  m->b += off_b / count;
  m->aa += off_a * (a - m->a);
  m->bb += off_b * (b - m->b);
  m->ab += off_a * (b - m->b);
}

double eco_moments_deviation(const eco_moments *m) {
  return m->count > 1 ? sqrt(m->aa / (double)(m->count - 1)) : (double)NAN;
}

eco_estimate eco_bare_estimate(double value, int64_t count) {
  return (eco_estimate){count ? value : (double)NAN, (double)NAN, (double)NAN, count};
}

eco_estimate eco_student(const eco_moments *m) {
  if (m->count < 2) return eco_bare_estimate(m->a, m->count);
  double half =
      eco_t_point((double)m->count - 1) * eco_moments_deviation(m) / sqrt((double)m->count);
  return (eco_estimate){m->a, m->a - half, m->a + half, m->count};
}

/* The ratios r for which the mean of a - r b cannot be told from 0. */
eco_estimate eco_fieller(const eco_moments *m) {
  double value = m->b != 0 ? m->a / m->b : (double)NAN, n = (double)m->count;
  if (m->count < 2 || isnan(value)) return eco_bare_estimate(value, m->count);
  double t = eco_t_point((double)m->count - 1), k = t * t / (n * (n - 1));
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
  if (m->count < 4) return eco_bare_estimate(r, m->count);
  double grown = eco_exp(2 * ECO_NORMAL_POINT / sqrt((double)m->count - 3)),
         w = (grown - 1) / (grown + 1);
  return (eco_estimate){r, (r - w) / (1 - r * w), (r + w) / (1 + r * w), m->count};
}
