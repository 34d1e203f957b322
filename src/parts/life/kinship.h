/* Kinship among the living, from which each birth's inbreeding follows exactly. An agent has a
 * **slot** in a table that forgets the dead, so memory does not grow with the generations. */
#ifndef ECO_PARTS_LIFE_KINSHIP_H
#define ECO_PARTS_LIFE_KINSHIP_H

#include "parts/life/genes.h"
#include "parts/sense/sight.h"
#include "state/pool.h"

typedef struct {
  const eco_pool *pool;
  int slot, inbreeding; /* columns. The first is from 1, and 0 until an agent is filed */
  eco_site site;
  int sire_slot,
      pregnant; /* columns that keep a dead father's slot until his young are born; or 0 */
} eco_kinship;

/* Returns NULL after an error. */
eco_kinship *eco_kinship_declare(eco_plan *plan, eco_species *species, eco_site site);

/* Files those who were placed or released, as kin to nobody. */
bool eco_kinship_admit(const eco_kinship *kinship, eco_state *state, eco_error *error);

/* Files the young, and gives them their inbreeding. */
bool eco_kinship_add(const eco_kinship *kinship, eco_state *state, eco_newborn young,
                     eco_error *error);

/* That of an agent and its neighbour, in a sight that is yet to be finished. */
eco_expr eco_kinship_with_neighbour(const eco_kinship *own, eco_sight *sight);

#endif
