/* Traits. */
#include "parts/life/traits.h"
#include "parts/life/genes.h"

static const eco_statement trait_account[] = {
    {ODD_VARIABLES,
     "${@name}$\tstatic\t{@unit?{@unit}|–}\t{doc?{doc}|[[meaning]]}{range? Bounded by "
     "{range*{@value}}.}"},
    {ODD_INITIALIZATION,
     "- {genes?${@name} = {value} + {sd}*(sqrt(H)*g + sqrt(1 - H)*epsilon)$, where the "
     "heritability is $H = {heritability}$, $epsilon$ is a standard normal draw, and $g$ is the "
     "agent's number of alleles in {genes}, standardised by its mean and standard deviation "
     "among the founders.|${@name} = {value}$}"},
    {ODD_ADAPTATION, "{genes?has the heritable trait ${@name}$, on which selection can act}"},
    {0},
};

const eco_table eco_trait_table = {
    .name = "trait",
    .account = trait_account,
    .doc = "A value drawn once for each individual. A bare expression stands for `value`.",
    .shorthand = "value",
    .keys =
        (const eco_key[]){
            {"value", ECO_EXPRESSION,
             "Such as `normal(11, 1)`. It may use `x`, `y` and other traits.", .required = true},
            {"genes", ECO_TEXT,
             .doc = "It is built from these genes, each copy of whose allele adds the same amount. "
                    "`value` is then the founders' mean."},
            {"sd", ECO_EXPRESSION, "With `genes`: the founders' standard deviation.",
             .range = ECO_AT_LEAST(0)},
            {"heritability", ECO_EXPRESSION,
             "And the share of their variance that is from the genes. The rest is a normal draw.",
             "1", .reach = ECO_WORLD_WIDE, .dimension = ECO_PLAIN, .range = ECO_BETWEEN(0, 1)},
            {"range", ECO_PAIR, "A draw outside this is moved to its nearer end.",
             .reach = ECO_WORLD_WIDE},
            {"doc", ECO_TEXT, .prose = true, .doc = "What it means."},
            {0}},
};

/* A trait that this one's value names, and that is not yet built; or -1. */
static int awaited(const eco_node *all, const bool *built, int index) {
  const eco_node *trait = all->entries[index].value;
  const eco_node *value = trait->kind == ECO_NODE_MAP ? eco_node_find(trait, "value") : trait;
  for (int i = 0; value && i < all->count; i++)
    if (!built[i] && eco_text_mentions(value->text, all->entries[i].key->text)) return i;
  return -1;
}

/* How far it lies from its mean. */
static eco_expr read_inherited(const eco_plan *plan, const eco_species *species,
                               const eco_reader *trait, eco_dimension dimension) {
  eco_graph *g = trait->graph;
  const eco_node *name = eco_given(trait, "genes");
  if (!name != !eco_given(trait, "sd") || (!name && eco_given(trait, "heritability")))
    return eco_reject(g->error, trait->record.site,
                      "a trait that is inherited needs both `genes` and `sd`");
  const eco_genes *genes =
      name ? eco_genes_find(plan, species->index, name->text, name->site) : NULL;
  if (!genes) return ECO_ZERO;
  if (genes->breeding_value == ECO_ABSENT)
    return eco_reject(
        g->error, name->site,
        "the `frequency` of these genes differs among the founders, so they have no one mean; "
        "write the trait as a formula, such as `90 + 2 * %s.copies + normal(0, 5)`",
        name->text);
  eco_key key = *eco_record_key(&trait->record, "sd");
  key.dimension = dimension;
  eco_expr share = eco_read(trait, "heritability"),
           nature = ex_mul(g, ex_sqrt(g, share), genes->breeding_value),
           nurture = ex_mul(g, ex_sqrt(g, ex_sub(g, ECO_TRUE, share)),
                            ex_normal(g, eco_substream(trait->stream, "environment")));
  return ex_mul(g, eco_read_node(trait, &key, eco_given(trait, "sd")).expr,
                ex_add(g, nature, nurture));
}

static bool build_trait(const eco_plan *plan, eco_species *species, const eco_reader *outer,
                        eco_entry entry) {
  eco_graph *g = outer->graph;
  eco_reader trait;
  if (!eco_reader_open(&trait, outer, entry.value, &eco_trait_table, entry.key->text)) return false;
  int number = eco_species_find_column(species, entry.key->text);
  eco_column *column = &species->columns.items[number];
  eco_column_read_range(column, &trait);
  eco_key key = *eco_record_key(&trait.record, "value");
  key.name = column->name; /* so that a message names the trait */
  eco_value value = eco_read_node(&trait, &key, eco_given(&trait, "value"));
  column->written_dimension = value.dimension;
  column->start = eco_column_hold(
      g, column, ex_add(g, value.expr, read_inherited(plan, species, &trait, value.dimension)));
  for (int i = 0; i < species->scope.symbols.count; i++)
    if (eco_same(species->scope.symbols.items[i].name, column->name))
      species->scope.symbols.items[i].value.apparent =
          value.dimension ? value.dimension : value.apparent;
  return ECO_APPEND(g->region, species->trait_order, g->error, number);
}

bool eco_traits_build(eco_plan *plan, eco_species *species, const eco_reader *reader,
                      eco_scope *at_birth) {
  eco_graph *g = &plan->graph;
  *at_birth = (eco_scope){.outer = &plan->land};
  eco_scope_define(g, at_birth, NULL, "dt", species->dt, ECO_TIME);
  for (int i = 0; i < species->columns.count; i++) {
    const eco_column *column = &species->columns.items[i];
    if (i == ECO_X || i == ECO_Y || column->role == ECO_TRAIT)
      eco_scope_define(g, at_birth, NULL, column->name, eco_column_value(g, i), column->dimension);
  }
  eco_scope_define_all(g, at_birth, &species->innate);
  eco_reader outer = *reader;
  outer.scope = at_birth;

  /* The file's order does not matter: follow what each waits for, down to one that is ready. */
  const eco_node *all = eco_given(reader, "traits");
  bool built[ECO_MAX_COLUMNS] = {0};
  for (int first = 0; first < eco_node_count(all);) {
    int ready = first;
    for (int hops = 0, next; (next = awaited(all, built, ready)) >= 0; ready = next)
      if (++hops > all->count)
        return eco_reject(g->error, all->entries[ready].key->site,
                          "the trait `%s` depends on itself", all->entries[ready].key->text);
    if (!build_trait(plan, species, &outer, all->entries[ready])) return false;
    built[ready] = true;
    while (first < all->count && built[first]) first++;
  }
  return !eco_failed(g->error);
}
