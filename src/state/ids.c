/* Ids and tags. */
#include "state/ids.h"

#include <stdlib.h>

/* The first elder whose tag is at least `tag`. */
static const uint64_t *elder_from(const eco_ids *ids, uint32_t tag) {
  const uint64_t *elders = ids->elders.data;
  int low = 0;
  for (int high = ids->elder_count; low < high;) {
    int middle = low + (high - low) / 2;
    if ((uint32_t)elders[middle] < tag)
      low = middle + 1;
    else
      high = middle;
  }
  return low < ids->elder_count ? &elders[low] : NULL;
}

uint64_t eco_id_among_elders(const eco_ids *ids, uint32_t tag) {
  const uint64_t *elder = elder_from(ids, tag);
  return elder && (uint32_t)*elder == tag ? *elder : (ids->next >> 32 << 32) + tag;
}

static int by_tag(const void *a, const void *b) {
  uint32_t first = (uint32_t) * (const uint64_t *)a, second = (uint32_t) * (const uint64_t *)b;
  return (first > second) - (first < second);
}

static bool begin_epoch(eco_ids *ids, const eco_population *all, int species_count,
                        const eco_allocator *allocator, eco_error *error) {
  eco_ids fresh = {.next = ((ids->next >> 32) + 1) << 32};
  size_t alive = 1;
  for (int i = 0; i < species_count; i++) alive += (size_t)all[i].count;
  uint64_t *elders = eco_buffer_reserve(&fresh.elders, allocator, alive, sizeof *elders, error);
  if (!elders) return false;
  for (const eco_population *species = all; species < all + species_count; species++)
    for (int row = 0; row < species->count; row++)
      elders[fresh.elder_count++] = eco_id_of(ids, eco_tags(species)[row]);
  qsort(elders, (size_t)fresh.elder_count, sizeof *elders, by_tag);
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
