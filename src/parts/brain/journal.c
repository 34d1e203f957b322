/* The journal of a brain. */
#include "parts/brain/journal.h"

#include "parts/brain/graph_tables.h"
#include "state/pool.h"

typedef struct {
  int column, base;
  int *kinds; /* of event, by digit */
} journal;

int eco_journal_digits(const eco_reader *activities, int count, int *digits) {
  int base = 1;
  for (int i = 0; i < count; i++)
    digits[i] = eco_record_flag(&activities[i].record, "log") ? base++ : 0;
  return base;
}

static bool log_entries(const journal *own, eco_state *state, int species, int row, int entries,
                        eco_error *error) {
  return !entries ||
         (log_entries(own, state, species, row, entries / own->base, error) &&
          eco_state_add_event(state, own->kinds[entries % own->base], species, row, error));
}

static bool publish(const eco_pool *pool, eco_state *state, eco_error *error) {
  const journal *own = pool->data;
  float *entries = state->populations[pool->species].columns[own->column];
  int32_t *rows;
  for (int i = 0, count = eco_state_list(state, pool->species, entries, 1, &rows); i < count; i++) {
    if (!log_entries(own, state, pool->species, rows[i], (int)entries[rows[i]], error))
      return false;
    entries[rows[i]] = 0;
  }
  return true;
}

static const eco_pool_kind kind = {.on[ECO_MOVING] = publish};

bool eco_journal_build(eco_plan *plan, eco_species *species, const eco_reader *activities,
                       eco_expr passed, eco_expr entered) {
  eco_graph *g = &plan->graph;
  int count = species->states.count, *digits = ECO_NEW(g->region, int, 2 * count + 1, g->error);
  eco_expr *values = ECO_NEW(g->region, eco_expr, count, g->error);
  journal *own = ECO_NEW(g->region, journal, 1, g->error);
  if (!digits || !values || !own) return false;
  *own = (journal){0, eco_journal_digits(activities, count, digits), digits + count};
  if (own->base == 1) return true;
  for (int i = 0; i < count; i++) {
    if (digits[i]) own->kinds[digits[i]] = eco_plan_event_kind(plan, species->states.items[i]);
    values[i] = eco_number(g, digits[i]);
  }
  own->column = eco_species_add_column(plan, species, "states to log", ECO_PRIVATE, species->site);
  if (!own->column) return false;
  eco_expr last = ex_if(g, ex_less(g, entered, ECO_ZERO), ECO_ZERO,
                        eco_look_up(g, ex_max(g, entered, ECO_ZERO), values, count));
  eco_column *column = &species->columns.items[own->column];
  column->may_be_unsaved = true, column->codes = 1; /* it is empty between steps */
  column->next =
      ex_if(g, last, ex_add(g, ex_product(g, passed, eco_number(g, own->base)), last), passed);
  return eco_plan_add_pool(plan, &kind, species, "journal", own);
}
