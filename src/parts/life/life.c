/* Reads a species' `life`. */
#include "parts/life/life.h"

#include "parts/life/body.h"
#include "parts/motion/tiles.h"
#include "space/clearance.h"
#include "space/shapes.h"
#include "space/terrain.h"
#include "state/references.h"

#define TICKS_IN_A_LAP 16777216.0 /* a float counts this far exactly */

static const eco_table breeding_table = {
    .name = "breeding",
    .concepts = ECO_STOCHASTICITY,
    .doc = "An agent that survives the step may have young, beside it. They take their first step "
           "after this one. "
           "Each is logged as a `birth`, with its parent as the other.",
    .keys =
        (const eco_key[]){
            {"when", ECO_EXPRESSION, "The condition, such as being grown and well fed.",
             .default_text = "true", .condition = true},
            {"rate", ECO_EXPRESSION,
             "How often it breeds while that holds. Without it, it does at every step.",
             .dimension = ECO_RATE, .range = ECO_AT_LEAST(0)},
            {"litter", ECO_EXPRESSION, "How many young it has, rounded.", "1",
             .range = ECO_BETWEEN(0, 10000)},
            {"scatter", ECO_EXPRESSION,
             "The young are placed at random within this distance. It may use `parent.NAME`.", "0",
             .dimension = ECO_LENGTH, .range = ECO_AT_LEAST(0)},
            {"young", ECO_EXPRESSION,
             "Their traits and drives, from `parent.NAME`: `{size: \"parent.size + normal(0, "
             "0.1)\"}` is inheritance with mutation. The rest start as the species says.",
             .holds = ECO_NAMED},
            {"then", ECO_EXPRESSION,
             "New values for the parent's drives. The young see the old ones.", .holds = ECO_NAMED},
            {0}},
};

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
             "energy < 0}`. If several hold, it is the first by name.",
             .holds = ECO_NAMED},
            {"breeds", ECO_RECORD, "How it breeds.", .table = &breeding_table},
            {"remains", ECO_RECORD, "What is left when it dies.", .table = &remains_table},
            {"log", ECO_FLAG,
             "Whether its births and deaths are events. A field of plants has millions.",
             .default_text = "true"},
            {0}},
};

const eco_builtin eco_life_names[] = {
    {"age",
     "Seconds since it was born, as the step began. It is counted in ticks, so it stays exact."},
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

eco_expr eco_age_at(eco_plan *plan, const eco_species *species, eco_expr time) {
  eco_graph *g = &plan->graph;
  ticks now = ticks_in(plan, g, time);
  eco_expr laps = ex_sub(g, now.laps, eco_column_value(g, species->birth_column)),
           rest = ex_sub(g, now.rest, eco_column_value(g, species->birth_column + 1));
  return ex_max(g, ex_mul(g, ex_add(g, ex_times(g, laps, TICKS_IN_A_LAP), rest), plan->tick_length),
                ECO_ZERO);
}

/* The tick of its birth is kept in two columns, since one float could not hold it. */
bool eco_life_declare(eco_plan *plan, eco_species *species, const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  if (!eco_given(reader, "life")) return true;
  species->birth_column =
      eco_species_add_column(plan, species, "born in lap", ECO_PRIVATE, species->site);
  eco_species_add_column(plan, species, "born at tick", ECO_PRIVATE, species->site);
  eco_scope_define(g, &species->scope, NULL, "age", eco_age_at(plan, species, species->time),
                   ECO_TIME);
  return !eco_failed(g->error);
}

static void read_age(eco_plan *plan, eco_newcomer newcomer, const eco_reader *life) {
  eco_graph *g = &plan->graph;
  eco_reader own = *life;
  own.scope = newcomer.at_birth;
  ticks now = ticks_in(plan, g, plan->now), age = ticks_in(plan, g, eco_read(&own, "age"));
  eco_column *columns = &newcomer.species->columns.items[newcomer.species->birth_column];
  columns[0].start = ex_sub(g, now.laps, age.laps);
  columns[1].start = ex_sub(g, now.rest, age.rest);
}

/* While young are made, the parent's columns follow their own. */
static eco_expr parents(eco_graph *g, int column) {
  return eco_column_value(g, ECO_MAX_COLUMNS + column);
}

/* What a newborn has from its parent, whatever the scenario says. */
static void inherit_body(eco_plan *plan, const eco_species *from, const eco_species *into,
                         eco_vector offset, eco_expr *values) {
  eco_graph *g = &plan->graph;
  eco_vector home = {parents(g, ECO_X), parents(g, ECO_Y)},
             at = eco_plan_confine(plan, vec_add(g, home, offset));
  bool moves = into->columns.items[ECO_X].next != ECO_ABSENT;
  if (into->tile && (from != into || offset.x != ECO_ZERO)) {
    at = eco_tile_centre(plan, at, into->tile);
    offset = eco_plan_offset(plan, home, at);
  }
  if (into->shuns_water) at = vec_if(g, eco_terrain_is_wet(plan, at), home, at);
  if (moves && eco_meets_obstacles(plan, into))
    at = vec_if(g, eco_is_barred(plan, home, offset, ECO_ZERO), home, at);
  eco_vector velocity = {parents(g, ECO_VX), parents(g, ECO_VY)};
  eco_vector facing =
      from->facing_column
          ? (eco_vector){parents(g, from->facing_column), parents(g, from->facing_column + 1)}
          : vec_unit_or(g, velocity, (eco_vector){ECO_TRUE, ECO_ZERO});
  values[ECO_X] = at.x, values[ECO_Y] = at.y;
  values[ECO_VX] = moves ? velocity.x : ECO_ZERO, values[ECO_VY] = moves ? velocity.y : ECO_ZERO;
  if (into->facing_column)
    values[into->facing_column] = facing.x, values[into->facing_column + 1] = facing.y;
  if (into->parent_column && into == from)
    values[into->parent_column] = eco_reference_to(g, parents(g, ECO_TAG));
  ticks now = ticks_in(plan, g, plan->now);
  if (into->birth_column)
    values[into->birth_column] = now.laps, values[into->birth_column + 1] = now.rest;
}

/* `key` holds the values that the new agents take from their parent. */
static eco_brood *build_brood(eco_plan *plan, const eco_species *from, const eco_species *into,
                              const eco_reader *reader, const char *key) {
  eco_graph *g = &plan->graph;
  eco_scope scope = {.outer = &plan->scope};
  for (int i = ECO_X; i < from->columns.count; i++)
    if (from->columns.items[i].role <= ECO_DRIVE || i == from->size_column)
      eco_scope_define(g, &scope, "parent", from->columns.items[i].name, parents(g, i),
                       from->columns.items[i].dimension);
  eco_reader own = *reader;
  own.scope = &scope;
  own.applies = ECO_TRUE;
  eco_area near = {.round = true};
  if (eco_record_key(&own.record, "scatter")) near.half.x = eco_read(&own, "scatter");

  eco_expr values[ECO_MAX_COLUMNS];
  for (int i = 0; i < into->columns.count; i++) values[i] = ECO_ABSENT;
  inherit_body(plan, from, into,
               near.half.x == ECO_ZERO ? near.centre : eco_anywhere_in(g, near, own.stream),
               values);
  eco_assignments given = {0};
  eco_brood *brood = ECO_NEW(g->region, eco_brood, 1, g->error);
  if (!brood || !eco_assignments_read(&given, into, &own, key, true)) return NULL;
  for (int i = 0; i < given.count; i++) values[given.items[i].column] = given.items[i].value;
  *brood = (eco_brood){from->index, into->index,
                       ECO_NEW(g->region, eco_program, into->columns.count, g->error)};
  for (int i = 0; brood->starters && i < into->columns.count; i++)
    if (values[i] != ECO_ABSENT)
      eco_program_compile(&brood->starters[i], g, &values[i], 1, ECO_INDIVIDUAL);
  return brood;
}

static eco_expr add_cause(eco_life *life, eco_graph *g, eco_expr earlier, eco_fate fate) {
  (void)ECO_APPEND(g->region, life->causes, g->error, fate.cause);
  return ex_if(g, ex_and(g, ex_less(g, earlier, ECO_ZERO), fate.when),
               eco_number(g, life->causes.count - 1), earlier);
}

static eco_expr read_causes(eco_life *life, eco_plan *plan, const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  const eco_species *species = &plan->species[life->species];
  const eco_node *all = eco_given(reader, "dies");
  eco_expr cause = eco_number(g, -1);
  for (const eco_entry *entry = eco_node_after(all, ""); entry;
       entry = eco_node_after(all, entry->key->text))
    cause = add_cause(
        life, g, cause,
        (eco_fate){entry->key->text,
                   eco_read_node(reader, &(eco_key){.name = entry->key->text, .condition = true},
                                 entry->value)
                       .expr});
  for (int i = 0; i < species->fates.count; i++)
    cause = add_cause(life, g, cause, species->fates.items[i]);
  return cause;
}

/* Breeding and sowing have the same keys, but for the names of these two. */
typedef struct {
  const char *litter, *young;
} wording;

static eco_expr read_litter(eco_life *life, eco_plan *plan, const eco_species *into, eco_reader own,
                            wording keys) {
  eco_graph *g = &plan->graph;
  const eco_species *species = &plan->species[life->species];
  own.applies = eco_read_or(&own, "when", ECO_TRUE);
  eco_expr rate = eco_read(&own, "rate");
  if (rate != ECO_ABSENT)
    own.applies = ex_and(g, own.applies, ex_happens(g, rate, species->dt, own.stream));
  eco_assignments_read(&life->after_breeding, species, &own, "then", false);
  life->young = build_brood(plan, species, into, &own, keys.young);
  return ex_if(g, own.applies,
               ex_floor(g, ex_add(g, eco_read(&own, keys.litter), eco_number(g, 0.5))), ECO_ZERO);
}

static eco_expr read_breeding(eco_life *life, eco_plan *plan, const eco_reader *reader) {
  eco_reader own;
  if (!eco_given(reader, "breeds") || !eco_reader_enter(&own, reader, "breeds")) return ECO_ZERO;
  return read_litter(life, plan, &plan->species[life->species], own, (wording){"litter", "young"});
}

static void read_remains(eco_life *life, eco_plan *plan, const eco_species *species,
                         const eco_reader *reader) {
  eco_reader own;
  if (!eco_given(reader, "remains") || !eco_reader_enter(&own, reader, "remains")) return;
  const eco_node *name = eco_given(&own, "species");
  int into = eco_plan_find_species(plan, species, name->text, name->site);
  if (into >= 0) life->remains = build_brood(plan, species, &plan->species[into], &own, "with");
}

static bool compile_fate(eco_life *life, eco_graph *g, eco_expr cause, eco_expr litter,
                         eco_expr event) {
  eco_expr results[ECO_FATE_FIRST_CHANGE + ECO_MAX_COLUMNS] = {
      [ECO_FATE_CAUSE] = cause,
      [ECO_FATE_LITTER] = litter,
      [ECO_FATE_EVENT] = event == ECO_ABSENT ? eco_number(g, -1) : event};
  for (int i = 0; i < life->after_breeding.count; i++)
    results[ECO_FATE_FIRST_CHANGE + i] = life->after_breeding.items[i].value;
  if (!life->causes.count && !life->young && event == ECO_ABSENT) return !eco_failed(g->error);
  return eco_program_compile(&life->fate, g, results,
                             ECO_FATE_FIRST_CHANGE + life->after_breeding.count, ECO_INDIVIDUAL);
}

bool eco_life_build(eco_life *life, eco_plan *plan, eco_newcomer newcomer, const eco_reader *reader,
                    eco_expr event) {
  eco_reader own;
  *life = (eco_life){.species = newcomer.species->index, .logs = event != ECO_ABSENT};
  if (!eco_reader_enter(&own, reader, "life")) return false;
  if (newcomer.species->birth_column) read_age(plan, newcomer, &own);
  eco_expr cause = read_causes(life, plan, &own), litter = read_breeding(life, plan, &own);
  life->cause = cause;
  bool logged = eco_record_flag(&own.record, "log");
  life->death_event = logged && life->causes.count ? eco_plan_event_kind(plan, "death") : -1;
  life->birth_event = logged && life->young ? eco_plan_event_kind(plan, "birth") : -1;
  read_remains(life, plan, newcomer.species, &own);
  return compile_fate(life, &plan->graph, cause, litter, event);
}

bool eco_life_build_sowing(eco_life *life, eco_plan *plan, const eco_species *from,
                           const eco_species *into, const eco_reader *reader) {
  *life = (eco_life){.species = from->index, .death_event = -1, .birth_event = -1};
  eco_expr litter = read_litter(life, plan, into, *reader, (wording){"seeds", "with"});
  return compile_fate(life, &plan->graph, eco_number(&plan->graph, -1), litter, ECO_ABSENT);
}
