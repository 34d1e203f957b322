/* Reads a species' cycle. */
#include "parts/life/cycle.h"

static const eco_statement breed_account[] = {
    {ODD_PHRASE, "**Breeding.** {breed}"},
    {ODD_CYCLE | ODD_GENERAL,
     ODD_OFFSPRING " They do take part in the later phases of the cycle in which they are born."},
    {ODD_EMERGENCE, "the rate of breeding {breed.mate?requires a mate, and otherwise "
                    "}{when,breed.when,breed.litter:basis}"},
    {0},
};

static const eco_table breed_part = {
    .name = "breed",
    .account = breed_account,
    .doc = "Those who breed have one litter each: at once, or after a `gestation`.",
    .keys = (const eco_key[]){{"breed", ECO_RECORD, "As `breeds`, but with no `rate` or `season`.",
                               .table = &eco_breeding_table},
                              {0}},
};

static const eco_statement disperse_account[] = {
    {ODD_PHRASE,
     "**Dispersal.** The agent jumps {disperse:list?by {disperse} to the east and north|the "
     "distance {disperse} in a uniformly random direction}, over any barrier{cell?, from a "
     "random point of its cell in a grid of side {cell} to the centre of a different cell}. "
     "{into,cell,world.edges=wall,terrain,layers,@obstacles?A jump is drawn again, up to 1,000 "
     "times, until it ends on ground in the world where the agent can stand{into? and where "
     "{into}}; failing that, the agent stays.}"},
    {ODD_STOCHASTICITY, "{disperse:list?|disperses in a random direction}"},
    {ODD_ADAPTATION, "{into?settles only where {into}}"},
    {ODD_TERMS,
     "step.*\tThe length, turn, heading or end point of the move that is being considered."},
    {0},
};

static const eco_table disperse_part = {
    .name = "disperse",
    .account = disperse_account,
    .doc = "Each leaps, over any wall or line. The leap is drawn again until it lands in the "
           "world, where the agent can stand; after 1,000, it stays. "
           "These keys use the agent's own values, and not its senses.",
    .keys =
        (const eco_key[]){{"disperse", ECO_EXPRESSION | ECO_PAIR,
                           "The distance, in any direction, such as `exponential(2 km)`; or a "
                           "pair, east and north.",
                           .dimension = ECO_LENGTH},
                          {"into", ECO_EXPRESSION,
                           "It lands only where this holds. Layers and zones are read there.",
                           .condition = true},
                          {"cell", ECO_EXPRESSION,
                           "The world is a grid of this side. It leaps from anywhere in its cell, "
                           "to the middle of another.",
                           .reach = ECO_WORLD_WIDE, .dimension = ECO_LENGTH, .range = ECO_ABOVE(0)},
                          {0}},
};

static const eco_statement survive_account[] = {
    {ODD_PHRASE,
     "**Survival.** The agent survives with probability {survive}{cause?, and otherwise dies of "
     "{cause}}."},
    {ODD_EMERGENCE, "survival{cause? of {cause}} {when,survive:basis}"},
    {ODD_STOCHASTICITY, "survives by chance"},
    {0},
};

static const eco_table survive_part = {
    .name = "survive",
    .account = survive_account,
    .doc = "Each lives or dies.",
    .keys = (const eco_key[]){{"survive", ECO_EXPRESSION, "The chance that it lives.",
                               .dimension = ECO_PLAIN, .range = ECO_BETWEEN(0, 1)},
                              {"cause", ECO_TEXT, "The detail of the `death`.",
                               .default_text = "natural"},
                              {0}},
};

static const eco_statement depart_account[] = {
    {ODD_PHRASE, "**Emigration.** The agent leaves the world with probability {depart}."},
    {ODD_EMERGENCE, "emigration {when,depart:basis}"},
    {ODD_STOCHASTICITY, "emigrates by chance"},
    {0},
};

static const eco_table depart_part = {
    .name = "depart",
    .account = depart_account,
    .doc = "Some leave the world alive. Each is a `leave` event.",
    .keys = (const eco_key[]){{"depart", ECO_EXPRESSION, "The chance that it does.",
                               .dimension = ECO_PLAIN, .range = ECO_BETWEEN(0, 1)},
                              {0}},
};

static const eco_statement change_account[] = {
    {ODD_PHRASE, "**Update.** {change}."},
    {0},
};

static const eco_table change_part = {
    .name = "change",
    .account = change_account,
    .doc = "Changes drives.",
    .keys =
        (const eco_key[]){{"change", ECO_EXPRESSION, "The new value of each.", .holds = ECO_NAMED},
                          {0}},
};

static const eco_statement claim_account[] = {
    {ODD_PHRASE,
     "**Claims.** The claims of {claim} are settled now, and not at the end of each step."},
    {0},
};

static const eco_table claim_part = {
    .name = "claim",
    .account = claim_account,
    .doc = "Territories are claimed, or pairs are formed, here and not as each step ends.",
    .keys = (const eco_key[]){{"claim", ECO_TEXT, .doc = "The `territory`, or the `mutual` link."},
                              {0}},
};

static const eco_statement phase_of_a_cycle_account[] = {
    {ODD_IDLE, "{when:off?yes}"},
    {ODD_CYCLE,
     "+ {every=1 year?Every year|Every {every}}{at?, from $t = {at}$}{when?, for each agent with "
     "{when}}: {@part}"},
    {ODD_CYCLE | ODD_GENERAL,
     "A phase takes place at the end of the step that reaches its time, and never at $t = 0$; "
     "without a starting time, it first comes after one interval. Phases that fall at the same "
     "time take place in the order listed, and kinds of agent take turns in alphabetical order. "
     "Within a phase, all agents are evaluated at once. Each phase sees what the one before it "
     "left: the dead are gone, offspring are present with an age of 0, and perception and counts "
     "are evaluated anew. Here $t$ and $\"age\"$ are those at the end of the step, and $dt$ is "
     "the phase's interval."},
    {0},
};

const eco_table eco_phase_table = {
    .name = "phase of a cycle",
    .account = phase_of_a_cycle_account,
    .doc = "One event of a year. The phases come in order at the end of a step, so `time` and "
           "`age` are as it ends, and the newborn have an age of 0. "
           "Each sees what the one before has left, the newborn too. Species take turns by name.",
    .keys =
        (const eco_key[]){
            {"when", ECO_EXPRESSION, "It is only for those of whom this holds.", "true",
             .condition = true},
            {"every", ECO_EXPRESSION,
             "The time between its turns, which is a whole number of the species' steps.", "1 year",
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_TIME, .range = ECO_ABOVE(0)},
            {"at", ECO_EXPRESSION,
             "When it first comes, from the start of the run. The default is after one `every`.",
             "0", .reach = ECO_FROM_PARAMETERS, .dimension = ECO_TIME, .range = ECO_AT_LEAST(0)},
            {0}},
    .parts = (const eco_table *const[]){&breed_part, &disperse_part, &survive_part, &depart_part,
                                        &change_part, &claim_part, NULL},
};

static eco_phase read_timing(const eco_species *species, const eco_reader *reader) {
  eco_graph *g = reader->graph;
  eco_phase phase = {species->index, eco_read_calendar_time(reader, "at"),
                     .every = eco_read_calendar_time(reader, "every")};
  phase.every.in_years |= !eco_given(reader, "every");
  eco_require(
      g, ex_divides(g, species->dt, phase.every.seconds), eco_site_of(reader, "every"),
      "`every`, which is a year unless it is given, must be a whole number of the species' steps, "
      "or ages would differ from turn to turn; 1 day, 5 day and 73 day divide a year");
  return phase;
}

/* With a gestation, the phase is the mating, and the birth comes in its own time. */
static bool read_breeding(eco_phase *phase, eco_life *life, eco_plan *plan,
                          const eco_senses *senses, const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  eco_reader own;
  eco_breedings all = {0};
  if (!eco_reader_enter(&own, reader, "breed")) return false;
  if (eco_given(&own, "rate") || eco_given(&own, "season"))
    return eco_reject(g->error, own.record.site,
                      "a phase is one moment, so it has no `rate` or `season`; give it an `at` and "
                      "a chance() in `when`, or use `breeds`");
  if (!eco_breeding_build(&all, plan, (eco_breeders){life->species, life->species, senses, true},
                          &own))
    return false;
  phase->breeding = all.items, phase->senses = phase->breeding->senses;
  return all.count == 1 || ECO_APPEND(g->region, life->breedings, g->error, all.items[1]);
}

static bool read_claim(eco_phase *phase, const eco_senses *senses, const eco_reader *reader) {
  const eco_node *name = eco_given(reader, "claim");
  const eco_sense *sense = eco_senses_find(senses, name, reader->graph->error);
  if (!sense || !sense->prize)
    return eco_reject(reader->graph->error, name->site,
                      "this needs a `territory` or a `mutual` link, and `%s` is neither",
                      name->text);
  if (eco_given(reader, "when"))
    return eco_reject(reader->graph->error, eco_site_of(reader, "when"),
                      "the sense itself says who claims");
  phase->prize = sense->prize, phase->senses = sense->prize->in_cycle = true;
  return true;
}

static bool read_handling(eco_phase *phase, const eco_life *life, eco_plan *plan,
                          const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  const eco_table *part = reader->record.part;
  eco_handling *own = ECO_NEW(g->region, eco_handling, 1, g->error);
  eco_expr picked = reader->applies, draw = ex_uniform(g, reader->stream);
  if (!own) return false;
  *own = (eco_handling){life->species, .quota = ECO_ABSENT, .event = -1, .detail = ""};
  if (part == &disperse_part) own->dispersal = eco_dispersal_read(plan, life->species, reader);
  if (part == &change_part) eco_handling_read_sets(own, plan, *reader, "change", picked);
  if (part == &depart_part)
    own->fate = ECO_DEPARTS,
    picked = ex_and(g, picked, ex_less(g, draw, eco_read(reader, "depart")));
  if (part == &survive_part) {
    own->fate = ECO_DIES,
    picked = ex_and(g, picked, ex_at_most(g, eco_read(reader, "survive"), draw));
    own->detail = eco_given(reader, "cause") ? eco_given(reader, "cause")->text : "natural";
  }
  if (own->fate != ECO_STAYS && life->logged)
    own->event = eco_plan_event_kind(plan, own->fate == ECO_DIES ? "death" : "leave");
  bool compiled = eco_handling_compile(own, plan, picked);
  phase->handling = own, phase->senses = own->senses;
  return compiled;
}

bool eco_cycle_build(eco_life *life, eco_plan *plan, const eco_senses *senses,
                     const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  for (int i = 0; i < eco_node_item_count(eco_given(reader, "cycle")); i++) {
    eco_reader own;
    if (!eco_reader_enter_item(&own, reader, "cycle", i)) return false;
    eco_phase phase = read_timing(&plan->species[life->species], &own);
    eco_scope scope = {.outer = reader->scope, .interval = phase.every.seconds};
    eco_scope_define(g, &scope, NULL, "dt", scope.interval, ECO_TIME);
    for (const eco_sense *sense = senses->all.items; sense < ECO_END(senses->all); sense++)
      if (sense->link.among)
        eco_scope_define(g, &scope, sense->name, "lost", sense->link.just_lost, ECO_PLAIN);
    own.scope = &scope, own.applies = eco_read(&own, "when");
    bool read = own.record.part == &breed_part   ? read_breeding(&phase, life, plan, senses, &own)
                : own.record.part == &claim_part ? read_claim(&phase, senses, &own)
                                                 : read_handling(&phase, life, plan, &own);
    if (!read || !ECO_APPEND(g->region, life->cycle, g->error, phase)) return false;
  }
  return true;
}

bool eco_phase_run(const eco_phase *phase, eco_state *state, eco_nursery *nursery,
                   eco_contest *contest, eco_error *error) {
  return phase->breeding ? eco_breed_at_once(state, nursery, phase->species, phase->breeding, error)
         : phase->prize  ? phase->prize->settle(phase->prize->pool, state, error)
                         : eco_handle(phase->handling, state, nursery, contest, error);
}
