/* The act `sow`. It is breeding, with young of another species. */
#include "parts/act/acts.h"

static bool build(eco_act *act, eco_plan *plan, const eco_reader *reader) {
  const eco_species *species = &plan->species[act->species];
  const eco_node *name = eco_given(reader, "sow");
  int into = eco_plan_find_species(plan, species, name->text, name->site);
  act->sowing = ECO_NEW(plan->graph.region, eco_life, 1, plan->graph.error);
  return into >= 0 && act->sowing &&
         eco_life_build_sowing(act->sowing, plan, species, &plan->species[into], reader);
}

const eco_act_part eco_sow_part = {
    .table = {.name = "sow",
              .doc = "Scatters new agents of any species about it, once the step's deaths are "
                     "settled. It is not logged.",
              .source = "Benes and Espinosa, abstract",
              .keys = (const eco_key[]){{"sow", ECO_TEXT, .doc = "The species."},
                                        {"seeds", ECO_EXPRESSION, "How many, rounded.", "1",
                                         .range = ECO_BETWEEN(0, 10000)},
                                        {"scatter", ECO_EXPRESSION,
                                         "They fall at random within this distance.", "0",
                                         .dimension = ECO_LENGTH, .range = ECO_AT_LEAST(0)},
                                        {"with", ECO_EXPRESSION,
                                         "Their traits and drives. The sower's are `parent.NAME`.",
                                         .holds = ECO_NAMED},
                                        {0}}},
    .target = ECO_BEARS_YOUNG,
    .build = build,
};

bool eco_acts_bear(const eco_acts *acts, eco_state *state, eco_nursery *nursery, eco_error *error) {
  for (const eco_act *act = acts->items; act && act < acts->items + acts->count; act++) {
    if (!act->sowing || !state->due[act->species]) continue;
    int sowers = state->populations[act->species].count;
    if (!eco_life_pass(act->sowing, state, nursery, error)) return false;
    eco_note_usage(state, act->usage, sowers, nursery->parent_count);
  }
  return true;
}
