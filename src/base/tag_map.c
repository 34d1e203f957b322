/* Open addressing, never more than half full. */
#include "base/tag_map.h"

#include <string.h>

#include "base/random.h"

typedef struct {
  uint32_t tag;
  int32_t number; /* -1 in an empty slot */
} slot;

bool eco_tag_map_reset(eco_tag_map *map, int count, const eco_allocator *allocator,
                       eco_error *error) {
  size_t size = 16;
  while (size < 2 * (size_t)count) size *= 2;
  slot *slots = eco_buffer_reserve(&map->slots, allocator, size, sizeof *slots, error);
  if (!slots) return false;
  memset(slots, 0xff, size * sizeof *slots);
  map->mask = (uint32_t)size - 1;
  return true;
}

static slot *slot_for(const eco_tag_map *map, uint32_t tag) {
  slot *slots = map->slots.data;
  uint32_t at = tag;
  ECO_MIX32(at);
  while (slots[at & map->mask].number >= 0 && slots[at & map->mask].tag != tag) at++;
  return &slots[at & map->mask];
}

void eco_tag_map_put(eco_tag_map *map, uint32_t tag, int number) {
  *slot_for(map, tag) = (slot){tag, number};
}

int eco_tag_map_get(const eco_tag_map *map, uint32_t tag) {
  return map->mask ? slot_for(map, tag)->number : -1;
}
