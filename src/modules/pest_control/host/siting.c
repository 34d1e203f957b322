/* What a siting is asked for, and how its result is judged. */
#include "modules/pest_control/host/search.h"

#include "base/text.h"

bool eco_check_floor(const eco_model *model, eco_error *error) {
  const eco_building *b = model->plan.layout->building;
  if (!b)
    return eco_reject(error, ECO_NOWHERE,
                      "this goes by the traffic in a `building`, and the scenario has none");
  return !b->doubt ||
         eco_reject(error, b->site, "nothing is planned on a floor that is in doubt: %s", b->doubt);
}

int eco_kind_named(const eco_model *model, const char *name, eco_site site, eco_error *error) {
  const struct eco_device_plan *devices = eco_device_plan_of(&model->plan);
  eco_hint hint = eco_hint_for(name);
  for (int kind = 0; devices && kind < devices->kinds.count; kind++) {
    if (eco_same_ignoring_case(devices->kinds.items[kind].name, name)) return kind;
    eco_hint_offer(&hint, devices->kinds.items[kind].name);
  }
  eco_reject(error, site, "there is no device `%.80s`%s", name,
             devices ? eco_hint_text(&hint) : "; the scenario has none under `devices`");
  return -1;
}

int eco_siting_services(const eco_siting *s, int kind) {
  const eco_device_kind *own = eco_kind_numbered(s->model, kind);
  double end =
      own->until == ECO_ABSENT ? s->until : fmin(s->until, eco_siting_value(s, own->until));
  return (int)fmin(fmax(end - s->from, 0) / eco_siting_value(s, own->service), 1e9);
}

double eco_siting_price(const eco_siting *s, int kind) {
  const eco_device_kind *own = eco_kind_numbered(s->model, kind);
  return eco_siting_value(s, own->cost) +
         eco_siting_services(s, kind) * eco_siting_value(s, own->service_cost);
}

static bool is_laid_out(const eco_siting *s, const eco_device_kind *kind) {
  for (const eco_device_layout *own = kind->layouts.items; own < ECO_END(kind->layouts); own++)
    if (eco_siting_value(s, own->when) != 0 &&
        (own->rule != ECO_ON_A_SHARE || eco_siting_value(s, own->count) > 0))
      return true;
  return false;
}

/* With none named, it may use any that the scenario does not lay out itself. A layout of its own
 * would be added to the one on trial. */
static bool check_kinds(eco_siting *s, eco_error *error) {
  const struct eco_device_plan *devices = eco_device_plan_of(&s->model->plan);
  for (int kind = 0, named = s->kinds.count; !named && devices && kind < devices->kinds.count;
       kind++)
    if (!is_laid_out(s, &devices->kinds.items[kind]))
      (void)ECO_APPEND(s->region, s->kinds, error, kind);
  if (!s->kinds.count)
    return eco_reject(error, ECO_NOWHERE, "the scenario has no `devices` that are left to place");
  s->from = s->until = eco_world_about(s->world).duration;
  for (int i = 0; i < s->kinds.count; i++)
    s->from =
        fmin(s->from, eco_siting_value(s, eco_kind_numbered(s->model, s->kinds.items[i])->from));
  for (int i = 0; i < s->kinds.count; i++) {
    const eco_device_kind *kind = eco_kind_numbered(s->model, s->kinds.items[i]);
    double from = eco_siting_value(s, kind->from);
    const char *fault =
        from <= 0 || from >= s->until ? "needs a `from` after 0 and before the world's `duration`, "
                                        "so that there is traffic to go by and time to judge"
        : s->count && kind->treats    ? "is a treatment, which is placed within a --budget"
        : !s->count && eco_siting_price(s, s->kinds.items[i]) <= 0
            ? "needs a `cost`, to be weighed within a budget"
            : NULL;
    if (is_laid_out(s, kind))
      return eco_reject(
          error, ECO_NOWHERE,
          "the scenario already lays out `%s`; switch that layout off, or take it out", kind->name);
    if (fault) return eco_reject(error, ECO_NOWHERE, "`%s` %s", kind->name, fault);
  }
  return true;
}

static int storey_of(const eco_siting *s, eco_post post) {
  const eco_building *b = s->model->plan.layout->building;
  return b->storeys.of_cell[eco_grid_cell_at(&b->grid, post.at)];
}

/* Numbers them storey by storey, each the nearest to the one before, for whoever walks the round.
 */
static void order_for_walking(const eco_siting *s) {
  eco_post *all = s->scheme->all, last = {0};
  for (int i = 0; i < s->scheme->count; i++) {
    int next = i;
    for (int j = i; j < s->scheme->count; j++) {
      int above = storey_of(s, all[j]) - storey_of(s, all[next]);
      if (above < 0 ||
          (!above && eco_squared_gap(all[j].at, last.at) < eco_squared_gap(all[next].at, last.at)))
        next = j;
    }
    last = all[next], all[next] = all[i], all[i] = last;
  }
}

static const eco_support possible_scores = {.least = 0, .most = (double)INFINITY};

static bool judge(eco_siting *s, eco_trials *trials, eco_scheme *even, eco_error *error) {
  eco_scheme *schemes[] = {ECO_NEW(s->region, eco_scheme, 1, error), even, s->scheme};
  eco_estimate *results[] = {&s->untreated, &s->even, &s->proposed};
  double *before = ECO_NEW(s->region, double, s->judge_seeds, error);
  order_for_walking(s);
  for (int i = 0; i < ECO_COUNT_OF(schemes) && !eco_failed(error); i++) {
    const double *scores = eco_trials_run(trials, schemes[i], true, error);
    eco_paired pairs = {0};
    for (int seed = 0; scores && seed < s->judge_seeds; seed++)
      eco_paired_add(&pairs, scores[seed], before[seed]), before[seed] = scores[seed];
    *results[i] = eco_mean(&pairs.in, possible_scores);
    s->difference = eco_mean_difference(&pairs, possible_scores);
  }
  return !eco_failed(error);
}

bool eco_siting_find(eco_siting *s, eco_error *error) {
  eco_scheme *even = ECO_NEW(s->region, eco_scheme, 1, error);
  s->scheme = ECO_NEW(s->region, eco_scheme, 1, error);
  if (eco_failed(error) || !eco_check_floor(s->model, error) || !check_kinds(s, error))
    return false;
  eco_trials *trials = eco_trials_begin(s, error);
  if (!eco_failed(error) && eco_siting_search(s, trials, even, error))
    judge(s, trials, even, error);
  eco_trials_end(trials);
  return !eco_failed(error);
}

const char *eco_siting_verdict(const eco_siting *siting) {
  eco_estimate gain = siting->difference;
  if (!siting->even_count)
    return gain.high < 0 ? "The proposal is clearly better than doing nothing."
                         : "The proposal is not clearly better than doing nothing.";
  return gain.low == 0 && gain.high == 0
             ? "Nothing that was tried did better than even spacing along the walls."
         : gain.high < 0 ? "The proposal is clearly better than even spacing."
         : gain.low > 0  ? "The proposal is clearly worse than even spacing; use that, or search "
                           "with more seeds."
                         : "The proposal is not clearly different from even spacing.";
}
