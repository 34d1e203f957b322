/* A mate is chosen through a sense. */
#include "parts/life/mating.h"

#include "parts/life/life.h"

static eco_mate choose(const eco_sight *source, const eco_reader *reader, eco_expr looks) {
  eco_plan *plan = source->plan;
  eco_graph *g = &plan->graph;
  const eco_species *species = &plan->species[source->observer];
  const eco_kinship *kinship = eco_life_of(plan, species->index)->kinship;
  eco_sight *suitors = eco_sight_again(source, eco_substream(reader->stream, "mate"));
  if (!suitors) return (eco_mate){0};
  eco_sight_pass_over(suitors, species->female_column);
  eco_scope scope = {.outer = reader->scope};
  eco_reader pairs = *reader;
  pairs.scope = &scope;
  eco_sight_define_pair(suitors, &scope, "other");
  if (kinship)
    eco_scope_define(g, &scope, NULL, "kinship", eco_kinship_with_neighbour(kinship, suitors),
                     ECO_PLAIN);
  eco_sight_limits limits = source->limits;
  g->draws_by_pair = true;
  eco_expr fit = eco_read_or(&pairs, "accept", ECO_TRUE);
  limits.weight =
      eco_read_or(&pairs, "prefer",
                  limits.weight == ECO_ABSENT ? ex_uniform(g, suitors->stream) : limits.weight);
  g->draws_by_pair = false;
  if (eco_given(reader, "prefer"))
    limits.weight_blame = (eco_guard){.name = "prefer", .site = eco_site_of(reader, "prefer")};
  if (eco_given(reader, "accept"))
    limits.where_blame = (eco_guard){.name = "accept", .site = eco_site_of(reader, "accept")};
  if (fit != ECO_TRUE)
    limits.where = limits.where == ECO_ABSENT ? fit : ex_and(g, limits.where, fit);
  limits.range = ex_if(g, looks, limits.range, eco_number(g, -1));
  if (!eco_sight_finish(suitors, &limits)) return (eco_mate){0};
  eco_referent father = eco_sight_focus(suitors);
  return (eco_mate){ex_at_most(g, ECO_ZERO, father.species), suitors, father};
}

eco_mate eco_mate_read(eco_plan *plan, int species, const eco_senses *senses,
                       const eco_reader *reader, eco_expr looks) {
  eco_graph *g = &plan->graph;
  const eco_node *name = eco_given(reader, "mate");
  const eco_sense *sense = eco_senses_find(senses, name, g->error);
  eco_referent father;
  const eco_sight *among = sense ? eco_sense_among(sense, &father) : NULL;
  if (!among || among->seen.count > 1 || !eco_sight_sees(among, species))
    return eco_reject(g->error, name->site,
                      "a mate needs a `see` or a `link` sense of its own species alone, and `%s` "
                      "is not one",
                      name->text),
           (eco_mate){0};
  if (sense->sight) return choose(among, reader, looks);
  if (eco_given(reader, "prefer") || eco_given(reader, "accept"))
    return eco_reject(g->error, name->site,
                      "a link has made its choice already; give the sense that it links from a "
                      "`where` or a `weight`"),
           (eco_mate){0};
  int sex = plan->species[species].female_column;
  eco_expr male = sex ? ex_not(g, eco_sight_fetch_column(among, sex, father)) : ECO_TRUE;
  return (eco_mate){ex_and(g, sense->goal.found, male), among, father};
}
