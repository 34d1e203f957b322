/* Reads how a species breeds, and what its young begin with. */
#include "parts/life/breeding.h"

#include "expr/hazard.h"
#include "parts/life/life.h"
#include "parts/life/release.h"
#include "parts/motion/tiles.h"
#include "space/clearance.h"
#include "space/shapes.h"
#include "space/terrain.h"
#include "state/references.h"

const eco_table eco_breeding_table = {
    .name = "breeding",
    .concepts = ECO_STOCHASTICITY,
    .doc = "An agent may have young, beside it. Each is logged as a `birth`, with its parent as "
           "the other. They think and move from the next step on, but rates of death and breeding "
           "apply to them at once.",
    .keys =
        (const eco_key[]){
            {"when", ECO_EXPRESSION, "The condition, such as being grown and well fed.",
             .default_text = "true", .condition = true},
            {"rate", ECO_EXPRESSION,
             "How often it breeds while that holds, which may be several times in a step. Without "
             "it, it does once in every step that it survives.",
             .dimension = ECO_RATE, .range = ECO_AT_LEAST(0)},
            {"litter", ECO_EXPRESSION,
             "How many young it has, rounded. A litter of 0 still runs `then`.", "1",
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

/* While young are made, the parent's columns follow their own. */
static eco_expr parents(eco_graph *g, int column) {
  return eco_column_value(g, ECO_MAX_COLUMNS + column);
}

/* What a newborn has from its parent, whatever the scenario says. */
static void inherit_body(eco_plan *plan, const eco_species *from, const eco_species *into,
                         eco_vector offset, eco_expr *values) {
  eco_graph *g = &plan->graph;
  const eco_column *theirs = from->columns.items, *own = into->columns.items;
  if (own[ECO_X].remainder && theirs[ECO_X].remainder)
    offset = vec_add(
        g, offset,
        (eco_vector){parents(g, theirs[ECO_X].remainder), parents(g, theirs[ECO_Y].remainder)});
  eco_vector home = {parents(g, ECO_X), parents(g, ECO_Y)},
             at = eco_plan_confine(plan, vec_add(g, home, offset));
  bool moves = into->columns.items[ECO_X].next != ECO_ABSENT;
  if (into->tile && (from != into || offset.x != ECO_ZERO)) {
    at = eco_tile_centre(plan, at, into->tile);
    offset = eco_plan_offset(plan, home, at);
  }
  if (into->shuns_water) at = vec_if(g, eco_terrain_is_wet(plan, at), home, at);
  if (offset.x != ECO_ZERO) at = vec_if(g, eco_is_ruled_out_by_maps(plan, into, at), home, at);
  if (moves && eco_meets_obstacles(plan, into))
    at = vec_if(g, eco_is_barred(plan, home, offset, ECO_ZERO), home, at);
  eco_vector velocity = {parents(g, ECO_VX), parents(g, ECO_VY)};
  eco_vector facing =
      from->facing_column
          ? (eco_vector){parents(g, from->facing_column), parents(g, from->facing_column + 1)}
          : vec_unit_or(g, velocity, (eco_vector){ECO_TRUE, ECO_ZERO});
  values[ECO_X] = at.x, values[ECO_Y] = at.y;
  if (own[ECO_X].remainder) {
    values[own[ECO_X].remainder] = ex_if(g, ex_equal(g, at.x, ex_add(g, home.x, offset.x)),
                                         ex_lost(g, home.x, offset.x), ECO_ZERO);
    values[own[ECO_Y].remainder] = ex_if(g, ex_equal(g, at.y, ex_add(g, home.y, offset.y)),
                                         ex_lost(g, home.y, offset.y), ECO_ZERO);
  }
  values[ECO_VX] = moves ? velocity.x : ECO_ZERO, values[ECO_VY] = moves ? velocity.y : ECO_ZERO;
  if (into->facing_column)
    values[into->facing_column] = facing.x, values[into->facing_column + 1] = facing.y;
  if (into->parent_column && into == from)
    values[into->parent_column] = eco_reference_to(g, parents(g, ECO_TAG));
  eco_vector born = eco_birth_tick(plan, ECO_ZERO);
  if (into->birth_column)
    values[into->birth_column] = born.x, values[into->birth_column + 1] = born.y;
}

eco_brood *eco_brood_build(eco_plan *plan, int parent, int young, const eco_reader *reader,
                           const char *key) {
  eco_graph *g = &plan->graph;
  const eco_species *from = &plan->species[parent], *into = &plan->species[young];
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
                       ECO_NEW(g->region, eco_program, into->columns.count, g->error),
                       .starter_count = into->columns.count};
  for (int i = 0; brood->starters && i < into->columns.count; i++)
    if (values[i] != ECO_ABSENT)
      eco_program_compile(&brood->starters[i], g, &values[i], 1, ECO_INDIVIDUAL);
  bool read[2 * ECO_MAX_COLUMNS] = {0};
  for (int i = 0; brood->starters && i < brood->starter_count; i++)
    for (int j = 0; j < brood->starters[i].columns.count; j++)
      read[brood->starters[i].columns.items[j]] = true;
  for (int i = 0; i < from->columns.count; i++)
    if (read[ECO_MAX_COLUMNS + i]) (void)ECO_APPEND(g->region, brood->inherited, g->error, i);
  return brood;
}

static eco_hazard read_hazard(eco_plan *plan, int species, eco_reader own) {
  eco_graph *g = &plan->graph;
  eco_expr when = own.applies = eco_read_or(&own, "when", ECO_TRUE), rate = eco_read(&own, "rate");
  if (rate != ECO_ABSENT)
    when = ex_and(g, when, ex_happens(g, rate, plan->species[species].dt, own.stream));
  return eco_hazard_of(g, when);
}

bool eco_breeding_build(eco_breeding *breeding, eco_plan *plan, int from, int into,
                        const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  eco_reader own = *reader;
  bool sows = eco_record_key(&own.record, "seeds");
  eco_hazard hazard = read_hazard(plan, from, own);
  if (hazard.expected != ECO_ZERO) {
    own.scope = eco_scope_at_mid_step(plan, from, own.scope);
    hazard.expected = read_hazard(plan, from, own).expected;
  }
  *breeding = (eco_breeding){
      .has_rate = hazard.expected != ECO_ZERO, .event = -1, .usage = -1, .site = own.record.site};
  eco_expr wait = breeding->has_rate ? ex_div(g, ex_wait(g, own.stream), hazard.expected)
                                     : eco_number(g, 2),
           results[ECO_BREEDING_FIRST_CHANGE + ECO_MAX_COLUMNS];
  results[ECO_BREEDING_SOON] = ex_if(g, hazard.sure, ECO_TRUE, ex_negate(g, wait));
  own.applies = ex_or(g, hazard.sure, ex_at_most(g, wait, ECO_TRUE));
  eco_assignments_read(&breeding->then, &plan->species[from], &own, "then", false);
  eco_assignments_carry(&breeding->then, 0, plan, from, (eco_holder){own.scope, .name = ""});
  breeding->young = eco_brood_build(plan, from, into, &own, sows ? "with" : "young");
  results[ECO_BREEDING_LITTER] =
      ex_floor(g, ex_add(g, eco_read(&own, sows ? "seeds" : "litter"), eco_number(g, 0.5)));
  if (eco_failed(g->error)) return false;
  int count = ECO_BREEDING_FIRST_CHANGE;
  for (int i = 0; i < breeding->then.count; i++) results[count++] = breeding->then.items[i].value;
  if (breeding->has_rate) results[count++] = hazard.expected;
  for (int i = 0; i < count; i++) breeding->senses |= eco_term_of(g, results[i])->sensed;
  return eco_program_compile(&breeding->program, g, results, count, ECO_INDIVIDUAL);
}
