/* Genes: diploid loci with two alleles each. An agent's are bits, 32 loci to a column, so they are
 * sorted, hashed and saved with the rest of it. */
#ifndef ECO_PARTS_LIFE_GENES_H
#define ECO_PARTS_LIFE_GENES_H

#include "analysis/summaries.h"

enum { ECO_LOCI_IN_A_WORD = 32 };

/* Some loci in a row. Its columns are in pairs: a word from the mother, and that from the father.
 */
typedef struct {
  const char *name;
  int loci, words, first;
  eco_expr spacing, gap; /* in centimorgans; or ECO_ABSENT, for no linkage */
  eco_expr mutation;
  eco_expr breeding_value; /* with a mean of 0 and a variance of 1 among the founders; ECO_ABSENT if
                              they differ in frequency */
} eco_genes;

typedef struct {
  ECO_LIST(eco_genes) all;
  int first, end; /* all their columns */
} eco_genome;

extern const eco_table eco_genes_table;
extern const eco_builtin eco_gene_names[];
extern const eco_summary_kind eco_gene_summaries[];

/* `reader` is on the species' record. */
bool eco_genome_declare(eco_plan *plan, eco_species *species, const eco_reader *reader);

/* NULL for a species that has no genes. */
const eco_genome *eco_genome_of(const eco_plan *plan, int species);

/* Or NULL after an error. */
const eco_genes *eco_genes_find(const eco_plan *plan, int species, const char *name, eco_site site);

/* Some that have just been born, in the rows from `first`. */
typedef struct {
  int species, first, count;
  const int *mothers; /* their rows */
  const int *sire;    /* by column: where a mother keeps the father's; NULL if there is none */
} eco_newborn;

/* Each gets a gamete from either parent; or with no father, a copy of its mother's genes. */
void eco_genome_pass_on(const eco_genome *genome, const eco_state *state, eco_newborn young);

#endif
