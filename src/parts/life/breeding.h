/* Breeding: how agents of one species give rise to new ones, of that species or another. */
#ifndef ECO_PARTS_LIFE_BREEDING_H
#define ECO_PARTS_LIFE_BREEDING_H

#include "parts/life/release.h"

typedef struct {
  int from, into;
  eco_program *starters;   /* by column of `into`; one with no code leaves it to the species' own */
  ECO_LIST(int) inherited; /* the parent's columns that those read */
  int starter_count;       /* remainders may be added later */
} eco_brood;

typedef struct {
  eco_brood *young;
  eco_assignments then;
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

/* `reader` is on a record `breeds`, or an act `sow`. */
bool eco_breeding_build(eco_breeding *breeding, eco_plan *plan, int from, int into,
                        const eco_reader *reader);

/* `key` holds the values that the new agents take from their parent. Returns NULL after an error.
 */
eco_brood *eco_brood_build(eco_plan *plan, int parent, int young, const eco_reader *reader,
                           const char *key);

#endif
