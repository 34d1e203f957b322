/* Animals share devices, marks and shelters, so they take turns. The order is drawn by lot at every
 * step and across all species, so two that reach one thing together have even odds. */
#include "modules/pest_control/indoors.h"
#include "state/contest.h"

/* By species. */
typedef struct {
  const eco_pool *walkers[ECO_MAX_SPECIES]; /* of one that lives indoors; or NULL */
  int notes[ECO_MAX_SPECIES];               /* the first of its columns as a victim; or 0 */
} roster;

typedef struct {
  eco_contest contest;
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

static bool take_turns(const eco_pool *pool, eco_state *state, eco_error *error) {
  const roster *r = pool->data;
  queue *q = eco_held(pool, state);
  q->contest.count = 0;
  for (int i = 0; i < state->plan->species_count; i++)
    if (r->notes[i] && state->due[i] && !queue_up(q, r, state, i, error)) return false;
  const eco_keyed_row *order = eco_contest_settle(&q->contest, state, "indoors", error);
  uint64_t moment = eco_lots_for(state, "indoors");
  for (int i = 0; order && i < q->contest.count; i++) {
    eco_entrant own = eco_contest_entrant(&q->contest, order[i].row);
    eco_walker *w = &q->animals[own.species];
    w->victim.row = own.row;
    w->victim.random_state =
        eco_combine(moment, eco_tags(&state->populations[own.species])[own.row]);
    if (r->walkers[own.species])
      eco_walker_take_turn(w);
    else
      eco_victim_pass(&w->victim);
    state->populations[own.species].sorted = false;
  }
  return !eco_failed(error);
}

static void release(void *held, const eco_allocator *allocator) {
  eco_contest_free(&((queue *)held)->contest, allocator);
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
    choose_victims(device, plan, r);
    for (int i = 0; i < plan->species_count && !eco_failed(g->error); i++) {
      if (device->affects[i] && !r->notes[i]) r->notes[i] = add_victim(plan, &plan->species[i]);
      if (device->affects[i] && device->effect <= ECO_BAIT)
        add_fate(g, &plan->species[i], r->notes[i], device->name, number + 1);
    }
  }
  return !eco_failed(g->error) && eco_plan_add_pool(plan, &kind, NULL, "walks and devices", r);
}
