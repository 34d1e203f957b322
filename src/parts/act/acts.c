/* Reads a species' acts, and compiles how each finds its target and what follows. */
#include "parts/act/acts.h"

#include "expr/hazard.h"
#include "parts/act/contacts.h"
#include "parts/act/graze.h"
#include "parts/sense/sight.h"

static const eco_statement act_account[] = {
    {ODD_IDLE, "{when:off,rate:off?yes}"},
    {ODD_ACTS,
     "The agent {@part}{rate?, at the rate {rate}}{when?{rate?, while|, if} {when}}.{then? Each "
     "success gives it {then}.}{within? {@timing=step?This is an action *per "
     "step*.}{@timing=contact?This is an action *on contact*.}{@timing=rate?This is an action "
     "*at a rate*.}{prefer? It prefers the target with the greatest {prefer}.}}"},
    {ODD_ACTS | ODD_GENERAL,
     "{within?{@timing=step?An action *per step* uses the positions after movement, and has at "
     "most one target in a step. Each agent picks the target in reach that it prefers, or else "
     "the nearest, with ties broken at random. The agents are then served in random order. One "
     "whose target has been killed picks again, after all first choices have been served. An "
     "agent that is killed in this way still completes its own action per step.}}"},
    {ODD_ACTS | ODD_GENERAL,
     "{within?{@timing=contact?For an action *on contact*, agents are taken to move in straight "
     "lines at constant speed during the step{@any_tiled?, except that one on tiles is at its "
     "new tile throughout}. It is done once to every target that comes within reach at any "
     "moment, in order of time, with ties broken at random. The condition is tested at each "
     "contact, and in its effects $dt$ is the time for which the target was in reach. An agent "
     "with a preference moves on to another target only once the present one no longer meets the "
     "condition.}}"},
    {ODD_ACTS | ODD_GENERAL,
     "{within?{@timing=rate?For an action *at a rate*, agents are taken to move in straight "
     "lines at constant speed during the step{@any_tiled?, except that one on tiles is at its "
     "new tile throughout}. Each makes attempts at the times of a Poisson process, whose rate "
     "does not grow with the number of targets. An attempt succeeds if a target is in reach at "
     "that moment and meets the condition; it takes the one that the agent prefers, or else the "
     "nearest. All attempts are served in order of time.}}"},
    {ODD_ACTS | ODD_GENERAL,
     "{within?{@timing=step?|An agent that has died can neither act nor be acted on later in the "
     "step.{brain? An agent stops acting for the step once its success would change its choice "
     "of activity.}}}"},
    {ODD_ACTS | ODD_GENERAL,
     "{within?Reach is measured between centres, and includes its limit.{@cover? Cover that "
     "blocks sight also blocks an action.}}"},
    {ODD_STOCHASTICITY, "{rate?acts at random times}"},
    {ODD_STOCHASTICITY, "{sow?|has ties with its rivals broken at random}"},
    {ODD_OBJECTIVES, "{prefer?takes the target with the greatest {prefer}}"},
    {ODD_ADAPTATION,
     "{when:responds?acts only when conditions on its own state or its target's are met}"},
    {ODD_OBSERVATION, "{event?Each such action of a *{@owner}* is logged as {event}.}"},
    {ODD_OMITTED, "per_step"},
    {0},
};

const eco_table eco_act_table = {
    .name = "act",
    .account = act_account,
    .doc = "Something done to a target that comes in reach at any point of the two strides. Of "
           "several that want one, the first to reach it wins, and a seeded lot settles ties. "
           "With a `rate`, each try is made on the best target in reach then. Without one, it is "
           "done to every target in reach, once in each step, and `dt` in its effects is how long "
           "they were in reach. "
           "One that has no rate is `per_step` if its `when` has a `chance`, or if the agent moves "
           "by tiles.",
    .keys =
        (const eco_key[]){
            {"when", ECO_EXPRESSION,
             "A condition on the agent, on `target.NAME` and `distance`, or on both. It is asked "
             "again after each success. A random draw in it is made once for the agent, not for "
             "each target.",
             .condition = true},
            {"rate", ECO_EXPRESSION,
             "How often it succeeds while a target is in reach, which may be several times in a "
             "step.",
             .dimension = ECO_RATE, .range = ECO_AT_LEAST(0)},
            {"then", ECO_EXPRESSION,
             "New values for its own drives when it succeeds. They may use `target.NAME`.",
             .holds = ECO_NAMED},
            {0}},
    .parts = (const eco_table *const[]){&eco_kill_part.table, &eco_affect_part.table,
                                        &eco_sow_part.table, &eco_graze_part.table,
                                        &eco_water_part.table, NULL},
};

eco_expr eco_act_condition(const eco_act *act, const eco_plan *plan, const eco_reader *reader) {
  eco_graph *g = reader->graph;
  eco_expr when = eco_read_or(reader, "when", ECO_TRUE), rate = eco_read(reader, "rate");
  return rate == ECO_ABSENT
             ? when
             : ex_and(g, when, ex_happens(g, rate, plan->species[act->species].dt, reader->stream));
}

bool eco_act_read_then(eco_act *act, eco_plan *plan, const eco_reader *reader) {
  eco_assignments_read(&act->sets, &plan->species[act->species], reader, "then", false);
  eco_assignments_carry(&act->sets, 0, plan, act->species, (eco_holder){reader->scope, .name = ""});
  act->own_sets = act->sets.count;
  return !eco_failed(plan->graph.error);
}

/* What a condition asks of the agent alone, where it is a list of things that must all hold. */
static eco_expr own_part(eco_graph *g, eco_expr condition) {
  eco_term term = *eco_term_of(g, condition);
  if (term.level < ECO_PAIRWISE) return condition;
  if (term.op != ECO_OP_AND) return ECO_TRUE;
  eco_expr first = own_part(g, term.args[0]);
  return ex_and(g, first, own_part(g, term.args[1]));
}

static eco_act_timing timing_of(const eco_act *act, eco_plan *plan, eco_expr condition,
                                eco_hazard own, const eco_reader *reader) {
  if (eco_record_flag(&reader->record, "per_step")) return ECO_PER_STEP;
  if (own.expected != ECO_ZERO && own.sure == ECO_ZERO) return ECO_AT_A_RATE;
  return plan->species[act->species].tile || eco_has_draw(&plan->graph, condition) ? ECO_PER_STEP
                                                                                   : ECO_ON_CONTACT;
}

/* Only an act per step picks its target here. For the rest, this finds the few agents that have
 * anyone near enough for their strides to have met. */
static bool build_proposal(eco_act *act, eco_sight *sight, const eco_reader *reader) {
  eco_graph *g = reader->graph;
  const eco_species *species = &sight->plan->species[act->species];
  eco_scope scope = {.outer = reader->scope};
  eco_reader pairs = *reader;
  pairs.scope = &scope;
  eco_sight_define_pair(sight, &scope, "target");
  eco_sight_limits limits = {
      .inner = ECO_ABSENT,
      .nearest = ECO_ABSENT,
      .where_blame = {.name = "when", .site = eco_site_of(reader, "when")},
      .weight_blame = {.name = "prefer", .site = eco_site_of(reader, "prefer")}};
  limits.range = eco_read(reader, "within");
  limits.angle = eco_read(reader, "angle");
  limits.where = eco_act_condition(act, sight->plan, &pairs);
  limits.weight = eco_read(&pairs, "prefer");
  eco_usage_needs(sight->plan, act->usage, limits.where);
  eco_hazard own = eco_hazard_of(g, own_part(g, limits.where));
  act->timing = timing_of(act, sight->plan, limits.where, own, reader);
  act->selects = eco_level_of(g, limits.where) == ECO_PAIRWISE;
  act->aims = eco_given(reader, "angle");
  act->prefers = limits.weight != ECO_ABSENT, act->blocked = sight->blocked;
  eco_program_compile(
      &act->reach, g,
      (eco_expr[]){limits.range, limits.angle, species->facing.x, species->facing.y},
      act->aims ? 4 : 1, ECO_INDIVIDUAL);

  eco_expr wait = ex_div(g, ex_wait(g, reader->stream), own.expected);
  if (act->timing != ECO_PER_STEP) {
    limits.range = eco_swept_range(sight->plan, act, limits.range);
    limits.where = act->timing == ECO_AT_A_RATE ? ex_less(g, wait, ECO_TRUE) : own.sure;
    limits.angle = limits.weight = ECO_ABSENT, sight->blocked = false;
  }
  if (limits.where == ECO_TRUE) limits.where = ECO_ABSENT;
  sight->for_act = true;
  if (!eco_sight_finish(sight, &limits)) return false;
  eco_expr results[] = {ex_sub(g, eco_sight_reading(sight, ECO_SEEN_COUNT), ECO_TRUE), wait,
                        own.expected};
  if (act->timing == ECO_PER_STEP)
    results[ECO_PROPOSED] = eco_sight_reading(sight, ECO_SEEN_FOCUS_SPECIES),
    results[ECO_PROPOSED_ROW] = eco_sight_reading(sight, ECO_SEEN_FOCUS_ROW);
  return eco_program_compile(&act->propose, g, results, eco_proposal_results(act), ECO_INDIVIDUAL);
}

enum { SPECIES, ROW, LASTS, OFFSET_X, OFFSET_Y, READINGS };

static bool read_contact(const void *data, eco_frame *frame, const eco_span *args,
                         float *const *outputs) {
  (void)data, (void)args;
  const eco_contact *contact = frame->subject;
  float readings[READINGS] = {(float)contact->species, 0, contact->lasts, contact->x, contact->y};
  memcpy(&readings[ROW], &contact->row, sizeof(float));
  for (int i = 0; i < READINGS; i++)
    if (outputs[i]) memcpy(outputs[i], &readings[i], sizeof(float));
  return true;
}

typedef struct {
  eco_sight *sight;
  eco_referent agent;
} target;

static eco_expr read_target(void *context, int column) {
  const target *t = context;
  return eco_sight_fetch_column(t->sight, column, t->agent);
}

static bool build_test(eco_act *act, eco_sight *sight, const eco_probe *contact,
                       eco_reader reader) {
  eco_graph *g = reader.graph;
  eco_scope scope = {.outer = reader.scope};
  eco_vector offset = {eco_reading(g, contact, OFFSET_X), eco_reading(g, contact, OFFSET_Y)};
  eco_scope_define(g, &scope, NULL, "distance", vec_length(g, offset), ECO_LENGTH);
  eco_scope_define(g, &scope, NULL, "bearing", eco_sight_bearing(sight, offset), ECO_ANGLE);
  reader.scope = &scope;
  eco_expr holds = reader.applies = eco_act_condition(act, sight->plan, &reader);
  if (act->timing == ECO_AT_A_RATE) holds = reader.applies = eco_hazard_of(g, holds).expected;
  return eco_program_compile(&act->test, g,
                             (eco_expr[]){holds, eco_read_or(&reader, "prefer", ECO_ZERO)}, 2,
                             ECO_INDIVIDUAL);
}

static bool build_effect(eco_act *act, eco_sight *sight, const eco_reader *reader) {
  eco_graph *g = reader->graph;
  eco_plan *plan = sight->plan;
  const eco_species *species = &plan->species[act->species];
  const eco_probe *contact = eco_add_probe(g, &(eco_probe){.run = read_contact});
  target t = {sight, {eco_reading(g, contact, SPECIES), eco_reading(g, contact, ROW)}};
  eco_scope scope = {.outer = reader->scope};
  eco_sight_define_agent(sight, &scope, "target", t.agent.species, t.agent.row);
  eco_reader effect = *reader;
  effect.scope = &scope;
  if (!build_test(act, sight, contact, effect)) return false;

  if (act->timing == ECO_ON_CONTACT) {
    scope.interval = ex_mul(g, species->dt, eco_reading(g, contact, LASTS));
    eco_scope_define(g, &scope, NULL, "dt", scope.interval, ECO_TIME);
  }
  if (!eco_act_read_then(act, plan, &effect)) return false;
  if (act->part->change) act->part->change(act, plan, &effect);
  if (eco_given(reader, "does")) {
    eco_assignments_read(&act->sets, &plan->species[act->targets[0]], &effect, "does", false);
    eco_assignments_carry(&act->sets, act->own_sets, plan, act->targets[0],
                          (eco_holder){&scope, "target", read_target, &t});
  }
  if (act->own_sets && act->timing != ECO_PER_STEP && species->state_column &&
      species->longest_think == species->dt)
    eco_program_compile(&act->choice, g, &species->columns.items[species->state_column].next, 1,
                        ECO_INDIVIDUAL);
  eco_expr values[2 * ECO_MAX_COLUMNS];
  for (int i = 0; i < act->sets.count; i++) values[i] = act->sets.items[i].value;
  return eco_program_compile(&act->effect, g, values, act->sets.count, ECO_INDIVIDUAL);
}

static bool build_on_agents(eco_act *act, eco_plan *plan, const eco_reader *own) {
  const char *verb = own->record.part->keys[0].name;
  const eco_node *event = eco_given(own, "event");
  if (event && (!*event->text || event->text[eco_name_length(event->text)] ||
                strlen(event->text) > ECO_MAX_NAME))
    return eco_reject(plan->graph.error, event->site,
                      "an event's name must be letters, digits and _");
  if (event || !eco_record_key(&own->record, "event"))
    act->event_kind = eco_plan_event_kind(plan, event ? event->text : verb);
  eco_sight *sight =
      eco_sight_begin(plan, &plan->species[act->species], eco_given(own, verb), own->stream);
  if (sight) act->targets = sight->seen.items, act->target_count = sight->seen.count;
  return sight && build_proposal(act, sight, own) && build_effect(act, sight, own);
}

bool eco_acts_build(eco_acts *acts, eco_plan *plan, eco_species *species,
                    const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  int count = eco_node_item_count(eco_given(reader, "acts")), turn = 0;
  if (count > ECO_MAX_ACTS)
    return eco_reject(g->error, eco_site_of(reader, "acts"), "a species may have at most %d acts",
                      ECO_MAX_ACTS);
  for (int i = 0; i < count; i++) {
    eco_reader own;
    if (!eco_reader_enter_item(&own, reader, "acts", i)) return false;
    eco_act act = {.part = (const eco_act_part *)own.record.part,
                   .site = own.record.site,
                   .stream = own.stream,
                   .species = species->index,
                   .turn = turn,
                   .event_kind = -1,
                   .usage = -1};
    if (species->state_column)
      act.usage = eco_plan_add_usage(
          plan, species,
          eco_region_format(g->region, g->error, "act %d: %s", i + 1, act.part->table.name),
          own.record.site);
    if (!(act.part->build ? act.part->build : build_on_agents)(&act, plan, &own) ||
        (act.propose.code.count && !ECO_APPEND(g->region, *acts, g->error, act)))
      return false;
    turn += act.field != 0;
  }
  return true;
}
