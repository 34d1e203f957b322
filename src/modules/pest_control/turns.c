/* Animals share devices, marks and shelters, so they take turns. The order is drawn by lot at every
 * step and across all species, so two that reach one thing together have even odds.
 *
 * With several threads, a party of animals first walks ahead, all at once, as far as each can go
 * without meeting anything shared. In its turn, each leaves its traces and walks the rest. */
#include "base/jobs.h"
#include "modules/pest_control/indoors.h"
#include "state/contest.h"

/* By species. */
typedef struct {
  const eco_pool *walkers[ECO_MAX_SPECIES]; /* of one that lives indoors; or NULL */
  int notes[ECO_MAX_SPECIES];               /* the first of its columns as a victim; or 0 */
} roster;

enum { PARTY = 256, WALKS_IN_A_TASK = 8 };

/* A walk of many strides costs as much as this many agents' programs. */
enum { AGENTS_TO_A_WALK = 8 };

typedef struct {
  eco_walker walkers[PARTY];
  eco_trail trails[PARTY];
  int count;
} party;

typedef struct {
  eco_contest contest;
  party *party;                        /* made when threads are first used */
  eco_walker animals[ECO_MAX_SPECIES]; /* only a victim, unless it lives indoors */
} queue;

static eco_victim victim_of(const roster *r, eco_state *state, int species) {
  const struct eco_device_plan *plan = eco_device_plan_of(state->plan);
  return (eco_victim){state,
                      plan ? eco_held(plan->pool, state) : NULL,
                      plan ? plan->kinds.items : NULL,
                      state->populations[species].columns + r->notes[species],
                      species,
                      .now = eco_clock_time(&state->clock, state->clock.tick),
                      .habituation = 1};
}

static bool queue_up(queue *q, const roster *r, eco_state *state, int species, eco_error *error) {
  int count = state->populations[species].count;
  float dt = (float)eco_shared_value(state, state->plan->species[species].dt);
  eco_walker *w = &q->animals[species];
  eco_victim *v = &w->victim;
  *v = victim_of(r, state, species);
  if ((v->devices && !eco_devices_tend(state, error)) ||
      (r->walkers[species] && !eco_walker_begin(w, r->walkers[species], error)))
    return false;
  /* A long wait is counted down in whole seconds, which rounding cannot take from. */
  float whole_seconds =
      (float)(floor(v->now) -
              floor(eco_clock_time(&state->clock,
                                   state->clock.tick - state->populations[species].period)));
  float *time_left = v->notes[ECO_TIME_LEFT];
  memset(v->notes[ECO_STARTLED], 0, (size_t)count * sizeof(float));
  for (int row = 0; row < count; row++)
    time_left[row] -= time_left[row] > 256 ? whole_seconds : time_left[row] > 0 ? dt : 0;
  int32_t *rows = (int32_t *)state->populations[species].spares[ECO_TAG];
  int listed =
      r->walkers[species] ? eco_walkers_rouse(*w, rows) : eco_victims_near_devices(*v, rows);
  for (int i = 0; i < listed; i++)
    if (!eco_contest_enter(&q->contest, state, (eco_entrant){species, rows[i], 0}, error))
      return false;
  return true;
}

/* The animal whose turn this is. */
static eco_walker called(const queue *q, eco_state *state, uint64_t moment, uint32_t number) {
  eco_entrant own = eco_contest_entrant(&q->contest, number);
  eco_walker w = q->animals[own.species];
  w.victim.row = own.row;
  w.victim.random_state = eco_combine(moment, eco_tags(&state->populations[own.species])[own.row]);
  state->populations[own.species].sorted = false;
  return w;
}

static void take_turn(eco_walker *w) {
  if (w->own)
    eco_walker_take_turn(w);
  else
    eco_victim_pass(&w->victim);
}

static void go_ahead(void *data, int task, int worker) {
  (void)worker;
  party *p = data;
  for (int i = task * WALKS_IN_A_TASK; i < (task + 1) * WALKS_IN_A_TASK && i < p->count; i++)
    if (p->walkers[i].own) eco_walker_go_ahead(&p->walkers[i], &p->trails[i]);
}

static bool take_turns_in_parties(queue *q, eco_state *state, const eco_keyed_row *order,
                                  eco_error *error) {
  uint64_t moment = eco_lots_for(state, "indoors");
  if (!q->party) q->party = eco_allocate_zeroed(&state->allocator, 1, sizeof *q->party, error);
  party *p = q->party;
  for (int next = 0; p && next < q->contest.count;) {
    for (p->count = 0; p->count < PARTY && next < q->contest.count; next++)
      p->walkers[p->count++] = called(q, state, moment, order[next].row);
    state->jobs->run(state->jobs->context, go_ahead, p,
                     (p->count + WALKS_IN_A_TASK - 1) / WALKS_IN_A_TASK);
    for (int i = 0; i < p->count; i++) take_turn(&p->walkers[i]);
  }
  return !eco_failed(error);
}

static bool take_turns(const eco_pool *pool, eco_state *state, eco_error *error) {
  const roster *r = pool->data;
  queue *q = eco_held(pool, state);
  q->contest.count = 0;
  for (int i = 0; i < state->plan->species_count; i++)
    if (r->notes[i] && state->due[i] && !queue_up(q, r, state, i, error)) return false;
  const eco_keyed_row *order = eco_contest_settle(&q->contest, state, "indoors", error);
  if (!order) return false;
  if (state->plan->layout->building &&
      eco_jobs_workers_for(state->jobs, q->contest.count * AGENTS_TO_A_WALK) > 1)
    return take_turns_in_parties(q, state, order, error);
  uint64_t moment = eco_lots_for(state, "indoors");
  for (int i = 0; i < q->contest.count; i++) {
    eco_walker w = called(q, state, moment, order[i].row);
    take_turn(&w);
  }
  return !eco_failed(error);
}

static void release(void *held, const eco_allocator *allocator) {
  queue *q = held;
  eco_contest_free(&q->contest, allocator);
  eco_free(allocator, q->party);
}

static const eco_pool_kind kind = {sizeof(queue), .on[ECO_MOVING] = take_turns, .free = release};

bool eco_turns_add_walker(eco_plan *plan, const eco_pool *pool, int first) {
  roster *r = pool ? eco_plan_attach(plan, &kind, sizeof *r) : NULL;
  if (r) r->walkers[pool->species] = pool, r->notes[pool->species] = first;
  return r;
}

/* Devices are serviced after the last animal has died, too. */
static int add_victim(eco_plan *plan, eco_species *species) {
  static const char *const words[ECO_VICTIM_NOTES] = {"startled", "bait", "killed by", "time left"};
  static const eco_pool_kind timekeeper = {.keeps_time = true};
  eco_graph *g = &plan->graph;
  int first = eco_species_add_notes(plan, species, "victim's", words, ECO_VICTIM_NOTES);
  if (!first || !eco_plan_add_pool(plan, &timekeeper, species, "devices", NULL)) return 0;
  for (int i = 0; i < ECO_VICTIM_NOTES; i++)
    species->columns.items[first + i].may_be_unsaved = true;
  for (int i = ECO_STARTLED; i <= ECO_BAIT_EATEN; i++)
    eco_scope_define(g, &species->scope, "devices", words[i], eco_column_value(g, first + i),
                     ECO_PLAIN);
  eco_scope_define(g, &species->scope, "devices", "poisoned",
                   ex_positive(g, eco_column_value(g, first + ECO_TIME_LEFT)), ECO_PLAIN);
  return first;
}

static void choose_victims(eco_device_kind *device, const eco_plan *plan, const roster *r) {
  bool any_indoors = false;
  for (int i = 0; i < plan->species_count; i++) any_indoors |= r->walkers[i] != NULL;
  for (int i = 0; !device->victims && i < plan->species_count; i++)
    device->affects[i] =
        any_indoors ? r->walkers[i] != NULL : plan->species[i].motion && !plan->species[i].flies;
  for (int i = 0; i < eco_node_item_count(device->victims); i++) {
    const eco_node *name = eco_node_item(device->victims, i);
    int species = eco_plan_find_species(plan, NULL, name->text, name->site);
    if (species >= 0 && !plan->species[species].motion)
      eco_reject(plan->graph.error, name->site,
                 "`%s` has no `motion`, so it would never come to a device", name->text);
    if (species >= 0) device->affects[species] = true;
  }
}

static void add_fate(eco_graph *g, eco_species *species, int notes, const char *cause, int number) {
  eco_expr killed = ex_equal(g, eco_column_value(g, notes + ECO_KILLED_BY), eco_number(g, number)),
           is_time = ex_at_most(g, eco_column_value(g, notes + ECO_TIME_LEFT), ECO_ZERO);
  (void)ECO_APPEND(g->region, species->fates, g->error,
                   (eco_fate){cause, ex_and(g, is_time, killed)});
}

bool eco_turns_connect(eco_plan *plan, const eco_reader *scenario) {
  (void)scenario;
  eco_graph *g = &plan->graph;
  const struct eco_device_plan *devices = eco_device_plan_of(plan);
  roster *r = devices ? eco_plan_attach(plan, &kind, sizeof *r) : eco_plan_attachment(plan, &kind);
  if (!r) return !eco_failed(g->error);
  for (int i = 0; i < plan->species_count; i++)
    if (r->walkers[i]) add_fate(g, &plan->species[i], r->notes[i], "leaving", -1);
  for (int number = 0; devices && number < devices->kinds.count; number++) {
    eco_device_kind *device = &devices->kinds.items[number];
    if (device->treats) continue;
    choose_victims(device, plan, r);
    for (int i = 0; i < plan->species_count && !eco_failed(g->error); i++) {
      if (device->affects[i] && !r->notes[i]) r->notes[i] = add_victim(plan, &plan->species[i]);
      if (device->affects[i] && device->effect <= ECO_BAIT)
        add_fate(g, &plan->species[i], r->notes[i], device->name, number + 1);
    }
  }
  return !eco_failed(g->error) && eco_plan_add_pool(plan, &kind, NULL, "walks and devices", r);
}
