/* Which client has claimed which agent. */
#ifndef ECO_REMOTE_ROSTER_H
#define ECO_REMOTE_ROSTER_H

#include "base/limits.h"
#include "base/memory.h"

typedef struct {
  uint64_t id;
  int species;
  int owner; /* a client's number; 0 once it is released */
} eco_claimed;

typedef struct {
  eco_buffer list; /* in order of id */
  int count;
  int whole[ECO_MAX_SPECIES]; /* the client that gets a species' newcomers; or 0 */
  eco_buffer living;
} eco_roster;

static inline eco_claimed *eco_roster_list(const eco_roster *roster) { return roster->list.data; }

/* Or NULL. */
eco_claimed *eco_roster_find(const eco_roster *roster, uint64_t id);

bool eco_roster_put(eco_roster *roster, eco_claimed claimed, eco_error *error);

/* Forgets the claims whose owner is 0. */
void eco_roster_tidy(eco_roster *roster);

/* The ids of the species, in order, until the next call. Returns NULL after an error. */
const uint64_t *eco_roster_living(eco_roster *roster, const eco_world *world, int species,
                                  size_t *count, eco_error *error);
bool eco_ids_hold(const uint64_t *ids, size_t count, uint64_t id);

void eco_roster_free(eco_roster *roster);

#endif
