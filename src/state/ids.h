/* Ids and tags. An id has 64 bits and is never used again. Its low 32 bits are the agent's **tag**,
 * which is all that columns, kernels and pools keep. No two living agents have one tag.
 *
 * When the tags run out, a new epoch begins. Those alive then are its elders, and newcomers skip
 * their tags. */
#ifndef ECO_STATE_IDS_H
#define ECO_STATE_IDS_H

#include "state/population.h"

typedef struct {
  uint64_t next;
  eco_buffer elders; /* their ids, in order of tag */
  int elder_count;
  eco_buffer parked; /* a ticket for each that a host has taken out for now: its tag, under a digest
                        of how it left. In order of tag */
  int parked_count;
} eco_ids;

bool eco_is_parked(const eco_ids *ids, uint32_t tag);
bool eco_ticket_holds(const eco_ids *ids, uint64_t ticket);

/* `parked` is put in order. Each must be among the living for the first, and the parked for the
 * second. */
bool eco_ids_park(eco_ids *ids, uint64_t *parked, int count, const eco_allocator *allocator,
                  eco_error *error);
void eco_ids_unpark(eco_ids *ids, uint64_t *parked, int count);
void eco_ids_sort(uint64_t *ids, int count); /* by tag */

uint64_t eco_id_among_elders(const eco_ids *ids, uint32_t tag);

/* Of an agent that is alive, or was in this epoch. */
static inline uint64_t eco_id_of(const eco_ids *ids, uint32_t tag) {
  return ids->next >> 32 ? eco_id_among_elders(ids, tag) : tag;
}

/* Writes the tags of `count` newcomers. `all` are the populations of every species. */
bool eco_ids_give(eco_ids *ids, uint32_t *tags, int count, const eco_population *all,
                  int species_count, const eco_allocator *allocator, eco_error *error);

#endif
