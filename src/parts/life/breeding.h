/* Breeding: how agents of one species give rise to new ones, of that species or another. */
#ifndef ECO_PARTS_LIFE_BREEDING_H
#define ECO_PARTS_LIFE_BREEDING_H

#include "parts/life/kinship.h"
#include "parts/life/release.h"
#include "parts/sense/senses.h"

/* While young are made, their columns are followed by their mother's, and then their father's. */
enum {
  ECO_OF_MOTHER = ECO_MAX_COLUMNS,
  ECO_OF_FATHER = 2 * ECO_MAX_COLUMNS,
  ECO_OF_ALL_THREE = 3 * ECO_MAX_COLUMNS
};

typedef struct {
  int from, into;
  eco_program *starters;   /* by column of `into`; one with no code leaves it to the species' own */
  ECO_LIST(int) inherited; /* the parents' columns that those read, from ECO_OF_MOTHER */
  int starter_count;       /* remainders may be added later */

  /* By column: where a mother keeps the father's, from mating to birth. NULL if there is none. */
  int *sire;
  const eco_genome *genome;   /* or NULL */
  const eco_kinship *kinship; /* or NULL */
} eco_brood;

typedef struct {
  eco_brood *young; /* NULL for a mating, whose birth is another breeding */
  eco_assignments then;
  int sires; /* the first of those keep the father's columns, so they come before the young do */
  eco_program program; /* gives the results below */
  bool has_rate, senses;
  int event, usage; /* or -1 */
  eco_site site;
} eco_breeding;

enum {
  ECO_BREEDING_SOON,   /* 1 if it breeds outright; or else less the steps until it does, or -2 */
  ECO_BREEDING_LITTER, /* then come the values of `then`; and with a rate, the litters to a step */
  ECO_BREEDING_FIRST_CHANGE
};

static inline int eco_breeding_results(const eco_breeding *breeding) {
  return ECO_BREEDING_FIRST_CHANGE + breeding->then.count + breeding->has_rate;
}

extern const eco_table eco_breeding_table;

typedef struct {
  int from, into;
  const eco_senses *senses; /* or NULL, for an act `sow` */
  bool outright;            /* it is asked at one moment, so it has no rate */
} eco_breeders;

typedef ECO_LIST(eco_breeding) eco_breedings;

/* `reader` is on a record `breeds`, or an act `sow`. It appends one; or with a gestation, a mating
 * and then a birth. */
bool eco_breeding_build(eco_breedings *all, eco_plan *plan, eco_breeders who,
                        const eco_reader *reader);

/* `key` holds the values that the new agents take from their parents. Returns NULL after an error.
 */
eco_brood *eco_brood_build(eco_plan *plan, int parent, int young, const eco_reader *reader,
                           const char *key);

#endif
