/* A table from agents' tags to small numbers, such as rows. Start it at zero. */
#ifndef ECO_BASE_TAG_MAP_H
#define ECO_BASE_TAG_MAP_H

#include "base/memory.h"

typedef struct {
  eco_buffer slots;
  uint32_t mask; /* one less than the slots in use; 0 while there are none */
} eco_tag_map;

/* Empties it, and makes room for `count` entries. */
bool eco_tag_map_reset(eco_tag_map *map, int count, const eco_allocator *allocator,
                       eco_error *error);

/* How many entries it has room for. */
static inline int eco_tag_map_room(const eco_tag_map *map) { return (int)((map->mask + 1) / 2); }

/* The tag must not be there already. */
void eco_tag_map_put(eco_tag_map *map, uint32_t tag, int number);

/* Or -1. */
int eco_tag_map_get(const eco_tag_map *map, uint32_t tag);

#endif
