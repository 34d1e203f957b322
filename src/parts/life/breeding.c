/* Reads when a species breeds, and with whom. */
#include "parts/life/breeding.h"

#include "expr/hazard.h"
#include "import/dates.h"
#include "parts/environment/calendar.h"
#include "parts/life/life.h"
#include "parts/life/mating.h"
#include "state/identity.h"

static const eco_statement breeding_account[] = {
    {ODD_PHRASE,
     "{life.sexes?A female|An agent}{gestation? that is not pregnant} "
     "{gestation?conceives|breeds}{rate? at the rate {rate}{when? while {when}}|{when~happens? "
     "at each occurrence of {when}|{breed?| once in each step that it survives}{when?{breed?|,} "
     "if {when}}}}{season?, but only between the times of year {season}}.{mate? It needs a mate, "
     "which it finds through {mate}{life.sexes? among the males}{accept?, accepting only one for "
     "which {accept}}. Of several, it takes {prefer?the one with the greatest {prefer}|the one "
     "of greatest weight if that sense has weights, and otherwise one at random}. A mate can "
     "father any number of litters.}{gestation? The birth follows {gestation} later, at the "
     "nearest end of a step, if the mother is still alive.} {litter?The number of offspring is "
     "{litter}|It has one offspring}.{scatter? {litter?Each|That} is placed uniformly at random "
     "within {scatter} of the parent{world.edges=wall?; a coordinate beyond an edge is set to "
     "the edge}{@water,@obstacles?. If that place cannot be reached, it stays at the "
     "parent's}.}{young? The offspring start with {young}.}{then? After the birth, the parent "
     "has {then}.}"},
    {ODD_VARIABLES,
     "{gestation?$\"pregnant\"$\tdynamic\t–\tWhether it carries a litter, with that litter's "
     "size, father and due date.}"},
    {ODD_TERMS, "pregnant\tWhether the agent carries a litter."},
    {ODD_INTERACTION, "{mate?needs a mate to breed}"},
    {ODD_OBJECTIVES, "{prefer?chooses the mate with the greatest {prefer}}"},
    {ODD_ADAPTATION, "{when:responds?breeds only when {when}}"},
    {ODD_STOCHASTICITY, "{rate?breeds at random times}"},
    {ODD_IDLE, "{when:off,rate:off?yes}"},
    {ODD_ADAPTATION,
     "{young:traits?{young~parent,young~mother,young~father?passes traits to its offspring, so "
     "selection can act on them}}"},
    {ODD_STOCHASTICITY, "{scatter?scatters its offspring at random}"},
    {ODD_STOCHASTICITY, "{mate?{prefer?|may pick its mate at random}}"},
    {0},
};

const eco_table eco_breeding_table = {
    .name = "breeding",
    .account = breeding_account,
    .doc = "An agent may have young, beside it. Each is logged as a `birth`, with its parent as "
           "the other. They think and move from the next step on, but rates of death and breeding "
           "apply to them at once. Of a species with `sexes`, only the females breed.",
    .keys =
        (const eco_key[]){
            {"when", ECO_EXPRESSION, "The condition, such as being grown and well fed.",
             .default_text = "true", .condition = true},
            {"rate", ECO_EXPRESSION,
             "How often it breeds while that holds, which may be several times in a step. Without "
             "it, it does once in every step that it survives.",
             .dimension = ECO_RATE, .range = ECO_AT_LEAST(0)},
            {"season", ECO_PAIR,
             "It breeds only from the first of these times of the year to the second: `[60 day, "
             "100 day]`. A year begins with the run; or with `weather`, on 1 January.",
             .reach = ECO_WORLD_WIDE, .dimension = ECO_TIME,
             .range = ECO_BETWEEN(0, ECO_YEAR + ECO_DAY)},
            {"mate", ECO_TEXT,
             .doc = "The sense through which it finds the father: a `link`, or a `see` sense, of "
                    "whose males it picks one. With none, it has no young."},
            {"accept", ECO_EXPRESSION,
             "It picks only a mate of whom this holds. This and the next may use a pair's names, "
             "and `kinship`.",
             .condition = true},
            {"prefer", ECO_EXPRESSION,
             "It picks the one for which this is greatest. The default is the sense's `weight`; or "
             "with none, any at random.",
             .default_text = NULL},
            {"gestation", ECO_EXPRESSION,
             "The time from mating to birth, which must be a step or more. Meanwhile it is "
             "`pregnant`, "
             "and mates no more. The young are the father's as he was, and `then` comes at the "
             "birth.",
             .dimension = ECO_TIME, .range = ECO_BETWEEN(0, 1e12)},
            {"litter", ECO_EXPRESSION,
             "How many young it has, rounded. A litter of 0 still runs `then`.", "1",
             .range = ECO_BETWEEN(0, 10000)},
            {"scatter", ECO_EXPRESSION,
             "The young are placed at random within this distance. It may use `parent.NAME`.", "0",
             .dimension = ECO_LENGTH, .range = ECO_AT_LEAST(0)},
            {"young", ECO_EXPRESSION,
             "Their traits and drives, from `mother.NAME` and `father.NAME`: `{size: \"mother.size "
             "+ normal(0, 0.1)\"}` is inheritance with mutation. The rest start as the species "
             "says.",
             .holds = ECO_NAMED},
            {"then", ECO_EXPRESSION,
             "New values for the parent's drives. The young see the old ones.", .holds = ECO_NAMED},
            {0}},
};

/* One breeding, as it is put together. */
typedef struct {
  eco_plan *plan;
  eco_breeders who;
  eco_reader reader;
  eco_breeding breeding;
  eco_hazard hazard;
  eco_expr wait; /* in steps, at its rate */
} draft;

enum { CARRIED, DUE }; /* columns: 1 more than the litter, or 0; and the two of a tick */

static eco_hazard read_hazard(const draft *d, eco_reader own) {
  eco_graph *g = own.graph;
  const eco_species *species = &d->plan->species[d->who.from];
  int pregnancy = eco_life_of(d->plan, d->who.from)->pregnancy_column;
  eco_expr when = eco_read_or(&own, "when", ECO_TRUE);
  if (d->who.senses && species->female_column)
    when = ex_and(g, eco_column_value(g, species->female_column), when);
  if (d->who.senses && pregnancy)
    when = ex_and(g, ex_not(g, eco_column_value(g, pregnancy + CARRIED)), when);
  own.applies = when = own.applies == ECO_TRUE ? when : ex_and(g, own.applies, when);
  eco_expr rate = eco_read(&own, "rate");
  if (rate != ECO_ABSENT) when = ex_and(g, when, ex_happens(g, rate, species->dt, own.stream));
  return d->who.outright ? (eco_hazard){when, ECO_ZERO} : eco_hazard_of(g, when);
}

static void keep_to_season(draft *d) {
  eco_graph *g = d->reader.graph;
  if (!d->who.senses || !eco_given(&d->reader, "season")) return;
  eco_expr share = eco_share_in_season(d->plan, &d->plan->species[d->who.from],
                                       eco_read_pair(&d->reader, "season", (eco_vector){0}));
  d->hazard.sure = ex_and(g, ex_positive(g, share), d->hazard.sure);
  if (d->hazard.expected != ECO_ZERO) d->hazard.expected = ex_mul(g, d->hazard.expected, share);
}

static void read_timing(draft *d) {
  eco_graph *g = d->reader.graph;
  d->hazard = read_hazard(d, d->reader);
  if (d->hazard.expected != ECO_ZERO) {
    d->reader.scope = eco_scope_at_mid_step(d->plan, d->who.from, d->reader.scope);
    d->hazard.expected = read_hazard(d, d->reader).expected;
  }
  keep_to_season(d);
  d->breeding.has_rate = d->hazard.expected != ECO_ZERO;
  d->wait = d->breeding.has_rate ? ex_div(g, ex_wait(g, d->reader.stream), d->hazard.expected)
                                 : eco_number(g, 2);
  d->reader.applies = ex_or(g, d->hazard.sure, ex_at_most(g, d->wait, ECO_TRUE));
}

static void assign(draft *d, int column, eco_expr value) {
  (void)ECO_APPEND(d->reader.graph->region, d->breeding.then, d->reader.graph->error,
                   (eco_assignment){column, value});
}

/* One that finds no mate lets its turn go by. */
static void read_mate(draft *d, const eco_brood *young) {
  eco_graph *g = d->reader.graph;
  if (!young->sire && d->who.senses &&
      (eco_given(&d->reader, "prefer") || eco_given(&d->reader, "accept")))
    eco_reject(g->error, d->reader.record.site,
               "`prefer` and `accept` choose among mates, so they need `mate`");
  if (!young->sire) return;
  eco_mate mate = eco_mate_read(d->plan, d->who.from, d->who.senses, &d->reader, d->reader.applies);
  for (int i = 0; mate.among && i < young->starter_count; i++)
    if (young->sire[i])
      assign(d, young->sire[i], eco_sight_fetch_column(mate.among, i, mate.father));
  d->breeding.sires = d->breeding.then.count;
  d->hazard.sure = ex_and(g, d->hazard.sure, mate.found),
  d->wait = ex_if(g, mate.found, d->wait, eco_number(g, 2));
  d->reader.applies = ex_and(g, d->reader.applies, mate.found);
}

static void read_then(draft *d) {
  int first = d->breeding.then.count;
  eco_assignments_read(&d->breeding.then, &d->plan->species[d->who.from], &d->reader, "then",
                       false);
  eco_assignments_carry(&d->breeding.then, first, d->plan, d->who.from,
                        (eco_holder){d->reader.scope, .name = ""});
}

static bool finish(eco_breedings *all, draft *d, eco_expr litter) {
  eco_graph *g = d->reader.graph;
  eco_breeding *own = &d->breeding;
  eco_expr results[ECO_BREEDING_FIRST_CHANGE + ECO_MAX_COLUMNS];
  if (eco_failed(g->error)) return false;
  results[ECO_BREEDING_SOON] = ex_if(g, d->hazard.sure, ECO_TRUE, ex_negate(g, d->wait));
  results[ECO_BREEDING_LITTER] = litter;
  int count = ECO_BREEDING_FIRST_CHANGE;
  for (int i = 0; i < own->then.count; i++) results[count++] = own->then.items[i].value;
  if (own->has_rate) results[count++] = d->hazard.expected;
  for (int i = 0; i < count; i++) own->senses |= eco_term_of(g, results[i])->sensed;
  return eco_program_compile(&own->program, g, results, count, ECO_INDIVIDUAL) &&
         ECO_APPEND(g->region, *all, g->error, *own);
}

/* The time from the end of this step to the birth. The gestation counts from the moment of mating,
 * and the birth comes at one end or the other of its step, by odds that keep the mean. */
static eco_expr time_to_birth(const draft *mating) {
  eco_graph *g = mating->reader.graph;
  const eco_species *species = &mating->plan->species[mating->who.from];
  eco_expr gestation = eco_read(&mating->reader, "gestation"),
           usual = eco_usual_value(g, species, gestation);
  if (eco_level_of(g, usual) <= ECO_PARAMETRIC)
    eco_require(g, ex_at_most(g, ex_times(g, species->dt, 1 - 1e-9), usual),
                eco_site_of(&mating->reader, "gestation"),
                "this `gestation` is shorter than the species' step; make the step no longer than "
                "it, or leave it out");
  eco_expr gone = ex_if(g, mating->hazard.sure, ECO_ZERO,
                        ex_sub(g, ECO_TRUE, ex_min(g, mating->wait, ECO_TRUE))),
           steps = ex_sub(g, ex_div(g, gestation, species->dt), gone), whole = ex_floor(g, steps),
           lot = ex_uniform(g, eco_substream(mating->reader.stream, "due"));
  return ex_mul(g, species->dt, ex_add(g, whole, ex_less(g, lot, ex_sub(g, steps, whole))));
}

static bool finish_with_gestation(eco_breedings *all, draft *mating, draft birth, eco_expr litter) {
  eco_plan *plan = birth.plan;
  eco_graph *g = &plan->graph;
  eco_life *life = eco_life_of(plan, birth.who.from);
  const eco_brood *young = birth.breeding.young;
  int first = life->pregnancy_column;
  if (young->kinship)
    life->kinship->sire_slot = young->sire[young->kinship->slot],
    life->kinship->pregnant = first + CARRIED;
  eco_expr carried = eco_column_value(g, first + CARRIED),
           half_step = ex_times(g, plan->species[birth.who.from].dt, 0.5);
  eco_vector due = eco_tick_ago(plan, ex_negate(g, time_to_birth(mating)));
  assign(mating, first + CARRIED, ex_add(g, litter, ECO_TRUE)), assign(mating, first + DUE, due.x),
      assign(mating, first + DUE + 1, due.y);
  birth.hazard.sure = birth.reader.applies =
      ex_and(g, carried,
             ex_less(g, ex_negate(g, half_step),
                     eco_time_since(plan, eco_tick_in(g, first + DUE), plan->now)));
  birth.wait = eco_number(g, 2);
  assign(&birth, first + CARRIED, ECO_ZERO), read_then(&birth);
  return finish(all, mating, ECO_ZERO) &&
         finish(all, &birth,
                ex_clamp(g, ex_sub(g, carried, ECO_TRUE), ECO_ZERO, eco_number(g, 10000)));
}

bool eco_breeding_build(eco_breedings *all, eco_plan *plan, eco_breeders who,
                        const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  const eco_life *life = eco_life_of(plan, who.from);
  draft blank = {plan, who, *reader,
                 .breeding = {.event = -1, .usage = -1, .site = reader->record.site}},
        own = blank;
  read_timing(&own);
  eco_brood *young =
      eco_brood_build(plan, who.from, who.into, &own.reader, who.senses ? "young" : "with");
  if (!young) return false;
  read_mate(&own, young);
  eco_expr litter = ex_floor(
      g, ex_add(g, eco_read(&own.reader, who.senses ? "litter" : "seeds"), eco_number(g, 0.5)));
  bool gestates = who.senses && eco_given(reader, "gestation");
  eco_breeding *birth = gestates ? &blank.breeding : &own.breeding;
  birth->young = young;
  if (who.senses && life->logged) birth->event = eco_plan_event_kind(plan, "birth");
  if (gestates) return finish_with_gestation(all, &own, blank, litter);
  read_then(&own);
  return finish(all, &own, litter);
}
