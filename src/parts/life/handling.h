/* Handling: something that is done at one moment to those of a species that are picked for it. A
 * year's cycle and the timeline's management are both made of these. */
#ifndef ECO_PARTS_LIFE_HANDLING_H
#define ECO_PARTS_LIFE_HANDLING_H

#include "parts/life/births.h"
#include "parts/life/dispersal.h"
#include "state/contest.h"

typedef struct {
  int species;
  enum { ECO_STAYS, ECO_DIES, ECO_DEPARTS } fate;
  eco_expr quota;   /* shared; or ECO_ABSENT. Of more than this, some are drawn by lot */
  const char *lots; /* sets those apart from any others */
  eco_assignments sets;
  const eco_dispersal *dispersal; /* or NULL */
  const eco_release *place;       /* where they are taken; or NULL */
  int event;                      /* or -1 */
  const char *detail;

  eco_program program; /* gives whether it is picked, and then the value of each of `sets` */
  bool senses;
} eco_handling;

/* Call it once the rest is filled in. */
bool eco_handling_compile(eco_handling *handling, eco_plan *plan, eco_expr picked);

/* Appends the values that `key` gives to the drives of those who are picked. */
void eco_handling_read_sets(eco_handling *own, eco_plan *plan, eco_reader reader, const char *key,
                            eco_expr picked);

/* If it `senses`, the indexes must be up to date. They are not afterwards. */
bool eco_handle(const eco_handling *handling, eco_state *state, eco_nursery *nursery,
                eco_contest *contest, eco_error *error);

#endif
