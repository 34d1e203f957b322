/* A one-way analysis of variance with two replicates to a draw. tests/unit/test_calibration.c
 * measures the coverage. */
#include "analysis/draw_spread.h"

#include <math.h>

#include "analysis/distributions.h"

#define HIDDEN                                                                                     \
  1.25 /* standard errors; with fewer, intervals cover under 94% where the draws add little */
#define UNBOUNDED ((double)INFINITY)

void eco_draw_spread_add(eco_draw_spread *s, int64_t replicate, double a, double b) {
  if (replicate == eco_first_of_draw(replicate)) {
    s->awaited = replicate + 1, s->a = a, s->b = b;
  } else if (replicate == s->awaited) {
    eco_moments_add(&s->means, (a + s->a) / 2, (b + s->b) / 2);
    eco_moments_add(&s->half_gaps, (a - s->a) / 2, (b - s->b) / 2);
  }
}

static double length_of(double a, double b) { return sqrt(a * a + b * b); }

static double variance_of(const eco_moments *m, double of_a, double of_b) {
  return (of_a * of_a * m->aa + 2 * of_a * of_b * m->ab + of_b * of_b * m->bb) /
         (double)(m->count - 1);
}

/* How far the true parameters may move a weighted sum of `a` and `b`. A pair's mean and its half
 * gap have the same variance from chance, so the draws add the difference. Where that is small or
 * negative, it is raised smoothly towards the most that could hide behind its sampling error. */
static double reach_of(const eco_draw_spread *s, double of_a, double of_b) {
  double draws = (double)s->means.count, t = eco_t_point(draws - 1);
  double all = t * t * variance_of(&s->means, of_a, of_b),
         chance = ECO_NORMAL_POINT * ECO_NORMAL_POINT * variance_of(&s->half_gaps, of_a, of_b),
         added = all - chance, hidden = HIDDEN * 2 * chance / sqrt(draws);
  return sqrt((added + length_of(added, hidden)) / 2 * (1 + 1 / (2 * draws)));
}

static bool is_too_few(const eco_draw_spread *s, eco_estimate e) {
  return s->means.count < 2 || isnan(e.low);
}

static eco_estimate widened(eco_estimate e, double reach, double least, double most) {
  e.low = fmin(fmax(e.value - length_of(e.value - e.low, reach), least), e.low);
  e.high = fmax(fmin(e.value + length_of(e.high - e.value, reach), most), e.high);
  return e;
}

eco_estimate eco_drawn_mean(const eco_draw_spread *s, eco_estimate mean, eco_support support) {
  if (is_too_few(s, mean)) return eco_bare_estimate(mean.value, mean.count);
  return widened(mean, reach_of(s, 1, 0), support.least, support.most);
}

eco_estimate eco_drawn_difference(const eco_draw_spread *s, eco_estimate difference,
                                  eco_support support) {
  if (is_too_few(s, difference)) return eco_bare_estimate(difference.value, difference.count);
  double width = support.most - support.least;
  return widened(difference, reach_of(s, 1, -1), -width, width);
}

/* The ratio moves by as much as `a` less that many times `b` does, over the least that `b` may be.
 */
eco_estimate eco_drawn_ratio(const eco_draw_spread *s, eco_estimate ratio) {
  if (is_too_few(s, ratio)) return eco_bare_estimate(ratio.value, ratio.count);
  if (isinf(ratio.value)) return ratio;
  double reach = reach_of(s, 1, -ratio.value), least_b = fabs(s->means.b) - reach_of(s, 0, 1);
  if (reach == 0) return ratio;
  return widened(ratio, least_b > 0 ? reach / least_b : UNBOUNDED, ratio.low >= 0 ? 0 : -UNBOUNDED,
                 UNBOUNDED);
}
