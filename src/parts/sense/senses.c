/* Builds a species' senses. */
#include "parts/sense/senses.h"

static const eco_statement sense_account[] = {
    {ODD_PERCEPTION, "**{@name}.** {@part}"},
    {ODD_TERMS,
     "{@name}.focus.*\tThat variable of the sense's focus, or 0 if there is none.\n"
     "{@name}.centre.*\tThat coordinate, velocity or heading of the weighted centre of those "
     "perceived; or the agent's own position, if there are none.\n"
     "{@name}.bearing\tThe angle from the agent's heading to the sense's focus, positive to the "
     "left; or 0.\n"
     "{@name}.weight\tThe sum of the weights of those perceived.\n"
     "{@name}.x, {@name}.y\tThe position of that target, nest or territory."},
    {0},
};

const eco_table eco_sense_table = {
    .name = "sense",
    .account = sense_account,
    .doc = "What an agent notices. Drives, steering and acts refer to a sense by its name. All "
           "agents sense the world as the step began.",
    .parts = (const eco_table *const[]){&eco_see_part.table, &eco_share_part.table,
                                        &eco_smell_part.table, &eco_scent_part.table,
                                        &eco_nest_part.table, &eco_map_part.table,
                                        &eco_link_part.table, &eco_followers_part.table,
                                        &eco_territory_part.table, &eco_remember_part.table,
                                        &eco_associate_part.table, &eco_hear_part.table, NULL},
};

bool eco_senses_build(eco_senses *senses, eco_plan *plan, eco_species *species,
                      const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  const eco_node *all = eco_given(reader, "senses");
  eco_reader outer = *reader;
  outer.stream = eco_substream(reader->stream, "senses");
  senses->scope.outer = &species->scope;
  if (eco_node_count(all) > ECO_MAX_SENSES)
    return eco_reject(g->error, all->site, "a species may have at most %d senses", ECO_MAX_SENSES);
  for (int derived = -1; derived < 3; derived++)
    for (int i = 0; i < eco_node_count(all); i++) {
      const eco_node *name = all->entries[i].key;
      eco_sense sense = {.name = name->text};
      eco_reader own;
      if (!eco_plan_claim_name(plan, NULL, name->text, name->site) ||
          !eco_reader_open(&own, &outer, all->entries[i].value, &eco_sense_table, name->text))
        return false;
      const eco_sense_part *part = (const eco_sense_part *)own.record.part;
      if (part->derived != derived) continue;
      sense.reader = own;
      if (!part->build(plan, species, &own, &sense, senses) ||
          !ECO_APPEND(g->region, senses->all, g->error, sense))
        return false;
    }
  return !eco_failed(g->error);
}

bool eco_senses_finish(const eco_senses *senses, eco_plan *plan, eco_species *species,
                       const eco_reader *reader) {
  for (const eco_sense *sense = senses->all.items; sense < ECO_END(senses->all); sense++) {
    const eco_sense_part *part = (const eco_sense_part *)sense->reader.record.part;
    eco_reader own = sense->reader;
    own.scope = reader->scope;
    if (part->finish && !part->finish(plan, species, &own, sense, senses)) return false;
  }
  return true;
}

const eco_sense *eco_senses_find(const eco_senses *senses, const eco_node *name, eco_error *error) {
  eco_hint hint = eco_hint_for(name->text);
  for (int i = 0; i < senses->all.count; i++) {
    if (eco_same(senses->all.items[i].name, name->text)) return &senses->all.items[i];
    eco_hint_offer(&hint, senses->all.items[i].name);
  }
  eco_reject(error, name->site, "this species has no sense called `%.80s`%s", name->text,
             hint.count ? eco_hint_text(&hint) : "; add one under `senses`");
  return NULL;
}

eco_sight *eco_senses_find_sight(const eco_senses *senses, const eco_node *name, eco_error *error) {
  const eco_sense *sense = eco_senses_find(senses, name, error);
  if (sense && !sense->sight)
    eco_reject(error, name->site, "this needs a `see` sense, and `%s` is not one", name->text);
  return sense ? sense->sight : NULL;
}
