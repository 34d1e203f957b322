/* 95% intervals for an outcome over seeds. tests/unit/test_calibration.c measures how often each
 * is wrong, and chose the constants that allow for an unseen tail. */
#include "analysis/intervals.h"

#include <math.h>

#include "analysis/distributions.h"
#include "base/maths.h"

#define FEW_SEEDS 20.0 /* with this many, the dispersion may be twice what it seems */
#define HEAP 1.8       /* how far a heap on the bound can raise the dispersion of a smooth tail */
#define LOOKS_SKEWED                                                                               \
  0.7 /* a coefficient of variation that values of one sign seldom have by luck */
#define UNBOUNDED ((double)INFINITY)

void eco_values_add(eco_values *values, double value) {
  bool first = !values->moments.count;
  if (first || value < values->least) values->least = value, values->at_least = 0;
  if (first || value > values->most) values->most = value, values->at_most = 0;
  values->at_least += value == values->least, values->at_most += value == values->most;
  eco_moments_add(&values->moments, value, 0);
}

void eco_paired_add(eco_paired *paired, double in, double against) {
  eco_values_add(&paired->in, in);
  eco_values_add(&paired->against, against);
  eco_values_add(&paired->difference, in - against);
  paired->higher += in > against, paired->lower += in < against;
}

static double seeds_in(const eco_values *v) { return (double)v->moments.count; }
static double variance_of(const eco_values *v) { return v->moments.aa / (seeds_in(v) - 1); }
static bool agree(const eco_values *v) { return v->least == v->most; }
static double length_of(double a, double b) { return sqrt(a * a + b * b); }

/* How far an interval reaches from its estimate. */
typedef struct {
  double down, up;
} reach;

static reach widest(reach a, reach b) { return (reach){fmax(a.down, b.down), fmax(a.up, b.up)}; }
static reach mirrored(reach r) { return (reach){r.up, r.down}; }

static eco_estimate around(double value, reach r, double least, double most, int64_t count) {
  return (eco_estimate){value, fmin(fmax(value - r.down, least), value),
                        fmax(fmin(value + r.up, most), value), count};
}

/* The most that a chance can be, if it never came up. */
static double unseen_chance(double seeds) { return 1 - eco_pow(ECO_TAIL, 1 / seeds); }

static reach share_reach(double share, double trials_down, double trials_up) {
  double low = share > 0
                   ? eco_beta_quantile(ECO_TAIL, trials_down * share, trials_down * (1 - share) + 1)
                   : 0,
         high = share < 1 ? eco_beta_quantile(1 - ECO_TAIL, trials_up * share + 1,
                                              trials_up * (1 - share))
                          : 1;
  return (reach){share - low, high - share};
}

eco_estimate eco_share(double share, double trials) {
  return around(share, share_reach(share, trials, trials), 0, 1, (int64_t)trials);
}

/* A bound that the values break was wrongly inferred, and is dropped. Rounding does not count. */
static eco_support admitting(eco_support s, const eco_values *v) {
  double slack = 1e-6 * fmax(fabs(v->least), fabs(v->most));
  if (!s.estimated && v->least < s.least - slack) s.least = -UNBOUNDED;
  if (!s.estimated && v->most > s.most + slack) s.most = UNBOUNDED;
  return s;
}

/* The coefficient of variation about the nearer bound, less a Poisson count's, and raised for few
 * seeds. It tells how long a tail the values may have on the far side. Values that are heaped on
 * the bound, such as extinctions, raise it without making a tail, so the rest have a say too. */
static double dispersion_of(const eco_values *v, eco_support s) {
  double deviation = sqrt(variance_of(v)), mean = v->moments.a, n = seeds_in(v);
  double near = fmin(mean - s.least, s.most - mean), room = 1 - 2 * near / (s.most - s.least);
  if (!(near > 0 && isfinite(near))) return 0;
  double all = deviation / near,
         rest = n - (double)(near == mean - s.least ? (v->least <= s.least) * v->at_least
                                                    : (v->most >= s.most) * v->at_most);
  double of_rest = rest < 3 ? 1 : sqrt(fmax((1 + all * all) * rest / n - 1, 0));
  return fmax(fmin(all, HEAP * of_rest) - s.step / deviation, 0) * room *
         (1 + FEW_SEEDS / fmax(n, 10));
}

/* The variance of the mean, widened as Student's t widens the normal. A long tail makes a variance
 * less sure, and so leaves fewer degrees of freedom (Satterthwaite). */
static double doubt_in_mean(const eco_values *v, double dispersion) {
  double n = seeds_in(v), freedom = 2 / (2 / (n - 1) + dispersion * dispersion / n);
  double ratio = eco_t_point(fmax(freedom, 1)) / ECO_NORMAL_POINT;
  return variance_of(v) / n * ratio * ratio;
}

/* The Poisson interval, at the count that would have this mean and variance. */
static reach gamma_reach(const eco_values *v, double height, double dispersion) {
  double down = height * height / doubt_in_mean(v, 0),
         up = height * height / doubt_in_mean(v, dispersion);
  return (reach){height * (1 - eco_gamma_quantile(ECO_TAIL, down) / down),
                 height * (eco_gamma_quantile(1 - ECO_TAIL, up + 1) / up - 1)};
}

/* Clopper and Pearson's, at the number of trials that would have this mean and variance (Korn and
 * Graubard). Nothing between two bounds varies more than a yes or no, so that is at least `n`. */
static reach beta_reach(const eco_values *v, eco_support s) {
  double width = s.most - s.least, n = seeds_in(v), dispersion = dispersion_of(v, s);
  double share = fmin(fmax((v->moments.a - s.least) / width, 0), 1),
         spread = share * (1 - share) * width * width, fewest = s.estimated ? 1 : n;
  reach r =
      share_reach(share, fmax(spread / doubt_in_mean(v, share > 0.5 ? dispersion : 0), fewest),
                  fmax(spread / doubt_in_mean(v, share < 0.5 ? dispersion : 0), fewest));
  return (reach){r.down * width, r.up * width};
}

static reach varied_reach(const eco_values *v, eco_support s) {
  double mean = v->moments.a, student = ECO_NORMAL_POINT * sqrt(doubt_in_mean(v, 0));
  if (isfinite(s.least) && isfinite(s.most)) return beta_reach(v, s);
  if (isfinite(s.least) && mean > s.least)
    return gamma_reach(v, mean - s.least, dispersion_of(v, s));
  if (isfinite(s.most) && mean < s.most)
    return mirrored(gamma_reach(v, s.most - mean, dispersion_of(v, s)));
  reach r = {student, student};
  if (sqrt(variance_of(v)) < LOOKS_SKEWED * fabs(mean) || v->least * v->most < 0) return r;
  *(mean > 0 ? &s.least : &s.most) = 0;
  return widest(r, varied_reach(v, s));
}

/* Where every seed gave one value, a seed that differs may still be out there, as far off as the
 * bounds and `scale` allow. With neither, a value inside the bounds is its own scale. */
static reach agreed_reach(const eco_values *v, eco_support s, double scale) {
  double value = v->least, n = seeds_in(v), chance = unseen_chance(n);
  if (value > s.least && value < s.most && value != 0 && isinf(s.most - s.least))
    scale = fmin(scale, fabs(value));
  if (s.events && value == 0)
    return (reach){0, fmax(-eco_log(ECO_TAIL) / n * s.step, isfinite(scale) ? chance * scale : 0)};
  return (reach){chance * fmin(value - s.least, scale), chance * fmin(s.most - value, scale)};
}

/* Whole numbers that seldom vary are a rare event's, which needs at least a yes or no's width. */
static reach reach_of(const eco_values *v, eco_support s, double scale) {
  if (agree(v) && s.certain) return (reach){0, 0};
  reach r = agree(v) ? agreed_reach(v, s, scale) : varied_reach(v, s);
  if (s.step == 0 || eco_is_yes_or_no(s)) return r;
  double n = seeds_in(v), least = s.step * unseen_chance(n), half_step = s.step / (2 * n);
  if (!agree(v)) r.down += half_step, r.up += half_step;
  r = widest(r, (reach){least, least});
  return (reach){fmin(r.down, v->moments.a - s.least), fmin(r.up, s.most - v->moments.a)};
}

eco_estimate eco_mean(const eco_values *values, eco_support support) {
  const eco_moments *m = &values->moments;
  if (m->count < 2) return eco_bare_estimate(m->a, m->count);
  support = admitting(support, values);
  return around(m->a, reach_of(values, support, UNBOUNDED), support.least, support.most, m->count);
}

/* What a comparison knows of its two sides. */
typedef struct {
  const eco_paired *pairs;
  eco_support support;
  double scale; /* of a seed that is yet unseen */
  reach in, against;
  double least_gain; /* see paired_reach */
} comparison;

/* One side's seeds show the other how far apart values can be. Shares and restricted times that
 * heap up at a bound are all or nothing, though, so theirs is the whole way. */
static comparison compare(const eco_paired *p, eco_support s) {
  s = admitting(admitting(s, &p->in), &p->against);
  double least = fmin(p->in.least, p->against.least), most = fmax(p->in.most, p->against.most);
  bool heaped = s.step == 0 && isfinite(s.most - s.least) && (least <= s.least || most >= s.most);
  double scale = heaped || least == most ? UNBOUNDED : most - least;
  return (comparison){p, s, scale, reach_of(&p->in, s, scale), reach_of(&p->against, s, scale), 0};
}

/* The reach of the mean of `in` less `ratio` times `against`. The sides' own reaches are added in
 * squares (Zou and Donner's MOVER), and shrunk by what pairing the seeds has gained. Where both
 * sides have Student's interval, this is the paired t. */
static reach paired_reach(const comparison *c, double ratio) {
  const eco_paired *p = c->pairs;
  double a = variance_of(&p->in), b = variance_of(&p->against), apart = a + ratio * ratio * b;
  double paired = (1 - ratio) * (a - ratio * b) + ratio * variance_of(&p->difference);
  double gain = apart > 0 ? fmax(sqrt(fmax(paired, 0) / apart), c->least_gain) : 1;
  return (reach){gain * length_of(c->in.down, ratio > 0 ? ratio * c->against.up : 0),
                 gain * length_of(c->in.up, ratio > 0 ? ratio * c->against.down : 0)};
}

/* Only the seeds that disagree tell two chances apart: this is MOVER on the share that go each way.
 */
static reach discordant_reach(const eco_paired *p) {
  double n = seeds_in(&p->in), higher = (double)p->higher / n, lower = (double)p->lower / n;
  reach h = share_reach(higher, n, n), l = share_reach(lower, n, n);
  double link = higher * lower > 0 ? 2 * sqrt(higher * lower / ((1 - higher) * (1 - lower))) : 0;
  return (reach){sqrt(h.down * h.down + l.up * l.up + link * h.down * l.up),
                 sqrt(h.up * h.up + l.down * l.down + link * h.up * l.down)};
}

/* Differences that never go the other way are an outcome of their own, with a bound at 0. */
static reach one_way_reach(const comparison *c) {
  const eco_paired *p = c->pairs;
  double width = c->support.most - c->support.least;
  bool ties = p->higher + p->lower < p->in.moments.count,
       bounded = isfinite(c->support.least) || isfinite(c->support.most);
  if ((p->higher && p->lower) || !(ties || bounded) || (agree(&p->in) && agree(&p->against)))
    return (reach){0, 0};
  eco_support s = {p->higher ? 0 : -width, p->lower ? 0 : width, .step = c->support.step};
  reach r = reach_of(&p->difference, s, c->scale);
  return (reach){p->higher ? 0 : r.down, p->lower ? 0 : r.up};
}

static reach difference_reach(const comparison *c) {
  const eco_paired *p = c->pairs;
  if (c->support.certain && agree(&p->difference)) return (reach){0, 0};
  if (eco_is_yes_or_no(c->support)) return discordant_reach(p);
  double least = c->support.step * unseen_chance(seeds_in(&p->in));
  return widest(widest(paired_reach(c, 1), one_way_reach(c)), (reach){least, least});
}

/* What is allowed for an unseen seed must not take a difference beyond what the intervals of the
 * two means leave, whatever the pairing. */
static reach within_the_means(const comparison *c, reach r) {
  const eco_paired *p = c->pairs;
  reach in = agree(&p->in) ? reach_of(&p->in, c->support, UNBOUNDED) : c->in,
        against = agree(&p->against) ? reach_of(&p->against, c->support, UNBOUNDED) : c->against;
  return (reach){fmin(r.down, in.down + against.up), fmin(r.up, in.up + against.down)};
}

eco_estimate eco_mean_difference(const eco_paired *paired, eco_support support) {
  const eco_moments *m = &paired->difference.moments;
  if (m->count < 2) return eco_bare_estimate(m->a, m->count);
  comparison c = compare(paired, support);
  double width = c.support.most - c.support.least;
  return around(m->a, within_the_means(&c, difference_reach(&c)), -width, width, m->count);
}

static bool rules_out(const comparison *c, double ratio) {
  double gap = c->pairs->in.moments.a - ratio * c->pairs->against.moments.a;
  reach r = paired_reach(c, ratio);
  return gap > r.down || -gap > r.up;
}

/* The last ratio that is not ruled out, on the way from `inside` to `outside`. */
static double edge_between(const comparison *c, double inside, double outside) {
  if (!rules_out(c, outside)) return outside;
  for (int i = 0; i < 80 && fabs(inside - outside) > 1e-10 * inside; i++) {
    double middle = (inside + outside) / 2;
    *(rules_out(c, middle) ? &outside : &inside) = middle;
  }
  return inside;
}

static eco_estimate signed_ratio(const comparison *c) {
  const eco_moments *a = &c->pairs->in.moments, *b = &c->pairs->against.moments;
  eco_estimate e = eco_fieller(&(eco_moments){
      a->count, a->a, b->a, a->aa, b->aa, (a->aa + b->aa - c->pairs->difference.moments.aa) / 2});
  if (!isfinite(c->in.up + c->in.down)) e.low = -UNBOUNDED, e.high = UNBOUNDED;
  return e;
}

/* As Fieller's: the ratios r for which the mean of `in` less r times `against` could be 0. Seeds
 * that tie say no more of a ratio than they do of the difference. And values that have a ceiling
 * cannot stay in proportion for ever, so then one seed in all is taken to be out of step. */
eco_estimate eco_mean_ratio(const eco_paired *paired, eco_support support) {
  enum { FAR = 1000000000 };
  int64_t count = paired->in.moments.count;
  double above = paired->in.moments.a, below = paired->against.moments.a, value = above / below;
  if (count < 2 || isnan(value)) return eco_bare_estimate(value, count);
  comparison c = compare(paired, support);
  if (isfinite(c.support.most) && !c.support.certain) c.least_gain = sqrt(1 / (double)count);
  bool positive = fmin(paired->in.least, paired->against.least) >= 0 || c.support.least >= 0;
  if (below == 0)
    return positive ? (eco_estimate){value, edge_between(&c, FAR, 0), UNBOUNDED, count}
                    : eco_bare_estimate((double)NAN, count);
  eco_estimate e = signed_ratio(&c);
  if (positive) {
    double far = (value + 1) * FAR;
    e.low = edge_between(&c, value, 0);
    e.high = rules_out(&c, far) ? edge_between(&c, value, far) : UNBOUNDED;
  }
  if (paired->higher + paired->lower == count) return e;
  reach r = difference_reach(&c);
  if (below < 0) r = mirrored(r);
  r = widest((reach){r.down / fabs(below), r.up / fabs(below)},
             (reach){value - e.low, e.high - value});
  return around(value, r, positive ? 0 : -UNBOUNDED, UNBOUNDED, count);
}

/* The chi-squared interval, with the degrees of freedom that the tails leave. Their excess kurtosis
 * is taken as twice what the squares show, or as that of a skewed or a Poisson count like these. */
static eco_estimate deviation_of(const eco_values *values, const eco_values *squares,
                                 eco_support s) {
  double n = seeds_in(squares), mean = squares->moments.a, value = sqrt(mean * n / (n - 1));
  double widest_possible = (s.most - s.least) / 2;
  if (value == 0) {
    reach r = reach_of(values, s, UNBOUNDED);
    double chance = unseen_chance(n), high = fmax(r.down, r.up) * sqrt((1 - chance) / chance);
    return (eco_estimate){0, 0, fmin(high, widest_possible), squares->moments.count};
  }
  double dispersion = agree(values) ? 0 : dispersion_of(values, s);
  double seen = variance_of(squares) / (mean * mean) - 2,
         excess = fmax(2 * fmax(seen, 0), 4 * dispersion * dispersion + s.step * s.step / mean);
  double half_freedom = fmax(1 / (2 / (n - 1) + excess / n), 0.5);
  double low = value * sqrt(half_freedom / eco_gamma_quantile(1 - ECO_TAIL, half_freedom)),
         high = value * sqrt(half_freedom / eco_gamma_quantile(ECO_TAIL, half_freedom));
  bool heaped =
      2 * (double)(values->at_least > values->at_most ? values->at_least : values->at_most) > n;
  if (heaped ||
      value < s.step / 2) /* a few runs make all of it, so it is as unsure as their count */
    low = fmin(low, value * sqrt(eco_gamma_quantile(ECO_TAIL, half_freedom) / half_freedom));
  return (eco_estimate){value, low, fmax(fmin(high, widest_possible), value),
                        squares->moments.count};
}

/* The deviation and the mean are combined by MOVER on their logarithms. */
eco_estimate eco_spread(const eco_values *values, const eco_values *squares, eco_support support,
                        bool relative) {
  if (squares->moments.count < 2) return eco_bare_estimate((double)NAN, squares->moments.count);
  eco_estimate spread = deviation_of(values, squares, admitting(support, values));
  if (!relative) return spread;
  eco_estimate mean = eco_mean(values, support);
  if (mean.value < 0) mean = (eco_estimate){-mean.value, -mean.high, -mean.low, mean.count};
  if (mean.value == 0) return eco_bare_estimate((double)NAN, spread.count);
  double value = spread.value / mean.value;
  if (value == 0) return (eco_estimate){0, 0, spread.high / fmax(mean.low, 0), spread.count};
  double down = length_of(eco_log(spread.value / spread.low), eco_log(mean.high / mean.value)),
         up = mean.low > 0
                  ? length_of(eco_log(spread.high / spread.value), eco_log(mean.value / mean.low))
                  : UNBOUNDED;
  return (eco_estimate){value, value * eco_exp(-down), value * eco_exp(up), spread.count};
}
