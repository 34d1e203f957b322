/* The sense `share`. Each agent keeps its own focus in columns, where its mates read it a thought
 * later. Nobody passes on what it was told, so no target outlives being seen. */
#include "parts/sense/senses.h"

#define NO_FOCUS (-1e30)

enum { KEENNESS, EAST, NORTH, GOING_EAST, GOING_NORTH, NOTES };

const eco_builtin eco_share_names[] = {
    {"SENSE.count", "1 when the team has a target, and otherwise 0."},
    {"SENSE.distance",
     "How far away the target is; the range of the sense that is shared, when there is none."},
    {"SENSE.x",
     "Where the target is; `SENSE.y` likewise. With none, it is the agent's own position."},
    {"SENSE.leads", "Whether the target is the agent's own choice."},
    {0},
};

/* Returns the first of the columns. */
static int take_notes(eco_plan *plan, eco_species *species, const eco_sense *own,
                      const char *name) {
  static const char *const words[NOTES] = {"keenness", "east", "north", "going east",
                                           "going north"};
  eco_graph *g = &plan->graph;
  eco_goal focus = own->goal;
  eco_vector at = vec_add(g, species->position, focus.offset);
  eco_expr keenness = ex_negate(g, vec_length(g, focus.offset));
  if (own->sight->weighted) { /* a trace of nearness settles ties */
    eco_expr weight = eco_sight_reading(own->sight, ECO_SEEN_FOCUS_WEIGHT),
             nearness = ex_div(g, keenness, ex_max(g, own->sight->range, eco_number(g, 1e-9)));
    keenness = ex_add(
        g, weight,
        ex_mul(g, nearness, ex_max(g, ex_times(g, ex_abs(g, weight), 1e-3), eco_number(g, 1e-20))));
  }
  eco_expr values[NOTES] = {ex_if(g, focus.found, keenness, eco_number(g, NO_FOCUS)), at.x, at.y,
                            focus.velocity.x, focus.velocity.y};
  int first = eco_species_add_notes(plan, species, name, words, NOTES);
  for (int i = 0; first && i < NOTES; i++) {
    species->columns.items[first + i].start = i == KEENNESS ? eco_number(g, NO_FOCUS) : ECO_ZERO;
    species->columns.items[first + i].next = values[i];
  }
  return first;
}

static void define_readings(eco_graph *g, const eco_species *species, const eco_sense *sense,
                            eco_expr range, eco_scope *scope) {
  eco_vector at = vec_add(g, species->position, sense->goal.offset);
  eco_scope_define(g, scope, sense->name, "count", sense->goal.found, ECO_PLAIN);
  eco_scope_define(g, scope, sense->name, "distance",
                   ex_if(g, sense->goal.found, vec_length(g, sense->goal.offset), range),
                   ECO_LENGTH);
  eco_scope_define(g, scope, sense->name, "x", at.x, ECO_LENGTH);
  eco_scope_define(g, scope, sense->name, "y", at.y, ECO_LENGTH);
}

static bool build(eco_plan *plan, eco_species *species, const eco_reader *reader, eco_sense *sense,
                  eco_senses *senses) {
  eco_graph *g = &plan->graph;
  eco_sight *seen = eco_senses_find_sight(senses, eco_given(reader, "share"), g->error);
  sense->team = eco_senses_find_sight(senses, eco_given(reader, "with"), g->error);
  if (!seen || !sense->team) return false;
  if (sense->team->seen.count != 1 || sense->team->seen.items[0] != species->index)
    return eco_reject(g->error, eco_site_of(reader, "with"),
                      "a team is of one species, so this sense must see only `kin`");
  const eco_sense *own = eco_senses_find(senses, eco_given(reader, "share"), g->error);
  int notes = take_notes(plan, species, own, sense->name);
  eco_sight *keenest = notes ? eco_sight_weighed_by(sense->team, notes + KEENNESS) : NULL;
  if (!keenest) return false;

  eco_expr told[NOTES];
  for (int i = 0; i < NOTES; i++) told[i] = eco_sight_focus_column(keenest, notes + i);
  eco_vector velocity = {told[GOING_EAST], told[GOING_NORTH]};
  eco_vector at =
      vec_add(g, (eco_vector){told[EAST], told[NORTH]}, vec_scale(g, velocity, species->since));
  eco_expr to_beat =
      ex_if(g, own->goal.found, eco_column_value(g, notes + KEENNESS), eco_number(g, NO_FOCUS));
  eco_expr follows =
      ex_and(g, eco_sight_reading(keenest, ECO_SEEN_COUNT), ex_less(g, to_beat, told[KEENNESS]));
  sense->goal = (eco_goal){
      vec_if(g, follows, eco_plan_offset(plan, species->position, at), own->goal.offset),
      vec_if(g, follows, velocity, own->goal.velocity), ex_or(g, follows, own->goal.found)};
  define_readings(g, species, sense, seen->range, &senses->scope);
  eco_scope_define(g, &senses->scope, sense->name, "leads",
                   ex_and(g, own->goal.found, ex_not(g, follows)), ECO_PLAIN);
  return !eco_failed(g->error);
}

static const eco_key keys[] = {
    {"share", ECO_TEXT, .doc = "The `see` sense whose focus is shared."},
    {"with", ECO_TEXT, "A `see` sense of its own kind: the team.", .required = true},
    {0},
};

static const eco_statement share_account[] = {
    {ODD_PHRASE,
     "The agent shares one target with the mates that it perceives through {with}. Among itself "
     "and them, it finds the one whose focus in {share} had the greatest weight at the last "
     "decision, or with equal weights was nearest. It takes that focus as its target, moved on "
     "at its last velocity."},
    {ODD_SENSING, "learns of its mates' targets"},
    {ODD_COLLECTIVES, "shares a target with its mates"},
    {ODD_TERMS,
     "{@name}.count\t1 if the team has a target, and otherwise 0.\n"
     "{@name}.distance\tThe distance to the team's target; or the range of the sense, if there "
     "is none.\n"
     "{@name}.leads\tWhether the team's target is the agent's own choice."},
    {0},
};

const eco_sense_part eco_share_part = {
    {.name = "share",
     .account = share_account,
     .doc = "One target for a team: the focus of whichever mate, or the agent itself, gave its own "
            "the greatest weight at the last thought; "
            "with equal weights or none, was nearest to it. Rules that aim at a focus can aim at "
            "this, even "
            "where the agent cannot see it.",
     .keys = keys},
    build,
    .derived = true,
};
