/* Simulates the records, for infestations that are drawn from what is possible beforehand. */
#include "base/maths.h"
#include "base/random.h"
#include "base/text.h"
#include "modules/pest_control/host/infestation.h"
#include "modules/pest_control/indoors.h"

/* An animal goes on eating bait until it dies. Ours. */
#define DOSES_TO_AN_ANIMAL 3

enum { RUNS_AT_ONCE = 32, NOON = ECO_DAY / 2 };

typedef struct {
  uint64_t id;
  int gap;
} newcomer;

typedef struct {
  const eco_infestation *f;
  int number;
  eco_world *world;
  eco_region region;
  ECO_LIST(newcomer) newcomers;
  int logged[ECO_MAX_DEVICES], placed[ECO_MAX_DEVICES]; /* the records' number from 1, by the
                                                           world's; and the reverse from 0 */
  double seen[ECO_MAX_DEVICES];
  double *flows, exposures[ECO_MAX_FIXTURES];
  uint64_t key;
  eco_error error;
} run;

double eco_animals_in(const eco_infestation *f, int device, double amount) {
  const eco_device_kind *kind =
      eco_kind_numbered(f->world->model, f->records->devices.items[device].post.kind);
  return kind->effect == ECO_TRAP ? amount
         : kind->effect == ECO_BAIT
             ? amount / (DOSES_TO_AN_ANIMAL * eco_shared_value(&f->world->state, kind->dose))
             : 0;
}

double eco_fitted_value(const eco_parameter *parameter, double share) {
  const double *ends = parameter->fit;
  double value = ends[0] > 0 ? ends[0] * eco_pow(ends[1] / ends[0], share)
                             : ends[0] + (ends[1] - ends[0]) * share;
  return fmin(fmax(parameter->info.whole ? floor(value + 0.5) : value, ends[0]), ends[1]);
}

static double draw(run *r) { return eco_random_share(r->key = eco_combine(r->key, 1)); }

/* Any number of the shelters may be in use, evenly by ratio; and any gap may be the busy one. */
static void suppose_premises(run *r) {
  const eco_building *b = r->world->model->plan.layout->building;
  eco_premises *p = eco_premises_of(&r->world->state);
  int left = 0;
  for (int i = 0; i < b->fixtures.count; i++)
    left += b->fixtures.items[i].fabric == ECO_SHELTER && !p->vacant[i];
  int wanted = (int)eco_pow(left + 1, draw(r));
  for (int i = 0; i < b->fixtures.count; i++) {
    if (b->fixtures.items[i].fabric == ECO_GAP)
      r->exposures[i] = p->supposed[i] = -eco_log(draw(r));
    if (b->fixtures.items[i].fabric != ECO_SHELTER || p->vacant[i]) continue;
    p->vacant[i] = draw(r) * left-- >= wanted;
    wanted -= !p->vacant[i], r->exposures[i] = !p->vacant[i];
  }
  p->current = false;
}

/* One that came in while the devices were down counts for its gap, and any other for its nest. */
static void credit(void *context, int species, int row, int device, double used) {
  run *r = context;
  const eco_state *state = &r->world->state;
  const eco_species *own = &state->plan->species[species];
  if (!r->logged[device] || own->motion != &eco_indoors_motion) return;
  int source = (int)state->populations[species].columns[own->motion_column + ECO_NEST_AT][row] - 1;
  for (const newcomer *n = r->newcomers.items; n < ECO_END(r->newcomers); n++)
    if (n->id == eco_id_in(state, species, row)) source = n->gap;
  if (source >= 0)
    r->flows[source * r->f->records->devices.count + r->logged[device] - 1] +=
        eco_animals_in(r->f, r->logged[device] - 1, used);
}

static void step_until(run *r, double time) {
  const eco_model *model = r->world->model;
  while (!eco_failed(&r->error) && !eco_world_reached(r->world, time) &&
         eco_world_step(r->world, &r->error)) {
    size_t count;
    const eco_event *events = eco_world_events(r->world, &count);
    for (const eco_event *e = events;
         time > r->f->from && model->timeline.releases && e < events + count; e++) {
      int gap = e->kind != model->timeline.release_event
                    ? -1
                    : eco_fixture_near(model->plan.layout->building, ECO_GAP,
                                       (eco_position){(double)e->x, (double)e->y});
      if (gap >= 0) (void)ECO_APPEND(&r->region, r->newcomers, &r->error, (newcomer){e->id, gap});
    }
  }
}

/* The records' devices are serviced only when the records say. */
static double make_visit(run *r, eco_visit visit) {
  eco_state *state = &r->world->state;
  eco_devices *devices = eco_held(eco_device_plan_of(state->plan)->pool, state);
  eco_post post = r->f->records->devices.items[visit.device].post;
  if (isnan(visit.amount)) {
    if (!eco_devices_put(state, post.kind, &post.at, 1, &r->error)) return 0;
    r->placed[visit.device] = devices->count - 1, r->logged[devices->count - 1] = visit.device + 1;
    devices->all[devices->count - 1].serviced_at = (double)INFINITY;
    devices->watch = credit, devices->watch_context = r;
    return 0;
  }
  eco_device *device = &devices->all[r->placed[visit.device]];
  double before = r->seen[visit.device];
  eco_device_refill(state, device);
  return (r->seen[visit.device] = device->used) - before;
}

static void count_animals(const run *r, double *counts) {
  for (int i = 0; i < r->f->species.count; i++)
    counts[i] = (double)eco_world_census(r->world, r->f->species.items[i]).count;
}

static eco_world *create_world(run *r, double *shares) {
  const eco_infestation *f = r->f;
  eco_world_options options = f->options;
  eco_setting *settings =
      ECO_NEW(&r->region, eco_setting, options.setting_count + f->fitted.count + 1, &r->error);
  if (!settings) return NULL;
  for (int i = 0; i < options.setting_count; i++) settings[i] = options.settings[i];
  for (int i = 0; i < f->fitted.count; i++) {
    int index = f->fitted.items[i];
    shares[i] = draw(r);
    settings[options.setting_count++] = (eco_setting){
        index, eco_fitted_value(&f->world->model->parameters.items[index], shares[i])};
  }
  options.settings = settings, options.seed = r->key;
  return eco_world_create(f->world->model, &options, &r->error);
}

static void simulate(void *data, int index, int worker) {
  (void)worker;
  run *r = (run *)data + index;
  const eco_infestation *f = r->f;
  const eco_site_records *records = f->records;
  double *unknowns = f->unknowns + (size_t)r->number * (size_t)eco_unknown_count(f),
         *catches = f->catches + (size_t)r->number * (size_t)records->visits.count;
  r->flows = ECO_NEW(&r->region, double, f->exposures - f->flows, &r->error);
  if (!r->flows || !(r->world = create_world(r, unknowns + 2 * (size_t)f->species.count))) return;
  suppose_premises(r);
  step_until(r, f->from), count_animals(r, unknowns);
  for (int i = 0; i < records->visits.count && records->visits.items[i].day <= records->days &&
                  !eco_failed(&r->error);
       i++) {
    step_until(r, f->from + 1.0 * records->visits.items[i].day * ECO_DAY);
    catches[i] = make_visit(r, records->visits.items[i]);
  }
  count_animals(r, unknowns + f->species.count);
  eco_world_destroy(r->world);
}

/* The flows are added up in the runs' order, so the number of jobs changes nothing. */
bool eco_infestation_simulate(eco_infestation *f, eco_error *error) {
  run *runs = ECO_NEW(f->region, run, RUNS_AT_ONCE, error);
  for (int first = 0; first < f->runs && !eco_failed(error); first += RUNS_AT_ONCE) {
    int count = f->runs - first < RUNS_AT_ONCE ? f->runs - first : RUNS_AT_ONCE;
    for (int i = 0; i < count; i++)
      runs[i] = (run){f, first + i, .region = eco_region_make(NULL),
                      .key = eco_combine(f->options.seed, (uint64_t)first + (uint64_t)i)};
    f->jobs->run(f->jobs->context, simulate, runs, count);
    for (run *r = runs; r < runs + count; r++) {
      if (!eco_failed(error)) *error = r->error;
      for (int i = 0; !eco_failed(error) && i < f->exposures - f->flows; i++)
        f->flows[i] += r->flows[i];
      for (int i = 0; i < ECO_MAX_FIXTURES; i++) f->exposures[i] += r->exposures[i];
      eco_region_free(&r->region);
    }
  }
  return !eco_failed(error);
}

static uint64_t with_number(uint64_t key, double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return eco_combine(key, bits);
}

static uint64_t key_of(const eco_infestation *f) {
  const eco_model *model = f->world->model;
  uint64_t key =
      eco_combine(eco_combine(model->digest, f->options.seed), eco_text_hash(eco_version()));
  for (int i = 0; i < model->parameters.count; i++)
    key = with_number(key, eco_world_parameter(f->world, i));
  for (const int *i = f->fitted.items; i < ECO_END(f->fitted); i++)
    key = with_number(with_number(with_number(key, *i), model->parameters.items[*i].fit[0]),
                      model->parameters.items[*i].fit[1]);
  for (const eco_visit *v = f->records->visits.items; v < ECO_END(f->records->visits); v++) {
    eco_post post = f->records->devices.items[v->device].post;
    const double numbers[] = {v->device, v->day,    isnan(v->amount) != 0,
                              post.kind, post.at.x, post.at.y};
    for (int i = 0; i < ECO_COUNT_OF(numbers); i++) key = with_number(key, numbers[i]);
  }
  return with_number(key, f->runs);
}

uint64_t eco_infestation_prepare(eco_infestation *f, eco_error *error) {
  const eco_model *model = f->world->model;
  const eco_site_records *records = f->records;
  for (int i = 0; i < model->plan.species_count; i++)
    if (model->plan.species[i].motion == &eco_indoors_motion)
      (void)ECO_APPEND(f->region, f->species, error, i);
  if (!f->species.count)
    return eco_reject(error, ECO_NOWHERE, "no species of this scenario lives `indoors`");
  for (int i = 0; i < model->parameters.count; i++) {
    bool open = model->parameters.items[i].offered;
    for (int j = 0; j < f->options.setting_count; j++)
      open &= f->options.settings[j].parameter != i;
    if (open) (void)ECO_APPEND(f->region, f->fitted, error, i);
  }
  f->from =
      NOON + eco_shared_value(&f->world->state,
                              eco_kind_numbered(model, records->devices.items->post.kind)->from);
  for (const eco_logged_device *own = records->devices.items; own < ECO_END(records->devices);
       own++) {
    const eco_device_kind *kind = eco_kind_numbered(model, own->post.kind);
    if (kind->until != ECO_ABSENT &&
        eco_shared_value(&f->world->state, kind->until) < f->from + 1.0 * records->days * ECO_DAY)
      return eco_reject(
          error, ECO_NOWHERE,
          "the scenario takes each `%s` up before the records end; make its `until` later",
          kind->name);
  }
  size_t runs = (size_t)f->runs, unknowns = runs * (size_t)eco_unknown_count(f),
         catches = runs * (size_t)records->visits.count,
         flows =
             (size_t)model->plan.layout->building->fixtures.count * (size_t)records->devices.count;
  f->block_size = (unknowns + catches + flows + ECO_MAX_FIXTURES) * sizeof(double);
  if (!(f->block = eco_region_take(f->region, 1, f->block_size, error))) return 0;
  f->unknowns = f->block, f->catches = f->unknowns + unknowns, f->flows = f->catches + catches,
  f->exposures = f->flows + flows;
  return key_of(f);
}
