/* Reads the timeline's entries that manage a species. */
#include "model/model.h"
#include "model/monitors.h"

#define PICKING_KEYS                                                                               \
  {"where", ECO_EXPRESSION,                                                                        \
   "Only those of whom this holds, in their own names: `reserve.inside and age > 1 year`.",        \
   "true", .condition = true},                                                                     \
      {"share", ECO_EXPRESSION,         "The chance that each of those is taken.",                 \
       "1",     .dimension = ECO_PLAIN, .range = ECO_BETWEEN(0, 1)},                               \
  {                                                                                                \
    "count", ECO_EXPRESSION,                                                                       \
        "A quota: at most this many, rounded, drawn by lot. Under 0 is none.",                     \
        .reach = ECO_WORLD_WIDE, .dimension = ECO_PLAIN                                            \
  }

#define ODD_PICKED(key)                                                                            \
  "{share?with probability {share}, }each {" key "} agent{where? with {where}}"
#define ODD_QUOTA                                                                                  \
  "{count?. If that would be more than {count}, so many are chosen from them at random}"
#define ODD_BY_LOT "{share,count?scheduled events pick their agents at random}"

static const eco_statement harvest_account[] = {
    {ODD_PHRASE, ODD_PICKED("harvest") " is killed" ODD_QUOTA},
    {ODD_EMERGENCE, "{harvest} agents are harvested on a schedule"},
    {ODD_STOCHASTICITY, ODD_BY_LOT},
    {0},
};

const eco_table eco_harvest_part = {
    .name = "harvest",
    .account = harvest_account,
    .doc = "Some are killed. Each is a `harvest` event, and counts among the deaths.",
    .keys = (const eco_key[]){{"harvest", ECO_TEXT, .doc = "The species."}, PICKING_KEYS, {0}},
};

static const eco_statement remove_account[] = {
    {ODD_PHRASE, ODD_PICKED("remove") " is removed alive" ODD_QUOTA},
    {ODD_EMERGENCE, "{remove} agents are removed on a schedule"},
    {ODD_STOCHASTICITY, ODD_BY_LOT},
    {0},
};

const eco_table eco_remove_part = {
    .name = "remove",
    .account = remove_account,
    .doc = "Some are taken out of the world alive. Each is a `leave` event, and counts among the "
           "departed.",
    .keys = (const eco_key[]){{"remove", ECO_TEXT, .doc = "The species."}, PICKING_KEYS, {0}},
};

static const eco_statement treat_account[] = {
    {ODD_PHRASE, ODD_PICKED("treat") " is given {does}" ODD_QUOTA},
    {ODD_STOCHASTICITY, ODD_BY_LOT},
    {0},
};

const eco_table eco_treat_part = {
    .name = "treat",
    .account = treat_account,
    .doc = "Some have their drives changed, as by a vaccine or a contraceptive. Each is a `treat` "
           "event.",
    .keys = (const eco_key[]){{"treat", ECO_TEXT, .doc = "The species."},
                              PICKING_KEYS,
                              {"does", ECO_EXPRESSION, "The new values, such as `{immune: 1}`.",
                               .holds = ECO_NAMED, .required = true},
                              {0}},
};

static const eco_statement translocate_account[] = {
    {ODD_PHRASE, ODD_PICKED("translocate") " loses any territory{does?, is given {does}} and is "
                                           "placed {place}" ODD_QUOTA},
    {ODD_STOCHASTICITY, ODD_BY_LOT},
    {0},
};

const eco_table eco_translocate_part = {
    .name = "translocate",
    .account = translocate_account,
    .doc = "Some are carried elsewhere, and lose their territories. Each is a `translocate` event, "
           "at its new place.",
    .keys = (const eco_key[]){{"translocate", ECO_TEXT, .doc = "The species."},
                              PICKING_KEYS,
                              {"place", ECO_RECORD, "Where to. It takes only the position.",
                               .table = &eco_place_table, .required = true},
                              {"does", ECO_EXPRESSION, "New values for their drives.",
                               .holds = ECO_NAMED},
                              {0}},
};

static const eco_release *read_destination(eco_model *model, int species,
                                           const eco_reader *reader) {
  const eco_behaviour *own = &model->behaviours[species];
  const eco_node *place = eco_given(reader, "place"), *with = eco_node_find(place, "with");
  eco_release *release = ECO_NEW(&model->region, eco_release, 1, reader->graph->error);
  if (with)
    eco_reject(reader->graph->error, with->site,
               "they keep their own values; change any with `does`");
  return release && eco_release_build(release, &model->plan,
                                      (eco_newcomer){&model->plan.species[species], &own->at_birth,
                                                     own->top_speed},
                                      reader, place)
             ? release
             : NULL;
}

const eco_handling *eco_management_read(eco_model *model, const eco_reader *reader) {
  eco_plan *plan = &model->plan;
  eco_graph *g = &plan->graph;
  const eco_table *part = reader->record.part;
  const eco_node *name = eco_given(reader, part->name);
  int species = eco_plan_find_species(plan, NULL, name->text, name->site);
  eco_handling *own = ECO_NEW(g->region, eco_handling, 1, g->error);
  if (eco_failed(g->error)) return NULL;
  *own = (eco_handling){
      species,
      part == &eco_harvest_part  ? ECO_DIES
      : part == &eco_remove_part ? ECO_DEPARTS
                                 : ECO_STAYS,
      eco_read(reader, "count"),
      eco_region_format(g->region, g->error, "timeline %d", model->timeline.cues.count),
      .event = eco_plan_event_kind(plan, part == &eco_remove_part ? "leave" : part->name),
      .detail = ""};
  if (part == &eco_translocate_part) own->place = read_destination(model, species, reader);
  eco_scope scope = {.outer = &model->behaviours[species].senses.scope};
  eco_reader each = *reader;
  eco_monitors_define_measures(model, &scope, reader->record.node);
  each.scope = &scope, each.stream = eco_substream(reader->stream, own->lots);
  eco_expr picked = each.applies = eco_read(&each, "where");
  picked = ex_and(g, picked, ex_less(g, ex_uniform(g, each.stream), eco_read(&each, "share")));
  if (own->fate == ECO_STAYS) eco_handling_read_sets(own, plan, each, "does", picked);
  return eco_handling_compile(own, plan, picked) ? own : NULL;
}
