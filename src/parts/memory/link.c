/* The sense `link`. */
#include "parts/sense/senses.h"
#include "state/references.h"

const eco_builtin eco_link_names[] = {
    {"SENSE.count", "1 while it has a link and the other is alive, and otherwise 0."},
    {"SENSE.distance", "How far away the other is; 0 with none."},
    {"SENSE.focus.NAME", "Any of the other's values that `other.NAME` would give; 0 with none."},
    {0},
};

/* Returns a sight of the species that the other may be of, or NULL after an error. */
static eco_sight *find_source(eco_plan *plan, eco_species *species, const eco_reader *reader,
                              const eco_senses *senses) {
  const eco_node *source = eco_given(reader, "link");
  if (!eco_same(source->text, "parent"))
    return eco_senses_find_sight(senses, source, plan->graph.error);
  if (eco_given(reader, "when"))
    eco_reject(plan->graph.error, eco_site_of(reader, "when"),
               "a link to the `parent` is made at birth, so it has no `when`");
  if (!species->parent_column)
    species->parent_column =
        eco_species_add_column(plan, species, "its parent", ECO_PRIVATE, species->site);
  return eco_sight_begin(plan, species, &(eco_node){.kind = ECO_NODE_TEXT, .text = "kin"}, 0);
}

static void define_readings(eco_sight *sight, eco_referent other, eco_sense *sense,
                            eco_scope *scope) {
  eco_plan *plan = sight->plan;
  eco_graph *g = &plan->graph;
  eco_sight_define_agent(sight, scope,
                         eco_region_format(g->region, g->error, "%s.focus", sense->name),
                         other.species, other.row);
  eco_expr found = ex_at_most(g, ECO_ZERO, other.species);
  eco_vector offset = eco_plan_offset(plan, plan->species[sight->observer].position,
                                      eco_sight_fetch_vector(sight, ECO_X, other));
  sense->goal = (eco_goal){vec_if(g, found, offset, (eco_vector){0}),
                           eco_sight_fetch_vector(sight, ECO_VX, other), found};
  eco_scope_define(g, scope, sense->name, "count", found, ECO_PLAIN);
  eco_scope_define(g, scope, sense->name, "distance", vec_length(g, sense->goal.offset),
                   ECO_LENGTH);
}

static bool build(eco_plan *plan, eco_species *species, const eco_reader *reader, eco_sense *sense,
                  eco_senses *senses) {
  eco_graph *g = &plan->graph;
  eco_sight *sight = find_source(plan, species, reader, senses);
  if (!sight) return false;
  int number = sight->probe
                   ? eco_species_add_notes(plan, species, sense->name, (const char *[]){"link"}, 1)
                   : species->parent_column;
  if (!number) return false;
  eco_expr reference = eco_column_value(g, number);
  eco_referent other = eco_follow_reference(plan, reference, sight->seen.items, sight->seen.count);
  define_readings(sight, other, sense, &senses->scope);

  eco_expr next = ex_if(g, sense->goal.found, reference, ECO_ZERO);
  if (sight->probe) {
    eco_reader sensing = *reader;
    sensing.scope = &(eco_scope){.outer = &senses->scope, .interval = species->think};
    eco_expr links = ex_and(g, eco_sight_reading(sight, ECO_SEEN_COUNT),
                            eco_read_or(&sensing, "when", ex_not(g, sense->goal.found)));
    next = ex_if(g, links, eco_reference_to(g, eco_sight_focus_column(sight, ECO_TAG)), next);
  }
  species->columns.items[number].type = ECO_REFERENCE;
  species->columns.items[number].next = next;
  return !eco_failed(g->error);
}

const eco_sense_part eco_link_part = {
    {.name = "link",
     .concepts = ECO_COLLECTIVES,
     .doc = "One individual that it keeps track of, however far off, until that one dies. Rules "
            "can aim at it.",
     .keys =
         (const eco_key[]){
             {"link", ECO_TEXT,
              .doc =
                  "`parent`, for the one of its own species that bore it; or a `see` sense, whose "
                  "focus it takes."},
             {"when", ECO_EXPRESSION,
              "When it takes the focus in place of the one it has. The default is while it has "
              "none.",
              .condition = true},
             {0}}},
    build,
    .derived = true,
};
