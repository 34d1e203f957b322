/* Reads a species' acts, and compiles how each finds its target and what follows. */
#include "parts/act/acts.h"

#include "parts/act/graze.h"
#include "parts/sense/sight.h"

const eco_table eco_act_table = {
    .name = "act",
    .concepts = ECO_INTERACTION | ECO_STOCHASTICITY,
    .doc = "Something done to one target a step, after everyone has moved. Each agent proposes its "
           "best target. Where several want one, a seeded lot gives them even odds, and the losers "
           "try the targets that remain.",
    .keys =
        (const eco_key[]){
            {"when", ECO_EXPRESSION,
             "A condition on the agent, on `target.NAME` and `distance`, or on both. A random draw "
             "in it is made once for the agent, not for each target.",
             .condition = true},
            {"rate", ECO_EXPRESSION,
             "How often it succeeds while a target is in reach. Without it, it always does.",
             .dimension = ECO_RATE, .range = ECO_AT_LEAST(0)},
            {"then", ECO_EXPRESSION,
             "New values for its own drives when it succeeds. They may use `target.NAME`.",
             .holds = ECO_NAMED},
            {0}},
    .parts = (const eco_table *const[]){&eco_kill_part.table, &eco_affect_part.table,
                                        &eco_sow_part.table, &eco_graze_part.table,
                                        &eco_water_part.table, NULL},
};

static bool build_proposal(eco_act *act, eco_sight *sight, const eco_reader *reader) {
  eco_graph *g = reader->graph;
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
  limits.where = eco_read(&pairs, "when");
  limits.weight = eco_read(&pairs, "prefer");
  eco_usage_needs(sight->plan, act->usage, limits.where);
  eco_expr rate = eco_read(reader, "rate");
  if (rate != ECO_ABSENT) {
    eco_expr tries = ex_happens(g, rate, sight->plan->species[act->species].dt, reader->stream);
    limits.where = limits.where == ECO_ABSENT ? tries : ex_and(g, tries, limits.where);
  }
  sight->skips_doomed = true;
  if (!eco_sight_finish(sight, &limits)) return false;
  eco_expr target[] = {eco_sight_reading(sight, ECO_SEEN_FOCUS_SPECIES),
                       eco_sight_reading(sight, ECO_SEEN_FOCUS_ROW)};
  return eco_program_compile(&act->propose, g, target, 2, ECO_INDIVIDUAL);
}

/* An effect runs for one claim, which is the frame's subject. */
static bool read_claim(const void *data, eco_frame *frame, const eco_span *args,
                       float *const *outputs) {
  (void)data, (void)args;
  const eco_claim *claim = frame->subject;
  if (outputs[0]) *outputs[0] = (float)claim->target_species;
  if (outputs[1]) memcpy(outputs[1], &claim->target_row, sizeof(float));
  return true;
}

static bool build_effect(eco_act *act, eco_sight *sight, const eco_reader *reader) {
  eco_graph *g = reader->graph;
  const eco_species *species = &sight->plan->species[act->species];
  const eco_probe *claim = eco_add_probe(g, &(eco_probe){.run = read_claim});
  eco_scope scope = {.outer = reader->scope};
  eco_sight_define_agent(sight, &scope, "target", eco_reading(g, claim, 0),
                         eco_reading(g, claim, 1));
  eco_reader effect = *reader;
  effect.scope = &scope;

  eco_expr values[2 * ECO_MAX_COLUMNS];
  eco_assignments_read(&act->sets, species, &effect, "then", false);
  act->own_sets = act->sets.count;
  if (eco_failed(g->error)) return false;
  if (act->part->change) act->part->change(act, sight->plan, &effect);
  if (eco_given(reader, "does"))
    eco_assignments_read(&act->sets, &sight->plan->species[sight->seen.items[0]], &effect, "does",
                         false);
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
  int count = eco_node_item_count(eco_given(reader, "acts")), turns[2] = {0};
  if (count > ECO_MAX_ACTS)
    return eco_reject(g->error, eco_site_of(reader, "acts"), "a species may have at most %d acts",
                      ECO_MAX_ACTS);
  for (int i = 0; i < count; i++) {
    eco_reader own;
    if (!eco_reader_enter_item(&own, reader, "acts", i)) return false;
    eco_act act = {.part = (const eco_act_part *)own.record.part,
                   .species = species->index,
                   .event_kind = -1,
                   .usage = -1};
    act.turn = turns[act.part->target == ECO_ON_A_CELL]++;
    if (species->state_column)
      act.usage = eco_plan_add_usage(
          plan, species,
          eco_region_format(g->region, g->error, "act %d: %s", i + 1, act.part->table.name),
          own.record.site);
    if (!(act.part->build ? act.part->build : build_on_agents)(&act, plan, &own) ||
        !ECO_APPEND(g->region, *acts, g->error, act))
      return false;
  }
  return true;
}
