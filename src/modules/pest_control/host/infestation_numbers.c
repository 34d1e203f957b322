/* How many animals there were, from the runs whose catches were most like the records. */
#include "analysis/abc.h"
#include "base/maths.h"
#include "base/sort.h"
#include "modules/pest_control/host/infestation.h"

/* The summaries of some catches are these, and then the catch of each kind of device. */
enum { PERIODS = 4, TOTAL = PERIODS, BUSIEST_DEVICE, DEVICES_USED, LAST_CATCH, BY_KIND };

static void summarise(const eco_infestation *f, const double *amounts, double *summaries) {
  const eco_site_records *r = f->records;
  double by_device[ECO_MAX_DEVICES] = {0};
  for (int i = 0; i < r->visits.count; i++) {
    eco_visit visit = r->visits.items[i];
    double animals = isnan(visit.amount)
                         ? 0
                         : eco_animals_in(f, visit.device, amounts ? amounts[i] : visit.amount);
    if (animals == 0) continue;
    summaries[(visit.day - 1) * PERIODS / r->days] += animals, summaries[TOTAL] += animals;
    summaries[BY_KIND + r->devices.items[visit.device].post.kind] += animals;
    summaries[DEVICES_USED] += by_device[visit.device] == 0;
    summaries[BUSIEST_DEVICE] = fmax(summaries[BUSIEST_DEVICE], by_device[visit.device] += animals);
    summaries[LAST_CATCH] = visit.day;
  }
}

/* Counts are compared by ratio. Gives the logarithm that stands for a share of 1. */
static double to_shares(const eco_infestation *f, double *shares) {
  int width = eco_unknown_count(f);
  double most = 1;
  for (int i = 0; i < f->runs * width; i++) most = fmax(most, f->unknowns[i]);
  double span = eco_log(1 + 2 * most);
  for (int i = 0; i < f->runs * width; i++)
    shares[i] =
        i % width < 2 * f->species.count ? eco_log(1 + f->unknowns[i]) / span : f->unknowns[i];
  return span;
}

static bool check_reach(const eco_infestation *f, const double *summaries, int width,
                        double observed, eco_error *error) {
  enum { FEWEST_BEYOND = 3 };
  int beyond = 0;
  for (int run = 0; run < f->runs; run++) beyond += summaries[run * width + TOTAL] >= observed;
  return beyond >= FEWEST_BEYOND ||
         eco_reject(error, (eco_site){.file = f->records->log},
                    "these catches are more than the scenario gives in nearly any run. Draw more "
                    "shelters or food, or "
                    "widen the `fit` of such parameters as `founders` and `room`");
}

bool eco_infestation_count(eco_infestation *f, eco_error *error) {
  const eco_model *model = f->world->model;
  int width = BY_KIND + eco_device_plan_of(&model->plan)->kinds.count,
      unknowns = eco_unknown_count(f);
  double *summaries = ECO_NEW(f->region, double, (f->runs + 1) * width, error),
         *shares = ECO_NEW(f->region, double, f->runs *unknowns, error),
         *draws = ECO_NEW(f->region, double, f->runs *unknowns, error),
         *sorted = ECO_NEW(f->region, double, f->runs, error);
  f->estimates = ECO_NEW(f->region, eco_estimate, unknowns, error);
  if (eco_failed(error)) return false;
  double *observed = summaries + (size_t)f->runs * (size_t)width, span = to_shares(f, shares);
  for (int run = 0; run < f->runs; run++)
    summarise(f, f->catches + (size_t)run * (size_t)f->records->visits.count,
              summaries + (size_t)run * (size_t)width);
  summarise(f, NULL, observed);
  eco_abc abc = {f->runs, unknowns, width, shares, .values = summaries};
  if (!check_reach(f, summaries, width, observed[TOTAL], error) ||
      !eco_abc_prepare(&abc, observed, f->region, error) ||
      !eco_abc_draw(&abc, observed, -1, draws, error))
    return false;
  for (int i = 0; i < unknowns; i++) {
    int fitted = i - 2 * f->species.count;
    for (int j = 0; j < abc.accepted; j++)
      sorted[j] = fitted < 0 ? eco_exp(draws[j * unknowns + i] * span) - 1
                             : eco_fitted_value(&model->parameters.items[f->fitted.items[fitted]],
                                                draws[j * unknowns + i]);
    eco_sort_values(sorted, abc.accepted);
    eco_estimate e = {sorted[abc.accepted / 2], eco_quantile(sorted, abc.accepted, 0.05),
                      eco_quantile(sorted, abc.accepted, 0.95), abc.accepted};
    f->estimates[i] =
        fitted < 0 ? (eco_estimate){floor(e.value + 0.5), floor(e.low), ceil(e.high), e.count} : e;
  }
  return true;
}
