/* What all brains share: the columns of the state, and its names. */
#include "mind/brain.h"

const eco_table eco_brain_table = {
    .name = "brain",
    .doc = "Chooses what an agent is doing, after its drives are updated and before it steers.",
    .parts = (const eco_table *const[]){&eco_graph_part.table, NULL},
};

const eco_builtin eco_brain_names[] = {
    {"state.NAME",
     "Whether it is in that state. Senses, drives and the brain see the state as the step began; "
     "steering and acts see the new one. `other.state.NAME` and `target.state.NAME` work too."},
    {"state_time", "How long it has been in its state: 0 in the step that it enters."},
    {0},
};

void eco_brain_define(eco_plan *plan, const eco_species *species, eco_scope *scope, eco_expr state,
                      eco_expr thoughts) {
  eco_graph *g = &plan->graph;
  for (int i = 0; i < species->states.count; i++)
    eco_scope_define(g, scope, "state", species->states.items[i],
                     ex_equal(g, state, eco_number(g, i)), ECO_PLAIN);
  eco_scope_define(g, scope, NULL, "state_time", ex_mul(g, thoughts, species->think), ECO_TIME);
}

bool eco_brain_declare(eco_plan *plan, eco_species *species, const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  eco_reader own;
  if (!eco_given(reader, "brain")) return true;
  if (!eco_reader_enter(&own, reader, "brain") ||
      !((const eco_brain_part *)own.record.part)->declare(plan, species, &own))
    return false;
  species->state_column =
      eco_species_add_column(plan, species, "state", ECO_STATE, own.record.site);
  int thoughts =
      eco_species_add_column(plan, species, "thoughts in state", ECO_PRIVATE, own.record.site);
  eco_brain_define(plan, species, &species->scope, eco_column_value(g, species->state_column),
                   eco_column_value(g, thoughts));
  return !eco_failed(g->error);
}

bool eco_brain_build(eco_plan *plan, eco_species *species, const eco_reader *reader,
                     eco_scope *felt, eco_decision *decision) {
  eco_reader own;
  *decision = (eco_decision){.speed = ECO_ABSENT, .event = ECO_ABSENT};
  return !eco_given(reader, "brain") ||
         (eco_reader_enter(&own, reader, "brain") &&
          ((const eco_brain_part *)own.record.part)->build(plan, species, &own, felt, decision));
}
