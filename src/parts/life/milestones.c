/* A species' `events`. Each has a column, in which the step marks that its condition holds;
 * or for one that happens at a rate, how many times it is expected to, as a negative number. */
#include "parts/life/milestones.h"

#include "base/maths.h"
#include "base/random.h"
#include "expr/hazard.h"
#include "state/pool.h"

enum { NEW = 1, LOGGED };

typedef struct {
  int first, count; /* columns */
  int kinds[ECO_MAX_COLUMNS];
  eco_site site;
} milestones;

static bool log_at_a_rate(const milestones *own, int i, eco_state *state, int species, int row,
                          float expected, eco_error *error) {
  uint64_t key = eco_combine(eco_substream(eco_random_moment(state->seed, state->clock.tick),
                                           state->plan->event_kinds.items[own->kinds[i]]),
                             eco_tags(&state->populations[species])[row]);
  if (!eco_state_check_pace(state, species, expected, own->site, error)) return false;
  for (double left = (double)expected; (left += eco_log(eco_random_share(key++))) > 0;)
    if (!eco_state_add_event(state, own->kinds[i], species, row, error)) return false;
  return true;
}

static bool update(const eco_pool *pool, eco_state *state, eco_error *error) {
  const milestones *own = pool->data;
  const eco_population *population = &state->populations[pool->species];
  for (int i = 0; i < own->count; i++) {
    float *marks = population->columns[own->first + i];
    for (int row = 0; row < population->count; row++) {
      if (marks[row] < 0 && !log_at_a_rate(own, i, state, pool->species, row, -marks[row], error))
        return false;
      if (marks[row] < 0) marks[row] = 0;
      if (marks[row] != NEW) continue;
      marks[row] = LOGGED;
      if (!eco_state_add_event(state, own->kinds[i], pool->species, row, error)) return false;
    }
  }
  return true;
}

static const eco_pool_kind kind = {.on[ECO_UPDATING] = update};

bool eco_milestones_build(eco_plan *plan, eco_species *species, const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  const eco_node *all = eco_given(reader, "events");
  if (!eco_node_count(all)) return true;
  milestones *own = ECO_NEW(g->region, milestones, 1, g->error);
  if (own) own->first = species->columns.count, own->site = all->site;
  for (const eco_entry *entry = eco_node_after(all, ""); own && entry;
       entry = eco_node_after(all, entry->key->text)) {
    const char *name = entry->key->text;
    eco_expr holds =
        eco_read_node(reader, &(eco_key){.name = name, .condition = true}, entry->value).expr;
    eco_hazard hazard = eco_hazard_of(g, holds);
    int column = eco_species_add_notes(plan, species, "event", &name, 1);
    if (!column) return false;
    species->columns.items[column].next =
        ex_if(g, hazard.sure, ex_max(g, eco_column_value(g, column), eco_number(g, NEW)),
              ex_sub(g, ECO_ZERO, hazard.expected));
    own->kinds[own->count++] = eco_plan_event_kind(plan, name);
  }
  return own && eco_plan_add_pool(plan, &kind, species, "events", own);
}
