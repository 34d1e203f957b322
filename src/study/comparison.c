/* Compares, and fits. */
#include "study/comparison.h"

#include "analysis/abc.h"
#include "base/sort.h"

enum { CHECK_RUNS = 200, REHEARSALS = 200, MOST_RUNS = 1000000 };

/* Counts are kept as shares, whose rounding must not turn a 9 into 8.99999999999. */
static double as_observed(const eco_sampler *sampler, double value) {
  if (!(sampler->sightings > 0)) return value;
  double count = sampler->sightings * value, whole = floor(count + 0.5);
  return fabs(count - whole) <= 1e-10 * whole ? whole : count;
}

static bool check_against(const eco_comparison *c, eco_check *check, const double *observed,
                          const double *table, int runs, eco_error *error) {
  const eco_study *study = c->study;
  double *simulated = ECO_NEW(c->region, double, runs + 1, error);
  for (int i = 0; simulated && i < study->outcomes.count; i++) {
    for (int run = 0; run < runs; run++)
      simulated[run] = as_observed(study->sampler, table[run * study->outcomes.count + i]);
    eco_check_add(check, study->outcomes.items[i].name, as_observed(study->sampler, observed[i]),
                  simulated, runs, c->region, error);
  }
  return !eco_failed(error);
}

static const double *sorted_draws(const eco_abc *abc, const double *draws, int parameter,
                                  double *room) {
  for (int i = 0; i < abc->accepted; i++) room[i] = draws[i * abc->parameters + parameter];
  eco_sort_values(room, abc->accepted);
  return room;
}

static eco_fitted sum_up(const eco_factor *factor, const double *sorted, int count) {
  double low = eco_quantile(sorted, count, 0.05), middle = eco_quantile(sorted, count, 0.5),
         high = eco_quantile(sorted, count, 0.95);
  eco_fitted own = {factor->info,
                    factor->values.items[0],
                    factor->values.items[1],
                    eco_factor_value_at(factor, middle),
                    eco_factor_value_at(factor, low),
                    eco_factor_value_at(factor, high),
                    .by_ratio = factor->by_ratio,
                    .pinned = high - low < 0.5};
  own.at_edge = own.pinned && ((low < 0.01 && own.least > own.info->least) ||
                               (high > 0.99 && own.most < own.info->most));
  for (int i = 0; i < count; i++)
    own.bins[(int)fmin(sorted[i] * ECO_POSTERIOR_BINS, ECO_POSTERIOR_BINS - 1)] += 1.0 / count;
  return own;
}

/* Runs stand in for the data, one by one, to see how often the intervals are right. */
static bool rehearse(eco_comparison *c, const eco_abc *abc, double *draws, double *room,
                     eco_error *error) {
  c->rehearsals = abc->runs < REHEARSALS ? abc->runs : REHEARSALS;
  for (int run = 0; run < c->rehearsals; run++) {
    if (!eco_abc_draw(abc, abc->values + (size_t)run * (size_t)abc->summaries, run, draws, error))
      return false;
    for (int p = 0; p < abc->parameters; p++) {
      const eco_factor *factor = &c->study->design.factors.items[p];
      const double *sorted = sorted_draws(abc, draws, p, room);
      double truth = eco_factor_value_at(factor, abc->shares[run * abc->parameters + p]);
      c->fitted.items[p].coverage +=
          truth >= eco_factor_value_at(factor, eco_quantile(sorted, abc->accepted, 0.05)) &&
          truth <= eco_factor_value_at(factor, eco_quantile(sorted, abc->accepted, 0.95));
    }
  }
  for (int p = 0; p < abc->parameters; p++) c->fitted.items[p].coverage /= c->rehearsals;
  return true;
}

static int checks_of_each_part(const eco_comparison *c) {
  return c->accepted < CHECK_RUNS ? c->accepted : CHECK_RUNS;
}

/* On seeds that the fit has not seen. A run that fails has no values. */
static bool predict(const void *context, eco_bench *bench, int64_t number, eco_result *result) {
  const eco_comparison *c = context;
  const eco_study *study = c->study;
  const eco_design *design = &study->design;
  int64_t run = number % checks_of_each_part(c);
  eco_setting settings[2 * ECO_MAX_FACTORS];
  int count = study->settings.count;
  for (int i = 0; i < count; i++) settings[i] = study->settings.items[i];
  for (int i = 0; i < design->factors.count; i++)
    settings[count++] = (eco_setting){
        design->factors.items[i].parameter,
        eco_factor_value_at(&design->factors.items[i], c->draws[run * design->factors.count + i])};
  eco_sampling sampling = {{study->first_seed + (uint64_t)(eco_study_runs(study) + run), settings,
                            count, .simd = bench->simd},
                           .held_out = number != run,
                           .abandon = bench->abandon};
  eco_error failure = {0};
  result->run = number, result->failed = false;
  for (int i = 0; i < study->outcomes.count; i++) result->outcomes[i] = (double)NAN;
  return eco_sampler_run(study, &sampling, result->outcomes, &failure) || eco_failed(&failure);
}

eco_extra_runs eco_comparison_check_runs(const eco_comparison *c, uint64_t *digest) {
  *digest = eco_substream((uint64_t)eco_study_runs(c->study), eco_version());
  for (int i = 0; i < c->accepted * c->fitted.count; i++)
    *digest = eco_substream(*digest, eco_double_text(c->draws[i]).text);
  return (eco_extra_runs){(int64_t)checks_of_each_part(c) * (1 + c->study->sampler->any_held_out),
                          predict, c};
}

/* The marks are ours. A measure is far out at twice as far from the simulations' median as their
 * interval reaches, and a tenth of its size. A true model seldom has one. */
static void judge_fit(eco_comparison *c, eco_error *error) {
  enum { FEWEST_FAR = 3 };
  const eco_check *check = c->checks;
  const char *names = "";
  int far = 0;
  bool mostly_out = 2 * check->within < check->matches.count;
  for (const eco_match *m = check->matches.items; m < ECO_END(check->matches); m++) {
    double off = fabs(m->observed - m->median),
           reach = m->observed > m->median ? m->high - m->median : m->median - m->low;
    bool is_far = !m->within && !(off <= 2 * reach) && !(off <= 0.1 * fabs(m->observed));
    far += is_far;
    if (is_far || (mostly_out && !m->within))
      names = eco_region_format(c->region, error, "%s%s%s", names, *names ? ", " : "", m->name);
  }
  if (mostly_out || far >= FEWEST_FAR) c->misfit = names;
}

bool eco_comparison_finish_checks(eco_comparison *c, eco_store *store, eco_error *error) {
  const eco_study *study = c->study;
  int runs = checks_of_each_part(c), outcomes = study->outcomes.count;
  double *table = ECO_NEW(c->region, double, runs *outcomes + 1, error);
  for (int part = 0; table && runs && part <= study->sampler->any_held_out; part++) {
    for (int run = 0; run < runs; run++)
      eco_store_get_check(store, part * runs + run, table + (size_t)run * (size_t)outcomes);
    check_against(c, &c->checks[part], study->sampler->observed[part], table, runs, error);
  }
  if (study->sampler->sightings > 0) c->count_error = 0;
  for (const eco_match *m = c->checks->matches.items; m < ECO_END(c->checks->matches); m++)
    c->count_error += fabs(m->mean - m->observed) / c->checks->matches.count;
  if (runs && !eco_same(study->version, eco_version()))
    eco_warnings_add(
        &c->warnings, ECO_NOWHERE,
        eco_region_format(c->region, error,
                          "Ecotone %.20s made the fit's runs, and %s those that check it",
                          study->version, eco_version()),
        c->region, error);
  if (runs) judge_fit(c, error);
  if (runs && !c->misfit && 5 * c->checks->within < 4 * c->checks->matches.count)
    eco_warnings_add(&c->warnings, ECO_NOWHERE,
                     "even when fitted, the model misses much of the data. The intervals assume "
                     "that it is right, so they are too narrow",
                     c->region, error);
  return eco_store_check(store, error);
}

static bool fit(eco_comparison *c, eco_abc *abc, eco_error *error) {
  const double *observed = c->study->sampler->observed[0];
  if (abc->runs < ECO_FEWEST_ABC_RUNS)
    return eco_fail(error, ECO_RUN_FAILED, ECO_NOWHERE,
                    "a fit needs %d runs, and only %d have ended well; runs.csv has them",
                    ECO_FEWEST_ABC_RUNS, abc->runs);
  if (!eco_abc_prepare(abc, observed, c->region, error)) return false;
  c->accepted = abc->accepted;
  double *draws = ECO_NEW(c->region, double, abc->accepted * abc->parameters, error),
         *room = ECO_NEW(c->region, double, abc->accepted, error);
  if (!draws || !room || !eco_abc_draw(abc, observed, -1, draws, error)) return false;
  for (int p = 0; p < abc->parameters; p++)
    (void)ECO_APPEND(c->region, c->fitted, error,
                     sum_up(&c->study->design.factors.items[p], sorted_draws(abc, draws, p, room),
                            abc->accepted));
  c->draws = draws;
  double *others = ECO_NEW(c->region, double, abc->accepted * abc->parameters, error);
  return !eco_failed(error) && rehearse(c, abc, others, room, error);
}

bool eco_comparison_make(eco_comparison *c, eco_findings *findings, eco_error *error) {
  const eco_study *study = findings->study;
  const eco_design *design = &study->design;
  *c = (eco_comparison){study, &findings->region, findings->warnings, .count_error = (double)NAN};
  int64_t most = findings->ok < MOST_RUNS ? findings->ok : MOST_RUNS;
  int outcomes = study->outcomes.count, factors = design->factors.count;
  double *table = ECO_NEW(c->region, double, most *outcomes + 1, error),
         *shares = ECO_NEW(c->region, double, most *factors + 1, error);
  eco_result result;
  for (int64_t run = 0; table && shares && c->runs < most && run < eco_study_runs(study); run++) {
    if (!eco_store_get(findings->store, run, &result) || result.failed) continue;
    memcpy(table + (size_t)c->runs * (size_t)outcomes, result.outcomes,
           (size_t)outcomes * sizeof *table);
    for (int i = 0; i < factors; i++) {
      shares[c->runs * factors + i] = eco_factor_share_of(
          &design->factors.items[i], eco_design_value(design, run % design->conditions, i));
    }
    c->runs++;
  }
  if (eco_failed(error)) return false;
  return factors ? fit(c, &(eco_abc){c->runs, factors, outcomes, shares, .values = table}, error)
                 : check_against(c, c->checks, study->sampler->observed[0], table, c->runs, error);
}

const char *eco_fitted_caution(const eco_fitted *fitted) {
  return !fitted->pinned   ? "the data cannot pin it down"
         : fitted->at_edge ? "it lies at an end of its range, so widen that"
                           : "";
}
