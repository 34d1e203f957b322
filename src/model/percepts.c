/* Percepts: what an outside brain is told. They are the names that the agent's own brain may use,
 * but for the clock and the parameters. */
#include "base/text.h"
#include "model/model.h"

typedef struct {
  eco_graph *graph;
  eco_names names;
  eco_expr_list values;
} listing;

static void list(listing *l, const char *name, eco_expr value) {
  (void)ECO_APPEND(l->graph->region, l->names, l->graph->error, name);
  (void)ECO_APPEND(l->graph->region, l->values, l->graph->error, value);
}

/* `state` stands for all of `state.NAME`. A drive is as this step will leave it. */
static void list_scope(listing *l, const eco_species *species, const eco_scope *scope,
                       const eco_scope *innermost) {
  for (int i = 0; i < scope->symbols.count; i++) {
    const eco_symbol *symbol = &scope->symbols.items[i];
    if (symbol->unlisted || eco_scope_find(innermost, symbol->name) != symbol ||
        eco_same(symbol->name, "time") || eco_same(symbol->name, "dt") ||
        strncmp(symbol->name, "state.", strlen("state.")) == 0)
      continue;
    int number = eco_species_find_column(species, symbol->name);
    const eco_column *column = number < 0 ? NULL : &species->columns.items[number];
    bool felt = column && column->role == ECO_DRIVE && column->next != ECO_ABSENT;
    list(l, symbol->name, felt ? column->next : symbol->value.expr);
  }
}

bool eco_percepts_compile(eco_plan *plan, const eco_species *species, eco_behaviour *behaviour) {
  listing l = {.graph = &plan->graph};
  const eco_scope *sensed = &behaviour->senses.scope;
  list_scope(&l, species, &species->scope, sensed);
  if (species->state_column) list(&l, "state", eco_column_value(l.graph, species->state_column));
  if (behaviour->info.moves) list(&l, "motion.top_speed", behaviour->speed_limit);
  list_scope(&l, species, sensed, sensed);
  list_scope(&l, species, &plan->land, sensed);
  list_scope(&l, species, &plan->ground, sensed);
  for (int i = 0; i < plan->scope.symbols.count; i++) {
    const eco_symbol *shared = &plan->scope.symbols.items[i];
    if (strchr(shared->name, '.') && eco_scope_find(sensed, shared->name) == shared)
      list(&l, shared->name, shared->value.expr);
  }
  behaviour->info.percepts = l.names.items, behaviour->info.percept_count = l.names.count;
  return !eco_failed(l.graph->error) &&
         eco_program_compile(&behaviour->percepts, l.graph, l.values.items, l.values.count,
                             ECO_INDIVIDUAL);
}
