/* A hash table with open addressing, which is never more than half full. */
#include "base/name_index.h"

#include "base/text.h"

static eco_name_slot *slot_for(const eco_name_index *index, const char *name) {
  for (uint64_t hash = eco_text_hash(name);; hash++) {
    eco_name_slot *slot = &index->slots[hash & (uint64_t)(index->size - 1)];
    if (!slot->name || eco_same(slot->name, name)) return slot;
  }
}

static bool grow(eco_name_index *index, eco_region *region, eco_error *error) {
  eco_name_index grown = {.size = index->size ? 2 * index->size : 8, .count = index->count};
  if (!(grown.slots = ECO_NEW(region, eco_name_slot, grown.size, error))) return false;
  for (int i = 0; i < index->size; i++)
    if (index->slots[i].name) *slot_for(&grown, index->slots[i].name) = index->slots[i];
  *index = grown;
  return true;
}

bool eco_name_index_put(eco_name_index *index, const char *name, int number, eco_region *region,
                        eco_error *error) {
  if (2 * index->count >= index->size && !grow(index, region, error)) return false;
  eco_name_slot *slot = slot_for(index, name);
  index->count += !slot->name;
  *slot = (eco_name_slot){name, number};
  return true;
}

int eco_name_index_get(const eco_name_index *index, const char *name) {
  const eco_name_slot *slot = index->size ? slot_for(index, name) : NULL;
  return slot && slot->name ? slot->number : -1;
}
