/* The sense `link`. */
#include "parts/memory/pairs.h"
#include "state/overlay.h"

const eco_builtin eco_link_names[] = {
    {"SENSE.count", "1 while it has a link and the other is alive, and otherwise 0."},
    {"SENSE.lost", "1 for one step, after the other has died or departed; in a cycle, for the rest "
                   "of that same step."},
    {"SENSE.distance", "How far away the other is; 0 with none."},
    {"SENSE.focus.NAME", "Any of the other's values that `other.NAME` would give; 0 with none."},
    {0},
};

/* A sense of that name comes first. */
static eco_birth_link birth_link_of(const eco_node *source, const eco_senses *senses) {
  if (eco_senses_find(senses, source, &(eco_error){0})) return ECO_TO_NOBODY;
  return eco_same(source->text, "parent") || eco_same(source->text, "mother") ? ECO_TO_MOTHER
         : eco_same(source->text, "father")                                   ? ECO_TO_FATHER
                                                                              : ECO_TO_NOBODY;
}

/* Returns a sight of the species that the other may be of, or NULL after an error. */
static eco_sight *find_source(eco_plan *plan, eco_species *species, const eco_reader *reader,
                              const eco_senses *senses) {
  static const char *const of_choice[] = {"when", "mutual", "inherited"};
  const eco_node *source = eco_given(reader, "link");
  if (!birth_link_of(source, senses))
    return eco_senses_find_sight(senses, source, plan->graph.error);
  for (int i = 0; i < ECO_COUNT_OF(of_choice); i++)
    if (eco_given(reader, of_choice[i]))
      eco_reject(plan->graph.error, eco_site_of(reader, of_choice[i]),
                 "a link to the `%s` is made at birth, so it has no `%s`", source->text,
                 of_choice[i]);
  return eco_sight_begin(plan, species, &(eco_node){.kind = ECO_NODE_TEXT, .text = "kin"}, 0);
}

static void define_readings(eco_sense *sense, eco_scope *scope) {
  eco_sight *sight = sense->link.among;
  eco_referent other = sense->link.other;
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
  eco_species_show(plan, &plan->species[sight->observer], scope, sense->name, "count", found,
                   ECO_PLAIN);
  eco_scope_define(g, scope, sense->name, "distance", vec_length(g, sense->goal.offset),
                   ECO_LENGTH);
  eco_scope_define(g, scope, sense->name, "lost",
                   ex_positive(g, eco_column_value(g, sense->link.column + 1)), ECO_PLAIN);
}

static eco_expr next_reference(const eco_sense *sense, const eco_reader *reader, eco_expr parked) {
  eco_graph *g = reader->graph;
  const eco_sight *sight = sense->link.among;
  eco_expr linked = ex_or(g, sense->goal.found, parked),
           stays = ex_and(g, linked, ex_not(g, eco_read_or(reader, "until", ECO_ZERO))),
           kept = ex_if(g, stays, eco_column_value(g, sense->link.column), ECO_ZERO);
  if (!sight->probe) return kept;
  eco_expr links = ex_and(g, eco_sight_reading(sight, ECO_SEEN_COUNT),
                          eco_read_or(reader, "when", ex_not(g, linked)));
  return ex_if(g, links, eco_reference_to(g, eco_sight_focus_column(sight, ECO_TAG)), kept);
}

/* One that is chosen has both its own link drawn, and those to it. */
static void draw(const void *data, const eco_state *state, const eco_canvas *canvas) {
  static const char *const colours[] = {"#cc3399", "#7a3fd1", "#e07b00", "#00838f"};
  const eco_sense *sense = data;
  const eco_sight *among = sense->link.among;
  const eco_population *own = &state->populations[among->observer];
  for (int row = 0; row < own->count; row++) {
    uint32_t tag = eco_tags(own)[row], reference = eco_bits_of(own, sense->link.column)[row];
    if (!reference || !(eco_draws_for(canvas, tag) || eco_draws_for(canvas, reference - 1)))
      continue;
    for (int i = 0; i < among->seen.count; i++) {
      int other = eco_tag_map_get(&state->populations[among->seen.items[i]].rows, reference - 1);
      if (other < 0) continue;
      eco_position from = eco_position_of(state, among->observer, row),
                   way = eco_offset_between(state->space, from,
                                            eco_position_of(state, among->seen.items[i], other));
      eco_draw(canvas, (eco_stroke){ECO_LINE, sense->name,
                                    colours[sense->link.column / 2 % ECO_COUNT_OF(colours)],
                                    eco_draws_for(canvas, tag) ? tag : reference - 1, from.x,
                                    from.y, from.x + way.x, from.y + way.y, .size = 1.5});
    }
  }
}

static bool build(eco_plan *plan, eco_species *species, const eco_reader *reader, eco_sense *sense,
                  eco_senses *senses) {
  eco_graph *g = &plan->graph;
  eco_sight *sight = sense->link.among = find_source(plan, species, reader, senses);
  eco_sense *drawn = ECO_NEW(g->region, eco_sense, 1, g->error);
  if (eco_failed(g->error) || !eco_record_either(&reader->record, "mutual", "inherited", g->error))
    return false;
  int number = sense->link.column =
      eco_species_add_reference(plan, species, sense->name, "link",
                                eco_record_flag(&reader->record, "inherited")
                                    ? ECO_AS_MOTHERS
                                    : birth_link_of(eco_given(reader, "link"), senses));
  if (!number || !eco_species_add_notes(plan, species, sense->name, (const char *[]){"lost"}, 1))
    return false;
  eco_expr lost, parked;
  sense->link.other = eco_follow_reference(plan, eco_column_value(g, number), sight->seen.items,
                                           sight->seen.count, &lost, &parked);
  sense->link.just_lost = ex_or(
      g, lost, ex_equal(g, eco_column_value(g, number + 1), eco_number(g, ECO_LOST_IN_CYCLE)));
  define_readings(sense, &senses->scope);
  *drawn = *sense;
  eco_plan_add_overlay(plan, "links", draw, drawn);

  eco_reader sensing = *reader;
  eco_scope scope = {.outer = &senses->scope, .interval = species->since};
  sensing.scope = &scope;
  if (eco_record_flag(&reader->record, "mutual"))
    return scope.interval = species->dt, eco_pairs_build(plan, species, &sensing, sense);
  eco_expr next = next_reference(sense, &sensing, parked);
  species->columns.items[number].next = next, species->columns.items[number + 1].next = lost;
  return !eco_failed(g->error);
}

static const eco_statement link_account[] = {
    {ODD_INTERACTION, "{@used?responds to its *{@name}*}"},
    {ODD_PHRASE,
     "The agent keeps track of one individual at any distance, until that one dies{until? or "
     "until {until}}. {link=mother,link=parent,link=father?This is its {link}, from birth.|It "
     "takes the focus of {link} {when?whenever {when}|whenever it has none}.}{mutual? The link "
     "is mutual: it forms only between two agents that both have no partner and both seek one, "
     "rivals are settled at random, and either can end it.}{inherited? Offspring start with "
     "their mother's link.}"},
    {ODD_VARIABLES, "${@name}$\tdynamic\t–\tThe individual that it is linked to, if any."},
    {ODD_SENSING, "knows the position and state of its *{@name}* at any distance"},
    {ODD_COLLECTIVES, "{mutual?forms a pair with|keeps a link to} one individual (*{@name}*)"},
    {ODD_TERMS,
     "{@name}.count\t1 while the agent has that link and the other is alive, and otherwise 0.\n"
     "{@name}.lost\t1 for one step after the linked individual has died or left.\n"
     "{@name}.distance\tThe distance to the linked individual, or 0 without one."},
    {0},
};

const eco_sense_part eco_link_part = {
    {.name = "link",
     .account = link_account,
     .doc = "One individual that it keeps track of, however far off, until that one dies. Rules "
            "can aim at it.",
     .keys =
         (const eco_key[]){
             {"link", ECO_TEXT,
              .doc = "`mother` (or `parent`) or `father`, from its birth; or a `see` sense, whose "
                     "focus it takes."},
             {"when", ECO_EXPRESSION,
              "When it takes the focus in place of the one it has. The default is while it has "
              "none.",
              .condition = true},
             {"until", ECO_EXPRESSION, "When this holds, it lets the link go.", .condition = true},
             {"mutual", ECO_FLAG,
              "It forms pairs. One that has no partner, and whose `when` holds, takes the focus "
              "among those of whom the same is true. Of several that want one, a lot decides. "
              "Either may end it.",
              .default_text = "false"},
             {"inherited", ECO_FLAG,
              "The young begin with their mother's, as with a pack's leader.",
              .default_text = "false"},
             {0}}},
    build,
    .derived = 1,
};
