/* Ids and tags. */
#include "state/ids.h"

#include <stdlib.h>

/* The first whose tag is at least `tag`; or NULL. */
static const uint64_t *first_from(const uint64_t *sorted, int count, uint32_t tag) {
  int low = 0;
  for (int high = count; low < high;) {
    int middle = low + (high - low) / 2;
    if ((uint32_t)sorted[middle] < tag)
      low = middle + 1;
    else
      high = middle;
  }
  return low < count ? &sorted[low] : NULL;
}

static const uint64_t *elder_from(const eco_ids *ids, uint32_t tag) {
  return first_from(ids->elders.data, ids->elder_count, tag);
}

bool eco_is_parked(const eco_ids *ids, uint32_t tag) {
  const uint64_t *found = first_from(ids->parked.data, ids->parked_count, tag);
  return found && (uint32_t)*found == tag;
}

bool eco_ticket_holds(const eco_ids *ids, uint64_t ticket) {
  const uint64_t *found = first_from(ids->parked.data, ids->parked_count, (uint32_t)ticket);
  return found && *found == ticket;
}

uint64_t eco_id_among_elders(const eco_ids *ids, uint32_t tag) {
  const uint64_t *elder = elder_from(ids, tag);
  return elder && (uint32_t)*elder == tag ? *elder : (ids->next >> 32 << 32) + tag;
}

static int by_tag(const void *a, const void *b) {
  uint32_t first = (uint32_t) * (const uint64_t *)a, second = (uint32_t) * (const uint64_t *)b;
  return (first > second) - (first < second);
}

void eco_ids_sort(uint64_t *ids, int count) {
  if (count) qsort(ids, (size_t)count, sizeof *ids, by_tag);
}

bool eco_ids_park(eco_ids *ids, uint64_t *parked, int count, const eco_allocator *allocator,
                  eco_error *error) {
  int old = ids->parked_count;
  uint64_t *all =
      eco_buffer_reserve(&ids->parked, allocator, (size_t)old + (size_t)count, sizeof *all, error);
  if (!all) return false;
  eco_ids_sort(parked, count);
  for (int to = ids->parked_count += count; count; to--)
    all[to - 1] =
        old && by_tag(&all[old - 1], &parked[count - 1]) > 0 ? all[--old] : parked[--count];
  return true;
}

void eco_ids_unpark(eco_ids *ids, uint64_t *parked, int count) {
  uint64_t *all = ids->parked.data;
  int kept = 0;
  eco_ids_sort(parked, count);
  for (int i = 0; i < ids->parked_count; i++)
    if (i - kept == count || by_tag(&all[i], &parked[i - kept])) all[kept++] = all[i];
  ids->parked_count = kept;
}

static bool begin_epoch(eco_ids *ids, const eco_population *all, int species_count,
                        const eco_allocator *allocator, eco_error *error) {
  eco_ids fresh = {((ids->next >> 32) + 1) << 32, .parked = ids->parked,
                   .parked_count = ids->parked_count};
  size_t alive = 1 + (size_t)ids->parked_count;
  for (int i = 0; i < species_count; i++) alive += (size_t)all[i].count;
  uint64_t *elders = eco_buffer_reserve(&fresh.elders, allocator, alive, sizeof *elders, error);
  if (!elders) return false;
  for (const eco_population *species = all; species < all + species_count; species++)
    for (int row = 0; row < species->count; row++)
      elders[fresh.elder_count++] = eco_id_of(ids, eco_tags(species)[row]);
  for (int i = 0; i < ids->parked_count; i++)
    elders[fresh.elder_count++] = eco_id_of(ids, (uint32_t)((const uint64_t *)ids->parked.data)[i]);
  eco_ids_sort(elders, fresh.elder_count);
  eco_buffer_free(&ids->elders, allocator);
  *ids = fresh;
  return true;
}

/* The last tag, UINT32_MAX, is nobody's. */
bool eco_ids_give(eco_ids *ids, uint32_t *tags, int count, const eco_population *all,
                  int species_count, const eco_allocator *allocator, eco_error *error) {
  if (UINT32_MAX - (uint32_t)ids->next <= (uint32_t)(count + ids->elder_count) &&
      !begin_epoch(ids, all, species_count, allocator, error))
    return false;
  const uint64_t *elder = elder_from(ids, (uint32_t)ids->next);
  uint64_t next = ids->next;
  for (int i = 0; i < count; i++) {
    while (elder && (uint32_t)*elder == (uint32_t)next) elder = elder_from(ids, (uint32_t)++next);
    tags[i] = (uint32_t)next++;
  }
  ids->next = next;
  return true;
}
