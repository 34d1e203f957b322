/* Heterozygosity and F_ST. Both come from counting pairs of copies that differ. */
#include <stdlib.h>

#include "parts/life/genes.h"
#include "state/references.h"

typedef struct {
  int first, end, loci;
} chosen_loci;

/* With no genes named, it is all of them. */
static const void *read_loci(eco_plan *plan, int species, eco_parser *parser, eco_site site) {
  const eco_genome *genome = eco_genome_of(plan, species);
  chosen_loci *own = ECO_NEW(plan->graph.region, chosen_loci, 1, plan->graph.error);
  if (!genome)
    eco_reject(plan->graph.error, site, "`%s` has no `genes`", plan->species[species].name);
  if (!genome || !own) return NULL;
  *own = (chosen_loci){genome->first, genome->end, 0};
  for (int i = 0; i < genome->all.count; i++) own->loci += genome->all.items[i].loci;
  if (!eco_parser_accept(parser, ",")) return own;
  eco_word name = eco_parser_word(parser);
  const eco_genes *genes = eco_genes_find(plan, species, name.text, name.site);
  if (genes) *own = (chosen_loci){genes->first, genes->first + 2 * genes->words, genes->loci};
  return own;
}

/* Over all the loci: the pairs of copies in these rows of which just one is the allele. */
static double unlike_pairs(const eco_sample *s, const int32_t *rows, int count) {
  const chosen_loci *own = s->subject;
  double pairs = 0;
  for (int column = own->first; column < own->end; column += 2) {
    uint32_t alleles[ECO_LOCI_IN_A_WORD] = {0};
    for (int i = 0; i < count; i++) {
      uint32_t one = eco_bits_of(s->population, column)[rows[i]],
               other = eco_bits_of(s->population, column + 1)[rows[i]];
      for (int bit = 0; bit < ECO_LOCI_IN_A_WORD; bit++)
        alleles[bit] += (one >> bit & 1) + (other >> bit & 1);
    }
    for (int bit = 0; bit < ECO_LOCI_IN_A_WORD; bit++)
      pairs += alleles[bit] * (2.0 * count - alleles[bit]);
  }
  return pairs;
}

static double heterozygosity(const eco_sample *s) {
  double count = s->group.count;
  return unlike_pairs(s, s->rows, s->group.count) /
         (2 * count * count * ((const chosen_loci *)s->subject)->loci);
}

typedef struct {
  float group;
  int32_t row;
} member;

static int by_group(const void *first, const void *second) {
  const member *a = first, *b = second;
  return (a->group > b->group) - (a->group < b->group);
}

static double pairs_among(double agents) { return agents * (2 * agents - 1); }

static double fst(const eco_sample *s) {
  int count = s->group.count;
  member *members = eco_allocate(s->surveyor->allocator, (size_t)count + 1,
                                 sizeof *members + sizeof(int32_t), s->error);
  if (!members) return (double)NAN;
  int32_t *rows = (int32_t *)(members + count);
  bool sound = true;
  for (int i = 0; i < count; i++)
    members[i] = (member){s->values[i], s->rows[i]}, sound &= !isnan(s->values[i]);
  if (sound) qsort(members, (size_t)count, sizeof *members, by_group);
  double unlike = 0, pairs = 0;
  for (int first = 0, end = 0; sound && first < count; first = end) {
    for (; end < count && members[end].group == members[first].group; end++)
      rows[end] = members[end].row;
    unlike += unlike_pairs(s, rows + first, end - first), pairs += pairs_among(end - first);
  }
  eco_free(s->surveyor->allocator, members);
  return 1 - unlike / pairs /
                 ((unlike_pairs(s, s->rows, count) - unlike) / (pairs_among(count) - pairs));
}

const eco_summary_kind eco_gene_summaries[] = {
    {"heterozygosity", "SPECIES, GENES",
     "The expected heterozygosity, 2p(1 - p), averaged over those loci; or with no GENES, over "
     "all.",
     ECO_OF_AGENTS, .compute = heterozygosity, .gives = ECO_GIVES_A_SHARE, .read_part = read_loci},
    {"fst", "SPECIES, GENES, group",
     "F_ST among the groups that a value puts them in, such as `x > 5 km`: 1 less the chance that "
     "two copies from one group differ, over that for two groups. By chance it may be a little "
     "under 0.",
     ECO_OF_A_VALUE, .compute = fst, .gives = ECO_GIVES_ANYTHING, .read_part = read_loci},
    {0},
};
