/* Where the animals nest and come in. The catch of each device is a multinomial draw, whose shares
 * are the sum over the sources in use of each one's flow to that device, times a weight of its own.
 * Metropolis's method samples which shelters are in use, and the weights. */
#include "base/maths.h"
#include "base/random.h"
#include "base/sort.h"
#include "modules/pest_control/host/infestation.h"

enum { SETTLING = 500, SWEEPS = 4000, EVERY = 4, DRAWS = SWEEPS / EVERY };

/* A device that a source never fed in the runs still gets this share of what the mean one does. */
#define STRAYING 0.02

typedef struct {
  const eco_infestation *f;
  const eco_fixture *fixtures;
  int count, devices, shelters, in_use;
  double *flows;                    /* by fixture and device, in a run in which it is in use */
  double weights[ECO_MAX_FIXTURES]; /* which it has, in use or not */
  bool on[ECO_MAX_FIXTURES];
  double expected[ECO_MAX_DEVICES], caught[ECO_MAX_DEVICES], likelihood;
  uint64_t key;
} chain;

static double draw(chain *c) { return eco_random_share(c->key = eco_combine(c->key, 1)); }
static bool is_a(const chain *c, int i, eco_fabric fabric) {
  return c->fixtures[i].fabric == fabric;
}

static void add(chain *c, int source, double weight) {
  for (int j = 0; j < c->devices; j++) c->expected[j] += weight * c->flows[source * c->devices + j];
}

static double log_likelihood(const chain *c) {
  double sum = 0, total = 0, caught = 0;
  for (int j = 0; j < c->devices; j++) {
    total += c->expected[j], caught += c->caught[j];
    if (c->caught[j] > 0) sum += c->caught[j] * eco_log(fmax(c->expected[j], 1e-12));
  }
  return sum - caught * eco_log(fmax(total, 1e-12));
}

/* Keeps the change that has been made to `expected`, by lot. */
static bool accepts(chain *c, double prior_odds) {
  double likelihood = log_likelihood(c);
  bool kept = eco_log(draw(c) / prior_odds) < likelihood - c->likelihood;
  if (kept) c->likelihood = likelihood;
  return kept;
}

/* The new weight is drawn as it would be beforehand: a gap's from an exponential, and a shelter's
 * from a gamma of shape 2. */
static void try_weight(chain *c, int i) {
  double weight = is_a(c, i, ECO_GAP) ? -eco_log(draw(c)) : -eco_log(draw(c) * draw(c)) / 2,
         change = c->on[i] * (weight - c->weights[i]);
  add(c, i, change);
  if (!c->on[i] || accepts(c, 1))
    c->weights[i] = weight;
  else
    add(c, i, -change);
}

static void flip(chain *c, int i) {
  c->on[i] = !c->on[i];
  c->in_use += c->on[i] ? 1 : -1;
  add(c, i, c->on[i] ? c->weights[i] : -c->weights[i]);
}

/* Of one set of this many shelters, as the runs drew them. */
static double log_prior(const chain *c) {
  double m = c->in_use;
  return eco_log(eco_log(1 + 1 / m)) + eco_log_gamma(m + 1) + eco_log_gamma(c->shelters - m + 1);
}

/* It changes one shelter, and then tries to exchange it for any other. */
static void try_use(chain *c, int i) {
  double before = log_prior(c);
  flip(c, i);
  if (!c->in_use || !accepts(c, eco_exp(log_prior(c) - before))) flip(c, i);
  int other = (int)(draw(c) * c->count);
  if (!is_a(c, other, ECO_SHELTER) || c->f->exposures[other] == 0 || c->on[other] == c->on[i])
    return;
  flip(c, i), flip(c, other);
  if (!accepts(c, 1)) flip(c, i), flip(c, other);
}

static double flow_from(const chain *c, int i) {
  double flow = 0;
  for (int j = 0; j < c->devices; j++) flow += c->flows[i * c->devices + j];
  return flow;
}

static void begin(chain *c) {
  const eco_infestation *f = c->f;
  for (int j = 0; j < c->devices; j++)
    c->caught[j] = eco_animals_in(f, j, f->records->devices.items[j].post.used);
  for (int i = 0; i < c->count; i++) {
    if (f->exposures[i] == 0) continue;
    for (int j = 0; j < c->devices; j++)
      c->flows[i * c->devices + j] = f->flows[i * c->devices + j] / f->exposures[i];
    double stray = STRAYING * flow_from(c, i) / c->devices;
    for (int j = 0; j < c->devices; j++)
      c->flows[i * c->devices + j] += eco_animals_in(f, j, 1) > 0 ? stray : 0;
    c->on[i] = true, c->shelters += is_a(c, i, ECO_SHELTER);
    add(c, i, c->weights[i] = 1);
  }
  c->in_use = c->shelters, c->likelihood = log_likelihood(c);
}

static void note_draw(const chain *c, eco_source *sources, double *shares) {
  double total = 1e-12, gaps = 0, entry = 0;
  for (int i = 0; i < c->count; i++) {
    total += c->on[i] * c->weights[i] * flow_from(c, i);
    if (is_a(c, i, ECO_GAP)) gaps++, entry += c->weights[i];
  }
  for (int i = 0; i < c->count; i++) {
    shares[(size_t)i * DRAWS] = c->on[i] * c->weights[i] * flow_from(c, i) / total;
    sources[i].share.value += shares[(size_t)i * DRAWS] / DRAWS;
    sources[i].in_use += (is_a(c, i, ECO_GAP) ? c->weights[i] * gaps / entry : c->on[i]) / DRAWS;
  }
}

bool eco_infestation_locate(eco_infestation *f, eco_error *error) {
  const eco_building *b = f->world->model->plan.layout->building;
  chain c = {f, b->fixtures.items, b->fixtures.count, f->records->devices.count,
             .key = f->options.seed};
  c.flows = ECO_NEW(f->region, double, c.count *c.devices + 1, error);
  double *shares = ECO_NEW(f->region, double, c.count *DRAWS + 1, error);
  if (!c.flows || !shares) return false;
  begin(&c);
  for (int sweep = -SETTLING; sweep < SWEEPS; sweep++) {
    for (int i = 0; i < c.count; i++) {
      if (f->exposures[i] > 0) try_weight(&c, i);
      if (f->exposures[i] > 0 && is_a(&c, i, ECO_SHELTER)) try_use(&c, i);
    }
    if (sweep >= 0 && sweep % EVERY == 0) note_draw(&c, f->sources, shares + sweep / EVERY);
  }
  for (int i = 0; i < c.count; i++) {
    double *own = shares + (size_t)i * DRAWS;
    eco_sort_values(own, DRAWS);
    f->sources[i].share.low = eco_quantile(own, DRAWS, 0.05),
    f->sources[i].share.high = eco_quantile(own, DRAWS, 0.95);
  }
  return true;
}
