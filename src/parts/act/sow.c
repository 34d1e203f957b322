/* The act `sow`. It is breeding, with young of another species. */
#include "parts/act/acts.h"
#include "state/usage.h"

static bool build(eco_act *act, eco_plan *plan, const eco_reader *reader) {
  const eco_species *species = &plan->species[act->species];
  const eco_node *name = eco_given(reader, "sow");
  int into = eco_plan_find_species(plan, species, name->text, name->site);
  eco_breedings *all = &eco_life_of(plan, act->species)->breedings;
  if (into < 0 ||
      !eco_breeding_build(all, plan, (eco_breeders){act->species, .into = into}, reader))
    return false;
  all->items[all->count - 1].usage = act->usage;
  eco_usage_needs(plan, act->usage, eco_read_or(reader, "when", ECO_TRUE));
  return true;
}

static const eco_statement sow_account[] = {
    {ODD_PHRASE,
     "sows {sow} agents, {seeds} at a time, {scatter?uniformly at random within {scatter}|where "
     "it stands}{with?, with {with}}"},
    {ODD_ACTS | ODD_GENERAL,
     "Sowing takes place with reproduction, and only by an agent that is still alive. Without a "
     "rate it happens once in a step."},
    {ODD_INTERACTION, "sows {sow}"},
    {ODD_EMERGENCE, "the sowing of {sow} {when,rate,seeds:basis}"},
    {ODD_TERMS, "parent.*\tThat variable of the parent."},
    {0},
};

const eco_act_part eco_sow_part = {
    .table = {.name = "sow",
              .account = sow_account,
              .doc = "Scatters new agents of any species about it, as `breeds` does its own. It is "
                     "not logged.",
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
    .build = build,
};
