/* Runs of a siting. Each seed is run once until the devices are due, and every scheme goes on from
 * there. */
#include "host/files.h"
#include "modules/pest_control/host/siting.h"
#include "modules/pest_control/indoors.h"

typedef struct {
  eco_bytes snapshot;
  uint32_t *traffic; /* in the burn-in, or since; NULL for a seed that judges */
  double used[ECO_MAX_DEVICES];
  eco_error error;
} plot;

struct eco_trials {
  const eco_siting *s;
  plot *plots;
  double *scores;
  int first; /* of the plots in use */
  const eco_scheme *scheme;
};

/* Moves the counts from the world to the plot. */
static void take_traffic(plot *p, eco_state *state) {
  const eco_traces *traces = p->traffic ? eco_traces_of(state, &p->error) : NULL;
  for (int cell = 0; traces && cell < state->plan->layout->building->cells; cell++)
    p->traffic[cell] = traces->traffic[cell], traces->traffic[cell] = 0;
}

void eco_trials_traffic(const eco_trials *t, uint32_t *traffic) {
  for (int cell = 0; cell < t->s->model->plan.layout->building->cells; cell++) {
    double sum = 0;
    for (int i = 0; i < t->s->search_seeds; i++) sum += t->plots[i].traffic[cell];
    traffic[cell] = (uint32_t)fmin(sum, UINT32_MAX);
  }
}

static void burn_in(void *data, int index, int worker) {
  (void)worker;
  const eco_trials *t = data;
  plot *p = &t->plots[index];
  eco_world_options options = t->s->options;
  options.seed += (uint64_t)index;
  eco_world *world = eco_world_create(t->s->model, &options, &p->error);
  if (!world) return;
  while (!eco_failed(&p->error) && eco_world_about(world).next_time < t->s->from)
    eco_world_step(world, &p->error);
  if (!eco_failed(&p->error) && eco_world_save(world, eco_bytes_add, &p->snapshot, &p->error))
    take_traffic(p, &world->state);
  eco_world_destroy(world);
}

static double count_indoors(const eco_state *state) {
  double count = 0;
  for (int i = 0; i < state->plan->species_count; i++)
    if (state->plan->species[i].motion == &eco_indoors_motion) count += state->populations[i].count;
  return count;
}

static void run_on(void *data, int index, int worker) {
  (void)worker;
  const eco_trials *t = data;
  const eco_model *model = t->s->model;
  plot *p = &t->plots[t->first + index];
  eco_world *world = eco_world_restore(model, p->snapshot.data, p->snapshot.size, NULL, &p->error);
  if (!world) return;
  const eco_devices *devices = eco_held(eco_device_plan_of(&model->plan)->pool, &world->state);
  int before = devices->count;
  int64_t steps = 0;
  double sum = 0;
  bool going = true;
  take_traffic(p, &world->state);
  for (const eco_post *post = t->scheme->all; going && post < t->scheme->all + t->scheme->count;
       post++)
    going = eco_devices_put(&world->state, post->kind, &post->at, 1, &p->error);
  for (; going && !eco_world_reached(world, t->s->until); steps++)
    going = eco_world_step(world, &p->error), sum += count_indoors(&world->state);
  t->scores[index] = sum / (double)steps;
  take_traffic(p, &world->state);
  for (int i = 0; going && i < t->scheme->count; i++) p->used[i] = devices->all[before + i].used;
  eco_world_destroy(world);
}

static bool run_all(eco_trials *t, eco_task *task, int count, eco_error *error) {
  if (!eco_failed(error)) t->s->jobs->run(t->s->jobs->context, task, t, count);
  for (int i = t->first; i < t->first + count && !eco_failed(error); i++)
    *error = t->plots[i].error;
  return !eco_failed(error);
}

const double *eco_trials_run(eco_trials *t, eco_scheme *scheme, bool judging, eco_error *error) {
  int seeds = judging ? t->s->judge_seeds : t->s->search_seeds;
  t->scheme = scheme, t->first = judging ? t->s->search_seeds : 0;
  if (!run_all(t, run_on, seeds, error)) return NULL;
  for (int i = 0; i < scheme->count; i++) {
    scheme->all[i].used = 0;
    for (int seed = 0; seed < seeds; seed++)
      scheme->all[i].used += t->plots[t->first + seed].used[i] / seeds;
  }
  return t->scores;
}

eco_trials *eco_trials_begin(eco_siting *s, eco_error *error) {
  int seeds = s->search_seeds + s->judge_seeds, cells = s->model->plan.layout->building->cells;
  eco_trials *t = ECO_NEW(s->region, eco_trials, 1, error);
  plot *plots = ECO_NEW(s->region, plot, seeds, error);
  if (!t || !plots) return NULL;
  *t = (eco_trials){s, plots, .scores = ECO_NEW(s->region, double, seeds, error)};
  s->traffic = ECO_NEW(s->region, uint32_t, cells, error);
  for (int i = 0; i < s->search_seeds; i++)
    plots[i].traffic = ECO_NEW(s->region, uint32_t, cells, error);
  if (run_all(t, burn_in, seeds, error)) eco_trials_traffic(t, s->traffic);
  return t;
}

void eco_trials_end(eco_trials *t) {
  for (int i = 0; t && i < t->s->search_seeds + t->s->judge_seeds; i++)
    eco_bytes_free(&t->plots[i].snapshot);
}
