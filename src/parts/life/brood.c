/* What the young begin with. */
#include "parts/life/life.h"
#include "parts/motion/tiles.h"
#include "space/clearance.h"
#include "space/shapes.h"
#include "space/terrain.h"
#include "state/identity.h"

static eco_expr parents(eco_graph *g, int column) {
  return eco_column_value(g, ECO_OF_MOTHER + column);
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
  eco_vector born = eco_tick_ago(plan, ECO_ZERO);
  if (into->birth_column)
    values[into->birth_column] = born.x, values[into->birth_column + 1] = born.y;
}

static eco_expr mothers(void *plan, int column) {
  return eco_column_value(&((eco_plan *)plan)->graph, ECO_OF_MOTHER + column);
}
static eco_expr fathers(void *plan, int column) {
  return eco_column_value(&((eco_plan *)plan)->graph, ECO_OF_FATHER + column);
}

static void define_parent(eco_plan *plan, eco_scope *scope, const eco_species *from,
                          const char *name, int first) {
  eco_graph *g = &plan->graph;
  for (int i = ECO_X; i < from->columns.count; i++)
    if (from->columns.items[i].role <= ECO_DRIVE || i == from->size_column)
      eco_scope_define(g, scope, name, from->columns.items[i].name, eco_column_value(g, first + i),
                       from->columns.items[i].dimension);
  eco_identity who = {eco_column_value(g, first + ECO_TAG),
                      from->female_column ? eco_column_value(g, first + from->female_column)
                                          : ECO_ABSENT,
                      eco_tick_in(g, first + from->birth_column), ECO_TRUE};
  if (!from->birth_column) who.born.x = ECO_ABSENT;
  eco_identity_define(plan, scope, name, who, plan->now);
  (void)ECO_APPEND(
      g->region, scope->proxies, g->error,
      (eco_proxy){name, &from->shown, first == ECO_OF_MOTHER ? mothers : fathers, plan});
}

/* Genes and kinship are filled in before the starters run, which must then leave them. */
static void inherit_from_kin(eco_plan *plan, eco_brood *brood, eco_expr *values) {
  eco_graph *g = &plan->graph;
  const eco_species *own = &plan->species[brood->into];
  for (int i = 0; i < own->columns.count; i++) {
    eco_birth_link link = own->columns.items[i].birth_link;
    if (link == ECO_TO_MOTHER || (link == ECO_TO_FATHER && brood->sire))
      values[i] = eco_reference_to(
          g,
          eco_column_value(g, (link == ECO_TO_MOTHER ? ECO_OF_MOTHER : ECO_OF_FATHER) + ECO_TAG));
    if (link == ECO_AS_MOTHERS) values[i] = parents(g, i);
    if (link == ECO_TO_FOREBEAR) {
      eco_expr pending = parents(g, i + 1);
      values[i] = ex_if(g, pending, parents(g, i), eco_reference_to(g, parents(g, ECO_TAG)));
      values[i + 1] =
          ex_mul(g, ex_if(g, pending, pending, ECO_TRUE), own->columns.items[i].inherited);
    } else if (own->columns.items[i].inherited)
      values[i] =
          ex_lerp(g, own->columns.items[i].start, parents(g, i), own->columns.items[i].inherited);
  }
  const eco_genome *genome = brood->genome = eco_genome_of(plan, brood->into);
  const eco_kinship *kinship = brood->kinship =
      brood->sire ? eco_life_of(plan, brood->into)->kinship : NULL;
  for (int i = genome ? genome->first : 0; genome && i < genome->end; i++)
    values[i] = eco_column_value(g, i);
  if (kinship) values[kinship->inbreeding] = eco_column_value(g, kinship->inbreeding);
}

/* An egg, a seed or a later stage has those of the parent's genes that it has by name. */
static void carry_genes_over(eco_plan *plan, eco_brood *brood, eco_expr *values) {
  const eco_genome *from = eco_genome_of(plan, brood->from),
                   *into = eco_genome_of(plan, brood->into);
  for (int i = 0; from && into && i < from->all.count * into->all.count; i++) {
    const eco_genes *theirs = &from->all.items[i / into->all.count],
                    *own = &into->all.items[i % into->all.count];
    if (!eco_same(theirs->name, own->name)) continue;
    if (theirs->loci != own->loci)
      eco_reject(plan->graph.error, plan->species[brood->into].site,
                 "this has its genes `%s` from `%s`, so they need the same number of loci",
                 own->name, plan->species[brood->from].name);
    for (int c = 0; c < 2 * own->words && theirs->loci == own->loci; c++)
      values[own->first + c] = parents(&plan->graph, theirs->first + c);
  }
}

/* Two breedings of one species keep their fathers in the same columns. */
static void keep_sires(eco_plan *plan, eco_brood *brood, int column) {
  eco_species *own = &plan->species[brood->from];
  eco_column original = own->columns.items[column];
  const char *name =
      eco_region_format(plan->graph.region, plan->graph.error, "sire's %s", original.name);
  int number = eco_species_find_column(own, name);
  if (number < 0 && (number = eco_species_add_column(plan, own, name, ECO_PRIVATE, own->site)))
    own->columns.items[number].type = original.type == ECO_LONG_REAL ? ECO_REAL : original.type,
    own->columns.items[number].codes = original.codes, own->columns.items[number].sire_of = column;
  brood->sire[column] = number;
}

static void find_inherited(eco_plan *plan, eco_brood *brood) {
  eco_graph *g = &plan->graph;
  bool read[ECO_OF_ALL_THREE] = {0};
  for (int i = 0; i < brood->starter_count; i++)
    for (int j = 0; j < brood->starters[i].columns.count; j++)
      read[brood->starters[i].columns.items[j]] = true;
  for (int i = ECO_OF_MOTHER; i < ECO_OF_ALL_THREE; i++)
    if (read[i]) (void)ECO_APPEND(g->region, brood->inherited, g->error, i);
  for (int i = 0; brood->sire && i < brood->starter_count; i++)
    if (read[ECO_OF_FATHER + i] ||
        (i == ECO_TAG && eco_life_of(plan, brood->from)->sire_event >= 0) ||
        (brood->genome && i >= brood->genome->first && i < brood->genome->end) ||
        (brood->kinship && i == brood->kinship->slot))
      keep_sires(plan, brood, i);
}

eco_brood *eco_brood_build(eco_plan *plan, int parent, int young, const eco_reader *reader,
                           const char *key) {
  eco_graph *g = &plan->graph;
  const eco_species *from = &plan->species[parent], *into = &plan->species[young];
  bool breeds = eco_record_key(&reader->record, "mate"),
       mates = breeds && eco_given(reader, "mate");
  eco_scope scope = {.outer = &plan->scope};
  define_parent(plan, &scope, from, "parent", ECO_OF_MOTHER);
  if (breeds) define_parent(plan, &scope, from, "mother", ECO_OF_MOTHER);
  if (mates) define_parent(plan, &scope, from, "father", ECO_OF_FATHER);
  eco_reader own = *reader;
  own.scope = &scope;
  own.applies = ECO_TRUE;
  eco_area near = {.round = true};
  if (eco_record_key(&own.record, "scatter")) near.half.x = eco_read(&own, "scatter");

  eco_brood *brood = ECO_NEW(g->region, eco_brood, 1, g->error);
  if (!brood) return NULL;
  *brood =
      (eco_brood){parent, young, ECO_NEW(g->region, eco_program, into->columns.count, g->error),
                  .starter_count = into->columns.count,
                  .sire = mates ? ECO_NEW(g->region, int, ECO_MAX_COLUMNS, g->error) : NULL};
  eco_expr values[ECO_MAX_COLUMNS];
  for (int i = 0; i < ECO_MAX_COLUMNS; i++) values[i] = ECO_ABSENT;
  inherit_body(plan, from, into,
               near.half.x == ECO_ZERO ? near.centre : eco_anywhere_in(g, near, own.stream),
               values);
  (parent == young ? inherit_from_kin : carry_genes_over)(plan, brood, values);
  eco_scope_define_all(g, &scope, &into->innate);
  eco_assignments given = {0};
  if (!eco_assignments_read(&given, into, &own, key, true)) return NULL;
  for (int i = 0; i < given.count; i++) values[given.items[i].column] = given.items[i].value;
  for (int i = 0; i < into->columns.count; i++)
    if (values[i] != ECO_ABSENT)
      eco_program_compile(&brood->starters[i], g, &values[i], 1, ECO_INDIVIDUAL);
  find_inherited(plan, brood);
  return eco_failed(g->error) ? NULL : brood;
}
