/* Which client has claimed which agent. */
#include "remote/roster.h"

#include <stdlib.h>
#include <string.h>

#include "host/memory.h"

/* A claim begins with its id, so this serves for those too. */
static int by_id(const void *a, const void *b) {
  uint64_t one = *(const uint64_t *)a, other = *(const uint64_t *)b;
  return (one > other) - (one < other);
}

eco_claimed *eco_roster_find(const eco_roster *roster, uint64_t id) {
  return roster->count
             ? bsearch(&id, roster->list.data, (size_t)roster->count, sizeof(eco_claimed), by_id)
             : NULL;
}

bool eco_roster_put(eco_roster *roster, eco_claimed claimed, eco_error *error) {
  eco_claimed *known = eco_roster_find(roster, claimed.id);
  if (known) return *known = claimed, true;
  eco_claimed *all = eco_buffer_reserve(&roster->list, &eco_host_allocator,
                                        (size_t)roster->count + 1, sizeof *all, error);
  if (!all) return false;
  int place = roster->count++;
  for (; place && all[place - 1].id > claimed.id; place--) all[place] = all[place - 1];
  all[place] = claimed;
  return true;
}

void eco_roster_tidy(eco_roster *roster) {
  eco_claimed *all = eco_roster_list(roster);
  int kept = 0;
  for (int i = 0; i < roster->count; i++)
    if (all[i].owner) all[kept++] = all[i];
  roster->count = kept;
}

const uint64_t *eco_roster_living(eco_roster *roster, const eco_world *world, int species,
                                  size_t *count, eco_error *error) {
  *count = (size_t)eco_world_census(world, species).count;
  uint64_t *ids =
      eco_buffer_reserve(&roster->living, &eco_host_allocator, *count, sizeof *ids, error);
  if (!ids || eco_failed(error) || !eco_world_read_ids(world, species, ids, *count, error))
    return *count = 0, NULL;
  qsort(ids, *count, sizeof *ids, by_id);
  return ids;
}

bool eco_ids_hold(const uint64_t *ids, size_t count, uint64_t id) {
  return count && bsearch(&id, ids, count, sizeof id, by_id);
}

void eco_roster_free(eco_roster *roster) {
  eco_buffer_free(&roster->list, &eco_host_allocator);
  eco_buffer_free(&roster->living, &eco_host_allocator);
}
