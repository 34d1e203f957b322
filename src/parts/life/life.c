/* Reads a species' `life`. */
#include "parts/life/life.h"

#include "expr/hazard.h"
#include "parts/life/body.h"

#define TICKS_IN_A_LAP 16777216.0 /* a float counts this far exactly */

static const eco_table remains_table = {
    .name = "remains",
    .doc = "An agent of another species, such as a carcass, that appears where one dies of any "
           "cause. A bare name stands for `species`.",
    .shorthand = "species",
    .keys =
        (const eco_key[]){{"species", ECO_TEXT, "Its species.", .required = true},
                          {"with", ECO_EXPRESSION,
                           "Its traits and drives, from those of the dead one as `parent.NAME`.",
                           .holds = ECO_NAMED},
                          {0}},
};

const eco_table eco_life_table = {
    .name = "life",
    .doc = "Ageing, dying and breeding. They come after the acts. A death that is not a kill is "
           "logged as a `death`, with its cause as the detail.",
    .keys =
        (const eco_key[]){
            {"age", ECO_EXPRESSION,
             "The age of those that are placed or released. It may use traits.", "0",
             .dimension = ECO_TIME, .range = ECO_BETWEEN(0, 1e12)},
            {"stages", ECO_RECORD, "The stages of its life, which change its size and colour.",
             .holds = ECO_NAMED, .table = &eco_stage_table},
            {"dies", ECO_EXPRESSION,
             "Each cause of death and its condition, such as `{old_age: age > lifespan, hunger: "
             "energy < 0, road: happens(0.1 /year)}`. Causes compete by their rates; of several "
             "that hold outright, one is drawn by lot.",
             .holds = ECO_NAMED},
            {"breeds", ECO_RECORD, "How it breeds.", .table = &eco_breeding_table},
            {"remains", ECO_RECORD, "What is left when it dies.", .table = &remains_table},
            {"log", ECO_FLAG,
             "Whether its births and deaths are events. A field of plants has millions.",
             .default_text = "true"},
            {0}},
};

const eco_builtin eco_life_names[] = {
    {"age", "Seconds since it was born, as the step began; for a rate of dying or breeding, "
            "halfway through it. It is counted in ticks, so it stays exact."},
    {"parent.NAME", "In `young`, `scatter` and `with`: the parent's x, y, vx, vy, or any of its "
                    "traits and drives."},
    {0},
};

typedef struct {
  eco_expr laps, rest;
} ticks;

static ticks ticks_in(const eco_plan *plan, eco_graph *g, eco_expr time) {
  eco_expr count = ex_floor(g, ex_add(g, ex_div(g, time, plan->tick_length), eco_number(g, 0.5)));
  eco_expr laps = ex_floor(g, ex_times(g, count, 1 / TICKS_IN_A_LAP));
  return (ticks){laps, ex_sub(g, count, ex_times(g, laps, TICKS_IN_A_LAP))};
}

/* It is negative before birth. */
static eco_expr signed_age(eco_plan *plan, const eco_species *species, eco_expr time) {
  eco_graph *g = &plan->graph;
  ticks now = ticks_in(plan, g, time);
  eco_expr laps = ex_sub(g, now.laps, eco_column_value(g, species->birth_column)),
           rest = ex_sub(g, now.rest, eco_column_value(g, species->birth_column + 1));
  return ex_mul(g, ex_add(g, ex_times(g, laps, TICKS_IN_A_LAP), rest), plan->tick_length);
}

eco_expr eco_age_at(eco_plan *plan, const eco_species *species, eco_expr time) {
  return ex_max(&plan->graph, signed_age(plan, species, time), ECO_ZERO);
}

const eco_scope *eco_scope_at_mid_step(eco_plan *plan, int species, const eco_scope *outer) {
  eco_graph *g = &plan->graph;
  const eco_species *own = &plan->species[species];
  eco_scope *scope = own->birth_column ? ECO_NEW(g->region, eco_scope, 1, g->error) : NULL;
  if (!scope) return outer;
  scope->outer = outer;
  eco_expr age = ex_add(g, signed_age(plan, own, own->time), ex_times(g, own->dt, 0.5));
  eco_scope_define(g, scope, NULL, "age", ex_max(g, age, ECO_ZERO), ECO_TIME);
  return scope;
}

double eco_ticks_lived(const eco_state *state, int species, int row) {
  float *const *born =
      state->populations[species].columns + state->plan->species[species].birth_column;
  return (double)state->clock.tick - ((double)born[0][row] * TICKS_IN_A_LAP + (double)born[1][row]);
}

/* The tick of its birth is kept in two columns, since one float could not hold it. */
bool eco_life_declare(eco_plan *plan, eco_species *species, const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  if (!eco_plan_attach(plan, &eco_life_table, (size_t)plan->population_count * sizeof(eco_life)))
    return false;
  eco_life_of(plan, species->index)->species = species->index;
  if (!eco_given(reader, "life")) return true;
  species->birth_column =
      eco_species_add_column(plan, species, "born in lap", ECO_PRIVATE, species->site);
  eco_species_add_column(plan, species, "born at tick", ECO_PRIVATE, species->site);
  eco_scope_define(g, &species->scope, NULL, "age", eco_age_at(plan, species, species->time),
                   ECO_TIME);
  return !eco_failed(g->error);
}

eco_vector eco_birth_tick(eco_plan *plan, eco_expr age) {
  eco_graph *g = &plan->graph;
  ticks now = ticks_in(plan, g, plan->now), lived = ticks_in(plan, g, age);
  return (eco_vector){ex_sub(g, now.laps, lived.laps), ex_sub(g, now.rest, lived.rest)};
}

static void read_age(eco_plan *plan, eco_newcomer newcomer, const eco_reader *life) {
  eco_reader own = *life;
  own.scope = newcomer.at_birth;
  eco_vector born = eco_birth_tick(plan, eco_read(&own, "age"));
  eco_column *columns = &newcomer.species->columns.items[newcomer.species->birth_column];
  columns[0].start = born.x, columns[1].start = born.y;
}

/* The number of one cause, drawn in proportion to the weights; -1 if all are 0. */
static eco_expr draw_cause(eco_graph *g, eco_expr_list all, eco_expr draw, eco_expr *total) {
  int candidates = 0;
  *total = ECO_ZERO;
  for (int i = 0; i < all.count; i++)
    *total = ex_add(g, *total, all.items[i]), candidates += all.items[i] != ECO_ZERO;
  eco_expr cause = eco_number(g, -1), before = ECO_ZERO, drawn = ex_mul(g, draw, *total);
  for (int i = 0; i < all.count; before = ex_add(g, before, all.items[i++])) {
    eco_expr reached =
        candidates > 1 ? ex_and(g, all.items[i], ex_at_most(g, before, drawn)) : all.items[i];
    cause = ex_if(g, reached, eco_number(g, i), cause);
  }
  return cause;
}

static eco_hazard read_cause(eco_plan *plan, int species, eco_reader reader,
                             const eco_entry *entry) {
  eco_key key = {.name = entry->key->text, .condition = true};
  eco_hazard hazard = eco_hazard_of(&plan->graph, eco_read_node(&reader, &key, entry->value).expr);
  if (hazard.expected == ECO_ZERO) return hazard;
  reader.scope = eco_scope_at_mid_step(plan, species, reader.scope);
  hazard.expected =
      eco_hazard_of(&plan->graph, eco_read_node(&reader, &key, entry->value).expr).expected;
  return hazard;
}

/* Causes that hold outright come first, with even odds. The rest compete by their hazards. */
static bool build_death(eco_life *life, eco_plan *plan, const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  const eco_species *species = &plan->species[life->species];
  const eco_node *all = eco_given(reader, "dies");
  const eco_entry *entry = eco_node_after(all, "");
  eco_expr_list sure = {0}, expected = {0};
  for (int added = 0; entry || added < species->fates.count;) {
    eco_fate fate = entry ? (eco_fate){entry->key->text, ECO_ZERO} : species->fates.items[added++];
    eco_hazard hazard =
        entry ? read_cause(plan, life->species, *reader, entry) : eco_hazard_of(g, fate.when);
    if (entry) entry = eco_node_after(all, fate.cause);
    if (!ECO_APPEND(g->region, life->causes, g->error, fate.cause) ||
        !ECO_APPEND(g->region, sure, g->error, ex_and(g, ECO_TRUE, hazard.sure)) ||
        !ECO_APPEND(g->region, expected, g->error, hazard.expected))
      return false;
  }
  if (!life->causes.count) return true;
  eco_expr draw = ex_uniform(g, eco_substream(reader->stream, "cause of death")), holding, hazard,
           outright = draw_cause(g, sure, draw, &holding),
           by_chance = draw_cause(g, expected, draw, &hazard), none = eco_number(g, -1),
           wait = ex_div(g, ex_wait(g, eco_substream(reader->stream, "time of death")), hazard);
  life->has_hazard = hazard != ECO_ZERO;
  eco_expr results[] = {outright, ex_if(g, holding, none, wait)};
  if (life->has_hazard)
    results[0] = ex_if(g, holding, outright, ex_if(g, ex_less(g, wait, ECO_TRUE), by_chance, none));
  life->dies = life->has_hazard ? results[0] : holding;
  life->senses = eco_term_of(g, results[0])->sensed;
  return eco_program_compile(&life->death, g, results, 1 + life->has_hazard, ECO_INDIVIDUAL);
}

/* It comes before the acts `sow`, which were read first. */
static bool build_breeding(eco_life *life, eco_plan *plan, const eco_reader *reader, bool logged) {
  eco_graph *g = &plan->graph;
  eco_reader own;
  eco_breeding breeding;
  if (!eco_given(reader, "breeds")) return true;
  if (!eco_reader_enter(&own, reader, "breeds") ||
      !eco_breeding_build(&breeding, plan, life->species, life->species, &own) ||
      !ECO_APPEND(g->region, life->breedings, g->error, breeding))
    return false;
  if (logged) breeding.event = eco_plan_event_kind(plan, "birth");
  memmove(life->breedings.items + 1, life->breedings.items,
          (size_t)(life->breedings.count - 1) * sizeof breeding);
  life->breedings.items[0] = breeding;
  return true;
}

static void read_remains(eco_life *life, eco_plan *plan, const eco_reader *reader) {
  eco_reader own;
  if (!eco_given(reader, "remains") || !eco_reader_enter(&own, reader, "remains")) return;
  const eco_node *name = eco_given(&own, "species");
  int into = eco_plan_find_species(plan, &plan->species[life->species], name->text, name->site);
  if (into >= 0) life->remains = eco_brood_build(plan, life->species, into, &own, "with");
}

bool eco_life_build(eco_plan *plan, eco_newcomer newcomer, const eco_reader *reader) {
  eco_reader own;
  eco_life *life = eco_life_of(plan, newcomer.species->index);
  if (!eco_reader_enter(&own, reader, "life")) return false;
  if (newcomer.species->birth_column) read_age(plan, newcomer, &own);
  if (!build_death(life, plan, &own)) return false;
  bool logged = eco_record_flag(&own.record, "log");
  life->death_event = logged && life->causes.count ? eco_plan_event_kind(plan, "death") : -1;
  if (build_breeding(life, plan, &own, logged)) read_remains(life, plan, &own);
  return !eco_failed(plan->graph.error);
}
