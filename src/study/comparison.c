/* Compares, and fits. */
#include "study/comparison.h"

#include "base/sort.h"
#include "ecotone/ecotone.h"
#include "stats/abc.h"

enum { CHECK_RUNS = 200, REHEARSALS = 200, MOST_RUNS = 1000000 };

static bool check_against(const eco_comparison *c, eco_check *check, const double *observed,
                          const double *table, int runs, eco_error *error) {
  const eco_study *study = c->study;
  double *sorted = ECO_NEW(c->arena, double, runs + 1, error),
         scale = study->sampler->sightings > 0 ? study->sampler->sightings : 1;
  for (int i = 0; sorted && i < study->outcomes.count; i++) {
    int count = 0;
    double sum = 0;
    for (int run = 0; run < runs; run++) {
      sorted[count] = scale * table[run * study->outcomes.count + i];
      if (isfinite(sorted[count])) sum += sorted[count++];
    }
    eco_sort_values(sorted, count);
    eco_match own = {study->outcomes.items[i].name,
                     scale * observed[i],
                     sum / count,
                     eco_quantile(sorted, count, 0.025),
                     eco_quantile(sorted, count, 0.5),
                     eco_quantile(sorted, count, 0.975),
                     false};
    own.within = own.observed >= own.low - 1e-9 * fabs(own.low) &&
                 own.observed <= own.high + 1e-9 * fabs(own.high);
    if (!isnan(own.observed) && ECO_APPEND(c->arena, check->matches, error, own))
      check->within += own.within;
  }
  return !eco_failed(error);
}

/* A whole number has the stretch up to the next, as in the design. */
static double span_of(const eco_factor *factor) {
  return factor->values.items[1] - factor->values.items[0] + factor->info->whole;
}

static double value_at(const eco_factor *factor, double share) {
  double value = factor->values.items[0] + share * span_of(factor);
  return fmin(factor->info->whole ? floor(value) : value, factor->values.items[1]);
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
                    value_at(factor, middle),
                    value_at(factor, low),
                    value_at(factor, high),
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
      double truth = value_at(factor, abc->shares[run * abc->parameters + p]);
      c->fitted.items[p].coverage +=
          truth >= value_at(factor, eco_quantile(sorted, abc->accepted, 0.05)) &&
          truth <= value_at(factor, eco_quantile(sorted, abc->accepted, 0.95));
    }
  }
  for (int p = 0; p < abc->parameters; p++) c->fitted.items[p].coverage /= c->rehearsals;
  return true;
}

typedef struct {
  const eco_study *study;
  const double *draws;
  int accepted;
  bool held_out;
  double *table;
} prediction;

/* On seeds that the fit has not seen. A run that fails has no values. */
static void predict(void *data, int run, int worker) {
  (void)worker;
  const prediction *p = data;
  const eco_study *study = p->study;
  const eco_design *design = &study->design;
  eco_setting settings[2 * ECO_MAX_FACTORS];
  int count = study->settings.count;
  for (int i = 0; i < count; i++) settings[i] = study->settings.items[i];
  for (int i = 0; i < design->factors.count; i++)
    settings[count++] =
        (eco_setting){design->factors.items[i].parameter,
                      value_at(&design->factors.items[i],
                               p->draws[run % p->accepted * design->factors.count + i])};
  atomic_bool never = false;
  eco_sampling sampling = {{study->first_seed + (uint64_t)(eco_study_runs(study) + run), settings,
                            .setting_count = count},
                           p->held_out,
                           .abandon = &never};
  double *outcomes = p->table + (size_t)run * (size_t)study->outcomes.count;
  for (int i = 0; i < study->outcomes.count; i++) outcomes[i] = (double)NAN;
  eco_sampler_run(study, &sampling, outcomes, &(eco_error){0});
}

static bool check_fit(eco_comparison *c, const double *draws, int jobs, eco_error *error) {
  const eco_sampler *sampler = c->study->sampler;
  int runs = c->accepted < CHECK_RUNS ? c->accepted : CHECK_RUNS;
  prediction p = {c->study, draws, c->accepted,
                  .table = ECO_NEW(c->arena, double, runs * c->study->outcomes.count, error)};
  eco_threads *threads = p.table ? eco_threads_create(jobs, error) : NULL;
  for (int part = 0; threads && part <= sampler->any_held_out; part++) {
    p.held_out = part;
    eco_threads_jobs(threads)->run(eco_threads_jobs(threads)->context, predict, &p, runs);
    check_against(c, &c->checks[part], sampler->observed[part], p.table, runs, error);
  }
  eco_threads_destroy(threads);
  return !eco_failed(error);
}

static bool fit(eco_comparison *c, eco_abc *abc, int jobs, eco_error *error) {
  const double *observed = c->study->sampler->observed[0];
  if (abc->runs < ECO_FEWEST_ABC_RUNS)
    return eco_fail(error, ECO_RUN_FAILED, ECO_NOWHERE,
                    "a fit needs %d runs, and only %d have ended well; runs.csv has them",
                    ECO_FEWEST_ABC_RUNS, abc->runs);
  if (!eco_abc_prepare(abc, observed, c->arena, error)) return false;
  c->accepted = abc->accepted;
  double *draws = ECO_NEW(c->arena, double, abc->accepted * abc->parameters, error),
         *room = ECO_NEW(c->arena, double, abc->accepted, error);
  if (!draws || !room || !eco_abc_draw(abc, observed, -1, draws, error)) return false;
  for (int p = 0; p < abc->parameters; p++)
    (void)ECO_APPEND(c->arena, c->fitted, error,
                     sum_up(&c->study->design.factors.items[p], sorted_draws(abc, draws, p, room),
                            abc->accepted));
  return !eco_failed(error) && check_fit(c, draws, jobs, error) &&
         rehearse(c, abc, draws, room, error);
}

bool eco_comparison_make(eco_comparison *c, eco_findings *findings, int jobs, eco_error *error) {
  const eco_study *study = findings->study;
  const eco_design *design = &study->design;
  *c = (eco_comparison){study, &findings->arena, .count_error = (double)NAN};
  int64_t most = findings->ok < MOST_RUNS ? findings->ok : MOST_RUNS;
  int outcomes = study->outcomes.count, factors = design->factors.count;
  double *table = ECO_NEW(c->arena, double, most *outcomes + 1, error),
         *shares = ECO_NEW(c->arena, double, most *factors + 1, error);
  eco_result result;
  for (int64_t run = 0; table && shares && c->runs < most && run < eco_study_runs(study); run++) {
    if (!eco_store_get(findings->store, run, &result) || result.failed) continue;
    memcpy(table + (size_t)c->runs * (size_t)outcomes, result.outcomes,
           (size_t)outcomes * sizeof *table);
    for (int i = 0; i < factors; i++) {
      const eco_factor *own = &design->factors.items[i];
      shares[c->runs * factors + i] = (eco_design_value(design, run % design->conditions, i) -
                                       own->values.items[0] + 0.5 * own->info->whole) /
                                      span_of(own);
    }
    c->runs++;
  }
  if (eco_failed(error) ||
      !(factors
            ? fit(c, &(eco_abc){c->runs, factors, outcomes, shares, .values = table}, jobs, error)
            : check_against(c, c->checks, study->sampler->observed[0], table, c->runs, error)))
    return false;
  if (study->sampler->sightings > 0) c->count_error = 0;
  for (int i = 0; i < c->checks[0].matches.count; i++)
    c->count_error +=
        fabs(c->checks[0].matches.items[i].mean - c->checks[0].matches.items[i].observed) /
        c->checks[0].matches.count;
  return true;
}

const char *eco_fitted_caution(const eco_fitted *fitted) {
  return !fitted->pinned   ? "the data cannot pin it down"
         : fitted->at_edge ? "it lies at an end of its range, so widen that"
                           : "";
}
